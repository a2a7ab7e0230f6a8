"""Checks for exercises 03: least squares and R²."""

import numpy as np
import pandas as pd

from helpers import load_auto
from helpers.exercises import Choice, Task
from helpers.exercises.samples import actual_and_predicted, points, r_squared, some_rows


def _old_and_new(cars: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return cars[cars["year"] < 76], cars[cars["year"] >= 80]


def _score(fitted: pd.DataFrame, scored: pd.DataFrame) -> float:
    line = np.polyfit(fitted["weight"], fitted["mpg"], 1)
    return r_squared(scored["mpg"], np.polyval(line, scored["weight"]))


EXERCISES = [
    Choice(
        id="03-negative-score",
        solution="d",
        mistakes={
            "a": "That takes the name too literally. R² is 1 - RSS/TSS, and nothing "
            "stops RSS from being the larger on new rows.",
            "b": "That confuses R² with r. A falling line that fits well has a high R².",
            "c": "A bigger RSS does lower R². But what must RSS exceed to take it below 0?",
        },
        hints=[
            "Write down the definition of R². When is it below zero?",
            "TSS is the loss of a particular, very lazy, model.",
        ],
        takeaway="R² is a comparison with the mean, and a model can lose it.",
    ),
    Task(
        id="03-rss",
        inputs=lambda rng: (*points(rng), rng.uniform(5, 30), rng.uniform(-3, 3)),
        solution=lambda x, y, b0, b1: np.linalg.norm(y - b0 - b1 * x) ** 2,
        mistakes={
            "This adds first and squares afterwards, so the misses still cancel.": (
                lambda x, y, b0, b1: np.sum(y - b0 - b1 * x) ** 2
            ),
            "This is the mean of the squares. The RSS is their sum.": (
                lambda x, y, b0, b1: np.mean((y - b0 - b1 * x) ** 2)
            ),
            "This adds absolute values, which is a different loss.": (
                lambda x, y, b0, b1: np.sum(abs(y - b0 - b1 * x))
            ),
            "This adds the misses without squaring them, so they cancel.": (
                lambda x, y, b0, b1: np.sum(y - b0 - b1 * x)
            ),
            "This is the TSS, the loss of guessing the mean. Score the line.": (
                lambda x, y, b0, b1: np.sum((y - y.mean()) ** 2)
            ),
        },
        hints=[
            "Read the name backwards: the squares, their sum, of the residuals.",
            "Compute the residuals, square them with ** 2, and only then call .sum().",
        ],
    ),
    Task(
        id="03-r-squared",
        inputs=actual_and_predicted,
        solution=r_squared,
        mistakes={
            "This is RSS/TSS, the share of the loss that remains.": (
                lambda y, predicted: 1 - r_squared(y, predicted)
            ),
            "This is the squared correlation. It equals R² only for a least-squares fit "
            "on its own rows, and cannot see predictions that are all too high.": (
                lambda y, predicted: np.corrcoef(y, predicted)[0, 1] ** 2
            ),
            "This TSS measures the spread of the predictions, not of the actual values.": (
                lambda y, predicted: r_squared(predicted, y)
            ),
            "This is the predictions' spread over the actual values'. That equals R² only "
            "for a least-squares fit on its own rows.": (
                lambda y, predicted: (
                    np.sum((predicted - y.mean()) ** 2) / np.sum((y - y.mean()) ** 2)
                )
            ),
            "This TSS is measured from zero. The baseline guesses the mean.": (
                lambda y, predicted: 1 - np.sum((y - predicted) ** 2) / (y @ y)
            ),
        },
        hints=[
            "You need two sums of squared misses: the model's and the baseline's.",
            "The baseline predicts y.mean() for every row.",
            "Divide the model's sum by the baseline's, and take that from 1.",
        ],
    ),
    Task(
        id="03-score-on-new-cars",
        example=lambda: _old_and_new(load_auto()),
        inputs=lambda rng: _old_and_new(some_rows(load_auto(), rng)),
        solution=_score,
        mistakes={
            "This is the R² on the old cars. A fit's rsquared is for its own rows.": (
                lambda old, new: _score(old, old)
            ),
            "This is the R² of a fresh line through the new cars, which a squared correlation "
            "gives too. The old line is the one on trial.": (lambda old, new: _score(new, new)),
            "This TSS is measured from the old cars' mean. R² uses the scored rows' own.": (
                lambda old, new: (
                    1
                    - (1 - _score(old, new))
                    * np.var(new["mpg"])
                    / np.mean((new["mpg"] - old["mpg"].mean()) ** 2)
                )
            ),
            "This fits the new cars and scores the old.": lambda old, new: _score(new, old),
        },
        hints=[
            "Fit on one table, predict for the other, and compare with its real mpg.",
            'fit.predict(new["weight"]) gives the predictions.',
            'Both RSS and TSS come from new["mpg"].',
        ],
        takeaway="The line from 1970-75 scores R² = {:.2f} on the cars of 1980-82.",
    ),
]
