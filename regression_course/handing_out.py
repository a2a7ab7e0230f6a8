"""Make the notebook that a student gets in a folder of their own, away from the course."""

import re
from collections.abc import Iterator

import pandas as pd

from helpers.exercises.sets import ExerciseSet
from regression_course.blanking import answer_ids, exercise_from
from regression_course.grading.collecting.reading import checks_in

_LAB_FILE = re.compile(r"""\blab_file\((".*?")\)""")


def handout_from(solution: dict, exercise_set: ExerciseSet, is_private: bool) -> dict:
    """Return the blank notebook. That of a private set knows only each answer's form."""
    notebook = exercise_from(solution, exercise_set, place="private" if is_private else "alone")
    for cell in notebook["cells"]:  # without its sample, it must stop, and not read our table
        cell["source"] = _LAB_FILE.sub(r"\1", cell["source"])
    notebook["metadata"]["regression_course"]["has_sample"] = bool(exercise_set.table)
    if is_private:
        notebook["cells"] = list(_with_form_checks(notebook["cells"], exercise_set))
        notebook["nbformat_minor"] = 5
        for number, cell in enumerate(notebook["cells"]):  # other metadata can hold anything
            tags = cell["metadata"].get("tags")
            cell.update(id=f"cell-{number}", metadata={"tags": tags} if tags else {})
        kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
        ours = notebook["metadata"]["regression_course"]
        notebook["metadata"] = {"kernelspec": kernel, "regression_course": ours}
    return notebook


def _code(source: str) -> dict:
    empty: dict = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": source, **empty}


def _with_form_checks(cells: list[dict], exercise_set: ExerciseSet) -> Iterator[dict]:
    """Drop the author's own checks and hints, and put a check of form after each answer."""
    table = exercise_set.table
    rows = pd.read_csv(exercise_set.whole_table(table)) if table else pd.DataFrame()
    is_imported = False
    for cell in cells:
        is_code, source = cell["cell_type"] == "code", cell["source"]
        if is_code and (checks_in(source) or re.search(r"\bhint\(", source)):
            continue
        yield cell
        is_imported |= is_code and bool(re.search(r"import [\w\s,(]*\bcheck\b", source))
        for key in sorted(answer_ids(cell)) if is_code else ():
            exercise = exercise_set.exercises[key]
            call = f'check("{key}", {exercise.name}, form="{exercise.form(rows)}")'
            yield _code(call if is_imported else f"from helpers import check\n\n{call}")
