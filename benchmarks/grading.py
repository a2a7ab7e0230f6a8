"""The grader against nbgrader's autograde, on the same answers and the same checks."""

import sqlite3
import sys
import tempfile
from pathlib import Path

import nbformat
import pandas as pd

from benchmarks.measuring import duration, heading, one_core, row, run_command
from helpers.exercises import find
from helpers.exercises.sets import course_sets
from helpers.locations import NOTEBOOKS
from regression_course.blanking import answer_ids

BIN = Path(sys.executable).parent


def _answered(lesson: str, student: int) -> nbformat.NotebookNode:
    """Return a solution with nbgrader's marks on it. Every other student has one mistake."""
    [path] = NOTEBOOKS.glob(f"solutions/{lesson}_*.ipynb")
    notebook = nbformat.read(path, as_version=4)
    answers = [c for c in notebook.cells if c.cell_type == "code" and answer_ids(c)]
    for number, cell in enumerate(answers):
        exercise = find(cell.metadata.tags[0].removeprefix("answer-"))
        if number == 0 and student % 2:
            cell.source = f"{exercise.name} = 'z'"
        test = notebook.cells[notebook.cells.index(cell) + 1]
        test.source = (
            "from helpers.exercises.kinds import Work\n"
            "from helpers.exercises.sets import course_sets\n"
            f"its_set = course_sets()[{lesson!r}]\n"
            f"exercise = its_set.exercises[{exercise.id!r}]\n"
            f"assert exercise.judge({exercise.name}, Work(its_set.rows())).is_correct"
        )
        shared = {"schema_version": 3, "task": False, "locked": False, "grade": False}
        cell.metadata.nbgrader = shared | {"grade_id": f"a{number}", "solution": True}
        test.metadata.nbgrader = shared | {"grade_id": f"t{number}", "solution": False}
        test.metadata.nbgrader.update(grade=True, locked=True, points=1)
    return notebook


def _hand_in(folder: Path, lesson: str, n_students: int) -> None:
    for student in range(n_students):
        path = folder / "submitted" / f"s{student}" / "set" / "hw.ipynb"
        path.parent.mkdir(parents=True)
        nbformat.write(_answered(lesson, student), path)


def _ours(folder: Path, out: str) -> tuple[float, float, float]:
    if not (folder / "ours").exists():
        (folder / "ours").mkdir()
        for path in folder.glob("submitted/*/set/hw.ipynb"):  # less nbgrader's own checks
            notebook = nbformat.read(path, as_version=4)
            notebook.cells = [c for c in notebook.cells if "helpers.exercises" not in c.source]
            nbformat.write(notebook, folder / "ours" / f"{path.parts[-3]}.ipynb")
    command = [BIN / "regression-course", "grade", "ours", "--out", out]
    measured = run_command(command, cwd=folder)
    return *measured, pd.read_csv(folder / out / "scores.csv")["points"].sum()


def _nbgrader(folder: Path, lesson: str) -> tuple[float, float, float]:
    (folder / "source" / "set").mkdir(parents=True)
    nbformat.write(_answered(lesson, 0), folder / "source" / "set" / "hw.ipynb")
    run_command([BIN / "nbgrader", "generate_assignment", "set"], cwd=folder)
    measured = run_command([BIN / "nbgrader", "autograde", "set"], cwd=folder)
    [(points,)] = sqlite3.connect(folder / "gradebook.db").execute(
        "select sum(auto_score) from grade"
    )
    return *measured, points


def main() -> None:
    """Grade classes of several sizes, on a light exercise set and a heavy one."""
    ours = "Ours, one core", "MB", "All cores", "Unchanged"
    heading("Class", *ours, "nbgrader", "MB", "Speed-up, one core")
    classes = ("01", 1), ("01", 10), ("01", 100), ("13", 100), ("lab3", 30), ("01", 1000)
    for lesson, n_students in classes:
        with tempfile.TemporaryDirectory() as name:
            folder, theirs = Path(name), ["not run", "", ""]
            _hand_in(folder, lesson, n_students)
            together, unchanged = (_ours(folder, "together")[0] for _ in range(2))
            with one_core():
                seconds, memory, points = _ours(folder, "alone")
                their_points = points
                if n_students <= 100:
                    their_seconds, their_memory, their_points = _nbgrader(folder, lesson)
                    ratio = f"{their_seconds / seconds:.2g}×"
                    theirs = [duration(their_seconds), f"{their_memory:.0f}", ratio]
        n_exercises = len(course_sets()[lesson].exercises)
        if not points == their_points == n_exercises * n_students - n_students // 2:
            raise AssertionError(f"We gave {points} points, and nbgrader {their_points}.")
        times = duration(seconds), f"{memory:.0f}", duration(together), duration(unchanged)
        row(f"{n_students:,} × set {lesson}", *times, *theirs)


def assigning() -> None:
    """Hand out sets. nbgrader makes one notebook for the whole class, and no samples."""
    heading("Class", "Ours, one core", "MB", "Again", "nbgrader's one notebook")
    for label, n_students in (
        ("06", 30),
        ("lab3", 30),
        ("lab3", 1000),
        ("lab6", 30),
        ("lab7", 30),
    ):
        with tempfile.TemporaryDirectory() as name, one_core():
            folder = Path(name)
            roster = "id,name\n" + "".join(f"{n},Student {n}\n" for n in range(n_students))
            (folder / "roster.csv").write_text(roster, encoding="utf-8")
            command = [
                BIN / "regression-course",
                "assign",
                label,
                "--roster=roster.csv",
                "--out=out",
            ]
            (seconds, memory), (again, _) = (run_command(command, cwd=folder) for _ in range(2))
            (folder / "source" / "set").mkdir(parents=True)
            nbformat.write(_answered(label, 0), folder / "source" / "set" / "hw.ipynb")
            theirs, _ = run_command(
                [BIN / "nbgrader", "generate_assignment", "set"], cwd=folder
            )
        row(
            f"{n_students:,} × set {label}",
            duration(seconds),
            f"{memory:.0f}",
            duration(again),
            duration(theirs),
        )
