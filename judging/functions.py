"""Call a learner's function, and see what it does with its arguments."""

import ast
import inspect
import io
import random
import textwrap
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd


@contextmanager
def steadily() -> Iterator[None]:
    """Hide warnings, and seed the shared generators, so that a verdict is always the same."""
    states = random.getstate(), np.random.get_state()  # noqa: NPY002
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])  # noqa: NPY002


def silently() -> redirect_stdout:
    """Hide what the learner's code prints when it is run again, in search of its fault."""
    return redirect_stdout(io.StringIO())


def source_of(function: Callable) -> str:
    """Return the ``def`` that made a function, or "" if there is none to be found."""
    with suppress(OSError, TypeError):
        source = textwrap.dedent(inspect.getsource(function))
        return source if source.startswith("def ") else ""
    return ""


def argument_names(function: Callable, count: int) -> list[str]:
    """Return what a function calls its first ``count`` arguments."""
    names = [] if isinstance(function, type) else list(_parameters(function))
    return [*names, *(f"argument {n + 1}" for n in range(len(names), count))][:count]


def _parameters(function: Callable) -> Sequence[str]:
    code = getattr(function, "__code__", None)
    return code.co_varnames[: code.co_argcount] if code else ()


def unused_arguments(source: str, names: Sequence[str], case: tuple) -> list[str]:
    """Return the arguments that some source never reads, or replaces before it does."""
    if not source:
        return []
    unread = {n for n, value in zip(names, case) if not isinstance(value, np.random.Generator)}
    replaced: set[str] = set()
    for statement in ast.parse(source).body[0].body:  # type: ignore[attr-defined]
        nodes = list(ast.walk(statement))
        read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        read |= {ast.unparse(n.target) for n in nodes if isinstance(n, ast.AugAssign)}
        unread -= read - replaced
        replaced |= set(map(ast.unparse, getattr(statement, "targets", [])))
    return [name for name in names if name in unread]


def is_changed(before: Any, after: Any) -> bool:
    """Say whether a table, an array or a list no longer holds what it did."""
    if isinstance(before, pd.DataFrame | pd.Series):
        return not before.equals(after)
    if isinstance(before, np.ndarray):
        return before.shape != after.shape or before.tobytes() != after.tobytes()
    return isinstance(before, list) and before != after


def swaps(case: tuple) -> Iterator[tuple[int, int]]:
    """Yield the positions of each two arguments that could be taken for one another."""
    for first, second in combinations(range(len(case)), 2):
        if isinstance(case[first], type(case[second])):
            yield first, second


def swapping(function: Callable, first: int, second: int) -> Callable:
    """Return a function that passes its arguments on, with two of them exchanged."""
    order = {first: second, second: first}
    return lambda *case: function(*(case[order.get(at, at)] for at in range(len(case))))
