"""Checks for exercises 17: what to adjust for."""

from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm

from helpers import fit_ols
from helpers.exercises import Choice, Plot, Table, Value

_BEFORE = ["poor", "learners", "income"]


def _fit(t: pd.DataFrame, *others: str, outcome: str = "math", errors: str = "HC3") -> Any:
    return sm.OLS(t[outcome], sm.add_constant(t[["class_size", *others]])).fit(cov_type=errors)


def _slope(t: pd.DataFrame, *others: str, outcome: str = "math") -> float:
    return _fit(t, *others, outcome=outcome).params["class_size"]


def _gain(fit: Any) -> np.ndarray:
    return -2 * fit.conf_int().loc["class_size"].to_numpy()[::-1]


def _left(t: pd.DataFrame, column: str) -> pd.Series:
    return fit_ols(t[_BEFORE], t[column]).resid


def _placebo(t: pd.DataFrame, *others: str, errors: str = "HC3") -> float:
    return _fit(t, *others, outcome="income", errors=errors).tvalues["class_size"]


TABLE = Table(
    file="set17_districts.csv",
    n_rows=320,
    findings={
        "Unadjusted, small classes look good.": lambda t: _gain(_fit(t))[0] > 0,
        "Adjusted, the gain is small and unsure.": lambda t: (
            _gain(_fit(t, *_BEFORE))[0] < 0 < -_slope(t, *_BEFORE)
        ),
        "With reading, the sign flips.": lambda t: _slope(t, *_BEFORE, "reading") > 0.1,
        "The placebo test fails.": lambda t: _placebo(t, "poor") < -2.1,
    },
)

EXERCISES = [
    Value(
        id="17-naive-gain",
        solution=lambda t: -2 * _slope(t),
        mistakes={
            "This is the slope, which is for one pupil more.": _slope,
            "This is for one pupil fewer.": lambda t: -_slope(t),
            "This is for classes that are two pupils larger.": lambda t: 2 * _slope(t),
            "This line predicts class size from the score. The predictor comes first.": (
                lambda t: -2 * fit_ols(t["math"], t["class_size"]).params["math"]
            ),
        },
        hints=["The slope is the change for one more pupil.", "The board's change is -2."],
        takeaway="The leaflet promises {:.1f} points.",
    ),
    Value(
        id="17-borrowed",
        solution=lambda t: _slope(t) - _slope(t, "poor"),
        mistakes={
            "The first fit is the wrong way round. Predict `poor` from `class_size`.": (
                lambda t: (
                    fit_ols(t["poor"], t["class_size"]).params["poor"]
                    * _fit(t, "poor").params["poor"]
                )
            ),
            "The second slope is from `poor` alone. Hold `class_size` fixed in it.": lambda t: (
                _slope(t, outcome="poor") * fit_ols(t["poor"], t["math"]).params["poor"]
            ),
            "This is the adjusted slope. How much did the simple one borrow?": lambda t: _slope(
                t, "poor"
            ),
            "From the second fit, this takes the coefficient of `class_size`. Take that "
            "of `poor`.": (lambda t: _slope(t, outcome="poor") * _slope(t, "poor")),
        },
        hints=[
            "You need two fits. In the first, `poor` is the response.",
            "From the second, take the coefficient of `poor`, and not that of `class_size`.",
        ],
        takeaway="It borrows {:.2f} points for each pupil.",
    ),
    Choice(
        id="17-which-columns",
        solution="b",
        mistakes={
            "a": "A slope that shrinks may be shedding bias. Were `learners` and `income` "
            "settled before the teaching?",
            "c": "A column that comes after the treatment can raise R², and add bias as it "
            "does.",
            "d": "It would win, since reading predicts maths very well. But we are not "
            "predicting.",
        },
        hints=[
            "For each column, ask whether class size could have changed it.",
            "Draw the arrows for `reading`.",
        ],
        takeaway="Choose the columns by what came first, and not by the fit.",
    ),
    Value(
        id="17-gain-interval",
        solution=lambda t: _gain(_fit(t, *_BEFORE)),
        parts=("low", "high"),
        mistakes={
            "This is the interval for one pupil more.": lambda t: (
                _fit(t, *_BEFORE).conf_int().loc["class_size"]
            ),
            "This is for two pupils more.": lambda t: (
                2 * _fit(t, *_BEFORE).conf_int().loc["class_size"]
            ),
            "These are the usual errors. Ask for HC3.": lambda t: _gain(
                _fit(t, *_BEFORE, errors="nonrobust")
            ),
            "This adjusts for reading too.": lambda t: _gain(_fit(t, *_BEFORE, "reading")),
        },
        hints=[
            'Pass cov_type="HC3" to fit, and take the row for class_size from conf_int().',
            "Multiply both ends by the change in class size.",
        ],
        takeaway="The gain is between {:.1f} and {:.1f} points.",
    ),
    Plot(
        id="17-leftover-plot",
        solution=lambda t: (_left(t, "class_size"), _left(t, "math")),
        mistakes={
            "This has class size as it is. Take the three columns out of it too.": lambda t: (
                t["class_size"],
                _left(t, "math"),
            ),
            "This has the maths score as it is. Take the three columns out of it too.": (
                lambda t: (
                    _left(t, "class_size"),
                    t["math"],
                )
            ),
            "Class size has been taken out of the maths score too, which removes the slope.": (
                lambda t: (
                    _left(t, "class_size"),
                    _fit(t, *_BEFORE).resid,
                )
            ),
        },
        hints=[
            "Make two fits with the same three predictors.",
            "Plot one's .resid against the other's.",
        ],
        takeaway="Adjusting compares the leftovers.",
    ),
    Value(
        id="17-placebo-t",
        solution=lambda t: _placebo(t, "poor"),
        mistakes={
            "This adjusts for nothing. Test the analysis that has `poor` in it.": _placebo,
            "This is the slope. Divide it by its standard error.": lambda t: _slope(
                t, "poor", outcome="income"
            ),
            "These are the usual errors. Ask for HC3.": lambda t: _placebo(
                t, "poor", errors="nonrobust"
            ),
            "This adjusts for `learners` too.": lambda t: _placebo(t, "poor", "learners"),
            "The outcome is still `math`. A placebo test needs one that cannot have changed.": (
                lambda t: _fit(t, "poor").tvalues["class_size"]
            ),
        },
        hints=[
            "Keep the predictors, and change the response.",
            "A statsmodels fit has .tvalues.",
        ],
        takeaway="The t is {:.1f}, where a sound analysis would have it near zero.",
    ),
    Choice(
        id="17-fair-subset",
        solution="c",
        mistakes={
            "a": "That picks by the outcome. Which districts with large classes would still "
            "get in?",
            "b": "An award is like the lesson's poster. What causes it?",
            "d": "A rise in the scores is the very thing that class size may cause.",
        },
        hints=[
            "Choosing rows is a way of adjusting.",
            "Which of the four could class size not have affected?",
        ],
        takeaway="Pick rows only by what came before the treatment.",
    ),
]
