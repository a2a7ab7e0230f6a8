"""Which columns overlap, and which rows a fit leans on.

Both are defined by fitting again and again, as below. The functions take shortcuts, which
give the same numbers from a single fit.

>>> from helpers import fit_ols
>>> a, b = np.array([1, 2, 3, 5, 9]), np.array([2, 1, 4, 4, 6])
>>> np.allclose(vif({"a": a, "b": b})["a"], 1 / (1 - fit_ols(b, a).rsquared))
True
>>> fit, without_first = fit_ols(a, b), fit_ols(a[1:], b[1:])
>>> moved = ((fit.predict(a) - without_first.predict(a)) ** 2).sum()
>>> np.allclose(influence(a, b)["cooks_distance"][0], moved / (2 * fit.ssr / fit.df_resid))
True
"""

import numpy as np
import pandas as pd

from helpers.inputs import Data, as_frame, as_numbers, coefficient_names, paired, require_rows
from helpers.models._design import Design, Solution

_FULL_LEVERAGE = 1 - 1e-12  # a leverage above this is 1, up to rounding
_PERFECT_FIT = 1e-26  # and an RSS below this share of the TSS is 0


def vif(X: Data) -> pd.Series:
    """Return each predictor's variance inflation factor, 1 / (1 - R²).

    That R² is for predicting the column from all the others, with an intercept. A VIF of
    1 means no overlap, and exactly collinear columns get infinity.

    Parameters
    ----------
    X : DataFrame or array
        The predictors. Don't add a column of ones.

    Examples
    --------
    >>> vif({"a": [1, 2, 3, 4], "b": [1, 3, 2, 4]}).round(2).to_dict()
    {'a': 2.78, 'b': 2.78}
    """
    frame = as_frame(X)
    values = as_numbers(frame)
    design = Design(values, list(frame.columns))
    # A few rows with the same sums of products as the table. The first holds only the means.
    R = design.triangle(values)

    tss = (R[1:, 1:] ** 2).sum(axis=0)  # of each column, around its mean
    rss = design.unexplained(R)[1:] ** 2  # of each column, regressed on the others
    factors = np.divide(tss, rss, out=np.full_like(tss, np.inf), where=rss > 0)
    return pd.Series(factors, frame.columns, name="VIF")


def influence(X: Data, y: Data) -> pd.DataFrame:
    """Measure how much each row sways the least-squares fit of y to X.

    Returns
    -------
    DataFrame
        ``leverage``: how unusual the row's predictors are, from 0 to 1.
        ``studentized_residual``: its miss, in standard errors of a fit without it.
        ``cooks_distance``: how far all the predictions move when it is left out.
        The last two are NaN where they have no meaning: for a row with leverage 1,
        without which there is no fit, and for a fit with no residuals at all.
    """
    sample = paired(X, y)
    n_rows, n_coefficients = len(sample.y), len(coefficient_names(sample.names))
    require_rows(n_rows, n_coefficients, spare=2)
    solution = Solution(sample)
    resid, leverage = solution.residuals(sample.X, sample.y), solution.leverage(sample.X)
    rss, df_resid = resid @ resid, n_rows - n_coefficients
    meaningful = (leverage < _FULL_LEVERAGE) & (rss > _PERFECT_FIT * n_rows * sample.y.var())
    room = np.where(meaningful, 1 - leverage, np.nan)

    drop_in_rss = resid**2 / room  # when that row is left out
    variance_without = (rss - drop_in_rss).clip(min=0) / (df_resid - 1)
    with np.errstate(divide="ignore"):  # infinite if all the other rows fit exactly
        studentized = resid / np.sqrt(variance_without * room)
    cooks = drop_in_rss * leverage / room / (n_coefficients * rss / df_resid)
    columns = {
        "leverage": leverage,
        "studentized_residual": studentized,
        "cooks_distance": cooks,
    }
    return pd.DataFrame(columns, sample.index)
