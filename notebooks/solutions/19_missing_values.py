"""Checks for exercises 19: missing values."""

import numpy as np
import pandas as pd

from helpers import OLSFit, fit_ols
from helpers.exercises import Choice, Plot, Table, Value

_SHIFTS = np.arange(0, 50_001, 10_000)
_SLOPES, _ERRORS = np.array([88.0, 93.5, 90.5, 86.0, 92.0]), np.array([2.6, 2.8, 2.7, 2.5, 2.9])


def _hidden(t: pd.DataFrame) -> pd.Series:
    return (t["price"] > 220_000) & (t.index % 4 != 0)


def _fit(t: pd.DataFrame, land: pd.Series | None = None) -> OLSFit:
    X = t[["area", "land_value"]]
    return fit_ols(X if land is None else X.assign(land_value=land), t["price"])


def _slope(t: pd.DataFrame, land: pd.Series | None = None) -> float:
    return _fit(t, land).params["area"]


def _predicted(t: pd.DataFrame, *columns: str) -> pd.Series:
    seen = t[~_hidden(t)]
    guide = fit_ols(seen[list(columns)], seen["land_value"])
    return t["land_value"].mask(_hidden(t), pd.Series(guide.predict(t), t.index))


def _imputed(t: pd.DataFrame, *columns: str) -> float:
    """Return the mean slope over many random fills."""
    rng, seen, middle = np.random.default_rng(0), t[~_hidden(t)], _predicted(t, *columns)
    misses = fit_ols(seen[list(columns)], seen["land_value"]).resid.to_numpy()
    return np.mean(
        [_slope(t, middle + _hidden(t) * rng.choice(misses, len(t))) for _ in range(200)]
    ).item()


def _mean_filled(t: pd.DataFrame) -> pd.Series:
    return t["land_value"].mask(_hidden(t), t["land_value"][~_hidden(t)].mean())


def _pooled(between: float, within: float = np.mean(_ERRORS**2).item()) -> tuple:
    return _SLOPES.mean(), np.sqrt(within + between)


def _what_if(t: pd.DataFrame, rows: pd.Series | int) -> list[float]:
    seen = t[~_hidden(t)]
    misses = fit_ols(seen[["area", "price"]], seen["land_value"]).resid.to_numpy()
    filled = _predicted(t, "area", "price") + _hidden(t) * np.random.default_rng(2).choice(
        misses, len(t)
    )
    return [_slope(t, filled + shift * rows) for shift in _SHIFTS]


TABLE = Table(
    file="lab3_houses.csv",
    findings={
        "Dropping is too low.": lambda t: _slope(t[~_hidden(t)]) < _slope(t) - 5,
        "The mean is too high.": lambda t: _slope(t, _mean_filled(t)) > _slope(t) + 5,
    },
)

EXERCISES = [
    Value(
        id="19-size-gap",
        solution=lambda t: t["area"][_hidden(t)].mean() - t["area"][~_hidden(t)].mean(),
        mistakes={
            "This compares them with all the houses, their own kind included.": lambda t: (
                t["area"][_hidden(t)].mean() - t["area"].mean()
            ),
            "This is the gap in price.": lambda t: (
                t["price"][_hidden(t)].mean() - t["price"][~_hidden(t)].mean()
            ),
            "This is their mean area. How much larger is it?": lambda t: t["area"][
                _hidden(t)
            ].mean(),
            "These are all the dear houses. Pick those whose land is missing.": lambda t: (
                t.groupby(t["price"] > 220_000)["area"].mean().diff().iloc[1]
            ),
        },
        hints=[
            'houses["land"].isna() is a mask. Comparing with np.nan never is.',
            "Take the mean area on each side of it.",
        ],
        takeaway="They are {:.0f} square feet larger.",
    ),
    Choice(
        id="19-what-to-expect",
        solution="c",
        mistakes={
            "a": "The whole row goes, price and all. What decides which rows?",
            "b": "That is the condition for imputing. Dropping has another.",
            "d": "Picture the cloud of price against area, with most points above a certain "
            "height removed.",
        },
        hints=[
            "Which column decides whether a value is hidden?",
            "What part does that column play in the regression?",
        ],
        takeaway="Dropping is biased when gaps depend on the outcome.",
    ),
    Value(
        id="19-two-biases",
        solution=lambda t: (
            np.array([_slope(t[~_hidden(t)]), _slope(t, _mean_filled(t))]) - _slope(t)
        ),
        parts=("drop", "fill"),
        mistakes={
            "These are the two slopes. How far is each from the truth?": lambda t: (
                _slope(t[~_hidden(t)]),
                _slope(t, _mean_filled(t)),
            ),
            "This fills with zero.": lambda t: (
                np.array(
                    [_slope(t[~_hidden(t)]), _slope(t, t["land_value"].mask(_hidden(t), 0))]
                )
                - _slope(t)
            ),
            "This fills with the mean of the complete column, which the assessor does not "
            "have.": (
                lambda t: (
                    np.array(
                        [
                            _slope(t[~_hidden(t)]),
                            _slope(t, t["land_value"].mask(_hidden(t), t["land_value"].mean())),
                        ]
                    )
                    - _slope(t)
                )
            ),
        },
        hints=["dropna and fillna each return a new table.", "Take the truth from each slope."],
        takeaway="Dropping is off by {:+.1f} dollars, and filling by {:+.1f}.",
    ),
    Value(
        id="19-imputed-slope",
        solution=lambda t: _imputed(t, "area", "price"),
        mistakes={
            "This is still his number. Which columns does his guide use?": lambda t: _imputed(
                t, "area"
            ),
            "These fills have no noise, so they fit the price too well.": lambda t: _slope(
                t, _predicted(t, "area", "price")
            ),
        },
        hints=[
            "Look again at the lesson's three refinements.",
            "The guide needs one more predictor.",
        ],
        takeaway="The slope is about {:.0f}.",
        atol=1.0,  # over four times what the luck of 50 fills explains
    ),
    Value(
        id="19-pooled",
        solution=lambda t: _pooled(1.2 * _SLOPES.var(ddof=1)),
        parts=("slope", "error"),
        mistakes={
            "This leaves out the disagreement between the tables.": lambda t: _pooled(0),
            "The factor of 1 + 1/m is missing.": lambda t: _pooled(_SLOPES.var(ddof=1)),
            "The slopes' variance has to divide by m - 1.": lambda t: _pooled(
                1.2 * _SLOPES.var()
            ),
            "The errors have to be squared before they are averaged.": lambda t: _pooled(
                1.2 * _SLOPES.var(ddof=1), _ERRORS.mean()
            ),
        },
        hints=[
            "Work in variances: square the errors first.",
            "Add 1 + 1/5 times the variance of the slopes, and take the root.",
        ],
        takeaway="The slope is {:.1f}, with an error of {:.2f}.",
        rtol=0.002,
    ),
    Plot(
        id="19-what-if-plot",
        solution=lambda t: (_SHIFTS, _what_if(t, _hidden(t))),
        mistakes={
            "This raises every land value, which only moves the intercept. Raise the "
            "hidden ones.": (
                lambda t: (
                    _SHIFTS,
                    _what_if(t, 1),
                )
            ),
            "The amounts stop at 40,000. A range stops short of its end.": lambda t: (
                _SHIFTS[:-1],
                _what_if(t, _hidden(t))[:-1],
            ),
            "This lowers the hidden values, or raises the known ones. Raise the hidden ones.": (
                lambda t: (
                    _SHIFTS,
                    _what_if(t, ~_hidden(t)),
                )
            ),
        },
        hints=[
            "A mask times a number is that number where the mask is True, and 0 elsewhere.",
            "Add that to `filled`, and refit, for each amount.",
        ],
        takeaway="Show how far the conclusion depends on what is missing.",
    ),
    Choice(
        id="19-for-a-website",
        solution="d",
        mistakes={
            "a": "The price of an unsold house is what she is trying to guess.",
            "b": "They do, because the audit came after the sale. Will a gap mean that on "
            "the site?",
            "c": "Bias in a slope need not spoil a prediction, and those owners still want "
            "an answer.",
        },
        hints=[
            "What is known at the moment of predicting?",
            "Why is a value missing here, and why will it be missing there?",
        ],
        takeaway="For predicting, gaps must mean the same in training as in use.",
    ),
]
