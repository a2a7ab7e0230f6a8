"""Gradient descent and its relatives, keeping every step of the path."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from helpers.inputs import (
    Data,
    Sample,
    coefficient_names,
    paired,
    require_count,
    require_rows,
    require_variation,
)

_METHODS = ("plain", "momentum", "rmsprop", "adam")
_MOMENTUM = 0.9
_RMSPROP_MEMORY, _ADAM_MEMORY = 0.9, 0.999  # how slowly each forgets old gradients' sizes
_TINY = 1e-8  # keeps a gradient of 0 from being divided by 0


def gradient_descent(
    X: Data,
    y: Data,
    *,
    learning_rate: float = 0.01,
    n_steps: int = 2000,
    loss: str = "squared",
    method: str = "plain",
    batch_size: int | None = None,
    seed: int = 0,
) -> pd.DataFrame:
    """Walk downhill on a loss, starting with every coefficient at zero.

    Parameters
    ----------
    X, y : DataFrame, Series or array
        Predictors and response. X is used as it is, so standardize it first.
    learning_rate, n_steps : float, int
        The size and the number of the steps.
    loss : {"squared", "log"}
        Mean squared error, or the log loss of logistic regression (y is 0 or 1).
    method : {"plain", "momentum", "rmsprop", "adam"}
        How a gradient becomes a step.
    batch_size, seed : int, optional
        Take each gradient from this many shuffled rows instead of from all.

    Returns
    -------
    DataFrame
        A row per step, from step 0: the intercept, the slopes, and ``loss`` on all rows.

    Examples
    --------
    >>> gradient_descent([-1, 0, 1], [1, 3, 5]).iloc[-1].round(2).to_dict()
    {'Intercept': 3.0, 'x': 2.0, 'loss': 0.0}
    """
    sample = paired(X, y)
    _require_sensible(sample, learning_rate, n_steps, loss, method)
    names = coefficient_names(sample.names)
    Z, y = np.column_stack([np.ones(len(sample.y)), sample.X]), sample.y
    mean_loss, loss_slope = _LOSSES[loss]
    direction = _direction_rule(method)

    beta = np.zeros(len(names))
    path = np.empty((n_steps + 1, len(names) + 1))
    with np.errstate(over="ignore", invalid="ignore"):
        for step, rows in zip(range(n_steps + 1), _batches(len(y), batch_size, seed)):
            scores = Z @ beta
            path[step, :-1], path[step, -1] = beta, mean_loss(scores, y)
            slopes = loss_slope(scores[rows], y[rows])
            gradient = slopes @ Z[rows] / len(slopes)
            beta = beta - learning_rate * direction(gradient)

    ended_higher = not path[-1, -1] <= 2 * path[0, -1]
    if ended_higher or learning_rate >= _highest_rate(Z, loss, method):
        raise ValueError(
            f"Gradient descent diverges at learning_rate={learning_rate}: its steps "
            "overshoot the minimum. Lower the learning rate, or standardize X."
        )
    return pd.DataFrame(path, columns=[*names, "loss"]).rename_axis("step")


# For each loss: its mean, and each row's derivative with respect to its score Z @ beta.
_LOSSES = {
    "squared": (lambda z, y: np.mean((z - y) ** 2), lambda z, y: 2 * (z - y)),
    "log": (
        lambda z, y: np.mean(np.logaddexp(0, z) - y * z),
        lambda z, y: 1 / (1 + np.exp(-z)) - y,
    ),
}


def _batches(n_rows: int, batch_size: int | None, seed: int) -> Iterator[slice | np.ndarray]:
    """Yield the rows for each step, reshuffling after every pass through them."""
    while batch_size is None:
        yield slice(None)
    require_count(batch_size, "batch_size")
    rng = np.random.default_rng(seed)
    while True:
        yield from np.split(rng.permutation(n_rows), range(batch_size, n_rows, batch_size))


def _direction_rule(method: str) -> Callable[[np.ndarray], np.ndarray]:
    """Return a function from each gradient to the step's direction. It has a memory."""
    velocity = square = np.zeros(1)
    step = 0

    def direction(gradient: np.ndarray) -> np.ndarray:
        nonlocal velocity, square, step
        step += 1
        if method == "momentum":
            velocity = _MOMENTUM * velocity + gradient
            return velocity
        if method == "rmsprop":
            square = _RMSPROP_MEMORY * square + (1 - _RMSPROP_MEMORY) * gradient**2
            return gradient / (np.sqrt(square) + _TINY)
        if method == "adam":
            velocity = _MOMENTUM * velocity + (1 - _MOMENTUM) * gradient
            square = _ADAM_MEMORY * square + (1 - _ADAM_MEMORY) * gradient**2
            # Both averages start at zero; the divisors undo that early bias.
            size = np.sqrt(square / (1 - _ADAM_MEMORY**step))
            return velocity / (1 - _MOMENTUM**step) / (size + _TINY)
        return gradient

    return direction


def _highest_rate(Z: np.ndarray, loss: str, method: str) -> float:
    """Return the learning rate at which descent diverges, however slowly, if it is known."""
    if loss != "squared" or method not in ("plain", "momentum"):
        return np.inf
    curvature = np.linalg.eigvalsh(2 * Z.T @ Z / len(Z))[-1]
    return 2 * (1 + _MOMENTUM) / curvature if method == "momentum" else 2 / curvature


def _require_sensible(
    sample: Sample, learning_rate: float, n_steps: int, loss: str, method: str
) -> None:
    require_rows(len(sample.y), len(sample.names) + 1)
    require_variation(np.ptp(sample.X, axis=0), sample.names)
    require_count(n_steps, "n_steps")
    if not 0 < learning_rate < np.inf:
        raise ValueError(f"learning_rate must be above 0, not {learning_rate}. Try 0.01.")
    if method not in _METHODS:
        raise ValueError(f"There is no method {method!r}. Pick one of {_METHODS}.")
    if loss not in _LOSSES:
        raise ValueError(f"There is no loss {loss!r}. Pick one of {tuple(_LOSSES)}.")
    if loss == "log" and not np.isin(sample.y, (0, 1)).all():
        raise ValueError("The log loss needs a y of 0s and 1s. Code the two classes that way.")
    if "loss" in sample.names:
        raise ValueError("A predictor is named 'loss', like a column of the result. Rename it.")
