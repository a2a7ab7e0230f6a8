"""Planning, scoring and the kernel's side, joined up in this process and so without nbval."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from helpers import exercises
from helpers.exercises.sets import ExerciseSet
from judging.verdicts import Verdict
from regression_course.grading.collecting.handouts import gradable_sets
from regression_course.grading.collecting.reading import Cell, Notebook
from regression_course.grading.running import engine, kernel, scoring
from regression_course.grading.running.planning import make_plan
from regression_course.grading.running.statements import statements_of
from regression_course.grading.running.steps import Check, Job, Limits, Run
from tests.command.grading.classroom import COVARIANCE, RIGHT, WRONG

FIRST = gradable_sets()["01"]
SCORES = "def z_scores(x):\n    return (x - np.mean(x)) / np.std(x, ddof=1)"
CHECK = f'check("{COVARIANCE}", covariance)'
HANG, TIMEOUT = "hang()", Verdict("timeout", "Too long.")
pytestmark = pytest.mark.filterwarnings("ignore:To exit")


def plan_of(*sources):
    return make_plan(FIRST, Notebook([Cell(*each) for each in enumerate(sources, 1)], []))


@pytest.fixture
def outcomes(tmp_path, monkeypatch):
    """Grade some cells as set 01. Return the verdicts, and the number of kernels."""
    runs = []

    def run_steps(job, steps):
        runs.append(steps)
        with monkeypatch.context() as patch:
            for module, names in (sys, "stdout stderr"), (exercises, "check hint"):
                for name in names.split():
                    patch.setattr(module, name, getattr(module, name))
            patch.setitem(sys.modules, "__main__", sys.modules["__main__"])
            patch.setenv("IPYTHONDIR", str(tmp_path))
            patch.chdir(tmp_path)
            shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
            said, verdicts = [], {}
            shell.display_pub.publish = lambda _, words: said.append(words)
            names = {s.exercise: s.name for s in steps if isinstance(s, Check)}
            examiner = kernel.Examiner(shell, ExerciseSet(job.plan.checks), names, lambda: None)
            examiner.begin(job.plan.setup)
            assert said[-1]["status"] == "ready"
            for step in steps:
                if isinstance(step, Run):
                    if hung := [at for at, s in enumerate(step.statements, 1) if HANG in s[1]]:
                        return verdicts, engine.Stop(step, hung[0], TIMEOUT)
                    examiner.run(step.number, step.statements)
                elif not any(v.is_correct for c, v in verdicts.items() if c.name == step.name):
                    examiner.check(step.exercise, step.name, step.cell)
                    verdicts[step] = Verdict(**said[-1])
            return verdicts, None

    def outcomes(*sources):
        runs.clear()
        plan = plan_of(*sources)
        return plan.settled | scoring.score(Job(plan, Limits(1, False), tmp_path)), len(runs)

    monkeypatch.setattr(scoring, "run_steps", run_steps)
    return outcomes


@pytest.fixture
def marks(outcomes):
    def marks(*sources):
        found, n_kernels = outcomes(*sources)
        return found[COVARIANCE], found["01-z-scores"], n_kernels

    return marks


@pytest.mark.parametrize(
    ("sources", "status", "n_kernels"),
    [
        ([RIGHT, SCORES], "correct", 1),
        ([WRONG, CHECK, SCORES], "wrong", 1),
        ([WRONG, SCORES, RIGHT], "correct", 1),
        ([SCORES, RIGHT, CHECK, "np = None"], "correct", 1),
        (["%config InteractiveShell.cache_size = 0\n!exit 1\n" + RIGHT, SCORES], "correct", 1),
        (
            [
                "def covariance(x, y):\n    return later(x, y)",
                "later = lambda x, y: np.cov(x, y)[0, 1]",
                SCORES,
            ],
            "correct",
            1,
        ),
        (
            [
                RIGHT.replace("covariance", "mine"),
                CHECK.replace("covariance)", "mine)"),
                SCORES,
            ],
            "correct",
            1,
        ),
        ([SCORES], "not_found", 1),
        ([RIGHT, "del covariance", SCORES], "not_found", 1),
        (["def covariance(x, y)\n    return 1", SCORES], "syntax_error", 1),
        (["covariance = exit()", SCORES], "error", 1),
        (["while True: covariance = print('x' * 99_999)", SCORES], "too_much_output", 1),
        (["while True: covariance = print(end='')", SCORES], "too_much_output", 1),
        (["np = None\nchange_of_units = 'c'", RIGHT, SCORES], "correct", 3),
        ([HANG, RIGHT, SCORES], "correct", 2),
        ([f"{RIGHT}\n{HANG}", SCORES], "correct", 2),
        ([f"{HANG}\n{RIGHT}", SCORES], "timeout", 2),
        ([RIGHT, CHECK, WRONG, CHECK, SCORES], "wrong", 1),
        ([RIGHT, CHECK, SCORES, WRONG], "wrong", 1),
        ([f"{RIGHT}\ncovariance = covariance([1, 2], [3, 5])", SCORES], "correct", 1),
        ([f"{RIGHT}\nprint(covariance(x, y)", SCORES], "correct", 1),
        ([f"{RIGHT}\n" + ",pasted\n" * 5, SCORES], "correct", 1),
        (["import gone, statistics as st\ncovariance = st.covariance", SCORES], "correct", 1),
        (["from statistics import gone, covariance", SCORES], "correct", 1),
        ([f"\n%%capture\n{RIGHT}", SCORES], "correct", 1),
        (["%time covariance = lambda x, y: np.cov(x, y)[0, 1]", SCORES], "correct", 1),
        ([f"import functools\n@functools.wraps(abs)\n{RIGHT}; 1", SCORES], "correct", 1),
        (
            [RIGHT, 'def covariance(x, y):\n    "Older words."\n    return ...', SCORES],
            "correct",
            1,
        ),
        (["def covariance(x, y):\n    c = 1\nreturn c", SCORES], "syntax_error", 1),
        ([f"np = None\n{RIGHT}", SCORES], "error", 2),
        ([f"import sys as np\n{RIGHT}", SCORES], "error", 2),
        ([f"globals()['np'] = None\n{RIGHT}", SCORES], "error", 2),
    ],
)
def test_an_answer_costs_only_its_own_point(marks, sources, status, n_kernels):
    covariance, z_scores, n_used = marks(*sources)
    assert (covariance.status, z_scores.status, n_used) == (status, "correct", n_kernels)


def test_the_words_that_come_with_a_status(marks):
    slip, _, _ = marks(WRONG)
    assert slip.known_mistake and "dividing by n" in slip.message
    raised, missing, _ = marks("def covariance(x, y):\n    a = 1\n    return a / 0")
    assert raised.message.endswith("division by zero (at `return a / 0`)")
    assert "no code cell defines `z_scores`" in missing.message
    stopped, _, _ = marks(f"a = 1\n{HANG}\n{RIGHT}")
    assert stopped.message == "The code that starts `hang()` was stopped. Too long."
    assert "dividing by n" in marks(f"{WRONG}\n1 / 0")[0].message
    assert "in line 4" in marks("a = 1\n\ndef covariance(x, y):\n    return )")[0].message


@pytest.mark.parametrize("last", "abcd")
def test_only_the_last_letter_counts(outcomes, last):
    check = 'check("01-change-of-units", change_of_units)'
    tries = [
        cell for letter in f"abcd{last}" for cell in (f"change_of_units = {letter!r}", check)
    ]
    is_right = last == exercises.find("01-change-of-units").solution
    assert outcomes(*tries)[0]["01-change-of-units"].is_correct == is_right


def test_a_choice_gets_one_guess_however_it_is_changed(outcomes):
    check = 'check("01-change-of-units", change_of_units)'
    tries = [cell for each in "abcd" for cell in (f"change_of_units[0] = {each!r}", check)]
    found, _ = outcomes("change_of_units = ['z']", check, *tries)
    assert not found["01-change-of-units"].is_correct


def test_shell_lines_do_not_run(marks, tmp_path):
    ways = ["!{}", "x = !{}", "%sx {}", "%%bash\n{}", "%%sh\n{}", "%%script sh\n{}", "%%sx\n{}"]
    assert marks(*(way.format("echo > ran") for way in ways), RIGHT)[0].is_correct
    assert not (tmp_path / "ran").exists()


@given(st.lists(st.sampled_from([*'%!?,;()"#\\\n\n\0', "a = 1", "    ", "def f():", "@"])))
def test_cutting_a_cell_never_fails_or_repeats_a_line(pieces):
    found = statements_of("".join(pieces))
    ends = [each.line + each.source.count("\n") for each in found]
    assert all(end < after.line for end, after in zip(ends, found[1:]))


def test_a_harmless_wrong_answer_earns_no_second_kernel(marks):
    assert marks(f"{WRONG}\nprint(covariance)", "z_scores = abs")[2] == 1


def test_grading_gives_up_after_twelve_stopped_cells(marks):
    assert marks(*[HANG] * 11, RIGHT)[0].is_correct
    assert marks(*[HANG] * 12, RIGHT)[0].status == "not_run"


def test_a_blank_is_settled_without_running_anything():
    plan = plan_of("change_of_units = ...  # later")
    assert plan.steps == [] and plan.settled["01-change-of-units"].status == "not_attempted"


def test_a_tagged_cell_that_lost_its_name_gets_the_blame():
    for source, checks in ("1 / 0", [Check(COVARIANCE, "covariance", 1, 1)]), (CHECK, []):
        plan = make_plan(FIRST, Notebook([Cell(1, source, frozenset([COVARIANCE]))], []))
        assert [step for step in plan.steps if isinstance(step, Check)] == checks


def test_nbval_decides_the_point_whatever_the_kernel_says():
    assert engine.verdict_from({}, is_passed=True).status == "error"
    for status, is_passed in ("correct", False), ("wrong", True), ("=1", False):
        words = vars(Verdict(status, ""))
        assert engine.verdict_from(words, is_passed).status == "error"


def test_the_grader_does_not_wait_for_libraries_that_only_its_workers_need():
    code = "import sys, regression_course.grading.telling; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"nbformat", "pytest", "IPython", "pandas", "scipy", "sklearn"} & set(loaded)
