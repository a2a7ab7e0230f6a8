"""Find numbers in a notebook's prose that its code and outputs do not support.

A number is supported if a cell above printed a value that rounds to it, or if it is a
setting: a literal in the next two code cells or in any above. Whole numbers up to
12 are taken as counting. A markdown cell lists any other given, such as a year, in its
metadata: {"given": ["1973"]}.
"""

import ast
import re
from collections.abc import Iterator
from decimal import Decimal

from nbformat import NotebookNode

_NUMBER = re.compile(
    r"(?<![\w.])(?:(?<![)\]}])-)?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d+)?(?!\w)%?"
)
_NOT_CLAIMS = re.compile(
    r"```.*?```|`[^`]*`"  # code
    r"|\]\([^)]*\)"  # link targets
    r"|\A# [^\n]*"  # the title
    r"|\[\d\d[a-c]? [^\]]*"  # a link named for its lesson
    r"|(?:[Ll]essons?|[Ee]xercises|[Ss]olutions) \d\d[a-c]?(?:(?:,| and| to) \d\d[a-c]?)*"
    r"|\d+ minutes",
    re.DOTALL,
)


def numbers_in(text: str) -> list[str]:
    """Return the numbers in a text, as they are written."""
    return _NUMBER.findall(text.replace("−", "-").replace("{,}", ","))


def _value(written: str) -> Decimal:
    number = Decimal(written.replace(",", "").rstrip("%"))
    return number.scaleb(-2) if written.endswith("%") else number


def _rounds_to(printed: Decimal, quoted: Decimal) -> bool:
    last_place = Decimal(1).scaleb(int(quoted.as_tuple().exponent))
    return abs(printed - quoted) <= last_place / 2


def printed_text(cell: NotebookNode) -> str:
    """Return what a cell printed or returned, leaving out figures' descriptions."""

    def text_of(data: dict) -> str:
        plain = data.get("text/plain", "")
        is_only_a_name = plain.startswith("<class")  # as for statsmodels' tables
        return re.sub("<[^>]*>", " ", data["text/html"]) if is_only_a_name else plain

    return "\n".join(
        output.get("text") or text_of(output.get("data", {}))
        for output in cell.get("outputs", [])
        if "image/png" not in output.get("data", {})
    )


def _settings(cell: NotebookNode) -> set[Decimal]:
    literals = [
        Decimal(repr(node.value))
        for node in ast.walk(ast.parse(cell.source))
        if isinstance(node, ast.Constant) and type(node.value) in (int, float)
    ]
    return {*literals, *(-literal for literal in literals)}


def claims(text: str) -> list[str]:
    """Return the numbers that a piece of prose asserts."""
    return [
        written
        for written in numbers_in(_NOT_CLAIMS.sub(" ", text))
        if not (written.lstrip("-").isdigit() and abs(int(written)) <= 12)
        # A confidence level and its tails are conventions, not results.
        and written not in ("95%", "2.5%", "97.5%")
    ]


def unsupported(notebook: NotebookNode) -> Iterator[str]:
    """Yield each number in the prose that nothing supports, with its cell."""
    printed: list[Decimal] = []
    settings: set[Decimal] = set()
    for at, cell in enumerate(notebook.cells):
        ahead = [later for later in notebook.cells[at:] if later.cell_type == "code"]
        settings = settings.union(*map(_settings, ahead[:2]))
        if cell.cell_type == "code":
            printed += map(_value, numbers_in(printed_text(cell)))
            continue
        for written in claims(cell.source):
            quoted = _value(written)
            if not (
                quoted in settings
                or written in cell.metadata.get("given", [])
                or any(_rounds_to(value, quoted) for value in printed)
            ):
                yield f"{written} in cell {at + 1}, which starts {cell.source[:40]!r}"
