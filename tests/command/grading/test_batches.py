import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from helpers.exercises.kinds import Verdict
from regression_course.cli import main
from regression_course.grading.reading import MAX_BYTES
from regression_course.grading.records import Plan, Submission
from regression_course.grading.reports import COLUMNS, Reports
from regression_course.grading.submissions import collect
from tests.command.grading.classroom import (
    COMMAND,
    answering,
    blank,
    by_student,
    grade,
    hand_in,
    is_running,
    rows,
    solved,
)
from tests.support import EXERCISES, LESSONS, NOTEBOOKS, SOLUTIONS, set_of

NAME = EXERCISES[0].name


def test_every_solution_gets_full_marks(tmp_path):
    assert grade(NOTEBOOKS / "solutions", "--out", tmp_path).returncode == 0
    scores = rows(tmp_path / "scores.csv")
    assert list(scores[0]) == COLUMNS
    assert {row["submission"] for row in scores} == set(map(str, SOLUTIONS))
    assert {(r["points"], r["max_points"], r["status"]) for r in scores} == {
        ("1", "1", "correct")
    }
    assert [row["total"] for row in rows(tmp_path / "gradebook.csv")] == [str(len(scores))]


def test_a_new_learner_has_zero_and_is_told_where_to_begin(tmp_path):
    main(["start", str(tmp_path / "work"), "--no-lab"])
    result = grade(tmp_path / "work", "--out", tmp_path / "out")
    assert "Lesson 01  [....] 0 of 4" in result.stdout
    assert "Next: 01-change-of-units" in result.stdout
    assert by_student(tmp_path / "out") == {"work": ["not_attempted"] * 4 * len(EXERCISES)}


def test_bad_files_get_a_row_and_the_best_of_two_counts(tmp_path):
    files = {
        "cut/a.ipynb": EXERCISES[0].read_bytes()[:900],
        "odd/a.ipynb": b'{"cells": [7]}',
        "empty/a.ipynb": b"",
        "other/a.ipynb": new_notebook(cells=[new_code_cell("print(1)")]),
        "lesson/a.ipynb": LESSONS[3].read_bytes(),
        "pdf/a.pdf": b"%PDF",
        "huge/a.ipynb": b" " * (MAX_BYTES + 1),
        "twice/a.ipynb": blank(),
        "twice/b.ipynb": solved(),
        "twice/data.csv": b"1,2",
        "twice/.ipynb_checkpoints/a-checkpoint.ipynb": blank(),
    }
    for name, content in files.items():
        hand_in(tmp_path / name, content)
    for _ in range(2):  # the second time, the reports lie among the submissions
        assert grade(tmp_path, "--out", tmp_path / "out").returncode == 0
    assert by_student(tmp_path / "out") == {
        **dict.fromkeys(["cut", "odd"], ["corrupt"]),
        **dict.fromkeys(["other", "lesson", "pdf"], ["foreign"]),
        "empty": ["empty"],
        "huge": ["too_large"],
        "twice": ["not_attempted"] * 4 + ["correct"] * 4,
    }
    assert by_student(tmp_path / "out", "feedback")["twice"][0].startswith("Not counted")
    book = rows(tmp_path / "out" / "gradebook.csv")
    assert book[0] == {"student": "cut", "01": "", "total": "0"}
    assert book[-1] == {"student": "twice", "01": "4", "total": "4"}
    assert len(list((tmp_path / "out" / "feedback").iterdir())) == len(book) == 8


@pytest.mark.parametrize(
    "students",
    [
        {f"doejane_123_45678_{NAME}": "doejane", "roe_rob_LATE_7_45679_hw-1.ipynb": "roe_rob"},
        {"liwei_1_1001_a.ipynb": "liwei (1)", "liwei_2_1002_a.ipynb": "liwei (2)"},
        {
            f"Zoë Ng_11_assignsubmission_file_/{NAME}": "Zoë Ng",
            "Al B_12_assignsubmission_file_hw.ipynb": "Al B",
        },
        {
            "week1/Al B_12_assignsubmission_file/a.ipynb": "Al B",
            "week2/Al B_57_assignsubmission_file/a.ipynb": "Al B",
        },
        {f"ann/exercises/{NAME}": "ann", "bo/deep/er/x.ipynb": "bo"},
        {"A/eve/a.ipynb": "A/eve", "A/fay/a.ipynb": "A/fay", "gus/a.ipynb": "gus"},
        {"download/ann/a.ipynb": "ann", "download/bo/a.ipynb": "bo"},
        {"ann.ipynb": "ann", f"bo_{NAME}": "bo", f"Copy of {NAME}": "in"},
    ],
)
def test_students_are_recognized(tmp_path, students):
    root = tmp_path / "in"
    for name in students:
        hand_in(root / name, blank())
    found = collect([root], skip=tmp_path / "out")
    assert {each.path.relative_to(root).as_posix(): each.student for each in found} == students


def test_loose_files_of_one_name_are_not_merged(tmp_path):
    files = [hand_in(tmp_path / name / "hw.ipynb", blank()) for name in ("ann", "bo")]
    assert len({each.student for each in collect(files, skip=tmp_path / "out")}) == 2


def test_names_and_messages_stay_text(tmp_path):
    reports, names = Reports(tmp_path), ["=cmd|<b>x", "=CMD|<b>x", "../@up\x1b[2J"]
    for name in names:
        outcomes = {"01-a": Verdict("error", "=1+1 <script>\r\n=2")}
        reports.add(
            Submission(Path(name), name, Plan(set_of(SOLUTIONS[0]), [], [], {}), None, outcomes)
        )
    reports.save()
    cells = [
        c
        for name in ("scores", "gradebook")
        for r in rows(tmp_path / f"{name}.csv")
        for c in r.values()
    ]
    assert "'=cmd|<b>x" in cells and "'=1+1 <script>  =2" in cells
    assert not any(cell.startswith(("=", "@")) or "\x1b" in cell for cell in cells)
    assert [path.suffix for path in (tmp_path / "feedback").iterdir()] == [".txt"] * 3


def test_nothing_to_grade_is_an_error(tmp_path, capsys):
    assert main(["grade", str(tmp_path / "nowhere")]) == main(["grade", str(tmp_path)]) == 2
    said = capsys.readouterr().err
    assert "does not exist" in said and "no notebook" in said


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_keeps_what_it_finished(tmp_path, how):
    pid, out = tmp_path / "pid", tmp_path / "out"
    stall = f"import os, time\nopen({str(pid)!r}, 'w').write(str(os.getpid()))\ntime.sleep(99)"
    hand_in(tmp_path / "in" / "ann.ipynb", solved())
    hand_in(tmp_path / "in" / "bo.ipynb", answering(stall))
    process = subprocess.Popen([*COMMAND, tmp_path / "in", "--out", out, "--timeout", "99"])
    try:
        wait_for(lambda: (out / "summary.txt").exists() and pid.exists() and pid.read_text())
        process.send_signal(getattr(signal, how))
        assert process.wait(20) != 0
    finally:
        process.kill()
    assert by_student(out) == {"ann": ["correct"] * 4}
    wait_for(lambda: not is_running(int(pid.read_text())))
