"""Turn a table of numbers, text and gaps into columns that a linear model can use."""

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from helpers.inputs import MISSING, as_frame

MAX_LEVELS = 50
MAX_CELLS = 30_000_000
_MOSTLY = 0.9  # the share of a text column's distinct cells that make it numbers


def make_preprocessor(X: pd.DataFrame) -> ColumnTransformer:
    """Return an unfitted transformer for tables with X's columns.

    Numeric columns have their gaps filled with the median, and are standardized. Any
    other column becomes a 0/1 dummy per level, with "missing" as one more level. Past 50
    levels the rarest share a dummy, and a level never seen in training gets all zeros.

    Numbers that are stored as text count as numbers, and a "?" or "NA" among them is a gap.
    If they are codes, say so with ``.astype("category")``.

    Examples
    --------
    >>> X = pd.DataFrame({"size": ["1", "?", "3"], "pool": ["no", "yes", "no"]})
    >>> make_preprocessor(X).fit(X).get_feature_names_out().tolist()
    ['size', 'pool_no', 'pool_yes']
    """
    X = as_frame(X)
    numeric = [name for name in X if _holds_numbers(X[name])]
    text = [name for name in X if name not in numeric]
    _require_usable(X, numeric, text)
    numbers = make_pipeline(
        FunctionTransformer(_as_floats, feature_names_out="one-to-one"),
        SimpleImputer(strategy="median", keep_empty_features=True),
        StandardScaler(),
    )
    levels = make_pipeline(
        FunctionTransformer(_as_words, feature_names_out="one-to-one"),
        OneHotEncoder(handle_unknown="ignore", max_categories=MAX_LEVELS, sparse_output=False),
    )
    positions = X.columns.get_indexer
    # scikit-learn reads a whole number as a position, so only text can select by name.
    by_name = all(isinstance(name, str) for name in X)
    return ColumnTransformer(
        [
            ("numbers", numbers, numeric if by_name else positions(numeric)),
            ("levels", levels, text if by_name else positions(text)),
        ],
        verbose_feature_names_out=False,
    )


def _without_gaps(cells: pd.Series) -> pd.Series:
    words = cells.dropna().astype("str").str.strip()
    return words[~words.str.lower().isin(MISSING)]


def _holds_numbers(column: pd.Series) -> bool:
    if is_numeric_dtype(column) or column.dtype == "category":
        return is_numeric_dtype(column)
    words = _without_gaps(column.drop_duplicates())
    if words.str.fullmatch(r"0\d+").any():  # a leading zero marks a code, such as 02134
        return False
    if len(words) > MAX_LEVELS:  # too many for categories, so "$1,200" is meant as a number
        words = words.str.replace(r"[,$€£%]", "", regex=True)
    return pd.to_numeric(words, errors="coerce").notna().mean() >= _MOSTLY


def _as_floats(columns: pd.DataFrame) -> pd.DataFrame:
    columns = columns.copy(deep=False)
    for name, cells in columns.select_dtypes(exclude=["number", "bool"]).items():
        columns[name] = numbers = pd.to_numeric(cells.astype(object), errors="coerce")
        if len(strays := _without_gaps(cells[numbers.isna()])):
            raise ValueError(
                f"Column {name!r} looks like numbers, but has {strays.iloc[0]!r} in row "
                f"{strays.index[0]}. Mend that cell, or load the file with read_table. If the "
                'column is a category, say so with .astype("category").'
            )
    return columns.astype(float)


def _as_words(columns: pd.DataFrame) -> pd.DataFrame:
    return columns.astype("str").fillna("missing").astype(object)


def _require_usable(X: pd.DataFrame, numeric: list, text: list) -> None:
    for name in X.select_dtypes(["datetime", "datetimetz", "timedelta"]):
        raise ValueError(
            f"Column {name!r} holds dates or durations. Turn it into a number, such "
            "as days since a starting date, or drop it."
        )
    width = len(numeric) + sum(min(X[name].nunique(dropna=False), MAX_LEVELS) for name in text)
    if len(X) * width > MAX_CELLS:
        raise ValueError(
            f"{len(X):,} rows by {width:,} encoded columns is past the limit of "
            f"{MAX_CELLS:,} cells. Take a sample: table.sample({MAX_CELLS // width})."
        )
    if len(infinite := np.argwhere(np.isinf(_as_floats(X[numeric]).to_numpy()))):
        row, at = infinite[0]
        raise ValueError(
            f"Column {numeric[at]!r} has an infinite value in row {X.index[row]}. "
            "Replace it with a number or with NaN."
        )
