"""Test inputs and shorthands that several lessons' checks share."""

from typing import Any

import numpy as np
import pandas as pd

import helpers
from helpers.inputs import Data


def points(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return x and y for a few points scattered about a random line."""
    x = rng.uniform(1, 20, rng.integers(8, 16))
    slope = rng.uniform(0.5, 3) * rng.choice([-1, 1])
    return x, rng.uniform(5, 30) + slope * x + rng.normal(0, 5, len(x))


def predictors(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return X, with a few correlated columns, and a y that depends on them."""
    n_rows, n_columns = rng.integers(20, 40), rng.integers(3, 5)
    X = rng.normal(2, 2, (n_rows, n_columns)) + rng.normal(0, 2, (n_rows, 1))
    return X, 4 + X @ rng.normal(0, 1, n_columns) + rng.normal(0, 3, n_rows)


def some_rows(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Return a random half or more of a table's rows, in their order."""
    return table[rng.random(len(table)) < rng.uniform(0.5, 0.8)].reset_index(drop=True)


def actual_and_predicted(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Return actual values, and predictions of them that are noisy and a little high."""
    actual = rng.uniform(10, 50, rng.integers(8, 16))
    return actual, actual + rng.normal(2, 5, len(actual))


def slope_of(X: Data, y: Data) -> float:
    """Return the least-squares slope of X's first column."""
    return helpers.fit_ols(X, y).params.iloc[1]


def r_squared(actual: Data, predicted: Data) -> float:
    """Return R², which many of the checks need."""
    return helpers.regression_metrics(actual, predicted)["R²"]


def rmse(actual: Data, predicted: Data) -> float:
    """Return the root mean squared error."""
    return helpers.regression_metrics(actual, predicted)["RMSE"]


def split(table: pd.DataFrame, rng: np.random.Generator) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return training rows and test rows, about four to one."""
    is_test = rng.random(len(table)) < 0.2
    return table[~is_test], table[is_test]


def either_side(values: Any, share: float) -> np.ndarray:
    """Return the two values between which a percentile lies. Some conventions pick one."""
    return np.array([np.quantile(values, share, method=side) for side in ("lower", "higher")])
