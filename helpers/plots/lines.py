"""Points, lines through them, and how well those lines fit."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from helpers.inputs import Column, Data, shared_index, two_columns
from helpers.plots.theme import BLUE, GREY, RED, axis_label, labelled


def scatter(x: Data, y: Data, *, title: str = "", ax: Axes | None = None, **style: Any) -> Axes:
    """Plot y against x. Named Series label the axes; ``style`` goes to ``ax.scatter``."""
    points = two_columns(x, y)
    shared_index({"x": x, "y": y, **style})  # sizes and colours belong to rows too
    ax = labelled(ax, title, axis_label(x), axis_label(y))
    ax.scatter(*points, **{"s": 22, "alpha": 0.65, "linewidths": 0, "color": BLUE, **style})
    return ax


def line(intercept: float, slope: float, *, ax: Axes | None = None, **style: Any) -> Axes:
    """Draw a straight line across what is already plotted; ``style`` goes to ``ax.plot``."""
    ax = labelled(ax)
    ends = np.array(ax.dataLim.intervalx if ax.has_data() else ax.get_xlim())
    ax.plot(ends, intercept + slope * ends, **{"color": RED, **style})
    return ax


def curve(predict: Callable[[np.ndarray], Column], *, ax: Axes, **style: Any) -> Axes:
    """Draw a function across what is already plotted, keeping the vertical range."""
    grid, heights = np.linspace(ax.dataLim.x0, ax.dataLim.x1, 600), ax.get_ylim()
    ax.plot(grid, predict(grid), **{"color": RED, **style})
    ax.set_ylim(heights)
    return ax


def trend(x: Data, y: Data, *, ax: Axes | None = None, n_groups: int = 8) -> Axes:
    """Cut the points into equal groups along x, and join up the groups' means."""
    points = np.column_stack(two_columns(x, y))
    groups = np.array_split(
        points[points[:, 0].argsort(kind="stable")], min(n_groups, len(points))
    )
    ax = labelled(ax)
    ax.plot(*np.transpose([group.mean(axis=0) for group in groups]), "k.-", lw=1.5)
    return ax


def misses(
    x: Data, y: Data, predicted: Data, *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Plot y against x, with a segment from each point to its prediction."""
    shared_index({"x": x, "y": y, "predicted": predicted})
    ax = scatter(x, y, title=title, ax=ax, zorder=2)
    ax.vlines(*two_columns(x, y), two_columns(x, predicted)[1], color=GREY, lw=0.7, alpha=0.6)
    return ax


def residuals(
    x: Data, resid: Data, *, title: str = "", ax: Axes | None = None, **style: Any
) -> Axes:
    """Plot residuals against x, around a line at zero."""
    ax = scatter(x, resid, title=title, ax=ax, **style)
    ax.axhline(0, color=RED, lw=1.5)
    return labelled(ax, y="Residual")


def loss_contours(
    x: Data,
    y: Data,
    intercepts: tuple[float, float],
    slopes: tuple[float, float],
    *,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Map the mean squared error of every line in these ranges, and star the lowest."""
    x, y = two_columns(x, y)
    best_slope = np.cov(x, y)[0, 1] / x.var(ddof=1)
    b0, b1 = np.meshgrid(np.linspace(*intercepts, 120), np.linspace(*slopes, 120))
    # The error above its minimum. Its square root spaces the rings evenly.
    excess = (b0 + b1 * x.mean() - y.mean()) ** 2 + x.var() * (b1 - best_slope) ** 2
    ax = labelled(ax, title, "Intercept", "Slope")
    ax.contourf(b0, b1, np.sqrt(excess), levels=12, cmap="Blues", alpha=0.55)
    ax.plot(y.mean() - best_slope * x.mean(), best_slope, "k*", markersize=12, zorder=5)
    ax.set(xlim=intercepts, ylim=slopes)
    ax.grid(False)
    return ax


def distribution(
    values: Column, *, xlabel: str = "", title: str = "", ax: Axes | None = None
) -> Axes:
    """Plot a histogram of resampled estimates, and mark their middle 95%."""
    ax = labelled(ax, title, xlabel, "Resamples")
    ax.hist(values, bins=60, color=BLUE, alpha=0.7, histtype="stepfilled")
    for end in np.percentile(values, [2.5, 97.5]):
        ax.axvline(end, color=RED, ls="--")
    return ax
