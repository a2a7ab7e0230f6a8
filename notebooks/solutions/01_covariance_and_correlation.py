"""Checks for exercises 01: covariance and correlation."""

import numpy as np
import pandas as pd

from helpers import load_auto
from helpers.exercises import Choice, Task
from helpers.exercises.samples import points


def _cars_and_column(rng: np.random.Generator) -> tuple[pd.DataFrame, str]:
    cars = load_auto().drop(columns="name").sample(15, random_state=rng)
    units = 10.0 ** rng.integers(-2, 3, cars.shape[1])  # so that no one column is the largest
    return cars * units, rng.choice(["mpg", "acceleration", "year", "weight"]).item()


EXERCISES = [
    Choice(
        id="01-change-of-units",
        solution="c",
        mistakes={
            "a": "That treats correlation as if it had units. The standard deviation that "
            "it divides by changes along with the covariance.",
            "b": "That treats covariance as free of units. Every deviation in weight "
            "becomes a smaller number.",
            "d": "That is what adding a constant would do. A change of units multiplies.",
        },
        hints=[
            "What happens to each car's deviation from the mean weight?",
            "Follow that factor into the covariance, then into the top and bottom of r.",
        ],
        takeaway="Covariance carries units. Correlation has none.",
    ),
    Task(
        id="01-covariance",
        inputs=points,
        solution=lambda x, y: np.cov(x, y)[0, 1],
        mistakes={
            "This is what dividing by n gives; the sample covariance divides by n - 1.": (
                lambda x, y: np.cov(x, y, ddof=0)[0, 1]
            ),
            "This is the sum of the products. It still has to be averaged.": (
                lambda x, y: np.cov(x, y)[0, 1] * (len(x) - 1)
            ),
            "This multiplies the raw values. Measure each from its mean first.": (
                lambda x, y: x @ y / (len(x) - 1)
            ),
            "This is the whole table of covariances. One of its entries is wanted.": np.cov,
            "This adds the deviations up before it multiplies, and they always add up to "
            "zero.": (lambda x, y: 0),
            "This is the correlation. The covariance keeps its units.": lambda x, y: (
                np.corrcoef(x, y)[0, 1]
            ),
            "These are the products, which have yet to be added up.": lambda x, y: (
                (x - x.mean()) * (y - y.mean()) / (len(x) - 1)
            ),
        },
        hints=[
            "There are three steps: deviations, products, and a kind of average.",
            "x - x.mean() gives all of x's deviations at once.",
            "Multiply the two arrays of deviations, sum, and divide by one less than len(x).",
        ],
    ),
    Task(
        id="01-z-scores",
        inputs=lambda rng: points(rng)[:1],
        solution=lambda x: (x - x.mean()) / np.sqrt(np.cov(x)),
        mistakes={
            "This uses a standard deviation that divides by n, which is NumPy's default. "
            "The sample standard deviation divides by n - 1.": (
                lambda x: (x - x.mean()) / x.std()
            ),
            "This divides by the variance, which is in squared units.": (
                lambda x: (x - x.mean()) / x.var(ddof=1)
            ),
            "These are scaled but not centred: z-scores average zero.": (
                lambda x: x / x.std(ddof=1)
            ),
        },
        hints=[
            "A z-score is a deviation, measured with the variable's own yardstick.",
            "The yardstick is the square root of the covariance of x with itself.",
            "In NumPy, x.std(ddof=1) divides by n - 1.",
        ],
    ),
    Task(
        id="01-closest-partner",
        example=lambda: (load_auto().drop(columns="name"), "mpg"),
        inputs=_cars_and_column,
        solution=lambda table, name: table.corr()[name].drop(name).abs().idxmax(),
        mistakes={
            "This is the most positive correlation. A negative one can be stronger.": (
                lambda table, name: table.corr()[name].drop(name).idxmax()
            ),
            "Every column is perfectly correlated with itself. Leave it out.": (
                lambda table, name: name
            ),
            "This ranks by covariance, which favours columns that hold big numbers.": (
                lambda table, name: table.cov()[name].drop(name).abs().idxmax()
            ),
            "This is the correlation. Return the name of the column that has it.": (
                lambda table, name: table.corr()[name].drop(name).abs().max()
            ),
            "This is the most negative correlation. A positive one can be stronger.": (
                lambda table, name: table.corr()[name].idxmin()
            ),
        },
        hints=[
            "table.corr()[column] is a Series of correlations, labelled by column name.",
            "Strength is distance from zero, and the column itself does not count.",
            "A Series has the methods .drop(label), .abs() and .idxmax().",
        ],
        takeaway="Among all the cars, the closest partner of mpg is {}.",
    ),
]
