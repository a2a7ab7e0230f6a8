"""Whole runs, with real kernels."""

import os
import shutil
import signal
import subprocess

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from regression_course.cli import main
from regression_course.grading.collecting.reading import MAX_BYTES
from regression_course.grading.marks.reports import COLUMNS
from tests.command.grading.classroom import (
    RIGHT,
    WRONG,
    answering,
    blank,
    by_student,
    command,
    grade,
    grade_here,
    hand_in,
    hand_in_all,
    rows,
    solved,
    totals,
    wait_for,
    zipped,
)
from tests.support import EXERCISES, LABS, LESSONS, NOTEBOOKS, SOLUTIONS, numbered, set_of

NAME = numbered(EXERCISES, "01").name
N_EXERCISES = sum(len(set_of(path).exercises) for path in EXERCISES + LABS) + len(LABS)


def test_every_solution_gets_full_marks(tmp_path):
    assert grade(NOTEBOOKS / "solutions", "--out", tmp_path).returncode == 0
    scores = rows(tmp_path / "scores.csv")
    assert list(scores[0]) == COLUMNS
    assert {row["submission"] for row in scores} == set(map(str, SOLUTIONS))
    assert {(r["points"], r["max_points"], r["status"]) for r in scores} == {
        ("1", "1", "correct"),
        ("0", "3", "to_mark"),  # each lab's decision
    }
    assert [row["total"] for row in rows(tmp_path / "gradebook.csv")] == [
        str(len(scores) - len(LABS))
    ]


def test_a_new_learner_has_zero_and_is_told_where_to_begin(tmp_path):
    main(["start", str(tmp_path / "work"), "--no-lab"])
    result = grade(tmp_path / "work", "--out", tmp_path / "out")
    assert "Lesson 01  [....] 0 of 4" in result.stdout
    assert "Next: 00b-by-label" in result.stdout
    assert by_student(tmp_path / "out") == {"work": ["not_attempted"] * N_EXERCISES}


def test_a_learner_who_skipped_ahead_is_sent_on_and_a_lab_follows_its_lesson(tmp_path):
    for path in (
        numbered(EXERCISES, "00b"),
        numbered(SOLUTIONS, "02"),
        numbered(EXERCISES, "03"),
    ):
        hand_in(tmp_path / "me" / path.name, path.read_bytes())
    hand_in(tmp_path / "me" / LABS[0].name, LABS[0].read_bytes())
    said = grade(tmp_path / "me", "--out", tmp_path / "out").stdout
    assert said.index("Lesson 02") < said.index("Lab 1") < said.index("Lesson 03")
    assert "Next: lab1-minutes-saved" in said


def test_bad_files_get_a_row_and_the_best_of_two_counts(tmp_path):
    files = {
        "cut/a.ipynb": numbered(EXERCISES, "01").read_bytes()[:900],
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


def test_a_learner_sees_their_current_work_and_reruns_only_what_changed(tmp_path, capsys):
    work, out = tmp_path / "work", tmp_path / "out"
    main(["start", str(work), "--no-lab"])

    def said():
        capsys.readouterr()
        assert main(["grade", str(work), "--out", str(out)]) == 0
        return capsys.readouterr().out

    hand_in(work / "exercises" / NAME, solved())
    assert "[####] 4 of 4" in said()
    assert "Graded: 0." in said()
    hand_in(work / "exercises" / NAME, answering(WRONG))
    again = said()
    assert "[#.##] 3 of 4" in again and "Graded: 1." in again and "Worth a look" not in again
    assert totals(out) == {"work": 3}
    shutil.move(work / "exercises" / NAME, work / "exercises" / "mine.ipynb")
    assert "Graded: 0." in said() and len(by_student(out)["work"]) == N_EXERCISES


def test_two_sets_in_one_notebook_are_both_graded(tmp_path):
    notebook = solved()
    notebook.cells += [
        new_code_cell(c.source) for c in solved(1).cells if c.cell_type == "code"
    ]
    grade_here(hand_in(tmp_path / "ann.ipynb", notebook), "--out", tmp_path / "out")
    assert rows(tmp_path / "out/gradebook.csv") == [
        {"student": "ann", "01": "4", "02": "4", "total": "8"}
    ]


def test_files_beside_a_notebook_are_there_and_part_of_what_is_graded(tmp_path):
    imports = answering("from mine import covariance")
    module = f"import numpy as np\nnp.loadtxt('data/t.csv')\n{RIGHT}"
    files = {
        "ann/hw.ipynb": imports,
        "ann/mine.py": module,
        "ann/data/t.csv": "1",
        "bo.zip": zipped({"bo/hw.ipynb": imports, "bo/mine.py": module, "bo/data/t.csv": "1"}),
        "cy_7_1001_hw.ipynb": imports,
        "cy_7_1002_mine-1.py": f"import numpy as np\n{RIGHT}",
        "di_8_1003_hw.ipynb": imports,
    }
    folder, out = hand_in_all(tmp_path / "in", files), tmp_path / "out"
    grade_here(folder, "--out", out)
    assert totals(out) == {"ann": 4, "bo": 4, "cy": 4, "di": 3}
    hand_in(folder / "ann/mine.py", f"import numpy as np\n{WRONG}")
    grade_here(folder / "ann/hw.ipynb", "--out", out)
    assert totals(out) == {"ann": 3, "bo": 4, "cy": 4, "di": 3}
    assert "had 4 points before it changed" in (out / "summary.txt").read_text(encoding="utf-8")


def test_nothing_to_grade_is_an_error(tmp_path, capsys):
    out = "--out", tmp_path / "out"
    assert grade_here(tmp_path / "nowhere", *out) == grade_here(tmp_path, *out) == 2
    assert grade_here(*out) == grade_here(hand_in(tmp_path / "a.zip", "PK"), *out) == 2
    said = capsys.readouterr().err
    assert all(w in said for w in ("does not exist", "no notebook", "no marks yet", "damaged"))
    assert not out[1].exists()


def test_two_runs_at_once_lose_nothing(tmp_path):
    for week in 0, 1:
        hand_in_all(
            tmp_path / f"week{week}", {f"s{n}/hw.ipynb": blank(week) for n in range(30)}
        )
        hand_in(tmp_path / f"week{week}/ann/hw.ipynb", solved(week))
    runs = [subprocess.Popen(command(f"week{week}"), cwd=tmp_path) for week in (0, 1)]
    assert [run.wait() for run in runs] == [0, 0]
    book = rows(tmp_path / "grades/gradebook.csv")
    assert book[0] == {"student": "ann", "01": "4", "02": "4", "total": "8"}
    assert [(row["01"], row["02"]) for row in book[1:]] == [("0", "0")] * 30


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_keeps_what_it_finished(tmp_path, how):
    out = tmp_path / "out"
    grade_here(hand_in(tmp_path / "earlier/al.ipynb", blank()), "--out", out)
    hand_in(tmp_path / "in/ann.ipynb", solved())
    hand_in(tmp_path / "in/bo.ipynb", answering("import time; time.sleep(99)"))
    process = psutil.Popen(
        command(tmp_path / "in", "--out", out, "--timeout", 99),
        # A shell's background job ignores Ctrl+C, and so would its children.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        wait_for(lambda: "ann" in totals(out) and len(process.children(recursive=True)) > 1)
        family = process.children(recursive=True)
        process.send_signal(getattr(signal, how))
        assert process.wait(20) != 0
    finally:
        process.kill() if process.is_running() else None
    assert totals(out) == {"al": 0, "ann": 4}

    def is_gone(each):
        try:
            return each.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(lambda: all(map(is_gone, family)))
