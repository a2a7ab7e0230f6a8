"""Solve ridge, lasso and elastic net for many alphas, sharing the work between them."""

import warnings
from contextlib import suppress

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import ElasticNet, enet_path, ridge_regression

MAX_ITERATIONS = 100_000
_PATIENCE = 30_000_000  # passes times cells, after which coordinate descent is crawling
_FEWEST_PASSES = 200
_MOST_JOINING = 20  # slopes that may leave zero in one round
_SLACK = 1e-6  # a pull this little above the penalty is rounding
_NUDGE = 1e-11  # a ridge this faint, beside X's squares, lets exact copies be solved


def condense(X: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Centre X and y, and shrink them to few rows that give every model the same RSS."""
    both = np.column_stack([X, y])
    both -= both.mean(axis=0)
    if len(both) > both.shape[1]:
        both = np.asarray(np.linalg.qr(both, mode="r"))
    return both[:, :-1], both[:, -1]


def ridge_slopes(X: np.ndarray, y: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    """Return ``Ridge``'s slopes on condensed data, a row per alpha, from one SVD."""
    copies = np.tile(y[:, None], len(alphas))
    return ridge_regression(X, copies, alphas, solver="svd").reshape(len(alphas), -1)


def net_slopes(
    X: np.ndarray, y: np.ndarray, alphas: np.ndarray, l1_ratio: float, n_rows: int
) -> np.ndarray:
    """Return ``ElasticNet``'s slopes on data condensed from ``n_rows``, a row per alpha.

    The alphas must fall: each fit starts from the one before.
    """
    scaled = alphas * n_rows / len(X)  # the solver divides the RSS by the rows that it sees
    with _impatient(), suppress(ConvergenceWarning):
        return enet_path(X, y, l1_ratio=l1_ratio, alphas=scaled, max_iter=_passes(X))[1].T
    path = [np.zeros(X.shape[1])]
    for penalty in alphas * n_rows:
        path.append(_exact(X, y, penalty * l1_ratio, penalty * (1 - l1_ratio), path[-1]))
    return np.array(path[1:])


def fit_net(model: ElasticNet, X: np.ndarray, y: np.ndarray, alphas: np.ndarray) -> None:
    """Fit a lasso or an elastic net. If it crawls, start it from the end of its path."""
    try:
        with _impatient():
            model.set_params(max_iter=_passes(X)).fit(X, y)
    except ConvergenceWarning:
        path = net_slopes(
            *condense(X, y), alphas[alphas >= model.alpha], model.l1_ratio, len(y)
        )
        model.coef_ = path[-1]
        model.set_params(max_iter=MAX_ITERATIONS, warm_start=True).fit(X, y)
    model.set_params(max_iter=MAX_ITERATIONS, warm_start=False)


def _passes(X: np.ndarray) -> int:
    """Return how many passes of coordinate descent to wait for."""
    cells = min(X.shape) * X.shape[1]
    return int(np.clip(_PATIENCE // cells, _FEWEST_PASSES, MAX_ITERATIONS))


def _impatient() -> warnings.catch_warnings:
    return warnings.catch_warnings(action="error", category=ConvergenceWarning)


def _exact(X: np.ndarray, y: np.ndarray, l1: float, l2: float, start: np.ndarray) -> np.ndarray:
    """Minimize RSS/2 + l1·Σ|b| + l2·Σb²/2, at a speed that correlation does not affect.

    Once we know which slopes are not zero, and their signs, one linear system gives them.
    So guess that, head for the answer, and mend the guess (the active-set method).
    """
    slopes, signs = start.copy(), np.sign(start)
    for _ in range(MAX_ITERATIONS):
        active = np.flatnonzero(signs)
        gram = X[:, active].T @ X[:, active]
        gram += (l2 + _NUDGE * gram.max(initial=0)) * np.eye(len(active))
        aim = y @ X[:, active] - l1 * signs[active]
        while len(active):
            now = slopes[active]
            best = cho_solve(cho_factor(gram, check_finite=False), aim, check_finite=False)
            flips = best * signs[active] < 0
            if not flips.any():
                slopes[active] = best
                break
            # Go only as far as the first slope that reaches zero, and leave it there.
            reach = np.divide(now, now - best, out=np.ones_like(now), where=flips)
            stays = reach > reach.min()
            slopes[active] = np.where(stays, now + reach.min() * (best - now), 0)
            active, gram, aim = active[stays], gram[stays][:, stays], aim[stays]

        pull = np.where(slopes == 0, (y - X @ slopes) @ X, 0)
        joining = np.argsort(-abs(pull))[:_MOST_JOINING]
        joining = joining[abs(pull[joining]) > l1 * (1 + _SLACK)]
        before, signs = signs, np.sign(slopes)
        signs[joining] = np.sign(pull[joining])
        if not len(joining) or np.array_equal(signs, before):
            break
    return slopes
