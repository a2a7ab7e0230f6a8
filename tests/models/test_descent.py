import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from helpers import gradient_descent
from helpers.models.descent import _highest_rate
from tests.support import random_problem

X, Y = random_problem(1, n_rows=100)


@pytest.mark.parametrize(
    ("options", "tolerance"),
    [
        ({}, 1e-8),
        ({"method": "momentum"}, 1e-8),
        ({"method": "adam"}, 1e-2),
        ({"method": "rmsprop"}, 2e-2),
        ({"batch_size": 20}, 5e-2),
    ],
)
def test_each_method_reaches_least_squares(options, tolerance):
    path = gradient_descent(X, Y, **options)
    best = sm.OLS(Y, sm.add_constant(X)).fit()
    assert_allclose(path.iloc[-1, :-1], best.params, atol=tolerance)
    assert path["loss"].iloc[-1] == pytest.approx(best.ssr / len(Y), rel=tolerance)


def test_the_first_steps_match_hand_arithmetic():
    path = gradient_descent([-1, 0, 1], [0, 3, 3], learning_rate=0.25, n_steps=2)
    assert_allclose(path[["Intercept", "x"]], [[0, 0], [1, 0.5], [1.5, 5 / 6]])
    adam = gradient_descent([-1, 0, 1], [0, 3, 3], learning_rate=0.25, n_steps=1, method="adam")
    assert_allclose(adam.iloc[1, :2], [0.25, 0.25])


def test_log_loss_reaches_logistic_regression():
    labels = np.median(Y) < Y
    path = gradient_descent(X, labels, loss="log", learning_rate=0.5, n_steps=8000)
    best = sm.Logit(labels, sm.add_constant(X)).fit(disp=False)
    assert_allclose(path.iloc[-1, :-1], best.params, rtol=1e-5)
    assert path["loss"].iloc[-1] == pytest.approx(-best.llf / len(Y))


@pytest.mark.parametrize(("rate", "n_steps"), [(1.001, 3), (1.5, 2000), (1e9, 2000)])
def test_divergence_is_reported_however_slow(ads, rate, n_steps):
    z = (ads["TV"] - ads["TV"].mean()) / ads["TV"].std(ddof=0)
    with pytest.raises(ValueError, match="diverges.*Lower the learning rate"):
        gradient_descent(z, ads["sales"], learning_rate=rate, n_steps=n_steps)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learning_rate": -1}, "above 0"),
        ({"learning_rate": 0}, "above 0"),
        ({"n_steps": 2.5}, "whole number"),
        ({"batch_size": 0}, "batch_size"),
        ({"method": "newton"}, "adam"),
        ({"loss": "log"}, "0s and 1s"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        gradient_descent(X, Y, **options)


@pytest.mark.parametrize(
    ("method", "second"),
    [  # by hand, from the gradients -4 and then 2 * (b - 2)
        ("momentum", 0.4 + 0.1 * (0.9 * 4 + 3.2)),
        ("rmsprop", 0.316228 + 0.1 * 3.367544 / np.sqrt(0.9 * 1.6 + 0.1 * 3.367544**2)),
        ("adam", 0.1 + 0.1 * (0.74 / 0.19) / np.sqrt((0.999 * 0.016 + 0.01444) / 0.001999)),
    ],
)
def test_each_methods_second_step(method, second):
    path = gradient_descent([-1, 0, 1], [0, 3, 3], learning_rate=0.1, n_steps=2, method=method)
    assert path.loc[2, "Intercept"] == pytest.approx(second)


@pytest.mark.parametrize(("method", "factor"), [("plain", 1), ("momentum", 1.9)])
def test_the_limit_on_the_rate_is_where_descent_really_stops_converging(method, factor):
    limit = factor * len(Y) / np.linalg.norm(sm.add_constant(X), 2) ** 2
    assert _highest_rate(sm.add_constant(X), "squared", method) == pytest.approx(limit)
    path = gradient_descent(X, Y, learning_rate=0.99 * limit, method=method)
    assert_allclose(path.iloc[-1, :-1], sm.OLS(Y, sm.add_constant(X)).fit().params)
    with pytest.raises(ValueError, match="diverges"):
        gradient_descent(X, Y, learning_rate=1.01 * limit, method=method, n_steps=1)


def test_where_no_limit_is_known_a_loss_that_ends_high_is_reported():
    options = {"method": "adam", "n_steps": 1}
    gradient_descent([-1, 0, 1], [0, 3, 3], learning_rate=3, **options)
    with pytest.raises(ValueError, match="diverges"):
        gradient_descent([-1, 0, 1], [0, 3, 3], learning_rate=5, **options)
