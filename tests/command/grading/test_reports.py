"""Every word and number that the grader writes, for one small class."""

import csv

import pytest

from judging.verdicts import Verdict
from regression_course.grading.marks import reports
from regression_course.grading.marks.marksheet import Marksheet
from regression_course.grading.records import Entry, Mark, Owner

RIGHT, SLIP = Mark("correct", "Good.", 1), Mark("wrong", "Halved.", known_mistake=True)
ODD, LOST = Mark("wrong", "Odd."), Mark("not_found", "Gone.")
NOT_COUNTED = "Not counted: another file for this lesson scored at least as much."


def graded(student, name, label="", *marks, problem=None):
    marks = {f"{label}-{letter}": mark for letter, mark in zip("abc", marks)}
    return Entry(name, name, Owner((student,)), "", label, marks, problem, student=student)


@pytest.fixture
def sheet():
    return Marksheet(
        [
            graded("bo", "b", "01", RIGHT, SLIP, LOST),
            graded("ann", "a3", "02", RIGHT, RIGHT, RIGHT),
            graded("ann", "a2", "01", RIGHT, SLIP, RIGHT),
            graded("ann", "a1", "01", ODD, ODD, RIGHT),
            graded("cy", "c", problem=Verdict("corrupt", "Cut short.")),
        ]
    )


def test_the_gradebook(sheet):
    assert reports.gradebook(sheet, None).splitlines() == [
        "student,01,02,total",
        "ann,2,3,5",
        "bo,1,,1",
        "cy,,,0",
    ]


def test_the_scores(sheet):
    found = reports.scores(sheet).splitlines()
    assert found[1] == f"a1,ann,01-a,0,1,wrong,{NOT_COUNTED} Odd."
    assert found[4:6] == ["a2,ann,01-a,1,1,correct,Good.", "a2,ann,01-b,0,1,wrong,Halved."]
    assert found[13:] == ["c,cy,,0,0,corrupt,Cut short."]


def test_each_students_feedback(sheet):
    assert reports.feedback(sheet, "bo").splitlines() == [
        "Feedback for bo",
        "",
        "File b: 1 of 3 points",
        "  01-a: correct",
        "      Good.",
        "  01-b: wrong",
        "      Halved.",
        "  01-c: not found",
        "      Gone.",
    ]
    assert [
        line
        for line in reports.feedback(sheet, "ann").splitlines()
        if "File" in line or "Not" in line
    ] == [
        "File a1: 1 of 3 points",
        f"      {NOT_COUNTED}",
        "File a2: 2 of 3 points",
        "File a3: 3 of 3 points",
    ]
    assert reports.feedback(sheet, "cy").splitlines()[2:] == [
        "File c: not graded",
        "      Cut short.",
    ]


def test_the_summary(sheet):
    assert reports.summary(sheet).splitlines() == [
        "3 students, 5 files",
        "",
        "Hardest exercises",
        "  01-b: 0 of 2 right",
        "  01-c: 1 of 2 right",
        "",
        "Commonest mistakes",
        "  01-b: made by 2",
        "      Halved.",
        "",
        "Nothing to grade for 01",
        "      cy",
        "",
        "Worth a look",
        "  File a1",
        f"      {NOT_COUNTED}",
        "  File b",
        "      No answer was found for 01-c.",
        "  File c",
        "      Cut short.",
    ]


def test_a_learners_progress(sheet):
    assert reports.progress(sheet, "ann").splitlines()[:5] == [
        "Lesson 01  [#.#] 2 of 3",
        "Lesson 02  [###] 3 of 3",
        "",
        "Next: 01-b (wrong), in a2",
        "      Halved.",
    ]
    alone = reports.progress(Marksheet([graded("di", "d", "01", RIGHT)]), "di")
    assert alone == "Lesson 01  [#] 1 of 1\n\nEvery exercise here is right.\n"


def test_the_hardest_exercise_comes_first():
    entries = [graded("di", "a", "01", RIGHT, ODD), graded("ed", "c", "02", RIGHT, ODD)]
    entries += [graded(name, name, "02", ODD, RIGHT) for name in ("fay", "gus")]
    said = reports.summary(Marksheet(entries)).splitlines()
    assert said[3:6] == ["  01-b: 0 of 1 right", "  02-a: 1 of 3 right", "  02-b: 2 of 3 right"]
    assert "Commonest mistakes: none recognized" in said


def test_names_and_messages_stay_text():
    names = ["=cmd|<b>x", "=CMD|<b>x", " -1+2", "../@up\x1b[2J"]
    sheet = Marksheet(graded(n, n, "01", Mark("error", "=1+1 <script>\r\n=2")) for n in names)
    tables = reports.scores(sheet) + reports.gradebook(sheet, None) + reports.file_list(sheet)
    cells = [cell for row in csv.reader(tables.splitlines()) for cell in row]
    assert "'=cmd|<b>x" in cells and "'=1+1 <script>  =2" in cells
    assert not any(
        cell.lstrip().startswith(("=", "@", "-")) or "\x1b" in cell for cell in cells
    )
    files = {reports.feedback_name(name).lower() for name in names}
    assert len(files) == len(names) and all(name.count("/") == 1 for name in files)
