"""Checks for exercises 10: overfitting and cross-validation."""

import numpy as np
import pandas as pd

from helpers import fit_ols, load_auto, validation_curve
from helpers.exercises import Choice, Task
from helpers.exercises.samples import points


def _left_out_misses(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    fit = fit_ols(x, y)
    return fit.resid.to_numpy() / (1 - fit.leverage(x))


def _curve(cars: pd.DataFrame) -> pd.DataFrame:
    return validation_curve(cars["horsepower"], cars["mpg"], range(1, 9))


def _simplest(errors: pd.Series, slack: float) -> int:
    return errors.index[errors <= (1 + slack) * errors.min()][0]


def _near_best(cars: pd.DataFrame, times: float = 1, plus: float = 0) -> pd.Index:
    errors = _curve(cars)["validation"]
    return errors.index[errors <= times * errors.min() + plus]


EXERCISES = [
    Choice(
        id="10-what-will-help",
        solution="d",
        mistakes={
            "a": "More rows close a gap between the two errors, and there is no gap.",
            "b": "A stiffer model cures variance. This one cannot even fit its own rows.",
            "c": "More folds measure the error a little better. They do not lower it.",
        },
        hints=[
            "Is there a gap between the two errors? What would a gap have meant?",
            "Both errors are high. Is that the mark of bias or of variance?",
        ],
        takeaway="High errors with no gap call for a better model, not for more rows.",
    ),
    Task(
        id="10-bias-and-variance",
        inputs=lambda rng: (rng.normal(rng.uniform(3, 9), 2, 12), rng.uniform(0, 2)),
        solution=lambda guesses, truth: ((guesses.mean() - truth) ** 2, guesses.var()),
        mistakes={
            "The first number is the whole mean squared error. Average the predictions "
            "before you compare them with the truth.": (
                lambda guesses, truth: (np.mean((guesses - truth) ** 2), guesses.var())
            ),
            "The first number is the bias. It has yet to be squared.": (
                lambda guesses, truth: (guesses.mean() - truth, guesses.var())
            ),
            "The second number is a standard deviation, not a variance.": (
                lambda guesses, truth: ((guesses.mean() - truth) ** 2, guesses.std())
            ),
            "This variance divides by n - 1. The parts add up exactly only with n.": (
                lambda guesses, truth: ((guesses.mean() - truth) ** 2, guesses.var(ddof=1))
            ),
            "This variance is measured from the truth. Measure it from the predictions' "
            "mean.": (
                lambda guesses, truth: (
                    (guesses.mean() - truth) ** 2,
                    np.mean((guesses - truth) ** 2),
                )
            ),
        },
        parts=("bias", "variance"),
        hints=[
            "Bias compares the average prediction with the truth.",
            "Variance compares the predictions with their own average, and needs no truth.",
        ],
    ),
    Task(
        id="10-leave-one-out",
        inputs=points,
        solution=lambda x, y: np.mean(_left_out_misses(x, y) ** 2),
        mistakes={
            "This is the training MSE. Each row must be missing from the fit that "
            "predicts it.": lambda x, y: fit_ols(x, y).ssr / len(y),
            "This is the sum of the squared misses. Average them.": (
                lambda x, y: np.sum(_left_out_misses(x, y) ** 2)
            ),
            "This is negative. scikit-learn flips the sign of errors, so flip it back.": (
                lambda x, y: -np.mean(_left_out_misses(x, y) ** 2)
            ),
            "This is the last fold's error alone. Keep every fold's.": (
                lambda x, y: _left_out_misses(x, y)[-1] ** 2
            ),
            "This averages the sizes of the misses. Square them.": lambda x, y: np.mean(
                abs(_left_out_misses(x, y))
            ),
            "Each fit is scored on all the rows. Score it only on the one that it left out.": (
                lambda x, y: np.mean(
                    [
                        (y - fit_ols(np.delete(x, i), np.delete(y, i)).predict(x)) ** 2
                        for i in range(len(x))
                    ]
                )
            ),
        },
        hints=[
            "Loop over the row numbers. np.delete(x, i) is x without row i.",
            "Fit to what is left, predict at [x[i]], and save the squared miss.",
        ],
    ),
    Task(
        id="10-simplest-good-degree",
        example=lambda: (load_auto(), 0.03),
        inputs=lambda rng: (
            load_auto().sample(150, random_state=rng),
            rng.choice([0.01, 0.05, 0.4]),
        ),
        solution=lambda cars, slack: _simplest(_curve(cars)["validation"], slack),
        mistakes={
            "This is the outright winner. Look for the simplest that nearly ties it.": (
                lambda cars, slack: _curve(cars)["validation"].idxmin()
            ),
            "This judges by training error, which favours flexible models.": (
                lambda cars, slack: _simplest(_curve(cars)["training"], slack)
            ),
            "This is a position, counted from 0. The degree is in the index.": (
                lambda cars, slack: _simplest(_curve(cars)["validation"], slack) - 1
            ),
            "This adds the slack to the best error. It is a share of that error.": (
                lambda cars, slack: _near_best(cars, plus=slack).min()
            ),
            "This is the highest degree that is good enough. The lowest is the simplest.": (
                lambda cars, slack: _near_best(cars, times=1 + slack).max()
            ),
        },
        hints=[
            'Take the "validation" column of validation_curve. Its index is the degree.',
            "Keep the entries that are at most (1 + slack) times the smallest.",
            "The answer is the lowest degree in what is left: .index.min().",
        ],
        takeaway="For all the cars, degree {} comes within 3% of the best.",
    ),
]
