"""Turn what a caller passes into checked float arrays, or say what is wrong with it."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import pairwise
from typing import Any, TypeGuard

import numpy as np
import pandas as pd

type Column = pd.Series | np.ndarray | list | tuple | range
type Data = pd.DataFrame | Column | dict
"""A table, one column, or a dict of columns."""

INTERCEPT = "Intercept"
MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", *"-–—.?", "--"}


@dataclass(frozen=True)
class Sample:
    """Predictors ``X`` (a row per observation) and response ``y``, safely paired."""

    X: np.ndarray
    y: np.ndarray
    names: list[Hashable]
    index: pd.Index


def listed(names: Iterable[Hashable], most: int = 12) -> str:
    """Quote column names for a message."""
    quoted = [repr(name) for name in names]
    rest = f" and {len(quoted) - most} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + rest


def require_column(table: pd.DataFrame, name: Hashable) -> None:
    """Raise, suggesting the nearest name, unless ``table`` has this column."""
    if name in table.columns:
        return
    folded = {str(column).casefold(): column for column in table.columns}
    nearest = get_close_matches(str(name).casefold(), folded, n=1, cutoff=0.5)
    mend = (
        f"Did you mean {folded[nearest[0]]!r}?"
        if nearest
        else f"The columns are {listed(table.columns)}."
    )
    raise ValueError(f"The table has no column {name!r}. {mend}")


def matching_column(table: pd.DataFrame, name: str) -> Any:
    """Return the table's own spelling of a name, whatever its letter case and spaces."""
    folded = {" ".join(str(column).casefold().split()): column for column in table.columns}
    found = name if name in table else folded.get(" ".join(str(name).casefold().split()), name)
    require_column(table, found)
    return found


def as_frame(data: Data | float, label: str = "x") -> pd.DataFrame:
    """View data as a table. Unnamed columns are called x, or x1, x2 and so on."""
    if isinstance(data, str):
        mend = (
            'Formulas are for statsmodels.formula.api.ols. Here, pass table[["x"]], table["y"].'
            if "~" in data
            else f"If it names a column, pass table[{data!r}]."
        )
        raise ValueError(f"{data!r} is text, where the data itself is needed. {mend}")
    if isinstance(data, pd.Series):
        return data.to_frame(label if data.name is None else data.name)
    if isinstance(data, dict):
        if all(np.ndim(part) == 0 and not isinstance(part, dict) for part in data.values()):
            return pd.DataFrame([data])
        return pd.DataFrame(data, shared_index(data))
    if isinstance(data, pd.DataFrame):
        if data.columns.has_duplicates:
            repeated = listed(data.columns[data.columns.duplicated()].unique())
            raise ValueError(f"More than one column is named {repeated}. Rename or drop one.")
        return data
    if np.ndim(data) > 2:
        raise ValueError(f"{label} has {np.ndim(data)} dimensions. Pass rows and columns.")
    frame = pd.DataFrame(data if np.ndim(data) else [data], copy=False)
    frame.columns = _numbered(label, frame.shape[1])
    return frame


def _numbered(label: str, width: int) -> list[Hashable]:
    return [label] if width == 1 else [f"{label}{j + 1}" for j in range(width)]


def _is_clean(data: object) -> TypeGuard[np.ndarray]:
    """Say if this is a plain array of finite floats.

    Simulations pass thousands of those, and making a table of each would slow them by half.
    """
    if type(data) is not np.ndarray or data.dtype != float or data.ndim not in (1, 2):
        return False
    return data.size > 0 and bool(np.isfinite(data).all())


def shared_index(parts: dict) -> pd.Index | None:
    """Return the row labels of whichever parts have any, and raise if they disagree."""
    indexes = {}
    for name, part in parts.items():
        index = shared_index(part) if isinstance(part, dict) else getattr(part, "index", None)
        if isinstance(index, pd.Index):
            indexes[name] = index
    for left, right in pairwise(indexes):
        if not indexes[left].equals(indexes[right]):
            raise ValueError(
                f"{left} and {right} have different indexes, so their rows may not belong "
                "together. Take both from one table, put one in the other's order with .loc, "
                "or pass .to_numpy() to pair them by position."
            )
    return next(iter(indexes.values()), None)


def as_numbers(frame: pd.DataFrame) -> np.ndarray:
    """Return a table's values as finite float64, or name the cell that isn't a number."""
    for name, dtype in frame.dtypes.items():
        if dtype.kind in "mMc":
            raise ValueError(
                f"Column {name!r} holds {dtype} values. Convert them to plain numbers "
                "first, such as days since a starting date."
            )
        if dtype.kind not in "biuf":
            column = frame[name].astype(object)
            text = column[pd.to_numeric(column, errors="coerce").isna() & column.notna()]
            if len(text):
                raise ValueError(
                    f"Column {name!r} holds text: {text.iloc[0]!r} in row {text.index[0]}. "
                    "Mend that cell, or encode a category with pd.get_dummies."
                )
            frame = frame.copy(deep=False)
            frame[name] = pd.to_numeric(column)
    values = frame.to_numpy(dtype=float, na_value=np.nan)
    if not np.isfinite(values).all():
        row, j = np.argwhere(~np.isfinite(values))[0]
        found = "a missing value (NaN)" if np.isnan(values[row, j]) else "an infinite value"
        raise ValueError(
            f"Column {frame.columns[j]!r} has {found} in row {frame.index[row]}. "
            "Drop such rows, or fill them in."
        )
    return values


def paired(X: Data, y: Data, labels: tuple[str, str] = ("X", "y")) -> Sample:
    """Check that X and y are numeric and describe the same rows in the same order."""
    left, right = labels
    if _is_clean(X) and _is_clean(y) and y.shape == (len(X),):
        X = X.reshape(len(y), -1)
        return Sample(X, y, _numbered(left.lower(), X.shape[1]), pd.RangeIndex(len(y)))
    predictors, response = as_frame(X, left.lower()), as_frame(y, right)
    if len(predictors) != len(response):
        raise ValueError(
            f"{left} has {len(predictors)} rows but {right} has {len(response)}. "
            "They need the same length: take both from one table."
        )
    if len(response) == 0:
        raise ValueError("Too few rows: there are none. Check any filter that you applied.")
    if predictors.shape[1] == 0:
        raise ValueError(f"{left} has no columns. Pass at least one predictor.")
    sides = (left, X, predictors), (right, y, response)
    index = shared_index({side: frame for side, data, frame in sides if _labels_its_rows(data)})
    index = response.index if index is None else index
    names = list(predictors.columns)
    return Sample(as_numbers(predictors), one_column(as_numbers(response), right), names, index)


def _labels_its_rows(data: Data) -> bool:
    """Say if the caller gave the rows labels, and not mere positions."""
    if isinstance(data, dict):
        return any(isinstance(column, pd.Series | dict) for column in data.values())
    if isinstance(data, list | tuple):
        return all(isinstance(row, pd.Series) and row.name is not None for row in data)
    return isinstance(data, pd.Series | pd.DataFrame)


def one_column(values: np.ndarray, label: str = "x") -> np.ndarray:
    """Return the only column of an array, or raise."""
    if values.shape[1] != 1:
        raise ValueError(f"{label} has {values.shape[1]} columns. Pass a single column.")
    return values[:, 0]


def two_columns(
    x: Data, y: Data, labels: tuple[str, str] = ("x", "y")
) -> tuple[np.ndarray, np.ndarray]:
    """Return x and y as plain arrays, if each is one column and their rows are paired."""
    sample = paired(x, y, labels)
    return one_column(sample.X, labels[0]), sample.y


def has_names(X: Data | float) -> bool:
    """Say if the caller has named X's columns."""
    is_named_series = isinstance(X, pd.Series) and X.name is not None
    return is_named_series or isinstance(X, pd.DataFrame | dict)


def rows_like(X: Data | float, names: list[Hashable], by_name: bool) -> np.ndarray:
    """Return new rows with the columns that a model was fitted on, in that order."""
    if _is_clean(X) and (X.shape[1:] or (1,)) == (len(names),):
        return X.reshape(len(X), -1)
    if isinstance(X, pd.Series) and by_name and set(names) <= set(X.index):
        X = X.to_frame().T  # one row of a table
    elif len(names) > 1 and not isinstance(X, pd.Series | dict) and np.ndim(X) == 1:
        X = [X]
    frame = as_frame(X)
    if by_name and has_names(X):
        if missing := [name for name in names if name not in frame.columns]:
            raise ValueError(
                f"X lacks {listed(missing)}. Give it the columns that the model was "
                f"fitted on: {listed(names)}."
            )
        frame = frame[names]
    if frame.shape[1] != len(names):
        raise ValueError(
            f"X has {frame.shape[1]} columns, but the model was fitted on "
            f"{len(names)}: {listed(names)}. Pass those, in that order."
        )
    return as_numbers(frame)


def require_rows(n_rows: int, n_coefficients: int, spare: int = 1) -> None:
    """Raise unless there are ``spare`` more rows than coefficients."""
    if n_rows < n_coefficients + spare:
        raise ValueError(
            f"Too few rows: {n_coefficients} coefficients need at least "
            f"{n_coefficients + spare} rows, and there are {n_rows}. "
            "Add rows or drop predictors."
        )


def require_variation(spreads: np.ndarray, names: list[Hashable]) -> None:
    """Raise if any predictor's spread is zero."""
    if not spreads.all():
        constant = listed(name for name, spread in zip(names, spreads) if spread == 0)
        raise ValueError(
            f"Predictor {constant} is constant, so it has no slope to estimate. "
            "Drop it: the intercept is added for you."
        )


def require_count(value: int, name: str, least: int = 1) -> None:
    """Raise unless ``value`` is a whole number of at least ``least``."""
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}.")


def coefficient_names(names: list[Hashable]) -> list[Hashable]:
    """Put the intercept's name before the predictors'."""
    if INTERCEPT in names:
        raise ValueError(f"A predictor is named {INTERCEPT!r}. Rename or drop it.")
    return [INTERCEPT, *names]
