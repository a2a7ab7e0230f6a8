"""Checks for lab 4: is this diamond a bargain?"""

import math

import numpy as np
import pandas as pd

from helpers import OLSFit, fit_ols, influence, vif
from helpers.exercises import Choice, Plot, Table, Value
from helpers.exercises.samples import either_side

_SIZES = ["length", "width", "height"]


def _straight(t: pd.DataFrame) -> OLSFit:
    return fit_ols(t["carat"], t["price"])


def _in_logs(t: pd.DataFrame) -> OLSFit:
    return fit_ols(np.log(t["carat"]), np.log(t["price"]))


def _power(t: pd.DataFrame) -> float:
    return _in_logs(t).params["carat"]


def _robust_error(t: pd.DataFrame, power: int = 2) -> float:
    """Return the straight line's HC3 standard error, or HC0 for a power of 0."""
    fit, weights = _straight(t), np.linalg.pinv(np.vander(t["carat"], 2))[0]
    return np.sqrt(weights**2 @ (fit.resid**2 / (1 - fit.leverage(t["carat"])) ** power))


def _widening(t: pd.DataFrame) -> float:
    return _robust_error(t) / _straight(t).bse["carat"]


def _level(k: float) -> float:
    return math.erf(k / math.sqrt(2))


def _by_size(t: pd.DataFrame) -> OLSFit:
    return fit_ols(np.log(t[_SIZES]), np.log(t["price"]))


def _without(t: pd.DataFrame, measure: str, count: int = 1) -> pd.DataFrame:
    measures = influence(np.log(t[_SIZES]), np.log(t["price"])).abs()
    return t.drop(measures[measure].nlargest(count).index)


def _graded(t: pd.DataFrame, reference: str, carats: float = 1) -> OLSFit:
    """Fit weight and clarity so that the intercept is for this grade and this weight."""
    X = pd.get_dummies(t["clarity"]).drop(columns=reference)
    return fit_ols(X.assign(weight=np.log(t["carat"] / carats)), np.log(t["price"]))


def _premium(t: pd.DataFrame) -> float:
    return _graded(t, "SI2").params["VS2"]


def _log_price(t: pd.DataFrame, percentile: float | None = 10, carats: float = 1.2) -> float:
    fit = _graded(t, "VS2", carats)
    miss = 0 if percentile is None else np.percentile(fit.resid, percentile)
    return fit.params["Intercept"] + miss


def _bends_and_fans(t: pd.DataFrame) -> bool:
    bands = _straight(t).resid.groupby(pd.cut(t["carat"], [0, 0.4, 0.7, 1, 1.5, 5]))
    means, spreads = bands.mean().to_numpy(), bands.std().to_numpy()
    return min(means[0], means[-1]) > 150 > -150 > means[2] and spreads[-1] > 5 * spreads[0]


TABLE = Table(
    file="lab4_diamonds.csv",
    findings={
        "The mistyped stone is there.": lambda t: t["height"].max() > 30,
        "With it, height seems not to matter.": lambda t: (
            _by_size(t).conf_int().loc["height", "low"] < 0
        ),
        "Without it, height does.": lambda t: (
            _by_size(t[t["height"] < 30]).conf_int().loc["height", "low"] > 0
        ),
        "The line prices some stones below zero.": lambda t: (
            (_straight(t).fittedvalues < 0).sum() > 3
        ),
        "On average, VS2 is cheaper than SI2.": lambda t: (
            (mean := t.groupby("clarity")["price"].mean())["VS2"] < mean["SI2"]
        ),
        "I1 is there, as the reference.": lambda t: (t["clarity"] == "I1").any(),
        "Its residuals bend and fan out.": _bends_and_fans,
        "The offer is a little under the going rate.": lambda t: (
            np.exp(_log_price(t)) < 6200 < 6600 < np.exp(_log_price(t, None))
        ),
    },
)

EXERCISES = [
    Value(
        id="lab4-free-below",
        solution=lambda t: -_straight(t).params.iloc[0] / _straight(t).params.iloc[1],
        mistakes={
            "This is the price at zero weight. At what weight is the price zero?": lambda t: (
                _straight(t).params.iloc[0]
            ),
            "This counts the stones. The weight is wanted.": lambda t: (
                _straight(t).fittedvalues < 0
            ).sum(),
            "This is the heaviest such stone in the table. Where does the line itself "
            "cross zero?": (lambda t: t["carat"][_straight(t).fittedvalues < 0].max()),
        },
        hints=[
            "Set intercept + slope × weight to zero.",
            "straight.params holds both numbers. Solve for the weight.",
        ],
        takeaway="The line crosses zero at {:.3f} carats.",
    ),
    Choice(
        id="lab4-diagnosis",
        solution="a",
        mistakes={
            "b": "There is a fan. But read down the column of means: are they all near zero?",
            "c": "There is a bend. But read down the column of standard deviations.",
            "d": "The pattern runs through whole bands of stones, and not through a few.",
        },
        hints=[
            "For a sound line, what would the mean be in every band?",
            "And what would the standard deviations be like?",
        ],
        takeaway="A bend spoils the predictions, and a fan spoils the intervals.",
    ),
    Value(
        id="lab4-true-level",
        solution=lambda t: _level(2 / _widening(t)),
        mistakes={
            "This is what they claim. How many true standard errors is their margin?": (
                lambda t: _level(2)
            ),
            "Their margin is 2 of the usual standard errors, and this takes it as 1.": (
                lambda t: _level(1 / _widening(t))
            ),
            "The ratio is upside down. Their margin is fewer true standard errors than "
            "they think.": (lambda t: _level(2 * _widening(t))),
            "This takes k as the ratio of the two errors. It is their margin, over the "
            "true error.": (lambda t: _level(_widening(t))),
            "This is how many times larger the HC3 error is. Carry on to the probability.": (
                _widening
            ),
            "This is k. Carry on to the probability.": lambda t: 2 / _widening(t),
            "This is HC0. Ask for HC3.": lambda t: _level(
                2 * _straight(t).bse["carat"] / _robust_error(t, 0)
            ),
        },
        hints=[
            'statsmodels takes cov_type="HC3" in its fit method, and keeps the errors in .bse.',
            "k is their margin, divided by the slope's HC3 standard error.",
        ],
        takeaway="It holds only {:.0%} of the time.",
        advice="Are both standard errors the slope's, and not the intercept's?",
        rtol=0.001,
    ),
    Plot(
        id="lab4-log-plot",
        solution=lambda t: (_in_logs(t).fittedvalues, _in_logs(t).resid),
        mistakes={
            "This has the log weight across. Put the fitted values there.": lambda t: (
                np.log(t["carat"]),
                _in_logs(t).resid,
            ),
            "This has the weight across. Put the fitted values there.": lambda t: (
                t["carat"],
                _in_logs(t).resid,
            ),
            "This has the actual values across. They contain the residuals, so they "
            "always show a trend.": (
                lambda t: (
                    np.log(t["price"]),
                    _in_logs(t).resid,
                )
            ),
            "Only the price is in logs. Log the weight too.": lambda t: (
                (fit := fit_ols(t["carat"], np.log(t["price"]))).fittedvalues,
                fit.resid,
            ),
            "These logs are to base 10. Use np.log.": lambda t: (
                _in_logs(t).fittedvalues / np.log(10),
                _in_logs(t).resid / np.log(10),
            ),
            "This is still the straight line.": lambda t: (
                _straight(t).fittedvalues,
                _straight(t).resid,
            ),
        },
        hints=[
            "Take np.log of both columns, and fit as usual.",
            "A fit has .fittedvalues and .resid, and plots.residuals returns its axes.",
        ],
        takeaway="A level band is what a sound model leaves.",
    ),
    Value(
        id="lab4-value-lost",
        solution=lambda t: 1 - 2 * 0.5 ** _power(t),
        mistakes={
            "This counts only one of the two halves.": lambda t: 1 - 0.5 ** _power(t),
            "This is the share that is kept. How much is lost?": lambda t: 2 * 0.5 ** _power(t),
            "This is what one half is worth. There are two, and the loss is wanted.": (
                lambda t: 0.5 ** _power(t)
            ),
            "This is the loss as a share of what is left. Divide by the value of the "
            "whole stone.": (lambda t: 2 ** _power(t) / 2 - 1),
        },
        hints=[
            "Try it: predict the price of a 2-carat stone, and of a 1-carat one.",
            "Undo the logs before you add or compare any prices.",
        ],
        takeaway="Cutting it in two loses {:.0%} of its value.",
        advice="Are the predictions back in dollars before they are compared?",
        rtol=0.002,
    ),
    Value(
        id="lab4-height-slope",
        solution=lambda t: _by_size(t[t["height"] < 30]).params["height"],
        mistakes={
            "This is as good as her number. Which stone has by far the largest Cook's "
            "distance?": (lambda t: _by_size(t).params["height"]),
            "This drops the stone with the largest residual. The culprit hides by pulling "
            "the fit to itself.": (
                lambda t: _by_size(_without(t, "studentized_residual")).params["height"]
            ),
            "This drops three stones. Look at them: only one is impossible.": lambda t: (
                _by_size(_without(t, "cooks_distance", 3)).params["height"]
            ),
            "This drops every stone with a Cook's distance over 4/n. Only one is impossible.": (
                lambda t: _by_size(
                    t[
                        influence(np.log(t[_SIZES]), np.log(t["price"]))["cooks_distance"]
                        <= 4 / len(t)
                    ]
                ).params["height"]
            ),
            "This drops the other two measurements. Keep her columns, and look at the rows.": (
                lambda t: fit_ols(np.log(t["height"]), np.log(t["price"])).params["height"]
            ),
            "This drops a column. Keep her columns, and look at the rows.": lambda t: fit_ols(
                np.log(t[["length", "height"]]), np.log(t["price"])
            ).params["height"],
        },
        hints=[
            "influence(sizes, log price) has a Cook's distance for each stone.",
            "Print the row with the largest. Could such a stone exist?",
        ],
        takeaway="Without the mistyped stone, the coefficient is {:.2f}.",
        rtol=0.01,  # putting the decimal point back is right too
    ),
    Value(
        id="lab4-widening",
        solution=lambda t: np.sqrt(vif(np.log(t[_SIZES[:2]]))["length"]),
        mistakes={
            "This is the VIF, which inflates the variance. An interval goes with the "
            "standard error.": (lambda t: vif(np.log(t[_SIZES[:2]]))["length"]),
            "This model has the height in it too.": lambda t: np.sqrt(
                vif(np.log(t[_SIZES]))["length"]
            ),
            "These are the raw measurements. Her model uses their logs, in `sizes`.": (
                lambda t: np.sqrt(vif(t[_SIZES[:2]])["length"])
            ),
            "This is their correlation. How much does it inflate a variance?": lambda t: (
                np.log(t[_SIZES]).corr().iloc[0, 1]
            ),
            "This uses r where the VIF has R², its square.": lambda t: (
                (1 - np.log(t[_SIZES]).corr().iloc[0, 1]) ** -0.5
            ),
        },
        hints=[
            "vif takes a table of predictors.",
            "What does the V stand for, and how does that relate to an interval's width?",
        ],
        takeaway="It is {:.1f} times wider.",
    ),
    Value(
        id="lab4-premium",
        solution=lambda t: 100 * np.expm1(_premium(t)),
        mistakes={
            "This is the gap in logs. Undo the log, and give it in per cent.": _premium,
            "That shortcut holds only for small gaps. Undo the log with np.exp.": lambda t: (
                100 * _premium(t)
            ),
            "This is the factor. By how many per cent is that more?": lambda t: np.exp(
                _premium(t)
            ),
            "This is the one price in per cent of the other. Take away the 100.": lambda t: (
                100 * np.exp(_premium(t))
            ),
            "This compares VS2 with the reference grade, I1.": lambda t: (
                100 * np.expm1(_graded(t, "I1").params["VS2"])
            ),
            "This subtracts two percentages. Subtract the coefficients, and then undo the "
            "log.": (
                lambda t: 100 * np.exp(_graded(t, "I1").params[["SI2", "VS2"]]).diff().iloc[1]
            ),
        },
        rtol=0.006,  # enough for coefficients that are copied from the table
        hints=[
            "Neither grade is the reference, so you need two coefficients.",
            "Their difference is a gap in logs. np.exp makes it a factor.",
        ],
        takeaway="At equal weight, VS2 costs {:.0f} per cent more.",
    ),
    Value(
        id="lab4-bargain-price",
        solution=lambda t: np.exp(_log_price(t)),
        also=lambda t: np.exp(
            _log_price(t, None) + either_side(_graded(t, "VS2", 1.2).resid, 0.1)
        ),
        mistakes={
            "This is the price that only one in ten would exceed. Take the other tail.": (
                lambda t: np.exp(_log_price(t, 90))
            ),
            "This is about the going rate. Add the residual in logs, and then undo the log.": (
                lambda t: np.exp(_log_price(t, None))
            ),
            "This is the price that 19 in 20 would exceed. Only one tail matters here.": (
                lambda t: np.exp(_log_price(t, 5))
            ),
            "This takes a tenth off the going rate. Let the residuals say how much.": (
                lambda t: 0.9 * np.exp(_log_price(t, None))
            ),
            "This is still in logs.": _log_price,
        },
        hints=[
            "Which percentile of graded.resid do nine in ten exceed?",
            "Add it to the prediction while both are in logs.",
        ],
        takeaway="A bargain begins below {:,.0f} dollars.",
        rtol=0.002,
    ),
]
