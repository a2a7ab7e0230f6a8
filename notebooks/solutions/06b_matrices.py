"""Checks for exercises 06b: matrices."""

import numpy as np

from helpers.exercises import Choice, Task
from helpers.exercises.samples import points, predictors


def _with_ones(X: np.ndarray) -> np.ndarray:
    return np.column_stack([np.ones(len(X)), X])


def _fit(design: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(design, y)[0]


def _design_row_and_amount(rng: np.random.Generator) -> tuple:
    design = _with_ones(rng.normal(3, 2, (rng.integers(6, 10), 2)))
    return design, int(rng.integers(1, 6)), float(rng.integers(2, 9))


def _refitted(design: np.ndarray, row: int, amount: float) -> np.ndarray:
    return design @ _fit(design, amount * np.eye(len(design))[row])


EXERCISES = [
    Choice(
        id="06b-what-moves-leverage",
        solution="c",
        mistakes={
            "a": "That describes its residual. Leverage is about where the row stands in x.",
            "b": "How well a row is fitted is its residual, which leverage never sees.",
            "d": "Look at the formula for H. Where would a residual come into it?",
        },
        hints=[
            "Leverage is on the diagonal of the hat matrix.",
            "What is the hat matrix made from?",
        ],
        takeaway="Leverage is the chance to pull, and only X decides it.",
    ),
    Task(
        id="06b-coefficients",
        inputs=predictors,
        solution=lambda X, y: _fit(_with_ones(X), y),
        mistakes={
            "There is no intercept here. Put a column of ones in front of X.": _fit,
            "The intercept comes last. Put the column of ones first.": (
                lambda X, y: np.roll(_fit(_with_ones(X), y), -1)
            ),
            "These are the fitted values. Return the coefficients.": (
                lambda X, y: _with_ones(X) @ _fit(_with_ones(X), y)
            ),
            "This takes 1 over each entry, which is not the inverse. Use np.linalg.solve.": (
                lambda X, y: (1 / (_with_ones(X).T @ _with_ones(X))) @ _with_ones(X).T @ y
            ),
            "This is only the right-hand side. The equations have yet to be solved.": (
                lambda X, y: _with_ones(X).T @ y
            ),
        },
        hints=[
            "np.column_stack([np.ones(len(X)), X]) is the design matrix.",
            "np.linalg.solve takes the matrix on the left, and then the vector on the right.",
        ],
    ),
    Task(
        id="06b-shadow-on",
        inputs=points,
        solution=lambda x, y: x * _fit(x.reshape(-1, 1), y),
        mistakes={
            "This is b. The shadow is the vector b times x.": lambda x, y: x @ y / (x @ x),
            "Put brackets round each dot product: Python works from left to right.": (
                lambda x, y: x @ y / x @ x * x
            ),
            "This is the shadow of x on y.": lambda x, y: y * (x @ y) / (y @ y),
            "This is the residual, which joins the shadow to y.": (
                lambda x, y: y - x * (x @ y) / (x @ x)
            ),
            "This is y itself, as happens with * in place of @, which adds nothing up.": (
                lambda x, y: y
            ),
            "This fits an intercept too. Here there is only the one column, x.": (
                lambda x, y: _with_ones(x) @ _fit(_with_ones(x), y)
            ),
            "This divides by the length of x. The formula has x @ x, its square.": (
                lambda x, y: x * (x @ y) / np.linalg.norm(x)
            ),
            "This is a multiple of y. The shadow lies along x.": lambda x, y: (
                y * (x @ y) / (x @ x)
            ),
        },
        hints=[
            "Multiply out: x @ y - b * (x @ x) must be zero.",
            "Both dot products are single numbers, so b is one over the other.",
        ],
    ),
    Task(
        id="06b-rise-at-row",
        inputs=_design_row_and_amount,
        solution=_refitted,
        mistakes={
            "This is how far the row's own fitted value moves. The others move too.": (
                lambda design, row, amount: _refitted(design, row, amount)[row]
            ),
            "This is the change for a rise of 1. Multiply by the amount.": (
                lambda design, row, amount: _refitted(design, row, 1)
            ),
            "This is each row's pull on itself. We want one row's pull on them all.": (
                lambda design, row, amount: amount * np.diag(design @ np.linalg.pinv(design))
            ),
            "This is the change in the coefficients. Multiply by the design to get the "
            "fit's.": (lambda design, row, amount: amount * np.linalg.pinv(design)[:, row]),
            "This is the whole hat matrix. One of its columns is wanted.": (
                lambda design, row, amount: amount * design @ np.linalg.pinv(design)
            ),
        },
        hints=[
            "The fitted values are H @ y, so the change in them is H @ (the change in y).",
            "That change is zero in all rows but one, so it picks out one column of H.",
        ],
    ),
]
