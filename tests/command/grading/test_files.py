"""Which files are read, and what is read from them."""

import json

import pytest

from regression_course.grading import reading
from regression_course.grading.reading import Cell, UngradableError, read_cells
from regression_course.grading.submissions import collect
from tests.command.grading.classroom import blank, hand_in, solved
from tests.support import EXERCISES, LESSONS

NAME = EXERCISES[0].stem


def code(source, *tags):
    return {"cell_type": "code", "source": source, "metadata": {"tags": tags}}


def saved(path, *cells):
    return hand_in(path, json.dumps({"cells": cells}).encode())


@pytest.mark.parametrize("name", ["a.ipynb", "A.IPYNB.txt", "a.json", "a"])
def test_code_tags_and_prose_are_read(tmp_path, name):
    text = {"cell_type": "markdown", "source": "Words."}
    cells = text, code(["a\r\n", "b"], "other"), code(" "), code("", "answer-01-x")
    assert read_cells(saved(tmp_path / name, *cells)) == (
        [Cell(2, "a\nb", frozenset()), Cell(4, "", frozenset(["01-x"]))],
        "Words.",
    )
    assert read_cells(saved(tmp_path / name, text)) == ([], "Words.")
    assert read_cells(saved(tmp_path / name, code("a")))[1] == ""


def test_each_limit_is_enforced_alone(tmp_path):
    path, most = tmp_path / "a.ipynb", reading.MAX_CELLS
    assert len(read_cells(saved(path, *[code("a")] * most))[0]) == most
    for cells, status in [
        ([code("a")] * (most + 1), "too_large"),
        ([code("a" * (reading.MAX_CODE_CHARACTERS + 1))], "too_large"),
        ([], "empty"),
    ]:
        with pytest.raises(UngradableError, match=status):
            read_cells(saved(path, *cells))


def found_in(root, *paths):
    found = collect(paths or [root], skip=root / "grades")
    return {each.path.relative_to(root).as_posix(): each.student for each in found}


def test_only_a_students_own_work_is_collected(tmp_path):
    counted = {
        f"ann/exercises/{NAME}.ipynb": solved(),
        f"ann/exercises/{NAME}.updated2.ipynb": solved(),
        f"bo/{NAME}.updated.ipynb": blank(),
        "cy/answers.pdf": b"%PDF",
    }
    passed_over = [
        f"ann/exercises/{NAME}.updated.ipynb",
        f"ann/{LESSONS[1].name}",
        f"ann/{LESSONS[1].stem}.updated.ipynb",
        f"ann/solutions/{NAME}.ipynb",
        "ann/data.csv",
        "bo/.ipynb_checkpoints/a.ipynb",
        "__MACOSX/a.ipynb",
        "grades/a.ipynb",
        "roster.csv",
    ]
    for name, content in (counted | dict.fromkeys(passed_over, blank())).items():
        hand_in(tmp_path / name, content)
    assert found_in(tmp_path) == {name: name.partition("/")[0] for name in counted}
    assert found_in(tmp_path, tmp_path / "roster.csv") == {"roster.csv": "roster"}


@pytest.mark.parametrize("names", [["ann/a.ipynb", "ann/b.ipynb"], ["ann/work/a.ipynb"]])
def test_a_class_of_one_keeps_its_students_name(tmp_path, names):
    for name in names:
        hand_in(tmp_path / name, blank())
    assert set(found_in(tmp_path).values()) == {"ann"}


def test_an_updated_copy_does_not_name_a_student(tmp_path):
    hand_in(tmp_path / f"ann_{NAME}.updated.ipynb", blank())
    assert set(found_in(tmp_path).values()) == {"ann"}
