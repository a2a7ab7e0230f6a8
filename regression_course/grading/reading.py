"""Read the code of a submitted notebook, and tell which exercise set it is."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from helpers.exercises.sets import ExerciseSet
from regression_course.blanking import answer_ids

MAX_BYTES = 25_000_000
MAX_CELLS = 1000
MAX_CODE_CHARACTERS = 1_000_000


class UngradableError(Exception):
    """A file cannot be graded at all. Its arguments are a status and a message."""


@dataclass(frozen=True)
class Cell:
    """A code cell: its place in the notebook, its source, and the ids it is tagged with."""

    number: int
    source: str
    tagged: frozenset[str]


def read_cells(path: Path) -> tuple[list[Cell], str]:
    """Return a notebook's code cells and its prose. Outputs are never looked at."""
    if ".ipynb" not in path.name.lower() and path.suffix.lower() not in ("", ".json"):
        raise UngradableError("foreign", "This is not a notebook. Hand in the .ipynb file.")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UngradableError(
                "too_large",
                f"The file is over {MAX_BYTES // 10**6} MB. Choose Edit > Clear Outputs of "
                "All Cells, save it, and hand it in again.",
            )
        content = path.read_bytes()
        if not content.strip():
            raise UngradableError("empty", "The file is empty. Save it and hand it in again.")
        code, prose = [], []
        for number, cell in enumerate(json.loads(content)["cells"], start=1):
            source = "".join(cell.get("source") or "").replace("\r\n", "\n")
            ids = answer_ids(cell)
            if cell["cell_type"] != "code":
                prose.append(source)
            elif source.strip() or ids:
                code.append(Cell(number, source, ids))
    except (
        OSError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        RecursionError,
    ) as error:
        raise UngradableError(
            "corrupt",
            f"The file cannot be read as a notebook ({type(error).__name__}). Download it "
            "from JupyterLab again, and hand that in.",
        ) from error
    if len(code) > MAX_CELLS or sum(len(cell.source) for cell in code) > MAX_CODE_CHARACTERS:
        raise UngradableError(
            "too_large",
            f"The notebook has over {MAX_CELLS:,} code cells or {MAX_CODE_CHARACTERS:,} "
            "characters of code. Remove what the answers don't need.",
        )
    if not code and not prose:
        raise UngradableError("empty", "The notebook has no cells. Was it saved?")
    return code, "\n".join(prose)


def checks_in(source: str) -> dict[str, str]:
    """Return the ids that a cell checks, each with the variable that it passes, if any."""
    calls = r"""^[^#\n]*?\bcheck\(\s*["']([\w-]+)["']\s*,\s*(?:(\w+)\s*,?\s*\))?"""
    return dict(re.findall(calls, source, re.M))


def seems_to_define(source: str, name: str) -> bool:
    """Look for a definition of ``name`` in code that may not even parse."""
    pattern = rf"^[ \t]*(?:(?:def|class)\s+{name}\b|{name}[ \t]*=(?!=))"
    return bool(re.search(pattern, source, re.M))


def set_of(cells: list[Cell], prose: str, graded: dict[str, ExerciseSet]) -> ExerciseSet:
    """Recognize an exercise set by its tags and checks, its title, or its answers' names."""
    ids = [each for cell in cells for each in (*cell.tagged, *checks_in(cell.source))]
    clues = [each.partition("-")[0] for each in ids]
    clues += re.findall(r"^# (?:Exercises|Solutions) (\w+) ·", prose, re.M)
    if votes := Counter(clue for clue in clues if clue in graded):
        return graded[votes.most_common(1)[0][0]]
    if re.match(r"# \d\w+ · ", prose):
        raise UngradableError(
            "foreign", "This is a lesson. Hand in its notebook from the exercises folder."
        )
    source = "\n".join(cell.source for cell in cells)
    for label, exercise_set in graded.items():
        names = (exercise.name for exercise in exercise_set.exercises.values())
        votes[label] = len([name for name in names if seems_to_define(source, name)])
    [(label, n_names)] = votes.most_common(1)
    if n_names < 2:
        raise UngradableError(
            "foreign",
            "This is not one of the course's exercise notebooks. A private set needs --set.",
        )
    return graded[label]
