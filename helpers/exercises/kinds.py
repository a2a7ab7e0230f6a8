"""The kinds of exercise: a letter to choose, a function, a value to work out, and a plot."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from helpers.exercises.sets import variable_of
from judging import drawings, forms, functions
from judging.comparing import Tolerance, as_array, brief, in_order
from judging.mending import find_slip
from judging.relations import describe, parts_that_are_right
from judging.results import Key
from judging.trial import Trial
from judging.verdicts import Status, Verdict, named

_COARSEST = 0.05  # the most that rounding may move a value: two digits are always enough


@dataclass(frozen=True)
class Work:
    """What surrounds an answer: the set's table, the cell's source, and the variables."""

    table: pd.DataFrame = field(default_factory=pd.DataFrame)
    source: str = ""
    variables: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """What all exercises have: an id such as "01-covariance", and graded hints."""

    id: str
    hints: Sequence[str] = ()

    @property
    def name(self) -> str:
        """The variable that holds the answer: the id without its lesson number."""
        return variable_of(self.id)

    def judge(self, answer: Any, work: Work = Work()) -> Verdict:
        """Judge an answer. ``check`` and the grader both ask here."""
        raise NotImplementedError

    def form(self, table: pd.DataFrame) -> str:
        """Describe the kind of answer, such as "one number", without giving it away."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """A question with lettered options. ``mistakes`` answers each wrong letter."""

    solution: str
    mistakes: Mapping[str, str] = field(default_factory=dict)
    takeaway: str = ""

    def form(self, table: pd.DataFrame) -> str:
        return forms.LETTER

    def judge(self, answer: Any, work: Work = Work()) -> Verdict:
        if forms.is_blank(answer):
            return Verdict(Status.NOT_ATTEMPTED, 'Replace the ... with a letter, as in "a".')
        letter = forms.letter_in(answer)
        if letter == self.solution.lower():
            return Verdict(Status.CORRECT, self.takeaway)
        if message := self.mistakes.get(letter) or self.mistakes.get(letter.upper()):
            return named(message)
        if len(letter) == 1:
            return Verdict(Status.WRONG, "That is not the right option.")
        return Verdict(Status.WRONG, 'Answer with one letter, in quotes, as in "a".')


@dataclass(frozen=True, kw_only=True)
class Computed(Exercise):
    """An exercise whose answer is compared with what ``solution`` computes.

    Attributes
    ----------
    solution, mistakes
        A right function; and wrong ones, each under the message that names it.
    parts
        The names of a result's values, if it has several. They place a dict's by their keys.
    takeaway
        Said on success. Each ``{}`` field takes a value of the right result.
    advice
        Said when nothing more is known about a wrong result.
    rtol, atol
        The tolerances: loose where an answer depends on random draws or on a solver.
    """

    solution: Callable[..., Any]
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    parts: Sequence[str] = ()
    takeaway: str = ""
    advice: str = ""
    rtol: float = 1e-4
    atol: float | Callable[[Any], float] = 0.0

    def _with_takeaway(self, verdict: Verdict, right: Any) -> Verdict:
        if not verdict.is_correct:
            return verdict
        takeaway = self.takeaway.format(*np.ravel(np.asarray(right, dtype=object)))
        return replace(verdict, message=f"{takeaway} {verdict.message}".strip())


@dataclass(frozen=True, kw_only=True)
class Task(Computed):
    """A function to write.

    Attributes
    ----------
    inputs
        Makes one tuple of arguments from a random generator.
    example
        Makes the arguments of the question itself, on which ``takeaway`` reports.
    probe
        Gets a comparable result from an answer, if calling it is not enough.
    """

    inputs: Callable[[np.random.Generator], tuple]
    example: Callable[[], tuple] | None = None
    probe: Callable[..., Any] = lambda function, *arguments: function(*arguments)
    takeaway: str = "It agrees with the course's answer on every test input."

    def form(self, table: pd.DataFrame) -> str:
        return forms.FUNCTION

    def judge(self, answer: Any, work: Work = Work()) -> Verdict:
        if answer is ... or answer is None:
            return Verdict(Status.NOT_ATTEMPTED, f"Write `{self.name}` in the cell above.")
        if not callable(answer):
            return named(
                f"Pass the function itself, `{self.name}`, not a value that it returned: "
                "the check calls it on several inputs."
            )
        trial = Trial(self, answer)
        verdict = trial.verdict()
        return self._with_takeaway(verdict, verdict.is_correct and trial.key.expected[0])


@dataclass(frozen=True, kw_only=True)
class Value(Computed):
    """A value to work out from the set's table, which ``solution`` and ``mistakes`` take.

    Attributes
    ----------
    also
        Gives the other right values, where conventions differ, as they do for a percentile.
    """

    also: Callable[[pd.DataFrame], Iterable] = lambda table: ()

    def form(self, table: pd.DataFrame) -> str:
        count, _, noun = forms.form_of(self.solution(table.copy())).rpartition(" ")
        # How many there are may be part of the answer.
        return f"{count if count == 'one' or self.parts else 'several'} {noun}"

    def judge(self, answer: Any, work: Work = Work()) -> Verdict:
        if forms.is_blank(answer):
            return Verdict(Status.NOT_ATTEMPTED, "Replace the ... with your own code.")
        if callable(answer):
            return named("This is a function or a method. Call it, with (), to get its value.")
        near = Tolerance(self.rtol, self.atol)
        key = Key(
            lambda f, table: f(table.copy()), [work.table], self.solution, self.mistakes, near
        )
        with functions.steadily():
            result = in_order(answer, self.parts)
            fine = Tolerance(_COARSEST) if self.parts else Tolerance(0, _of_the_largest)
            verdict = key.weigh([result], lambda theirs: fine.all_agree([result], theirs))
            if not verdict and any(
                near.agree(result, other, rounded=True) and fine.agree(result, other)
                for other in self.also(work.table.copy())
            ):
                verdict = Verdict(Status.CORRECT, "")
            verdict = verdict or self._explain(result, key, work)
        return self._with_takeaway(verdict, key.expected[0])

    def _explain(self, result: Any, key: Key, work: Work) -> Verdict:
        def is_right(mended: Any) -> bool:
            return near.agree(in_order(mended, self.parts), right)

        # One value can meet a wide tolerance by luck, so a diagnosis needs a narrow one.
        [right], near, exact = key.expected, Tolerance(atol=self.atol), Tolerance()
        numbers = as_array(right)
        if numbers is not None and np.any(numbers != numbers.round()):  # or luck might mend it
            with functions.silently():
                if slip := find_slip(work.source, work.variables, self.name, is_right):
                    return named(slip)
        if verdict := describe([result], [right], exact, self.parts):
            return verdict
        opening = parts_that_are_right([result], [right], key.near, self.parts)
        if not opening and Tolerance(0.005).agree(result, right):
            opening = f"{brief(result, 6)} is very close, but not equal."
        return Verdict(
            Status.WRONG, f"{opening or f'{brief(result)} is not right.'} {self.advice}".strip()
        )


def _of_the_largest(values: np.ndarray) -> float:
    return _COARSEST * abs(values).max()


@dataclass(frozen=True, kw_only=True)
class Plot(Exercise):
    """A figure to draw from the set's table, judged by its data and its axis labels.

    Attributes
    ----------
    solution, mistakes
        Return the x and y of the points, which may be drawn as dots, bars or a line.
    curve
        Returns a function of x, if a line has to be drawn over the points too.
    advice
        Said when that line is missing or wrong.
    """

    solution: Callable[[pd.DataFrame], tuple]
    mistakes: Mapping[str, Callable[[pd.DataFrame], tuple]] = field(default_factory=dict)
    curve: Callable[[pd.DataFrame], Callable] | None = None
    takeaway: str = ""
    advice: str = ""

    def form(self, table: pd.DataFrame) -> str:
        return forms.PLOT

    def judge(self, answer: Any, work: Work = Work()) -> Verdict:
        if answer is ...:
            return Verdict(Status.NOT_ATTEMPTED, "Replace the ... with the axes that you draw.")
        if not (panels := drawings.axes_of(answer)):
            return named(
                f"`{self.name}` has to hold the axes, which plots.scatter returns, and "
                "plt.gca() too. plt.show() returns nothing."
            )
        series = [(ax, points) for ax in panels for points in drawings.series_on(ax)]
        with functions.steadily():
            expected = _points(self.solution, work.table)
            for ax, points in series:
                if (units := drawings.units_of(points, expected)) is not None:
                    return self._finish(ax, units, expected, work.table)
            for message, mistake in self.mistakes.items():
                mistaken = _points(mistake, work.table)
                if any(drawings.same_points(points, mistaken) for _, points in series):
                    return named(message)
        return Verdict(Status.WRONG, *drawings.difference([p for _, p in series], expected))

    def _finish(
        self, ax: Any, units: np.ndarray, points: np.ndarray, table: pd.DataFrame
    ) -> Verdict:
        if self.curve:
            lines = [line * units for line in drawings.lines_on(ax)]
            fault, is_known = drawings.curve_fault(lines, self.curve(table.copy()), points)
            if fault:
                return Verdict(Status.WRONG, f"{fault} {self.advice}".strip(), is_known)
        if not (ax.get_xlabel().strip() and ax.get_ylabel().strip()):
            return named("The data are right. Now label both axes, so that others can read it.")
        return Verdict(Status.CORRECT, self.takeaway)


def _points(make: Callable[[pd.DataFrame], tuple], table: pd.DataFrame) -> np.ndarray:
    return np.column_stack(make(table.copy())).astype(float)
