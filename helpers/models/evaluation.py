"""How well a model predicts, and how that depends on its flexibility."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from helpers.inputs import Data, require_count, require_rows, two_columns
from helpers.models.polynomial import fit_polynomial


def regression_metrics(
    y: Data, predicted: Data, *, n_predictors: int | None = None
) -> pd.Series:
    """Return the MAE, MSE, RMSE and R² of some predictions.

    Parameters
    ----------
    y, predicted : Series or array
        Actual values first, then their predictions.
    n_predictors : int, optional
        Give this to add adjusted R², which is meant for training rows.

    Examples
    --------
    >>> regression_metrics([1, 3, 5, 7], [1, 3, 5, 5]).to_dict()
    {'MAE': 0.5, 'MSE': 1.0, 'RMSE': 1.0, 'R²': 0.8}
    """
    predicted, y = two_columns(predicted, y, labels=("predicted", "y"))
    misses = y - predicted
    mse = np.mean(misses**2)
    unexplained = mse / y.var() if np.ptp(y) else np.nan
    metrics = {"MAE": abs(misses).mean(), "MSE": mse, "RMSE": mse**0.5, "R²": 1 - unexplained}
    if n_predictors is not None:
        require_rows(len(y), n_predictors + 1)
        metrics["adjusted R²"] = 1 - unexplained * (len(y) - 1) / (len(y) - n_predictors - 1)
    return pd.Series(metrics)


def validation_curve(
    x: Data, y: Data, degrees: Iterable[int], *, n_folds: int = 10, seed: int = 0
) -> pd.DataFrame:
    """Cross-validate a polynomial of each degree, on the same shuffled folds.

    Returns
    -------
    DataFrame
        A row per degree: the ``training`` and ``validation`` MSE, averaged over folds.
    """
    from sklearn.model_selection import KFold  # imported late: it takes a second

    x, y = two_columns(x, y)
    folds = list(KFold(n_folds, shuffle=True, random_state=seed).split(x))

    def errors(degree: int, train: np.ndarray, held_out: np.ndarray) -> tuple[float, float]:
        fit = fit_polynomial(x[train], y[train], degree)
        return fit.ssr / len(train), np.mean((y[held_out] - fit.predict(x[held_out])) ** 2)

    index = pd.Index(degrees, name="degree")
    means = [np.mean([errors(degree, *fold) for fold in folds], axis=0) for degree in index]
    return pd.DataFrame(means, index, columns=["training", "validation"])


def bias_variance(
    truth: Callable[[np.ndarray], np.ndarray],
    x: Data,
    degrees: Iterable[int],
    *,
    noise: float,
    n_samples: int = 200,
    seed: int = 0,
) -> pd.DataFrame:
    """Split a polynomial's expected squared error into its parts, by simulation.

    Each sample is ``truth(x)`` plus fresh normal noise with standard deviation ``noise``.

    Returns
    -------
    DataFrame
        A row per degree: ``bias²``, ``variance``, ``noise`` and their ``total``, which
        is the expected MSE on new responses at the same x.
    """
    require_count(n_samples, "n_samples", least=2)
    x = np.asarray(x, dtype=float)
    signal = truth(x)
    samples = signal + np.random.default_rng(seed).normal(0, noise, (n_samples, len(x)))

    def parts(degree: int) -> tuple[float, float, float]:
        curves = np.array([fit_polynomial(x, y, degree).fittedvalues for y in samples])
        return np.mean((curves.mean(axis=0) - signal) ** 2), curves.var(axis=0).mean(), noise**2

    index = pd.Index(degrees, name="degree")
    table = pd.DataFrame(map(parts, index), index, columns=["bias²", "variance", "noise"])
    return table.assign(total=table.sum(axis=1))
