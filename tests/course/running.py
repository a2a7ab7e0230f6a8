"""Run a lesson's cells in this process, as they are or with every seed changed."""

import ast
import hashlib
import io
from contextlib import ExitStack, contextmanager, redirect_stdout
from unittest import mock

import matplotlib.pyplot as plt
import numpy as np

from helpers import plots
from helpers.exercises import checking
from tests.support import LESSONS, code_cells, lesson_of, read

# The capstones run on a learner's table, and have tests of their own.
TAUGHT = [path for path in LESSONS if not lesson_of(path).startswith("15")]
SEED_NAMES = "random_state", "seed"


def is_folded(cell):
    return cell.metadata.get("jupyter", {}).get("source_hidden", False)


class Reseed(ast.NodeTransformer):
    """Adds an offset to each seed, and counts them."""

    def __init__(self, offset):
        self.offset, self.n_seeds = offset, 0

    def moved(self, node):
        self.n_seeds += 1
        return ast.BinOp(node, ast.Add(), ast.Constant(self.offset))

    def visit_Call(self, node):
        self.generic_visit(node)
        if getattr(node.func, "attr", "") == "default_rng":
            node.args = [self.moved(node.args[0])]
        for keyword in node.keywords:
            if keyword.arg in SEED_NAMES:
                keyword.value = self.moved(keyword.value)
        return node

    def visit_Dict(self, node):
        self.generic_visit(node)
        for at, key in enumerate(node.keys):
            if getattr(key, "value", None) in SEED_NAMES:
                node.values[at] = self.moved(node.values[at])
        return node


def _print_what_is_drawn(_description=""):
    """Stand in for a figure, with its words and a hash of its points. It is far quicker."""
    for ax in plt.gcf().axes:
        points = [line.get_xydata() for line in ax.lines]
        points += [each.get_offsets() for each in ax.collections]
        points += [each.get_window_extent().get_points() for each in ax.patches]
        drawn = b"".join(np.asarray(each, dtype=float).tobytes() for each in points)
        print(ax.get_title("left"), hashlib.sha256(drawn).hexdigest())
    plt.close("all")


def _explore(draw, _description, *, panels=1, **sliders):
    draw(plots.panels(panels), **{name: slider.value for name, slider in sliders.items()})
    _print_what_is_drawn()


@contextmanager
def without_pictures():
    with ExitStack() as stack:
        stack.enter_context(plt.rc_context())
        stack.enter_context(
            mock.patch.multiple(plots, show=_print_what_is_drawn, explore=_explore)
        )
        stack.enter_context(mock.patch.dict(checking._hints_shown))
        yield


def run_cell(cell, variables, offset=0):
    """Return what a cell prints and shows."""
    tree = ast.fix_missing_locations(Reseed(offset).visit(ast.parse(cell.source)))
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    with redirect_stdout(io.StringIO()) as said:
        exec(compile(tree, "cell", "exec"), variables)
        if last:
            print(eval(compile(ast.Expression(last.value), "cell", "eval"), variables))
    return said.getvalue()


def variables_of(path, offset):
    """Run all but the drawing, with other seeds."""
    variables = {}
    with without_pictures():
        for cell in code_cells(read(path)):
            if not is_folded(cell):
                run_cell(cell, variables, offset)
    return variables
