"""What the sets are called in an instructor's own gradebook."""

import re
from collections.abc import Container

from regression_course.grading.collecting.writings import MEMO


def title_of(column: str, labels: Container[str]) -> str:
    """Return the name that a column of the gradebook has in the upload."""
    if column == MEMO:
        return "Capstone memo"
    if column not in labels:
        return column
    return f"Lab {column[3:]}" if re.fullmatch(r"lab\d", column) else f"Exercises {column}"
