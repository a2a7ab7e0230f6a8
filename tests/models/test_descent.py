import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from helpers import gradient_descent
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
        ({"n_steps": 2.5}, "whole number"),
        ({"batch_size": 0}, "batch_size"),
        ({"method": "newton"}, "adam"),
        ({"loss": "log"}, "0s and 1s"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        gradient_descent(X, Y, **options)
