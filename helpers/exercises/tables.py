"""The table that a lab investigates, of which each student may get a sample."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from helpers.datasets import data_file
from helpers.exercises.sets import sample_here


def lab_file(name: str) -> Path:
    """Return the path of a lab's table: your own sample, if it lies here, or the course's."""
    return sample_here(name) or data_file(name)


@dataclass(frozen=True, kw_only=True)
class Table:
    """A set's table.

    Attributes
    ----------
    file
        A plain CSV file, beside the set or among the course's data.
    n_rows
        The size of a student's sample. By default, two thirds of the rows.
    findings
        What the questions take to be so, each with its test. A sample that fails one is
        drawn again.
    """

    file: str
    n_rows: int = 0
    findings: Mapping[str, Callable[[pd.DataFrame], object]] = field(default_factory=dict)
