"""Read the cells of a submitted notebook."""

import json
import re
from dataclasses import dataclass
from functools import cached_property

from regression_course.blanking import answer_ids

MAX_BYTES = 25_000_000
MAX_CELLS = 1000
MAX_CODE_CHARACTERS = 1_000_000

_CHECK = re.compile(
    r"""^[^#\n]*?\bcheck\(\s*["']([\w-]+)["']\s*,\s*(?:(\w+)[\s,]*(?:\)|form=))?""", re.M
)
_DEFINITION = re.compile(r"^[ \t]*+(?:(?:def|class)[ \t]+(\w+)|(\w++)[ \t]*=(?!=))", re.M)


class UngradableError(Exception):
    """A file cannot be graded at all. Its arguments are a status and a message."""


@dataclass(frozen=True)
class Cell:
    """A cell: its place in the notebook, its source, and the ids it is tagged with."""

    number: int
    source: str
    tagged: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Notebook:
    """A notebook's cells, and the fingerprint that it had when it was handed out."""

    code: list[Cell]
    prose: list[Cell]
    handed_out_as: str = ""
    has_sample: bool = False

    @cached_property
    def source(self) -> str:
        return "\n".join(cell.source for cell in self.code)

    @cached_property
    def ids(self) -> list[str]:
        """The exercises that it is tagged with, or checks."""
        tags = [each for cell in (*self.code, *self.prose) for each in sorted(cell.tagged)]
        return [*tags, *checks_in(self.source)]


def read_notebook(content: bytes) -> Notebook:
    """Return a notebook's code and prose. Outputs are never looked at."""
    if len(content) > MAX_BYTES:
        raise UngradableError(
            "too_large",
            f"The file is over {MAX_BYTES // 10**6} MB. Choose Edit > Clear Outputs of "
            "All Cells, save it, and hand it in again.",
        )
    if not content.strip():
        raise UngradableError("empty", "The file is empty. Save it and hand it in again.")
    code: list[Cell] = []
    prose: list[Cell] = []
    try:
        saved = json.loads(content)
        for number, cell in enumerate(saved["cells"], start=1):
            source = re.sub(r"\r\n?", "\n", "".join(cell.get("source") or ""))
            if source.strip() or answer_ids(cell):
                kind = code if cell["cell_type"] == "code" else prose
                kind.append(Cell(number, source, answer_ids(cell)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise corrupt(error) from error
    if len(code) > MAX_CELLS or sum(len(cell.source) for cell in code) > MAX_CODE_CHARACTERS:
        raise UngradableError(
            "too_large",
            f"The notebook has over {MAX_CELLS:,} code cells or {MAX_CODE_CHARACTERS:,} "
            "characters of code. Remove what the answers don't need.",
        )
    if not code and not prose:
        raise UngradableError("empty", "The notebook has no cells. Was it saved?")
    match saved:
        case {"metadata": {"regression_course": {"fingerprint": str(fingerprint)} as ours}}:
            return Notebook(code, prose, fingerprint, bool(ours.get("has_sample")))
    return Notebook(code, prose)


def corrupt(error: Exception) -> UngradableError:
    """Return what to say of a file that cannot be read."""
    return UngradableError(
        "corrupt",
        f"The file cannot be read ({type(error).__name__}). Download the notebook from "
        "JupyterLab again, and hand that in.",
    )


def checks_in(source: str) -> dict[str, str]:
    """Return the ids that some code checks, each with the variable that it passes, if any."""
    return dict(_CHECK.findall(source))


def names_in(source: str) -> set[str]:
    """Return the names that some code seems to define, though it may not even parse."""
    return {function or variable for function, variable in _DEFINITION.findall(source)}
