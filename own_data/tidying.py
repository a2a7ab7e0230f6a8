"""Decide which rows and columns of a raw table are worth modelling, and say why."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype
from scipy.stats import f_oneway

from helpers.inputs import listed, require_column
from own_data.cleaning import BLANK, MAX_DUMMIES, as_levels
from own_data.structure import CLEAR, could_be_time, is_whole, named_as_id

MIN_ROWS = 15
MAX_ROWS, MAX_CELLS = 50_000, 6_000_000


def names_in(table: pd.DataFrame, setting: Any) -> list[str]:
    """Return the columns that a setting names, whether it is one name, a list or empty."""
    names = [
        name for name in ([setting] if isinstance(setting, str) else setting or []) if name
    ]
    for name in names:
        require_column(table, name)
    return list(dict.fromkeys(names))


def counted(n_rows: int) -> str:
    """Write "1 row", or "1,200 rows"."""
    return "1 row" if n_rows == 1 else f"{n_rows:,} rows"


def quantities(table: pd.DataFrame, most: int = 50) -> pd.DataFrame:
    """Summarize the numeric columns, to show up codes and stand-ins for "not known"."""
    summary = {
        name: [x.min(), x.median(), x.max(), x.nunique(), (x == 0).sum(), x.isna().sum()]
        for name, x in table.select_dtypes("number").iloc[:, :most].items()
    }
    facts = ["min", "median", "max", "distinct", "zeros", "gaps"]
    return pd.DataFrame(summary, facts, dtype=float).T.map("{:.7g}".format)


def one_spelling(column: pd.Series) -> pd.Series:
    """Return a column as text, with each category in its commonest spelling."""
    levels = as_levels(column)
    words = levels if is_numeric_dtype(column) else column.astype("str")
    pairs = pd.DataFrame({"level": levels, "word": words}).value_counts(sort=False)
    commonest = dict(pairs.sort_values(kind="stable").index.tolist())  # the last one wins
    return levels.map(commonest).where(column.notna()).astype("str")


def mend(
    table: pd.DataFrame,
    target: str,
    codes: Collection[str] = (),
    unknown: Mapping[str, Any] | None = None,
) -> tuple[pd.DataFrame, list[str]]:
    """Blank the stand-ins, spell categories one way, and drop the rows with no target."""
    table, notes, changes = table.reset_index(drop=True), [], defaultdict(list)
    for name in names_in(table, list(unknown or {})):
        found = table[name].isin(np.ravel((unknown or {})[name]))
        table[name] = table[name].mask(found)
        notes.append(f"In {name!r}, {found.sum():,} stand-ins for 'not known' are now gaps.")
    codes = names_in(table, codes)
    for name, column in table.items():
        if column.dtype.kind == "f" and np.isinf(column).any():
            table[name] = column = column.mask(np.isinf(column))
            changes["Infinite values are now gaps"].append(name)
        is_text = not is_numeric_dtype(column) and column.dtype.kind != "M"
        is_tick_box = (
            column.nunique() == 1 and column.hasnans and (is_text or 1 in column.values)
        )
        if is_text or is_tick_box or name in codes:
            table[name] = one_spelling(column)
            if table[name].nunique() < column.nunique():
                changes["Spellings that differ only in case or spaces are merged"].append(name)
        if is_tick_box:
            table[name] = table[name].fillna(BLANK)
            changes["Read as tick boxes, where blank means no"].append(name)
    if codes:
        changes["Read as categories"] = codes
    if n_missing := table[target].isna().sum():
        notes.append(f"Left out {counted(n_missing)} with no {target!r}.")
    table = table[table[target].notna()]
    if len(table) < MIN_ROWS:
        raise ValueError(
            f"Only {len(table)} rows have a {target!r}. We need {MIN_ROWS} or more."
        )
    return table, notes + [f"{change}: {listed(names)}." for change, names in changes.items()]


def tidy(
    table: pd.DataFrame,
    target: str,
    keep: Collection[str] = (),
    *,
    drop: Collection[str] = (),
    codes: Collection[str] = (),
    unknown: Mapping[str, Any] | None = None,
) -> tuple[pd.DataFrame, list[str]]:
    """Return a cleaned copy of a table, and a sentence about each change.

    Rows without a target go, and so do columns that are constant, copies or identifiers.
    A very large table is sampled.

    Parameters
    ----------
    keep, drop : list of str
        Columns that must stay, and columns that must go. ``keep`` wins.
    codes : list of str
        Columns of numbers that are really categories.
    unknown : dict
        For each column that has one, the number that stands for "not known".
    """
    require_column(table, target)
    keep, drop = [target, *names_in(table, keep)], names_in(table, drop)
    table, notes = mend(table, target, codes, unknown)
    repeats = table.duplicated()
    originals = table[~repeats]
    identifiers = [name for name in table if _is_identifier(originals[name], originals[target])]
    if repeats.any() and set(identifiers) - {target}:
        table = originals
        notes.append(f"Left out {counted(repeats.sum())}, copied identifier and all.")
    elif repeats.any():
        notes.append(
            f"Kept {counted(repeats.sum())} identical to an earlier one. With no identifier, "
            "we cannot tell a copy from a coincidence."
        )

    dropped, seen = defaultdict(list), set()
    for name, column in table.drop(columns=target).items():
        fingerprint = pd.util.hash_pandas_object(column, index=False).to_numpy().tobytes()
        if name in keep:
            pass
        elif name in drop:
            dropped["on request"].append(name)
        elif column.nunique() < 2:
            dropped["as empty or constant"].append(name)
        elif name in identifiers:
            dropped["as identifiers, running numbers or free text"].append(name)
        elif fingerprint in seen:
            dropped["as copies of an earlier column"].append(name)
        if name not in drop:
            seen.add(fingerprint)
    notes += [f"Left out {reason}: {listed(names)}." for reason, names in dropped.items()]
    table = table.drop(columns=[name for names in dropped.values() for name in names])
    if table.shape[1] == 1:
        raise ValueError(
            f"No column is left to predict {target!r} from. {' '.join(notes)} "
            "To bring a column back, put its name in KEEP."
        )

    levels = table.select_dtypes("str").nunique()
    width = table.shape[1] + levels[levels <= MAX_DUMMIES].sum()
    most = min(MAX_ROWS, max(MAX_CELLS // width, 500))
    if len(table) > most:
        notes.append(f"Took a random {most:,} of the {len(table):,} rows, to stay quick.")
        table = table.sample(most, random_state=0).sort_index()
    if len(gappy := table.columns[table.isna().any()]):
        notes.append(f"There are gaps, which a model will fill, in {listed(gappy)}.")
    return table, notes


def _is_identifier(column: pd.Series, y: pd.Series) -> bool:
    """Say if a column only names the rows.

    Text does if it hardly repeats. Whole numbers that never repeat do if they are named
    so, or if they count up, unless they are a time or the target clearly moves with them.
    """
    values = column.dropna()
    if column.dtype.kind == "M" or values.nunique() <= max(0.9 * len(values), 10):
        return False
    if not is_numeric_dtype(column):
        return True
    if not is_whole(values):
        return False
    if named_as_id(str(column.name)):
        return True
    steps = np.diff(np.sort(values))
    counts_up = steps.min() == np.median(steps) == 1
    if not counts_up or could_be_time(values):
        return False
    quarters = y[values.index].rank().groupby(pd.qcut(values, 4), observed=True)
    return not f_oneway(*(ranks for _, ranks in quarters)).pvalue < CLEAR
