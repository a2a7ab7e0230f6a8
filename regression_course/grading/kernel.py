"""The part of the grader that runs inside the kernel, beside the student's code."""

import io
import json
import os
import sys
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from helpers import exercises
from helpers.exercises.kinds import Exercise, Verdict, verdict_on_error
from helpers.exercises.sets import ExerciseSet
from regression_course.grading.records import GRADING_SEED, not_found

_MAX_WRITES, _MAX_CHARACTERS = 400_000, 50_000_000

_shell: Any = get_ipython()
_folder = Path.cwd()
_exercises: dict[str, Exercise] = {}
_failures: dict[int, Verdict] = {}


class _FloodError(BaseException):
    """Not an Exception, so that a student's own `except` lets it through."""


class _Sink(io.TextIOBase):
    """Swallows what is printed, and stops code that prints without end."""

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


def _hush() -> None:
    sys.stdout = sys.stderr = _Sink()


def _describe(error: BaseException) -> Verdict:
    if isinstance(error, _FloodError):
        return Verdict("too_much_output", "It prints without end. Look for a runaway loop.")
    return verdict_on_error(error)


def begin(checks: str, setup: list[str]) -> str:
    """Silence the kernel, and run the cells that came with the exercise notebook."""
    for descriptor in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    _hush()
    _shell.display_pub.publish = _shell.display_pub.clear_output = _ignore
    _shell.showtraceback = _shell.showsyntaxerror = _shell.showindentationerror = _ignore
    _shell.system = _ignore  # a "!pip install" must not change the grader's environment
    _shell.ask_exit = sys.exit
    exercises.check = exercises.hint = _ignore
    # Loaded now, so that its imports are on no answer's clock.
    _exercises.update(ExerciseSet(Path(checks)).exercises)
    for source in setup:
        _shell.run_cell(source, silent=True).raise_error()
    return "ready"


def run(number: int, source: str) -> None:
    """Run one of the student's cells, and remember if it failed."""
    _hush()
    result = _shell.run_cell(source, silent=True)
    if not result.success:
        _failures[number] = _describe(result.error_before_exec or result.error_in_exec)


def check(step: int, exercise_id: str, name: str, cell: int) -> str:
    """Judge an answer. Return its status for nbval, and leave the feedback in a file."""
    _hush()
    if cell in _failures:
        outcome = _failures[cell]
    elif name not in _shell.user_ns:
        outcome = not_found(name)
    else:
        try:
            outcome = _exercises[exercise_id].judge(_shell.user_ns[name], GRADING_SEED)
        except BaseException as error:
            outcome = _describe(error)
    (_folder / f"outcome-{step}.json").write_text(json.dumps(vars(outcome)), encoding="utf-8")
    return str(outcome.status)
