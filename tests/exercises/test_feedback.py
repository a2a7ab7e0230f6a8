"""What a learner is told: about rounding, keys, changed arguments, and the common slips."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given as for_all
from hypothesis import settings
from hypothesis import strategies as st

from helpers.exercises import Plot, Task, Value, find
from helpers.exercises.kinds import Work
from judging.errors import cause_of
from tests.exercises.answering import run
from tests.exercises.corpus import Answer, answers_in, verdict_on


def said(exercise_id, source):
    return verdict_on(Answer(exercise_id, False, "", source))


def function(signature, *lines):
    return "\n    ".join([f"def {signature}:", *lines])


LABELS = sorted({answer.label for answer in answers_in()})


@pytest.mark.parametrize("label", LABELS)
def test_of_answers_written_blind_the_right_pass_and_most_wrong_ones_are_named(label):
    verdicts = [(each, verdict_on(each)) for each in answers_in() if each.label == label]
    assert [(a.id, a.about, v.message) for a, v in verdicts if v.is_correct != a.is_right] == []
    assert np.mean([v.known_mistake for a, v in verdicts if not a.is_right]) >= 0.7


COVARIANCE, RSS = "covariance(x, y)", "rss(x, y, intercept, slope)"
CASES = [
    ("01-covariance", True, "", function(COVARIANCE, "return round(np.cov(x, y)[0, 1], 2)")),
    (
        "01-covariance",
        False,
        "dividing by n",
        function(COVARIANCE, "return round(np.cov(x, y, ddof=0)[0, 1], 1)"),
    ),
    (
        "01-covariance",
        False,
        "only at the end",
        function(
            COVARIANCE, "return (x - round(x.mean())) @ (y - y.mean()).round(1) / (len(x) - 1)"
        ),
    ),
    (
        "01-z-scores",
        True,
        "",
        function("z_scores(x)", "return ((x - x.mean()) / x.std(ddof=1)).round(2)"),
    ),
    (
        "01-z-scores",
        False,
        "belongs to pandas",
        function("z_scores(x)", "return x.sub(x.mean())"),
    ),
    (
        "02-fit-line",
        True,
        "",
        function(
            "fit_line(x, y)", "return dict(zip(['slope', 'intercept'], np.polyfit(x, y, 1)))"
        ),
    ),
    (
        "02-fit-line",
        False,
        "wrong order",
        function(
            "fit_line(x, y)",
            "return dict(zip(['slope', 'intercept'], np.polyfit(x, y, 1)[::-1]))",
        ),
    ),
    ("03-rss", False, "not ^", function(RSS, "return ((y - intercept - slope * x) ^ 2).sum()")),
    (
        "03-rss",
        False,
        "(n, 1) column",
        function(RSS, "return ((y - intercept - slope * x[:, None]) ** 2).sum()"),
    ),
    (
        "03-rss",
        False,
        "`x` and `y` have swapped",
        function(RSS, "return ((x - intercept - slope * y) ** 2).sum()"),
    ),
    (
        "03-rss",
        False,
        "Brackets are missing",
        function(RSS, "return ((y - intercept + slope * x) ** 2).sum()"),
    ),
    (
        "05-slope-interval",
        False,
        "Expected: 2 numbers (low, high)",
        function("slope_interval(penguins)", "return 1.5, len(penguins), 3"),
    ),
    (
        "05-slope-interval",
        True,
        "",
        function(
            "slope_interval(p)",
            "x, y = p.flipper_length_mm, p.body_mass_g",
            "ends = bootstrap_ols(x, y, n_resamples=5000, seed=9).iloc[:, 1]",
            "return {'upper': ends.quantile(0.975), 'lower': ends.quantile(0.025)}",
        ),
    ),
    (
        "07a-elasticity",
        False,
        "changes the `cars`",
        function(
            "elasticity(cars)",
            "cars['mpg'] = np.log(cars['mpg'])",
            "return fit_ols(np.log(cars['weight']), cars['mpg']).params.iloc[1]",
        ),
    ),
    (
        "07a-elasticity",
        True,
        "changes the `cars`",
        function(
            "elasticity(cars)",
            "cars['y'] = np.log(cars['mpg'])",
            "return fit_ols(np.log(cars['weight']), cars['y']).params.iloc[1]",
        ),
    ),
    (
        "07b-vif-of",
        False,
        "changes the `X`",
        function(
            "vif_of(X, column)", "y = X.pop(column)", "return 1 / (1 - fit_ols(X, y).rsquared)"
        ),
    ),
    (
        "09-log-model-mae",
        False,
        "leak",
        function(
            "log_model_mae(train, test)",
            "fit = fit_ols(houses[features], np.log(houses.Sale_Price))",
            "return abs(test.Sale_Price - np.exp(fit.predict(test))).mean()",
        ),
    ),
    (
        "09-log-model-mae",
        False,
        "base 10",
        function(
            "log_model_mae(train, test)",
            "fit = fit_ols(train[features], np.log10(train.Sale_Price))",
            "return abs(test.Sale_Price - np.exp(fit.predict(test))).mean()",
        ),
    ),
    (
        "11-ridge-slopes",
        True,
        "",
        function(
            "ridge_slopes(X, y, alpha)",
            "from sklearn.linear_model import Ridge",
            "return Ridge(alpha).fit(X, y).coef_.round(3)",
        ),
    ),
    (
        "12-cautious-alpha",
        False,
        "any order",
        function("cautious_alpha(a, e, s)", "return a[e <= e.min() + s[e.argmin()]][-1]"),
    ),
    (
        "13-neighbours-rmse",
        True,
        "",
        function(
            "neighbours_rmse(cars, k)",
            "X, y, errors = cars[features].to_numpy(), cars.mpg.to_numpy(), []",
            "for a, b in folds.split(X):",
            "    Z = X / X[a].std(axis=0)",
            "    nearest = [np.argsort(((Z[a] - z) ** 2).sum(axis=1))[:k] for z in Z[b]]",
            "    guesses = y[a][nearest].mean(axis=1)",
            "    errors.append(np.sqrt(np.mean((y[b] - guesses) ** 2)))",
            "return np.mean(errors)",
        ),
    ),
    ("lab1-coach-limit", True, "", "coach_limit = 232"),
    ("lab1-coach-limit", False, "in minutes", "coach_limit = 3.87"),
    ("lab1-r-among-long", False, "Keep more digits", "r_among_long = 0.4"),
    (
        "lab2-speed",
        False,
        "no intercept",
        "import statsmodels.api as sm\n"
        "speed = 60 / sm.OLS(minutes, distance).fit().params['distance']",
    ),
    ("lab2-speed", False, "Call it", "speed = rule.mean"),
    (
        "lab4-value-lost",
        False,
        "are swapped",
        "b = np.polyfit(np.log(diamonds.price), np.log(diamonds.carat), 1)[0]\n"
        "value_lost = 1 - 2 / 2**b",
    ),
]


@pytest.mark.parametrize(("exercise_id", "passes", "words", "source"), CASES)
def test_an_answer_is_told_the_truth(exercise_id, passes, words, source):
    verdict = said(exercise_id, source)
    assert verdict.is_correct == passes and words in verdict.message, verdict.message
    assert "round" in source or "digits" in words or " round" not in verdict.message


def test_the_failing_input_that_is_shown_is_small_and_really_fails():
    source = function(COVARIANCE, "return np.median(x) * np.median(y)")
    _, _, *given, outcome = said("01-covariance", source).message.splitlines()
    x, y = (run("\n".join(map(str.strip, given)), {})[name] for name in "xy")
    mine, right = np.median(x) * np.median(y), np.cov(x, y)[0, 1]
    assert len(x) == 4 and outcome == f"it gives {mine:.4g}, and {right:.4g} is right."


def test_rounding_that_hides_a_known_mistake_does_not_pass():
    task = Task(
        id="99-x",
        inputs=lambda rng: (float(rng.integers(1, 50)) + 0.01,),
        solution=lambda x: x,
        mistakes={"Too high.": lambda x: x + 0.02},
    )
    assert task.judge(lambda x: round(x, 2)).is_correct
    assert "Keep more digits" in task.judge(lambda x: round(x, 1)).message


@settings(derandomize=True, max_examples=200, deadline=None)
@for_all(st.floats(1.01, 9.9), st.integers(-5, 6), st.integers(2, 6), st.sampled_from([1, -1]))
def test_a_value_passes_at_two_digits_or_more_but_not_two_places_off(size, power, digits, sign):
    right = sign * size * np.pi / 3.15 * 10.0**power
    value = Value(id="99-x", solution=lambda table: right)
    typed = f"{right:.{digits - 1}e}"
    assert value.judge(float(typed)).is_correct
    if digits <= 3:
        assert not value.judge(right * (1 + 20 * 10.0**-digits + 1e-9)).is_correct


def test_looking_for_a_slip_spares_the_learners_variables_and_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    value = Value(id="99-x", solution=lambda table: 1.5)
    source = "data[0] = 1\nx = data.sum()"
    variables = {"data": np.array([0.0, 2.0])}
    assert "sum` adds up" in value.judge(7.0, Work(source=source, variables=variables)).message
    assert variables["data"].tolist() == [0, 2] and "x" not in variables
    value.judge(7.0, Work(source=f"{source}\ndata.dump('mine')", variables=variables))
    assert list(tmp_path.iterdir()) == []


def test_a_verdict_does_not_depend_on_the_shared_generator_or_disturb_it():
    task = Task(id="99-x", inputs=lambda rng: (rng.random(),), solution=lambda x: x)
    before = np.random.get_state()[1].tolist()  # noqa: NPY002
    verdicts = {task.judge(lambda x: x + np.random.random()) for _ in range(3)}  # noqa: NPY002
    assert len(verdicts) == 1 and np.random.get_state()[1].tolist() == before  # noqa: NPY002


X, Y = np.array([1.0, 2, 4, 3]), np.array([5.0, 9, 7, 2])
PICTURES = [
    ("ax.scatter(X, Y); ax.plot([1, 4], [2, 8]); answer = ax", ""),
    ("answer = ax.plot(X[::-1], Y[::-1], 'o'); ax.axline((0, 0), slope=2)", ""),
    (
        "ax.scatter(X[:2], Y[:2]); ax.scatter(X[2:], Y[2:]); "
        "ax.plot(X, 2 * X); answer = ax.figure",
        "",
    ),
    ("import seaborn; answer = seaborn.scatterplot(x=X, y=Y, ax=ax); ax.plot(X, 2 * X)", ""),
    ("ax.scatter(X, Y); ax.plot(X, 2 * X); ax.set_ylabel(''); answer = ax", "label both"),
    ("ax.bar(X, Y / 1000); ax.plot(X, X / 500); answer = ax", ""),
    ("answer = ax.scatter(X, Y)", "draw the line"),
    ("ax.scatter(X, Y); ax.axhline(5); answer = ax", "the line is not"),
    ("answer = ax.scatter(Y, X)", "swapped"),
    ("answer = ax.scatter(X, -Y)", "upside down"),
    ("answer = ax.scatter(np.sort(X), Y)", "wrongly paired"),
    ("answer = ax.scatter(X, Y + 0.1)", "horizontal axis has the right"),
    ("answer = ax.scatter(X[1:], Y[1:])", "3 points, where 4"),
    ("answer = ax", "no points"),
    ("answer = None", "has to hold the axes"),
]


@pytest.mark.parametrize(("source", "words"), PICTURES)
def test_a_plot_is_judged_by_its_data(source, words):
    plot = Plot(id="99-answer", solution=lambda t: (X, Y), curve=lambda t: lambda x: 2 * x)
    ax = plt.figure().subplots(subplot_kw={"xlabel": "x", "ylabel": "y"})
    verdict = plot.judge(run(source, {"ax": ax, "X": X, "Y": Y, "np": np})["answer"])
    plt.close("all")
    assert verdict.is_correct == (not words) and words in verdict.message


def test_a_series_is_placed_by_its_labels():
    labelled = lambda x, y: pd.Series(np.polyfit(x, y, 1), ["x", "Intercept"])  # noqa: E731
    assert find("02-fit-line").judge(labelled).is_correct


def test_a_result_of_all_zeros_is_neither_a_rounded_answer_nor_a_mended_one():
    signature = "slope_shifts(x, y)"
    zeros = function(signature, "return np.zeros(len(x))")
    intercepts = function(
        signature,
        "full = np.polyfit(x, y, 1)[1]",
        "others = [np.polyfit(np.delete(x, i), np.delete(y, i), 1) for i in range(len(x))]",
        "without = np.array(others)[:, 1]",
        "return full - without",
    )
    said = [
        verdict_on(Answer("07b-slope-shifts", False, "", s)).message
        for s in (zeros, intercepts)
    ]
    assert "round" not in said[0] and "it is right" not in said[1]


@pytest.mark.parametrize(
    ("method", "words"), [("mean", "np.array"), ("set", "axes"), ("zip", "")]
)
def test_a_method_that_a_list_lacks_is_put_down_to_what_has_it(method, words):
    cause = cause_of(AttributeError(f"'list' object has no attribute '{method}'"))
    assert words in cause and bool(words) == bool(cause)
