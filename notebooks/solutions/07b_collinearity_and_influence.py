"""Checks for exercises 07b: collinearity and influence."""

import numpy as np
import pandas as pd

from helpers import fit_ols, influence, load_ames, vif
from helpers.exercises import Choice, Task
from helpers.exercises.samples import points, predictors, slope_of


def _shifts(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    fit, deviations = fit_ols(x, y), x - x.mean()
    return deviations * fit.resid.to_numpy() / (1 - fit.leverage(x)) / (deviations @ deviations)


def _slope_without(houses: pd.DataFrame, measure: str, count: int = 3) -> float:
    measures = influence(houses["Gr_Liv_Area"], houses["Sale_Price"]).abs()
    kept = houses.drop(measures[measure].nlargest(count).index)
    return slope_of(kept["Gr_Liv_Area"], kept["Sale_Price"])


EXERCISES = [
    Choice(
        id="07b-high-vif",
        solution="a",
        mistakes={
            "b": "In the explorer each slope was unstable, but their sum was not. "
            "Predictions use the sum.",
            "c": "The cloud of estimates stayed centred on the truth. It only got wider.",
            "d": "Each looks useless given the other. Drop both, and you lose what they "
            "say together.",
        },
        hints=[
            "What happened to b1 + b2 in the lesson as the correlation rose?",
            "The VIF inflates a variance. Of what?",
        ],
        takeaway="Collinearity blurs the credit, not the forecast.",
    ),
    Task(
        id="07b-vif-of",
        inputs=lambda rng: (
            pd.DataFrame(predictors(rng)[0]).rename(columns="abcd".__getitem__),
            "b",
        ),
        solution=lambda X, name: vif(X)[name],
        advice="The column has to be left out of its own predictors.",
        mistakes={
            "This is 1 - R², the share of the column that is its own. Turn it over.": (
                lambda X, name: 1 / vif(X)[name]
            ),
            "This is the R² itself, which is only the first step.": (
                lambda X, name: 1 - 1 / vif(X)[name]
            ),
            "This squares R² again. `rsquared` is already squared.": (
                lambda X, name: 1 / (1 - (1 - 1 / vif(X)[name]) ** 2)
            ),
        },
        hints=[
            "The response plays no part. The chosen column takes its place.",
            "X.drop(columns=column) gives the other predictors.",
        ],
    ),
    Task(
        id="07b-slope-shifts",
        inputs=points,
        solution=_shifts,
        mistakes={
            "The signs are flipped. Take the slope without the row from the slope with "
            "it.": lambda x, y: -_shifts(x, y),
            "These are the slopes without each row. How far is each from the full one?": (
                lambda x, y: slope_of(x, y) - _shifts(x, y)
            ),
            "These are sizes. Keep the sign, which says which way a row pulls.": (
                lambda x, y: abs(_shifts(x, y))
            ),
        },
        hints=[
            "Fit once with all the rows. Then loop over the row numbers.",
            "For each i, refit on np.delete(x, i) and np.delete(y, i), and subtract.",
        ],
    ),
    Task(
        id="07b-slope-without-worst",
        example=lambda: (load_ames(),),
        inputs=lambda rng: (load_ames().sample(300, random_state=rng),),
        solution=lambda houses: _slope_without(houses, "cooks_distance"),
        mistakes={
            "This is as good as the slope with every house in. Do you drop the largest three, "
            "and keep the table that `drop` returns?": (
                lambda houses: _slope_without(houses, "leverage", count=0)
            ),
            "This ranks by leverage alone, which on some tables picks harmless houses.": (
                lambda houses: _slope_without(houses, "leverage")
            ),
            "This ranks by residual alone. A big miss in the middle cannot tilt a line.": (
                lambda houses: _slope_without(houses, "studentized_residual")
            ),
            "This drops only the worst house. Three have to go.": lambda houses: _slope_without(
                houses, "cooks_distance", count=1
            ),
        },
        hints=[
            "influence(x, y) has one column that combines leverage and residual.",
            "Its .nlargest(3).index gives row labels, which houses.drop accepts.",
        ],
        takeaway="Without those three houses, the slope is {:.0f} dollars per square foot.",
    ),
]
