"""Read a learner's own file: find its cells, then its header, then what each cell means."""

import re

import pandas as pd

from helpers.inputs import matching_column
from own_data.reading import files, layout
from own_data.reading.values import EXACT_DIGITS, Column, settle_decimal


def table_from(
    source: files.TextFile | pd.DataFrame,
    decimal: str | None,
    dayfirst: bool | None,
    text: list[str],
    missing: list[str],
    header: int | None,
    skip_rows: list[int],
    keep_rows: list[int],
) -> pd.DataFrame:
    """Return the table in a text file or a sheet. The options are those of ``read_table``."""
    if isinstance(source, files.TextFile):
        top, separator = source.top, source.separator
    else:
        top, separator = source[: files.TOP_ROWS], ""
    top = top.drop(skip_rows, errors="ignore")
    top = top.fillna("").map(lambda cell: str(cell).strip()).astype(object)
    top = top[(top != "").any(axis=1)]
    if top.empty:
        raise ValueError("The file is empty. Save the table again, with its header row.")
    if header is not None and header not in top.index:
        raise ValueError(f"Row {header} is empty, or too far down to be the header.")
    header_row = header or layout.find_header(top)

    settled: list[Column] = []
    if isinstance(source, files.TextFile):
        # What is to stay as written, or has a stand-in for "missing", must arrive as text.
        asked = [name.casefold() for name in text]
        free = [at for at, name in top.loc[header_row].items() if name.casefold() not in asked]
        sample = top.loc[header_row + 1 :, [] if missing else free]
        body, settled = _parse(source, header_row, sample, decimal)
    else:
        body = source.loc[header_row + 1 :]
    body = _without_empty_rows(body.drop(skip_rows, errors="ignore") if skip_rows else body)
    if body.empty:
        raise ValueError("The file has a header but no rows. Save it again, with its data.")
    names = layout.name_columns(top.loc[header_row], body)
    table = body[list(names)].rename(columns=names)

    layout.refuse_footers(table, keep_rows)
    text = [matching_column(table, name) for name in text]
    columns = [
        Column(c, missing, name in text) for name, c in table.items() if c.dtype == object
    ]
    decimal = decimal or settle_decimal([*settled, *columns], separator)
    for column in columns:
        table[column.name] = column.values(decimal, dayfirst)
    table = _without_empty_rows(table)
    if table.empty:
        raise ValueError("Every cell under the header is missing. Save the file with its data.")
    if header is None:
        layout.refuse_numbers_as_names(table, header_row)
    layout.refuse_sums(table, keep_rows)
    table = _finished(table)
    if units := {column.name: column.unit for column in columns if column.unit}:
        table.attrs["units"] = units
    return table


def _parse(
    file: files.TextFile, header: int, sample: pd.DataFrame, decimal: str | None
) -> tuple[pd.DataFrame, list[Column]]:
    """Let pandas parse the columns that are plain numbers, and return the rest as text.

    Also return the sample of each plain column, as evidence of the decimal mark.
    """
    columns = [Column(cells) for _, cells in sample.items()] if len(sample) else []
    decimal = decimal or settle_decimal(columns, file.separator)
    digits = re.compile(rf"[-+\deE{decimal or ''}]+").fullmatch
    plain = {
        c.name: c
        for c in columns
        if c.marks and c.written and all(digits(c.words[at]) for at in c.written)
    }
    body = file.body(header, plain, decimal)

    def stayed_plain(column: Column) -> bool:
        values, lengths = body[column.name], set(map(len, column.written.values()))
        if values.dtype.kind not in "if" or values.max() >= 10**EXACT_DIGITS:
            return False
        # Codes of one length may have lost a leading zero further down.
        is_code = len(lengths) == 1 and min(lengths) > 3 and len(column.marks) == 2
        return not (is_code and values.min() < 10 ** (min(lengths) - 1))

    confirmed = {at: column for at, column in plain.items() if stayed_plain(column)}
    if len(confirmed) < len(plain):
        body = file.body(header, confirmed, decimal)
    return body, list(confirmed.values())


def _without_empty_rows(table: pd.DataFrame) -> pd.DataFrame:
    suspects = table[table.iloc[:, -1].isna()]  # far quicker than looking at every cell
    empty = suspects.index[suspects.isna().all(axis=1)]
    return table.drop(empty) if len(empty) else table


def _finished(table: pd.DataFrame) -> pd.DataFrame:
    """Give whole numbers an integer type, and drop an unnamed column of row numbers."""
    for name, values in table.select_dtypes(float).items():
        numbers = values.to_numpy()
        if (
            numbers[0].is_integer()
            and (numbers == numbers.round()).all()
            and (abs(numbers) < 2**53).all()
        ):
            table[name] = values.astype("int64")
    if "" in table:
        labels = table.pop("")
        are_whole = labels.dtype.kind == "i"
        if not (are_whole and labels.is_unique) or labels.between(1800, 2100).all():  # years
            table.insert(0, "(row label)", labels)
    return table.reset_index(drop=True)
