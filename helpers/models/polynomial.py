"""Polynomial least squares.

It is ordinary least squares on x, x², x³ and so on. At a high degree those columns look so
alike that rounding would decide the fit, so ``Powers`` swaps each for the part of it that
the lower powers cannot predict. The curve is the same.

>>> from helpers import fit_ols
>>> x, y = np.array([0, 1, 2, 3, 4]), np.array([1, 0, 3, 8, 9])
>>> np.allclose(fit_polynomial(x, y, 2).resid, fit_ols({"x": x, "x²": x**2}, y).resid)
True
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers import inputs
from helpers.inputs import Data
from helpers.models._arnoldi import Powers

MAX_DEGREE = 200


def fit_polynomial(x: Data, y: Data, degree: int) -> PolynomialFit:
    """Fit a polynomial in x to y by least squares.

    Parameters
    ----------
    x, y : Series or array
        One predictor, in any units, and the response.
    degree : int
        The highest power: 0 is the mean, 1 a line, 2 a parabola. At most 200.

    Returns
    -------
    PolynomialFit
        With ``predict(x)``, ``resid``, ``ssr`` and ``rsquared``.

    Examples
    --------
    >>> fit_polynomial([0, 1, 2, 3], [0, 1, 4, 9], degree=2).predict(5).round(2)
    array([25.])
    """
    inputs.require_count(degree, "degree", least=0)
    if degree > MAX_DEGREE:
        raise ValueError(f"degree is limited to {MAX_DEGREE}. For more bends, use a spline.")
    sample = inputs.paired(x, y, labels=("x", "y"))
    x, y = inputs.one_column(sample.X), sample.y
    if degree:
        inputs.require_variation(np.ptp(sample.X, axis=0), sample.names)

    powers = Powers(x, degree)  # 1, x, x²…, each with its overlap with the others removed
    columns, deviations = powers.of(x), y - y.mean()
    # Columns that don't overlap can each be fitted on their own.
    weights = deviations @ columns / len(y)
    weights[0] += y.mean()

    fitted = pd.Series(columns @ weights, sample.index)
    resid = y - fitted
    rss, tss = float(resid @ resid), deviations @ deviations
    rsquared = 1 - rss / tss if np.ptp(y) else np.nan
    return PolynomialFit(degree, fitted, resid, rss, rsquared, powers, weights)


@dataclass(repr=False, eq=False)
class PolynomialFit:
    """What ``fit_polynomial`` returns. Its attributes are named as in ``OLSFit``."""

    degree: int
    fittedvalues: pd.Series
    resid: pd.Series
    ssr: float
    rsquared: float
    _powers: Powers
    _weights: np.ndarray

    def __repr__(self) -> str:
        return f"Polynomial of degree {self.degree}, R² = {self.rsquared:.3f}"

    def predict(self, x: Data | float) -> np.ndarray:
        """Return the curve's height at each x."""
        values = inputs.one_column(inputs.as_numbers(inputs.as_frame(x)))
        return self._powers.of(values) @ self._weights
