"""Try a learner's function on an exercise's inputs, and explain the outcome."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from typing import TYPE_CHECKING, Any

import numpy as np

from judging import functions
from judging.comparing import Tolerance, brief, in_order, is_usable
from judging.errors import verdict_on_error
from judging.mending import find_slip
from judging.relations import describe, parts_that_are_right
from judging.results import Key, is_constant
from judging.shrinking import failing_input
from judging.verdicts import Status, Verdict, named

if TYPE_CHECKING:
    from helpers.exercises.kinds import Task

N_CASES = 5
_VERY_CLOSE = Tolerance(0.01)


class Trial:
    """One ``answer`` to a ``task``, on the inputs that ``seed`` makes."""

    def __init__(self, task: Task, answer: Callable, seed: int = 0):
        self.task, self.answer, self.near = task, answer, Tolerance(task.rtol, task.atol)
        rng = np.random.default_rng(seed)
        self.cases = [task.example()] if task.example else []
        self.cases += [task.inputs(rng) for _ in range(N_CASES)]
        self.key = Key(self.call, self.cases, task.solution, task.mistakes, self.near)
        self.names = functions.argument_names(answer, len(self.cases[0]))
        self.source = functions.source_of(answer)
        # Else a change that made every value 0 would count as a mend, rounded.
        self.rounds = bool(re.search(r"\ba?round\(", self.source))

    def call(self, function: Callable, case: tuple, copy: bool = True) -> Any:
        with functions.steadily():
            result = self.task.probe(function, *(deepcopy(case) if copy else case))
        return in_order(result, self.task.parts)

    def verdict(self) -> Verdict:
        """Judge the answer. The message of a pass holds only what has to be added to it."""
        given = deepcopy(self.cases)
        try:
            results = [deepcopy(self.call(self.answer, case, copy=False)) for case in given]
        except (Exception, SystemExit) as error:
            return self._on_error(error)
        if all(result is ... for result in results):
            return Verdict(Status.NOT_ATTEMPTED, "Replace the ... with your own code.")
        if any(result is None or result is ... for result in results):
            return named(
                "Your function returns nothing. End it with `return` and the result: "
                "printing is not returning, and a call with inplace=True returns None."
            )
        is_fixed = is_constant(results) and not is_constant(self.key.expected)
        verdict = self.key.weigh(results, lambda _: not is_fixed)
        if verdict and verdict.is_correct:
            return self._on_changed_arguments(given, results) or verdict
        if (
            is_fixed
            and is_usable(results[0], self.key.expected[0])
            and not any(self.key.matches(results))
        ):
            return named(
                self._slip()
                or f"Your function gives {brief(results[0])} whatever it is given. The "
                "result has to depend on its arguments."
            )
        return verdict or self._explain(results)

    def is_ever_right(self) -> bool:
        """Say whether the answer is right on any of the inputs."""
        for case in self.cases[-N_CASES:]:  # the example is the same for every seed
            with suppress(Exception):
                mine, right = (self.call(f, case) for f in (self.answer, self.task.solution))
                if self.near.agree(mine, right, rounded=True):
                    return True
        return False

    def _on_error(self, error: BaseException) -> Verdict:
        verdict = verdict_on_error(error)
        if verdict.status == Status.ERROR and (slip := self._mend()):
            return Verdict(Status.ERROR, f"{slip}\n{verdict.message.splitlines()[-1]}", True)
        return verdict

    def _on_changed_arguments(self, given: list[tuple], results: list) -> Verdict | None:
        for before, after, first in zip(self.cases, given, results):
            for name, old, new in zip(self.names, before, after):
                if functions.is_changed(old, new):
                    told = f"changes the `{name}` that it is given. Work on `{name}.copy()`."
                    with suppress(Exception), functions.silently():
                        if self.near.agree(self.call(self.answer, after, copy=False), first):
                            return Verdict(
                                Status.CORRECT, f"But take care: your function {told}"
                            )
                    return named(f"The first call is right, but a second is not. It {told}")
        return None

    def _is_right(self, function: Callable) -> bool:
        results = []
        for case, right in zip(self.cases, self.key.expected):
            results.append(self.call(function, case))
            if not self.near.agree(results[-1], right, rounded=self.rounds):
                return False
        return not is_constant(results)

    def _mend(self) -> str:
        """Return a slip whose mending makes the answer right, or ""."""
        with functions.silently():
            if self.source:
                variables, name = self.answer.__globals__, self.answer.__name__
                if slip := find_slip(self.source, variables, name, self._is_right):
                    return slip
            for a, b in functions.swaps(self.cases[0]):
                with suppress(Exception, SystemExit):
                    if self._is_right(functions.swapping(self.answer, a, b)):
                        return f"`{self.names[a]}` and `{self.names[b]}` have swapped roles."
        return ""

    def _slip(self) -> str:
        unused = functions.unused_arguments(self.source, self.names, self.cases[0])
        ignored = unused and f"Your function never uses the `{unused[0]}` that it is given."
        return self._mend() or ignored or ""

    def _explain(self, results: list) -> Verdict:
        task, expected = self.task, self.key.expected
        if slip := self._slip():
            return named(slip)
        if verdict := describe(results, expected, self.near, task.parts):
            return verdict
        opening = parts_that_are_right(results, expected, self.near, task.parts)
        if _VERY_CLOSE.all_agree(results, expected):
            if self.rounds:
                return named("Very close, but not equal. If you round, do it only at the end.")
            opening = "Very close, but not equal."
        with functions.silently():
            example = failing_input(
                lambda case: self.call(self.answer, case),
                lambda case: self.call(task.solution, case),
                self.cases,
                self.names,
                self.near,
            )
        words = f"{opening or 'The result is not right.'} {task.advice}".strip()
        return Verdict(Status.WRONG, f"{words}\n{example}".strip())
