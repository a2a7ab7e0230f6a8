"""Checks for exercises 02: the baseline and simple regression."""

import numpy as np
import pandas as pd

from helpers import load_penguins
from helpers.exercises import Choice, Task
from helpers.exercises.samples import points, slope_of, some_rows


def _through_means(x: np.ndarray, y: np.ndarray, slope: float) -> tuple[float, float]:
    return y.mean() - slope * x.mean(), slope


def _columns(penguins: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    return penguins["flipper_length_mm"], penguins["body_mass_g"]


EXERCISES = [
    Choice(
        id="02-reading-a-slope",
        solution="b",
        mistakes={
            "a": "That is a claim about cause. The line compares different flats; it does "
            "not know what building work would do to one.",
            "c": "That gives the slope the wrong units. It is in euros per square metre, "
            "not per cent.",
            "d": "That reads the slope as a correlation. A slope's size depends on its "
            "units, and says nothing about how tight the cloud is.",
        },
        hints=[
            "A slope's units are those of y per one unit of x.",
            "Were any flats changed to get these data, or only observed?",
        ],
        takeaway="A slope compares averages, in units of y per unit of x.",
    ),
    Task(
        id="02-fit-line",
        inputs=points,
        solution=lambda x, y: np.polyfit(x, y, 1)[::-1],
        mistakes={
            "The right numbers in the wrong order: the intercept comes first.": (
                lambda x, y: np.polyfit(x, y, 1)
            ),
            "The ratio of standard deviations is upside down. Check the slope's units.": (
                lambda x, y: _through_means(x, y, slope_of(y, x))
            ),
            "This uses r itself as the slope. It has to be put into the data's units.": (
                lambda x, y: _through_means(x, y, np.corrcoef(x, y)[0, 1])
            ),
            "The slope is right, but the mean of y is the line's height at the mean of "
            "x, not at zero.": lambda x, y: (y.mean(), slope_of(x, y)),
            "This line predicts x from y.": lambda x, y: np.polyfit(y, x, 1)[::-1],
        },
        parts=("intercept", "slope"),
        hints=[
            "Find the slope first, because the intercept depends on it.",
            "np.corrcoef(x, y)[0, 1] is r. Multiply it by a ratio of standard deviations.",
            "The line passes through (x.mean(), y.mean()). Solve that for the intercept.",
        ],
    ),
    Task(
        id="02-residuals",
        inputs=lambda rng: (*points(rng), rng.uniform(5, 30), rng.uniform(-3, 3)),
        solution=lambda x, y, b0, b1: y - np.polyval([b1, b0], x),
        mistakes={
            "The signs are flipped. A point above the line has a positive residual.": (
                lambda x, y, b0, b1: b0 + b1 * x - y
            ),
            "Only the intercept is being subtracted, and the slope's part is added. Are "
            "brackets missing?": lambda x, y, b0, b1: y - b0 + b1 * x,
            "These are the sizes of the misses. A residual keeps its sign.": (
                lambda x, y, b0, b1: abs(y - b0 - b1 * x)
            ),
            "These are the predictions. Take them from the actual values.": (
                lambda x, y, b0, b1: b0 + b1 * x
            ),
            "The intercept is missing from the predictions.": lambda x, y, b0, b1: y - b1 * x,
        },
        hints=[
            "First compute what the line predicts at each x.",
            "Then take actual minus predicted, for the whole array at once.",
        ],
    ),
    Task(
        id="02-predict-mass",
        example=lambda: (load_penguins().dropna(), 200),
        inputs=lambda rng: (some_rows(load_penguins().dropna(), rng), rng.uniform(180, 225)),
        solution=lambda table, mm: np.polyval(np.polyfit(*_columns(table), 1), mm),
        mistakes={
            "This is the baseline: the same guess whatever the flipper.": (
                lambda table, mm: table["body_mass_g"].mean()
            ),
            "This is the slope times the length. The intercept is missing.": (
                lambda table, mm: slope_of(*_columns(table)) * mm
            ),
            "This line predicts flipper length from mass. The predictor comes first.": (
                lambda table, mm: np.polyval(np.polyfit(*_columns(table)[::-1], 1), mm)
            ),
            "The intercept and the slope have swapped places. np.polyfit gives the slope "
            "first.": (lambda table, mm: np.polyval(np.polyfit(*_columns(table), 1)[::-1], mm)),
        },
        hints=[
            "Which column do you know for the new bird, and which do you want?",
            "fit_ols(predictor, response) fits the line. Use the table that is passed in.",
            "The fit's predict method takes a list of flipper lengths.",
        ],
        takeaway="A penguin with a 200 mm flipper is predicted to weigh {:,.0f} g.",
    ),
]
