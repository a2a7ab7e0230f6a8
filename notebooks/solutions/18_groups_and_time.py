"""Checks for exercises 18: groups and time."""

from typing import Any

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from helpers.exercises import Choice, Plot, Table, Value

_BOTH = "beer_tax + state + C(year)"


def _fit(t: pd.DataFrame, columns: str = "beer_tax", by: str = "state") -> Any:
    model = smf.ols(f"deaths ~ {columns}", t)
    if by in t:
        return model.fit(cov_type="cluster", cov_kwds={"groups": pd.factorize(t[by])[0]})
    return model.fit(cov_type=by)


def _error(t: pd.DataFrame, by: str) -> float:
    return _fit(t, by=by).bse["beer_tax"]


def _slope(t: pd.DataFrame, columns: str) -> float:
    return _fit(t, columns, "nonrobust").params["beer_tax"]


def _ends(t: pd.DataFrame, columns: str = _BOTH, by: str = "state") -> np.ndarray:
    return _fit(t, columns, by).conf_int().loc["beer_tax"].to_numpy()


def _within(t: pd.DataFrame, column: str, by: str = "state") -> pd.Series:
    return t[column] - t.groupby(by)[column].transform("mean")


def _changes(t: pd.DataFrame) -> pd.DataFrame:
    return t.pivot(index="year", columns="state", values="deaths").diff()


def _shrunk(t: pd.DataFrame, n_years: int = 1, flipped: bool = False) -> float:
    between, within = (
        t.groupby("state")["deaths"].mean().var(),
        t.groupby("state")["deaths"].var().mean(),
    )
    trust = between / (between + within / n_years)
    return t["deaths"].mean() + (1 - trust if flipped else trust) * (35 - t["deaths"].mean())


TABLE = Table(
    file="set18_states.csv",
    n_rows=290,
    findings={
        "Pooled, the slope is positive.": lambda t: _slope(t, "beer_tax") > 2,
        "Within states, it is negative.": lambda t: _slope(t, "beer_tax + state") < -3,
        "The usual interval leaves out zero.": lambda t: _ends(t, by="nonrobust")[1] < 0,
        "The clustered one does not.": lambda t: _ends(t)[1] > 0,
        "Each state has several years.": lambda t: t["state"].value_counts().min() > 2,
    },
)

EXERCISES = [
    Value(
        id="18-worth-rows",
        solution=lambda t: len(t) * (_error(t, "nonrobust") / _error(t, "state")) ** 2,
        mistakes={
            "This divides by k. It has to be squared.": lambda t: (
                len(t) * _error(t, "nonrobust") / _error(t, "state")
            ),
            "This clusters by year. It is a state's rows that repeat one another.": lambda t: (
                len(t) * (_error(t, "nonrobust") / _error(t, "year")) ** 2
            ),
            "This is the share. Multiply it by the number of rows.": lambda t: (
                (_error(t, "nonrobust") / _error(t, "state")) ** 2
            ),
            "This is k. Carry on to the number of rows.": lambda t: (
                _error(t, "state") / _error(t, "nonrobust")
            ),
        },
        hints=[
            'Fit again with cov_type="cluster" and cov_kwds={"groups": state_number}.',
            "k is the ratio of the two standard errors of beer_tax.",
        ],
        takeaway="It is worth about {:.0f} independent rows.",
    ),
    Plot(
        id="18-within-plot",
        solution=lambda t: (_within(t, "beer_tax"), _within(t, "deaths")),
        mistakes={
            "This takes away the mean of the whole table. Use each state's own.": lambda t: (
                t["beer_tax"] - t["beer_tax"].mean(),
                t["deaths"] - t["deaths"].mean(),
            ),
            "The tax is as it was. Take its state's mean from it too.": lambda t: (
                t["beer_tax"],
                _within(t, "deaths"),
            ),
            "This takes away each year's mean.": lambda t: (
                _within(t, "beer_tax", "year"),
                _within(t, "deaths", "year"),
            ),
        },
        hints=[
            'groupby("state") and then transform("mean") gives each row its state\'s mean.',
            "Subtract that, for both columns.",
        ],
        takeaway="Fixed effects compare each group with itself.",
    ),
    Choice(
        id="18-why-it-flips",
        solution="a",
        mistakes={
            "b": "Clustering changes a standard error. It never moves the slope.",
            "c": "The dummies remove what is constant in a state. What if it passed other "
            "laws with the tax?",
            "d": "That reads the pooled slope as a cause. What else differs between those "
            "states?",
        },
        hints=["What does a dummy for each state hold fixed?", "And what does it not?"],
        takeaway="Fixed effects remove the confounders that stay put, and only those.",
    ),
    Value(
        id="18-tax-interval",
        solution=_ends,
        parts=("low", "high"),
        mistakes={
            "This is still her interval.": lambda t: _ends(t, by="nonrobust"),
            "HC3 allows for unequal noise, and not for rows that go together.": lambda t: _ends(
                t, by="HC3"
            ),
            "This clusters by year. The drift is within a state.": lambda t: _ends(
                t, by="year"
            ),
            "The dummies for the years have gone. Keep her model.": lambda t: _ends(
                t, "beer_tax + state"
            ),
        },
        hints=["Keep her formula. Only the call to fit changes.", "Which rows go together?"],
        takeaway="The interval is {:.1f} to {:.1f}.",
        atol=lambda ends: 0.02 * np.ptp(ends),  # with use_t or without
    ),
    Value(
        id="18-lazy-mae",
        solution=lambda t: np.nanmean(abs(_changes(t))),
        mistakes={
            "This is still her number. What comes just before a state's first row?": lambda t: (
                t["deaths"].diff().abs().mean()
            ),
            "This counts each first year as a miss of zero. Leave those rows out.": lambda t: (
                np.nansum(abs(_changes(t))) / len(t)
            ),
            "These misses keep their signs.": lambda t: np.nanmean(_changes(t)),
        },
        hints=[
            "Print the rows where one state ends and the next begins.",
            'states.pivot(index="year", columns="state", values="deaths") has a column '
            "for each.",
        ],
        takeaway="The lazy forecast is off by {:.2f}.",
        advice="Where a year is missing, the row before it is not last year's.",
    ),
    Value(
        id="18-best-guess",
        solution=_shrunk,
        mistakes={
            "This shrinks toward zero. Shrink its distance from the overall mean.": lambda t: (
                35 * (_shrunk(t) - t["deaths"].mean()) / (35 - t["deaths"].mean())
            ),
            "This trusts it as if it had seven years.": lambda t: _shrunk(t, 7),
            "The two variances are swapped. The trust is the share that is between states.": (
                lambda t: _shrunk(t, flipped=True)
            ),
            "This is its shrunk distance from the mean. Add the mean back.": lambda t: (
                _shrunk(t) - t["deaths"].mean()
            ),
        },
        hints=[
            "Work out the lesson's trust, with n = 1.",
            "Go that share of the way from the overall mean to 35.",
        ],
        takeaway="The best guess is {:.1f}.",
        rtol=0.002,
    ),
]
