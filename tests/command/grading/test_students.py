"""Who is the student? Each case gives files, with their set and their student."""

from pathlib import Path

import pytest

from regression_course.grading.collecting.roster import Roster
from tests.command.grading.classroom import blank, grade_here, hand_in, rows
from tests.support import EXERCISES, numbered

NAME, SECOND = numbered(EXERCISES, "01").name, numbered(EXERCISES, "02").name
STEM, ATTEMPT = numbered(EXERCISES, "01").stem, "_attempt_2026-10-05-09-00-0"
pytestmark = pytest.mark.usefixtures("no_kernels")


def students_of(names, *runs):
    """Hand in set 01 under each name, or set 02 if it has "2/" or "02" in it, and grade."""
    for name in names:
        hand_in(Path("in", name), blank(int("2/" in name or "02_s" in name or "_02." in name)))
    for run in runs or [["in"]]:
        assert grade_here(*run) == 0
    found = rows(Path("grades/files.csv"))
    return {Path(row["file"]).relative_to("in").as_posix(): row["student"] for row in found}


def summary():
    return " ".join(Path("grades/summary.txt").read_text(encoding="utf-8").split())


@pytest.mark.parametrize(
    "students",
    [
        {f"doejane_123_45678_{NAME}": "doejane", "roe_rob_LATE_7_45679_hw-1.ipynb": "roe_rob"},
        {"liwei_1_1001_a.ipynb": "liwei (1)", "week2/liwei_2_1003_a.ipynb": "liwei (2)"},
        {"ann_1_1001_a.ipynb": "ann", "bo_2_text.html": "bo", "cy_LATE_3_link.html": "cy"},
        {
            f"Zoë Ng_11_assignsubmission_file_/{NAME}": "Zoë Ng",
            "Al B_13_assignsubmission_file_hw.ipynb": "Al B",
        },
        {
            "week1/Al B_13_assignsubmission_file/a.ipynb": "Al B",
            "week2/Al B_57_assignsubmission_file/a.ipynb": "Al B",
        },
        {
            "Al B_13_assignsubmission_file/a.ipynb": "Al B (13)",
            "Al B_14_assignsubmission_file/a.pdf": "Al B (14)",
        },
        {
            f"HW_2_700123{ATTEMPT}0_x.ipynb": "700123",
            f"HW_2_700123{ATTEMPT}1_x.ipynb": "700123",
            f"HW_2_700123{ATTEMPT}1.txt": "700123",
            f"HW_2_700456{ATTEMPT}0_x.ipynb": "700456",
        },
        {f"Task_jo_li{ATTEMPT}0_x.ipynb": "jo_li", f"Task_al_li{ATTEMPT}0_x.ipynb": "al_li"},
        {f"ann/exercises/{NAME}": "ann", "bo/deep/er/x.ipynb": "bo"},
        {"A/eve/a.ipynb": "A/eve", "A/fay/a.ipynb": "A/fay", "gus/a.ipynb": "gus"},
        {
            "monday/eve.ipynb": "monday/eve",
            "monday/fay.ipynb": "monday/fay",
            "gus.ipynb": "gus",
        },
        {"STAT 101/ann/a.ipynb": "ann", "STAT 101/bo/a.ipynb": "bo"},
        {"ann.ipynb": "ann", f"bo_{NAME}": "bo", f"Copy of {NAME}": f"Copy of {STEM}"},
        {f"ann_{STEM}.updated.ipynb": "ann", f"bo_{STEM} (1).ipynb": "bo", f"bo_{NAME}": "bo"},
        {"ann.ipynb": "ann", "ann (1).ipynb": "ann (1)"},
        {"ann/a.ipynb": "ann", "ann/b.ipynb": "ann"},
        {"ann/draft.ipynb": "ann", "ann/final v2.ipynb": "ann", "ann/old/ann_hw.ipynb": "ann"},
        {"ann/notebooks/a.ipynb": "ann", "ann/work/a.ipynb": "ann"},
        {"ann/HW_01_20231234.ipynb": "ann", "bob/HW_01_20235678.ipynb": "bob"},
        {"ann/task_1_20231234_a.ipynb": "ann", "bob/task_1_20235678_a.ipynb": "bob"},
        {f"{STEM}_group-1.ipynb": "group-1", f"{STEM}_group-2.ipynb": "group-2"},
        {NAME: STEM, f"{STEM} (1).ipynb": f"{STEM} (1)"},
        {NAME: "in", SECOND: "in"},
        {"student_01.ipynb": "student_01", "student_03.ipynb": "student_03"},
        {"lab1/jo/a.ipynb": "lab1/jo", "lab3/jo/a.ipynb": "lab3/jo", "lab3/al/a.ipynb": "al"},
        {"zoe_hw1.ipynb": "zoe", "zoe_hw1_final.ipynb": "zoe", "al_ex1_li_v2.ipynb": "al_li"},
        {"10/mine.ipynb": "10", "11/mine.ipynb": "11"},
        {f"week{w}/{s}_01.ipynb": s for w in (1, 2, 3) for s in ("ann", "bob")},
        {"term/week1/ann/a.ipynb": "ann", "term/week2/ann/a.ipynb": "ann"},
        {"राम/a.ipynb": "राम", "रमा/a.ipynb": "रमा", "علی\u200cرضا/a.ipynb": "علی\u200cرضا"},
    ],
)
def test_without_a_roster(students):
    assert students_of(students) == students


@pytest.mark.parametrize("runs", [[["in/A", "in/B"]], [["in/A"], ["in/B"]], [["in"]]])
def test_namesakes_in_two_sections_are_two_however_they_are_graded(runs):
    found = students_of(
        ["A/wei/a.ipynb", "B/wei/a.ipynb", "A/al/a.ipynb", "B/bo/a.ipynb"], *runs
    )
    assert found["A/wei/a.ipynb"] == "A/wei" and found["B/wei/a.ipynb"] == "B/wei"
    assert "wei may be two people" in summary() or runs == [["in"]]


@pytest.mark.parametrize(
    ("students", "runs"),
    [
        ({"ann/hw.ipynb": "ann", "bo/hw.ipynb": "bo"}, [["in/ann/hw.ipynb", "in/bo/hw.ipynb"]]),
        (
            {"submissions/wei/a.ipynb": "in/wei", "B/wei/a.ipynb": "B/wei"},
            [["in/submissions", "in/B"]],
        ),
        ({"ann/x.ipynb": "ann", "bo/x.ipynb": "bo"}, [["in"], ["in/bo/x.ipynb"], ["in/ann"]]),
        (
            {"fall/week1/ann/a.ipynb": "ann", "late/ann/a.ipynb": "ann"},
            [["in/fall/week1"], ["in/late"]],
        ),
        ({"week1/ann/a.ipynb": "ann", "late/ann/a.ipynb": "ann"}, [["in/week1"], ["in/late"]]),
        (
            {"first/ann_1_1001_a.ipynb": "ann", "second/ann_1_1003_a.ipynb": "ann"},
            [["in/first"], ["in/second/ann_1_1003_a.ipynb"]],
        ),
    ],
)
def test_a_file_keeps_its_student_when_it_is_named_alone(students, runs):
    assert students_of(students, *runs) == students


def test_names_that_may_be_one_persons_are_listed():
    assert len({*students_of(["Ann Lee.ipynb", "week2/ann_lee.ipynb"]).values()}) == 2
    assert "That may be Ann Lee" in summary()


def test_a_file_that_is_not_placed_comes_with_a_suggestion():
    students_of(["robert.ipynb"], ["in", "--roster", hand_in(Path("roster.csv"), PLAIN)])
    assert "Is it from Robert Work?" in summary()


def test_files_that_name_nobody_are_never_joined_across_folders():
    found = students_of([f"week1/{NAME}", f"week2/{SECOND}", f"x/late/{NAME}"])
    assert len(set(found.values())) == 3 and "names nobody" in summary()


PLAIN = """id,name
1,Ann Lee
2,Mary Ann Lee
20231234,"Núñez, José"
w1,Wei Li
w2,Wei Li
77,张三
78,张三丰
bo,Robert Work
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Li, Wei",11,S1,wli@example.edu,A
"Li, Wei",13,S2,wli2@example.edu,A
"Doe, Jane",1001,S3,jdoe,A
"""
MOODLE = """First name,Last name,ID number,Email address
Zoë,Ng,13,zng@example.edu
Al,B,,alb@example.edu
Wei,Li,w1,w1@example.edu
Wei,Li,2002,w2@example.edu
"""


@pytest.mark.parametrize(
    ("roster", "students"),
    [
        (
            PLAIN,
            {
                "week 2/LEE_ann/hw_1.ipynb": "Ann Lee",
                "1/a.ipynb": "Ann Lee",
                "mary-ann-lee hw 1 (1).ipynb": "Mary Ann Lee",
                "s20231234.ipynb": "Núñez, José",
                "JoseNunez.ipynb": "Núñez, José",
                "Wei Li/w2.ipynb": "Wei Li (w2)",
                "Wei Li/a.ipynb": None,
                "张三丰_hw.ipynb": "张三丰",
                "2026张三.ipynb": "张三",
                "Robert Work.ipynb": "Robert Work",
                "bob.ipynb": None,
                "bo/with Ann Lee.ipynb": None,
                "leeann_5_1001_bo.ipynb": "Ann Lee",
                "smithal_77_1003_a.ipynb": "张三",
            },
        ),
        (PLAIN, {"leeann_5_1001_a.ipynb": None, "leeann_6_1003_a.ipynb": None}),
        (
            CANVAS,
            {
                "liwei_11_1001_a.ipynb": "Li, Wei (11)",
                "liwei_LATE_13_1003_jdoe.ipynb": "Li, Wei (13)",
                "smithjane_1001_1004_a.ipynb": "Doe, Jane",
                "doejane_99_1005_a.ipynb": None,
                "late/wli2.ipynb": "Li, Wei (13)",
            },
        ),
        (
            MOODLE,
            {
                "Zoë Ng_5_assignsubmission_file/a.ipynb": "Zoë Ng",
                "Al B_13_assignsubmission_file/a.ipynb": "Al B",
                "again/Al B_44_assignsubmission_file/a.ipynb": "Al B",
                "Wei Li_6_assignsubmission_file/hw_2002.ipynb": "Wei Li (2002)",
                "Wei Li_7_assignsubmission_file/a.ipynb": None,
                "Wei Li_8_assignsubmission_file/w1.ipynb": "Wei Li (w1)",
                "Mo Al B_9_assignsubmission_file/a.ipynb": None,
            },
        ),
    ],
)
def test_with_a_roster(roster, students):
    found = students_of(students, ["in", "--roster", hand_in(Path("roster.csv"), roster)])
    doubtful = [name for name, student in found.items() if student.endswith("(not placed)")]
    assert found | dict.fromkeys(doubtful) == students
    assert len({found[name] for name in doubtful}) == len(doubtful)
    assert all(str(Path(name)) in summary() for name in doubtful)


def test_a_doubtful_file_that_is_renamed_leaves_no_row_behind():
    run = ["in", "--roster", hand_in(Path("roster.csv"), PLAIN)]
    students_of(["Wei Li.ipynb"], run)
    Path("in/Wei Li.ipynb").rename("in/w1.ipynb")
    assert students_of([], run) == {"w1.ipynb": "Wei Li (w1)"}


@pytest.mark.parametrize(
    "content",
    [
        "Name;ID\r\nZoë Ng;7\r\n;\r\n".encode("cp1252"),
        "Class list\n\nid\tname\n 7 \tZoë Ng \n".encode("utf-16"),
        "Surname,First name,ID number\nNg,Zoë,7.0".encode("utf-8-sig"),
    ],
)
def test_a_roster_is_read_as_people_save_it(content):
    assert [(s.name, s.id) for s in Roster(content).students.values()] == [("Zoë Ng", "7")]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "not a roster"),
        (b"PK\0", "CSV"),
        (b"id,name\n", "no students"),
        (b"id,name\n1,a\n1,b", "twice"),
    ],
)
def test_a_bad_roster_is_refused(content, said):
    with pytest.raises(ValueError, match=said):
        Roster(content)
