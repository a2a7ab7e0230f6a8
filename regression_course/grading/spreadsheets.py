"""Read the CSV files that an instructor brings, and write ones in which text stays text."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

_TOP_ROWS = 20  # in which to look for the header


@dataclass
class Sheet:
    """A table in some ``text``. Its ``rows`` are of one length, and start at row ``first``."""

    text: str
    header: list[str]
    rows: list[list[str]]
    separator: str
    first: int

    @cached_property
    def keys(self) -> list[str]:
        """The columns' names, without case or spacing."""
        return list(map(column_key, self.header))

    def cell(self, row: list[str], *names: str) -> str:
        """Return a row's text under the first of these names that the header has."""
        found = (row[self.keys.index(name)] for name in names if name in self.keys)
        return unquoted(next(found, "").strip())


def column_key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def read_sheet(content: bytes, is_header: Callable[[set[str]], bool]) -> Sheet | None:
    """Return the table under the first row whose names pass ``is_header``, if there is one."""
    if not content:
        return None
    from bs4 import UnicodeDammit

    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    for separator in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
        except csv.Error:
            continue
        for at, row in enumerate(rows[:_TOP_ROWS]):
            if is_header(set(map(column_key, row))):
                width = max(map(len, rows[at:]))
                header, *body = (each + [""] * (width - len(each)) for each in rows[at:])
                return Sheet(text, header, body, separator, at + 2)
    return None


def plain(text: object) -> str:
    """Replace what could steer a terminal or break a line. Some scripts need the joiners."""
    if (text := str(text)).isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)


def number(value: float) -> str:
    """Write points with no more digits than they need."""
    return f"{round(value, 6):.10g}"


def unquoted(cell: str) -> str:
    """Undo the apostrophe that ``as_csv`` puts before a would-be formula."""
    return re.sub(r"^'(?=\s*[-=+@])", "", cell)


def as_csv(rows: Iterable[Sequence], separator: str = ",") -> str:
    """Write rows so that a spreadsheet runs none of them as a formula."""

    def as_text(value: object) -> str:
        text = number(value) if isinstance(value, float) else plain(value)
        is_formula = re.match(r"\s*[-=+@]", text) and not re.fullmatch(r"-[\d.,]*", text)
        return f"'{text}" if is_formula else text

    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n", delimiter=separator)
    writer.writerows(map(as_text, row) for row in rows)
    return buffer.getvalue()
