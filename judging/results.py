"""Weigh an answer's results against the right ones, and against the known mistakes'."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from judging.comparing import Tolerance
from judging.verdicts import Status, Verdict, named

TOO_COARSE = "It is rounded too far to tell right from wrong. Keep more digits."


@dataclass
class Key:
    """An exercise's answer key. ``run`` gets a function's result on each test input."""

    run: Callable[[Callable], list]
    solution: Callable
    mistakes: Mapping[str, Callable]
    near: Tolerance

    @cached_property
    def expected(self) -> list:
        return self.run(self.solution)

    @cached_property
    def mistaken(self) -> dict[str, list]:
        """The results of each mistake that can be made on these inputs, and shows on them."""
        results = {}
        for message, mistake in self.mistakes.items():
            with suppress(Exception):
                results[message] = self.run(mistake)
        return {m: r for m, r in results.items() if not self.near.all_agree(r, self.expected)}

    def matches(self, results: Sequence, rounded: bool = False) -> list[str]:
        """Return the message of each mistake that gives these results."""
        agree = self.near.all_agree
        return [m for m, theirs in self.mistaken.items() if agree(results, theirs, rounded)]

    def weigh(self, results: Sequence, is_fine_for: Callable[[list], bool]) -> Verdict | None:
        """Return a pass or a known mistake, if the results are either.

        Rounded results count as the one set of values that they fit, so long as the rounding
        ``is_fine_for`` those values.
        """
        if self.near.all_agree(results, self.expected):
            return Verdict(Status.CORRECT, "")
        if exact := self.matches(results):
            return named(exact[0])
        mistakes = self.matches(results, rounded=True)
        if self.near.all_agree(results, self.expected, rounded=True):
            is_clear = is_fine_for(self.expected) and not mistakes
            return Verdict(Status.CORRECT, "") if is_clear else named(TOO_COARSE)
        if len(mistakes) == 1 and is_fine_for(self.mistaken[mistakes[0]]):
            return named(mistakes[0])
        return None


def is_constant(results: Sequence[Any]) -> bool:
    """Say whether several inputs all gave one result."""
    return Tolerance(1e-12).all_agree(results, [results[0]] * len(results))
