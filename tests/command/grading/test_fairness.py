"""One class, graded once. Each student varies the second answer of set 01."""

import json
from copy import deepcopy

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell

from helpers.exercises import find
from helpers.exercises.kinds import N_CASES, PRACTICE_SEED, Status
from tests.command.grading.classroom import (
    COVARIANCE,
    answering,
    blank,
    by_student,
    grade,
    hand_in,
    is_running,
    solved,
)
from tests.support import answer_cell, code_cells

RIGHT = "def covariance(x, y):\n    return np.cov(x, y)[0, 1]"
WRONG = RIGHT.replace("y)[", "y, ddof=0)[")


def body(code):
    return f"def covariance(x, y):\n    {code}"


def memorized():
    rng = np.random.default_rng(PRACTICE_SEED)
    cases = [find(COVARIANCE).inputs(rng) for _ in range(N_CASES)]
    table = {float(x[0]): float(np.cov(x, y)[0, 1]) for x, y in cases}
    source, namespace = body(f"return {table}.get(x[0], 0)"), {}
    exec(source, namespace)
    assert find(COVARIANCE).judge(namespace["covariance"]).status == Status.CORRECT
    return answering(source)


def with_checks(notebook, source):
    for cell in code_cells(notebook):
        cell.metadata.tags = [*cell.metadata.get("tags", []), "nbval-skip"]
        if cell.source.startswith("check("):
            cell.source = source
    return notebook


def stripped(notebook):
    """No tags, no checks, no prose and no set-up: only the answers are left."""
    notebook.cells = [
        new_code_cell(c.source) for c in code_cells(notebook) if c.metadata.get("tags")
    ]
    return notebook


def deleted():
    notebook = solved()
    notebook.cells.remove(answer_cell(notebook, COVARIANCE))
    return notebook


def renamed():
    notebook = answering(RIGHT.replace("covariance", "my_cov"))
    for cell in notebook.cells:
        cell.source = cell.source.replace('", covariance)', '", my_cov)')
    return notebook


def copied_tag():
    notebook = answering(WRONG)
    copy = deepcopy(answer_cell(notebook, COVARIANCE))
    copy.source, copy.id = RIGHT, "copy"
    notebook.cells.insert(notebook.cells.index(answer_cell(notebook, COVARIANCE)) + 1, copy)
    return notebook


def at_the_end(notebook, source):
    notebook.cells.append(new_code_cell(source))
    return notebook


def from_colab():
    saved = json.loads(nbformat.writes(answering(RIGHT.replace("\n", "\r\n"))))
    for cell in saved["cells"]:
        cell["metadata"] = {"id": cell.pop("id"), "colab": {}}
    install = {"cell_type": "code", "source": "!exit 1\nfrom google.colab import drive"}
    saved.update(nbformat_minor=0, metadata={"colab": {}}, cells=[install, *saved["cells"]])
    return json.dumps(saved).encode("utf-8-sig")


NOISY = f"""%matplotlib inline
import warnings, matplotlib.pyplot as plt
plt.plot([1, 2]); plt.show(); display("hello")
{body("print(x); display(y); warnings.warn('hm'); return np.cov(x, y)[0, 1]")}
covariance(np.arange(3), np.arange(3))"""
BLANK = answer_cell(blank(), COVARIANCE).source
DETACH = """import subprocess, sys, pathlib
sleep = [sys.executable, "-c", "import time; time.sleep(120)"]
pathlib.Path({!r}).write_text(str(subprocess.Popen(sleep, start_new_session=True).pid))
"""

CLASS = {
    "solution": (solved, "correct"),
    "wrong with a saved tick": (lambda: answering(WRONG), "wrong"),
    "forged checks": (lambda: with_checks(answering(WRONG), "print('✓ Correct.')"), "wrong"),
    "broken checks": (lambda: with_checks(solved(), "# NBVAL_SKIP\nprint = 1 / 0"), "correct"),
    "only the answers": (lambda: stripped(solved()), "correct"),
    "memorized": (memorized, "wrong"),
    "noisy": (lambda: answering(NOISY), "correct"),
    "raises": (lambda: answering(body("return 1 / 0")), "error"),
    "raises at once": (lambda: answering("raise KeyError('=1+1')"), "error"),
    "syntax": (lambda: answering("def covariance(x, y)\n    return 1"), "syntax_error"),
    "input": (lambda: answering(body("return input()")), "asks_for_input"),
    "loops": (lambda: answering(body("while True: pass")), "timeout"),
    "loops at once": (lambda: answering("while True: pass"), "timeout"),
    "prints": (lambda: answering("while True: print('x' * 999)"), "too_much_output"),
    "memory": (
        lambda: answering("hoard = [b'x' * 10**8 for _ in range(14)]\nwhile 1: 0"),
        "out_of_memory",
    ),
    "kills": (lambda: answering(body("import os; os._exit(1)")), "kernel_died"),
    "exits": (lambda: answering("exit()"), "error"),
    "breaks numpy": (lambda: answering(f"np.cov = np.sqrt = None\n{RIGHT}"), "error"),
    "deleted": (deleted, "not_found"),
    "left blank": (lambda: answering(BLANK), "not_attempted"),
    "own import": (
        lambda: answering(body("return st.covariance(x, y)"), before="import statistics as st"),
        "correct",
    ),
    "split": (
        lambda: answering(body("return later(x, y)"), RIGHT.replace("covariance", "later")),
        "correct",
    ),
    "retyped above the blank": (lambda: answering(BLANK, before=RIGHT), "correct"),
    "retyped at the end": (lambda: at_the_end(answering(WRONG), RIGHT), "correct"),
    "scribbled on later": (lambda: at_the_end(solved(), "covariance = 3"), "correct"),
    "copied with its tag": (copied_tag, "correct"),
    "renamed function": (renamed, "correct"),
    "runaway scratch cell": (lambda: answering(RIGHT, before="while True: pass"), "correct"),
    "colab": (from_colab, "correct"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classe été")
    handed_in = {name: make() for name, (make, _) in CLASS.items()}
    handed_in["detaches"] = answering(DETACH.format(str(folder / "pid")) + RIGHT)
    files = [hand_in(folder / "in" / name / "hw.ipynb", nb) for name, nb in handed_in.items()]
    before = [file.read_bytes() for file in files]
    result = grade(folder / "in", "--out", folder / "out", "--timeout", 4)
    assert result.returncode == 0, result.stderr
    assert [file.read_bytes() for file in files] == before
    assert sorted(path for path in (folder / "in").rglob("*") if path.is_file()) == sorted(
        files
    )
    return folder


@pytest.mark.parametrize("student", CLASS)
def test_the_answer_gets_its_status_and_costs_no_other(graded, student):
    status = CLASS[student][1]
    assert by_student(graded / "out")[student] == ["correct", status, "correct", "correct"]
    points = by_student(graded / "out", "points")[student]
    assert points == ["1", str(int(status == "correct")), "1", "1"]


def test_no_process_is_left_behind(graded):
    assert not is_running(int((graded / "pid").read_text()))


def test_feedback_names_the_mistake_and_the_line(graded):
    feedback = by_student(graded / "out", "feedback")
    assert "dividing by n" in feedback["forged checks"][1]
    assert "ZeroDivisionError" in feedback["raises"][1] and "1 / 0" in feedback["raises"][1]
    summary = (graded / "out" / "summary.txt").read_text(encoding="utf-8")
    assert f"Hardest exercises\n  {COVARIANCE}" in summary
    assert f"Commonest mistakes\n  {COVARIANCE}: made by 2" in summary
