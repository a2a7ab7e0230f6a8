"""The linear algebra under every least-squares fit.

Columns are centred and scaled, so that units and offsets cannot cost accuracy. The
design matrix Z is then factored as Z = QR, with Q's columns perpendicular and R a small
triangle. R holds all that a fit needs, and loses half as many digits as ZᵀZ would.
"""

from collections.abc import Hashable, Iterator

import numpy as np
from scipy.linalg import qr, solve_triangular

from helpers.inputs import Sample, listed, require_rows, require_variation

_BLOCK_CELLS = 48_000  # a block of rows this large stays in the processor's cache
_ROWS_PER_COLUMN = 8  # but a block must be tall, or its triangle is hardly smaller
_CENTRE_STEPS = 1024  # a column's centre is rounded to one of this many steps of its scale
_ROUNDING_MARGIN = 16  # how many times its typical size a rounding error may reach


class Design:
    """How to turn rows of predictors into rows of the scaled design matrix Z."""

    def __init__(self, X: np.ndarray, names: list[Hashable], intercept: bool = True):
        self.names, self.intercept = names, intercept
        self.first_slope = 1 if intercept else 0
        self.width = self.first_slope + X.shape[1]
        require_rows(len(X), self.width)
        low, high = X.min(axis=0), X.max(axis=0)
        size = np.maximum(-low, high)
        spread = high - low if intercept else size
        require_variation(spread, names)
        # Numbers that are round in binary shift and scale a column with the least rounding.
        self.scale = 2 ** np.ceil(np.log2(spread))
        step = self.scale / _CENTRE_STEPS
        self.centre = step * np.round(X.mean(axis=0) / step) if intercept else 0.0
        # How far rounding may have moved each column of Z.
        self.rounding = np.full(self.width, np.finfo(float).eps * np.sqrt(len(X)))
        self.rounding[self.first_slope :] *= size / self.scale

    def matrix(self, X: np.ndarray, y: np.ndarray | None = None) -> np.ndarray:
        """Return Z for these rows, with y as a last column if it is given."""
        Z = np.empty((len(X), self.width if y is None else self.width + 1), order="F")
        Z[:, : self.first_slope] = 1
        predictors = Z[:, self.first_slope : self.width]
        np.subtract(X, self.centre, out=predictors)
        predictors /= self.scale
        if y is not None:
            Z[:, -1] = y
        return Z

    def blocks(self, n_rows: int) -> Iterator[slice]:
        """Cut the rows into blocks, so that Z never has to exist all at once."""
        step = max(_BLOCK_CELLS // self.width, _ROWS_PER_COLUMN * self.width)
        return (slice(start, start + step) for start in range(0, max(n_rows, 1), step))

    def times(self, X: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Return Z @ weights."""
        return np.concatenate([self.matrix(X[rows]) @ weights for rows in self.blocks(len(X))])

    def triangle(self, X: np.ndarray, y: np.ndarray | None = None) -> np.ndarray:
        """Return R. With y, its last column is Qᵀy."""
        triangles = [
            np.linalg.qr(self.matrix(X[rows], None if y is None else y[rows]), mode="r")
            for rows in self.blocks(len(X))
        ]
        if len(triangles) == 1:
            return np.asarray(triangles[0])
        return np.asarray(np.linalg.qr(np.vstack(triangles), mode="r"))

    def to_raw_units(self) -> np.ndarray:
        """Return the matrix that turns Z's coefficients into X's."""
        convert = np.eye(self.width)
        convert[:, self.first_slope :] /= self.scale
        if self.intercept:
            convert[0, 1:] = -self.centre / self.scale
        return convert

    def unexplained(self, R: np.ndarray) -> np.ndarray:
        """Return the length of what is left of each column of Z, regressed on all the others.

        It is exactly 0 for a column in a relation that holds up to rounding.
        """
        # Measured in rounding errors, and with the most independent columns put first.
        R, order = qr(R / self.rounding, mode="r", pivoting=True, check_finite=False)
        rank = np.count_nonzero(abs(R.diagonal()) > _ROUNDING_MARGIN)
        inverse = _inverse(R[:rank, :rank])
        # Column j of the inverse holds the mix of columns that leaves a length of 1.
        is_rounding = _ROUNDING_MARGIN * abs(inverse).sum(axis=0) >= 1
        rank = is_rounding.argmax() if is_rounding.any() else rank
        inverse = inverse[:rank, :rank]

        left = 1 / np.linalg.norm(inverse, axis=1)
        # Each later column is a mix of the first ones. Which of those does it really need?
        mixes = abs(inverse @ R[:rank, rank:])
        is_needed = mixes * left[:, None] > _ROUNDING_MARGIN * (1 + mixes.sum(axis=0))
        lengths = np.zeros(self.width)
        lengths[order[:rank]] = np.where(is_needed.any(axis=1), 0, left)
        return lengths * self.rounding


class Solution:
    """The least-squares ``coefficients`` of a sample, and what follows from them."""

    def __init__(self, sample: Sample, intercept: bool = True):
        X, y = sample.X, sample.y
        self.design = design = Design(X, sample.names, intercept)
        self.level = y[0] + (y - y[0]).mean() if intercept else 0.0  # exact if y is constant
        triangle = design.triangle(X, y - self.level)
        R = triangle[:-1, :-1]
        if not (left := design.unexplained(R)).all():
            tangled = np.flatnonzero(left[design.first_slope :] == 0)
            raise ValueError(
                f"Exactly collinear columns: {listed(sample.names[j] for j in tangled)}. One "
                "can be computed from the rest (or is constant, up to rounding), so their "
                "effects cannot be told apart. Drop one; for dummies, use drop_first=True."
            )
        self.inverse = _inverse(R)  # Z @ inverse is Q
        self._weights = solve_triangular(R, triangle[:-1, -1], check_finite=False)
        self.coefficients = design.to_raw_units() @ self._weights
        self.coefficients[0] += self.level

    def predict(self, X: np.ndarray) -> np.ndarray:
        """Return the fitted value of each row."""
        return self.level + self.design.times(X, self._weights)

    def residuals(self, X: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Return y - predict(X), without losing digits to a large y."""
        return y - self.level - self.design.times(X, self._weights)

    def sensitivity(self) -> np.ndarray:
        """Return each coefficient's standard error per unit of noise: √diag((XᵀX)⁻¹)."""
        return np.hypot.reduce(self.design.to_raw_units() @ self.inverse, axis=1, initial=0)

    def leverage(self, X: np.ndarray) -> np.ndarray:
        """Return the squared length of each row of Q."""
        blocks = (self.design.matrix(X[at]) @ self.inverse for at in self.design.blocks(len(X)))
        return np.concatenate([np.einsum("ij,ij->i", Q, Q) for Q in blocks])


def _inverse(R: np.ndarray) -> np.ndarray:
    return solve_triangular(R, np.eye(len(R)), check_finite=False)
