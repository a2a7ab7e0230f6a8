"""Make submissions, and run the grader as an instructor would."""

import csv
import subprocess
import sys
from collections import defaultdict

import nbformat
import psutil
from nbformat.v4 import new_code_cell

from tests.support import EXERCISES, SOLUTIONS, answer_cell, read

COMMAND = [
    sys.executable,
    "-c",
    "import sys, regression_course.cli as c; sys.exit(c.main())",
    "grade",
]
COVARIANCE = "01-covariance"


def solved():
    return read(SOLUTIONS[0])


def blank():
    return read(EXERCISES[0])


def answering(source, *more_cells, before=None):
    """The solution to set 01, with its second answer replaced by one or more cells."""
    notebook = solved()
    cell = answer_cell(notebook, COVARIANCE)
    cell.source, at = source, notebook.cells.index(cell)
    notebook.cells[at + 1 : at + 1] = map(new_code_cell, more_cells)
    if before:
        notebook.cells.insert(at, new_code_cell(before))
    return notebook


def hand_in(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        content if isinstance(content, bytes) else nbformat.writes(content).encode()
    )
    return path


def grade(*arguments):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8"
    )


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def by_student(out, column="status"):
    found = defaultdict(list)
    for row in rows(out / "scores.csv"):
        found[row["student"]].append(row[column])
    return found


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
