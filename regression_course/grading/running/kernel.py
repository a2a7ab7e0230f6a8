"""The part of the grader that runs inside the kernel, beside the student's code."""

import io
import json
import os
import random
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from ipykernel import kernelapp

from helpers import exercises
from helpers.exercises.kinds import Choice, Exercise, Task, Work
from helpers.exercises.sets import ExerciseSet
from judging.errors import verdict_on_error
from judging.replaying import Session, Step, judge_step
from judging.trial import Trial
from judging.verdicts import Verdict
from regression_course.grading.collecting.handouts import data_of
from regression_course.grading.collecting.reading import names_in
from regression_course.grading.running.confining import confine
from regression_course.grading.running.statements import single_imports
from regression_course.grading.running.steps import GRADING_SEED, not_found

# In the kernel's folder. PROGRESS grows by a byte as each statement or call begins.
CONNECTION, PROGRESS, WORK = "connection.json", "progress", "work"
_MAX_WRITES, _MAX_CHARACTERS = 400_000, 50_000_000

_MEMORIZED = Verdict("wrong", "It is right on the inputs that `check` uses, and on no others.")


class _FloodError(BaseException):
    """Not an Exception, so that a student's own `except` lets it through."""


class _Sink(io.TextIOBase):
    """Swallows what is printed, and stops code that prints without end."""

    encoding = "utf-8"
    n_writes = n_characters = 0

    def write(self, text: str) -> int:
        self.n_writes += 1
        self.n_characters += len(text)
        if self.n_writes > _MAX_WRITES or self.n_characters > _MAX_CHARACTERS:
            self.n_writes = self.n_characters = 0
            raise _FloodError
        return len(text)


def _ignore(*_args: Any, **_options: Any) -> None:
    pass


def _close_figures(*_args: Any, **_options: Any) -> None:
    """Do as a notebook does after a cell or a ``show``, so that the next plot starts afresh."""
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")


def _describe(error: BaseException) -> Verdict:
    if isinstance(error, _FloodError):
        return Verdict("too_much_output", "It prints without end. Look for a runaway loop.")
    return verdict_on_error(error)


class Examiner:
    """Runs a student's cells in a shell, and judges the answers that they leave in it."""

    def __init__(
        self,
        shell: Any,
        exercise_set: ExerciseSet,
        names: dict[str, str],
        mark_progress: Callable[[], object],
    ):
        self.shell, self.exercises = shell, exercise_set.exercises
        self.read_table, self.code_around = exercise_set.rows, exercise_set.code_around
        self.mark_progress, self.publish = mark_progress, shell.display_pub.publish
        self.failures: dict[int, list[tuple[str, Verdict]]] = {}
        self.chosen: dict[str, Verdict] = {}
        self.sources: dict[int, str] = {}
        # The last function of each name, which `slope = slope(x, y)` must not erase.
        self.functions: dict[str, Callable | None] = {
            name: None for key, name in names.items() if isinstance(self.exercises[key], Task)
        }

    def begin(self, setup: list[str]) -> None:
        """Silence the shell, and run the cells that came with the exercise notebook."""
        shell, self.table = self.shell, self.read_table()
        shell.display_pub.publish = shell.display_pub.clear_output = _ignore
        shell.showtraceback = shell.showsyntaxerror = shell.showindentationerror = _ignore
        shell.system = shell.getoutput = _ignore  # "!pip install", and its kin
        for program in "script", *shell.magics_manager.registry["ScriptMagics"].script_magics:
            shell.register_magic_function(_ignore, "cell", program)  # "%%bash"
        shell.ask_exit = sys.exit
        exercises.check = exercises.hint = _ignore
        random.seed(GRADING_SEED)
        np.random.seed(GRADING_SEED)  # noqa: NPY002
        self.run(0, [(1, source) for source in setup])
        self._report(self.failures[0][0][1] if self.failures[0] else Verdict("ready", ""))

    def run(self, number: int, statements: list[tuple[int, str]]) -> None:
        """Run the statements of one cell, and remember those that failed."""
        self.failures[number] = []
        self.sources[number] = "\n".join(source for _, source in statements)
        for line, source in statements:
            self._start()
            result = self.shell.run_cell(source, silent=True)
            if not result.success:
                error = result.error_before_exec or result.error_in_exec
                if isinstance(error, SyntaxError) and error.lineno:
                    error.lineno += line - 1
                self.failures[number].append((source, _describe(error)))
                for single in single_imports(source):  # the others may well exist
                    self.shell.run_cell(single, silent=True)
            for name in self.functions:
                if callable(value := self.shell.user_ns.get(name)):
                    self.functions[name] = value
        _close_figures()

    def check(self, exercise_id: str, name: str, cell: int) -> None:
        """Judge an answer, and show its status for nbval to compare."""
        failures = self.failures.get(cell, [])
        if name not in self.shell.user_ns:
            verdict = failures[0][1] if failures else not_found(name)
            if failures:  # an earlier answer may be to blame
                second = self._judge(exercise_id, name)
                verdict = second if second.is_correct else verdict
        elif not (verdict := self._judge(exercise_id, name)).is_correct:
            blamed = (
                failure
                for source, failure in failures
                if name in names_in(source)
                or failure.status == "syntax_error"
                or verdict.status == "not_attempted"
            )
            verdict = next(blamed, verdict)
        self._report(verdict)

    def _judge(self, exercise_id: str, name: str) -> Verdict:
        exercise = self.exercises[exercise_id]
        answer = self.functions.get(name) or self.shell.user_ns.get(name, ...)
        self._start()
        try:
            if (
                isinstance(exercise, Choice) and name in self.shell.user_ns
            ):  # one guess, however often it is checked
                return self.chosen.setdefault(name, exercise.judge(answer))
            cells = [source for number, source in self.sources.items() if number]
            session = Session(self.table, cells, self.shell.user_ns)
            step = Step(name, *self.code_around(exercise_id))
            return judge_step(partial(self._weigh, exercise), answer, step, session)
        except BaseException as error:
            return _describe(error)

    def _weigh(self, exercise: Exercise, answer: Any, work: Work) -> Verdict:
        if not isinstance(exercise, Task):
            return exercise.judge(answer, work)
        timed = replace(exercise, probe=partial(self._call, exercise.probe))
        verdict = timed.judge(answer)
        if verdict.is_correct and not Trial(timed, answer, GRADING_SEED).is_ever_right():
            return _MEMORIZED
        return verdict

    def _call(self, probe: Callable, *arguments: Any) -> Any:
        self._start()
        return probe(*arguments)

    def _start(self) -> None:
        sys.stdout = sys.stderr = _Sink()
        self.mark_progress()
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            vars(pyplot)["show"] = _close_figures

    def _report(self, verdict: Verdict) -> None:
        self.publish({"text/plain": str(verdict.status)}, vars(verdict))


def serve(checks: str, names: dict[str, str], confined: bool) -> None:
    """Become a kernel in the current folder, to judge the answers with these ``names``."""
    folder, exercise_set = Path.cwd(), ExerciseSet(Path(checks))
    _ = exercise_set.exercises, exercise_set.code  # read while the files are within reach
    fence = partial(confine, folder, data_of(exercise_set)) if confined else _ignore
    own = "HOME", "IPYTHONDIR", "JUPYTER_DATA_DIR", "MPLCONFIGDIR", "TMPDIR", "TEMP", "TMP"
    os.environ.update(dict.fromkeys(own, str(folder)))
    tempfile.tempdir = None

    # Landlock binds only the threads that start after it. Seatbelt binds them all, but
    # would forbid the kernel's own sockets, so it has to wait until they are connected.
    is_early = sys.platform == "linux"
    if is_early:
        fence()
    # The kernel would listen on TCP for what its subprocesses print, and abort when refused.
    kernelapp.IOPubThread._setup_pipe_in = _ignore  # type: ignore[method-assign]
    app = kernelapp.IPKernelApp.instance()
    address = ["--transport=ipc", "--ip=socket"] if os.name == "posix" else []
    quick = ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=False"]
    app.initialize(["-f", str(folder / CONNECTION), *address, *quick])
    progress = (folder / PROGRESS).open("wb", buffering=0)
    examiner = Examiner(app.shell, exercise_set, names, partial(progress.write, b"."))

    def begin(setup: list[str]) -> None:
        if not is_early:
            fence()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # until now, the worker's log
        os.chdir(folder / WORK)
        sys.path.append(str(folder / WORK))
        examiner.begin(setup)

    globals().update(begin=begin, run=examiner.run, check=examiner.check)
    app.start()


if __name__ == "__main__":
    import_module(__spec__.name).serve(*json.loads(sys.argv[1]))
