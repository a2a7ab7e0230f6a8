"""Checks for exercises 20: counts and many classes."""

from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import special, stats

from helpers.exercises import Choice, Plot, Table, Value


def _fit(t: pd.DataFrame, errors: str = "nonrobust") -> Any:
    return smf.poisson("visits ~ insured + chronic", t).fit(cov_type=errors, disp=False)


def _loss(t: pd.DataFrame, mean: Any) -> float:
    return -stats.poisson.logpmf(t["visits"], mean).mean()


def _saving(t: pd.DataFrame) -> float:
    return _loss(t, t["visits"].mean()) - _loss(t, _fit(t).predict())


def _ends(t: pd.DataFrame, errors: str = "HC0") -> np.ndarray:
    return _fit(t, errors).conf_int().loc["insured"].to_numpy()


def _west(t: pd.DataFrame, summary: str) -> float:
    regions = t.groupby("region")["visits"].agg(summary)
    return regions["west"] / regions["midwest"]


def _extra(t: pd.DataFrame) -> pd.Series:
    fit = _fit(t)
    return fit.predict(t.assign(insured=1)) - fit.predict(t)


def _moments(t: pd.DataFrame, spread: Any = "var", most: int = 5) -> np.ndarray:
    return (
        t[t["chronic"] <= most].groupby("chronic")["visits"].agg(["mean", spread]).T.to_numpy()
    )


def _scores(t: pd.DataFrame) -> np.ndarray:
    """Return the scores of average, excellent and poor health, at one condition."""
    return np.r_[
        0,
        [1, 1]
        @ sm.MNLogit(t["health"], sm.add_constant(t["chronic"]))
        .fit(disp=False)
        .params.to_numpy(),
    ]


TABLE = Table(
    file="set20_elderly.csv",
    findings={
        "Cover goes with more visits.": lambda t: _ends(t)[0] > 0,
        "Poisson has far too few heavy users.": lambda t: (
            np.mean(t["visits"] > 15) > 4 * stats.poisson.sf(15, _fit(t).predict()).mean()
        ),
        "The west has fewer visits, but more each.": lambda t: (
            _west(t, "sum") < 0.9 and _west(t, "mean") > 1.05
        ),
    },
)

EXERCISES = [
    Value(
        id="20-loss-saved",
        solution=_saving,
        mistakes={
            "This is the total. Average it over the people.": lambda t: len(t) * _saving(t),
            "This is the model's own loss. How much lower is it than the baseline's?": (
                lambda t: _loss(t, _fit(t).predict())
            ),
            "A Poisson fit's fittedvalues are its scores, in logs. predict() gives the "
            "means.": (lambda t: _loss(t, t["visits"].mean()) - _loss(t, _fit(t).fittedvalues)),
        },
        hints=[
            "A loss is minus the log of the probability.",
            "model.predict() has each person's mean.",
        ],
        takeaway="The model saves {:.3f} for each person.",
    ),
    Plot(
        id="20-spread-plot",
        solution=lambda t: tuple(_moments(t)),
        curve=lambda t: lambda mean: mean,
        mistakes={
            "These are standard deviations. It is the variance that equals a Poisson's mean.": (
                lambda t: tuple(_moments(t, "std"))
            ),
            "This has the number of conditions across. Put each group's mean visits there.": (
                lambda t: (
                    range(6),
                    _moments(t)[1],
                )
            ),
            "The group with 5 conditions is missing.": lambda t: tuple(_moments(t, most=4)),
            "These variances divide by n. The sample variance divides by n - 1.": lambda t: (
                tuple(_moments(t, lambda visits: visits.var(ddof=0)))
            ),
            "This has every group. Leave out those with more than 5 conditions.": lambda t: (
                tuple(_moments(t, most=99))
            ),
        },
        hints=[
            "groupby, and then .mean() and .var(), give the two axes.",
            "For a Poisson, how does the variance compare with the mean?",
        ],
        takeaway="These counts are overdispersed.",
        advice="A Poisson's variance equals its mean.",
    ),
    Value(
        id="20-ratio-interval",
        solution=lambda t: np.exp(_ends(t)),
        parts=("low", "high"),
        mistakes={
            "These are the usual errors, which assume that the variance equals the mean.": (
                lambda t: np.exp(_ends(t, "nonrobust"))
            ),
            "This is the interval for the slope, which is in logs.": _ends,
            "This is how much more. The factor itself is wanted.": lambda t: np.expm1(_ends(t)),
            "This leaves out `chronic`, so it is not at the same number of conditions.": (
                lambda t: np.exp(
                    smf.poisson("visits ~ insured", t)
                    .fit(cov_type="HC0", disp=False)
                    .conf_int()
                    .loc["insured"]
                )
            ),
        },
        hints=['Fit again, with cov_type="HC0".', "np.exp turns each end into a rate ratio."],
        takeaway="The factor is between {:.2f} and {:.2f}.",
        rtol=0.003,  # two standard errors either way will do
    ),
    Value(
        id="20-west-ratio",
        solution=lambda t: _west(t, "mean"),
        mistakes={
            "This is still his number. Do the rows stand for equal numbers of people?": (
                lambda t: _west(t, "sum")
            ),
            "This is the slope, which is in logs.": lambda t: np.log(_west(t, "mean")),
            "This compares the numbers of people.": lambda t: _west(t, "size"),
        },
        hints=[
            "Look at the last column of `totals`.",
            "Pass the log of that column as offset=.",
        ],
        takeaway="Westerners go {:.2f} times as often.",
        advice="An offset is the log of the exposure, and not a column with a slope of its "
        "own.",
    ),
    Value(
        id="20-extra-visits",
        solution=lambda t: 1000 * _extra(t).mean(),
        mistakes={
            "This is for each 1,000 of the uninsured. Count everyone in the table.": lambda t: (
                1000 * _extra(t)[t["insured"] == 0].mean()
            ),
            "This goes from nobody insured to everybody. Most have cover already.": lambda t: (
                1000
                * (
                    _fit(t).predict(t.assign(insured=1)) - _fit(t).predict(t.assign(insured=0))
                ).mean()
            ),
            "This is the total for the table. Give it for each 1,000 people.": lambda t: _extra(
                t
            ).sum(),
            "This is for each person. Give it for each 1,000.": lambda t: _extra(t).mean(),
            "This takes the slope as a number of visits. It is the log of a factor.": (
                lambda t: 1000 * _fit(t).params["insured"] * np.mean(t["insured"] == 0)
            ),
        },
        hints=[
            "people.assign(insured=1) is the table as it would be.",
            "Subtract each person's present prediction from their new one.",
        ],
        takeaway="Plan for {:.0f} more visits for each 1,000 people.",
    ),
    Choice(
        id="20-heavy-users",
        solution="c",
        mistakes={
            "a": "In the lesson's simulation, what did overdispersion do to the slope, on "
            "average?",
            "b": "Robust errors change the standard errors alone. The fitted distribution "
            "stays as it was.",
            "d": "They are real, and they are the very people whom the clinics asked about.",
        },
        hints=[
            "Which parts of a Poisson fit does overdispersion spoil?",
            "Does this question ask about a mean?",
        ],
        takeaway="Check the part of the model that your question leans on.",
    ),
    Value(
        id="20-chance-poor",
        solution=lambda t: special.softmax(_scores(t))[2],
        mistakes={
            "This is a sigmoid, which leaves out the class excellent.": lambda t: special.expit(
                _scores(t)[2]
            ),
            "This leaves out the reference class. A score of zero still counts as 1.": (
                lambda t: special.softmax(_scores(t)[1:])[1]
            ),
            "These are the odds of poor against average. Divide by the sum for all three.": (
                lambda t: np.exp(_scores(t)[2])
            ),
            "This is the score. The softmax turns it into a probability.": lambda t: _scores(t)[
                2
            ],
        },
        hints=[
            "Each class's score is its constant, plus its slope times the number of "
            "conditions.",
            "Take np.exp of all three scores, and divide by their sum.",
        ],
        takeaway="The probability is {:.3f}.",
        rtol=0.003,  # enough for weights that are copied from the table
    ),
]
