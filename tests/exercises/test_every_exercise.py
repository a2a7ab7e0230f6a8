"""For each exercise: the solution passes, the blank doesn't, and each mistake is named."""

import re
from pathlib import Path

import pytest

from helpers.exercises.kinds import Choice, Plot, Task, Value, Work
from helpers.exercises.sets import course_sets
from judging.comparing import as_array
from judging.functions import steadily
from judging.results import is_constant
from judging.trial import Trial
from judging.verdicts import Status
from tests.exercises.answering import answer_in, drawn
from tests.support import (
    EXERCISES,
    LABS,
    LESSONS,
    SOLUTIONS,
    answer_cell,
    lesson_of,
    numbered,
    read,
)

_, *SETS = course_sets().values()  # lesson 00 has only a check
SEQUELS = "07c", "10b", "11b", "14b", "15b", "15c"  # each shares an earlier lesson's set
ALL = [exercise for each in SETS for exercise in each.exercises.values()]
every_exercise = pytest.mark.parametrize("exercise", ALL, ids=lambda exercise: exercise.id)


def label_of(exercise):
    return exercise.id.partition("-")[0]


def judged(exercise, answer):
    return exercise.judge(answer, Work(course_sets()[label_of(exercise)].rows()))


def test_every_lesson_has_four_exercises():
    with_sets = [path for path in LESSONS if lesson_of(path) not in SEQUELS]
    assert [path.name for path in SOLUTIONS] == [path.name for path in with_sets[1:] + LABS]
    assert list(course_sets()) == [lesson_of(path) for path in with_sets + LABS]
    assert all(len(each.exercises) >= 4 for each in SETS)


def test_the_frozen_list_of_ids_is_the_real_one():
    """Learners' saved notebooks are graded by these ids. Add to the list; never change it."""
    lines = Path(__file__).with_name("released.txt").read_text(encoding="utf-8").splitlines()
    frozen = [f"{label}-{name}" for label, *names in map(str.split, lines) for name in names]
    assert frozen == [exercise_id for each in SETS for exercise_id in each.exercises]


@every_exercise
def test_the_solution_passes_without_any_other_answer(exercise):
    answer = answer_in(numbered(SOLUTIONS, label_of(exercise)), exercise)
    verdict = judged(exercise, answer)
    assert verdict.is_correct and "take care" not in verdict.message, verdict.message
    if isinstance(exercise, Task):  # and not only on the inputs that `check` uses
        assert Trial(exercise, answer, seed=1).verdict().is_correct


@every_exercise
def test_the_blank_is_not_attempted(exercise):
    answer = answer_in(numbered(EXERCISES + LABS, label_of(exercise)), exercise)
    assert judged(exercise, answer).status == Status.NOT_ATTEMPTED


@every_exercise
def test_each_mistake_gets_its_own_message(exercise):
    assert len(exercise.mistakes) >= 2 and len(exercise.hints) >= 2
    table = course_sets()[label_of(exercise)].rows()
    for key, value in exercise.mistakes.items():
        answer, message = (key, value) if isinstance(exercise, Choice) else (value, key)
        if isinstance(exercise, Value | Plot):
            with steadily():
                answer = answer(table.copy())
        verdict = judged(exercise, drawn(*answer) if isinstance(exercise, Plot) else answer)
        assert (verdict.status, verdict.message) == (Status.WRONG, message)


@pytest.mark.parametrize("name", ["weight", "displacement", "mpg", "year"])
def test_a_guessed_name_is_not_taken_for_a_method(name):
    verdict = course_sets()["01"].exercises["01-closest-partner"].judge(lambda t, c: name)
    assert "whatever it is given" in verdict.message


@pytest.mark.parametrize("task", [e for e in ALL if isinstance(e, Task)], ids=lambda e: e.id)
def test_no_constant_can_pass(task):
    assert not is_constant(Trial(task, task.solution).key.expected)


def test_the_length_of_an_option_does_not_give_it_away():
    places = []
    for choice in (each for each in ALL if isinstance(each, Choice)):
        notebook = read(numbered(SOLUTIONS, label_of(choice)))
        question = notebook.cells[notebook.cells.index(answer_cell(notebook, choice.id)) - 1]
        options = dict(re.findall(r"^- \*\*([a-d])\.\*\* (.*)", question.source, re.M))
        assert {*options} == {choice.solution, *choice.mistakes}
        others = [len(options[letter]) for letter in choice.mistakes]
        right = len(options[choice.solution])
        places.append((right >= max(others), right <= min(others)))
    longest, shortest = (sum(column) / len(places) for column in zip(*places))
    assert longest <= 0.3 and shortest <= 0.3, places


@pytest.mark.parametrize("value", [e for e in ALL if isinstance(e, Value)], ids=lambda e: e.id)
def test_three_digits_are_enough_as_the_instructions_say(value):
    right = as_array(value.solution(course_sets()[label_of(value)].rows()))
    if right is not None and value.id != "lab2-rule-r2":  # which asks for four
        assert judged(value, [float(f"{number:.3g}") for number in right.ravel()]).is_correct
