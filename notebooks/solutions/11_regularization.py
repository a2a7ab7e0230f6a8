"""Checks for exercises 11: ridge, lasso and elastic net."""

import numpy as np
import pandas as pd

from helpers import coefficient_path, load_penguins
from helpers.exercises import Choice, Task
from helpers.exercises.samples import predictors, some_rows

_SIZES = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]


def _ridge(X: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    """Ridge is least squares with a made-up row for each slope, pulling it to zero."""
    pulls = np.sqrt(alpha) * np.eye(X.shape[1])
    return np.linalg.lstsq(np.r_[X, pulls], np.r_[y, np.zeros(len(pulls))])[0]


def _centred_ridge(X: np.ndarray, y: np.ndarray, alpha: float) -> np.ndarray:
    return _ridge(X - X.mean(axis=0), y - y.mean(), alpha)


def _slopes(penguins: pd.DataFrame, alpha: float, scale: bool, model: str) -> pd.Series:
    X = penguins[_SIZES] / (penguins[_SIZES].std(ddof=0) if scale else 1)
    return coefficient_path(X, penguins["body_mass_g"], [alpha], model=model).iloc[0]


EXERCISES = [
    Choice(
        id="11-change-of-units",
        solution="a",
        mistakes={
            "b": "That is true of least squares. A penalty sees only the slope's size, "
            "and that depends on the units.",
            "c": "Follow the slope: per kilometre it must be a thousand times what it was "
            "per metre. Is that cheaper or dearer?",
            "d": "A penalty does not rescale the other columns. They may even gain the "
            "credit that distance loses.",
        },
        hints=[
            "To give the same predictions, what must happen to the slope?",
            "Lasso charges for the size of each slope.",
        ],
        takeaway="Without standardizing, the units decide who pays.",
    ),
    Task(
        id="11-soft-threshold",
        inputs=lambda rng: (rng.normal(0, 3, 12), rng.uniform(1, 2)),
        solution=lambda slopes, alpha: slopes - np.clip(slopes, -alpha, alpha),
        mistakes={
            "Small slopes are zeroed, but the others are left as they were. Lasso shrinks "
            "those too.": lambda slopes, alpha: slopes * (abs(slopes) > alpha),
            "Small slopes overshoot zero and change sign. They should stop there.": (
                lambda slopes, alpha: slopes - alpha * np.sign(slopes)
            ),
            "Negative slopes have lost their sign.": (
                lambda slopes, alpha: np.maximum(abs(slopes) - alpha, 0)
            ),
            "Every negative slope becomes zero. Shrink the size, then put the sign back.": (
                lambda slopes, alpha: np.maximum(slopes - alpha, 0)
            ),
            "This takes alpha off every slope, which moves negative ones away from zero.": (
                lambda slopes, alpha: slopes - alpha
            ),
        },
        hints=[
            "Treat the size and the sign separately: np.abs and np.sign.",
            "Python's max cannot compare a whole array with 0. np.maximum can.",
        ],
    ),
    Task(
        id="11-ridge-slopes",
        inputs=lambda rng: (*predictors(rng), rng.uniform(5, 50)),
        solution=_centred_ridge,
        mistakes={
            "This forces the fit through the origin. Centre the columns first.": _ridge,
            "This penalizes the intercept too, which should go free.": (
                lambda X, y, alpha: _ridge(np.c_[X, np.ones(len(X))], y, alpha)[:-1]
            ),
            "This uses n times alpha, which is ElasticNet's convention and not Ridge's.": (
                lambda X, y, alpha: _centred_ridge(X, y, alpha * len(y))
            ),
            "X.mean() of an array is one number for the whole table. Pass axis=0.": (
                lambda X, y, alpha: _ridge(X - X.mean(), y - y.mean(), alpha)
            ),
            "Only y is centred. Each column of X needs it too.": (
                lambda X, y, alpha: _ridge(X, y - y.mean(), alpha)
            ),
            "This adds alpha to every entry. It belongs on the diagonal: alpha * np.eye(p).": (
                lambda X, y, alpha: np.linalg.solve(
                    (len(y) - 1) * np.cov(X.T) + alpha, (X - X.mean(axis=0)).T @ y
                )
            ),
            "These slopes are for standardized columns. Centre them, but don't scale them.": (
                lambda X, y, alpha: _centred_ridge(X / X.std(axis=0), y, alpha)
            ),
        },
        hints=[
            "The lesson's formula had no intercept. What had been done to its data?",
            "X.mean(axis=0) gives the mean of each column.",
            "Use np.linalg.solve, with alpha * np.eye(p) added to the matrix.",
        ],
    ),
    Task(
        id="11-lasso-on-penguins",
        example=lambda: (load_penguins().dropna(), 25),
        inputs=lambda rng: (some_rows(load_penguins().dropna(), rng), rng.uniform(5, 150)),
        solution=lambda birds, alpha: _slopes(birds, alpha, True, "lasso"),
        mistakes={
            "These slopes are per millimetre. Standardize the predictors first.": (
                lambda birds, alpha: _slopes(birds, alpha, False, "lasso")
            ),
            "These are ridge's slopes.": (
                lambda birds, alpha: _slopes(birds, alpha, True, "ridge")
            ),
            "This rescales the slopes after the fit. The penalty has to see standardized "
            "columns.": (
                lambda birds, alpha: _slopes(birds, alpha, False, "lasso") * birds[_SIZES].std()
            ),
            "Every slope is zero, as when the mass is standardized too. Leave it in grams.": (
                lambda birds, alpha: np.zeros(3)
            ),
        },
        hints=[
            "StandardScaler().fit_transform(X) standardizes the three columns.",
            "Leave the response in grams. A fitted Lasso keeps its slopes in coef_.",
        ],
        parts=_SIZES,
        takeaway="At alpha 25, the slopes are {:.0f}, {:z.0f} and {:.0f} g.",
        rtol=0.01,
        atol=2,
    ),
]
