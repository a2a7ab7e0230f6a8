"""Plots that compare models, or one model at many settings."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from helpers.plots.theme import COLORS, GREY, labelled, panels

_DASHES = ["--", "-", ":", "-."]  # so that no line depends on its colour alone
_LOWEST_SCORE, _ARROW_AT = -0.15, -0.17


def error_curves(
    errors: pd.DataFrame, *, xlabel: str = "", title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw a line for each column of mean squared errors, against the table's index."""
    ax = labelled(ax, title, xlabel, "Mean squared error")
    for name, dashes in zip(errors.columns, cycle(_DASHES)):
        ax.plot(errors[name], ls=dashes, marker="o", markersize=3.5, label=name)
    ax.legend(loc="upper left")
    return ax


def coefficient_lines(path: pd.DataFrame, *, title: str = "", ax: Axes | None = None) -> Axes:
    """Plot the result of ``coefficient_path``, naming the six largest slopes."""
    ax = labelled(ax, title, "Strength of the penalty, alpha", "Slope")
    largest = path.columns[path.abs().max().rank(ascending=False, method="first") <= 6]
    for name in path.columns.drop(largest):
        ax.plot(path[name], color="silver", lw=1)
    for name, dashes in zip(largest, cycle(_DASHES)):
        ax.plot(path[name], ls=dashes, label=name)
    ax.axhline(0, color="black", lw=0.8)
    ax.set_xscale("log")
    ax.legend(loc="lower right")
    return ax


def score_dots(table: pd.DataFrame, *, title: str = "", ax: Axes | None = None) -> Axes:
    """Plot each model's three R² from ``compare_models``. Arrows mark those off the scale."""
    ax = labelled(ax, title, "R²")
    names = {"train_r2": "training", "cv_r2": "cross-validated", "test_r2": "test"}
    for k, (column, marker) in enumerate(zip(names, "os^")):
        scores, heights = table[column], np.arange(len(table)) + 0.2 * (k - 1)
        shown, color = scores >= _LOWEST_SCORE, COLORS[k]
        ax.plot(scores[shown], heights[shown], marker, color=color, label=names[column])
        off = heights[~shown]
        ax.plot(np.full(len(off), _ARROW_AT), off, "<", color=color, fillstyle="none")
    ax.set_yticks(range(len(table)), table.index)
    ax.set(xlim=(-0.2, 1.05), ylim=(len(table) - 0.5, -0.7))
    ax.legend(loc="upper right")
    return ax


def intervals(
    effects: pd.DataFrame,
    *,
    no_effect: float = 0,
    xlabel: str = "",
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Plot a table's ``effect`` column, each row with its ``low`` to ``high`` interval."""
    ax = labelled(ax or panels(figsize=(9, 1.6 + 0.3 * len(effects))), title, xlabel)
    heights = range(len(effects))
    ax.hlines(heights, effects["low"], effects["high"])
    ax.plot(effects["effect"], heights, "o")
    ax.axvline(no_effect, color=GREY, lw=1)
    ax.set_yticks(heights, [str(name)[:60] for name in effects.index], parse_math=False)
    ax.set_ylim(len(effects), -1)
    return ax


def bars(
    values: pd.Series, *, xlabel: str = "", title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw a named bar for each value, from the top down."""
    ax = labelled(ax or panels(figsize=(7.5, 1.6 + 0.25 * len(values))), title, xlabel)
    ax.barh(range(len(values)), values)
    ax.set_yticks(range(len(values)), [str(n)[:40] for n in values.index], parse_math=False)
    ax.set_ylim(len(values) - 0.4, -0.6)
    return ax
