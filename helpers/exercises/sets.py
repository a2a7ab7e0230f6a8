"""Find exercise sets. A set is two files: NAME.ipynb, with the solutions, and NAME.py.

NAME is the set's label, an underscore and a title, as in ``01_covariance``. The Python
file lists the checks as ``EXERCISES``, and their ids begin with the label. It may declare a
``TABLE`` too.
"""

import json
import runpy
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from helpers.locations import DATA, NOTEBOOKS

if TYPE_CHECKING:  # finding a set must be quick, so these are imported only to run one
    import pandas as pd

    from helpers.exercises.kinds import Exercise
    from helpers.exercises.tables import Table


def variable_of(exercise_id: str) -> str:
    """Return the variable that holds an answer: its id, without the set's label."""
    return exercise_id.partition("-")[2].replace("-", "_")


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
        return _load(self.checks, self.checks.stat().st_mtime_ns)[0]

    @property
    def table(self) -> Table | None:
        return _load(self.checks, self.checks.stat().st_mtime_ns)[1]

    def whole_table(self, table: Table) -> Path:
        """Return the file from which the samples are drawn."""
        beside = self.checks.with_name(table.file)
        return (
            beside if beside.exists() or not (DATA / table.file).exists() else DATA / table.file
        )

    def rows(self) -> pd.DataFrame:
        """Read the table that a notebook in the current folder works on, if there is one."""
        import pandas as pd

        if not self.table:
            return pd.DataFrame()
        return pd.read_csv(sample_here(self.table.file) or self.whole_table(self.table))

    @cached_property
    def code(self) -> list[tuple[str, list[str]]]:
        """The source and the tags of each code cell in the solutions, if there are any."""
        cells = (
            json.loads(self.solutions.read_bytes())["cells"] if self.solutions.exists() else []
        )
        code = (cell for cell in cells if cell["cell_type"] == "code")
        return [("".join(cell["source"]), cell["metadata"].get("tags", [])) for cell in code]

    def code_around(self, exercise_id: str) -> tuple[list[str], list[str]]:
        """Return the given code that comes before an answer, and all the code after it."""
        is_its = [f"answer-{exercise_id}" in tags for _, tags in self.code]
        at = is_its.index(True) if any(is_its) else 0
        given = [
            source
            for source, tags in self.code[:at]
            if not any(tag.lower().startswith(("answer-", "solution")) for tag in tags)
            and f'check("{self.label}-' not in source
        ]
        return given, [source for source, _ in self.code[at + 1 :]]


def sample_here(name: str) -> Path | None:
    """Return a student's own sample of a table, which lies in the current folder."""
    return Path(name) if Path(name).is_file() else None


@cache
def _load(checks: Path, _version: int) -> tuple[dict[str, Exercise], Table | None]:
    """Run a file of checks, once for each time that it is saved."""
    from helpers.exercises.kinds import Plot, Value

    try:
        declared = runpy.run_path(str(checks))
    except Exception as error:
        raise ValueError(
            f"{checks} stops with {error!r}. Run it with Python, and mend it."
        ) from error
    listed, table = declared.get("EXERCISES", []), declared.get("TABLE")
    label = ExerciseSet(checks).label
    exercises = {each.id: each for each in listed if each.id.startswith(f"{label}-")}
    if not exercises or len(exercises) < len(listed):
        raise ValueError(
            f"{checks.name} must list its checks as EXERCISES, each with an id of its own "
            f"that starts with '{label}-'."
        )
    if not table and any(isinstance(each, Value | Plot) for each in listed):
        raise ValueError(
            f"{checks.name} has a Value or a Plot, so it needs TABLE = Table(...)."
        )
    return exercises, table


def course_sets() -> dict[str, ExerciseSet]:
    """Return the course's sets by label. Lesson 00 has a check, but no solutions."""
    return _by_label(NOTEBOOKS.glob("solutions/*.py"))


def sets_in(folder: Path) -> dict[str, ExerciseSet]:
    """Return the sets in a folder by label. A Python file with no notebook is passed over."""
    paths = folder.resolve().glob("*.py")
    return _by_label(path for path in paths if path.with_suffix(".ipynb").exists())


def _by_label(paths: Iterable[Path]) -> dict[str, ExerciseSet]:
    return {each.label: each for each in map(ExerciseSet, sorted(paths))}
