"""One class, graded once. Each student varies the second answer of set 01."""

import json
import os
from copy import deepcopy

import nbformat
import numpy as np
import pytest
from nbformat.v4 import new_code_cell

from helpers.exercises import find
from judging.trial import N_CASES
from judging.verdicts import Status
from tests.command.grading.classroom import (
    COVARIANCE,
    RIGHT,
    WRONG,
    answering,
    blank,
    by_student,
    grade,
    hand_in,
    processes_with,
    solved,
)
from tests.support import SOLUTIONS, answer_cell, code_cells, numbered, read


def body(code):
    return f"def covariance(x, y):\n    {code}"


def memorized():
    rng = np.random.default_rng(0)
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
SLEEPER = f"sleeper-{os.getpid()}"
DETACH = f"""import subprocess, sys
sleep = [sys.executable, "-c", "import time; time.sleep(120)", "{SLEEPER}"]
assert subprocess.Popen(sleep, start_new_session=True).poll() is None
import statistics as started
{body("return started.covariance(x, y)")}
""".replace("None\nimport", "None; import")
LAMBDA = "covariance = lambda x, y: np.cov(x, y)[0, 1]"
SLOW = """import time
def covariance(x, y):
    start = time.process_time()
    while time.process_time() < start + 0.8: pass
    return np.cov(x, y)[0, 1]"""
IN_PARALLEL = """from joblib import Parallel, delayed
def covariance(x, y):
    return Parallel(n_jobs=-1)(delayed(np.cov)(x, y) for _ in "ab")[0][0, 1]"""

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
    "detaches": (lambda: answering(DETACH), "correct"),
    "later line fails": (lambda: answering(f"{RIGHT}\ncovariance(a, b)"), "correct"),
    "later line loops": (lambda: answering(f"{RIGHT}\nwhile True: pass"), "correct"),
    "timed": (lambda: answering(f"%%time\n{RIGHT}"), "correct"),
    "missing import": (lambda: answering(f"import no_such_thing\n{RIGHT}"), "correct"),
    "changed its mind": (lambda: at_the_end(solved(), WRONG), "wrong"),
    "commas": (lambda: answering(RIGHT, ",1,2\n" * 520), "correct"),
    "slow in all, but not in one call": (lambda: answering(SLOW), "correct"),
    "kept off the CPU": (lambda: answering(f"import time\ntime.sleep(4); {LAMBDA}"), "correct"),
    "waits for ever": (lambda: answering("import time; time.sleep(999)"), "timeout"),
    "in parallel": (lambda: answering(IN_PARALLEL), "correct"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classe été")
    handed_in = {name: make() for name, (make, _) in CLASS.items()}
    files = [hand_in(folder / "in" / name / "hw.ipynb", nb) for name, nb in handed_in.items()]
    before = [file.read_bytes() for file in files]
    result = grade(folder / "in", "--out", folder / "out", "--timeout", 3)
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
    assert not processes_with(SLEEPER)


def test_feedback_names_the_mistake_and_the_line(graded):
    feedback = by_student(graded / "out", "feedback")
    assert "dividing by n" in feedback["forged checks"][1]
    assert "ZeroDivisionError" in feedback["raises"][1] and "1 / 0" in feedback["raises"][1]
    summary = (graded / "out" / "summary.txt").read_text(encoding="utf-8")
    assert f"Hardest exercises\n  {COVARIANCE}" in summary
    assert f"Commonest mistakes\n  {COVARIANCE}: made by 3" in summary


def test_a_hoard_of_memory_is_stopped(tmp_path):
    hoard = answering("hoard = [b'x' * 10**8 for _ in range(14)]\nwhile 1: 0")
    grade(hand_in(tmp_path / "ann.ipynb", hoard), "--out", tmp_path / "out", "--timeout", 60)
    assert by_student(tmp_path / "out")["ann"][1:3] == ["out_of_memory", "correct"]


def test_the_loop_that_lesson_05_teaches_is_in_time(tmp_path):
    notebook = read(numbered(SOLUTIONS, "05"))
    answer_cell(notebook, "05-slope-interval").source = """
from helpers import fit_ols
def slope_interval(penguins):
    rng, n = np.random.default_rng(0), len(penguins)
    def resampled_line():
        resample = penguins.iloc[rng.integers(n, size=n)]
        return fit_ols(resample["flipper_length_mm"], resample["body_mass_g"]).params.to_numpy()
    lines = np.array([resampled_line() for _ in range(5000)])
    return np.percentile(lines[:, 1], [2.5, 97.5])
"""
    grade(hand_in(tmp_path / "ann.ipynb", notebook), "--out", tmp_path / "out")
    assert by_student(tmp_path / "out") == {"ann": ["correct"] * 4}
