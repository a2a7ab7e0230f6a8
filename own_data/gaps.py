"""The parts of multiple imputation: what to fill, from what, and one random draw."""

import warnings
from collections import defaultdict

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge

_CLOSE_ENOUGH = 1e-3  # a solver's tolerance that is well inside the noise of a draw
_UNPENALIZED = 1000  # weights this heavy drown the penalty, which would blur the levels
_ROWS_PER_COEFFICIENT = 10  # that a logistic regression needs


def clues_for_gaps(X: pd.DataFrame, y: pd.Series, clusters: pd.Series | None) -> pd.DataFrame:
    """Return what a gap may be filled from: its row, and the other rows of its cluster."""
    clues = pd.concat([X, y], axis=1)
    if clusters is None:
        return clues
    own = clues.loc[:, clues.isna().any() | (clues.nunique() > 2)]
    by_cluster = own.groupby(clusters)
    others = (by_cluster.transform("sum") - own.fillna(0)) / (
        by_cluster.transform("count") - own.notna()
    ).replace(0, np.nan)
    return clues.join(others.fillna(own.mean()).add_suffix(" in the rest of its cluster"))


def missing_together(X: pd.DataFrame) -> list[list[str]]:
    """Group the columns with gaps by where those are. A category's dummies stay together."""
    groups = defaultdict(list)
    for name in X.columns[X.isna().any()]:
        groups[X[name].isna().to_numpy().tobytes()].append(name)
    return list(groups.values())


def draw_gaps(
    gappy: pd.DataFrame, clues: pd.DataFrame, rng: np.random.Generator
) -> pd.DataFrame:
    """Fill columns that are missing together with a random draw, given each row's clues.

    A category is drawn from a logistic regression's probabilities, if it has rows enough.
    Anything else is a linear regression's prediction, plus one of its misses. The rows that
    teach either get random weights, as in a bootstrap, so that doubt about the rule itself
    shows in the draws.
    """
    values, others = gappy.to_numpy(float, copy=True), clues.to_numpy(float)
    others = (others - others.mean(axis=0)) / np.where(np.ptp(others, 0), others.std(axis=0), 1)
    is_gap = np.isnan(values[:, 0])
    known, seen, asked = values[~is_gap], others[~is_gap], others[is_gap]
    weights = rng.exponential(size=len(known))
    is_category = np.isin(known, (0, 1)).all() and np.ptp(known, axis=0).any()
    n_coefficients = known.shape[1] * (seen.shape[1] + 1)
    if is_category and len(known) >= _ROWS_PER_COEFFICIENT * n_coefficients:
        levels, labels = np.unique(known, axis=0, return_inverse=True)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model = LogisticRegression(tol=_CLOSE_ENOUGH).fit(
                seen, labels, _UNPENALIZED * weights
            )
        values[is_gap] = levels[rng.multinomial(1, model.predict_proba(asked)).argmax(axis=1)]
    else:
        predicted = Ridge().fit(seen, known, weights).predict(others).reshape(values.shape)
        misses = known - predicted[~is_gap]
        values[is_gap] = predicted[is_gap] + rng.choice(misses, len(asked))
    return pd.DataFrame(values, gappy.index, gappy.columns)
