"""What is to be run for one notebook, and within which limits."""

from dataclasses import dataclass
from pathlib import Path

from judging.verdicts import Verdict

GRADING_SEED = 1  # makes inputs that ``check`` never uses, on which memorized values fail
JOB, RESULT = "job.pickle", "result.pickle"  # in a job's folder, out of its kernels' reach


@dataclass(frozen=True)
class Run:
    """Run one of the student's cells, which may hold the answers of some ``owners``.

    Each of its ``statements`` is a line number and some source.
    """

    number: int
    statements: tuple[tuple[int, str], ...]
    owners: frozenset[str] = frozenset()
    may_meddle: bool = False


@dataclass(frozen=True)
class Check:
    """Judge the variable ``name``, last defined in ``cell``, once cell ``after`` has run."""

    exercise: str
    name: str
    cell: int
    after: int


@dataclass(frozen=True)
class Plan:
    """The steps for one notebook. ``settled`` holds what is known without running."""

    checks: Path
    setup: list[str]
    steps: list[Run | Check]
    settled: dict[str, Verdict]


@dataclass(frozen=True)
class Limits:
    """The CPU seconds for a cell or one call of an answer, and whether to confine them."""

    seconds: float
    confined: bool


@dataclass(frozen=True)
class Job:
    """A plan, and a ``folder`` to run it in. Its ``files`` subfolder came with the notebook."""

    plan: Plan
    limits: Limits
    folder: Path


def not_found(name: str) -> Verdict:
    """Return the outcome of an answer that is nowhere to be found."""
    return Verdict(
        "not_found", f"No answer was found: no code cell defines `{name}`. Keep that name."
    )
