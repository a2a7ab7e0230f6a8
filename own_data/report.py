"""A one-file report for the person who decides."""

import re
from base64 import b64encode
from collections.abc import Callable
from html import escape
from pathlib import Path

import pandas as pd
from IPython.display import display
from matplotlib.figure import Figure

from helpers.plots.display import as_svg
from own_data.saving import save
from own_data.structure import named_as_id
from own_data.tidying import counted

_STYLE = """
body { font: 17px/1.55 system-ui, sans-serif; color: #222; background: #fff; max-width: 52em;
  margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h1 { line-height: 1.2 }  h2 { margin: 1.8em 0 .4em; font-size: 1.2em }
img { max-width: 100% }  .table { overflow-x: auto; margin: 1em 0 }
table { border-collapse: collapse; font-size: .88em; font-variant-numeric: tabular-nums }
td, th { padding: .3em .7em; border-bottom: 1px solid #ddd; text-align: right }
tbody th { text-align: left; font-weight: normal }
.answer { border-left: 5px solid #0072B2; background: #F0F6FA; padding: .1em 1em }
"""


def digits(value: float, spread: float | None = None) -> str:
    """Write a number to three significant digits: its own, or those of a ``spread``."""
    if pd.isna(value):
        return "–"
    scale = max(abs(spread or value), 1e-9 * abs(value))
    decimals = 2 - int(f"{scale:.2e}".partition("e")[2] or 0)
    return f"{round(value, decimals):z,.{max(decimals, 0)}f}"


def preview(rows: pd.DataFrame, results: pd.DataFrame, spell: Callable[[float], str]) -> list:
    """Return a sentence about the new rows, and the first ten results."""
    n_warned = (results["warning"] != "").sum()
    first, labels = results.head(10), rows.iloc[:10, 0]
    if labels.is_unique and (labels.dtype.kind in "OM" or named_as_id(labels.name)):
        first.index = pd.Index(labels.convert_dtypes().astype("str").fillna(""))
    else:
        first.index = pd.RangeIndex(1, len(first) + 1, name="row")
    first = first.assign(
        **{name: first[name].map(spell) for name in first.select_dtypes(float)}
    )
    return [
        f"predictions.csv has {counted(len(rows))}, {n_warned:,} with a warning. It begins:",
        first,
    ]


def show(parts: list) -> None:
    """Show a section's sentences and tables in the notebook, with no cell cut short."""
    with pd.option_context("display.max_colwidth", None):
        for part in parts:
            (print if isinstance(part, str) else display)(part)


def write_report(
    path: Path, title: str, answer: list[str], memo: str, sections: dict[str, list]
) -> None:
    """Save a page with the answer, the memo, and sections of sentences, tables and figures.

    All text is shown as it is. A memo's heading with nothing after it is left out, and so
    is a section with nothing in it.
    """
    body = [f"<h1>{escape(title)}</h1>", '<div class="answer">', *map(_html, answer), "</div>"]
    for heading, parts in {"Memo": _memo(memo), **_rendered(sections)}.items():
        body += [f"<h2>{escape(heading)}</h2>", *parts] if parts else []
    page = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(title)}</title><style>{_STYLE}</style><main>",
        *body,
        "</main></html>",
    ]
    save(path, "\n".join(page).encode())


def _rendered(sections: dict[str, list]) -> dict[str, list[str]]:
    return {heading: list(map(_html, parts)) for heading, parts in sections.items()}


def _memo(memo: str) -> list[str]:
    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", memo.strip()):
        labelled = re.fullmatch(r"([^\n:.]{1,40}:)(\s.*|)", paragraph.strip(), re.S)
        label, text = labelled.groups() if labelled else ("", paragraph)
        if text.strip():
            lines = re.sub(r"\n(?=\s*[-*•] )", "<br>", escape(text))
            paragraphs.append(f"<p><b>{escape(label)}</b>{lines}</p>")
    return paragraphs


def _html(part: str | pd.DataFrame | Figure) -> str:
    if isinstance(part, pd.DataFrame):
        return f'<div class="table">{part.to_html(border=0, na_rep="–")}</div>'
    if isinstance(part, Figure):
        data = b64encode(as_svg(part).encode()).decode()
        description = escape(str(part.get_label()))
        return f'<img alt="{description}" src="data:image/svg+xml;base64,{data}">'
    return f"<p>{escape(part)}</p>"
