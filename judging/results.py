"""Weigh an answer's results against the right ones, and against the known mistakes'."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from judging.comparing import Tolerance, as_array
from judging.verdicts import Status, Verdict, named

TOO_COARSE = "It is rounded too far to tell right from wrong. Keep more digits."


@dataclass
class Key:
    """An exercise's answer key. ``call`` gets a function's result on one of the ``cases``."""

    call: Callable[[Callable, Any], Any]
    cases: Sequence
    solution: Callable
    mistakes: Mapping[str, Callable]
    near: Tolerance
    _known: dict[str, list] = field(default_factory=dict)

    @cached_property
    def expected(self) -> list:
        return [self.call(self.solution, case) for case in self.cases]

    def _mistaken(self, message: str) -> Iterator[Any]:
        """Yield a mistake's results. Most are told from an answer by the first."""
        known = self._known.setdefault(message, [])
        for at, case in enumerate(self.cases):
            if at == len(known):
                known.append(self.call(self.mistakes[message], case))
            yield known[at]

    def matches(self, results: Sequence, rounded: bool = False) -> Iterator[str]:
        """Yield the message of each mistake that gives these results, if they are wrong."""
        agree = self.near.all_agree
        for message in self.mistakes:
            with suppress(Exception):  # a mistake may be impossible to make on some table
                fits = agree(results, self._mistaken(message), rounded)
                if fits and not agree(self._mistaken(message), self.expected):
                    yield message

    def weigh(self, results: Sequence, is_fine_for: Callable[[list], bool]) -> Verdict | None:
        """Return a pass or a known mistake, if the results are either.

        Rounded results count as the one set of values that they fit, so long as the rounding
        ``is_fine_for`` those values.
        """
        if self.near.all_agree(results, self.expected):
            return Verdict(Status.CORRECT, "")
        if exact := next(self.matches(results), ""):
            return named(exact)
        mistakes = list(self.matches(results, rounded=True))
        if self.near.all_agree(results, self.expected, rounded=True):
            is_clear = is_fine_for(self.expected) and not mistakes
            return Verdict(Status.CORRECT, "") if is_clear else named(TOO_COARSE)
        if len(mistakes) == 1 and is_fine_for(self._known[mistakes[0]]):
            return named(mistakes[0])
        return None


def is_constant(results: Sequence[Any]) -> bool:
    """Say whether several inputs all gave one result, or nothing but one number."""
    arrays = [as_array(result) for result in results]
    values = {value for each in arrays if each is not None for value in each.flat}
    return len(values) == 1 or Tolerance(1e-12).all_agree(results, [results[0]] * len(results))
