"""For each exercise: the solution passes, the blank doesn't, and each mistake is named."""

from pathlib import Path

import pytest

from helpers.exercises.kinds import PRACTICE_SEED, Choice, Status
from helpers.exercises.sets import course_sets
from regression_course.grading.running.steps import GRADING_SEED
from tests.support import EXERCISES, LESSONS, SOLUTIONS, code_cells, lesson_of, numbered, read

_, *SETS = course_sets().values()  # lesson 00 has only a check
SEQUELS = "07c", "10b", "11b", "14b", "15b", "15c"  # each shares an earlier lesson's set
SEEDS = [PRACTICE_SEED, GRADING_SEED]
every_exercise = pytest.mark.parametrize(
    "exercise",
    [exercise for each in SETS for exercise in each.exercises.values()],
    ids=lambda exercise: exercise.id,
)


def answer_in(paths, exercise):
    """Run the given cells and this one answer: no answer may lean on another."""
    namespace = {}
    for cell in code_cells(read(numbered(paths, exercise.id.partition("-")[0]))):
        tags = cell.metadata.get("tags", [])
        if tags == [f"answer-{exercise.id}"]:
            exec(cell.source, namespace)
            return namespace[exercise.name]
        if not tags and not cell.source.startswith("check("):
            exec(cell.source, namespace)
    raise AssertionError(f"{exercise.id} has no answer cell")


def test_every_lesson_has_four_exercises():
    with_sets = [path for path in LESSONS if lesson_of(path) not in SEQUELS]
    assert [path.name for path in SOLUTIONS] == [path.name for path in with_sets[1:]]
    assert list(course_sets()) == [lesson_of(path) for path in with_sets]
    assert all(len(each.exercises) >= 4 for each in SETS)


def test_the_frozen_list_of_ids_is_the_real_one():
    """Learners' saved notebooks are graded by these ids. Add to the list; never change it."""
    lines = Path(__file__).with_name("released.txt").read_text(encoding="utf-8").splitlines()
    frozen = [f"{label}-{name}" for label, *names in map(str.split, lines) for name in names]
    assert frozen == [exercise_id for each in SETS for exercise_id in each.exercises]


@every_exercise
def test_the_solution_passes(exercise):
    answer = answer_in(SOLUTIONS, exercise)
    for seed in SEEDS:
        verdict = exercise.judge(answer, seed)
        assert verdict.status == Status.CORRECT, verdict.message


@every_exercise
def test_the_blank_is_not_attempted(exercise):
    assert exercise.judge(answer_in(EXERCISES, exercise)).status == Status.NOT_ATTEMPTED


@every_exercise
def test_each_mistake_gets_its_own_message(exercise):
    assert len(exercise.mistakes) >= 2 and len(exercise.hints) >= 2
    for key, value in exercise.mistakes.items():
        answer, message = (key, value) if isinstance(exercise, Choice) else (value, key)
        for seed in SEEDS:
            verdict = exercise.judge(answer, seed)
            assert (verdict.status, verdict.message) == (Status.WRONG, message)
