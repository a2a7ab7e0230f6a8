from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from helpers import fit_polynomial


def exact_rss(x, y, degree):
    """Least squares in whole fractions, by the three-term recurrence: no rounding at all."""
    x, y = (np.array([Fraction(value) for value in values]) for values in (x, y))
    before, column, rss = 0 * x, 0 * x + 1, y @ y
    for k in range(degree + 1):
        size = column @ column
        rss -= (column @ y) ** 2 / size
        back = size / (before @ before) if k else 0
        before, column = column, (x - (x * column) @ column / size) * column - back * before
    return float(rss)


@pytest.mark.parametrize("degree", [0, 1, 2, 9, 25])
def test_agrees_with_chebyshev_least_squares(ads, degree):
    fit = fit_polynomial(ads["TV"], ads["sales"], degree)
    theirs = np.polynomial.Chebyshev.fit(ads["TV"], ads["sales"], degree)
    grid = np.linspace(0, 300, 77)
    assert_allclose(fit.predict(grid), theirs(grid), rtol=1e-7)
    assert fit.ssr == pytest.approx(np.sum((ads["sales"] - theirs(ads["TV"])) ** 2))


def test_degree_25_on_advertising(ads):
    assert round(fit_polynomial(ads["TV"], ads["sales"], 25).ssr, 2) == 1902.35


def test_stays_exact_on_badly_skewed_x():
    rng = np.random.default_rng(0)
    x, y = np.round(rng.lognormal(5, 2, 40)), rng.integers(100, size=40).astype(float)
    fit = fit_polynomial(x, y, 20)
    assert np.sum((y - fit.predict(x)) ** 2) == pytest.approx(exact_rss(x, y, 20), rel=1e-8)


@given(st.integers(0, 999), st.sampled_from([0, 1.7e9]))
def test_rss_never_rises_with_degree(seed, offset):
    rng = np.random.default_rng(seed)
    x, y = offset + np.round(rng.lognormal(6, 1, 50)), rng.normal(size=50)
    rss = [fit_polynomial(x, y, degree).ssr for degree in range(len(set(x)))]
    assert (np.diff(rss) <= 1e-9).all()


@pytest.mark.parametrize(
    ("degree", "message"),
    [(3, "4 different values"), (-1, "0 or more"), (1.5, "whole"), (10**6, "limited")],
)
def test_an_impossible_degree_is_named(degree, message):
    with pytest.raises(ValueError, match=message):
        fit_polynomial([1, 1, 2, 2, 3], [1, 2, 3, 4, 5], degree)


def test_r_squared(ads):
    assert fit_polynomial(ads["TV"], ads["sales"], 1).rsquared == pytest.approx(
        ads["TV"].corr(ads["sales"]) ** 2
    )
    assert np.isnan(fit_polynomial([1, 2, 4], [0.1] * 3, 1).rsquared)
