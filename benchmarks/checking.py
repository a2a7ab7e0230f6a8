"""How long `check` takes in a live notebook, for every exercise."""

import statistics
from datetime import datetime
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.measuring import duration, heading, one_core, row
from helpers.exercises.sets import variable_of
from helpers.locations import NOTEBOOKS
from regression_course.blanking import answer_ids

# Added to a solution, it spoils a number, a function's result or a letter in no known way.
_SPOIL = """
import numpy as np
def _off(value):
    if isinstance(value, type) or hasattr(value, "figure"):
        return value
    if callable(value):
        return lambda *arguments: _off(value(*arguments))
    return "z" if isinstance(value, str) else np.asarray(value, float) * 1.37 + 0.11
{name} = _off({name})
"""


def _waits(path: Path, is_right: bool) -> list[float]:
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        for exercise_id in (
            answer_ids(cell) if cell.cell_type == "code" and not is_right else ()
        ):
            cell.source += _SPOIL.format(name=variable_of(exercise_id))
    NotebookClient(notebook, extra_arguments=["--log-level=ERROR"]).execute()
    waits = []
    for cell in notebook.cells:
        if cell.source.startswith("check(") and is_right == ("✓" in cell.outputs[0].text):
            stamps = (cell.metadata.execution[f"iopub.status.{s}"] for s in ("busy", "idle"))
            start, end = map(datetime.fromisoformat, stamps)
            waits.append((end - start).total_seconds())
    return waits


def main() -> None:
    """Run every set on one core: with right answers, and with all but the plots wrong."""
    heading("Answers", "Checks", "Median", "Slowest", "In")
    for name, is_right in ("Right", True), ("Wrong", False):
        with one_core():
            paths = sorted(NOTEBOOKS.glob("solutions/*.ipynb"))
            waits = [(wait, path.stem) for path in paths for wait in _waits(path, is_right)]
        median = statistics.median(wait for wait, _ in waits)
        row(name, len(waits), duration(median), duration(max(waits)[0]), max(waits)[1])
