"""Read the data off a figure."""

from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np

_NEAR = 2e-3  # as a share of an axis's range: less than the eye can tell
_UNITS = 1, 1000, 0.01  # as they are, in thousands, or in per cent


def axes_of(answer: Any) -> list[Any]:
    """Return the Axes of whatever a plotting call returned."""
    from matplotlib.axes import Axes

    if isinstance(answer, list | tuple | np.ndarray):
        return list(dict.fromkeys(ax for part in answer for ax in axes_of(part)))
    if isinstance(answer, Axes):
        return [answer]
    inner = getattr(answer, "axes", None)  # a figure's, an artist's or a seaborn grid's
    return [] if inner is None else axes_of(inner)


def lines_on(ax: Any) -> list[np.ndarray]:
    """Return the corners of each line that is drawn, in the data's units."""
    return [_corners(line, ax) for line in ax.lines if line.get_linestyle() != "None"]


def _corners(line: Any, ax: Any) -> np.ndarray:
    return (line.get_transform() - ax.transData).transform(line.get_xydata())


def _tops(bars: Any) -> np.ndarray:
    return np.array([(bar.get_center()[0], bar.get_height()) for bar in bars])


def series_on(ax: Any) -> list[np.ndarray]:
    """Return each set of points that might be the one asked for: dots, bars, then lines."""
    from matplotlib.collections import PathCollection
    from matplotlib.container import BarContainer

    dots = [
        np.asarray(c.get_offsets()) for c in ax.collections if isinstance(c, PathCollection)
    ]
    dots += [_corners(line, ax) for line in ax.lines if line.get_linestyle() == "None"]
    dots += [_tops(bars) for bars in ax.containers if isinstance(bars, BarContainer)]
    together = [np.concatenate(dots)] if len(dots) > 1 else []  # as when coloured by group
    return [each for each in (*together, *dots, *lines_on(ax)) if len(each)]


def same_points(drawn: np.ndarray, expected: np.ndarray) -> bool:
    """Say whether two arrays hold the same points, in any order."""
    from scipy.spatial import KDTree

    if drawn.shape != expected.shape or not np.isfinite(np.stack([drawn, expected])).all():
        return False
    scale = np.ptp(expected, axis=0) + 1e-12
    mine, right = drawn / scale, expected / scale
    return max(KDTree(a).query(b)[0].max() for a, b in [(mine, right), (right, mine)]) <= _NEAR


def units_of(drawn: np.ndarray, expected: np.ndarray) -> np.ndarray | None:
    """Return what multiplies each axis to give the expected points, if any usual unit does."""
    usual = (np.array(units) for units in product(_UNITS, repeat=2))
    return next((units for units in usual if same_points(drawn * units, expected)), None)


def curve_fault(
    lines: list[np.ndarray], height: Callable, points: np.ndarray
) -> tuple[str, bool]:
    """Say why no line follows ``height`` across the points, and whether that is the cause."""
    width, tall = np.ptp(points, axis=0)

    def is_on_it(line: np.ndarray) -> bool:
        return bool(np.all(abs(line[:, 1] - height(line[:, 0])) <= 5 * _NEAR * tall))

    if not lines:
        return "The points are right. Now draw the line over them.", True
    near = [
        line
        for line in lines
        if len(line) and np.ptp(line[:, 0]) > width / 4 and is_on_it(line)
    ]
    for line in near:
        steps = np.diff(line[:, 0])
        if steps.min() >= 0 or steps.max() <= 0 or is_on_it((line[1:] + line[:-1]) / 2):
            return "", False
    if near:
        return "The curve zigzags, since it joins the rows in their order. Sort x first.", True
    return "The points are right, but the line is not.", False


def difference(series: list[np.ndarray], expected: np.ndarray) -> tuple[str, bool]:
    """Say how the points drawn differ from those expected, and whether that is the cause."""
    if not series:
        return "There are no points or lines on these axes.", True
    drawn = min(series, key=lambda each: abs(len(each) - len(expected)))
    if len(drawn) != len(expected):
        return f"The plot has {len(drawn):,} points, where {len(expected):,} belong.", False
    if same_points(drawn[:, ::-1], expected):
        return "The axes are swapped. What goes across comes first in the call.", True
    if same_points(drawn * [1, -1], expected):
        return "The plot is upside down: every height has the wrong sign.", True
    across, up = (same_points(drawn[:, [at]], expected[:, [at]]) for at in (0, 1))
    if across and up:
        return (
            "Both axes have the right values, but wrongly paired. Was one sorted alone?",
            True,
        )
    if across or up:
        right, wrong = ("horizontal", "vertical") if across else ("vertical", "horizontal")
        return f"The {right} axis has the right values, but the {wrong} one does not.", False
    return "Neither axis has the values that the question asks for.", False
