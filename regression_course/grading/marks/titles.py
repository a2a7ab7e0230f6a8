"""What the sets are called in an instructor's own gradebook, and the order of taking them."""

import re
from collections.abc import Container

from helpers.locations import NOTEBOOKS
from regression_course.grading.collecting.writings import MEMO


def title_of(column: str, labels: Container[str]) -> str:
    """Return the name that a column of the gradebook has in the upload."""
    if column == MEMO:
        return "Capstone memo"
    if column not in labels:
        return column
    return f"Lab {column[3:]}" if re.fullmatch(r"lab\d", column) else f"Exercises {column}"


def place_of(label: str) -> str:
    """Return a key that sorts a lab after the lesson that it says it follows."""
    labs = NOTEBOOKS.glob(f"labs/{label}_*.ipynb") if re.fullmatch(r"lab\d", label) else ()
    found = (re.search(rb"follows \[lesson (\w+)", path.read_bytes()) for path in labs)
    return next((f"{each[1].decode()} {label}" for each in found if each), label)
