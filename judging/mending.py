"""Find a slip by experiment: make one small change to the code, and see if it comes right.

So a slip is named only when mending it is all that the answer needs.
"""

import ast
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from judging.errors import CARET
from judging.slips import ORDERED, Slips, last_resorts_at, slips_at

_CPU_SECONDS = 2
# Code that may never end once it is changed, or that leaves a trace, is not run again.
_UNSAFE = re.compile(r"\b(while|global|display|plt|plots|sns)\b|\.plot")
_REACHES_OUT = re.compile(
    r"\b(open|input|os|shutil|subprocess|Path|get_ipython)\b"
    r"|\.(to_(?!numpy|frame|list|dict|numeric)|save|dump|write)"
)


def _without_remarks(source: str) -> str:
    return re.sub(r'""".*?"""|#[^\n]*', "", source, flags=re.S)


def touches_files(source: str) -> bool:
    """Say whether some code may reach outside Python, and so must not be run again."""
    return bool(_REACHES_OUT.search(_without_remarks(source)))


def _flat(value: Any) -> Any:
    is_column = isinstance(value, np.ndarray | pd.DataFrame) and value.shape[1:] == (1,)
    return np.ravel(value) if is_column else value


def _with_ones(X: Any, first: bool) -> Any:
    from statsmodels.tools import add_constant

    return add_constant(X, prepend=first)


def _everywhere(tree: ast.Module, change: Callable[[ast.AST], object]) -> ast.Module:
    changed = deepcopy(tree)
    for node in list(ast.walk(changed)):
        change(node)
    return changed


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])


def _flatten(node: ast.AST) -> None:
    if isinstance(node, ast.BinOp):
        node.left, node.right = _call("_flat", node.left), _call("_flat", node.right)


def _swap(called: str) -> Callable[[ast.AST], None]:
    def change(node: ast.AST) -> None:
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(called):
            node.args[:2] = node.args[:2][::-1]

    return change


def _add_constant(first: bool) -> Callable[[ast.AST], None]:
    def change(node: ast.AST) -> None:
        if isinstance(node, ast.Call):
            called = ast.unparse(node.func).rpartition(".")[2]
            at = {"OLS": 1, "Logit": 1, "predict": 0, "get_prediction": 0}.get(called)
            if at is not None and at < len(node.args):
                node.args[at] = _call("_with_ones", node.args[at], ast.Constant(first))

    return change


def _changes(source: str) -> Iterator[tuple[str, ast.Module]]:
    """Yield each slip that the code may hold, with the code as it would be without it."""
    tree = ast.parse(source)
    if "^" in source:
        yield (
            CARET,
            ast.parse(source.replace("^", "**")),
        )
    if logs := re.search(r"\blog(10|2)\b", source):
        yield (
            f"`{logs[0]}` is the log to base {logs[1]}. The natural log is np.log.",
            ast.parse(re.sub(r"\blog(10|2)\b", "log", source)),
        )
    for first in (True, False) if re.search(r"\b(OLS|Logit)\(", source) else ():
        yield (
            "This fit has no intercept. statsmodels adds none, unless you pass it "
            "sm.add_constant(X).",
            _everywhere(tree, _add_constant(first)),
        )
    if re.search(r"reshape|None\]|newaxis|\[\[|to_frame|c_\[", source):
        yield (
            "An (n, 1) column meets an (n,) array, so NumPy pairs every row with every other. "
            "Flatten the column with .ravel().",
            _everywhere(tree, _flatten),
        )
    nodes = list(ast.walk(tree))
    for is_name in False, True:  # a confused name can mimic a slip in the arithmetic
        slips = (
            slips_at(n) if isinstance(n, ast.Attribute) == is_name else iter(()) for n in nodes
        )
        yield from _one_at_a_time(tree, slips)
    if fits := re.search(rf"\b({'|'.join(ORDERED)})\(", source):
        yield (
            f"Each `{fits[1]}` has its two arguments swapped.",
            _everywhere(tree, _swap(fits[1])),
        )
    own = [
        node.arg for node in nodes if isinstance(node, ast.arg) and source.startswith("def ")
    ]
    if own:  # a function has several inputs to rule out a lucky change, but a value has one
        own += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    own += ["train", "test"]
    names = list(dict.fromkeys(own))
    yield from _one_at_a_time(tree, (last_resorts_at(node, names) for node in nodes))


def _one_at_a_time(
    tree: ast.Module, slips: Iterable[Slips]
) -> Iterator[tuple[str, ast.Module]]:
    for at, of_one_node in enumerate(slips):
        for slip, mended in of_one_node:
            changed = deepcopy(tree)
            yield slip, _Replace(list(ast.walk(changed))[at], mended).visit(changed)


class _Replace(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST | list[ast.stmt]):
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> Any:
        return self.new if node is self.old else self.generic_visit(node)


def _copy_of(variables: Mapping[str, Any], source: str) -> dict[str, Any]:
    """Return variables for the code to run in, which spare the learner's own."""
    copied = dict(variables)
    for name in {*re.findall(r"\w+", source)} & copied.keys():
        if not isinstance(copied[name], ModuleType):
            copied[name] = deepcopy(copied[name])
    return copied | {"_flat": _flat, "_with_ones": _with_ones}


def find_slip(
    source: str, variables: Mapping[str, Any], name: str, is_right: Callable[[Any], bool]
) -> str:
    """Return the one slip that keeps ``source`` from setting ``name`` rightly, or ""."""
    if touches_files(source) or _UNSAFE.search(_without_remarks(source)):
        return ""

    def works(code: str) -> bool:
        with suppress(Exception, SystemExit):
            mended = _copy_of(variables, source)
            exec(compile(code, "<mended>", "exec"), mended)
            return is_right(mended[name])
        return False

    deadline = time.process_time() + _CPU_SECONDS
    with suppress(SyntaxError, RecursionError):
        for slip, tree in _changes(source):
            if works(ast.unparse(ast.fix_missing_locations(tree))):
                # Code that was right all along did not make the answer that was checked.
                return "" if works(source) else slip
            if time.process_time() > deadline:
                break
    return ""
