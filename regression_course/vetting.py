"""Before a private set goes out, look for what would leak an answer or cost a right one."""

import json
import re

from helpers.exercises.sets import ExerciseSet
from regression_course.blanking import answer_ids, is_a_solution
from regression_course.grading.collecting.files import File
from regression_course.grading.collecting.handouts import Handout
from regression_course.grading.collecting.reading import names_in, read_notebook
from regression_course.grading.running.batch import GraderError, Workers
from regression_course.grading.running.planning import make_plan
from regression_course.grading.running.steps import Limits

_SECONDS = 20


def vet(exercise_set: ExerciseSet, handout: Handout) -> None:
    """Raise an error that names the first fault in a set, if it has one."""
    content = exercise_set.solutions.read_bytes()
    cells = json.loads(content)["cells"]
    fault = _fault_in_tags(cells, exercise_set.label) or _fault_in_code(cells, handout)
    if fault := fault or _fault_in_marks(content, handout):
        raise ValueError(f"In {exercise_set.solutions.name}, {fault}")


def _fault_in_tags(cells: list[dict], label: str) -> str:
    is_after_text = False
    for number, cell in enumerate(cells, start=1):
        for tag in map(str, cell["metadata"].get("tags", [])):
            is_sound = answer_ids(cell) and re.fullmatch(
                rf"answer-{re.escape(label)}-.+|points-[\d.]+", tag
            )
            if re.match("answer|point", tag, re.I) and not is_sound:
                return (
                    f"cell {number} has the tag {tag!r}. An answer's is like "
                    f"answer-{label}-name, "
                    "and one like points-2 may go with it."
                )
        is_text = cell["cell_type"] != "code"
        if is_text and is_a_solution(cell) and is_after_text:
            return (
                f"cell {number} looks like a rubric, but the text above it is not tagged as an "
                "answer, so students would get it. Tag that, or move this below an answer."
            )
        is_after_text = is_text and not answer_ids(cell) and not is_a_solution(cell)
    return ""


def _fault_in_code(cells: list[dict], handout: Handout) -> str:
    tagged = {key for cell in cells if cell["cell_type"] == "code" for key in answer_ids(cell)}
    given = "\n".join(handout.setup)
    for key, name in handout.names.items():
        if key not in tagged or name in names_in(given):
            return (
                f"`{name}` has to be set in a cell with the tag answer-{key}, and in no "
                "untagged one, or students would get it."
            )
    for path in handout.data:
        if re.search(rf"[/\\]{re.escape(path.name)}", given):
            return f"{path.name} is read from a folder. Give its bare name."
    return ""


def _fault_in_marks(content: bytes, handout: Handout) -> str:
    """Grade the author's own solutions, which have to earn every point."""
    files = {path.name: File((path.name,), path) for path in handout.data}
    try:
        with Workers(Limits(_SECONDS, confined=False)) as workers:
            verdicts = workers.judge(make_plan(handout, read_notebook(content)), files)
    except GraderError as error:
        return f"your solutions could not be graded: {error}"
    for key, verdict in verdicts.items():
        if not verdict.is_correct:
            return (
                f"your own answer to {key} does not pass its check in {handout.checks.name}. "
                f"Mend one of them. The check says: {verdict.message}"
            )
    return ""
