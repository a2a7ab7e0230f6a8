"""Compare predictions: among candidates, and against the guesses that need no model."""

from collections.abc import Callable

import numpy as np
import pandas as pd

Loss = Callable[[pd.Series, pd.Series], pd.Series]
MIN_PIECES = 5  # fewer independent rows, events, units or periods cannot be bootstrapped
_N_PERIODS, _N_RESAMPLES = 8, 2000


def ranked(errors: pd.DataFrame) -> pd.Index:
    """Order candidates, best first, by their errors on each kind of row (a column each).

    Errors are compared as ratios, and those on known units count three times.
    """
    weights = np.where(errors.columns.str.contains(" of a known "), 3, 1)
    return (np.log(errors.clip(lower=1e-300)) @ weights).sort_values(kind="stable").index


def leads(tested: pd.DataFrame, rivals: pd.DataFrame, loss: Loss) -> pd.DataFrame:
    """Return the share of each rival's loss that the model saves, with a 99% interval.

    There is a row for each kind of test row and each rival that can guess it. The interval
    is a bootstrap that resamples whole units, or whole periods, and takes the wider. It
    is a 99% one because a model gets a chance on each kind of row, and losses are skewed.

    Parameters
    ----------
    tested : DataFrame
        From ``Plan.describe``, with a ``prediction`` column.
    rivals : DataFrame
        From ``Plan.rivals``.
    loss : function
        Gives each row's loss, from the actual and the predicted values.
    """
    found = {}
    for kind, rows in tested.groupby("kind"):
        ours = loss(rows["actual"], rows["prediction"])
        for rival, guess in rivals.loc[rows.index].dropna(axis=1).items():
            theirs = loss(rows["actual"], guess).clip(1e-12 * ours.mean() + 1e-300)
            ends = np.array([_interval(ours, theirs, pieces) for pieces in _pieces(rows)])
            found[kind, rival] = 1 - ours.sum() / theirs.sum(), *ends.min(0)[:1], ends.max(0)[1]
    table = pd.DataFrame(found, ["saved", "low", "high"]).T
    return table.rename_axis(["judged on", "against"])


def _pieces(rows: pd.DataFrame) -> list[np.ndarray]:
    """Return each way of cutting the rows into pieces that are independent of each other."""
    n_unusual = len(rows) - rows["actual"].value_counts().max()
    if n_unusual < MIN_PIECES:  # no resample can show the events that did not happen
        return [np.zeros(len(rows), int)]
    ways = [np.arange(len(rows))]
    if "unit" in rows:
        ways.append(pd.factorize(rows["unit"])[0])
    if "time" in rows and (rows["time"].nunique() >= MIN_PIECES or "unit" not in rows):
        periods = np.ceil(_N_PERIODS * rows["time"].rank(method="dense", pct=True))
        ways.append(pd.factorize(periods if periods.nunique() >= MIN_PIECES else ways[0])[0])
    return ways


def _interval(ours: pd.Series, theirs: pd.Series, pieces: np.ndarray) -> np.ndarray:
    totals = np.column_stack([np.bincount(pieces, ours), np.bincount(pieces, theirs)])
    if len(totals) < MIN_PIECES:
        return np.full(2, np.nan)
    rng = np.random.default_rng(0)
    draws = (rng.integers(len(totals), size=len(totals)) for _ in range(_N_RESAMPLES))
    sums = np.array([np.bincount(draw, minlength=len(totals)) @ totals for draw in draws])
    return np.percentile(1 - sums[:, 0] / sums[:, 1], [0.5, 99.5])


def verdict(lead: pd.DataFrame) -> tuple[bool, list[str]]:
    """Say if the model beats every rival on some kind of row, with a sentence for each kind."""
    wins, sentences = [], []
    for kind, rows in lead.groupby(level=0):
        rows = rows.droplevel(0)
        better, unbeaten = rows.index[rows["high"] < 0], rows.index[~(rows["low"] > 0)]
        wins.append(unbeaten.empty)
        if unbeaten.empty:
            said = f"the model beats {_quoted(rows.index, 'and')}"
        elif rows["low"].isna().any():
            said = "the test has too few cases to tell if the model helps"
        elif len(better):
            said = f"the model does worse than {_quoted(better, 'and')}"
        else:
            said = f"the model has not been shown to beat {_quoted(unbeaten, 'or')}"
        sentences.append(f"On {kind}, {said}.")
    return any(wins), sentences


def _quoted(rivals: pd.Index, joint: str) -> str:
    return f" {joint} ".join(f"“{rival}”" for rival in rivals)
