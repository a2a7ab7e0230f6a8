"""Ordinary least squares.

The whole fit is one line of NumPy, as in lesson 06b. ``Solution`` gets the same answer, and
keeps its digits when columns are huge, tiny or nearly alike.

>>> x, y = np.array([1, 2, 3, 4]), np.array([2, 3, 7, 8])
>>> X = np.column_stack([np.ones(4), x])
>>> np.linalg.lstsq(X, y)[0].round(2).tolist()
[-0.5, 2.2]
>>> fit_ols(x, y).params.round(2).tolist()
[-0.5, 2.2]
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.inputs import Data, coefficient_names, has_names, paired, rows_like
from helpers.models._design import Solution


def fit_ols(X: Data, y: Data, *, intercept: bool = True) -> OLSFit:
    """Fit y to the columns of X by ordinary least squares.

    Parameters
    ----------
    X : DataFrame, Series or array
        The predictors, a row per observation. Don't add a column of ones.
    y : Series or array
        The response.
    intercept : bool
        If False the fit passes through the origin, and R² compares it with zero
        instead of with the mean.

    Returns
    -------
    OLSFit
        With ``params``, ``bse``, ``resid``, ``rsquared``, ``predict(X)`` and more.

    Examples
    --------
    >>> fit_ols([1, 2, 3], [3, 5, 7]).params.round(2).tolist()
    [1.0, 2.0]
    """
    sample = paired(X, y)
    names = coefficient_names(sample.names) if intercept else sample.names
    solution = Solution(sample, intercept)  # the coefficients with the smallest RSS

    resid = solution.residuals(sample.X, sample.y)
    baseline_misses = sample.y - solution.level  # the level is y's mean, or 0
    rss, tss = float(resid @ resid), float(baseline_misses @ baseline_misses)
    unexplained = rss / tss if tss else np.nan

    n_rows = len(resid)
    df_resid = n_rows - len(names)
    df_baseline = n_rows - 1 if intercept else n_rows
    noise = np.sqrt(rss / df_resid)
    params = pd.Series(solution.coefficients, names)
    return OLSFit(
        params=params,
        bse=pd.Series(noise * solution.sensitivity(), params.index.view()),
        fittedvalues=pd.Series(sample.y - resid, sample.index),
        resid=pd.Series(resid, sample.index),
        ssr=rss,
        rsquared=1 - unexplained,
        rsquared_adj=1 - unexplained * df_baseline / df_resid,
        nobs=n_rows,
        df_resid=df_resid,
        _solution=solution,
        _by_name=has_names(X),
    )


@dataclass(repr=False, eq=False)
class OLSFit:
    """What ``fit_ols`` returns. Its attributes have the names that statsmodels uses.

    Attributes
    ----------
    params : Series
        The coefficients, intercept first.
    bse : Series
        The coefficients' standard errors.
    fittedvalues : Series
        Each row's prediction.
    resid : Series
        Each row's actual value minus its prediction.
    ssr : float
        The residual sum of squares.
    rsquared : float
        R², the share of the baseline's squared error that the fit removes.
    rsquared_adj : float
        R² with a fee for each predictor.
    nobs : int
        The number of rows.
    df_resid : int
        The number of rows, minus the number of coefficients.
    """

    params: pd.Series
    bse: pd.Series
    fittedvalues: pd.Series
    resid: pd.Series
    ssr: float
    rsquared: float
    rsquared_adj: float
    nobs: int
    df_resid: int
    _solution: Solution
    _by_name: bool

    def __repr__(self) -> str:
        table = pd.DataFrame({"coefficient": self.params, "standard error": self.bse})
        body = table.to_string(float_format="{:.4g}".format)
        return f"Least squares on {self.nobs:,} rows, R² = {self.rsquared:.3f}\n{body}"

    def predict(self, X: Data | float) -> np.ndarray:
        """Predict y for new rows.

        Parameters
        ----------
        X : DataFrame, dict, Series or array
            Named columns are matched by name, and others are ignored. An array's
            columns must be in the order of the fit.
        """
        return self._solution.predict(rows_like(X, self._solution.design.names, self._by_name))

    def leverage(self, X: Data | float) -> np.ndarray:
        """Return how unusual each row of X is among the rows that were fitted."""
        return self._solution.leverage(rows_like(X, self._solution.design.names, self._by_name))

    def conf_int(self, alpha: float = 0.05) -> pd.DataFrame:
        """Return each coefficient's confidence interval: 95% for ``alpha=0.05``."""
        from scipy.special import stdtrit  # t's quantiles, imported late to start sooner

        if not 0 < alpha < 1:
            raise ValueError(f"alpha must lie between 0 and 1, not {alpha}. For 95%, use 0.05.")
        margin = stdtrit(self.df_resid, 1 - alpha / 2) * self.bse
        return pd.DataFrame({"low": self.params - margin, "high": self.params + margin})
