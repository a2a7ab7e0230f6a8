"""Prediction intervals, made from the misses of rows that were held out."""

import numpy as np
import pandas as pd
from scipy import stats

_PLENTY = 100  # with fewer independent misses, their own tails are too thin to read off
_PER_BAND, _MAX_BANDS, _FEWEST = 40, 10, 10


def prediction_intervals(rows: pd.DataFrame, held_out: pd.DataFrame) -> pd.DataFrame:
    """Return the ``low`` and ``high`` ends of a 95% interval for each row.

    A row's interval spans the middle 95% of the misses on held-out rows of its own kind,
    scaled to how large misses are at a prediction like its own.

    Parameters
    ----------
    rows : DataFrame
        With the columns ``prediction`` and ``kind``.
    held_out : DataFrame
        From ``Plan.held_out``, with a ``prediction`` column.
    """
    ends = pd.DataFrame(np.nan, rows.index, ["low", "high"])
    for kind, predictions in rows.groupby("kind")["prediction"]:
        alike = held_out[held_out["kind"] == kind]
        reach = _reach(predictions.to_numpy(), alike if len(alike) >= _FEWEST else held_out)
        ends.loc[predictions.index] = predictions.to_numpy()[:, None] + reach
    return ends.clip(lower=0) if held_out["actual"].min() >= 0 else ends


def _reach(predictions: np.ndarray, held_out: pd.DataFrame) -> np.ndarray:
    """Return how far below and above each prediction its interval reaches."""
    misses = held_out["actual"] - held_out["prediction"]
    n_independent = _independent_misses(misses, held_out)
    centres, sizes = _sizes_by_band(held_out["prediction"], misses.abs(), n_independent)
    scaled = misses / np.interp(held_out["prediction"], centres, sizes)
    t = stats.t.ppf(0.975, n_independent - 1)
    if n_independent >= _PLENTY:
        ends = np.quantile(scaled, [0.025, 0.975], method="weibull") * t / stats.norm.ppf(0.975)
    else:
        squares = [np.mean(scaled**2)]
        if "time" in held_out:  # the latest forecast is the likeliest to resemble the next
            latest = held_out.groupby("fold")["time"].max().idxmax()
            squares.append(np.mean(scaled[held_out["fold"] == latest] ** 2))
        ends = np.array([-t, t]) * np.sqrt(max(squares))
    ends = np.array([min(ends[0], 0), max(ends[1], 0)])
    return np.outer(np.interp(predictions, centres, sizes), ends)


def _independent_misses(misses: pd.Series, held_out: pd.DataFrame) -> float:
    """Count the misses, allowing for those of one unit, or one forecast, leaning one way."""
    totals = [(misses**2).sum() or 1]
    if "unit" in held_out:
        totals.append((misses.groupby(held_out["unit"]).sum() ** 2).sum())
    if "time" in held_out:  # forecasts overlap, so one moment is counted in several of them
        overlap = held_out.groupby(["fold", "time"]).ngroups / held_out["time"].nunique()
        totals.append(overlap * (misses.groupby(held_out["fold"]).sum() ** 2).sum())
    return max(len(misses) * totals[0] / max(totals), 3)


def _sizes_by_band(
    predictions: pd.Series, sizes: pd.Series, n_independent: float
) -> tuple[np.ndarray, np.ndarray]:
    """Return points to interpolate the typical miss between: a flat line, unless it varies."""
    coarse = min(3, n_independent // _FEWEST, len(sizes) // _PER_BAND)  # for a few dozen units
    n_bands = int(min(max(n_independent // _PER_BAND, coarse), _MAX_BANDS))
    bands = np.ceil(n_bands * predictions.rank(pct=True))
    if bands.nunique() < 2 or sizes.nunique() < 2:
        return np.zeros(1), np.ones(1)
    if stats.kruskal(*(band for _, band in sizes.groupby(bands))).pvalue > 0.01:
        return np.zeros(1), np.ones(1)
    centres = predictions.groupby(bands).mean().to_numpy()
    typical = sizes.groupby(bands).mean().clip(sizes.mean() / 100).to_numpy()
    # Misses that grow with the prediction go on growing past the last band.
    span, growth = centres[-1] - centres[0], max(typical[-1] - typical[0], 0)
    return np.r_[centres, centres[-1] + 10 * span], np.r_[typical, typical[-1] + 10 * growth]
