"""Checks for lab 5: will the lights stay on?"""

import numpy as np
import pandas as pd

from helpers import OLSFit, fit_ols
from helpers.exercises import Choice, Plot, Table, Value
from helpers.exercises.samples import rmse


def _train(t: pd.DataFrame) -> pd.DataFrame:
    return t[t["day"] % 4 != 0]


def _test(t: pd.DataFrame) -> pd.DataFrame:
    return t[t["day"] % 4 == 0]


def _workdays(t: pd.DataFrame) -> pd.DataFrame:
    return t[t["workday"] == 1]


def _r(t: pd.DataFrame) -> float:
    return t["temperature"].corr(t["demand"])


def _cold_and_hot(t: pd.DataFrame) -> tuple[float, float]:
    return _r(t[t["temperature"] < 18]), _r(t[t["temperature"] > 24])


def _baseline(learn: pd.DataFrame, score: pd.DataFrame, guess: str = "median") -> float:
    guesses = learn.groupby("workday")["demand"].agg(guess)
    return abs(score["demand"] - score["workday"].map(guesses)).mean()


def _curve(t: pd.DataFrame, degree: int = 2) -> np.polynomial.Polynomial:
    return np.polynomial.Polynomial.fit(t["temperature"], t["demand"], degree)


def _squares(t: pd.DataFrame) -> pd.DataFrame:
    return t[["temperature", "workday"]].assign(squared=t["temperature"] ** 2)


def _parabola(t: pd.DataFrame) -> OLSFit:
    return fit_ols(_squares(t), t["demand"])


def _lowest(t: pd.DataFrame) -> float:
    return -_parabola(t).params["temperature"] / (2 * _parabola(t).params["squared"])


def _hinges(t: pd.DataFrame) -> pd.DataFrame:
    degrees = t["temperature"]
    return t[["workday"]].assign(heat=(18 - degrees).clip(0), cool=(degrees - 24).clip(0))


def _scores(learn: pd.DataFrame, score: pd.DataFrame, *left_out: str) -> tuple[float, float]:
    fit = fit_ols(_hinges(learn).drop(columns=list(left_out)), learn["demand"])
    predicted = fit.predict(_hinges(score))
    return abs(score["demand"] - predicted).mean(), rmse(score["demand"], predicted)


def _in_logs(t: pd.DataFrame) -> np.ndarray:
    return fit_ols(_squares(_train(t)), np.log(_train(t)["demand"])).predict(_squares(_test(t)))


def _log_rmse(t: pd.DataFrame) -> float:
    return rmse(np.log(_test(t)["demand"]), _in_logs(t))


def _thursday(t: pd.DataFrame, workday: int = 1, squared: float = 42**2) -> float:
    return _parabola(_train(t)).params @ [1, 42, workday, squared]


def _short(t: pd.DataFrame) -> pd.Series:
    return _test(t)["demand"] - _parabola(_train(t)).predict(_squares(_test(t)))


def _hers(t: pd.DataFrame) -> pd.Series:
    return _test(t)["demand"] - np.exp(_in_logs(t))


def _size(misses: pd.Series) -> float:
    return np.sqrt(np.mean(misses**2))


def _wins(t: pd.DataFrame) -> float:
    return np.mean(abs(_hers(t)) < abs(_short(t)))


def _agree_until_it_is_hot(t: pd.DataFrame) -> bool:
    train, test = _workdays(_train(t)), _workdays(_test(t))
    curves = [_curve(train, degree) for degree in (2, 3, 4)]
    errors = [abs(test["demand"] - curve(test["temperature"])).mean() for curve in curves]
    return np.ptp(errors) < 0.8 and np.ptp([curve(46) for curve in curves]) > 3 * max(errors)


TABLE = Table(
    file="lab5_power.csv",
    n_rows=280,
    findings={
        "Overall, r is near zero.": lambda t: abs(_r(t)) < 0.2,
        "Curves that score alike part ways in the heat.": _agree_until_it_is_hot,
        "Some training days are over 41 °C.": lambda t: (
            (_train(t)["temperature"] > 41).sum() >= 2
        ),
        "Thursday needs more than the contracts.": lambda t: _thursday(t) > 155,
    },
)

EXERCISES = [
    Value(
        id="lab5-two-correlations",
        solution=_cold_and_hot,
        parts=("cold", "hot"),
        mistakes={
            "Both are the correlation of all the days. Pick the rows first.": lambda t: (
                _r(t),
                _r(t),
            ),
            "Days of exactly 18 or 24 °C are neither below nor above.": lambda t: (
                _r(t[t["temperature"] <= 18]),
                _r(t[t["temperature"] >= 24]),
            ),
            "These are only the training days. This step uses all of `power`.": lambda t: (
                _cold_and_hot(_train(t))
            ),
        },
        hints=[
            "Make two smaller tables, with two masks.",
            "Take the same correlation in each.",
        ],
        takeaway="It is {:.2f} on cold days, and {:.2f} on hot ones.",
    ),
    Value(
        id="lab5-baseline-mae",
        solution=lambda t: _baseline(_train(t), _test(t)),
        mistakes={
            "These guesses are means. Another guess suits the MAE better.": lambda t: _baseline(
                _train(t), _test(t), "mean"
            ),
            "These guesses come from the test days, which a baseline may not see.": lambda t: (
                _baseline(_test(t), _test(t))
            ),
            "These guesses come from all the days, test days too.": lambda t: _baseline(
                t, _test(t)
            ),
            "This is its score on the training days.": lambda t: _baseline(
                _train(t), _train(t)
            ),
            "This makes one guess for all days. Workdays get their own.": lambda t: abs(
                _test(t)["demand"] - _train(t)["demand"].median()
            ).mean(),
        },
        hints=[
            "Which single number makes the mean absolute miss smallest?",
            "Find it for each kind of day in train, and give each test day its own.",
        ],
        takeaway="The baseline is off by {:.1f} GWh.",
    ),
    Plot(
        id="lab5-curve-plot",
        solution=lambda t: (
            _workdays(_train(t))["temperature"],
            _workdays(_train(t))["demand"],
        ),
        curve=lambda t: _curve(_workdays(_train(t))),
        mistakes={
            "These are all the training days. Keep only the workdays.": lambda t: (
                _train(t)["temperature"],
                _train(t)["demand"],
            ),
            "These are all the workdays. The test days have to stay out of sight.": lambda t: (
                _workdays(t)["temperature"],
                _workdays(t)["demand"],
            ),
            "These are all the days. Take the workdays of `train`.": lambda t: (
                t["temperature"],
                t["demand"],
            ),
        },
        advice="Is it of degree 2, and fitted to the days that are plotted?",
        hints=[
            "Make the smaller table first, and use it for both the points and the fit.",
            "plots.curve(fit.predict, ax=curve_plot) draws a fitted curve.",
        ],
        takeaway="A U, which no correlation could see.",
    ),
    Value(
        id="lab5-mildest",
        solution=lambda t: _lowest(_train(t)),
        mistakes={
            "This is where the curve is back at its height for 0 °C. The bottom is "
            "halfway there.": (lambda t: 2 * _lowest(_train(t))),
            "This is the lowest demand. At what temperature is it reached?": lambda t: (
                _parabola(_train(t)).fittedvalues.min()
            ),
            "This is the lowest demand on a workday. At what temperature is it reached?": (
                lambda t: _parabola(_train(t)).fittedvalues[t["workday"] == 1].min()
            ),
        },
        hints=[
            "A parabola b1·x + b2·x² turns at x = -b1 / (2·b2).",
            "Or predict for np.arange(10, 40, 0.01), and find the smallest.",
        ],
        takeaway="Demand is lowest at {:.1f} °C.",
        atol=0.06,  # a search over a grid is right too
    ),
    Value(
        id="lab5-hinge-scores",
        solution=lambda t: _scores(_train(t), _test(t)),
        parts=("mae", "rmse"),
        mistakes={
            "These are the scores on the training days.": lambda t: _scores(
                _train(t), _train(t)
            ),
            "This fits the test days, and then scores them.": lambda t: _scores(
                _test(t), _test(t)
            ),
            "The test days helped to make this fit, which is a leak.": lambda t: _scores(
                t, _test(t)
            ),
            "`workday` is missing from the model.": lambda t: _scores(
                _train(t), _test(t), "workday"
            ),
            "These columns say only whether a day is cold or hot. Say by how many degrees.": (
                lambda t: _scores(
                    *(
                        rows.assign(
                            temperature=np.select(
                                [rows["temperature"] < 18, rows["temperature"] > 24],
                                [17, 25],
                                20,
                            )
                        )
                        for rows in (_train(t), _test(t))
                    )
                )
            ),
        },
        hints=[
            "np.maximum(0, 18 - temperature) is one of the hinges of lesson 08.",
            "Make the same three columns for train and for test.",
        ],
        takeaway="The MAE is {:.1f} GWh, and the RMSE {:.1f}.",
        advice="Is each hinge zero on the other side of its knot?",
    ),
    Value(
        id="lab5-log-rmse",
        solution=lambda t: (_size(_hers(t)), _wins(t)),
        parts=("rmse", "share"),
        mistakes={
            "The RMSE is still her number. What are its units?": lambda t: (
                _log_rmse(t),
                _wins(t),
            ),
            "The RMSE undoes the log after averaging. Do it to each prediction.": lambda t: (
                np.exp(_log_rmse(t)),
                _wins(t),
            ),
            "This compares GWh with logs. Undo the log of her predictions.": lambda t: (
                rmse(_test(t)["demand"], _in_logs(t)),
                0,
            ),
            "The first is your own model's RMSE. Hers is wanted.": lambda t: (
                _size(_short(t)),
                _wins(t),
            ),
            "The first is her MAE. The score beside it is an RMSE.": lambda t: (
                abs(_hers(t)).mean(),
                _wins(t),
            ),
            "The share compares misses that keep their signs. Closer means a smaller size.": (
                lambda t: (
                    _size(_hers(t)),
                    np.mean(_hers(t) < _short(t)),
                )
            ),
            "The share is of the days on which yours is closer.": lambda t: (
                _size(_hers(t)),
                1 - _wins(t),
            ),
        },
        hints=[
            "An RMSE has the units of whatever was predicted.",
            "Turn her predictions into GWh, and score those.",
        ],
        takeaway="In GWh, her RMSE is {:.2f}, and she is closer on {:.0%} of the days.",
    ),
    Choice(
        id="lab5-in-the-heat",
        solution="c",
        mistakes={
            "a": "How many of the test days were anywhere near that hot?",
            "b": "Overfitting would show as a worse test MAE, and these are much alike.",
            "d": "On a mild day it makes none. Look at the last column.",
        },
        hints=[
            "Compare the spread within each column with the MAEs.",
            "Which days was the MAE measured on?",
        ],
        takeaway="A score vouches only for rows like those that it was measured on.",
    ),
    Value(
        id="lab5-to-buy",
        solution=lambda t: _thursday(t) + _short(t).max() - 150,
        mistakes={
            "This is the whole need. You have 150 already.": lambda t: (
                _thursday(t) + _short(t).max()
            ),
            "This has no reserve.": lambda t: _thursday(t) - 150,
            "This reserve is for a day when demand fell short of the forecast, which does "
            "no harm.": (lambda t: _thursday(t) - _short(t).min() - 150),
            "This reserve comes from the training days.": lambda t: (
                _thursday(t) + _parabola(_train(t)).resid.max() - 150
            ),
            "Thursday is a workday.": lambda t: _thursday(t, workday=0) + _short(t).max() - 150,
            "This reserve is the average miss. The rule takes the worst.": lambda t: (
                _thursday(t) + abs(_short(t)).mean() - 150
            ),
        },
        hints=[
            "Make a table of one row for Thursday, and pass it through with_square.",
            "The reserve is the largest of actual minus predicted, over the test days.",
        ],
        takeaway="Buy {:.0f} GWh more.",
        atol=0.05,
    ),
]
