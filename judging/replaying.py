"""Keep one answer from spoiling the next.

An answer may change a variable that was given, such as ``fit``. So a later one that is refused
gets a second try: its cell is run again, apart from the notebook, on what was given.
"""

import ast
import builtins
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any

import numpy as np
import pandas as pd

from helpers.exercises.kinds import Work
from judging import functions
from judging.mending import touches_files
from judging.verdicts import Verdict

Judge = Callable[[Any, Work], Verdict]
_MEND = "Give yours another name, or work on a copy, and run the notebook again from the top."


class _Cell:
    """The names that some code sets or imports, those it needs, and the models it fits."""

    def __init__(self, source: str):
        self.source = source
        self.sets: set[str] = set()
        self.imports: set[str] = set()
        self.reads: set[str] = set()
        self.refits: set[str] = set()
        try:
            tree = ast.parse(source)
        except SyntaxError, ValueError, RecursionError:
            tree = ast.parse("")
        self.text = ast.unparse(tree)
        for statement in tree.body:
            for node in ast.walk(statement):
                match node:
                    case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                        self.reads |= {name} - self.sets
                    case ast.Attribute(ast.Name(name), "fit" | "set_params"):
                        self.refits.add(name)
            self.sets.update(_names_set(statement))
            if isinstance(statement, ast.Import | ast.ImportFrom):
                self.imports.update(_names_set(statement))


def _names_set(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.alias(name, alias):
            yield alias or name.partition(".")[0]
        case ast.comprehension() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _names_set(child)


@dataclass(frozen=True)
class Step:
    """An answer's ``name``, the ``given`` cells before it, and the ``later`` cells."""

    name: str
    given: Sequence[str]
    later: Sequence[str]


@dataclass(frozen=True)
class Session:
    """A notebook as it stands: its set's table, the cells that have run, and its variables."""

    table: pd.DataFrame
    cells: Sequence[str]
    variables: Mapping[str, Any]


def judge_step(judge: Judge, answer: Any, step: Step, session: Session) -> Verdict:
    """Judge an answer in its notebook. ``check`` and the grader both ask here."""
    given = [_Cell(source) for source in step.given]
    texts = {cell.text for cell in given}
    theirs = [cell for cell in map(_Cell, session.cells) if cell.text not in texts]
    own = next((cell for cell in reversed(theirs) if step.name in cell.sets), _Cell(""))
    verdict = judge(answer, Work(session.table, own.source, session.variables))
    if not verdict.is_correct and own.reads and answer is session.variables.get(step.name, ...):
        with _out_of_sight(), suppress(Exception, SystemExit):
            fresh, changed = _second_try(own, theirs, given, session.variables)
            work = Work(session.table, own.source, fresh)
            if changed and (second := judge(fresh[step.name], work)) != verdict:
                note = (
                    "That is for your cell when it is run on what was given. In your "
                    f"notebook, something has changed {_listed(changed)}. {_MEND}"
                )
                return replace(second, message=f"{second.message}\n{note}")

    needed_later = {name for source in step.later for name in _Cell(source).reads}
    if taken := _assigned_in(given) & (own.sets - own.imports) & needed_later:
        note = f"Take care: your cell sets {_listed(taken)}, which later steps need as given."
        return replace(verdict, message=f"{verdict.message}\n{note} {_MEND}")
    return verdict


def _assigned_in(cells: list[_Cell]) -> set[str]:
    return {name for cell in cells for name in cell.sets - cell.imports}


def _second_try(
    own: _Cell, theirs: list[_Cell], given: list[_Cell], variables: Mapping[str, Any]
) -> tuple[dict[str, Any], set[str]]:
    """Return what a cell makes of the given variables, and those of them that have changed.

    If none that it needs has changed, it is not run.
    """
    given_names = {name for cell in given for name in cell.sets} | vars(builtins).keys()
    needed = _leading_to(own, theirs[: theirs.index(own)], given_names)
    reads = {name for cell in needed for name in cell.reads} & given_names
    others = [cell for cell in theirs if cell is not own]
    touched = _assigned_in(others) | {name for cell in others for name in cell.refits}
    if not reads & (_assigned_in(given) | touched) or any(
        touches_files(c.source) for c in needed
    ):
        return {}, set()

    fresh: dict[str, Any] = {"__name__": "__main__"}
    for cell in given:
        exec(cell.source, fresh)
    as_given = vars(builtins) | fresh
    for value in map(as_given.get, [*reads]):
        if isinstance(value, FunctionType) and value.__globals__ is fresh:
            reads |= {*value.__code__.co_names} & given_names
    changed = {n for n in reads if _differs(as_given[n], variables.get(n), n in touched)}
    fresh["check"] = fresh["hint"] = lambda *_arguments, **_options: None
    for cell in needed if changed else ():
        exec(cell.source, fresh)
        if cell is not own:
            fresh |= {name: as_given[name] for name in cell.sets & given_names}
    return fresh, changed


def _differs(as_given: Any, now: Any, was_touched: bool) -> bool:
    """Compare data by what they hold. Of anything else, ask if a cell has set or fitted it."""
    if isinstance(as_given, pd.DataFrame | pd.Series | np.ndarray | list):
        return type(as_given) is not type(now) or functions.is_changed(as_given, now)
    return was_touched and now is not None


def _leading_to(cell: _Cell, earlier: list[_Cell], given_names: set[str]) -> list[_Cell]:
    """Return a cell, after the earlier ones that set the learner's own variables in it."""
    cells, wanted = [cell], cell.reads - given_names
    for each in reversed(earlier):
        if each.sets & wanted:
            cells.insert(0, each)
            wanted = (wanted - each.sets) | (each.reads - given_names)
    return cells


@contextmanager
def _out_of_sight() -> Iterator[None]:
    """Hide all that is shown or printed, and leave the learner's figures as they were."""
    from IPython.utils.capture import capture_output

    with capture_output(), functions.steadily(), ExitStack() as stack:
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            stack.enter_context(pyplot.rc_context())
            before = set(pyplot.get_fignums())
            stack.callback(lambda: [pyplot.close(n) for n in {*pyplot.get_fignums()} - before])
        yield


def _listed(names: set[str]) -> str:
    return " and ".join(f"`{name}`" for name in sorted(names))
