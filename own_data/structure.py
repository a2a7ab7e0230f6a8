"""Find the columns that tie rows together: a time, and a unit that rows repeat."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy import stats

from own_data.cleaning import as_levels

CLEAR = 0.001  # the p-value below which a pattern is taken to be real
MIN_UNITS, MIN_TIMES = 10, 6  # a column with fewer is not picked unless it is asked for
_ID = re.compile(r"(?i:(^|[\W_])(id|uuid)$|^id[\W_])|[a-zA-Z]I[dD]$")
_LABEL = re.compile(
    r"(?i:(^|[\W_])(key|index|no|nr|number|rows?|rownames|order|serial|invoice|ticket|record"
    r"|case|obs|ref|patient|subject|customer|respondent)\.?$)|^[#X]$"
)
_TIME = re.compile(r"(?i)t|time|(?:.*[\W_])?(?:date|day|week|month|quarter|year|period)")
_BIRTH = re.compile(r"(?i)birth|(?<![a-z])(dob|born)(?![a-z])")  # an age, and no time of record


def named_as_id(name: object) -> bool:
    """Say if a name is one that people give to a number that only labels a row."""
    return bool(_ID.search(str(name)) or _LABEL.search(str(name)))


def is_whole(values: pd.Series) -> bool:
    """Say if a column holds only whole numbers and gaps."""
    return values.dtype.kind in "iuf" and not (values.dropna() % 1).any()


def _holds_years(values: pd.Series) -> bool:
    return is_whole(values) and values.min() >= 1800 and values.max() <= 2100


def could_be_time(values: pd.Series) -> bool:
    """Say if numbers are years, or are named like a time, and mostly go up in even steps."""
    if values.dtype.kind not in "iuf" or values.nunique() < 2:
        return False
    steps = np.diff(np.unique(values.dropna()))
    even = np.isclose(steps, np.median(steps), rtol=0.05).mean() >= 0.6
    return bool(even and (_holds_years(values) or _TIME.fullmatch(str(values.name))))


def part_of_year(X: pd.DataFrame, time: str | None) -> pd.Series | None:
    """Return a column of weeks, months or quarters as a fraction, if the time is in years."""
    if not time or not _holds_years(X[time]):
        return None
    for word, per_year in [("week", 54), ("month", 12), ("quarter", 4)]:
        for name in X.filter(regex=f"(?i)^{word}$"):
            part = X[name]
            if part.dtype == "str":
                part = pd.to_datetime(part.str[:3], format="%b", errors="coerce").dt.month
            if is_whole(part) and part.max() <= per_year:
                return (part.fillna(1) - 1) / per_year
    return None


def clock(X: pd.DataFrame, time: str) -> pd.Series:
    """Return each row's time, made finer by any part of the year."""
    part = part_of_year(X, time)
    return X[time] if part is None else (X[time] + part).rename(time)


def series_column(X: pd.DataFrame, times: pd.Series) -> str | None:
    """Return the column whose levels each have one row at most of the times, if any does."""
    most = 2 * len(X) / times.nunique()
    for name, column in X.items():
        if times.is_unique or not 1 < column.nunique() <= most or could_be_time(column):
            continue
        if pd.MultiIndex.from_arrays([times, column]).duplicated().mean() < 0.01:
            return str(name)
    return None


def find_time(X: pd.DataFrame) -> str | None:
    """Return the column of dates that reaches latest, or else the numbers that index a series.

    Numbers count only if each has one row, or one row for each level of another column.
    """
    X = X.loc[:, X.notna().mean() >= 0.9]
    X = X.drop(columns=X.filter(regex=_BIRTH).columns)
    dates = X.select_dtypes("datetime")
    if (dates := dates.loc[:, dates.nunique() >= MIN_TIMES]).shape[1]:
        return str(dates.median().idxmax())
    candidates = [name for name in X if could_be_time(X[name])]
    for name in sorted(candidates, key=lambda name: not _holds_years(X[name])):
        times = clock(X, name)
        if times.nunique() >= MIN_TIMES and (times.is_unique or series_column(X, times)):
            return str(name)
    return None


def find_group(
    X: pd.DataFrame,
    y: pd.Series,
    skip: Collection[object] = (),
    doubt: float = CLEAR,
    fewest: int = MIN_UNITS,
) -> str | None:
    """Return the column whose levels most clearly have each their own level of the target.

    It needs ten levels or more, none with over a third of the rows. Whole numbers count
    if they are codes: store 7 is no more like store 8 than it is like store 30. ``doubt`` is
    the p-value that a column of text must get under.
    """
    numbers = X.select_dtypes("number").rank(pct=True).fillna(0.5).assign(**{"": 1})
    rest = ranks = y.rank()
    if numbers.shape[1] < len(X) / 4:  # set aside what the quantities explain
        rest = ranks - numbers @ np.linalg.lstsq(numbers, ranks)[0]
    shares = {}
    for name, column in X.items():
        is_text = not is_numeric_dtype(column) and column.dtype.kind != "M"
        if name in skip or not (is_text or is_whole(column)):
            continue
        levels = as_levels(column) if is_text else column
        sizes = levels.value_counts()
        if not fewest <= len(sizes) <= 0.9 * sizes.sum() or sizes.max() > len(X) / 3:
            continue
        if not (is_text or _ID.search(str(name)) or _are_codes(column, ranks)):
            continue
        if share := _share_between(rest, levels, doubt if is_text else CLEAR):
            shares[str(name)] = share
    return max(shares, key=shares.__getitem__, default=None)


def _share_between(y: pd.Series, levels: pd.Series, doubt: float) -> float:
    """Return the adjusted R² of the levels' means, or 0 if an F-test leaves it in doubt."""
    y = y[levels.notna()]
    n_levels, total = levels.nunique(), ((y - y.mean()) ** 2).sum()
    if total < 1e-9:
        return 0
    within = max(((y - y.groupby(levels).transform("mean")) ** 2).sum(), 1e-12 * total)
    df = n_levels - 1, len(y) - n_levels
    is_clear = stats.f.sf((total - within) / df[0] / (within / df[1]), *df) < doubt
    return 1 - within / df[1] / y.var() if is_clear else 0


def _are_codes(values: pd.Series, y: pd.Series) -> bool:
    """Say if values have fair shares of the rows, and mean y's unlike their neighbours'."""
    sizes, means = values.value_counts(), y.groupby(values).mean().to_numpy()
    likeness = 1 - np.mean(np.diff(means) ** 2) / (2 * means.var(ddof=1) + 1e-12)
    is_fair = sizes.median() >= max(2, 0.6 * sizes.mean())
    return bool(is_fair and likeness < min(0.6, 4 / np.sqrt(len(means))))
