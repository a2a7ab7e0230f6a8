"""A private set is a folder with two files, and goes through the course's own code."""

import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers import check
from helpers.exercises.sets import ExerciseSet
from regression_course.blanking import exercise_from
from tests.command.grading.classroom import by_student, grade_here, hand_in, rows, totals
from tests.support import SOLUTIONS, numbered, read

CHECKS = b"""
from helpers.exercises import Task
EXERCISES = [
    Task(
        id="quiz-spread",
        inputs=lambda rng: (rng.normal(size=9),),
        solution=lambda x: x.max() - x.min(),
        mistakes={"This is only the top.": max},
        hints=[],
    )
]
"""


def quiz(body):
    answer = new_code_cell(f'def spread(x):\n    "The range."\n    return {body}')
    answer.metadata.tags = ["answer-quiz-spread"]
    cells = [new_markdown_cell("# Solutions"), new_code_cell("import numpy as np"), answer]
    return new_notebook(cells=cells)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path / "set/quiz_ranges.py", CHECKS)
    hand_in(tmp_path / "set/quiz_ranges.ipynb", quiz("np.ptp(x)"))
    for name, body in {"ann": "np.ptp(x)", "bo": "x.max()", "cy": "..."}.items():
        hand_in(tmp_path / "in" / f"{name}_quiz_ranges.ipynb", quiz(body))
    return tmp_path


def test_check_finds_it_from_its_own_folder(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder / "set")
    check("quiz-spread", max)
    assert "only the top" in capsys.readouterr().out


def test_it_is_graded(folder):
    assert grade_here("in", "--set", "set") == 0
    expected = {"ann": ["correct"], "bo": ["wrong"], "cy": ["not_attempted"]}
    assert by_student(folder / "grades") == expected


def test_a_faulty_set_is_named_before_anything_is_graded(folder, capsys):
    def complaint(name):
        assert grade_here("in", "--set", name) == 2 and not (folder / "grades").exists()
        return capsys.readouterr().err

    assert "holds no set" in complaint("in")
    shutil.copytree("set", "other")
    hand_in(folder / "other/quiz_ranges.py", CHECKS.replace(b"quiz-", b"test-"))
    assert "starts with 'quiz-'" in complaint("other")
    shutil.copytree("set", "broken")
    hand_in(folder / "broken/quiz_ranges.py", CHECKS.replace(b"hints=", b"clues="))
    assert "quiz_ranges.py stops with TypeError" in complaint("broken")
    shutil.copytree("set", "third")
    hand_in(folder / "third/quiz_ranges.py", CHECKS.replace(b"-spread", b"-width"))
    assert "has no such exercise" in complaint("third")
    for suffix in ".py", ".ipynb":
        shutil.copy(numbered(SOLUTIONS, "01").with_suffix(suffix), "set")
    assert "has a set 01 already" in complaint("set")


def tagged(cell, *tags):
    cell.metadata.tags = list(tags)
    return cell


def handed_out(folder):
    solution = read(folder / "set/quiz_ranges.ipynb")
    return exercise_from(solution, ExerciseSet(folder / "set/quiz_ranges.py"), place="private")


def test_changed_checks_can_raise_a_recorded_mark_but_not_lower_it(folder):
    grade_here("in", "--set", "set")
    hand_in(folder / "set/quiz_ranges.py", CHECKS.replace(b"x.max() - x.min()", b"x.max()"))
    grade_here("in", "--set", "set")
    assert totals(folder / "grades") == {"ann": 1, "bo": 1, "cy": 0}


def test_an_exercise_that_was_added_or_removed_costs_nothing(folder):
    answered = handed_out(folder)
    answered.cells[2].source = "def spread(x): return np.ptp(x)"
    hand_in(folder / "late/di.ipynb", answered)
    grade_here("in", "--set", "set")

    changed = quiz("np.ptp(x)")
    changed.cells[2].source = changed.cells[2].source.replace("spread", "width")
    tagged(changed.cells[2], "answer-quiz-width")
    hand_in(folder / "set/quiz_ranges.ipynb", changed)
    hand_in(folder / "set/quiz_ranges.py", CHECKS.replace(b"-spread", b"-width"))
    grade_here("in", "late", "--set", "set")
    found = {
        (row["student"], row["exercise"]): (row["points"], row["max_points"], row["status"])
        for row in rows(folder / "grades/scores.csv")
    }
    assert found["ann", "quiz-spread"] == ("1", "1", "correct")
    assert (
        found["ann", "quiz-width"] == found["di", "quiz-width"] == ("0", "0", "not_handed_out")
    )
    assert found["di", "quiz-spread"] == ("0", "0", "retired")


def test_a_set_can_have_a_table_points_and_a_written_answer(folder):
    notebook = quiz("np.ptp(x)")
    notebook.cells[1].source += "\nscale = np.loadtxt('scale.txt')"
    tagged(notebook.cells[2], "answer-quiz-spread", "points-3")
    notebook.cells += [
        new_markdown_cell("Why is the *range* fragile?"),
        tagged(new_markdown_cell("One row sets it."), "answer-quiz-why", "points-2"),
        tagged(new_markdown_cell("A point for naming outliers."), "solution"),
        new_markdown_cell("That is all."),
    ]
    hand_in(folder / "set/quiz_ranges.ipynb", notebook)
    hand_in(folder / "set/scale.txt", "1")
    hand_in(folder / "new/fay.ipynb", answered := handed_out(folder))
    assert "One row" not in str(answered) and "outliers" not in str(answered)
    answered.cells[2].source = "def spread(x): return scale * np.ptp(x)"
    answered.cells.insert(5, new_markdown_cell("It rests on two rows."))
    hand_in(folder / "new/ed.ipynb", answered)

    assert grade_here("new", "--set", "set") == 0
    expected = {"ed": ["correct", "to_mark"], "fay": ["not_attempted"] * 2}
    assert by_student(folder / "grades") == expected
    page = (folder / "grades/written.html").read_text(encoding="utf-8")
    for words in (
        "<em>range</em>",
        "One row sets it.",
        "naming outliers",
        ">It rests on two rows.<",
    ):
        assert words in page
    hand_in(folder / "grades/hand-marks.csv", "student,exercise,points\ned,quiz-why,1.5")
    assert grade_here() == 0
    assert totals(folder / "grades") == {"ed": 4.5, "fay": 0}
