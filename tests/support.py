"""What several test files share."""

import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers.exercises.sets import course_sets

ROOT = Path(__file__).resolve().parents[1]
NOTEBOOKS = ROOT / "notebooks"
LESSONS = sorted(NOTEBOOKS.glob("*.ipynb"))
SOLUTIONS = sorted(NOTEBOOKS.glob("solutions/*.ipynb"))
EXERCISES = sorted(NOTEBOOKS.glob("exercises/*.ipynb"))
LABS = sorted(NOTEBOOKS.glob("labs/*.ipynb"))
MEDIA = ["TV", "radio", "newspaper"]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


def read(path):
    return nbformat.read(path, as_version=4)


def lesson_of(path):
    return path.name.partition("_")[0]


def set_of(path):
    return course_sets()[lesson_of(path)]


def numbered(paths, lesson):
    [path] = [path for path in paths if lesson_of(path) == lesson]
    return path


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def answer_cell(notebook, exercise_id):
    [cell] = [
        c for c in notebook.cells if f"answer-{exercise_id}" in c.metadata.get("tags", [])
    ]
    return cell


def run_nbval(*paths, python=sys.executable, cwd=None):
    options = ["-q", "--nbval", "--nbval-current-env", "-p", "no:cacheprovider"]
    options += ["-p", "regression_course.grading.sockets"]
    command = [python, "-m", "pytest", *options, *paths]
    return subprocess.run(command, capture_output=True, encoding="utf-8", cwd=cwd)


def random_problem(seed, n_rows=40, n_columns=3):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_rows, n_columns)) + rng.normal(size=(n_rows, 1))
    return X, 2 + X @ rng.normal(size=n_columns) + rng.normal(size=n_rows)
