"""Checks for exercises 08: curves."""

import numpy as np
import pandas as pd

from helpers import fit_ols, load_ames
from helpers.exercises import Choice, Task
from helpers.exercises.samples import points, some_rows


def _nearest(values: np.ndarray, distances: np.ndarray, k: int) -> np.ndarray:
    return values[np.argpartition(distances, k)[:k]]


def _hinged(houses: pd.DataFrame, knot: int) -> np.ndarray:
    year = houses["Year_Built"]
    columns = np.c_[year, (year - knot).clip(lower=0)]
    return fit_ols(columns, houses["Sale_Price"]).params.to_numpy()[1:]


def _two_lines(houses: pd.DataFrame, knot: int, side: str) -> list[float]:
    late = houses["Year_Built"].ge(knot) if side == "late" else houses["Year_Built"].gt(knot)
    parts = houses[~late], houses[late]
    return [np.polyfit(part["Year_Built"], part["Sale_Price"], 1)[0] for part in parts]


def _with_column(houses: pd.DataFrame, second: pd.Series) -> np.ndarray:
    fit = fit_ols(np.c_[houses["Year_Built"], second], houses["Sale_Price"])
    return fit.params.to_numpy()[1:].cumsum()


EXERCISES = [
    Choice(
        id="08-still-linear",
        solution="c",
        mistakes={
            "a": "That is curved in x, but x and x² are just two columns, each times a "
            "coefficient.",
            "b": "The log of x can be computed before fitting. It is just a column.",
            "d": "The product of two predictors is a column too: lesson 06's interaction.",
        },
        hints=[
            "Linear regression is linear in the coefficients, not in x.",
            "For which model can you not compute the columns until you know a coefficient?",
        ],
        takeaway="If you can compute the columns first, least squares can fit it.",
    ),
    Task(
        id="08-neighbours-median",
        inputs=lambda rng: (*points(rng), rng.uniform(8, 16), int(rng.integers(3, 6))),
        solution=lambda x, y, at, k: np.median(_nearest(y, abs(x - at), k)),
        mistakes={
            "This is the neighbours' mean, which one wild value can drag away.": (
                lambda x, y, at, k: _nearest(y, abs(x - at), k).mean()
            ),
            "These are the k smallest x, not the k nearest. A distance has no sign.": (
                lambda x, y, at, k: np.median(_nearest(y, x - at, k))
            ),
            "This is the median of the neighbours' x. Their y is what you predict.": (
                lambda x, y, at, k: np.median(_nearest(x, abs(x - at), k))
            ),
            "This is the middle neighbour by distance. The median is the middle of their y.": (
                lambda x, y, at, k: y[np.argsort(abs(x - at))[k // 2]]
            ),
            "This skips the nearest row. `at` is a new point, so all the rows count.": (
                lambda x, y, at, k: np.median(y[np.argsort(abs(x - at))[1 : k + 1]])
            ),
            "These are the k farthest rows.": lambda x, y, at, k: np.median(
                _nearest(y, -abs(x - at), k)
            ),
        },
        hints=[
            "Compute every row's distance from `at`.",
            "np.argsort(distances)[:k] gives the positions of the nearest k.",
        ],
    ),
    Task(
        id="08-power-columns",
        inputs=lambda rng: (points(rng)[0], int(rng.integers(2, 5))),
        solution=lambda x, degree: np.vander(x, degree + 1, increasing=True)[:, 1:],
        mistakes={
            "The first column is x⁰, all ones. The fit adds its own intercept.": (
                lambda x, degree: np.vander(x, degree + 1, increasing=True)
            ),
            "The highest power is missing: range stops one short of its end.": (
                lambda x, degree: x[:, None] ** np.arange(1, degree)
            ),
            "These powers run from 0 to degree - 1. Start at 1.": (
                lambda x, degree: x[:, None] ** np.arange(degree)
            ),
            "The powers are in rows. Each should be a column.": (
                lambda x, degree: x ** np.arange(1, degree + 1)[:, None]
            ),
            "These are multiples of x. A power is **.": lambda x, degree: np.outer(
                x, np.arange(1, degree + 1)
            ),
            "The powers run downward. Start with x itself.": lambda x, degree: np.vander(
                x, degree + 1
            )[:, :-1],
        },
        hints=[
            "Make a list with one array for each power.",
            "np.column_stack turns a list of arrays into columns.",
        ],
    ),
    Task(
        id="08-slopes-around",
        example=lambda: (load_ames(), 1975),
        inputs=lambda rng: (some_rows(load_ames(), rng), int(rng.integers(1950, 1990))),
        solution=lambda houses, knot: np.cumsum(_hinged(houses, knot)),
        mistakes={
            "The second number is the change of slope at the knot, not the slope after "
            "it.": _hinged,
            "These are two separate lines, which need not meet. Use one fit and a hinge.": (
                lambda houses, knot: _two_lines(houses, knot, "late")
            ),
            "These two lines were fitted apart, so they jump at the knot. Use a hinge.": (
                lambda houses, knot: _two_lines(houses, knot, "early")
            ),
            "This column is the year itself after the knot, so the line jumps. Count from "
            "the knot.": (
                lambda houses, knot: _with_column(
                    houses, houses["Year_Built"] * (houses["Year_Built"] > knot)
                )
            ),
            "A column of 0s and 1s makes a step. A bend needs the years since the knot.": (
                lambda houses, knot: _with_column(houses, houses["Year_Built"] > knot)
            ),
        },
        parts=("before", "after"),
        hints=[
            "Fit the price to two columns: the year, and np.maximum(0, year - knot).",
            "Before the knot only the first column changes. After it, both do.",
        ],
        takeaway="A year newer is worth {:,.0f} dollars before 1975, and {:,.0f} after.",
    ),
]
