"""Run a set's cells without a kernel."""

import linecache
from contextlib import suppress
from copy import deepcopy
from functools import cache
from types import ModuleType, SimpleNamespace
from unittest import mock

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from helpers.exercises import checking
from judging.functions import silently, steadily
from tests.course.running import without_pictures
from tests.support import answer_cell, code_cells, read


def run(source, variables):
    """Run a cell as IPython does, so that its source can be found again."""
    name = f"<cell {hash(source)}>"
    linecache.cache[name] = len(source), None, f"{source}\n".splitlines(keepends=True), name
    with without_pictures(), silently(), steadily():
        exec(compile(source, name, "exec"), variables)
    return variables


def run_given(path):
    variables = {"__name__": "__main__"}
    for cell in code_cells(read(path)):
        if not cell.metadata.get("tags") and not cell.source.startswith("check("):
            run(cell.source, variables)
    return variables


def copied(variables):
    return {
        name: value if isinstance(value, ModuleType) or name[0] == "_" else deepcopy(value)
        for name, value in variables.items()
    }


_run_given_once = cache(run_given)


def given(path):
    """Return the variables of a set's given cells, with none of its answers."""
    return copied(_run_given_once(path))


def answer_in(path, exercise):
    """Run the given cells and this one answer: no answer may lean on another."""
    return run(answer_cell(read(path), exercise.id).source, given(path))[exercise.name]


def verdicts_in(notebook):
    """Run every cell in turn, past any errors, and return what each `check` decides."""
    variables, verdicts, judge = {"__name__": "__main__", "In": []}, {}, checking._judge

    def record(key, answer):
        verdicts[key] = judge(key, answer)
        return verdicts[key]

    with (
        mock.patch("IPython.get_ipython", lambda: SimpleNamespace(user_ns=variables)),
        mock.patch.object(checking, "_judge", record),
    ):
        for cell in code_cells(notebook):
            variables["In"].append(cell.source)
            with suppress(Exception):
                run(cell.source, variables)
            plt.close("all")
    return verdicts


def drawn(x, y):
    ax = Figure().subplots()
    ax.scatter(x, y)
    ax.set(xlabel="x", ylabel="y")
    return ax
