"""The bootstrap for least squares.

It is this loop from lesson 05, done for thousands of resamples at a time.

>>> from helpers import fit_ols
>>> x, y, rng = np.arange(20), np.sqrt(np.arange(20)), np.random.default_rng(0)
>>> resamples = [rng.integers(20, size=20) for _ in range(300)]
>>> slopes = [fit_ols(x[rows], y[rows]).params["x"] for rows in resamples]
>>> print(f"{np.std(slopes):.2f} {bootstrap_ols(x, y)['x'].std():.2f}")
0.02 0.02
"""

import warnings

import numpy as np
import pandas as pd

from helpers.inputs import Data, coefficient_names, paired, require_count
from helpers.models._resampling import Refitter, pick_rows

MAX_RESAMPLES = 10_000_000
_MAX_UNFIT_SHARE = 0.01


def bootstrap_ols(
    X: Data, y: Data, *, n_resamples: int = 10_000, seed: int | None = 0
) -> pd.DataFrame:
    """Refit least squares on resamples of the rows, drawn with replacement.

    Parameters
    ----------
    X, y : DataFrame, Series or array
        Predictors and response, as for ``fit_ols``.
    n_resamples : int
        How many resamples to draw, up to ten million.
    seed : int
        The same seed gives the same resamples.

    Returns
    -------
    DataFrame
        A row per resample and a column per coefficient, intercept first.
        ``.quantile([0.025, 0.975])`` gives 95% percentile intervals.

    Notes
    -----
    A resample has no fit if it leaves a predictor constant or collinear. Up to 1% of
    them are drawn again, with a warning. More would distort an interval, and raise.

    Examples
    --------
    >>> bootstrap_ols(range(20), np.sqrt(range(20)), n_resamples=500).shape
    (500, 2)
    """
    require_count(n_resamples, "n_resamples")
    if n_resamples > MAX_RESAMPLES:
        raise ValueError(f"n_resamples is limited to {MAX_RESAMPLES:,}. 10,000 is plenty.")
    sample = paired(X, y)
    names, n_rows = coefficient_names(sample.names), len(sample.y)
    rng, refitter = np.random.default_rng(seed), Refitter(sample)

    draws = np.empty((n_resamples, len(names)))
    n_done = n_unfit = 0
    while n_done < n_resamples:
        size = min(refitter.batch_size, n_resamples - n_done)
        picks = pick_rows(rng, size, n_rows)  # each resample is n_rows random row numbers
        fits = refitter.fit_each(picks)  # fit_ols(X[rows], y[rows]), for all of them at once
        draws[n_done : n_done + len(fits)] = fits
        n_done += len(fits)
        n_unfit += size - len(fits)
        if n_unfit > _MAX_UNFIT_SHARE * n_resamples:
            raise ValueError(
                "Over 1% of the resamples cannot be fitted: they leave a predictor constant "
                "or collinear, so no interval from them can be trusted. Merge or drop rare "
                "categories, or collect more rows."
            )
    if n_unfit:
        warnings.warn(
            f"{n_unfit} of {n_resamples} resamples left a predictor constant or collinear "
            "and were drawn again. A coefficient rests on very few rows.",
            stacklevel=2,
        )
    return pd.DataFrame(draws, columns=names, copy=False)
