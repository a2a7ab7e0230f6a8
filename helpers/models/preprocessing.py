"""Turn a table of numbers, text and gaps into columns that a linear model can use."""

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype, is_numeric_dtype
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler

from helpers.inputs import MISSING, as_frame

MAX_LEVELS = 50
MAX_CELLS = 37_500_000
_FEW_KINDS = 20  # text with more distinct cells than this is no list such as 1, 2, 3+
_NO_NUMBER = MISSING | {"none", "missing", "unknown"}
_LIKE_A_NUMBER = r"[^\w]{0,2}\d[\d\s.,]*(?:[eE][-+]?\d+|%|\s\w{1,3})?"  # $1,200 or 70 kg
_ZERO_PADDED = r"0\d+"  # a code, such as 02134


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


def _holds_numbers(column: pd.Series) -> bool:
    """Say if a column is a quantity, however it is stored.

    Text with a few distinct cells is one only if each is a different plain number. Text
    with many is one if most look like numbers: any that cannot be read is then an error.
    """
    if is_numeric_dtype(column) or column.dtype == "category":
        return is_numeric_dtype(column)
    words = _words_in(column.drop_duplicates()).drop_duplicates()
    if len(words) > _FEW_KINDS:
        return words.str.fullmatch(_LIKE_A_NUMBER).mean() > 0.5
    numbers = pd.to_numeric(words[~words.str.fullmatch(_ZERO_PADDED)], errors="coerce")
    return numbers.nunique() == len(words) > 0


def _words_in(cells: pd.Series) -> pd.Series:
    words = cells.dropna().astype("str").str.strip()
    return words[~words.str.lower().isin(_NO_NUMBER)]


def _as_floats(columns: pd.DataFrame) -> pd.DataFrame:
    columns = columns.copy(deep=False)
    for name, cells in columns.select_dtypes(exclude=["number", "bool"]).items():
        words = cells.astype("str").str.strip()
        numbers = pd.to_numeric(words.mask(words.str.fullmatch(_ZERO_PADDED)), errors="coerce")
        if len(strays := _words_in(words[numbers.isna()])):
            raise ValueError(
                f"Column {name!r} looks like numbers, but has {strays.iloc[0]!r} in row "
                f"{strays.index[0]}. Mend that cell, or load the file with read_table. If the "
                'column is a category, say so with .astype("category").'
            )
        columns[name] = numbers
    return columns.astype(float)


def _as_words(columns: pd.DataFrame) -> pd.DataFrame:
    words = columns.astype("str")
    for name in columns.select_dtypes(["category", "number"]):
        words[name] = words[name].str.removesuffix(".0")  # a gap turns the code 4 into 4.0
    return words.fillna("missing").astype(object)


def _require_usable(X: pd.DataFrame, numeric: list, text: list) -> None:
    for name in text:
        if infer_dtype(X[name]).startswith(("date", "time", "period")):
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
