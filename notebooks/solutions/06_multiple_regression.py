"""Checks for exercises 06: multiple regression."""

import numpy as np
import pandas as pd

from helpers import fit_ols, load_auto
from helpers.exercises import Choice, Task
from helpers.exercises.samples import predictors, slope_of, some_rows


def _two_predictors(rng: np.random.Generator) -> tuple:
    X, y = predictors(rng)
    return X[:, 0], X[:, 1], y


def _gap(cars: pd.DataFrame, *held_fixed: str) -> float:
    dummies = pd.DataFrame({code: cars["origin"] == code for code in (3, 2)})
    return slope_of(dummies.join(cars[list(held_fixed)]), cars["mpg"])


def _european_gap(cars: pd.DataFrame) -> float:
    return _gap(cars.assign(origin=cars["origin"].map({1: 1, 2: 3, 3: 2})), "weight")


EXERCISES = [
    Choice(
        id="06-vanishing-slope",
        solution="b",
        mistakes={
            "a": "Both fits can be right. They compare different sets of children.",
            "c": "Shoe size did predict reading on its own. A partial slope near zero "
            "only says that it adds nothing once age is known.",
            "d": "A slope's size depends on its units, so slopes per year and per shoe "
            "size cannot be ranked like that, and neither proves a cause.",
        },
        hints=[
            "Which children does each of the two slopes compare?",
            "Age plays the part that radio played in the lesson.",
        ],
        takeaway="A partial slope is what a predictor adds to the others.",
    ),
    Task(
        id="06-adjusted-r-squared",
        inputs=lambda rng: (
            rng.uniform(0.2, 0.9),
            int(rng.integers(12, 40)),
            int(rng.integers(2, 7)),
        ),
        solution=lambda r2, n, p: r2 - (1 - r2) * p / (n - p - 1),
        mistakes={
            "This forgets that the intercept is a coefficient too.": (
                lambda r2, n, p: 1 - (1 - r2) * (n - 1) / (n - p)
            ),
            "The fraction is upside down, so extra predictors earn a bonus.": (
                lambda r2, n, p: 1 - (1 - r2) * (n - p - 1) / (n - 1)
            ),
            "This is the adjusted share that is left unexplained.": (
                lambda r2, n, p: (1 - r2) * (n - 1) / (n - p - 1)
            ),
            "This squares R² again. It arrives already squared.": lambda r2, n, p: (
                1 - (1 - r2**2) * (n - 1) / (n - p - 1)
            ),
        },
        hints=[
            "Start from 1 - R², the share left unexplained, and inflate it.",
            "The factor is (n - 1) over the rows left after fitting every coefficient.",
        ],
    ),
    Task(
        id="06-partial-slope",
        inputs=_two_predictors,
        solution=lambda x, other, y: slope_of(np.c_[x, other], y),
        mistakes={
            "This is the slope of x on its own. Nothing has been held fixed.": (
                lambda x, other, y: slope_of(x, y)
            ),
            "This takes `other` out of y but not out of x. It must come out of x.": (
                lambda x, other, y: slope_of(x, fit_ols(other, y).resid)
            ),
            "This is the partial slope of `other`.": (
                lambda x, other, y: slope_of(np.c_[other, x], y)
            ),
            "This fits the leftover of x to the leftover of y. The predictor comes first.": (
                lambda x, other, y: slope_of(fit_ols(other, y).resid, fit_ols(other, x).resid)
            ),
            "This subtracts one simple slope from another. Work with residuals.": (
                lambda x, other, y: slope_of(x, y) - slope_of(other, y)
            ),
        },
        hints=[
            "fit_ols(other, x).resid is the part of x that `other` cannot predict.",
            "Do the same for y, then fit the second leftover to the first.",
            "The slope of a one-predictor fit is .params.iloc[1].",
        ],
    ),
    Task(
        id="06-japanese-advantage",
        example=lambda: (load_auto(),),
        inputs=lambda rng: (some_rows(load_auto(), rng),),
        solution=lambda cars: _gap(cars, "weight"),
        mistakes={
            "This is the raw gap between the two groups. Weight is not held fixed.": _gap,
            "This treats origin as a quantity, as if Japan were three Americas. It is a "
            "category.": lambda cars: slope_of(cars[["origin", "weight"]], cars["mpg"]),
            "Doubling one slope for origin still puts Europe exactly halfway. Use dummies.": (
                lambda cars: 2 * slope_of(cars[["origin", "weight"]], cars["mpg"])
            ),
            "With one dummy, Japanese cars are compared with all the others, European "
            "ones included.": lambda cars: slope_of(
                np.c_[cars["origin"] == 3, cars["weight"]], cars["mpg"]
            ),
            "This is the European cars' advantage. Japan is origin 3.": _european_gap,
            "This compares Japanese cars with European ones. America is the reference "
            "already.": (lambda cars: _gap(cars, "weight") - _european_gap(cars)),
            "This leaves the European cars out, which changes the slope of weight. Use "
            "them all.": (
                lambda cars: slope_of(
                    cars.query("origin != 2")[["origin", "weight"]] / [2, 1],
                    cars.query("origin != 2")["mpg"],
                )
            ),
        },
        hints=[
            "Three origins need two dummies. Which origin should be the reference?",
            'pd.get_dummies skips numeric columns unless you pass columns=["origin"].',
            "Fit mpg to weight and both dummies, and pick the coefficient for origin 3.",
        ],
        takeaway="At equal weight, Japanese cars go {:.1f} more miles per gallon.",
    ),
]
