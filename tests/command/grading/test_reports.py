"""Every word and number that the grader writes, for one small class."""

from pathlib import Path

import pytest

from helpers.exercises.kinds import Verdict
from helpers.exercises.sets import course_sets
from regression_course.grading.records import Plan, Submission
from regression_course.grading.reports import Reports

RIGHT, SLIP = Verdict("correct", "Good."), Verdict("wrong", "Halved.", known_mistake=True)
ODD, LOST = Verdict("wrong", "Odd."), Verdict("not_found", "Gone.")
NOT_COUNTED = "Not counted: another file for this lesson scored at least as much."


def graded(student, name, label, *verdicts):
    outcomes = {f"{label}-{letter}": verdict for letter, verdict in zip("abc", verdicts)}
    return Submission(
        Path(name), student, Plan(course_sets()[label], [], [], {}), None, outcomes
    )


@pytest.fixture
def reports(tmp_path):
    reports = Reports(tmp_path / "new" / "grades")
    for submission in [
        graded("bo", "b", "01", RIGHT, SLIP, LOST),
        graded("ann", "a3", "02", RIGHT, RIGHT, RIGHT),
        graded("ann", "a2", "01", RIGHT, SLIP, RIGHT),
        graded("ann", "a1", "01", ODD, ODD, RIGHT),
        Submission(Path("c"), "cy", problem=Verdict("corrupt", "Cut short.")),
    ]:
        reports.add(submission)
    reports.save()
    return reports


def lines(reports, pattern):
    [path] = reports.folder.glob(pattern)
    return path.read_bytes().decode().split("\n")[:-1]


def test_the_gradebook(reports):
    assert lines(reports, "gradebook.csv") == [
        "student,01,02,total",
        "ann,2,3,5",
        "bo,1,,1",
        "cy,,,0",
    ]


def test_the_scores(reports):
    found = lines(reports, "scores.csv")
    assert found[1] == f"a1,ann,01-a,0,1,wrong,{NOT_COUNTED} Odd."
    assert found[4:6] == ["a2,ann,01-a,1,1,correct,Good.", "a2,ann,01-b,0,1,wrong,Halved."]
    assert found[13:] == ["c,cy,,0,0,corrupt,Cut short."]


def test_each_students_feedback(reports):
    assert lines(reports, "feedback/bo-*.txt") == [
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
        line for line in lines(reports, "feedback/ann-*") if "File" in line or "Not" in line
    ] == [
        "File a1: 1 of 3 points",
        f"      {NOT_COUNTED}",
        "File a2: 2 of 3 points",
        "File a3: 3 of 3 points",
    ]
    assert lines(reports, "feedback/cy-*")[2:] == ["File c: not graded", "      Cut short."]


def test_the_summary(reports):
    assert lines(reports, "summary.txt") == [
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
        "Worth a look",
        "  File a1",
        f"      {NOT_COUNTED}",
        "  File b",
        "      No answer was found for 01-c.",
        "  File c",
        "      Cut short.",
    ]


def test_a_learners_progress(reports, tmp_path):
    assert reports.progress("ann").splitlines()[:5] == [
        "Lesson 01  [#.#] 2 of 3",
        "Lesson 02  [###] 3 of 3",
        "",
        "Next: 01-b (wrong), in a2",
        "      Halved.",
    ]
    alone = Reports(tmp_path)
    alone.add(graded("di", "d", "01", RIGHT))
    assert alone.progress("di") == "Lesson 01  [#] 1 of 1\n\nEvery exercise here is right.\n"


def test_a_second_run_can_use_the_folder_and_lists_all_that_needs_a_look(reports):
    again = Reports(reports.folder)
    again.add(graded("di", "a", "01", RIGHT, ODD))
    again.add(graded("di", "b", "01", ODD, ODD))
    again.add(graded("ed", "c", "02", RIGHT, ODD))
    for name in "fay", "gus":
        again.add(graded(name, name, "02", ODD, RIGHT))
    said = again.summary().splitlines()
    assert said[3:6] == ["  01-b: 0 of 1 right", "  02-a: 1 of 3 right", "  02-b: 2 of 3 right"]
    assert "Commonest mistakes: none recognized" in said and "  File b" in said


def test_a_file_that_the_grader_failed_on_is_not_a_zero(tmp_path):
    reports, failed = Reports(tmp_path), graded("di", " =a", "01")
    failed.problem = Verdict("grader_error", "Sorry.")
    reports.add(failed)
    assert lines(reports, "gradebook.csv") == ["student,total", "di,0"]
    assert lines(reports, "scores.csv")[1].startswith("' =a,")
