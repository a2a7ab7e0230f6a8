"""Draw a student's sample of a set's table, such that every question has a right answer."""

import io

import numpy as np
import pandas as pd

from helpers.exercises.kinds import Plot, Value
from helpers.exercises.sets import ExerciseSet
from helpers.exercises.tables import Table
from helpers.locations import NOTEBOOKS
from judging.comparing import as_array
from judging.functions import steadily
from regression_course.assignments import Rows
from regression_course.fingerprints import digest

MOST_DRAWS = 200


def fault_in(sample: pd.DataFrame, exercise_set: ExerciseSet, table: Table) -> str:
    """Say what makes a sample unfit for a set's questions, or return ""."""
    about = ""
    try:
        with steadily():
            for finding, holds in table.findings.items():
                about = f"the finding {finding!r}"
                if not holds(sample.copy()):
                    return f"{about} does not hold"
            # The course's own solutions are slow, and its tests try them on 200 samples.
            is_ours = exercise_set.checks.is_relative_to(NOTEBOOKS)
            for exercise in () if is_ours else exercise_set.exercises.values():
                about = f"the solution of {exercise.id}"
                if isinstance(exercise, Value | Plot):
                    numbers = as_array(exercise.solution(sample.copy()))
                    if numbers is not None and not np.isfinite(numbers).all():
                        return f"{about} is not a number"
    except Exception as error:
        return f"{about} stops with {error!r}"
    return ""


def draw(student_id: str, whole: Rows, exercise_set: ExerciseSet, table: Table) -> list[int]:
    """Return the rows of a student's sample, in the table's order. The id decides them."""
    n_rows = table.n_rows or len(whole.body) * 2 // 3
    if not 0 < n_rows < len(whole.body):
        raise ValueError(
            f"{table.file} has {len(whole.body)} rows: too few for samples of {n_rows} "
            "that differ. Lower n_rows."
        )
    rng = np.random.default_rng(int(digest(f"{exercise_set.label} {student_id}".encode()), 16))
    for _ in range(MOST_DRAWS):
        rows = sorted(rng.choice(len(whole.body), n_rows, replace=False).tolist())
        fault = fault_in(pd.read_csv(io.BytesIO(whole.sample(rows))), exercise_set, table)
        if not fault:
            return rows
    raise ValueError(
        f"None of {MOST_DRAWS} samples of {table.file} will do: in the last, {fault}. Mend "
        f"{exercise_set.checks.name}, or raise n_rows."
    )
