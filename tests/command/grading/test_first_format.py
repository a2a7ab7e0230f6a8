"""A grades folder that the first release wrote. Its own code writes it here."""

import io
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.command.grading.classroom import (
    WRONG,
    answering,
    blank,
    grade_here,
    hand_in,
    hand_in_all,
    rows,
    solved,
    totals,
)
from tests.support import ROOT

OUT = Path("grades")
BEFORE = {"'=ann": 4, "Zoë": 3, "cy": 0, "liwei (1)": 0, "liwei (2)": 0}


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    command = ["git", "archive", "--format=zip", "bb416c7"]
    code = shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    if not code:
        pytest.skip("this copy of the project has no history")
    release, term = tmp_path_factory.mktemp("release"), tmp_path_factory.mktemp("term")
    zipfile.ZipFile(io.BytesIO(code)).extractall(release)
    files = {"=ann/a.ipynb": blank(), "=ann/b.ipynb": solved(), "Zoë/a.ipynb": answering(WRONG)}
    files |= {"cy/a.pdf": "", "liwei_1_1001_a.ipynb": blank(), "liwei_2_1002_a.ipynb": blank()}
    hand_in_all(term / "week1", files)
    old = "import sys, helpers.cli as c; sys.exit(c.main(['grade', 'week1']))"
    environment = os.environ | {"PYTHONPATH": str(release)}
    subprocess.run([sys.executable, "-c", old], cwd=term, env=environment, check=True)
    return term


@pytest.fixture(autouse=True)
def here(term, no_kernels, tmp_path):
    shutil.copytree(term, tmp_path, dirs_exist_ok=True)
    assert totals(OUT) == BEFORE


def edit(name, old, new):
    text = (OUT / name).read_text(encoding="utf-8")
    assert old in text
    return hand_in(OUT / name, text.replace(old, new, 1)).read_bytes()


def add_a_week():
    assert grade_here(hand_in(Path("week2/liwei_2_1003_a.ipynb"), solved(1))) == 0


def test_it_opens_whole():
    before = {p: p.read_bytes() for p in OUT.rglob("*") if p.is_file()}
    assert grade_here() == 0
    assert {path: path.read_bytes() for path in before} == before


def test_a_run_adds_to_it():
    add_a_week()
    assert totals(OUT) == BEFORE | {"liwei (2)": 4} and not list(OUT.rglob("*updated*"))


def test_regrading_it_lowers_nothing_and_repeats_nothing(monkeypatch):
    n_rows = len(rows(OUT / "scores.csv"))
    monkeypatch.setattr(
        "regression_course.grading.regrading.Workers.judge", lambda _, p, f: p.settled
    )
    assert grade_here("week1") == 0
    assert totals(OUT) == BEFORE and len(rows(OUT / "scores.csv")) == n_rows


def test_points_that_were_typed_into_it_become_marks_by_hand():
    edit("gradebook.csv", "cy,,0", "cy,2,2")
    edit("scores.csv", ",0,1,wrong", ",0.5,1,wrong")
    add_a_week()
    assert totals(OUT) == BEFORE | {"liwei (2)": 4, "cy": 2, "Zoë": 3.5}
    assert len(rows(OUT / "hand-marks.csv")) == 2


def test_whatever_else_was_typed_stays_where_it_is():
    [feedback] = [path.relative_to(OUT) for path in OUT.glob("feedback/cy*")]
    edited = {
        "gradebook.csv": edit("gradebook.csv", "total\n'=ann,4,4", "total,memo\n'=ann,4,4,B+"),
        feedback: edit(feedback, "\n", "\nSee me.\n"),
    }
    add_a_week()
    assert {name: (OUT / name).read_bytes() for name in edited} == edited
    assert totals(OUT, "gradebook.updated.csv") == BEFORE | {"liwei (2)": 4}
