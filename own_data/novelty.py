"""What is unfamiliar about a new row. A prediction is only good for rows like those seen."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from own_data.cleaning import BLANK, Cleaner

_MARGIN = 0.1  # a value this share of the range beyond its ends is still ordinary
_HORIZON = 0.25  # the test looks this share of the training period ahead
_ODDNESS = 1.5  # times the highest leverage seen


def unfamiliar(row: pd.DataFrame, seen: pd.DataFrame) -> list[str]:
    """List the ways in which a one-row table lies outside the rows ``seen`` in training."""
    return [reason for _, reason in _reasons(row, seen, Cleaner().fit(seen))]


def warnings_for(
    rows: pd.DataFrame, seen: pd.DataFrame, cleaner: Cleaner, time: str | None = None
) -> pd.Series:
    """Say for each row how it lies outside the rows ``seen``. An ordinary row gets ""."""
    reasons: dict[object, list[str]] = {label: [] for label in rows.index}
    for label, reason in _reasons(rows, seen, cleaner, time):
        reasons[label].append(reason)
    return pd.Series(reasons).str.join("; ")


def _reasons(
    rows: pd.DataFrame, seen: pd.DataFrame, cleaner: Cleaner, time: str | None = None
) -> Iterator[tuple[object, str]]:
    rows, seen = cleaner.typed(rows), cleaner.typed(seen)
    in_range = pd.Series(True, rows.index)
    for name, known in seen.items():
        values = rows[name]
        if name in cleaner.levels_:
            for label, level in values[~values.isin(known)].items():
                what = "empty" if level == BLANK else repr(level)
                yield label, f"{name} is {what}, which the model never saw"
            continue
        if not known.hasnans:
            for label in values.index[values.isna()]:
                yield label, f"{name} is empty, which the model never saw"
        low, high = known.min(), known.max()
        is_time = name == time or name in cleaner.dates_
        below, above = _MARGIN * (high - low), (_HORIZON if is_time else _MARGIN) * (high - low)
        outside = (values < low - below) | (values > high + above)
        in_range &= ~outside
        spelling = "%Y-%m-%d" if name in cleaner.dates_ else ".8g"
        for label, value in values[outside].items():
            span = f"{low:{spelling}} to {high:{spelling}}"
            yield label, f"{name} is {value:{spelling}}, far outside the {span} seen"

    numbers = seen.select_dtypes("number").drop(columns=time or [], errors="ignore")
    numbers = numbers.loc[:, numbers.std() > 0]
    if 1 < numbers.shape[1] < len(seen) / 5:
        z = (numbers - numbers.mean()) / numbers.std()
        complete = z.dropna() if len(z.dropna()) > 5 * z.shape[1] else z.fillna(0)
        inverse = np.linalg.pinv(complete.cov(), rtol=1e-8, hermitian=True)
        new = (rows.loc[in_range, z.columns].dropna() - numbers.mean()) / numbers.std()
        highest, leverage = ((x @ inverse * x.to_numpy()).sum(axis=1) for x in (complete, new))
        for label in new.index[leverage > _ODDNESS * highest.max()]:
            yield label, "its numbers are combined more oddly than in any row seen"
