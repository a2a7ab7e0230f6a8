"""`check` and `grade` give one verdict on any honest answer, to any exercise."""

from collections import defaultdict
from types import ModuleType

import numpy as np
import pandas as pd
import pytest

from helpers.exercises.kinds import Choice, Task, Value
from helpers.exercises.sets import course_sets
from tests.command.grading.classroom import grade_here, hand_in, rows
from tests.exercises.answering import given, verdicts_in
from tests.exercises.corpus import answers_in
from tests.support import SOLUTIONS, answer_cell, lesson_of, read

ROUNDED = """
def rounded(result):
    if isinstance(result, str):
        return result
    return np.round(np.asarray(result, float), {decimals})
"""


def variants(exercise, source, rng):
    """Yield the solution rounded, or a little off: the answers that lie nearest the line."""
    name, rounding = exercise.name, ROUNDED.format(decimals=rng.integers(0, 4))
    off = f"(1 + {rng.choice([0.3, 0.9, 1.1]) * getattr(exercise, 'rtol', 0)})"
    if isinstance(exercise, Choice):
        yield from (f"{name} = '{letter}'" for letter in rng.permutation(list("abcd")))
    elif isinstance(exercise, Value):
        yield f"{source}\n{rounding}\n{name} = rounded({name})"
    elif isinstance(exercise, Task) and source.startswith("def "):
        inner = source.replace(f"def {name}(", f"def exact_{name}(")
        yield f"{inner}\n{rounding}\ndef {name}(*a):\n    return rounded(exact_{name}(*a))"
        yield f"{inner}\ndef {name}(*a):\n    return np.multiply(exact_{name}(*a), {off})"


def meddling(given, rng):
    """Return a line that reuses or changes a given variable, as learners do."""
    name = rng.choice([name for name in given if name[0] != "_" and not callable(given[name])])
    value = given[name]
    if isinstance(value, pd.DataFrame):
        return rng.choice([f"{name} = {name}.iloc[::2]", f"{name}['mine'] = 1"])
    if isinstance(value, pd.Series | np.ndarray) and value.dtype.kind == "f":
        return f"{name} *= 60"
    return (
        rng.choice(["sum = 0", "max = 1"]) if isinstance(value, ModuleType) else f"{name} = 2"
    )


def disagreements(paths, folder, n_notebooks):
    """Run whole notebooks as a learner would, and grade them. Every other one meddles."""
    rng, written, expected = np.random.default_rng(0), defaultdict(list), {}
    for answer in answers_in():
        written[answer.id].append(answer.source)
    for path in paths:
        exercises, notebook = course_sets()[lesson_of(path)].exercises, read(path)
        sources = {}
        for key, exercise in exercises.items():
            solution = answer_cell(notebook, key).source
            sources[key] = [*variants(exercise, solution, rng), *rng.permutation(written[key])]
        for number in range(n_notebooks):
            for key, own in sources.items():
                answer_cell(notebook, key).source = str(own[number % len(own)])
            if number % 2:
                meddler = answer_cell(notebook, rng.choice(list(sources)[:-1]))
                meddler.source += f"\n{meddling(given(path), rng)}"
            for key, verdict in verdicts_in(notebook).items():
                expected[f"student{number}", key] = verdict
            hand_in(folder / "in" / f"student{number}" / path.name, notebook)
    assert grade_here(folder / "in", "--out", folder / "out") == 0
    graded = {(row["student"], row["exercise"]): row for row in rows(folder / "out/scores.csv")}
    assert 0.1 < np.mean([verdict.is_correct for verdict in expected.values()]) < 0.95
    return {
        key: (verdict.message, graded[key]["feedback"])
        for key, verdict in expected.items()
        if verdict.is_correct != (graded[key]["status"] == "correct")
    }


def test_they_agree_on_every_exercise(tmp_path):
    assert disagreements(SOLUTIONS, tmp_path, n_notebooks=2) == {}


@pytest.mark.truth
def test_they_agree_on_every_answer_that_we_have(tmp_path):
    assert disagreements(SOLUTIONS, tmp_path, n_notebooks=12) == {}
