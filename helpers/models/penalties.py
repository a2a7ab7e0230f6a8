"""Penalized coefficients for a whole range of alphas at once.

It is this loop, made quick by sharing the work between the alphas.

>>> from sklearn.linear_model import Lasso
>>> X, y, alphas = [[1, 0], [2, 1], [3, 1], [4, 0]], [1, 5, 7, 6], [2, 1, 0.1]
>>> one_by_one = [Lasso(alpha).fit(X, y).coef_ for alpha in alphas]
>>> np.allclose(coefficient_path(X, y, alphas), one_by_one)
True
"""

import numpy as np
import pandas as pd

from helpers.inputs import Data, paired
from helpers.models._paths import condense, net_slopes, ridge_slopes


def coefficient_path(X: Data, y: Data, alphas: Data, *, model: str = "lasso") -> pd.DataFrame:
    """Fit a penalized regression at each alpha.

    Parameters
    ----------
    X, y : DataFrame, Series or array
        Predictors and response. X is used as it is, so standardize it first.
    alphas : array
        Strengths of the penalty, as scikit-learn's ``Lasso`` or ``Ridge`` counts them.
    model : {"lasso", "ridge"}

    Returns
    -------
    DataFrame
        The slopes: a row per alpha, from the largest down, and a column per predictor.

    Examples
    --------
    >>> coefficient_path([-1, 1], [-3, 3], alphas=[4, 1])["x"].round(2).to_dict()
    {4.0: 0.0, 1.0: 2.0}
    """
    if model not in ("lasso", "ridge"):
        raise ValueError(f"There is no model {model!r}. Pick 'lasso' or 'ridge'.")
    alphas = np.sort(np.asarray(alphas, dtype=float).ravel())[::-1]
    if not (len(alphas) and (alphas > 0).all()):
        raise ValueError("Give one or more alphas, all above 0. For no penalty, use fit_ols.")
    sample = paired(X, y)
    X, y = condense(sample.X, sample.y)  # centred, which spares the intercept any penalty
    if model == "ridge":
        slopes = ridge_slopes(X, y, alphas)  # each minimizes RSS + alpha * Σb²
    else:
        # Each minimizes RSS / 2n + alpha * Σ|b|.
        slopes = net_slopes(X, y, alphas, l1_ratio=1.0, n_rows=len(sample.y))
    return pd.DataFrame(slopes, pd.Index(alphas, name="alpha"), sample.names)
