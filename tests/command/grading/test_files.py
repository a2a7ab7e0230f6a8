"""Which files are read, and what is read from them."""

import json
import os
import zipfile
from pathlib import Path

import pytest

from regression_course.grading.collecting import files, reading
from regression_course.grading.collecting.handouts import gradable_sets, sets_answered
from regression_course.grading.collecting.reading import Cell, UngradableError, read_notebook
from tests.command.grading.classroom import (
    RIGHT,
    answering,
    as_bytes,
    blank,
    by_student,
    grade_here,
    hand_in,
    hand_in_all,
    rows,
    solved,
    totals,
    zipped,
)
from tests.support import EXERCISES, LESSONS, numbered

NAME, OUT, SETS = numbered(EXERCISES, "01").stem, Path("grades"), gradable_sets()
CHECK = 'check("01-covariance", covariance)'
pytestmark = pytest.mark.usefixtures("no_kernels")


def code(source, *tags):
    return {"cell_type": "code", "source": source, "metadata": {"tags": tags}}


def text(source):
    return {"cell_type": "markdown", "source": source}


def notebook(*cells):
    return read_notebook(json.dumps({"cells": cells}).encode())


def test_code_tags_and_prose_are_read():
    found = notebook(
        text("Words."), code(["a\r\n", "b"], "x"), code(" "), code("", "answer-01-x")
    )
    assert found.code == [Cell(2, "a\nb"), Cell(4, "", frozenset(["01-x"]))]
    assert found.prose == [Cell(1, "Words.")]


def test_each_limit_is_enforced_alone():
    assert len(notebook(*[code("a")] * reading.MAX_CELLS).code) == reading.MAX_CELLS
    for cells, status in [
        ([code("a")] * (reading.MAX_CELLS + 1), "too_large"),
        ([code("a" * (reading.MAX_CODE_CHARACTERS + 1))], "too_large"),
        ([], "empty"),
    ]:
        with pytest.raises(UngradableError, match=status):
            notebook(*cells)


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        ([code(CHECK)], ["01"]),
        ([code(CHECK), code('check("02-fit-line", f)\ncheck("02-residuals", g)')], ["02"]),
        (
            [code(f"{RIGHT}\n{CHECK}"), code('fit_line = abs\ncheck("02-fit-line", f)')],
            ["01", "02"],
        ),
        ([code(f"# {CHECK}"), text("Mine\n# Exercises 07a · Assumptions")], ["07a"]),
        ([code(RIGHT), code("x = 1\nz_scores = abs")], ["01"]),
    ],
)
def test_the_sets_are_recognized(cells, labels):
    assert [each.label for each in sets_answered(notebook(*cells), SETS)] == labels


@pytest.mark.parametrize(
    ("prose", "said"), [("", "not one of"), ("# 01 · Covariance", "a lesson")]
)
def test_one_familiar_name_is_not_a_set(prose, said):
    with pytest.raises(UngradableError, match=said):
        sets_answered(notebook(text(prose), code(RIGHT)), SETS)


def test_a_handout_agrees_with_its_checks():
    from helpers.exercises.sets import ExerciseSet

    for handout in SETS.values():
        checks = ExerciseSet(handout.checks).exercises
        assert list(handout.names.items()) == [(key, e.name) for key, e in checks.items()]


def listed():
    found = rows(OUT / "files.csv")
    return {Path(*Path(row["file"]).parts[1:]).as_posix(): row["student"] for row in found}


@pytest.mark.parametrize("name", ["a.ipynb", "A.IPYNB.txt", "a.json", "a"])
def test_a_notebook_is_known_under_another_ending(name):
    grade_here(hand_in_all(Path("in"), {f"ann/{name}": solved()}))
    assert totals(OUT) == {"ann": 4}


def test_of_a_whole_copy_of_the_course_only_the_work_is_collected():
    counted = {
        f"ann/work/exercises/{NAME}.ipynb": solved(),
        f"bo/{NAME}.updated.ipynb": blank(),
    }
    passed_over = [
        f"ann/work/exercises/{NAME}.updated.ipynb",
        f"ann/work/{numbered(LESSONS, '01').name}",
        f"ann/work/{numbered(LESSONS, '01').stem}.updated.ipynb",
        f"ann/work/solutions/{NAME}.ipynb",
        f"ann/notebooks/{LESSONS[0].name}",
        f"ann/notebooks/exercises/{NAME}.ipynb",
        f"ann/notebooks/solutions/{NAME}.ipynb",
        "bo/.ipynb_checkpoints/a.ipynb",
        "__MACOSX/a.ipynb",
    ]
    project = {"ann/pyproject.toml": "", "ann/helpers/x.py": "", "ann/work/t.csv": ""}
    grade_here(hand_in_all(Path("in"), counted | dict.fromkeys(passed_over, blank()) | project))
    assert listed() == {name: name.partition("/")[0] for name in counted}


@pytest.mark.parametrize(
    "pack", [hand_in_all, lambda p, f: hand_in(p.with_suffix(".zip"), zipped(f))]
)
def test_every_file_is_accounted_for(pack):
    handed_in = {
        "ann.ipynb": solved(),
        "bob.py": RIGHT,
        "carol.html": "<p>",
        "dave.zip": zipped({"hw.ipynb": solved()}),
        "eve.zip": "cut short",
        "fay/hw.ipynb": solved(),
        "fay/hw.pdf": "",
        "fay/week2.html": "",
        "fay/t.csv": "",
        "gus/t.csv": "",
        "notes.txt": "",
        "李雷/作业.ipynb": solved(),
    }
    assert grade_here(pack(Path("in"), handed_in)) == 0
    expected = {name: Path(name.partition("/")[0]).stem for name in handed_in} | {
        "notes.txt": ""
    }
    expected["dave.zip/hw.ipynb"] = expected.pop("dave.zip")
    assert listed() == expected
    assert by_student(OUT) == {
        **dict.fromkeys(["ann", "dave", "fay", "李雷"], ["correct"] * 4),
        **dict.fromkeys(["bob", "carol", "gus"], ["foreign"]),
        "eve": ["corrupt"],
    }
    summary = (OUT / "summary.txt").read_text(encoding="utf-8")
    assert "week2.html" in summary and "hw.pdf" not in summary


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_zips_names_are_kept_and_do_no_harm(tmp_path):
    with zipfile.ZipFile("in.zip", "w") as archive:
        for name in (
            "../../ann/a.ipynb",
            "bo\\a.ipynb",
            "/cy/a.ipynb",
            "/cy/a.ipynb",
            "ZoXX/a.ipynb",
        ):
            archive.writestr(name, as_bytes(solved()))
    # As macOS does it: UTF-8, with no flag that says so.
    hand_in(Path("in.zip"), Path("in.zip").read_bytes().replace(b"ZoXX", "Zoë".encode()))
    grade_here("in.zip")
    assert totals(OUT) == dict.fromkeys(["ann", "bo", "cy", "Zoë"], 4)
    assert len(listed()) == 5 and not (tmp_path.parent.parent / "ann").exists()


def test_a_students_oversized_zip_is_refused_alone(monkeypatch):
    monkeypatch.setattr(files, "MAX_INNER_BYTES", 10**6)
    big = zipped({"hw.ipynb": solved(), "zeros": bytes(10**6)})
    grade_here(hand_in(Path("in.zip"), zipped({"ann.zip": big, "bo.ipynb": solved()})))
    assert by_student(OUT) == {"ann": ["too_large"], "bo": ["correct"] * 4}


def test_a_loose_notebook_gets_only_the_loose_files_that_it_names(no_kernels):
    code = "import tools; import bob; 't.csv', 'cy.html', 'roster.csv', 'di/u.csv'"
    others = {"tools.py": "", "t.csv": "", "private.csv": "", "cy.html": "", "di/u.csv": ""}
    others |= {"bob.py": f"{RIGHT}\nz_scores = abs", "roster.csv": "id,name\n1,Ann"}
    folder = hand_in_all(Path("in"), others | {"ann.ipynb": answering(RIGHT, code)})
    grade_here(folder, "--roster", folder / "roster.csv")
    assert [sorted(each) for each in no_kernels] == [["t.csv", "tools.py"]]


@pytest.mark.skipif(os.name != "posix", reason="makes a link")
def test_a_link_beside_a_notebook_is_not_followed(no_kernels):
    folder = hand_in_all(Path("in"), {"ann/hw.ipynb": solved()})
    (folder / "ann/t.csv").symlink_to(hand_in(Path("private.csv"), "x").resolve())
    grade_here(folder)
    assert no_kernels == [{}]
