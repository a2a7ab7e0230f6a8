"""Tell the header and the observations from titles, totals and footnotes."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np
import pandas as pd

from own_data.reading.doubts import Doubt
from own_data.reading.values import is_number

_TOTAL = r"(?:grand |sub-?)?(?:totals?|totale|totaal|summe|gesamt)"
_SUMMARY = re.compile(rf"(?i)\b(?:{_TOTAL}|sum|average|mean|mittelwert)\b").search
_FOOTNOTE = r"(?i)[*†©#]|(?:source|notes?|generated|exported|printed|end of)\b.*[: ]"


def find_header(top: pd.DataFrame) -> int:
    """Return the first row that names every column in regular use, but maybe the first."""
    filled = (top != "").to_numpy()
    lower = slice(len(top) // 2, None)
    shares = filled[lower].mean(axis=0)
    regular = np.flatnonzero(shares >= min(0.5, shares.max()))
    cells, named = top.to_numpy()[:, regular], filled[:, regular]
    numeric = np.vectorize(is_number)(cells[lower][:20]).mean(axis=0) > 0.5
    first = int((named[:, -1] & (named.mean(axis=1) >= 0.5)).argmax())
    complete = max(first, int(named[:, 1:].all(axis=1).argmax()))
    # If the first complete row has numbers it is data, under a header that lacks a name.
    is_data = not numeric.any() or any(map(is_number, cells[complete, numeric]))
    return int(top.index[first if is_data else complete])


def name_columns(header: pd.Series, body: pd.DataFrame) -> dict[int, str]:
    """Return the name for each position in use. Row labels, in the first, may have none."""
    names: dict[int, str] = {}
    seen = Counter[str]()
    for at, cells in body.items():
        name = " ".join(str(header.get(at, "")).split())
        name = "" if name == "Unnamed: 0" and not names else name
        if not name:
            present = cells.dropna()
            if present.dtype == object:
                present = present[present.map(str).str.strip() != ""]
            if present.empty:
                continue
            if names:
                row, cell = int(present.index[0]), str(present.iloc[0]).removesuffix(".0")
                raise Doubt(
                    f"Row {row} has {cell!r} under no column name. "
                    "Name that column, or look for a stray separator in that row.",
                    {"If that row is the header": {"header": row}}
                    if row == body.index[0]
                    else {"To leave such rows out": {"skip_rows": present.index[:50].tolist()}},
                )
        seen[name] += 1
        names[at] = name if seen[name] == 1 else f"{name} ({seen[name]})"
    return names


def refuse_numbers_as_names(table: pd.DataFrame, header: int) -> None:
    """Stop if the header looks like one more row of data."""
    names = table.select_dtypes("number").columns.drop("", errors="ignore")
    if not len(names) or not all(is_number(name.partition(" (")[0]) for name in names):
        return
    # Years, wavelengths and plain positions make good names, and rise in even steps.
    steps = np.diff(pd.to_numeric(names, errors="coerce"))
    even = len(steps) and steps[0] > 0 and np.allclose(steps, steps[0])
    if not (even and (steps[0] == 1 or len(steps) > 2)):
        raise Doubt(
            f"Row {header} holds numbers such as {names[0]!r}, not column names. "
            "Add a header row, with a name for every column.",
            {"If those are the names": {"header": header}},
        )


def _not_observations(rows: list[int], kind: str, evidence: str) -> Doubt:
    return Doubt(
        f"Row {rows[0]} looks like {kind}: {evidence}.",
        {"To leave it out": {"skip_rows": rows}, "If it is real data": {"keep_rows": rows}},
    )


def refuse_footers(cells: pd.DataFrame, keep: Collection[int]) -> None:
    """Stop if the first row or one of the last calls itself a total, or holds only a remark."""
    last = cells.loc[cells.index[:1].union(cells.index[-3:])].drop(keep, errors="ignore")
    for name, words in last.select_dtypes(object).items():
        words = words.dropna().map(str).astype("str").str.strip()
        alone = last.loc[words.index].count(axis=1).eq(1) & (cells.shape[1] > 1)
        for kind, found in [
            ("a totals row", words.str.fullmatch(rf"(?i){_TOTAL}\s*:?")),
            ("a footnote", words.str.match(_FOOTNOTE) & alone),
        ]:
            for row, word in words[found].items():
                if (cells[name] == cells.at[row, name]).sum() == 1:  # else it is a category
                    said = f"{name or 'the first column'!r} says {word!r}"
                    raise _not_observations([int(row)], kind, said)


def refuse_sums(table: pd.DataFrame, keep: Collection[int]) -> None:
    """Stop at a last row that adds up the others, or at labelled rows that all do."""
    numbers = table.select_dtypes("number")

    def sums_up(row: int, after: int, how: str, fewest: int) -> bool:
        own = numbers.loc[row].dropna()
        above = numbers.loc[after + 1 : row - 1][own.index]
        agree = np.isclose(own, above.agg(how), rtol=1e-4 if how == "sum" else 5e-3)
        return bool(agree.any() and (agree & ((above != 0).sum() >= fewest)).mean() >= 0.5)

    for name, words in table.select_dtypes("str").items():
        distinct = [word for word in set(np.asarray(words)) if isinstance(word, str)]
        labels = list(filter(_SUMMARY, distinct))
        if not labels:
            continue
        rows = table.index[words.isin(labels)].tolist()
        if not set(rows) & set(keep) and all(
            row == previous + 1  # a grand total, right under a subtotal
            or sums_up(row, previous, "sum", 1)
            or sums_up(row, previous, "mean", 2)
            for previous, row in zip([-1, *rows], rows)
        ):
            said = f"{name!r} says {words[rows[0]]!r}, and its numbers sum up the rows above"
            if len(below := table.loc[rows[-1] + 1 :]) <= 3 < len(table) - len(below):
                rows += below.index.tolist()  # a Mean is often followed by an SD, a Min, a Max
            raise _not_observations(rows, "a totals row", said)
    last = int(table.index[-1])
    if last not in keep and sums_up(last, 0, "sum", 4):
        raise _not_observations([last], "a totals row", "its numbers sum up the rows above")
    if len(table) > 4 and (first := int(table.index[0])) not in keep and numbers.shape[1]:
        rest = numbers.iloc[1:]
        if (
            np.allclose(numbers.iloc[0], rest.sum(), rtol=1e-4)
            and ((rest != 0).sum() >= 4).all()
        ):
            raise _not_observations(
                [first], "a totals row", "its numbers sum up the rows below"
            )
