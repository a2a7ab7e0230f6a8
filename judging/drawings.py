"""Read the data off a figure."""

from collections.abc import Callable
from typing import Any

import numpy as np

_NEAR = 2e-3  # as a share of an axis's range: less than the eye can tell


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


def series_on(ax: Any) -> list[np.ndarray]:
    """Return each set of points that might be the one asked for: dots first, then lines."""
    from matplotlib.collections import PathCollection

    dots = [
        np.asarray(c.get_offsets()) for c in ax.collections if isinstance(c, PathCollection)
    ]
    dots += [_corners(line, ax) for line in ax.lines if line.get_linestyle() == "None"]
    together = [np.concatenate(dots)] if len(dots) > 1 else []  # as when coloured by group
    return [each for each in (*together, *dots, *lines_on(ax)) if len(each)]


def same_points(drawn: np.ndarray, expected: np.ndarray) -> bool:
    """Say whether two arrays hold the same points, in any order."""
    from scipy.spatial import KDTree

    if drawn.shape != expected.shape or not np.isfinite([drawn, expected]).all():
        return False
    scale = np.ptp(expected, axis=0) + 1e-12
    mine, right = drawn / scale, expected / scale
    return max(KDTree(a).query(b)[0].max() for a, b in [(mine, right), (right, mine)]) <= _NEAR


def has_curve(ax: Any, height: Callable[[np.ndarray], Any], points: np.ndarray) -> bool:
    """Say whether some line follows ``height``, across a good part of the points."""
    width, tall = np.ptp(points, axis=0)
    return any(
        len(x) > 1 and np.ptp(x) > width / 4 and np.all(abs(y - height(x)) <= 5 * _NEAR * tall)
        for x, y in (line.T for line in lines_on(ax))
    )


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
        return "The plot is upside down. Is a subtraction the wrong way round?", True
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
