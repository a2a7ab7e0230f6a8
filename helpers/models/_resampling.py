"""Fit thousands of resamples at once.

A resample is the original rows, each counted some number of times. Least squares needs
only sums of products of columns, so a whole batch of resamples is one matrix product:
the counts times each row's products. No row is ever copied.
"""

from collections.abc import Iterator

import numpy as np

from helpers.inputs import Sample
from helpers.models._design import Solution

_CACHE_CELLS = 40_000  # counts made at a time
_FEWEST_COUNTED = 8  # resamples counted at a time, however long they are
_PICK_CELLS = 1_000_000  # row numbers drawn at a time
_SOLVE_CELLS = 100_000  # entries of the normal equations solved at a time
_TABLE_CELLS = 8_000_000  # the most products worth storing
_FEW_ROWS = 4096  # up to here, 16 random bits pick a row with little waste
_WEAK_PIVOT = 1e-6  # a pivot is near 1 when the resample is like the sample


class Refitter:
    """Finds how far each resample moves the full sample's coefficients."""

    def __init__(self, sample: Sample):
        self.sample, solution = sample, Solution(sample)
        design = solution.design
        # Regressing the residuals on perpendicular columns keeps the sums accurate.
        Q = design.times(sample.X, solution.inverse)
        self.columns = np.column_stack([Q, solution.residuals(sample.X, sample.y)])
        self.params = solution.coefficients
        self.to_raw_units = design.to_raw_units() @ solution.inverse
        self.batch_size = max(1, min(_SOLVE_CELLS // design.width**2, _PICK_CELLS // len(Q)))
        self.pairs = first, second = np.triu_indices(design.width, m=design.width + 1)
        self.products = None
        if len(Q) * len(first) <= _TABLE_CELLS:
            self.products = self.columns[:, first] * self.columns[:, second]

    def fit_each(self, picks: np.ndarray) -> np.ndarray:
        """Return the coefficients for each list of row numbers that has a fit."""
        width = len(self.params)
        equations = np.zeros((width, width + 1, len(picks)))
        equations[self.pairs] = self._sums(picks).T
        shifts, doubtful = _solve_all(equations)
        params = self.params + (self.to_raw_units @ shifts).T
        for at in np.flatnonzero(doubtful):
            params[at] = self._refit(picks[at])
        return params[~np.isnan(params[:, 0])] if doubtful.any() else params

    def _sums(self, picks: np.ndarray) -> np.ndarray:
        """Return each resample's sums of products."""
        if self.products is not None:
            return np.concatenate([counts @ self.products for counts in _counts(picks)])
        roots = (np.sqrt(row) for counts in _counts(picks) for row in counts)
        weighted = (self.columns * root[:, None] for root in roots)
        return np.array([(columns.T @ columns)[self.pairs] for columns in weighted])

    def _refit(self, rows: np.ndarray) -> np.ndarray | float:
        """Fit one resample the slow, sure way."""
        X, y, names = self.sample.X[rows], self.sample.y[rows], self.sample.names
        try:
            return Solution(Sample(X, y, names, self.sample.index)).coefficients
        except ValueError:
            return np.nan


def pick_rows(rng: np.random.Generator, n_resamples: int, n_rows: int) -> np.ndarray:
    """Return random row numbers, a row of them for each resample."""
    if n_rows > _FEW_ROWS:
        return rng.integers(n_rows, size=(n_resamples, n_rows))
    # Three times as fast: cut each 64 random bits into four numbers, deal those evenly
    # among the rows, and draw again for the few that are left over.
    size = n_resamples * n_rows
    picks = rng.bit_generator.random_raw(size // 4 + 1).view(np.uint16)[:size]
    picks //= 2**16 // n_rows
    left_over = np.flatnonzero(picks >= n_rows)
    picks[left_over] = rng.integers(n_rows, size=len(left_over))
    return picks.reshape(n_resamples, n_rows)


def _counts(picks: np.ndarray) -> Iterator[np.ndarray]:
    """Yield how often each resample picked each row, a cache-sized batch at a time."""
    n_rows = picks.shape[1]
    step = min(len(picks), max(_FEWEST_COUNTED, _CACHE_CELLS // n_rows))
    # Each resample counts into its own stretch of one long tally.
    offsets = np.repeat(np.arange(step) * n_rows, n_rows)
    offsets, ones = offsets.astype(np.min_scalar_type(step * n_rows)), np.ones(len(offsets))
    for start in range(0, len(picks), step):
        batch = picks[start : start + step].ravel()
        size = len(batch)
        yield np.bincount(batch + offsets[:size], ones[:size], size).reshape(-1, n_rows)


def _solve_all(equations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Solve many symmetric systems at once, by elimination on their upper triangles.

    The last axis runs over the systems. Also returns which are too close to singular to
    trust. np.linalg.solve would raise for the whole batch at one singular system.
    """
    width = len(equations)
    doubtful = np.zeros(equations.shape[-1], dtype=bool)
    for j in range(width):
        doubtful |= equations[j, j] < _WEAK_PIVOT
        equations[j, j, doubtful] = 1
        for i in range(j + 1, width):
            equations[i, i:] -= equations[j, i] / equations[j, j] * equations[j, i:]
    solution = equations[:, -1]
    for j in reversed(range(width)):
        solution[j] /= equations[j, j]
        solution[:j] -= equations[:j, j] * solution[j]
    return solution, doubtful
