import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import stats

from helpers import bootstrap_ols
from helpers.models import _resampling as resampling
from tests.support import MEDIA, random_problem


def refit_each(X, y, n_resamples, seed):
    picks = resampling.pick_rows(np.random.default_rng(seed), n_resamples, len(y))
    Z = sm.add_constant(X)
    return np.array([np.linalg.lstsq(Z[rows], y[rows])[0] for rows in picks])


@pytest.mark.parametrize("table_cells", [0, 10**6])
@pytest.mark.parametrize("n_columns", [1, 3, 8])
def test_each_row_is_the_fit_of_its_resample(n_columns, table_cells, monkeypatch):
    monkeypatch.setattr(resampling, "_TABLE_CELLS", table_cells)
    X, y = random_problem(2, 300, n_columns)
    draws = bootstrap_ols(X, y, n_resamples=400, seed=5)
    assert_allclose(draws, refit_each(X, y, 400, 5), atol=1e-10)


def test_resamples_that_miss_a_huge_outlier_are_still_exact():
    X, y = random_problem(3, 30, 1)
    X[0] = 1e9
    draws = bootstrap_ols(X, y, n_resamples=200, seed=5)
    assert_allclose(draws, refit_each(X, y, 200, 5), rtol=1e-5)


@pytest.mark.parametrize("n_rows", [2_000, 4_096, 70_000])
def test_spread_matches_robust_standard_errors(n_rows):
    X, y = random_problem(4, n_rows, 2)
    robust = sm.OLS(y, sm.add_constant(X)).fit(cov_type="HC0")
    assert_allclose(bootstrap_ols(X, y, n_resamples=600).std(), robust.bse, rtol=0.1)


@pytest.mark.parametrize("n_rows", [3, 200, 256, 3000, 5000])
def test_every_row_is_equally_likely(n_rows):
    picks = resampling.pick_rows(np.random.default_rng(0), 3_000_000 // n_rows, n_rows)
    counts = np.bincount(picks.ravel())
    assert len(counts) == n_rows and stats.chisquare(counts).pvalue > 0.001


def test_the_seed_decides_the_draws(ads):
    first, again, other = (bootstrap_ols(ads[MEDIA], ads["sales"], seed=s) for s in (1, 1, 2))
    assert first.columns.tolist() == ["Intercept", *MEDIA]
    assert first.equals(again) and not first.equals(other)
    assert not first.duplicated().any()


@given(st.integers(0, 99), st.integers(-9, 9))
def test_slopes_follow_the_units(seed, exponent):
    X, y = random_problem(seed)
    before = bootstrap_ols(X, y, n_resamples=50).to_numpy()
    after = bootstrap_ols(X * 10.0**exponent, y + 1e6, n_resamples=50).to_numpy()
    assert_allclose(after[:, 1:] * 10.0**exponent, before[:, 1:], atol=1e-8)


def test_a_few_unfit_resamples_are_redrawn_aloud():
    rare = np.arange(100) < 6
    with pytest.warns(UserWarning, match="of 5000 resamples.*drawn again"):
        draws = bootstrap_ols(rare, 10 * rare + np.sin(np.arange(100)), n_resamples=5000)
    assert len(draws) == 5000
    assert draws["x"].between(8, 12).all()


def test_many_unfit_resamples_give_no_interval():
    with pytest.raises(ValueError, match="cannot be fitted"):
        bootstrap_ols(np.arange(100) < 2, np.arange(100))


@pytest.mark.parametrize("n_resamples", [0, 1e3, 10**9])
def test_a_bad_count_is_refused(ads, n_resamples):
    with pytest.raises(ValueError, match="n_resamples"):
        bootstrap_ols(ads["TV"], ads["sales"], n_resamples=n_resamples)


def test_memory_does_not_grow_with_rows_times_resamples():
    X, y = random_problem(0, 20_000, 2)
    tracemalloc.start()
    bootstrap_ols(X, y, n_resamples=2000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20e6  # all the picks at once would take 320 MB
