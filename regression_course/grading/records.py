"""The plain records that the grader's parts hand to each other."""

from dataclasses import dataclass, field
from pathlib import Path

from helpers.exercises.kinds import Verdict
from helpers.exercises.sets import ExerciseSet

GRADING_SEED = 1  # other inputs than ``check`` uses, so that memorized values fail


@dataclass(frozen=True)
class Run:
    """Run one of the student's cells, which may hold the answers of some ``owners``."""

    number: int
    source: str
    owners: frozenset[str] = frozenset()
    may_meddle: bool = False


@dataclass(frozen=True)
class Check:
    """Judge the variable ``name``, which cell number ``cell`` should have defined."""

    exercise: str
    name: str
    cell: int


@dataclass(frozen=True)
class Plan:
    """What to run for one notebook. ``settled`` holds what is known without running."""

    exercise_set: ExerciseSet
    setup: list[str]
    steps: list[Run | Check]
    settled: dict[str, Verdict]


@dataclass
class Submission:
    """A file, with either a ``plan`` or a ``problem``, and its outcomes once graded."""

    path: Path
    student: str = ""
    plan: Plan | None = None
    problem: Verdict | None = None
    outcomes: dict[str, Verdict] = field(default_factory=dict)

    @property
    def points(self) -> int:
        return len([outcome for outcome in self.outcomes.values() if outcome.is_correct])


def not_found(name: str) -> Verdict:
    """Return the outcome of an answer that is nowhere to be found."""
    return Verdict(
        "not_found", f"No answer was found: no code cell defines `{name}`. Keep that name."
    )
