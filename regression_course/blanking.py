"""Make an exercise notebook from its solution."""

import ast
from copy import deepcopy

from helpers.exercises.sets import ExerciseSet
from regression_course.fingerprints import fingerprint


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


def answer_ids(cell: dict) -> frozenset[str]:
    """Return the exercises that a cell is tagged as answering."""
    tags = map(str, (cell.get("metadata") or {}).get("tags") or [])
    return frozenset(tag.removeprefix("answer-") for tag in tags if tag.startswith("answer-"))


def exercise_from(
    solution: dict, exercise_set: ExerciseSet, names: dict[str, str] | None = None
) -> dict:
    """Blank the answers, and drop the outputs and the cells tagged ``solution``.

    ``names`` gives each exercise's variable, and saves loading the set's checks.
    """
    names = names or {key: each.name for key, each in exercise_set.exercises.items()}
    exercise = deepcopy(solution)
    cells = [c for c in exercise["cells"] if "solution" not in c["metadata"].get("tags", [])]
    for cell in cells:
        cell["source"] = "".join(cell["source"])
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        for exercise_id in answer_ids(cell):
            if cell["cell_type"] != "code":
                cell["source"] = "*Double-click here to write your answer.*"
            elif exercise_id in names:
                cell["source"] = blank_answer(cell["source"], names[exercise_id])
            else:
                raise ValueError(
                    f"{exercise_set.solutions.name} has the tag answer-{exercise_id}, but "
                    f"{exercise_set.checks.name} has no such exercise. Add it, or mend the tag."
                )
    cells[0]["source"] = cells[0]["source"].replace("# Solutions", "# Exercises", 1)
    exercise["cells"] = cells
    exercise["metadata"]["regression_course"] = {"fingerprint": fingerprint(exercise)}
    return exercise
