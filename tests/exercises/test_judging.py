"""How close an answer must be, and what is said when it isn't."""

import numpy as np
import pytest

from helpers.exercises import Choice, Task
from judging.comparing import Tolerance, brief
from judging.errors import verdict_on_error
from judging.verdicts import Verdict


def agree(result, expected, rtol, atol):
    return Tolerance(rtol, atol).agree(result, expected)


def task(**options):
    return Task(
        id="99-two-words",
        inputs=lambda rng: (rng.uniform(1, 2),),
        solution=lambda x: 3 * x,
        mistakes={"Halved.": lambda x: 1.5 * x},
        hints=[],
        **options,
    )


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_the_tolerance_is_relative_and_tight(scale):
    assert agree(1.00009 * scale, scale, 1e-4, 0) and not agree(1.00011 * scale, scale, 1e-4, 0)
    # Where the right value is zero, only rounding error passes.
    assert agree([scale, 5e-10 * scale], [scale, 0], 1e-4, 0)
    assert not agree([scale, 2e-9 * scale], [scale, 0], 1e-4, 0)


@pytest.mark.parametrize(
    ("result", "expected", "same"),
    [
        (5e-10, 0, True),
        (1.5e-9, 0, False),
        (-5, 5, False),
        ([2, 1], [1, 2], False),
        (1, [1, 1], False),
        ([[1], [2]], [1, 2], True),
        ((np.array([1.0]), 2), [1, 2], True),
        ({"a": 1, "b": 2}, [1, 2], True),
        ([np.nan, np.inf, 1], [np.nan, np.inf, 1], True),
        ([np.inf, 2], [np.inf, 1], False),
        ("tv", "TV", True),
        (["TV", "radio"], ["TV", "news"], False),
        ("five", 5, False),
    ],
)
def test_what_agrees(result, expected, same):
    assert agree(result, expected, 1e-4, 0) is same


def test_a_tasks_own_tolerances_apply():
    for options, passes, fails in [
        ({}, lambda x: 3.0002 * x, lambda x: 3.0004 * x),
        ({"rtol": 0.1}, lambda x: 3.2 * x, lambda x: 3.4 * x),
        ({"atol": 0.5}, lambda x: 3 * x + 0.4, lambda x: 3 * x + 0.6),
    ]:
        assert task(**options).judge(passes).is_correct
        assert not task(**options).judge(fails).is_correct


def test_the_example_and_five_seeded_inputs_must_all_be_right():
    exercise, seen = task(example=lambda: (10,), takeaway="It is {}."), []
    assert exercise.judge(lambda x: seen.append(x) or 3 * x) == Verdict("correct", "It is 30.")
    assert seen == [10, *np.random.default_rng(0).uniform(1, 2, 5)]
    for wrong_at in seen:
        verdict = exercise.judge(lambda x, at=wrong_at: -1 if x == at else 3 * x)
        assert verdict.status == "wrong" and "gives -1," in verdict.message


@pytest.mark.parametrize(
    ("answer", "status", "said"),
    [
        (..., "not_attempted", "Write `two_words`"),
        (None, "not_attempted", "Write `two_words`"),
        (lambda x: ..., "not_attempted", "Replace the"),
        (3, "wrong", "function itself"),
        (print, "wrong", "returns nothing"),
        (lambda x: ... if x > 1.5 else 3 * x, "wrong", "returns nothing"),
        (lambda x: [x, x], "wrong", "is 2 numbers. Expected: one number."),
        (lambda x: 7, "wrong", "gives 7 whatever"),
        (lambda x: 3.02 * x, "wrong", "Very close"),
        (lambda x: 3.1 * x, "wrong", "For example, with"),
        (lambda x: 1.5 * x, "wrong", "Halved."),
    ],
)
def test_a_function_gets_its_status(answer, status, said):
    verdict = task().judge(answer)
    is_vague = status != "wrong" or said.startswith(("is 2", "Very close", "For example"))
    assert (verdict.status, verdict.known_mistake) == (status, not is_vague)
    assert said in verdict.message


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        ("b", Verdict("correct", "Yes.")),
        ("a", Verdict("wrong", "No.", known_mistake=True)),
        (2, Verdict("wrong", 'Answer with one letter, in quotes, as in "a".')),
        ("c", Verdict("wrong", "That is not the right option.")),
        *(
            (blank, Verdict("not_attempted", 'Replace the ... with a letter, as in "a".'))
            for blank in (..., None, " ")
        ),
    ],
)
def test_a_letter_gets_its_verdict(answer, verdict):
    choice = Choice(
        id="99-pick", hints=[], solution="b", mistakes={"a": "No."}, takeaway="Yes."
    )
    assert choice.judge(answer) == verdict


def test_results_are_described_in_few_words():
    assert [brief(v) for v in (1 / 3, [1, 2], [[1], [2]], 123456.7, "TV")] == [
        "0.3333",
        "[1, 2]",
        "[1, 2]",
        "123457",
        "'TV'",
    ]
    assert brief(range(99)).endswith("10, 11, …]")


@pytest.mark.parametrize(
    ("error", "verdict"),
    [
        (MemoryError(), Verdict("out_of_memory", "It asks for more memory than there is.")),
        (
            SyntaxError("odd", ("", 3, 1, "")),
            Verdict("syntax_error", "SyntaxError in line 3: odd"),
        ),
        (ValueError("\none\ntwo\nthree"), Verdict("error", "ValueError: one")),
    ],
)
def test_an_error_is_one_line(error, verdict):
    assert verdict_on_error(error) == verdict
