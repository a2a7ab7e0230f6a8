"""A kernel's reach, tried on files and listeners that the test sets up."""

import os
import socket
import subprocess
import sys

import pytest

from helpers.locations import NOTEBOOKS
from regression_course.cli import main
from regression_course.grading.running import confining
from tests.command.grading.classroom import (
    COMMAND,
    UNCONFINED,
    answering,
    by_student,
    grade,
    hand_in,
    hand_in_all,
    solved,
    totals,
)
from tests.support import EXERCISES, numbered

needs_confinement = pytest.mark.skipif(bool(UNCONFINED), reason="this system cannot confine")
# Each line earns its student the point only if it runs without an error.
ALLOWED = {
    "own file": "open('new.txt', 'w').write('x'), open('new.txt').read()",
    "temporary file": "__import__('tempfile').mkstemp()",
    "course data": "__import__('helpers').load_ames()",
    "library": "__import__('sklearn.ensemble'), __import__('sqlite3')",
    "plot": "__import__('pandas').Series([1, 2]).plot().figure.savefig('a.png')",
}
FORBIDDEN = {
    "overwrite": "open({mine!r}, 'a').write('x')",
    "create": "open({mine!r} + '.new', 'w')",
    "read": "open({mine!r}).read()",
    "neighbour": "open({neighbour!r}).read()",
    "marks": "open({marks!r}, 'rb').read()",
    "other kernels": "os.listdir('../../..')",
    "tcp": "socket.create_connection(('127.0.0.1', {tcp}), 2)",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp}))",
}


def trying(line):
    return answering(
        f"import os, socket\ndef covariance(x, y):\n    {line}\n    return np.cov(x, y)[0, 1]"
    )


@pytest.mark.parametrize(
    "options", [pytest.param([], marks=needs_confinement), ["--unconfined"]], ids=str
)
def test_what_a_kernel_can_reach(tmp_path, options):
    """The run with --unconfined shows that each line would work."""
    mine, out = hand_in(tmp_path / "mine.txt", "mine"), tmp_path / "out"
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
    ):
        udp.bind(("127.0.0.1", 0))
        places = {
            "mine": str(mine),
            "neighbour": str(tmp_path / "in/plot/hw.ipynb"),
            "marks": str(out / "regression-course.db"),
            "tcp": tcp.getsockname()[1],
            "udp": udp.getsockname()[1],
        }
        lines = {name: line.format(**places) for name, line in (ALLOWED | FORBIDDEN).items()}
        hand_in_all(tmp_path / "in", {f"{k}/hw.ipynb": trying(v) for k, v in lines.items()})
        assert grade(tmp_path / "in", "--out", out, *options).returncode == 0
    found = {name: said[1] for name, said in by_student(out, "feedback").items()}
    assert {name for name in found if "Error" in found[name]} == {
        *([] if options else FORBIDDEN)
    }
    assert all(found[name].startswith("PermissionError") for name in FORBIDDEN) != bool(options)
    assert (mine.read_text() == "mine") != bool(options)


def test_nothing_passes_from_the_instructor_or_from_one_student_to_the_next(tmp_path):
    leaves = "np.left = os.environ['LEFT'] = 'x'; open('left', 'w'); mark = 'by-' + 'ann'"
    looks = (
        "assert not (hasattr(np, 'left') or os.path.exists('left') "
        "or {'LEFT', 'MY_TOKEN'} & {*os.environ})"
    )
    files = {f"a{n}.ipynb": trying(leaves) for n in range(2)}
    files |= {f"b{n}.ipynb": trying(looks) for n in range(2)}
    hand_in_all(tmp_path / "in", files)
    environment = os.environ | {"MY_TOKEN": "made up", "LOKY_MAX_CPU_COUNT": "1"}
    subprocess.run([*COMMAND, "in", *UNCONFINED], cwd=tmp_path, env=environment, check=True)
    assert set(totals(tmp_path / "grades").values()) == {4}


@needs_confinement
def test_a_kernel_that_is_started_afresh_is_confined_too(tmp_path):
    """That is how macOS and Windows start theirs."""
    patch = "import regression_course.grading.running.processes as p; p.FORKS = False"
    hand_in(tmp_path / "site/sitecustomize.py", patch)
    mine = hand_in(tmp_path / "mine.txt", "mine")
    files = {"ann.ipynb": trying("assert 'pytest' not in os.sys.modules")}
    hand_in_all(tmp_path / "in", files | {"bo.ipynb": trying(f"open({str(mine)!r})")})
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run([*COMMAND, "in"], cwd=tmp_path, env=environment, check=True)
    assert totals(tmp_path / "grades") == {"ann": 4, "bo": 3}


def test_a_clones_own_folder_is_not_part_of_the_installation():
    assert not any(NOTEBOOKS.is_relative_to(place) for place in confining.installation())


def test_where_nothing_can_confine_only_ones_own_folder_is_graded_unasked(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "nono_py", None)
    hand_in_all(tmp_path / "in", {"ann/hw.ipynb": solved(), "bo/hw.ipynb": solved()})
    for path in "in", "in/ann/hw.ipynb":
        assert main(["grade", path]) == 2 and "--unconfined" in capsys.readouterr().err
    assert not (tmp_path / "grades").exists()
    main(["start", "work", "--no-lab"])
    own = hand_in(tmp_path / "work/exercises" / numbered(EXERCISES, "01").name, solved())
    assert main(["grade", str(own)]) == main(["grade", "in", "--unconfined"]) == 0
    assert totals(tmp_path / "grades") == dict.fromkeys(["ann", "bo", "work"], 4)


@needs_confinement
def test_a_class_that_kernels_could_read_is_refused(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(confining, "installation", lambda: [tmp_path])
    path = hand_in(tmp_path / "ann.ipynb", solved())
    assert main(["grade", str(path), "--out", str(tmp_path / "out")]) == 2
    assert "which students' code can read" in capsys.readouterr().err
