"""A private set is a folder with two files, and goes through the course's own code."""

import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers import check
from regression_course.cli import main
from tests.command.grading.classroom import by_student, hand_in
from tests.support import SOLUTIONS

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
    assert main(["grade", "in", "--set", "set"]) == 0
    expected = {"ann": ["correct"], "bo": ["wrong"], "cy": ["not_attempted"]}
    assert by_student(folder / "grades") == expected


def test_a_faulty_set_is_named_before_anything_is_graded(folder, capsys):
    def complaint(name):
        assert main(["grade", "in", "--set", name]) == 2 and not (folder / "grades").exists()
        return capsys.readouterr().err

    assert "holds no set" in complaint("in")
    shutil.copytree("set", "other")
    hand_in(folder / "other/quiz_ranges.py", CHECKS.replace(b"quiz-", b"test-"))
    assert "starts with 'quiz-'" in complaint("other")
    shutil.copytree("set", "broken")
    hand_in(folder / "broken/quiz_ranges.py", CHECKS.replace(b"hints=[],", b""))
    assert "quiz_ranges.py stops with TypeError" in complaint("broken")
    shutil.copytree("set", "third")
    hand_in(folder / "third/quiz_ranges.py", CHECKS.replace(b"-spread", b"-width"))
    assert "has no such exercise" in complaint("third")
    for suffix in ".py", ".ipynb":
        shutil.copy(SOLUTIONS[0].with_suffix(suffix), "set")
    assert "has a set 01 already" in complaint("set")
