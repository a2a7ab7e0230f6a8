"""Planning, scoring and the kernel's side, joined up in this process and so without nbval."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from helpers import exercises
from helpers.exercises.kinds import Verdict
from helpers.exercises.sets import course_sets
from regression_course.grading import engine, kernel, scoring
from regression_course.grading.planning import make_plan
from regression_course.grading.reading import Cell, UngradableError, set_of
from regression_course.grading.records import Check, Run
from tests.command.grading.classroom import COVARIANCE

RIGHT = "def covariance(x, y):\n    return np.cov(x, y)[0, 1]"
WRONG = RIGHT.replace("y)[", "y, ddof=0)[")
SCORES = "def z_scores(x):\n    return (x - np.mean(x)) / np.std(x, ddof=1)"
CHECK = f'check("{COVARIANCE}", covariance)'
HANG, TIMEOUT = "hang()", Verdict("timeout", "Too long.")
pytestmark = pytest.mark.filterwarnings("ignore:To exit")


def cells(*sources):
    return [Cell(number, source, frozenset()) for number, source in enumerate(sources, 1)]


@pytest.fixture
def marks(tmp_path, monkeypatch):
    """Grade some cells as set 01. Return two answers' verdicts, and the number of kernels."""
    runs = []

    def run_steps(plan, steps, timeout):
        runs.append(steps)
        with monkeypatch.context() as patch:
            for module, name in (
                (sys, "stdout"),
                (sys, "stderr"),
                (exercises, "check"),
                (exercises, "hint"),
            ):
                patch.setattr(module, name, getattr(module, name))
            patch.setitem(sys.modules, "__main__", sys.modules["__main__"])
            patch.setenv("IPYTHONDIR", str(tmp_path))
            shell = InteractiveShell(config=Config(HistoryManager={"enabled": False}))
            no_files = SimpleNamespace(dup2=max, open=lambda *_: 0, devnull="", O_WRONLY=0)
            for name, value in dict(
                _shell=shell, _folder=tmp_path, _failures={}, os=no_files
            ).items():
                patch.setattr(kernel, name, value)
            assert kernel.begin(str(plan.exercise_set.checks), plan.setup) == "ready"
            results = []
            for at, step in enumerate(steps):
                if isinstance(step, Check):
                    status = kernel.check(at, step.exercise, step.name, step.cell)
                    results.append(
                        engine._outcome(tmp_path / f"outcome-{at}.json", status == "correct")
                    )
                elif HANG in step.source:
                    return results, TIMEOUT
                else:
                    results.append(kernel.run(step.number, step.source))
            return results, None

    def marks(*sources):
        runs.clear()
        found = scoring.score(make_plan(course_sets()["01"], cells(*sources)), 1)
        assert list(found) == list(course_sets()["01"].exercises)
        return found[COVARIANCE], found["01-z-scores"], len(runs)

    monkeypatch.setattr(scoring, "run_steps", run_steps)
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
        ([f"{RIGHT}\n{HANG}", SCORES], "timeout", 2),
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
    stopped, _, _ = marks(f"{RIGHT}\n{HANG}")
    assert (
        stopped.message == "The cell that starts `def covariance(x, y):` was stopped. Too long."
    )


def test_a_harmless_wrong_answer_earns_no_second_kernel(marks):
    assert marks(f"{WRONG}\nprint(covariance)", "z_scores = abs")[2] == 1


def test_grading_gives_up_after_twelve_stopped_cells(marks):
    assert marks(*[HANG] * 11, RIGHT)[0].is_correct
    assert marks(*[HANG] * 12, RIGHT)[0].status == "not_run"


def test_a_blank_is_settled_without_running_anything():
    blank = Cell(1, "change_of_units = ...  # later", frozenset(["01-change-of-units"]))
    plan = make_plan(course_sets()["01"], [blank])
    assert plan.steps == [] and plan.settled["01-change-of-units"].status == "not_attempted"


def test_a_tagged_cell_that_lost_its_name_gets_the_blame():
    for source, checks in ("1 / 0", [Check(COVARIANCE, "covariance", 1)]), (CHECK, []):
        plan = make_plan(course_sets()["01"], [Cell(1, source, frozenset([COVARIANCE]))])
        assert [step for step in plan.steps if isinstance(step, Check)] == checks


def test_a_last_cell_that_is_stopped_is_blamed_for_it(marks):
    covariance, z_scores, n_kernels = marks(SCORES, f"{RIGHT}\n{HANG}")
    assert (covariance.status, z_scores.status, n_kernels) == ("timeout", "correct", 1)


def test_nbval_decides_the_point_whatever_the_kernels_file_says(tmp_path):
    path = tmp_path / "outcome.json"
    assert engine._outcome(path, passed=True).status == "error"
    for status, passed in ("correct", False), ("wrong", True):
        path.write_text(json.dumps({"status": status, "message": ""}), encoding="utf-8")
        assert engine._outcome(path, passed).status == "error"


def test_the_trusted_notebook_expects_correct_and_ignores_the_students_output():
    steps = [Run(3, "x = '1'"), Check(COVARIANCE, "x", 3)]
    begin, run, check = engine._trusted_notebook(
        make_plan(course_sets()["01"], []), steps
    ).cells
    assert [cell.outputs[0].data["text/plain"] for cell in (begin, check)] == [
        "'ready'",
        "'correct'",
    ]
    assert run.source.endswith(""".run(3, "x = '1'")""") and run.metadata.tags == [
        "nbval-ignore-output"
    ]
    assert check.source.endswith(f".check(1, '{COVARIANCE}', 'x', 3)") and not check.metadata
    assert check.execution_count  # nbval passes a cell that has none


@pytest.mark.parametrize(
    ("code", "prose", "label"),
    [
        ([CHECK], "", "01"),
        ([CHECK, 'check("02-fit-line", f)', "check('02-residuals', g)"], "", "02"),
        ([f"# {CHECK}"], "Mine\n# Exercises 07a · Assumptions", "07a"),
        ([RIGHT, "x = 1\nz_scores = abs"], "", "01"),
    ],
)
def test_the_set_is_recognized(code, prose, label):
    assert set_of(cells(*code), prose, course_sets()).label == label


@pytest.mark.parametrize(
    ("prose", "said"), [("", "not one of"), ("# 01 · Covariance", "a lesson")]
)
def test_one_familiar_name_is_not_a_set(prose, said):
    with pytest.raises(UngradableError, match=said):
        set_of(cells(RIGHT), prose, course_sets())


def test_the_kernel_does_not_wait_for_libraries_that_only_the_grader_needs():
    code = "import sys, regression_course.grading.kernel; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert not {"nbformat", "pytest", "scipy", "sklearn"} & set(loaded)
