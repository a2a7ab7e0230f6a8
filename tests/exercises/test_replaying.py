"""An answer that changes what was given does not spoil the next, and nothing else gets by."""

from contextlib import suppress

import pandas as pd
import pytest

from helpers.exercises import Value
from judging.replaying import Session, Step, judge_step
from tests.exercises.answering import run

GIVEN = """
import pandas as pd
from sklearn.dummy import DummyRegressor
table = pd.DataFrame({"x": [1.0, 2.5, 3.0]})
model = DummyRegressor().fit(table, table["x"])
def doubled():
    return 2 * table["x"]
"""
TOTAL = Value(id="99-total", solution=lambda table: 6.5)


def verdict_after(*cells, answer=None):
    variables = {}
    for cell in GIVEN, *cells:
        with suppress(Exception):
            run(cell, variables)
    session = Session(pd.DataFrame(), [GIVEN, *cells], variables)
    answer = answer or variables.get("total", ...)
    return judge_step(TOTAL.judge, answer, Step("total", [GIVEN], []), session), variables


@pytest.mark.parametrize(
    ("culprit", "cells"),
    [
        ("table", ["table = table.iloc[:2]", "total = table['x'].sum()"]),
        ("table", ["table['x'] *= 60", "total = table['x'].sum()"]),
        ("table", ["table['y'] = 1", "total = table.sum().sum()"]),
        ("table", ["table.drop(0, inplace=True)", "total = doubled().sum() / 2"]),
        ("table", ["table = table[1:]", "mine = table['x']", "total = mine.sum()"]),
        ("table", ["table = 3", "total = table['x'].sum()"]),
        ("model", ["model.fit(table, [0, 0, 1])", "total = model.predict(table).sum()"]),
        ("sum", ["sum = 4", "total = sum(table['x'])"]),
    ],
)
def test_a_right_answer_passes_and_is_told_what_has_changed(culprit, cells):
    verdict, variables = verdict_after(*cells)
    assert verdict.is_correct and f"has changed `{culprit}`." in verdict.message
    assert variables.get("total") != 6.5  # the learner's own variables are left alone


@pytest.mark.parametrize(
    "cells",
    [
        ["table = table.iloc[:2]", "total = table['x'].max()"],
        ["table = table.iloc[:2]\ntotal = table['x'].sum()"],
        ["table['y'] = 1", "total = table['x'].sum()", "total += 1"],
        ["table = table[1:]", "total = table['x'].sum()", "total = 2"],
    ],
)
def test_a_wrong_answer_stays_wrong(cells):
    assert not verdict_after(*cells)[0].is_correct


def test_what_is_checked_in_place_of_the_answer_gets_no_second_try():
    verdict, _ = verdict_after("table = table[1:]", "total = table['x'].sum()", answer=9.0)
    assert not verdict.is_correct


def test_a_cell_that_writes_a_file_is_not_run_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    verdict_after("table = table[1:]", "total = table['x'].sum()\ntable.to_csv('mine.csv')")
    assert len(pd.read_csv("mine.csv")) == 2


def test_right_code_is_not_blamed_for_a_value_that_it_did_not_make():
    cell = "total = abs(table['x'] - 0).sum()"
    assert "3.52 is not right" in verdict_after(cell, answer=3.52)[0].message
