"""Make submissions, and run the grader as an instructor would."""

import csv
import io
import subprocess
import sys
import time
import zipfile
from collections import defaultdict

import nbformat
import psutil
from nbformat.v4 import new_code_cell

from regression_course.cli import main
from regression_course.grading.running import confining
from tests.support import EXERCISES, SOLUTIONS, answer_cell, numbered, read

COMMAND = [
    sys.executable,
    "-c",
    "import sys, regression_course.cli as c; sys.exit(c.main())",
    "grade",
]
UNCONFINED = ["--unconfined"] if confining.obstacle() else []
COVARIANCE = "01-covariance"
RIGHT = "def covariance(x, y):\n    return np.cov(x, y)[0, 1]"
WRONG = RIGHT.replace("y)[", "y, ddof=0)[")


def solved(week=0):
    return read(numbered(SOLUTIONS, f"0{week + 1}"))


def blank(week=0):
    return read(numbered(EXERCISES, f"0{week + 1}"))


def answering(source, *more_cells, before=None):
    """The solution to set 01, with its second answer replaced by one or more cells."""
    notebook = solved()
    cell = answer_cell(notebook, COVARIANCE)
    cell.source, at = source, notebook.cells.index(cell)
    notebook.cells[at + 1 : at + 1] = map(new_code_cell, more_cells)
    if before:
        notebook.cells.insert(at, new_code_cell(before))
    return notebook


def as_bytes(content):
    if isinstance(content, dict):
        content = nbformat.writes(content)
    return content.encode() if isinstance(content, str) else content


def hand_in(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_bytes(content))
    return path


def hand_in_all(folder, files):
    for name, content in files.items():
        hand_in(folder / name, content)
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return buffer.getvalue()


def command(*arguments):
    return [*COMMAND, *map(str, arguments), *UNCONFINED]


def grade(*arguments):
    return subprocess.run(command(*arguments), capture_output=True, encoding="utf-8")


def grade_here(*arguments):
    """Grade in this process, and return the exit status."""
    return main(["grade", *map(str, arguments), *UNCONFINED])


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def totals(out, name="gradebook.csv"):
    return {row["student"]: float(row["total"]) for row in rows(out / name)}


def by_student(out, column="status"):
    found = defaultdict(list)
    for row in rows(out / "scores.csv"):
        found[row["student"]].append(row[column])
    return found


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def processes_with(word):
    found = psutil.process_iter(["cmdline"])
    return [each for each in found if word in " ".join(each.info["cmdline"] or [])]
