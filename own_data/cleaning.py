"""The first step of a pipeline: from rows as they were typed, to columns a model can use."""

import re
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from sklearn.base import BaseEstimator, TransformerMixin

from helpers.inputs import MISSING, matching_column

BLANK = "(blank)"
MAX_DUMMIES = 200  # a column with more levels is too wide for a dummy each
_YES, _NO = {"yes", "y", "true", "t", "1", "x", "✓"}, {"no", "n", "false", "f", "0"}
_YEAR = pd.Timedelta(days=365.25)


def _level(value: object) -> str:
    word = " ".join(str(value).casefold().split())
    whole = re.fullmatch(r"0*(\d+)(?:\.0)?", word)
    return BLANK if word in MISSING else whole[1] if whole else word


def as_levels(column: pd.Series) -> pd.Series:
    """Spell each category one way, so that " Yes" is "yes", and 7.0 and "007" are "7"."""
    codes, distinct = pd.factorize(column)
    levels = np.array([*map(_level, distinct), BLANK], dtype=object)  # a gap has the code -1
    return pd.Series(levels[codes], column.index, dtype=object, name=column.name)


def _synonyms(levels: set[str]) -> dict[str, str]:
    """Map each way of writing yes or no to a column's own, if it is such a column."""
    yes, no = levels & _YES, levels & _NO or levels & {BLANK}
    if len(yes) != 1 or len(no) != 1 or levels - yes - no - {BLANK}:
        return {}
    return dict.fromkeys(_YES, yes.pop()) | dict.fromkeys(_NO, no.pop())


def date_features(dates: pd.Series, seen: pd.Series) -> pd.DataFrame:
    """Describe dates by a trend, and by each cycle that the dates ``seen`` have been round."""
    span, features = seen.max() - seen.min(), {"trend": (dates - seen.min()) / _YEAR}
    if span > 0.9 * _YEAR and seen.dt.month.nunique() > 1:
        angle = 2 * np.pi * dates.dt.day_of_year / 365.25
        features |= {"sine": np.sin(angle), "cosine": np.cos(angle)}
        features["month"] = dates.dt.month.astype(pd.CategoricalDtype(range(1, 13)))
    gap = seen.drop_duplicates().sort_values().diff().median()
    if gap < pd.Timedelta(days=7) < span:
        features["weekday"] = dates.dt.day_of_week.astype(pd.CategoricalDtype(range(7)))
    if seen.dt.hour.nunique() > 2:
        features["hour"] = dates.dt.hour.astype(pd.CategoricalDtype(range(24)))
    return pd.DataFrame(features).add_prefix(f"{dates.name}: ")


class Cleaner(TransformerMixin, BaseEstimator):
    """Read any later rows in the way that the training rows were read.

    It picks out the columns that it was fitted on, and returns numbers as floats, text as
    categories, and dates as a trend and seasons. Text with two values becomes 0 and 1, and
    text with over 200 stays text. It never looks at the target.

    Parameters
    ----------
    unknown : dict, optional
        For each column that has one, the number that stands for "not known".
    """

    def __init__(self, unknown: Mapping[str, Any] | None = None):
        self.unknown = unknown

    def fit(self, X: pd.DataFrame, y: object = None) -> Self:
        """Learn what each column holds."""
        self.columns_ = list(X)
        self.dates_ = {name: X[name].dropna() for name in X if X[name].dtype.kind == "M"}
        self.levels_ = {
            name: sorted(as_levels(X[name]).unique())
            for name in X
            if not (is_numeric_dtype(X[name]) or name in self.dates_)
        }
        self.synonyms_ = {
            name: _synonyms(set(as_levels(X[name].drop_duplicates())))
            for name in X.columns[X.nunique() <= 2]
        }
        return self

    def typed(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Return the columns as numbers, dates and levels, or name the cell that isn't one."""
        columns = {}
        for name in self.columns_:
            cells = rows[matching_column(rows, name)]
            if synonyms := self.synonyms_.get(name):
                cells = as_levels(cells).replace(synonyms)
            if name in self.levels_:
                columns[name] = as_levels(cells)
                continue
            if name in self.dates_:
                kind = "dates, such as 2024-03-25"
                written = cells if cells.dtype.kind == "M" else cells.astype("str")
                values = pd.to_datetime(written, format="ISO8601", errors="coerce")
            else:
                kind = "numbers"
                written = cells.astype("str") if cells.dtype.kind in "mM" else cells
                written = written.replace({"true": "1", "false": "0"}) if synonyms else written
                values = pd.to_numeric(written, errors="coerce").astype(float)
            unread = cells[values.isna()]
            if len(unread := unread[as_levels(unread) != BLANK]):
                raise ValueError(
                    f"Column {name!r} should hold {kind}, but has {str(unread.iloc[0])!r}. "
                    "Correct that cell, or leave it empty."
                )
            stand_ins = [np.inf, -np.inf, *np.ravel((self.unknown or {}).get(name, []))]
            columns[name] = (
                values if name in self.dates_ else values.mask(values.isin(stand_ins))
            )
        return pd.DataFrame(columns)

    def transform(self, X: pd.DataFrame) -> pd.DataFrame:
        """Return the model's columns for these rows."""
        columns: dict[str, pd.Series] = {}
        for name, values in self.typed(X).items():
            levels = self.levels_.get(name, [])
            if name in self.dates_:
                columns |= dict(date_features(values, self.dates_[name]).items())
            elif len(levels) == 2:
                columns[name] = values.map({levels[0]: 0.0, levels[1]: 1.0}).astype(float)
            elif 0 < len(levels) <= MAX_DUMMIES:
                known = values.where(values.isin(levels))
                columns[name] = known.astype(pd.CategoricalDtype(levels))
            else:
                columns[name] = values
        return pd.DataFrame(columns)
