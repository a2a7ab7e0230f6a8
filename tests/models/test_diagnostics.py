import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor

from helpers import influence, vif
from tests.support import MEDIA, random_problem


@pytest.mark.parametrize(
    "X", [random_problem(0, 50, 5)[0], sm.datasets.longley.load_pandas().exog.to_numpy()]
)
def test_vif_agrees_with_statsmodels(X):
    Z = sm.add_constant(X)
    theirs = [variance_inflation_factor(Z, j) for j in range(1, Z.shape[1])]
    assert_allclose(vif(X), theirs, rtol=1e-8)


@given(st.integers(0, 99), st.integers(-100, 100))
def test_vif_ignores_units_offsets_and_types(seed, exponent):
    X = np.round(random_problem(seed)[0] * 100)
    for same in X * [10.0**exponent, 1, 1] + [0, 1.7e9, 0], X.astype("int16"), X.astype("f4"):
        assert_allclose(vif(same), vif(X), rtol=1e-10)


def test_only_the_collinear_columns_get_infinity(ads):
    X = ads[MEDIA].assign(both=ads["TV"] + ads["radio"], again=ads["TV"] * 3)
    factors = vif(X)
    assert np.isinf(factors.drop("newspaper")).all()
    assert factors["newspaper"] == pytest.approx(vif(ads[MEDIA])["newspaper"])


def test_a_lone_column_has_no_inflation(ads):
    assert vif(ads["TV"]).to_dict() == {"TV": pytest.approx(1)}


def test_influence_agrees_with_statsmodels(ads):
    ours = influence(ads[MEDIA], ads["sales"])
    theirs = sm.OLS(ads["sales"], sm.add_constant(ads[MEDIA])).fit().get_influence()
    assert ours.index.equals(ads.index)
    assert_allclose(
        ours, theirs.summary_frame()[["hat_diag", "student_resid", "cooks_d"]], 1e-8
    )


def test_leverages_add_up_to_the_number_of_coefficients():
    assert influence(*random_problem(0, 100_000, 6))["leverage"].sum() == pytest.approx(7)


def test_a_row_with_its_own_dummy_has_no_residual_to_judge(ads):
    measures = influence(ads[["TV"]].assign(only=ads.index == 5), ads["sales"])
    assert measures.loc[5, "leverage"] == pytest.approx(1)
    assert measures.index[measures["cooks_distance"].isna()].tolist() == [5]


def test_a_perfect_fit_accuses_no_row(ads):
    assert influence(ads["TV"], 0.1 * ads["TV"] + 3)["cooks_distance"].isna().all()


def test_vif_in_a_wide_table_of_copies():
    X = random_problem(0, 400, 120)[0]
    factors = vif(np.c_[X, 3 * X[:, :100] + 7]).to_numpy()
    assert np.isinf(factors[:100]).all() and np.isinf(factors[120:]).all()
    assert_allclose(factors[100:120], vif(X)[100:])


@given(st.integers(0, 999))
def test_exactly_the_columns_in_a_relation_get_infinity(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(30, 8)) * 10.0 ** rng.integers(-2, 3, 8) + rng.choice([0, 1e4], 8)
    mixed = rng.permutation(8)[: rng.integers(1, 5)]
    order = rng.permutation(9)
    factors = vif(np.c_[X, X[:, mixed] @ rng.uniform(1, 2, len(mixed))][:, order])
    assert set(order[np.isinf(factors)]) == {*mixed, 8}


@pytest.mark.parametrize("factor", [1e-15, 1e15])
def test_influence_ignores_the_units_of_y(ads, factor):
    assert_allclose(
        influence(ads[MEDIA], factor * ads["sales"]), influence(ads[MEDIA], ads["sales"])
    )
