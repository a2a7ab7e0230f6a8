"""From a file to a grid of cells. Rows are numbered from 1, as a spreadsheet shows them."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from bs4 import UnicodeDammit
from python_calamine import CalamineError

from helpers.inputs import MISSING, listed
from own_data.reading.doubts import Doubt
from own_data.reading.values import is_number

MAX_BYTES = 150_000_000
MAX_CELLS = 30_000_000
TOP_ROWS = 100  # the layout is worked out from these
csv.field_size_limit(MAX_BYTES)


def require_file(path: Path) -> None:
    """Raise unless this is a file of a size that we take."""
    if not path.is_file():
        beside = [each.name for each in path.parent.glob("*") if each.is_file()]
        nearest = get_close_matches(path.name, beside, n=1)
        mend = f"Did you mean {nearest[0]!r}?" if nearest else "Check the name and the folder."
        raise FileNotFoundError(f"There is no file {path.resolve()}. {mend}")
    _require_small(path.stat().st_size, MAX_BYTES, "bytes")


def _require_small(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise ValueError(
            f"The file is too large: {size:,} {unit}, where the limit is {limit:,}. "
            "Save a random sample of its rows."
        )


def read_sheet(path: Path, sheet: str | None) -> pd.DataFrame:
    """Return the cells of a workbook's one table, or of the sheet that is named."""
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                unzipped = sum(part.file_size for part in archive.infolist())
            _require_small(unzipped, 2 * MAX_BYTES, "bytes once unzipped")
        blanks = {"keep_default_na": False, "na_values": [""]}
        sheets = pd.read_excel(
            path, None, header=None, dtype=object, engine="calamine", **blanks
        )
    except (CalamineError, zipfile.BadZipFile) as error:
        if "Cell limit" in str(error):
            raise ValueError(
                f"{path.name} has a cell far from its table. Press Ctrl+End in Excel to find "
                "it and delete it, or copy the table to a new workbook."
            ) from error
        raise ValueError(
            f"{path.name} is empty, damaged or not a workbook. Save it again, as xlsx or CSV."
        ) from error
    tables = [name for name, cells in sheets.items() if min(cells.shape) > 1]
    if sheet not in sheets and (sheet is not None or len(tables) > 1):
        mends = {f"To read {name!r}": {"sheet": name} for name in (tables or list(sheets))[:5]}
        raise Doubt(f"{path.name} has the sheets {listed(sheets)}.", mends)
    cells = sheets[sheet] if sheet else max(sheets.values(), key=lambda c: min(c.shape))
    return cells.set_axis(cells.index + 1)


def _decode(name: str, data: bytes, encoding: str | None) -> tuple[str, str]:
    """Return a file's text and its encoding, and say how it was read if it is not Unicode."""
    if encoding:
        try:
            return data.decode(encoding), encoding
        except (LookupError, UnicodeError) as error:
            problem = f"{name} cannot be read as {encoding!r}: {error}."
            raise Doubt(problem, {"To have it worked out": {"encoding": None}}) from None
    guess = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = guess.unicode_markup or "", guess.original_encoding or "utf-8"
    if "\0" in text:
        raise Doubt(
            f'{name} is not text that we can read. Save it as "CSV UTF-8".',
            {"If it is UTF-16": {"encoding": "utf-16-le"}},
        )
    if not encoding.startswith("utf"):
        sample = re.search(r".{0,15}[^\x00-\x7f].{0,25}|$", text)
        warnings.warn(
            f"{name} is not Unicode. It was read as {encoding}, which gives "
            f"{sample and sample[0]!r}. If that looks wrong, name its alphabet, as in "
            f"read_table({name!r}, encoding='gbk') for Chinese, or 'cp1251' for Cyrillic.",
            stacklevel=4,
        )
    return text, encoding


class TextFile:
    """Delimited text. ``top`` holds its first rows, and pandas parses the whole."""

    def __init__(
        self, path: Path, encoding: str | None, separator: str | None, quotes: bool | None
    ):
        self.data, self.quotes = path.read_bytes(), quotes
        text, encoding = _decode(str(path), self.data, encoding)
        declared = re.match(r'\ufeff?"?sep=(.)"?[^\w\r\n]*(?=[\r\n])', text, re.I)
        # pandas is quicker when it can open the file for itself.
        self.path = path if encoding == "utf-8" and not declared else None
        if not self.path:
            self.data = text[declared.end() if declared else 0 :].encode()
        line_end = ord("\n" if "\n" in text else "\r")
        self.n_lines = 1 + int(
            np.count_nonzero(np.frombuffer(self.data, "u1")[:-1] == line_end)
        )
        self.separator = separator or (declared[1] if declared else self._find_separator())
        rows = list(islice(self._records(self.separator), TOP_ROWS))
        self.width = max([1, *map(len, rows)])
        _require_small(self.n_lines * self.width, MAX_CELLS, "cells")
        is_numbered = [row[:1] for row in rows[1:3]] == [["1"], ["2"]]
        if is_numbered and {len(row) for row in rows[1:]} == {len(rows[0]) + 1}:
            rows[0].insert(0, "")  # R's header has no cell for its row numbers
        padded = [row + [""] * (self.width - len(row)) for row in rows]
        self.top = pd.DataFrame(padded, range(1, len(rows) + 1), dtype=object)

    def _lines(self) -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(self.data), encoding="utf-8-sig", newline="")

    def _dialect(self, separator: str) -> dict[str, Any]:
        quoting = csv.QUOTE_NONE if self.quotes is False else csv.QUOTE_MINIMAL
        return {"delimiter": separator, "quoting": quoting, "skipinitialspace": True}

    def _records(self, separator: str) -> Any:
        return csv.reader(self._lines(), **self._dialect(separator))

    def _find_separator(self) -> str:
        """Return the separator that cuts the most rows into one same number of cells."""

        def agreement(separator: str) -> float:
            rows = [row for row in islice(self._records(separator), TOP_ROWS) if row]
            widths = Counter(len(row) for row in rows if len(row) > 1)
            return max(widths.values()) / len(rows) if widths else 0

        lines = [line.strip() for line in islice(self._lines(), TOP_ROWS) if line.strip()]
        only_numbers = all(map(is_number, lines[1:]))
        best = max("\t;|,", key=agreement)
        if agreement(best) and (best in lines[0] or agreement(best) > 0.5 and not only_numbers):
            return best
        if agreement(" ") < 0.9 or not any(map(is_number, lines[-1].split())):
            return "\t"  # a lone column has no separator
        if only_numbers:
            raise Doubt(
                f"{lines[-1]!r} is ambiguous: it could be one number or several.",
                {"If spaces separate columns": {"sep": " "}, "If not": {"sep": "\t"}},
            )
        return " "

    def body(self, header: int, plain: Collection[int], decimal: str | None) -> pd.DataFrame:
        """Return the rows below the header: as numbers in the ``plain`` columns, else as text.

        A column that proves not to be plain further down comes back with mixed contents.
        """
        gaps = [form for word in MISSING for form in (word, word.upper())] + ["NaN"]
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                cells = pd.read_csv(
                    self.path or io.BytesIO(self.data),
                    compression=None,
                    skiprows=header,
                    names=range(self.width),
                    dtype={at: object for at in range(self.width) if at not in plain},
                    na_values={at: gaps if at in plain else [""] for at in range(self.width)},
                    keep_default_na=False,
                    skip_blank_lines=False,
                    decimal=decimal
                    or "\a",  # with no mark settled, only whole numbers are plain
                    **self._dialect(self.separator),
                )
        except pd.errors.ParserError as error:
            widths = list(map(len, self._records(self.separator)))
            if max(widths) > self.width:
                self.width = max(widths)
                _require_small(self.n_lines * self.width, MAX_CELLS, "cells")
                return self.body(header, plain, decimal)
            raise Doubt(
                f'Row {len(widths)} has a quotation mark (") that is never closed.',
                {"To read quotation marks as ordinary text": {"quotes": False}},
            ) from error
        if self.quotes is None and header + len(cells) < self.n_lines:
            self._refuse_swallowed_rows(self.top.loc[header].count())
        return cells.set_axis(cells.index + header + 1)

    def _refuse_swallowed_rows(self, width: int) -> None:
        """Stop if cells that run over several lines mostly hold what look like whole rows."""
        lines, records, start = list(self._lines()), self._records(self.separator), 0
        holds_rows = {}
        for row, _ in enumerate(records, start=1):
            covered = [line for line in lines[start : records.line_num] if line.strip()]
            if len(covered) > 1:
                holds_rows[row] = all(c.count(self.separator) >= width - 1 for c in covered)
            start = records.line_num
        suspects = [row for row in holds_rows if holds_rows[row]]
        if len(suspects) > len(holds_rows) / 2:
            raise Doubt(
                f'Row {suspects[0]} has a quotation mark (") that pulls the rows below it into '
                "one cell. If it is a ditto mark, write out the value that it stands for.",
                {
                    "To read quotation marks as ordinary text": {"quotes": False},
                    "If the cell really has several lines": {"quotes": True},
                },
            )
