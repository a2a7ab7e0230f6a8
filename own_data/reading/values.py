"""From a column of cells to numbers, dates or text. Each distinct cell is read once."""

import re
from collections.abc import Collection
from datetime import time, timedelta

import numpy as np
import pandas as pd

from helpers.inputs import MISSING
from own_data.reading.dates import read_dates
from own_data.reading.doubts import Doubt

_MISSING_NUMBER = MISSING | {":", "..", "...", "…", "#div/0!", "#value!"}
_MISSING_NUMBER |= {"none", "nil", "missing", "unknown"}  # among words, these are categories
_CURRENCY = r"[A-Z]{0,2}\$|[¢£¥฿₠-⃀]|CHF|USD|EUR|GBP|JPY|CNY|INR|SEK|NOK|DKK|PLN|Rs\.?|kr|zł|Kč"
_MEASURE = (
    r"[km]?g|lbs?|oz|[kcm]?m[²³]?|mi|ft|in|sq ?ft|m?[lL]|m?s|°[CF]?|k?Wh?|[MG]B|km/h|mph|h"
    r"|(?:sec|min|hr|second|minute|hour|day|week|month|year)s?"
)
_UNIT = re.compile(rf"\s*({_CURRENCY}|%|(?<=[\d\s])(?:{_MEASURE})$)\s*")
_CLOCK = re.compile(r"\d+(?::[0-5]\d){1,2}").fullmatch
_GROUPING = " '’\u00a0\u202f"
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?=\{mark}?\d)(?:[1-9]\d{{0,2}}(?:,\d\d)*(?:[{other}{_GROUPING}]\d{{3}})+|\d*)"
        rf"(?:\{mark}\d*)?(?:e[+-]?\d+)?|inf(?:inity)?)",
        re.I,
    ).fullmatch
    for mark, other in [(".", ","), (",", ".")]
}
_TO_PLAIN = {
    ".": str.maketrans("", "", f",{_GROUPING}"),
    ",": str.maketrans(",", ".", f".{_GROUPING}"),
}
_FEW_KINDS = 20  # so few distinct cells, in mixed units, are categories: "6 months", "1 year"
EXACT_DIGITS = 15  # a float cannot hold more


def _split_unit(cell: str) -> tuple[str, str]:
    """Part a number from its unit, and respell a minus sign, an accountant's (5) or 1:30."""
    if _CLOCK(cell):
        parts = cell.split(":")
        return str(sum(int(p) * 60**k for k, p in enumerate(parts[::-1]))), ":".join(
            "hms"[: len(parts)]
        )
    if cell[-1:].isdigit() and cell[0].isdigit():
        return cell, ""
    unit = _UNIT.search(cell)
    cell = _UNIT.sub("", cell).replace("−", "-")
    number = f"-{cell[1:-1]}" if cell[:1] + cell[-1:] == "()" else cell
    number = "0" if unit and number == "-" else number  # an accountant's "$ -"
    return number, re.sub(r"(?<=\w\w)s$", "", unit[1]) if unit else ""


def is_number(cell: object) -> bool:
    """Say if a cell can be read as a number, under either decimal mark."""
    number, _ = _split_unit(str(cell).strip())
    return any(_NUMBER[mark](number) for mark in ".,")


def _as_clock(cell: object) -> object:
    """Write a workbook's time or duration as the workbook shows it."""
    if isinstance(cell, time):
        return f"{cell:%H:%M:%S}"
    if isinstance(cell, timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return cell


class Column:
    """One column's cells, and the decimal ``marks`` that all its numbers can be read with."""

    def __init__(self, cells: pd.Series, missing: Collection[str] = (), as_text: bool = False):
        self.name, self.rows, self.as_text = cells.name, cells.index, as_text
        codes, distinct = pd.factorize(cells.to_numpy())
        self.codes = codes + 1  # an empty cell had the code -1
        self.cells = ["", *(c.strip() if type(c) is str else _as_clock(c) for c in distinct)]
        if missing:
            self.cells = ["" if str(cell) in missing else cell for cell in self.cells]
        self.words = [str(cell) for cell in self.cells]
        self.written: dict[int, str] = {}  # numbers that are still text, without their units
        self.units: dict[int, str] = {}
        self.marks: list[str] = []
        present = np.array([word.lower() not in _MISSING_NUMBER for word in self.words])
        self.counts = np.bincount(self.codes, minlength=len(present)) * present
        spread = self.codes[present[self.codes]]
        probe = [is_number(self.words[at]) for at in spread[:: len(spread) // 40 + 1]]
        if as_text or (probe and np.mean(probe) < 0.2):
            return
        for at in np.flatnonzero(present).tolist():
            if type(self.cells[at]) not in (int, float):  # a workbook's own need no reading
                self.written[at], self.units[at] = _split_unit(self.words[at])
            elif self.cells[at] != 0:
                self.units[at] = ""
        if self._holds_codes():
            self.as_text, self.written = True, {}
        else:
            self.marks = [m for m in ".," if all(map(_NUMBER[m], self.written.values()))]

    def _holds_codes(self) -> bool:
        """Say if these are zero-padded digits, or too many digits to be exact."""
        if not self.written or not all(self.words[at].isdigit() for at in self.written):
            return False
        lengths = set(map(len, self.written.values()))
        padded = any(code[0] == "0" for code in self.written.values())
        return min(lengths) > EXACT_DIGITS or (
            padded and len(lengths) == 1 and min(lengths) > 3
        )

    def _row(self, at: int) -> int:
        return int(self.rows[np.argmax(self.codes == at)])

    def _first(self, at: int) -> str:
        return f"{self.words[at]!r} in row {self._row(at)}"

    def values(self, decimal: str | None, dayfirst: bool | None) -> pd.Series:
        """Return the column as numbers, dates or text."""
        if self._is_numeric():
            return pd.Series(self._numbers(decimal)[self.codes], self.rows)
        gaps = {""} if self.as_text else MISSING
        words = pd.Series([None if w.lower() in gaps else w for w in self.words], dtype="str")
        dates = None if self.as_text else self._dates(words.dropna(), dayfirst)
        values = words if dates is None else dates.reindex(words.index)
        return pd.Series(values.array.take(self.codes), self.rows)

    @property
    def unit(self) -> str:
        """The unit or currency that the numbers were written with, if any."""
        return next(filter(None, self.units.values()), "")

    def _is_numeric(self) -> bool:
        """Say if all cells are numbers in one unit, and stop if only most of them are."""
        if not self.written:
            return bool(self.marks)
        misfits = {
            m: [at for at, c in self.written.items() if not _NUMBER[m](c)]
            for m in ".,"
            if not self.marks
        }
        strays = sorted(set.intersection(*map(set, misfits.values()))) if misfits else []
        units = {u: at for at, u in reversed(self.units.items()) if self.written.get(at) != "0"}
        if any(re.fullmatch(_CURRENCY, unit) for unit in units):
            units.pop("", None)  # money is often written with and without its sign
        if self.marks and len(units) < 2:
            return True
        measured = [at for at, unit in self.units.items() if re.fullmatch(_MEASURE, unit)]
        if (
            len(self.written) <= _FEW_KINDS
            and self.counts[measured].sum() > self.counts.sum() / 2
        ):
            return False
        # Many different non-numbers among the numbers make it a column of codes.
        if self.counts[strays].sum() / self.counts.sum() > (0.5 if len(strays) <= 10 else 0.1):
            return False
        if strays:
            raise self._stray(strays, "numbers")
        if self.marks:
            one, other = list(units.values())[:2]
            problem = f"mixes units: {self._first(other)}, and {self._first(one)}. Convert them"
        else:
            odd = self._first(min(misfits.values(), key=len)[0])
            problem = f"has {odd}. Is that the other decimal mark? Correct it"
        mends = {"If the column is a category": {"text": [self.name]}}
        raise Doubt(f"Column {self.name!r} {problem}.", mends)

    def _stray(self, strays: list[int], kind: str) -> Doubt:
        problem = f"Column {self.name!r} is mostly {kind}, but has {self._first(strays[0])}."
        row = self._row(strays[0])
        mends: dict[str, dict] = {
            "If that means missing": {"missing": [self.words[at] for at in strays[:10]]},
            "To leave the row out": {"skip_rows": [row]},
        }
        if row == self.rows[0] and self.counts[strays].sum() == 1:
            mends = {
                "If it is a second header row, or a row of units": {"skip_rows": [row]},
                "If it is the header, under a title": {"header": row},
                "If that means missing": mends["If that means missing"],
            }
        return Doubt(problem, mends | {"If the column is a category": {"text": [self.name]}})

    def _numbers(self, decimal: str | None) -> np.ndarray:
        mark = decimal if decimal in self.marks else self.marks[0]
        numbers = np.array(
            [c if type(c) in (int, float) else np.nan for c in self.cells], float
        )
        for at, cell in self.written.items():
            if len(self.marks) == 2 and not decimal and ("," in cell or "." in cell):
                raise Doubt(
                    f"Column {self.name!r} has {self._first(at)}, which is ambiguous: nothing "
                    "in the file tells if that marks decimals or thousands.",
                    {f"If a half is 0{mark}5": {"decimal": mark} for mark in ".,"},
                )
            numbers[at] = float(cell.translate(_TO_PLAIN[mark]))
        return numbers

    def _dates(self, words: pd.Series, dayfirst: bool | None) -> pd.Series | None:
        readings = read_dates(words, dayfirst)
        if not readings:
            return None
        if (unread := readings[0].isna()).any():
            if unread.mean() > 0.2:
                return None
            raise self._stray(words.index[unread].tolist(), "dates")
        if len(readings) > 1 and (differ := readings[0] != readings[1]).any():
            raise Doubt(
                f"Column {self.name!r} has {self._first(differ.idxmax())}, which is ambiguous.",
                {
                    "If the day is first": {"dayfirst": True},
                    "If the month is": {"dayfirst": False},
                },
            )
        return readings[0]


def settle_decimal(columns: list[Column], separator: str) -> str | None:
    """Return the decimal mark that the file as a whole points to, if it points to one."""
    evidence = {column.marks[0] for column in columns if len(column.marks) == 1}
    if not evidence and separator == ",":
        return "."  # programs that write decimal commas separate with something else
    return evidence.pop() if len(evidence) == 1 else None
