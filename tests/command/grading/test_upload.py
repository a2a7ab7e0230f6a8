"""upload.csv, in the forms that Canvas and Moodle export and import."""

from pathlib import Path

import pytest

from tests.command.grading.classroom import blank, grade_here, hand_in, hand_in_all, solved

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (90),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Doe, Jane",11,007,jdoe,A,EX,-1.50
=Roe,12,008,rroe,A,7.00,70.00
"Ek, Bo",13,009,bek,A,,
"""
pytestmark = pytest.mark.usefixtures("no_kernels")


def uploaded(roster, files):
    hand_in(Path("roster.csv"), roster)
    assert grade_here(hand_in_all(Path("in"), files), "--roster", "roster.csv") == 0
    return Path("grades/upload.csv").read_bytes().decode()


def test_canvas_gets_its_export_back_with_a_new_assignment():
    files = {"doejane_11_1001_a.ipynb": solved(), "roe_12_1002_a.ipynb": blank()}
    assert uploaded(CANVAS, files | {"stranger_99_1003_a.ipynb": solved()}).splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Essay (90),Current Score,Exercises 01",
        ",,,,,Manual Posting,,",
        "    Points Possible,,,,,10.00,(read only),4",
        '"Doe, Jane",11,007,jdoe,A,EX,-1.50,4',
        "'=Roe,12,008,rroe,A,7.00,70.00,0",
        '"Ek, Bo",13,009,bek,A,,,',
    ]


def test_a_later_export_is_filled_in_but_keeps_what_the_instructor_changed(capsys):
    names = [f"x_{number}_1001_a.ipynb" for number in (11, 12, 13)]
    uploaded(CANVAS, dict.fromkeys(names, blank()))
    export = (
        "\ufeffStudent;ID;SIS Login ID;Section;Exercises 01 (91)\nPoints Possible;;;;4,00\n"
        "Doe, Jane;11;jdoe;A;{}\nRoe, R;12;rroe;A;2,50\nEk, Bo;13;bek;A;EX\n"
    )
    assert uploaded(export.format("0,00"), dict.fromkeys(names, solved())) == export.format(4)
    assert "keeps your '2,50' for Roe, R" in capsys.readouterr().out


def test_moodle_gets_its_export_back_with_a_dash_for_no_grade():
    export = (
        "First name,Last name,ID number,Email address,Assignment: Exercises 02 (Real){}\n"
        "Zoë,Ng,,z@example.edu,{}\nAl,B,,a@example.edu,-{}\n"
    )
    files = {f"Zoë Ng_5_assignsubmission_file/{n}.ipynb": solved(n) for n in (0, 1)}
    assert uploaded(export.format("", "-", ""), files) == export.format(
        ",Exercises 01", "4,4", ",-"
    )


def test_a_plain_roster_gets_the_same_columns():
    assert uploaded("id,name\n7,Al B\n8,Cy", {"7/a.ipynb": solved()}) == (
        "id,name,Exercises 01\n7,Al B,4\n8,Cy,\n"
    )
