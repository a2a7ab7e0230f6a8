"""What Part IV says in passing, with no cell of its own, tried on the lessons' functions."""

from types import SimpleNamespace

import numpy as np
import pytest
import statsmodels.api as sm

from helpers import fit_ols
from tests.course.running import variables_of
from tests.support import LESSONS, numbered

pytestmark = pytest.mark.truth
SEEDS, N_ROWS = range(20), 50_000


def lesson(number):
    return SimpleNamespace(**variables_of(numbered(LESSONS, number), 0))


def test_a_cause_of_the_outcome_alone_is_harmless_and_narrows_the_interval():
    for rng in map(np.random.default_rng, SEEDS):
        x, other, noise = rng.normal(size=(3, N_ROWS))
        alone, adjusted = (fit_ols(X, x + other + noise) for X in (x, np.c_[x, other]))
        assert adjusted.params.iloc[1] == pytest.approx(1, abs=0.03)
        assert adjusted.bse.iloc[1] < alone.bse.iloc[1]


def test_what_lesson_19_says_of_each_remedys_conditions():
    taught = lesson("19")
    for rng in map(np.random.default_rng, SEEDS):
        x, z, noise = rng.normal(size=(3, N_ROWS))
        gappy = np.where(rng.random(N_ROWS) < 0.4, np.nan, z)  # and unrelated to x
        assert taught.fill(x, gappy, x + z + noise)[0] == pytest.approx(1, abs=0.03)

        bent = x + x**2 + z + noise
        assert (
            taught.drop(x, np.where(x > 0.5, np.nan, z), bent)[0]
            < 0.5 * taught.drop(x, z, bent)[0]
        )

        x, z, y = taught.world("nothing", rng, N_ROWS)
        without_y = fit_ols(np.c_[x, taught.impute_once(x, z, rng)], y).params
        assert without_y.iloc[2] < 0.8 and without_y.iloc[1] > 1.1


def test_robust_poisson_errors_are_somewhat_narrow_on_a_few_dozen_rows():
    taught, rng, covered = lesson("20"), np.random.default_rng(0), []
    for _ in range(2000):
        x = rng.normal(size=34)
        model = sm.Poisson(
            taught.overdispersed(np.exp(1 + 0.3 * x), 1.3, rng), sm.add_constant(x)
        )
        fit = model.fit(cov_type="HC0", disp=False)
        covered.append(abs(fit.params[1] - 0.3) < 2 * fit.bse[1])
    assert 0.8 < np.mean(covered) < 0.93
