"""Read a table of your own."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from own_data.reading import files, table_from
from own_data.reading.doubts import Doubt


def read_table(
    path: str | Path,
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    text: Collection[str] = (),
    missing: Collection[str] = (),
    header: int | None = None,
    skip_rows: Collection[int] = (),
    keep_rows: Collection[int] = (),
    sep: str | None = None,
    quotes: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, TSV or Excel file, as people really save them.

    The separator, the header row, and the spelling of numbers, dates and missing values
    are worked out from the file. Where that is in doubt, an error gives the calls to choose
    from, so the options are seldom typed. Rows count from 1, as in a spreadsheet.

    Parameters
    ----------
    path : str or Path
        A file of up to 150 MB, with a row of column names.
    decimal : {".", ","}, optional
        The decimal mark.
    dayfirst : bool, optional
        Whether 01/02/2024 is in February.
    text : list of str, optional
        Columns to keep as they are written, such as postcodes or a region called NA.
    missing : list of str, optional
        More ways of writing "no value", such as "-999".
    header : int, optional
        The row that holds the column names.
    skip_rows, keep_rows : list of int, optional
        Rows to leave out, and rows that are real although they look like totals.
    sep : str, optional
        The character between cells.
    quotes : bool, optional
        Whether quotation marks wrap cells, or are ordinary text.
    sheet : str, optional
        The sheet to read, if a workbook has several tables.
    encoding : str, optional
        Needed only if the text is neither Unicode nor Western European: "cp1251", say.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if sep is not None and len(sep) != 1:
        raise ValueError(f'sep must be one character, such as ";", not {sep!r}.')
    options: dict[str, Any] = {
        "decimal": decimal,
        "dayfirst": dayfirst,
        "text": _as_list(text),
        "missing": [str(word) for word in _as_list(missing)],
        "header": header,
        "skip_rows": _as_list(skip_rows),
        "keep_rows": _as_list(keep_rows),
    }
    file = Path(path).expanduser()
    files.require_file(file)
    try:
        if file.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
            return table_from(files.read_sheet(file, sheet), **options)
        return table_from(files.TextFile(file, encoding, sep, quotes), **options)
    except Doubt as doubt:
        options |= {"sep": sep, "quotes": quotes, "sheet": sheet, "encoding": encoding}
        raise ValueError(doubt.advice(str(path), options)) from None


def _as_list(values: Any) -> list:
    return [values] if np.isscalar(values) else list(values)
