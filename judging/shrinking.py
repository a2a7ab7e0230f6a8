"""Find an input on which a function is wrong, and which is small enough to work by hand."""

import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from judging.comparing import Tolerance, brief, is_usable

_ROWS, _MOST_COLUMNS, _DIGITS = (4, 6, 9, 12), 6, 6
_LONGEST = 600
Call = Callable[[tuple], Any]


def _cut(value: Any, n_rows: int) -> Any:
    if isinstance(value, pd.DataFrame | pd.Series | np.ndarray):
        rows = np.linspace(0, len(value) - 1, min(n_rows, len(value))).astype(int)
        if not isinstance(value, np.ndarray):
            return value.iloc[rows].round(2)
        small = value[rows, :2] if value.ndim == 2 else value[rows]
        return small.round(3 if abs(small).min() < 0.05 else 1)
    return float(f"{value:.2g}") if isinstance(value, float) else value


def _needed(case: tuple, at: int, solution: Call) -> pd.DataFrame:
    """Return a table with only those columns on which the right result depends."""
    table, expected = case[at], solution(case)

    def matters(column: str) -> bool:
        with suppress(Exception):
            without = (*case[:at], table.drop(columns=column), *case[at + 1 :])
            return not Tolerance().agree(solution(without), expected)
        return True

    is_wide = table.shape[1] > _MOST_COLUMNS
    return table[[column for column in table if not is_wide or matters(column)]]


def _written(name: str, value: Any) -> list[str]:
    if isinstance(value, pd.DataFrame):
        columns = list(value.items())[:_MOST_COLUMNS]
        return [f"{name}[{column!r}] = {brief(values, _DIGITS)}" for column, values in columns]
    if isinstance(value, np.random.Generator) or callable(value):
        return []
    return [f"{name} = {brief(value, _DIGITS)}"]


def failing_input(
    answer: Call, solution: Call, cases: Sequence[tuple], names: Sequence[str], near: Tolerance
) -> str:
    """Show the smallest input found on which the two differ, with both results."""
    smaller = (tuple(_cut(each, n) for each in case) for n in _ROWS for case in cases)
    for case in (*smaller, *cases):
        with suppress(Exception):
            mine, right = answer(case), solution(case)
            if is_usable(right, right) and not near.agree(mine, right, rounded=True):
                shown = [
                    _needed(case, at, solution) if isinstance(each, pd.DataFrame) else each
                    for at, each in enumerate(case)
                ]
                lines = [line for named in zip(names, shown) for line in _written(*named)]
                digits = _DIGITS if brief(mine) == brief(right) else 4
                outcome = (
                    f"it gives {brief(mine, digits)}, and {brief(right, digits)} is right."
                )
                shown_lines = textwrap.indent("\n".join(lines)[:_LONGEST], "  ")
                return f"For example, with\n{shown_lines}\n{outcome}"
    return ""
