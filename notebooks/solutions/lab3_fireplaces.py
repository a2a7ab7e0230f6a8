"""Checks for lab 3: is a fireplace worth building?"""

from itertools import product

import numpy as np
import pandas as pd

from helpers import OLSFit, bootstrap_ols, fit_ols
from helpers.exercises import Choice, Plot, Table, Value
from helpers.exercises.samples import either_side

_COLUMNS = ["area", "land_value", "bedrooms", "bathrooms", "fireplace"]
_CLIENT = pd.DataFrame([[1500, 25_000, 3, 1.5, 0]], columns=_COLUMNS)


def _gap(t: pd.DataFrame, column: str = "price") -> float:
    return t.groupby("fireplace")[column].mean().diff().iloc[1]


def _per_foot(t: pd.DataFrame) -> float:
    return np.polyfit(t["area"], t["price"], 1)[0]


def _bands(t: pd.DataFrame) -> list[pd.DataFrame]:
    return [band for _, band in t.groupby(pd.qcut(t["area"], 4, labels=False))]


def _areas(t: pd.DataFrame) -> list[float]:
    return [band["area"].mean() for band in _bands(t)]


def _model(t: pd.DataFrame) -> OLSFit:
    return fit_ols(t[_COLUMNS], t["price"])


def _crossed(t: pd.DataFrame, at: float = 0) -> pd.DataFrame:
    """Return columns in which the fireplace's coefficient is its gap at an area of ``at``."""
    return t[["area", "fireplace"]].assign(both=(t["area"] - at) * t["fireplace"])


def _slopes(t: pd.DataFrame, at: float = 0) -> pd.Series:
    return fit_ols(_crossed(t, at), t["price"]).params


def _interval(t: pd.DataFrame, at: float = 1500, tail: float = 2.5) -> np.ndarray:
    draws = bootstrap_ols(_crossed(t, at), t["price"], n_resamples=10_000)
    return np.percentile(draws["fireplace"], [tail, 100 - tail])


def _ends_added(t: pd.DataFrame) -> pd.Series:
    ends = bootstrap_ols(_crossed(t), t["price"], n_resamples=10_000).quantile([0.025, 0.975])
    return ends["fireplace"] + 1500 * ends["both"]


def _misses(
    t: pd.DataFrame, low: float = 1200, high: float = 1800, tail: float = 5
) -> np.ndarray:
    return np.percentile(_model(t).resid[t["area"].between(low, high)], [tail, 100 - tail])


def _other_ranges(t: pd.DataFrame) -> list[tuple[float, float]]:
    prices = _price(t) + _model(t).resid[t["area"].between(1200, 1800)]
    return list(product(either_side(prices, 0.05), either_side(prices, 0.95)))


def _price(t: pd.DataFrame) -> float:
    return _model(t).predict(_CLIENT)[0]


def _is_small_and_unsure(fit: OLSFit) -> bool:
    low, high = fit.conf_int().loc["fireplace"]
    return low < -500 and 500 < high < 16_000


TABLE = Table(
    file="lab3_houses.csv",
    findings={
        "The raw gap is about 60,000.": lambda t: 55_000 < _gap(t) < 72_000,
        "Like for like, it is small and unsure.": lambda t: _is_small_and_unsure(_model(t)),
        "So it is at the client's size.": lambda t: _is_small_and_unsure(
            fit_ols(_crossed(t, 1500), t["price"])
        ),
        "The colleague's coefficient is negative.": lambda t: _slopes(t)["fireplace"] < -15_000,
        "A bedroom's slope is negative.": lambda t: _model(t).params["bedrooms"] < -3000,
    },
)

EXERCISES = [
    Value(
        id="lab3-raw-gap",
        solution=_gap,
        mistakes={
            "This is the gap between the medians. The builder quotes averages.": lambda t: (
                t.groupby("fireplace")["price"].median().diff().iloc[1]
            ),
            "This compares them with all the houses, their own kind included.": lambda t: (
                t.query("fireplace == 1")["price"].mean() - t["price"].mean()
            ),
            "This is their average price. How much more is it than the others'?": lambda t: (
                t.query("fireplace == 1")["price"].mean()
            ),
            "These are the two means. Subtract one from the other.": lambda t: t.groupby(
                "fireplace"
            )["price"].mean(),
        },
        hints=[
            "You need two means of the price.",
            "A mask picks each group, or groupby does both at once.",
        ],
        takeaway="The gap is {:,.0f} dollars.",
    ),
    Value(
        id="lab3-gap-from-size",
        solution=lambda t: _per_foot(t) * _gap(t, "area"),
        mistakes={
            "This is the gap in square feet. What is it worth?": lambda t: _gap(t, "area"),
            "This is the price of one square foot. How many more do those houses have?": (
                _per_foot
            ),
            "The intercept is in both predictions, so it cancels in their difference.": (
                lambda t: np.polyval(np.polyfit(t["area"], t["price"], 1), _gap(t, "area"))
            ),
            "This slope holds the fireplace fixed. Use the line on area alone.": lambda t: (
                fit_ols(t[["area", "fireplace"]], t["price"]).params["area"] * _gap(t, "area")
            ),
        },
        hints=["Find each group's mean area.", "Predict the price at both, and subtract."],
        takeaway="Size alone accounts for {:,.0f} dollars.",
    ),
    Plot(
        id="lab3-band-plot",
        solution=lambda t: (_areas(t), [_gap(band) for band in _bands(t)]),
        mistakes={
            "This has the bands' numbers across. Put their mean areas there.": lambda t: (
                range(4),
                [_gap(band) for band in _bands(t)],
            ),
            "These are the bands' mean prices. Plot the gap within each.": lambda t: (
                _areas(t),
                [band["price"].mean() for band in _bands(t)],
            ),
            "Every band has the gap of the whole table. Use only the band's own houses.": (
                lambda t: (
                    _areas(t),
                    [_gap(t)] * 4,
                )
            ),
        },
        hints=[
            "Loop over the four bands. houses[band == 0] is the first.",
            "Inside the loop, do step 1 again, and collect the results in two lists.",
        ],
        takeaway="Among houses of one size, the gap is far smaller.",
    ),
    Choice(
        id="lab3-finding",
        solution="d",
        mistakes={
            "a": "A large p-value means that zero is possible, and not that it is proved. "
            "What else is in the interval?",
            "b": "It includes zero, but look at what it leaves out. Which number matters to "
            "your client?",
            "c": "Look at its standard error, and at the two ends of its interval.",
        },
        hints=[
            "Read the last two columns of that row. 1.2e+04 means 12,000.",
            "Compare both ends with the builder's price.",
        ],
        takeaway="An interval that includes zero can still settle a decision.",
    ),
    Value(
        id="lab3-extension",
        solution=lambda t: _model(t).params["bedrooms"] + 150 * _model(t).params["area"],
        mistakes={
            "This is one more bedroom in the same area. The house grows too.": lambda t: _model(
                t
            ).params["bedrooms"],
            "This is the extra area alone. The count of bedrooms changes too.": lambda t: (
                150 * _model(t).params["area"]
            ),
            "This adds a single square foot.": lambda t: (
                _model(t).params[["bedrooms", "area"]].sum()
            ),
            "The intercept is in both houses' prices, so it cancels.": lambda t: (
                _model(t).params[["Intercept", "bedrooms", "area"]] @ [1, 1, 150]
            ),
            "The bedroom's slope is negative already. Add it as it is.": lambda t: (
                _model(t).params[["bedrooms", "area"]] @ [-1, 150]
            ),
        },
        hints=[
            "Which columns differ between the two houses, and by how much?",
            "Multiply each of those differences by its coefficient, and add.",
        ],
        takeaway="It fetches {:,.0f} dollars more.",
        atol=2,
    ),
    Value(
        id="lab3-gap-for-client",
        solution=lambda t: _slopes(t, 1500)["fireplace"],
        mistakes={
            "This is still his number. For a house of what area is it the gap?": lambda t: (
                _slopes(t)["fireplace"]
            ),
            "This is only the interaction's part. The fireplace's own row counts too.": (
                lambda t: 1500 * _slopes(t)["both"]
            ),
            "This is the gap for a house of one square foot.": lambda t: _slopes(t)[
                ["fireplace", "both"]
            ].sum(),
            "The slope of area is in both houses' prices, so it cancels.": lambda t: (
                _slopes(t) @ [0, 1500, 1, 1500]
            ),
            "This is the price of the house with a fireplace. Take away that of one without.": (
                lambda t: _slopes(t) @ [1, 1500, 1, 1500]
            ),
            "This drops the interaction. Keep his model, and read it at 1,500 square feet.": (
                lambda t: fit_ols(t[["area", "fireplace"]], t["price"]).params["fireplace"]
            ),
        },
        hints=[
            "Write out the prediction with fireplace = 1, and with fireplace = 0.",
            "Two terms survive the subtraction.",
        ],
        takeaway="At her size, the gap is {:,.0f} dollars.",
        atol=10,  # enough for coefficients that are copied from the table
    ),
    Value(
        id="lab3-gap-interval",
        solution=_interval,
        parts=("low", "high"),
        mistakes={
            "This is the interval for the gap at an area of zero.": lambda t: _interval(
                t, at=0
            ),
            "This adds up the ends of two intervals. Work out the gap in each resample "
            "first.": (_ends_added),
            "This is too narrow, as a 90% interval would be. How much is in each tail?": (
                lambda t: _interval(t, tail=5)
            ),
        },
        hints=[
            "bootstrap_ols(columns, price) has a row for each resample.",
            "Make a column of gaps from two of its columns, and take that one's percentiles.",
        ],
        takeaway="Our resamples give {:,.0f} to {:,.0f} dollars.",
        atol=lambda ends: 0.055 * np.ptp(ends),  # over four times what the draws' luck explains
    ),
    Value(
        id="lab3-price-range",
        solution=lambda t: _price(t) + _misses(t),
        also=_other_ranges,
        parts=("low", "high"),
        mistakes={
            "This borrows from all the houses, and mansions miss by far more than hers will.": (
                lambda t: _price(t) + _misses(t, 0, np.inf)
            ),
            "These are the residuals' percentiles. Add them to her prediction.": _misses,
            "This is a 95% interval. For 90%, each tail holds 5%.": lambda t: (
                _price(t) + _misses(t, tail=2.5)
            ),
            "This subtracts the residuals. An actual price is a prediction plus a residual.": (
                lambda t: _price(t) - _misses(t)[::-1]
            ),
            "The low residual is negative already, so add it.": lambda t: (
                _price(t) + abs(_misses(t))
            ),
            "These are the prices of similar houses. Use the model, which knows more "
            "about hers.": (
                lambda t: np.percentile(t["price"][t["area"].between(1200, 1800)], [5, 95])
            ),
        },
        hints=[
            "model.predict(client) is the middle, and model.resid holds the misses.",
            'houses["area"].between(1200, 1800) is a mask for the similar ones.',
        ],
        takeaway="Nine such houses in ten fetch {:,.0f} to {:,.0f} dollars.",
        rtol=0.001,
    ),
    Choice(
        id="lab3-which-interval",
        solution="a",
        mistakes={
            "b": "The scatter of single houses averages out when hundreds are compared. "
            "Which step measured the gap?",
            "c": "The gap's interval holds more than zero, and these houses were only "
            "observed.",
            "d": "More sales pin down the line. Single houses would scatter round it as much "
            "as ever.",
        },
        hints=[
            "One interval is for an average, and one for a single sale.",
            "Would her house's own luck change if she built a fireplace?",
        ],
        takeaway="A confidence interval judges the fireplace. A prediction interval prices "
        "the house.",
    ),
]
