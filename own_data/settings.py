"""Check a capstone's settings, and read the tables that they name."""

import re
from pathlib import Path

import pandas as pd
from IPython.display import Markdown, display
from pandas.api.types import is_numeric_dtype

from helpers.inputs import as_frame, listed, matching_column, require_column
from helpers.tables import read_table
from own_data.cleaning import Cleaner
from own_data.structure import is_whole
from own_data.tidying import mend

type Source = str | Path | pd.DataFrame
MIN_UNUSUAL = 8
_LESSON_20 = "[Lesson 20](20_counts_and_classes.ipynb)"
_NOTEBOOKS = {"a number": "15_capstone.ipynb", "a yes or no": "15b_capstone_yes_or_no.ipynb"}


def load(data: Source) -> pd.DataFrame:
    """Read the file that ``DATA`` names, or take it as it is if it is a DataFrame."""
    if isinstance(data, pd.DataFrame):
        return as_frame(data.rename(columns=str)).reset_index(drop=True)
    return read_table(data)


def load_new(new: Source, cleaner: Cleaner, like: pd.DataFrame) -> pd.DataFrame:
    """Read ``NEW``, and check that it has the model's columns, in the units of ``like``."""
    try:
        is_table = isinstance(new, pd.DataFrame)
        rows = load(new) if is_table else read_table(new, text=list(cleaner.levels_))
        if rows.empty:
            raise ValueError("There are no rows to predict. Add some, or set NEW = None.")
        cleaner.typed(rows)
        for name in cleaner.columns_:
            old_unit = like.attrs.get("units", {}).get(name)
            new_unit = rows.attrs.get("units", {}).get(matching_column(rows, name))
            if old_unit and new_unit and old_unit != new_unit:
                raise ValueError(
                    f"Column {name!r} is in {new_unit!r}, but DATA has it in {old_unit!r}. "
                    "Convert it."
                )
    except ValueError as error:
        raise ValueError(f"In NEW: {error}") from None
    return rows


def require_target(table: pd.DataFrame, target: str, kind: str | None = None) -> None:
    """Stop unless the target is "a number" or "a yes or no", and of ``kind`` if given."""
    require_column(table, target)
    y = mend(table[[target]], target)[0][target]
    counts = y.value_counts()
    if y.dtype.kind in "mM":
        raise ValueError(f"{target!r} holds dates. Make it a number, such as days elapsed.")
    if len(counts) > 2 and not is_numeric_dtype(y):
        display(Markdown(f"**This target has several classes.** {_LESSON_20} fits those."))
        raise ValueError(
            f"{target!r} is text with {len(counts)} values: {listed(counts.index, most=4)}. "
            "Choose a numeric column, or one with two values; lesson 20 fits more. "
            "If two mean the same, spell "
            "them alike in your file. If one means 'not known', "
            'set DATA = read_table("your file", missing=["that value"]).'
        )
    found = "a yes or no" if len(counts) == 2 else "a number"
    if len(counts) > 1 and kind not in (None, found):
        display(
            Markdown(
                f"**This target is {found}.** Use [{_NOTEBOOKS[found]}]({_NOTEBOOKS[found]})."
            )
        )
        raise ValueError(f"{target!r} is {found}, and not {kind}. Open {_NOTEBOOKS[found]}.")
    if (n_unusual := len(y) - counts.max()) < MIN_UNUSUAL:
        raise ValueError(
            f"In only {n_unusual} rows does {target!r} differ from its commonest value. "
            f"We need {MIN_UNUSUAL} or more."
        )
    if found == "a number" and is_whole(y) and y.min() in (0, 1):
        display(
            Markdown(
                "**Is this target a count, or classes that are written as numbers?** This "
                f"notebook takes it as an amount. {_LESSON_20} has models for both."
            )
        )


def source_name(data: Source) -> str:
    """Return a file's name without its folder."""
    return "table" if isinstance(data, pd.DataFrame) else Path(data).name


def results_folder(out: str | Path | None, data: Source, *question: str) -> Path:
    """Return ``OUT``, or by default a folder under results/ named for the file and question."""
    words = [Path(source_name(data)).stem, *question]
    name = "-".join(re.sub(r"\W+", "_", word).strip("_")[:30] for word in words)
    return Path(out).expanduser() if out else Path("results", name)
