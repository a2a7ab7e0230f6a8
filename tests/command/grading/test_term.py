"""Marks last: through later runs, other people's files, and marks given by hand."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from nbformat.v4 import new_markdown_cell

from regression_course.grading.marks import saving
from regression_course.grading.running.batch import Workers
from tests.command.grading.classroom import (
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
from tests.support import LESSONS, read

OUT = Path("grades")
BOOK, BY_HAND = OUT / "gradebook.csv", OUT / "hand-marks.csv"
CAPSTONES = [path for path in LESSONS if "capstone" in path.name]


@pytest.fixture(autouse=True)
def week_one(no_kernels, capsys):
    grade_here(hand_in_all(Path("week1"), {"ann/hw.ipynb": solved(), "bo/hw.ipynb": blank()}))
    no_kernels.clear()
    capsys.readouterr()


def text(path):
    return path.read_text(encoding="utf-8-sig")


def everything():
    return {path: path.read_bytes() for path in OUT.rglob("*.*") if path.suffix != ".db"}


def test_a_late_file_and_a_second_week_are_added():
    grade_here(hand_in(Path("late/cy.ipynb"), solved()))
    shutil.rmtree("week1")
    grade_here(hand_in(Path("week2.zip"), zipped({"ann/hw.ipynb": solved(1)})))
    assert text(BOOK) == "student,01,02,total\nann,4,4,8\nbo,0,,0\ncy,4,,4\n"
    assert len(list(OUT.glob("feedback/*"))) == 3


def test_next_weeks_file_at_the_same_path_leaves_last_weeks_marks():
    hand_in_all(Path("week1"), {"ann/hw.ipynb": solved(1), "bo/hw.ipynb": b"{"})
    grade_here("week1")
    assert totals(OUT) == {"ann": 8, "bo": 0}
    grade_here(hand_in(Path("week1/bo/hw.ipynb"), solved(1)))
    assert by_student(OUT)["bo"] == ["not_attempted"] * 4 + ["correct"] * 4


def test_a_fresh_copy_of_the_course_at_the_same_path_leaves_last_weeks_marks():
    copy = {f"cy/{LESSONS[0].name}": read(LESSONS[0]), "cy/exercises/a.ipynb": solved()}
    grade_here(hand_in_all(Path("week1"), copy))
    hand_in_all(Path("week1/cy/exercises"), {"a.ipynb": blank(), "b.ipynb": solved(1)})
    grade_here("week1")
    assert totals(OUT)["cy"] == 8
    hand_in_all(Path("own"), copy)
    for notebook, points in (solved(), 4), (blank(), 0):  # a learner sees their current work
        hand_in(Path("own/cy/exercises/a.ipynb"), notebook)
        grade_here("own/cy", "--out", "mine")
        assert totals(Path("mine")) == {"cy": points}


def test_an_unchanged_file_is_not_run_again(no_kernels):
    before = everything()
    grade_here("week1")
    assert no_kernels == [] and everything() == before
    grade_here("week1", "--timeout", 99)  # which cannot help a file with full marks
    assert len(no_kernels) == 1
    grade_here("week1", "--again")
    assert len(no_kernels) == 3


def test_a_folder_that_moved_is_not_a_second_class(no_kernels):
    grade_here(shutil.copytree("week1", "elsewhere/week1"))
    grade_here(shutil.move("elsewhere", "renamed"))
    assert no_kernels == [] and totals(OUT) == {"ann": 4, "bo": 0}
    assert len(rows(OUT / "scores.csv")) == 8


def test_a_failure_of_the_grader_costs_no_mark_and_is_tried_again(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Workers, "judge", lambda *_: 1 / 0)
        assert grade_here("week1", hand_in(Path("cy.ipynb"), solved()), "--again") == 0
    assert totals(OUT) == {"ann": 4, "bo": 0, "cy": 0}
    assert by_student(OUT)["cy"] == ["grader_error"]
    grade_here("week1", "cy.ipynb")
    assert totals(OUT)["cy"] == 4 and "grader_error" not in text(OUT / "scores.csv")


def test_a_file_that_we_did_not_write_is_never_replaced(capsys):
    [feedback] = OUT.glob("feedback/ann-*")
    theirs = {path: path.read_bytes() + b"mine\n" for path in (BOOK, feedback)}
    theirs |= {Path("other", name): b"a,b\n1,2\n" for name in ("scores.csv", "gradebook.csv")}
    hand_in_all(Path(), theirs)
    for out in OUT, OUT, "other":
        assert grade_here("week1", hand_in(Path("cy.ipynb"), solved()), "--out", out) == 0
        assert totals(Path(out), "gradebook.updated.csv") == {"ann": 4, "bo": 0, "cy": 4}
    assert {path: path.read_bytes() for path in theirs} == theirs
    assert "The current one is gradebook.updated.csv" in capsys.readouterr().out
    BOOK.unlink()
    grade_here()
    assert [path.name for path in OUT.glob("gradebook*")] == [BOOK.name]


def test_a_gradebook_that_is_locked_loses_nothing(monkeypatch, capsys):
    def write(path, content, write_whole=saving.write_whole):
        if path == BOOK:
            raise PermissionError
        write_whole(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(saving, "write_whole", write)
        assert grade_here(hand_in(Path("cy.ipynb"), solved())) == 0
    assert "perhaps since it is open" in capsys.readouterr().out
    assert "cy" in totals(OUT, "gradebook.updated.csv") and "cy" not in totals(OUT)
    grade_here()
    assert totals(OUT)["cy"] == 4 and not (OUT / "gradebook.updated.csv").exists()


@pytest.mark.parametrize("n_written", range(5))
def test_a_death_between_any_two_files_is_made_good(monkeypatch, n_written):
    allowed = iter(range(n_written))

    def write(path, content, write_whole=saving.write_whole):
        if next(allowed, None) is None:
            raise SystemExit
        write_whole(path, content)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(saving, "write_whole", write)
        grade_here(hand_in(Path("cy.ipynb"), solved()))
    assert totals(OUT)["ann"] == 4
    grade_here()
    assert totals(OUT) == {"ann": 4, "bo": 0, "cy": 4} and not list(OUT.rglob("*updated*"))


def test_a_ledger_that_cannot_be_used_is_left_alone(capsys):
    ledger, before = OUT / "regression-course.db", everything()
    with closing(sqlite3.connect(ledger)) as db:
        db.execute("PRAGMA user_version = 99")
    assert grade_here("week1") == 2 and "newer release" in capsys.readouterr().err
    hand_in(ledger, "rubbish" * 99)
    assert grade_here("week1") == 2 and "move it away" in capsys.readouterr().err
    assert everything() == before


def test_the_marks_can_be_read_back_without_the_ledger():
    hand_in(BY_HAND, "student,exercise,points\nbo,01-covariance,0.5\nann,talk,2\nann,01,3")
    grade_here()
    before = text(BOOK)
    (OUT / "regression-course.db").unlink()
    assert grade_here() == 0
    assert text(BOOK) == before and not list(OUT.rglob("*updated*"))


def with_memo(path, memo):
    notebook = read(path)
    [cell] = [cell for cell in notebook.cells if "memo" in cell.metadata.get("tags", [])]
    cell.source = cell.source.replace("To:", f"To: {memo}")
    return notebook


def test_memos_are_collected_marked_and_counted(capsys):
    memos = {f"s{n}/c.ipynb": with_memo(p, f"<b>boss {n}") for n, p in enumerate(CAPSTONES)}
    memos |= {
        "ann/c.ipynb": with_memo(CAPSTONES[0], "the mayor"),
        "bo/c.ipynb": read(CAPSTONES[0]),
    }
    grade_here(hand_in_all(Path("week9"), memos))
    said = capsys.readouterr().out
    assert "Written answers to mark: 4" in said and "Its memo is empty" in said
    page = text(OUT / "written.html")
    assert all(f"&lt;b&gt;boss {n}" in page for n in range(3)) and "<b>" not in page
    assert "<td>Plain words</td>" in page and by_student(OUT)["bo"][0] == "not_attempted"
    assert [row["memo"] for row in rows(BOOK)] == ["", "0", "", "", ""]

    hand_in(BY_HAND, text(BY_HAND).replace("ann,memo,,12,", "ann,memo,9.5,12,Clear."))
    for run in [], ["week9", "week1", "--again"]:
        assert grade_here(*run) == 0
        assert totals(OUT)["ann"] == 13.5
        assert "9.5 of 12\n      Clear." in text(next(OUT.glob("feedback/ann*")))
    assert "has changed" not in text(OUT / "written.html")
    grade_here(hand_in(Path("week9/ann/c.ipynb"), with_memo(CAPSTONES[0], "the council")))
    assert totals(OUT)["ann"] == 13.5 and "has changed" in text(OUT / "written.html")
    assert "ann's memo has changed" in capsys.readouterr().out


def test_a_memo_from_the_first_release_is_collected(first_release):
    notebook = read(first_release / "15_capstone.ipynb")
    hand_in(Path("week9/bo/c.ipynb"), notebook)
    notebook.cells.insert(-1, new_markdown_cell("Raise the price."))
    hand_in(Path("week9/ann/c.ipynb"), notebook)
    grade_here("week9")
    assert [row["student"] for row in rows(BY_HAND)] == ["ann"]
    assert "Raise the price." in text(OUT / "written.html")


def test_any_mark_can_be_given_by_hand_in_a_file_as_excel_saves_it():
    typed = (
        "Student;Exercise;Points;Comment;Mine\r\n"
        "BO;01-covariance;0,5;Très proche;x\r\n;;;;\r\n"
        "ann;1;3;Late;\r\nann;02-fit-line;1;From the PDF;\r\nann;penalty;-1;;\r\n"
    ).encode("cp1252")
    hand_in(BY_HAND, typed)
    assert grade_here("week1", "--again") == 0
    assert text(BOOK) == "student,01,02,penalty,total\nann,3,1,-1,3\nbo,0.5,,,0.5\n"
    assert (
        "Très proche" in text(next(OUT.glob("feedback/bo*"))) and BY_HAND.read_bytes() == typed
    )


def test_a_new_column_is_announced_once(capsys):
    hand_in(BY_HAND, "student,exercise,points\nbo,meno,2\n")
    for is_news in True, False:
        grade_here()
        assert ("'meno' is no exercise" in capsys.readouterr().out) == is_news


def test_who_missed_a_set_is_listed(capsys):
    grade_here(hand_in_all(Path("week2"), {f"{s}/a.ipynb": solved(1) for s in ("ann", "cy")}))
    assert "Nothing to grade for 02\n      bo\n" in capsys.readouterr().out


def test_a_lost_row_comes_back_and_an_emptied_cell_takes_its_mark_back(capsys):
    hand_in(BY_HAND, "student,exercise,points\nbo,talk,2\n")
    grade_here()
    hand_in(BY_HAND, "student,exercise,points\nann,talk,1\n")
    grade_here()
    assert totals(OUT) == {"ann": 5, "bo": 2} and text(BY_HAND).endswith("talk,1\nbo,talk,2\n")
    hand_in(BY_HAND, text(BY_HAND).replace("talk,2", "talk,"))
    grade_here()
    assert totals(OUT)["bo"] == 0 and "2 points are taken back" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("zed,memo,1", "no student 'zed'"),
        ("bo,01-covarance,1", "no exercise"),
        ("bo,total,1", "no exercise"),
        ("bo,memo,nan", "not a number"),
        ("bo,memo,13", "worth 0 to 12"),
        ("ann,talk,2", "an earlier row"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_count(capsys, row, said):
    hand_in(BY_HAND, typed := f"student,exercise,points\nann,talk,1\n{row}\n")
    assert grade_here() == 1
    assert said in (complaint := capsys.readouterr().err) and "row 3" in complaint
    assert totals(OUT) == {"ann": 5, "bo": 0} and text(BY_HAND) == typed


def test_marks_by_hand_follow_a_student_onto_the_roster():
    hand_in(BY_HAND, "student,exercise,points\nann,talk,1\n")
    grade_here()
    roster = hand_in(Path("roster.csv"), "id,name\nann,Ann Lee\nbo,Bo Ek\n7,Cy Absent")
    for run in ["--roster", roster], []:
        assert grade_here(*run) == 0
        assert totals(OUT) == {"Ann Lee": 5, "Bo Ek": 0, "Cy Absent": 0}
    assert by_student(OUT)["Cy Absent"] == ["missing"] and len(rows(BY_HAND)) == 1
    assert sorted(p.name[:2] for p in OUT.glob("feedback/*")) == ["An", "Bo", "Cy"]
