"""Make an exercise notebook from its solution."""

import ast
import re
from copy import deepcopy
from typing import Literal

from helpers.exercises.sets import ExerciseSet
from regression_course.fingerprints import fingerprint

_HOW = (
    "Run the set-up cell first. Then replace each `...` with your answer, keeping the name it "
    "has, and run the check below it."
)
_HINTS = "If you get stuck, remove the `#` before `hint` and run that cell again."
_FORM_ONLY = "A check confirms only that an answer is of the right kind, not that it is right."
_RUN_ALL = (
    "To finish, choose *Kernel ▸ Restart Kernel and Run All Cells*, read each check, and save."
)
_ONWARD = "**Next:**"
_LOCAL_LINK = re.compile(r"(?<!!)\[([^\]]*)\]\(\.\./[^)]*\)")


def blank_answer(source: str, name: str) -> str:
    """Keep the signature and docstring of the answer called ``name``, and nothing else."""
    lines = source.splitlines()

    def heading(node: ast.FunctionDef | ast.ClassDef) -> str:
        if not ast.get_docstring(node):
            raise ValueError(f"{node.name} needs a docstring: it tells the learner the task.")
        return "\n".join(lines[node.lineno - 1 : node.body[0].end_lineno])

    def stub(node: ast.FunctionDef) -> str:
        return f"{heading(node)}\n{' ' * node.body[0].col_offset}return ..."

    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            return stub(node)
        if isinstance(node, ast.ClassDef) and node.name == name:
            methods = [stub(part) for part in node.body if isinstance(part, ast.FunctionDef)]
            return "\n\n".join([heading(node), *methods])
    return f"{name} = ..."


def folder_of(exercise_set: ExerciseSet) -> str:
    """Return where, beside the lessons, one of the course's sets is answered."""
    return "labs" if exercise_set.label.startswith("lab") else "exercises"


def answer_ids(cell: dict) -> frozenset[str]:
    """Return the exercises that a cell is tagged as answering."""
    tags = map(str, (cell.get("metadata") or {}).get("tags") or [])
    return frozenset(tag.removeprefix("answer-") for tag in tags if tag.startswith("answer-"))


def is_a_solution(cell: dict) -> bool:
    """Say whether a cell is an explanation or a rubric, which students do not get."""
    tags = {str(tag).lower() for tag in cell["metadata"].get("tags", [])}
    return bool(tags & {"solution", "solutions"}) and not answer_ids(cell)


def _add_instructions(cells: list[dict], name: str, place: str) -> None:
    """Say how to begin and how to end, which the solutions have no need of."""
    if cells[0]["cell_type"] == "markdown" and not answer_ids(cells[0]):
        title = re.sub(r"# Solutions to lab\b", "# Lab", cells[0]["source"], count=1)
        how = f"{_HOW} {_FORM_ONLY if place == 'private' else _HINTS}"
        cells[0]["source"] = f"{title.replace('# Solutions', '# Exercises', 1)}\n\n{how}"
    if place == "private":
        return
    last = cells[-1]
    onward = last["source"] if last["source"].startswith(_ONWARD) else ""
    if onward and place == "course":
        explained = f"The [worked solutions](../solutions/{name}) explain each answer."
        last["source"] = f"{_RUN_ALL} {explained}\n\n{onward}"
    elif onward:
        last["source"] = f"{_RUN_ALL} Then hand in this notebook."
    for cell in cells if place == "alone" else ():
        if cell["cell_type"] == "markdown":
            cell["source"] = _LOCAL_LINK.sub(r"\1", cell["source"])


def exercise_from(
    solution: dict,
    exercise_set: ExerciseSet,
    names: dict[str, str] | None = None,
    place: Literal["course", "alone", "private"] = "course",
) -> dict:
    """Blank the answers, and drop the outputs and the cells tagged ``solution``.

    ``names`` gives each exercise's variable, and saves loading the set's checks. ``place``
    says whether it will lie among the lessons, alone, or alone and with no answers to hand.
    """
    names = names or {key: each.name for key, each in exercise_set.exercises.items()}
    exercise = deepcopy(solution)
    cells = [c for c in exercise["cells"] if not is_a_solution(c)]
    for cell in cells:
        cell["source"] = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        for exercise_id in answer_ids(cell):
            if cell["cell_type"] != "code":
                cell["source"] = "*Double-click here to write your answer.*"
                cell.pop("attachments", None)
            elif exercise_id in names:
                cell["source"] = blank_answer(cell["source"], names[exercise_id])
            else:
                raise ValueError(
                    f"{exercise_set.solutions.name} has the tag answer-{exercise_id}, but "
                    f"{exercise_set.checks.name} has no such exercise. Add it, or mend the tag."
                )
    _add_instructions(cells, exercise_set.solutions.name, place)
    exercise["cells"] = cells
    exercise["metadata"]["regression_course"] = {"fingerprint": fingerprint(exercise)}
    return exercise
