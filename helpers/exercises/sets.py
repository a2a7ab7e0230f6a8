"""Find exercise sets. A set is two files: NAME.ipynb, with the solutions, and NAME.py.

NAME is the set's label, an underscore and a title, as in ``01_covariance``. The Python
file lists the checks as ``EXERCISES``, and their ids begin with the label.
"""

import runpy
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from helpers.exercises.kinds import Exercise
from helpers.locations import NOTEBOOKS


@dataclass(frozen=True)
class ExerciseSet:
    """The set whose ``checks`` are in this file."""

    checks: Path

    @property
    def label(self) -> str:
        return self.checks.stem.partition("_")[0]

    @property
    def solutions(self) -> Path:
        return self.checks.with_suffix(".ipynb")

    @property
    def exercises(self) -> dict[str, Exercise]:
        """Each exercise by its id, in order."""
        return _load(self.checks, self.checks.stat().st_mtime_ns)


@cache
def _load(checks: Path, _version: int) -> dict[str, Exercise]:
    """Run a file of checks, once for each time that it is saved."""
    try:
        listed = runpy.run_path(str(checks)).get("EXERCISES", [])
    except Exception as error:
        raise ValueError(
            f"{checks} stops with {error!r}. Run it with Python, and mend it."
        ) from error
    label = ExerciseSet(checks).label
    exercises = {each.id: each for each in listed if each.id.startswith(f"{label}-")}
    if not exercises or len(exercises) < len(listed):
        raise ValueError(
            f"{checks.name} must list its checks as EXERCISES, each with an id of its own "
            f"that starts with '{label}-'."
        )
    return exercises


def course_sets() -> dict[str, ExerciseSet]:
    """Return the course's sets by label. Lesson 00 has a check, but no solutions."""
    return _by_label(NOTEBOOKS.glob("solutions/*.py"))


def sets_in(folder: Path) -> dict[str, ExerciseSet]:
    """Return the sets in a folder by label. A Python file with no notebook is passed over."""
    paths = folder.resolve().glob("*.py")
    return _by_label(path for path in paths if path.with_suffix(".ipynb").exists())


def _by_label(paths: Iterable[Path]) -> dict[str, ExerciseSet]:
    return {each.label: each for each in map(ExerciseSet, sorted(paths))}
