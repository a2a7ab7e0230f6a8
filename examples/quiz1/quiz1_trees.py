"""A small private set, to copy. docs/instructors.md explains it."""

import numpy as np

from helpers import fit_ols
from helpers.exercises import Choice, Plot, Table, Task, Value

TABLE = Table(
    file="trees.csv",
    n_rows=22,
    findings={
        "Height takes some of the credit.": lambda t: (
            fit_ols(t[["diameter", "height"]], t["volume"]).params["diameter"]
            < fit_ols(t["diameter"], t["volume"]).params["diameter"]
        )
    },
)

EXERCISES = [
    Value(
        id="quiz1-slope",
        solution=lambda t: fit_ols(t["diameter"], t["volume"]).params["diameter"],
        mistakes={
            "This line predicts the diameter from the volume.": (
                lambda t: fit_ols(t["volume"], t["diameter"]).params["volume"]
            )
        },
    ),
    Plot(
        id="quiz1-misses",
        solution=lambda t: (t["diameter"], fit_ols(t["diameter"], t["volume"]).resid),
    ),
    Choice(
        id="quiz1-with-height",
        solution="b",
        mistakes={"a": "The diameter was getting some of the height's credit."},
        takeaway="A partial slope leaves out what the other columns explain.",
    ),
    Task(
        id="quiz1-worst-miss",
        inputs=lambda rng: (rng.normal(size=9), rng.normal(size=9)),
        solution=lambda y, predicted: np.abs(y - predicted).max(),
    ),
]
