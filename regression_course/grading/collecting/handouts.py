"""What each set hands out, read from its solution notebook, and which sets a notebook holds.

The course's own checks are not loaded here, because their imports take seconds.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from helpers.exercises.sets import ExerciseSet, sets_in, variable_of
from helpers.locations import DATA, NOTEBOOKS, PACKAGES
from regression_course.blanking import answer_ids, exercise_from, is_a_solution
from regression_course.fingerprints import digest
from regression_course.grading.collecting.reading import (
    Notebook,
    UngradableError,
    checks_in,
    names_in,
)
from regression_course.grading.records import Question


@dataclass(frozen=True, eq=False)
class Handout:
    """A set as its students get it.

    Attributes
    ----------
    setup, prose
        The code cells and the text cells that are given.
    names
        The variable that answers each exercise in code.
    points
        What each exercise is worth, written ones too.
    questions
        The exercises that are answered in words.
    """

    checks: Path
    fingerprints: list[str]
    setup: list[str]
    prose: set[str]
    names: dict[str, str]
    points: dict[str, float]
    questions: dict[str, Question]

    @property
    def label(self) -> str:
        return ExerciseSet(self.checks).label

    def was_left_out(self, exercise: str, notebook: Notebook) -> bool:
        """Say whether a notebook is from another version, with no trace of an exercise."""
        is_other_version = notebook.handed_out_as not in ("", *self.fingerprints)
        return is_other_version and exercise not in notebook.ids

    @cached_property
    def data(self) -> list[Path]:
        return data_of(ExerciseSet(self.checks))

    @cached_property
    def version(self) -> str:
        """A hash of all that decides a mark: the set, its data, and the course's code."""
        files = b"".join(path.read_bytes() for path in (self.checks, *self.data))
        return digest(files + (self.fingerprints[0] + _code_version()).encode())


@cache
def _code_version() -> str:
    folders = [
        PACKAGES / name for name in ("helpers", "judging", "regression_course/grading/running")
    ]
    paths = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return digest(b"".join(path.read_bytes() for path in paths))


def data_of(exercise_set: ExerciseSet) -> list[Path]:
    """Return the files beside a set that it names, other than notebooks and code.

    A lab's table is among them, so that no file of a student's can take its place.
    """
    beside = sorted(exercise_set.checks.parent.iterdir())
    files = [path for path in beside if path.suffix not in (".py", ".ipynb") and path.is_file()]
    text = exercise_set.checks.read_bytes() + exercise_set.solutions.read_bytes()
    named = {path.name: path for path in files if path.name.encode(errors="replace") in text}
    ours = (DATA / name.decode() for name in re.findall(rb'lab_file\(\\"([\w.]+)', text))
    return list(({path.name: path for path in ours if path.exists()} | named).values())


def _handout(exercise_set: ExerciseSet, is_private: bool) -> Handout:
    solution = json.loads(exercise_set.solutions.read_bytes())
    in_code = [e for c in solution["cells"] if c["cell_type"] == "code" for e in answer_ids(c)]
    ids = list(exercise_set.exercises) if is_private else in_code
    names = {each: variable_of(each) for each in ids}
    points = dict.fromkeys(ids, 1.0)
    questions = {}
    sources = ["".join(cell["source"]) for cell in solution["cells"]]
    for at, cell in enumerate(solution["cells"]):
        worth = re.search(r"\bpoints-(\d+(?:\.\d+)?)", str(cell["metadata"].get("tags")))
        for each in answer_ids(cell):
            points[each] = float(worth[1]) if worth else 1.0
            if cell["cell_type"] != "code":
                after = solution["cells"][at + 1 : at + 2]
                has_rubric = any(map(is_a_solution, after))
                rubric = sources[at + 1] if has_rubric else ""
                questions[each] = Question(sources[at - 1], sources[at], rubric)

    exercise = exercise_from(
        solution, exercise_set, names, "private" if is_private else "course"
    )
    alone = exercise if is_private else exercise_from(solution, exercise_set, names, "alone")
    setup, prose = [], {c["source"].strip() for c in alone["cells"] if c["cell_type"] != "code"}
    for cell in exercise["cells"]:
        source = cell["source"]
        if cell["cell_type"] != "code":
            prose.add(source.strip())
        elif source.strip() and not answer_ids(cell) and not checks_in(source):
            setup.append(source)
    fingerprints = [
        n["metadata"]["regression_course"]["fingerprint"] for n in (exercise, alone)
    ]
    return Handout(exercise_set.checks, fingerprints, setup, prose, names, points, questions)


def gradable_sets(*private: Path) -> dict[str, Handout]:
    """Return the course's sets by label, and those in some folders, of which the last wins."""
    ours = sets_in(NOTEBOOKS / "solutions")
    theirs = {label: each for folder in private for label, each in sets_in(folder).items()}
    for label, exercise_set in theirs.items():
        if ours.get(label, exercise_set) != exercise_set:
            raise ValueError(
                f"The course has a set {label} already. Start the name of "
                f"{exercise_set.checks.name}, its notebook and its ids with another label."
            )
    return {label: _handout(s, label not in ours) for label, s in (ours | theirs).items()}


def sets_answered(notebook: Notebook, sets: dict[str, Handout]) -> list[Handout]:
    """Recognize a notebook's set by its tags and checks, its title, or its answers' names.

    A further set counts if it has both a clue and an answer, or nearly all its answers.
    """
    prose = "\n".join(cell.source for cell in notebook.prose)
    labels = [each.partition("-")[0] for each in notebook.ids]
    labels += re.findall(r"^# (?:Exercises|Solutions) (\w+) ·", prose, re.M)
    labels += [f"lab{number}" for number in re.findall(r"^# Lab (\d) ·", prose, re.M)]
    clues = Counter(label for label in labels if label in sets)
    if not clues and re.match(r"# \d\w+ · ", prose):
        raise UngradableError(
            "foreign", "This is a lesson. Hand in its notebook from the exercises folder."
        )
    defined = names_in(notebook.source)
    answers = Counter({key: len(defined & {*s.names.values()}) for key, s in sets.items()})
    [(first, _)] = (clues or answers).most_common(1)
    if not clues and answers[first] < 2:
        raise UngradableError(
            "foreign",
            "This is not one of the course's exercise notebooks. A private set needs --set.",
        )
    return [
        handout
        for label, handout in sets.items()
        if label == first
        or answers[label] >= (1 if label in clues else max(3, len(handout.names) - 1))
    ]
