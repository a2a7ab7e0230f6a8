"""What each column knows about the target, and which know too much."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from own_data.cleaning import as_levels

LEAK = 0.98
_NO_FLUKE = 1e-6  # a pattern that chance makes less often than this has a cause


def strengths(table: pd.DataFrame, target: str) -> pd.Series:
    """Score how well each column alone tracks the target, strongest first.

    Against a yes or no the score is the AUC, from a half to 1. Against a number it is an R²
    on ranks, from 0 to 1, so that a curve or an outlier cannot hide or fake a link. It also
    counts a column whose mere presence gives the target away.
    """
    y = table[target].rank().to_numpy()
    scores = {name: _strength(table[name], y) for name in table.columns.drop(target)}
    ranked = pd.Series(scores, name="AUC" if len(set(y)) == 2 else "R² on ranks").round(9)
    return ranked.sort_values(ascending=False, kind="stable")


def _strength(x: pd.Series, y: np.ndarray) -> float:
    """Return the best score of the column's own order, and of its levels' or bands' means."""
    if not (is_numeric_dtype(x) or x.dtype.kind == "M"):
        return _score(_others_mean(pd.factorize(as_levels(x))[0], y), y)
    order, present = x.rank(pct=True), x.notna().to_numpy()
    scores = [_score(_others_mean(pd.factorize(np.ceil(20 * order))[0] + 1, y), y)]
    for signed in order, -order:
        scores += [_score(signed.fillna(gap).to_numpy(), y) for gap in {signed.min() - 1, 2}]
        if present.mean() >= 0.5 and len(set(y[present])) >= min(len(set(y)), 3):
            scores.append(_score(signed[present].to_numpy(), y[present]))
    return max(scores)


def _others_mean(levels: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return for each row the mean y of its level, among the rows of the other four folds."""
    fold = np.random.default_rng(0).permutation(len(y)) % 5
    sums, counts = np.zeros((2, levels.max() + 1, 5))
    np.add.at(sums, (levels, fold), y - y.mean())
    np.add.at(counts, (levels, fold), 1)
    others = [total.sum(axis=1)[levels] - total[levels, fold] for total in (sums, counts)]
    return np.round(others[0] / np.maximum(others[1], 1), 9)


def _score(guess: np.ndarray, y: np.ndarray) -> float:
    ranks, high = pd.Series(guess).rank().to_numpy(), y == y.max()
    if (high | (y == y.min())).all():
        return max(0.5, 0.5 + (ranks[high].mean() - ranks[~high].mean()) / len(y))
    return max(np.corrcoef(ranks, y)[0, 1], 0) ** 2 if ranks.std() else 0


def find_leaks(
    table: pd.DataFrame, target: str, strength: pd.Series, keep: Collection[object] = ()
) -> tuple[list[str], list[str]]:
    """Return the likely leaks, and a sentence about each suspect.

    A suspect scores over 0.98 alone, or is filled in for only one of two outcomes. Those in
    ``keep`` are spared. So is an evenly spaced dose, which somebody chose, and so are all
    of them if no other column would be left.
    """
    y, suspects = table[target], {}
    for name, score in strength.items():
        if score > LEAK:
            suspects[name] = f"alone, it scores {score:.3f}"
        elif _follows_one_outcome(table[name], y):
            suspects[name] = "it is filled in for only one of the outcomes"
    leaks = [name for name in suspects if name not in keep and not _was_chosen(table[name], y)]
    leaks = leaks if len(leaks) < len(strength) else []
    notes = [
        f"Left out {name!r} as a likely leak: {reason}."
        if name in leaks
        else f"Kept {name!r}, although {reason}. Is it known in time?"
        for name, reason in suspects.items()
    ]
    return leaks, notes


def _follows_one_outcome(x: pd.Series, y: pd.Series) -> bool:
    outcomes = y[x.notna()]
    if y.nunique() != 2 or outcomes.nunique() != 1:
        return False
    return (y == outcomes.iloc[0]).mean() ** len(outcomes) < _NO_FLUKE


def _was_chosen(x: pd.Series, y: pd.Series) -> bool:
    counts = x.value_counts().sort_index()
    if x.dtype.kind not in "iuf" or len(counts) < 10 or counts.nunique() > 1:
        return False
    steps, in_order = np.diff(counts.index), y[x.sort_values(kind="stable").index]
    is_sorted = in_order.is_monotonic_increasing or in_order.is_monotonic_decreasing
    is_a_ranking = is_sorted and (steps == 1).all()
    return np.allclose(steps, steps.mean(), rtol=0.05) and not is_a_ranking
