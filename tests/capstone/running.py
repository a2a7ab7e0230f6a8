"""Run a capstone notebook's own code on another table, as a learner would."""

import io
import tempfile
import warnings
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import matplotlib.pyplot as plt
import pandas as pd

from helpers import plots
from helpers.plots import display
from own_data import figures
from tests.support import LESSONS, code_cells, numbered, read

NUMBER, YES_OR_NO, EFFECT = "15", "15b", "15c"
DRAWINGS = [
    name
    for name, f in vars(figures).items()
    if callable(f) and "Figure" in str(getattr(f, "__annotations__", {}).get("return"))
]


def run(lesson, data, target="y", *, draw=False, edits=None, times=1, **settings):
    """Return the notebook's variables, with what it ``said`` and the files that it wrote.

    Tables go through CSV files. ``edits`` are replacements to make in the code, and each
    cell is run ``times`` times.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        settings = {"DATA": data, "TARGET": target, "OUT": folder / "out", **settings}
        for name in "DATA", "NEW":
            if isinstance(table := settings.get(name), pd.DataFrame):
                settings[name] = str(folder / f"my {name.lower()}.csv")
                table.to_csv(settings[name], index=False)
        said = stack.enter_context(redirect_stdout(io.StringIO()))
        stack.enter_context(plt.rc_context())
        stack.enter_context(warnings.catch_warnings(action="error"))
        stack.enter_context(mock.patch.object(display, "display"))
        if not draw:
            stack.enter_context(mock.patch.object(plots, "show", lambda _: plt.close("all")))
            stack.enter_context(
                mock.patch.multiple(figures, **{n: lambda *_: "" for n in DRAWINGS})
            )

        variables = {}
        for cell in code_cells(read(numbered(LESSONS, lesson))):
            source = cell.source
            for old, new in (edits or {}).items():
                source = source.replace(old, new)
            for _ in range(times):
                exec(source, variables)
            if "parameters" in cell.metadata.get("tags", []):
                variables |= settings
        out = Path(settings["OUT"])
        variables["report"] = (out / "report.html").read_text(encoding="utf-8")
        if "NEW" in settings:
            found = pd.read_csv(out / "predictions.csv", dtype={"warning": "str"})
            variables["predictions"] = found.fillna({"warning": ""})
        return SimpleNamespace(**variables, said=said.getvalue())
