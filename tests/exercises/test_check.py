import numpy as np
import pandas as pd
import pytest

from helpers import check, exercises, hint
from helpers.exercises import checking


@pytest.fixture
def feedback(capsys):
    def run(exercise_id, answer):
        assert check(exercise_id, answer) is None
        return " ".join(capsys.readouterr().out.split())

    return run


@pytest.mark.parametrize(
    "wrap", [list, tuple, np.array, pd.Series, pd.DataFrame, np.float32, lambda v: v[:, None]]
)
def test_any_container_is_accepted(feedback, wrap):
    assert "✓" in feedback("02-fit-line", lambda x, y: wrap(np.polyfit(x, y, 1)[::-1]))


@pytest.mark.parametrize("answer", ["c", "C", " (c) ", "c.", ["c"], np.str_("c")])
def test_any_spelling_of_a_letter_is_accepted(feedback, answer):
    assert "✓" in feedback("01-change-of-units", answer)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda x, y: ..., "Not attempted"),
        (lambda x, y: 350.39, "whatever it is given"),
        (350.39, "function itself"),
        (lambda x, y: None, "returns nothing"),
        (lambda x, y: x * y, "Expected: one number"),
        (lambda x, y: "350 or so", "of the type str"),
        (lambda x, y: np.nan, "NaN"),
        (lambda x, y: np.cov(x, y)[0, 1] * 1.002, "Very close"),
        (lambda x, y: x[0], "not right"),
        (lambda x, y: 1 / 0, "ZeroDivisionError"),
        (lambda x: x, "TypeError"),
        (lambda x, y: exit(), "SystemExit"),
    ],
)
def test_each_kind_of_miss_is_told_apart(feedback, answer, message):
    said = feedback("01-covariance", answer)
    assert message in said
    assert "✓" not in said and "Traceback" not in said


@pytest.mark.parametrize("answer", ["abcd", ["a", "c"], 3, np.array(["a", "c"])])
def test_hedging_a_choice_fails(feedback, answer):
    assert "one letter" in feedback("01-change-of-units", answer)


def test_hints_come_one_at_a_time(capsys):
    checking._hints_shown.clear()
    for _ in range(4):
        hint("01-covariance")
    lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Hint")]
    assert [line[:11] for line in lines] == [f"Hint {k} of 3" for k in (1, 2, 3, 3)]


def test_a_misspelt_id_suggests_the_nearest():
    with pytest.raises(ValueError, match="Did you mean '01-covariance'"):
        check("1-covarience", 0)


def test_only_a_miss_is_offered_a_hint_and_the_first_is_the_gentlest(feedback, capsys):
    assert "hint(" in feedback("01-change-of-units", "a")
    assert "hint(" not in feedback("01-change-of-units", "c")
    checking._hints_shown.clear()
    hints = exercises.find("01-covariance").hints
    for text in hints:
        hint("01-covariance")
        said = " ".join(capsys.readouterr().out.split())
        assert text in said and ("Run this again" in said) == (text != hints[-1])
