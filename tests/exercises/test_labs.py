"""What every lab has to hold, and that its questions suit each student's sample."""

import re
from contextlib import chdir
from functools import partial

import numpy as np
import pytest

from helpers.exercises.kinds import Choice, Plot, Value, Work
from helpers.exercises.sets import course_sets
from helpers.locations import DATA
from regression_course import sampling
from regression_course.assignments import Rows
from regression_course.blanking import answer_ids
from scripts.prose import printed_text
from scripts.refresh import execute
from tests.exercises.answering import copied, run, run_given
from tests.support import (
    EXERCISES,
    LABS,
    LESSONS,
    answer_cell,
    code_cells,
    each,
    lesson_of,
    numbered,
    read,
    set_of,
)

FOLLOWS = dict(
    zip(map(lesson_of, LABS), ["02", "04", "06", "07b", "09", "11", "13", "14b"], strict=True)
)
PART_IV = [path for path in EXERCISES if lesson_of(path) >= "16"]
WITH_TABLES = LABS + PART_IV


@each(PART_IV)
def test_a_set_of_part_four_is_a_short_lab(path):
    kinds = [type(exercise) for exercise in set_of(path).exercises.values()]
    assert len(kinds) >= 6 and set(kinds) == {Choice, Plot, Value}


@each(LABS)
def test_it_has_every_kind_of_step(path):
    cells = read(set_of(path).solutions).cells
    steps = [c.metadata.get("tags", []) for c in cells if re.match(r"## \d+\. ", c.source)]
    assert 8 <= len(steps) <= 12 and len(steps) == sum(len(answer_ids(c)) for c in cells)
    assert sum("earlier" in tags for tags in steps) >= 2
    assert all(any(role in tags for tags in steps) for role in ("reading", "flaw"))
    assert {type(e) for e in set_of(path).exercises.values()} == {Choice, Plot, Value}
    question, written, rubric = cells[-4:-1]
    assert "Your decision" in question.source and written.cell_type == "markdown"
    assert len(re.findall(r"\.(?: |$)", written.source)) == 2
    assert rubric.source.count("\n- ") == 3 and "points-3" in written.metadata.tags


@each(LABS)
def test_it_follows_its_lesson_on_a_table_and_with_code_that_no_lesson_has(path):
    assert (
        f"labs/{path.name}"
        in read(numbered(LESSONS, FOLLOWS[lesson_of(path)])).cells[-1].source
    )
    taught = "\n".join(cell.source for lesson in LESSONS for cell in code_cells(read(lesson)))
    assert set_of(path).table.file not in taught
    for cell in code_cells(read(set_of(path).solutions)):
        assert (
            not answer_ids(cell)
            or cell.source.rpartition(" = ")[2] not in taught
            or len(cell.source) < 30
        )


@each(WITH_TABLES)
def test_its_findings_hold_on_the_whole_table(path):
    its_set = set_of(path)
    assert sampling.fault_in(its_set.rows(), its_set, its_set.table) == ""


def answers_on_a_sample(path, student_id, folder):
    """Run the worked solutions on a student's sample. Return the table and each answer."""
    its_set = set_of(path)
    whole = Rows((DATA / its_set.table.file).read_bytes(), "")
    rows = sampling.draw(student_id, whole, its_set, its_set.table)
    folder.mkdir(exist_ok=True)
    (folder / its_set.table.file).write_bytes(whole.sample(rows))
    with chdir(folder):
        variables, notebook = run_given(its_set.solutions), read(its_set.solutions)
        return its_set.rows(), {
            key: run(answer_cell(notebook, key).source, copied(variables))[exercise.name]
            for key, exercise in its_set.exercises.items()
        }


@each(WITH_TABLES)
def test_the_solutions_are_right_on_a_sample_and_a_friends_numbers_are_not(path, tmp_path):
    table, own = answers_on_a_sample(path, "ann", tmp_path)
    _, friends = answers_on_a_sample(path, "bo", tmp_path)
    exercises = set_of(path).exercises
    assert [
        k for k, e in exercises.items() if not e.judge(own[k], Work(table)).is_correct
    ] == []
    computed = [key for key, exercise in exercises.items() if not isinstance(exercise, Choice)]
    copies = [
        key for key in computed if exercises[key].judge(friends[key], Work(table)).is_correct
    ]
    assert len(copies) <= (2 if path in LABS else 3)  # simulations have wide tolerances


def test_in_a_kernel_a_slip_is_named_and_a_spoilt_variable_costs_no_later_step():
    solutions = set_of(LABS[0]).solutions
    notebook = read(solutions)
    slipped = answer_cell(notebook, "lab1-minutes-saved")
    slipped.source = slipped.source.replace("mean", "sum", 1)
    answer_cell(
        notebook, "lab1-line-miss"
    ).source += '\nfit = fit_ols(durations, geyser["wait"])'
    execute(notebook, LABS[0].parent)
    said = " ".join("".join(map(printed_text, code_cells(notebook))).split())
    assert "sum` adds up" in said and said.count("✗") == 1
    assert said.count("your cell sets `fit`") == 1 and "has changed `fit`" in said
    n_pictures = [str(each).count("'image/png': '") for each in (notebook, read(solutions))]
    assert n_pictures[0] == n_pictures[1]


@pytest.mark.parametrize("name", ["lab1_geyser.csv", "lab6_meat.csv"])
def test_a_sample_of_every_row_is_the_file_itself(name):
    whole = Rows(content := (DATA / name).read_bytes(), name)
    assert whole.sample(range(len(whole.body))) == content


@pytest.mark.parametrize("method", ["lower", "higher", "nearest", "inverted_cdf"])
@pytest.mark.parametrize(
    "key", ["lab3-price-range", "lab4-bargain-price", "lab6-margin", "lab7-safety-margin"]
)
def test_a_percentile_may_be_a_value_from_the_data(key, method):
    its_set = course_sets()[key.partition("-")[0]]
    source = answer_cell(read(its_set.solutions), key).source
    assert "np.percentile(" in source
    variables = run_given(its_set.solutions) | {"pick": partial(np.percentile, method=method)}
    exercise = its_set.exercises[key]
    answer = run(source.replace("np.percentile(", "pick("), variables)[exercise.name]
    assert exercise.judge(answer, Work(its_set.rows())).is_correct
