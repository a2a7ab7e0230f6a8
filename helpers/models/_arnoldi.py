"""Columns for a polynomial that stay exact at high degree.

The columns x, x², x³… soon look so alike that rounding decides the fit. Instead, each
new column here is x times the one before, minus its overlap with all earlier ones
(Arnoldi's method). These perpendicular columns span exactly the same curves.
"""

import numpy as np

_N_PASSES = 3  # later passes remove what rounding left of an overlap


class Powers:
    """Stand-ins for 1, x, x²… Over the training x, each has a mean square of 1."""

    def __init__(self, x: np.ndarray, degree: int):
        self._centre, self._scale = x.mean(), np.ptp(x) or 1.0
        # Rows with the same x act as one point, weighted by their number.
        self._knots, counts = np.unique(x, return_counts=True)
        if degree >= len(counts):
            raise ValueError(
                f"Too few rows: degree {degree} needs {degree + 1} different values of x, "
                f"and there are {len(counts)}. Lower the degree."
            )
        z, share = (self._knots - self._centre) / self._scale, counts / len(x)
        self._at_knots = columns = np.ones((degree + 1, len(z)))
        self._overlaps = np.zeros((degree + 1, degree + 1))
        for k in range(1, degree + 1):
            column = z * columns[k - 1]
            for _ in range(_N_PASSES):
                overlap = columns[:k] @ (share * column)
                column -= overlap @ columns[:k]
                self._overlaps[k, :k] += overlap
            self._overlaps[k, k] = np.sqrt(share @ column**2)
            columns[k] = column / self._overlaps[k, k]

    def of(self, x: np.ndarray) -> np.ndarray:
        """Return a row for each x, and a column for each power."""
        # At an isolated training point the curves are so steep that building them again
        # would lose every digit. So training points are looked up.
        at = np.searchsorted(self._knots, x).clip(max=len(self._knots) - 1)
        columns, is_new = self._at_knots[:, at], self._knots[at] != x
        if is_new.any():
            z = (x[is_new] - self._centre) / self._scale
            new = np.ones((len(columns), len(z)))
            for k in range(1, len(new)):
                overlap = self._overlaps[k, :k] @ new[:k]
                new[k] = (z * new[k - 1] - overlap) / self._overlaps[k, k]
            columns[:, is_new] = new
        return columns.T
