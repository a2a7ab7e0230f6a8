"""Write notebooks into the repository."""

from pathlib import Path

import nbformat
from nbformat import NotebookNode

from helpers.exercises.sets import ExerciseSet
from regression_course.blanking import exercise_from
from regression_course.fingerprints import fingerprint


def write_exercise(solution: NotebookNode, exercise_set: ExerciseSet, target: Path) -> None:
    """Write the exercise notebook, unless someone has typed in the one that is there."""
    if target.exists():
        present = nbformat.read(target, as_version=4)
        generated = present.metadata.get("regression_course", {}).get("fingerprint")
        if generated != fingerprint(present):
            raise FileExistsError(
                f"{target} has been edited, so it was left alone. Move it elsewhere to keep "
                "those answers, then run this again."
            )
    write_notebook(nbformat.from_dict(exercise_from(solution, exercise_set)), target)


def write_notebook(notebook: NotebookNode, path: Path) -> None:
    """Save a notebook with the same bytes on every system."""
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
