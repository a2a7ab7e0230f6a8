"""Standard errors that allow for uneven noise, for clusters and for filled-in gaps."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import qr

_SINGULAR = 1e-8
_FEW = 10


def regressors(X: pd.DataFrame, effects: list[str]) -> pd.DataFrame:
    """Return a constant and X's columns, less any that the others settle exactly.

    The effects keep their units, and the rest are rescaled to spare the arithmetic.
    """
    centred = X.loc[:, X.max() > X.min()].pipe(lambda varied: varied - varied.mean())
    unit = centred / np.sqrt((centred**2).sum())
    others, own = unit.drop(columns=effects, errors="ignore"), unit.filter(effects)
    others = others[_independent(others)]
    own -= others.to_numpy() @ np.linalg.lstsq(others, own)[0]
    kept = centred[_independent(own)]
    constant = pd.Series(1.0, X.index, name="(constant)")
    return pd.concat([kept, others * np.sqrt(len(X)), constant], axis=1)


def _independent(columns: pd.DataFrame) -> pd.Index:
    if columns.empty:
        return columns.columns
    R, order = qr(columns.to_numpy(), mode="r", pivoting=True)
    return columns.columns[np.sort(order[: (np.abs(np.diag(R)) > _SINGULAR).sum()])]


def _weights(fit: Any, effects: list[str]) -> np.ndarray:
    """Return the weight that each effect (a column) gives to each row's target."""
    return fit.model.pinv_wexog[fit.params.index.get_indexer(effects)].T


def shifts(fit: Any, effects: list[str], clusters: pd.Series | None = None) -> pd.DataFrame:
    """Return how far each effect of an OLS fit falls when a row, or a cluster, is left out.

    It is NaN for an effect that rests on that row or cluster alone. The root of the sum of
    squares is the HC3 standard error, or with clusters, statsmodels' "cluster-crv3". Unlike
    those, it copes with a level of another column that has only one row or cluster.
    """
    Q, resid = np.linalg.qr(fit.model.exog).Q, fit.resid.to_numpy()
    weights = _weights(fit, effects)
    faint = _SINGULAR * (weights**2).sum(axis=0)
    if clusters is None:
        room = (1 - (Q**2).sum(axis=1))[:, None]  # one minus the leverage
        moved = weights * resid[:, None] / np.where(room > _SINGULAR, room, np.inf)
        moved[(room <= _SINGULAR) & (weights**2 > faint)] = np.nan
        return pd.DataFrame(moved, fit.resid.index, effects)
    falls = {}
    for unit, rows in fit.resid.groupby(clusters).indices.items():
        directions, lengths, _ = np.linalg.svd(Q[rows], full_matrices=False)
        room, along = 1 - lengths**2, directions.T @ weights[rows]
        is_free = room > _SINGULAR
        fall = (directions.T @ resid[rows] / np.where(is_free, room, np.inf)) @ along
        falls[unit] = np.where((along[~is_free] ** 2).sum(axis=0) > faint, np.nan, fall)
    return pd.DataFrame(falls, effects).T


def robust_variance(fit: Any, effects: list[str], clusters: pd.Series | None) -> pd.Series:
    """Return the sum of each effect's squared ``shifts``.

    A few rows may all have the usual outcome by chance, and so look free of noise. An effect
    that rests on so few gets the ordinary variance, if that is larger.
    """
    variance = (shifts(fit, effects, clusters) ** 2).sum(skipna=False)
    unusual = 1 - pd.Series(fit.model.endog).value_counts(normalize=True).max()
    is_thin = (
        unusual * _n_carrying(pd.DataFrame(_weights(fit, effects) ** 2, columns=effects)) < _FEW
    )
    return variance.clip(lower=(fit.bse[effects] ** 2).where(is_thin, 0))


def _n_carrying(weights: pd.DataFrame) -> pd.Series:
    """Return how many equal weights would be as spread out as each column of these."""
    return weights.sum() ** 2 / (weights**2).sum()


def degrees_of_freedom(
    fit: Any,
    effects: list[str],
    clusters: pd.Series | None,
    from_gaps: pd.Series,
    n_copies: int,
) -> pd.Series:
    """Return the degrees of freedom for each effect's interval.

    They are fewer where a few rows or clusters carry most of an effect's weight, and where
    the share of its variance that comes ``from_gaps`` is large (Barnard and Rubin's rule).
    """
    carried = pd.DataFrame(_weights(fit, effects) ** 2, fit.resid.index, effects)
    carried = carried if clusters is None else carried.groupby(clusters).sum()
    complete = (2 * _n_carrying(carried)).clip(upper=min(len(carried) - 1, fit.df_resid))
    observed = complete * (1 - from_gaps)
    return 1 / (1 / observed + from_gaps**2 / max(n_copies - 1, 1))
