import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from helpers import fit_ols
from tests.support import MEDIA, ROOT, random_problem

NIST = ROOT.parent / "shared" / "nist"


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("shape", [(5, 1), (40, 3), (30_000, 6), (400, 150)])
def test_agrees_with_statsmodels(shape, intercept):
    X, y = random_problem(0, *shape)
    ours = fit_ols(X, y, intercept=intercept)
    theirs = sm.OLS(y, sm.add_constant(X) if intercept else X).fit()
    for name in "params bse resid fittedvalues ssr rsquared rsquared_adj df_resid".split():  # noqa: SIM905
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-9, atol=1e-10)
    assert_allclose(ours.conf_int(0.1), theirs.conf_int(0.1), atol=1e-10)


@pytest.mark.skipif(not NIST.is_dir(), reason="the NIST StRD files are not in ../shared/nist")
@pytest.mark.parametrize(
    "name",
    ["Filip", "Longley", "NoInt1", "NoInt2", "Norris", "Pontius"]
    + [f"Wampler{k}" for k in range(1, 6)],
)
def test_matches_nist_certified_values(name):
    text = (NIST / f"{name}.dat").read_text(encoding="utf-8")
    params, bse = np.array(re.findall(r"^\s+B\d+\s+(\S+)\s+(\S+)", text, re.M), float).T
    data = np.loadtxt(text.splitlines()[60:])
    intercept = not name.startswith("NoInt")
    X = data[:, 1:]
    if X.shape[1] == 1:
        X = X ** np.arange(1, len(params) + 1 - intercept)
    fit = fit_ols(X, data[:, 0], intercept=intercept)
    assert_allclose(fit.params, params, rtol=10**-5.5)
    assert_allclose(fit.bse[bse > 0], bse[bse > 0], rtol=1e-5)


@given(st.integers(0, 99), st.integers(-150, 150), st.sampled_from([0, -1e3, 1.7e9]))
def test_units_and_offsets_change_nothing(seed, exponent, offset):
    X, y = random_problem(seed)
    X = np.round(X * 100)  # whole numbers survive the offset exactly
    moved = X * [10.0**exponent, 1, 1] + [0, offset, 0]
    before, after = fit_ols(X, y), fit_ols(moved, y)
    assert_allclose(after.predict(moved), before.predict(X), atol=1e-10)
    assert after.rsquared == pytest.approx(before.rsquared, abs=1e-12)


@given(st.integers(0, 99))
def test_row_order_changes_nothing(seed):
    X, y = random_problem(seed)
    assert_allclose(fit_ols(X[::-1], y[::-1]).params, fit_ols(X, y).params)


def test_predict_matches_columns_by_name(ads):
    fit = fit_ols(ads[MEDIA], ads["sales"])
    assert_allclose(fit.predict(ads[ads.columns[::-1]]), fit.fittedvalues)
    for row in ads.loc[1][::-1], ads.loc[1].to_dict(), [230.1, 37.8, 69.2]:
        assert_allclose(fit.predict(row), [fit.fittedvalues[1]])
    with pytest.raises(ValueError, match="lacks 'radio'"):
        fit.predict(ads.drop(columns="radio"))
    with pytest.raises(ValueError, match="2 columns.*fitted on 3"):
        fit.predict([[1, 2]])
    with pytest.raises(ValueError, match="lacks 'TV'"):
        fit_ols(ads["TV"], ads["sales"]).predict(ads["radio"])


@pytest.mark.parametrize(
    ("extra", "named"),
    [
        (lambda t: t["TV"], "'TV', 'extra'"),
        (lambda t: t["TV"] + t["radio"], "'TV', 'radio', 'extra'"),
        (lambda t: 1.8 * t["radio"] + 32, "'radio', 'extra'"),
        (lambda t: 1.7e9 + t["TV"], "'TV', 'extra'"),
        (lambda t: 1e9 * t["TV"] + t["newspaper"], "'TV', 'newspaper', 'extra'"),
    ],
)
def test_collinear_columns_are_named(ads, extra, named):
    with pytest.raises(ValueError, match=f"collinear columns: {named}\\."):
        fit_ols(ads[MEDIA].assign(extra=extra), ads["sales"])


def test_the_dummy_trap_is_named_in_a_long_table():
    rng = np.random.default_rng(0)
    X = pd.get_dummies(rng.choice(list("abc"), 200_000)).assign(z=rng.normal(size=200_000))
    with pytest.raises(ValueError, match=r"columns: 'a', 'b', 'c'\..*drop_first"):
        fit_ols(X, X["z"] ** 2)


def test_a_constant_response_has_no_r_squared():
    fit = fit_ols([1, 2, 4], [0.1, 0.1, 0.1])
    assert fit.params.tolist() == [0.1, 0]
    assert np.isnan(fit.rsquared)


def test_a_fit_survives_changes_to_its_input(ads):
    X = ads[MEDIA].to_numpy(copy=True)
    fit = fit_ols(X, ads["sales"])
    X[:] = 0
    assert_allclose(fit.predict(ads[MEDIA]), fit.fittedvalues)


def test_intervals_are_95_percent_unless_asked_otherwise(ads):
    fit = fit_ols(ads["TV"], ads["sales"])
    assert_allclose(
        fit.conf_int(), sm.OLS(ads["sales"], sm.add_constant(ads["TV"])).fit().conf_int()
    )
    for alpha in 0, 1, 95:
        with pytest.raises(ValueError, match="between 0 and 1"):
            fit.conf_int(alpha)


def test_a_flat_list_is_one_row_of_two_predictors_or_two_rows_of_one(ads):
    two, one = fit_ols(ads[MEDIA[:2]], ads["sales"]), fit_ols(ads["TV"], ads["sales"])
    for row in [230.1, 37.8], ads.loc[1, MEDIA[:2]]:
        assert_allclose(two.predict(row), [two.fittedvalues[1]])
    assert_allclose(one.predict([230.1, 44.5]), one.fittedvalues[:2])


def test_negative_and_constant_columns_through_the_origin(ads):
    X = -ads[MEDIA].assign(ones=1)
    assert_allclose(
        fit_ols(X, ads["sales"], intercept=False).params, sm.OLS(ads["sales"], X).fit().params
    )
