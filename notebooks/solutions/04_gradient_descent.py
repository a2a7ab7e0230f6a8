"""Checks for exercises 04: gradient descent."""

import numpy as np
import pandas as pd

from helpers import load_auto
from helpers.exercises import Choice, Task
from helpers.exercises.samples import points, some_rows


def _gradient(b: np.ndarray, x: np.ndarray, y: np.ndarray) -> np.ndarray:
    Z = np.vander(x, 2, increasing=True)
    return 2 * Z.T @ (Z @ b - y) / len(y)


def _walk(
    x: np.ndarray, y: np.ndarray, rate: float, n_steps: int, keep: float = 0.0
) -> np.ndarray:
    b = velocity = np.zeros(2)
    for _ in range(n_steps):
        velocity = keep * velocity + _gradient(b, x, y)
        b = b - rate * velocity
    return b


def _walk_inputs(rng: np.random.Generator) -> tuple:
    x, y = points(rng)
    return x / 10, y, rng.uniform(0.01, 0.05), int(rng.integers(5, 15))


def _line(cars: pd.DataFrame) -> np.ndarray:
    return np.polyfit(cars["weight"], cars["mpg"], 1)[::-1]


def _walk_out_of_order(x: np.ndarray, y: np.ndarray, rate: float, n_steps: int) -> np.ndarray:
    b = velocity = np.zeros(2)
    for _ in range(n_steps):
        b, velocity = b - rate * velocity, 0.9 * velocity + _gradient(b, x, y)
    return b


EXERCISES = [
    Choice(
        id="04-rising-loss",
        solution="a",
        mistakes={
            "b": "A rate that is too small crawls, but its loss still falls at every step.",
            "c": "More steps cure slowness. Here each step makes things worse.",
            "d": "In a local minimum the loss stands still. Besides, this loss is convex.",
        },
        hints=[
            "The gradient points the right way. How can a step still end higher up?",
            "In the lesson's explorer, which rates made the loss climb?",
        ],
        takeaway="A loss that grows by a steady factor is the mark of overshooting.",
    ),
    Task(
        id="04-gradient",
        inputs=lambda rng: (rng.normal(size=2), *points(rng)),
        solution=_gradient,
        mistakes={
            "This points downhill. The gradient points uphill: use predicted minus "
            "actual.": lambda b, x, y: -_gradient(b, x, y),
            "This is half the gradient. The square in the loss brings down a 2.": (
                lambda b, x, y: _gradient(b, x, y) / 2
            ),
            "This is the gradient of the RSS. The MSE averages over the rows.": (
                lambda b, x, y: _gradient(b, x, y) * len(y)
            ),
            "The slope's part multiplies by x after averaging. Each row's miss needs its "
            "own x.": (lambda b, x, y: _gradient(b, x, y)[0] * np.array([1, x.mean()])),
            "The slope's part lacks its factor of x.": lambda b, x, y: _gradient(b, x, y)[
                [0, 0]
            ],
        },
        parts=("intercept", "slope"),
        hints=[
            "Both parts start from the same array: each prediction minus its actual value.",
            "The intercept's part is twice the mean of that array.",
            "For the slope's part, multiply the array by x before taking the mean.",
        ],
    ),
    Task(
        id="04-momentum-walk",
        inputs=_walk_inputs,
        solution=lambda x, y, rate, n: _walk(x, y, rate, n, keep=0.9),
        mistakes={
            "This is plain descent. The velocity has to survive from one step to the "
            "next.": _walk,
            "This walks uphill. Subtract the step.": (
                lambda x, y, rate, n: _walk(x, y, -rate, n, keep=0.9)
            ),
            "This is one step behind: a step too few, or b moved before the velocity is "
            "renewed.": (lambda x, y, rate, n: _walk(x, y, rate, n - 1, keep=0.9)),
            "This shrinks each new gradient to a tenth. Here it is added in full.": (
                lambda x, y, rate, n: _walk(x, y, rate / 10, n, keep=0.9)
            ),
            "This moves b by the old velocity. Renew the velocity first.": _walk_out_of_order,
            "The gradient is computed once, at the start. It changes with every step.": (
                lambda x, y, rate, n: (
                    -rate * _gradient(np.zeros(2), x, y) * np.cumsum(0.9 ** np.arange(n)).sum()
                )
            ),
        },
        parts=("intercept", "slope"),
        hints=[
            "Before the loop, make both b and velocity np.zeros(2).",
            "Each pass computes the gradient at b, updates velocity, and then updates b.",
            "Use b = b - rate * velocity, and return b after the loop.",
        ],
    ),
    Task(
        id="04-descend-on-cars",
        example=lambda: (load_auto(),),
        inputs=lambda rng: (some_rows(load_auto(), rng),),
        solution=_line,
        mistakes={
            "These are the coefficients for standardized weight. Convert them back.": (
                lambda cars: (cars["mpg"].mean(), _line(cars)[1] * cars["weight"].std())
            ),
            "The slope is converted, but the intercept is still the mpg of a car of "
            "average weight.": lambda cars: (cars["mpg"].mean(), _line(cars)[1]),
            "The right numbers in the wrong order: the intercept comes first.": (
                lambda cars: _line(cars)[::-1]
            ),
            "The intercept is converted with the standardized slope. Convert the slope "
            "first.": (
                lambda cars: (
                    cars["mpg"].mean()
                    - _line(cars)[1] * cars["weight"].std() * cars["weight"].mean(),
                    _line(cars)[1],
                )
            ),
        },
        parts=("intercept", "slope"),
        hints=[
            "Weights are in the thousands. Standardize them, and keep the mean and std.",
            "gradient_descent(z, y).iloc[-1] is the last step: intercept, slope and loss.",
            "Divide the slope by the std. Then take the new slope times the mean off the "
            "intercept.",
        ],
        takeaway="For all the cars, the intercept is {:.1f} mpg and the slope {:.4f} per lb.",
        advice="Has the walk arrived? On raw weights, no one rate suits both coefficients.",
        rtol=0.005,
    ),
]
