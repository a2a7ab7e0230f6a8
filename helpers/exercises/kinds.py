"""The two kinds of exercise, and how each judges an answer."""

import linecache
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from helpers.exercises.comparing import agree, brief, shape_problem

PRACTICE_SEED = 0
N_CASES = 4
_IDENTICAL, _VERY_CLOSE = 1e-12, 0.01  # relative differences
_LONGEST_MESSAGE, _LONGEST_LINE = 240, 120


class Status(StrEnum):
    """How an answer fared."""

    CORRECT = "correct"
    WRONG = "wrong"
    NOT_ATTEMPTED = "not_attempted"
    ERROR = "error"
    SYNTAX_ERROR = "syntax_error"
    ASKS_FOR_INPUT = "asks_for_input"
    OUT_OF_MEMORY = "out_of_memory"


@dataclass(frozen=True)
class Verdict:
    """A status, what to tell the learner, and whether that names a known mistake."""

    status: str
    message: str
    known_mistake: bool = False

    @property
    def is_correct(self) -> bool:
        return self.status == Status.CORRECT


def verdict_on_error(error: BaseException) -> Verdict:
    """Describe an exception in a line, pointing at the learner's own code."""
    if type(error).__name__ == "StdinNotImplementedError":
        return Verdict(Status.ASKS_FOR_INPUT, "It calls input(), and nobody is there to type.")
    if isinstance(error, MemoryError):
        return Verdict(Status.OUT_OF_MEMORY, "It asks for more memory than there is.")
    if isinstance(error, SyntaxError):
        return Verdict(Status.SYNTAX_ERROR, f"SyntaxError in line {error.lineno}: {error.msg}")
    first_line = str(error).strip().partition("\n")[0]
    message = f"{type(error).__name__}: {first_line[:_LONGEST_MESSAGE]}"
    own_lines = [
        linecache.getline(frame.f_code.co_filename, number).strip()
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__"
    ]
    if own_lines and own_lines[-1]:
        message += f" (at `{own_lines[-1][:_LONGEST_LINE]}`)"
    return Verdict(Status.ERROR, message)


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """What all exercises have: an id such as "01-covariance", and graded hints."""

    id: str
    hints: Sequence[str]

    @property
    def name(self) -> str:
        """The variable that holds the answer: the id without its lesson number."""
        return self.id.partition("-")[2].replace("-", "_")

    def judge(self, answer: Any, seed: int = PRACTICE_SEED) -> Verdict:
        """Judge an answer, on inputs made from ``seed``."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """A question with lettered options. ``mistakes`` answers each wrong letter."""

    solution: str
    mistakes: Mapping[str, str]
    takeaway: str

    def judge(self, answer: Any, seed: int = PRACTICE_SEED) -> Verdict:
        letters = ", ".join(f'"{letter}"' for letter in sorted([self.solution, *self.mistakes]))
        if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip()):
            return Verdict(Status.NOT_ATTEMPTED, f"Replace the ... with one of {letters}.")
        if isinstance(answer, list | tuple | set) and len(answer) == 1:
            [answer] = answer
        letter = answer.strip(" ().*").lower() if isinstance(answer, str) else ""
        if letter == self.solution:
            return Verdict(Status.CORRECT, self.takeaway)
        if letter in self.mistakes:
            return Verdict(Status.WRONG, self.mistakes[letter], known_mistake=True)
        return Verdict(Status.WRONG, f"Answer with one letter, in quotes: one of {letters}.")


@dataclass(frozen=True, kw_only=True)
class Task(Exercise):
    """A function to write.

    Attributes
    ----------
    inputs
        Makes one tuple of arguments from a random generator.
    solution, mistakes
        A right function; and wrong ones, each under the message that names it.
    example
        Makes the arguments of the question itself, usually a whole real table.
    takeaway
        Said on success. A ``{}`` field takes the right result on ``example``.
    advice
        Said when a wrong result matches no known mistake.
    probe
        Gets a comparable result from an answer, if calling it is not enough.
    rtol, atol
        The tolerances: loose where an answer depends on random draws or on a solver.
    """

    inputs: Callable[[np.random.Generator], tuple]
    solution: Callable[..., Any]
    mistakes: Mapping[str, Callable[..., Any]]
    example: Callable[[], tuple] | None = None
    takeaway: str = "It agrees with the course's answer on every test input."
    advice: str = "Try it on a case small enough to work by hand."
    probe: Callable[..., Any] = lambda function, *arguments: function(*arguments)
    rtol: float = 1e-4
    atol: float = 0.0

    def judge(self, answer: Any, seed: int = PRACTICE_SEED) -> Verdict:
        if answer is ... or answer is None:
            return Verdict(Status.NOT_ATTEMPTED, f"Write `{self.name}` in the cell above.")
        if not callable(answer):
            return Verdict(
                Status.WRONG,
                f"Pass the function itself, `{self.name}`, not a value that it returned: "
                "the check calls it on several inputs.",
            )
        rng = np.random.default_rng(seed)
        cases = [self.example()] if self.example else []
        cases += [self.inputs(rng) for _ in range(N_CASES)]
        try:
            results = self._results(answer, cases)
        except (Exception, SystemExit) as error:
            return verdict_on_error(error)
        return self._compare(results, cases)

    def _results(self, function: Callable[..., Any], cases: list[tuple]) -> list[Any]:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return [self.probe(function, *deepcopy(arguments)) for arguments in cases]

    def _compare(self, results: list[Any], cases: list[tuple]) -> Verdict:
        if all(result is ... for result in results):
            return Verdict(Status.NOT_ATTEMPTED, "Replace the ... with your own code.")
        if any(result is None or result is ... for result in results):
            return Verdict(
                Status.WRONG,
                "Your function returns nothing. End it with `return` and the result: "
                "printing is not returning.",
            )

        def all_match(others: list[Any], rtol: float = self.rtol) -> bool:
            return all(
                agree(mine, other, rtol, self.atol) for mine, other in zip(results, others)
            )

        expected = self._results(self.solution, cases)
        if all_match(expected):
            shown = np.asarray(expected[0])
            return Verdict(Status.CORRECT, self.takeaway.format(*shown.ravel().tolist()))
        for message, mistake in self.mistakes.items():
            if all_match(self._results(mistake, cases)):
                return Verdict(Status.WRONG, message, known_mistake=True)

        mine, right = next(
            p for p in zip(results, expected) if not agree(*p, self.rtol, self.atol)
        )
        if problem := shape_problem(mine, right):
            return Verdict(Status.WRONG, problem)
        if all_match([results[0]] * len(results), _IDENTICAL):
            message = (
                f"Your function gives {brief(mine)} whatever it is given. Compute the "
                "result from its arguments, not from a fixed number or an outside table."
            )
        elif all_match(expected, _VERY_CLOSE):
            message = "Very close, but not equal. If you round anywhere, don't."
        else:
            message = (
                f"On one test input your function gives {brief(mine)}, which is not right. "
                f"{self.advice}"
            )
        return Verdict(Status.WRONG, message)
