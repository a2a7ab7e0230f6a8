"""Lesson 15c, against statsmodels and against known truths."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose

from helpers import capstone
from helpers.capstone import shifts
from tests.capstone import worlds
from tests.capstone.running import EFFECT, run


@pytest.fixture
def schools():
    return worlds.schools(np.random.default_rng(0))[0]


def estimate(table, adjust_for, **settings):
    return run(EFFECT, table, EFFECT_OF="dose", ADJUST_FOR=adjust_for, **settings)


def test_standard_errors_are_statsmodels(schools):
    model, name = smf.ols("y ~ dose + wealth", schools), "dose[T.yes]"
    groups = {"groups": pd.factorize(schools["school"])[0], "use_correction": False}
    plain, clustered = estimate(schools, ["wealth"], GROUP=False), estimate(schools, ["wealth"])
    assert clustered.effect.index.tolist() == ["dose: yes vs no"]
    assert_allclose(clustered.effect["estimate"], model.fit().params[name])
    assert_allclose(plain.standard_error, model.fit(cov_type="HC3").bse[name])
    theirs = model.fit(cov_type="cluster-crv3", cov_kwds=groups)
    assert_allclose(clustered.standard_error, theirs.bse[name])


def test_shifts_are_what_refitting_gives_even_with_a_dummy_for_each_cluster():
    table, _, _ = worlds.within_schools(np.random.default_rng(0))

    def fit(rows):
        return smf.ols("y ~ dose + C(school)", rows).fit()

    whole = fit(table).params["dose"]
    without_school = fit(table[table["school"] != 3]).params["dose"]
    by_school = shifts(fit(table), ["dose"], table["school"])
    assert by_school.loc[3, "dose"] == pytest.approx(whole - without_school)
    by_row = shifts(fit(table), ["dose"])
    assert by_row.loc[9, "dose"] == pytest.approx(whole - fit(table.drop(9)).params["dose"])


@pytest.mark.parametrize(
    "world", [worlds.confounded, worlds.gaps_follow_y, worlds.yes_or_no_target]
)
def test_it_uses_every_row_and_finds_the_truth(world):
    table, adjust_for, truth = world(np.random.default_rng(0))
    result = estimate(table, adjust_for)
    assert len(result.X) == len(table)
    assert (
        abs(result.effect["estimate"].item() - truth) < 3 * result.standard_error.item() < 0.25
    )


def test_gaps_widen_the_interval():
    table, _, _ = worlds.gaps_follow_y(np.random.default_rng(0))
    result = estimate(table, ["z"])
    assert result.standard_error.item() > 1.05 * np.sqrt(result.within.item())


def test_no_level_is_pooled():
    rng = np.random.default_rng(0)
    level = np.r_[np.zeros(100, int), np.arange(1, 60).repeat(3)]
    table = pd.DataFrame(
        {"dose": [f"L{k:02}" for k in level], "y": level + rng.normal(0, 0.1, 277)}
    )
    effect = estimate(table, []).effect
    assert effect.index[0] == "dose: L01 vs L00"
    assert_allclose(effect["estimate"], range(1, 60), atol=0.3)


def test_one_row_that_makes_the_effect_is_shown_up():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(100, 2)), columns=["dose", "y"])
    table.loc[40] = 30, 60
    result = estimate(table, [])
    assert result.order[0] == 40 and result.effect["estimate"].item() > 1.5
    assert abs(result.checks.loc["without the most influential row"].item()) < 0.3


@pytest.mark.parametrize(
    ("adjust_for", "group", "message"),
    [
        (["school"], None, "settle 'dose: yes vs no' exactly"),
        (["y"], None, "is the TARGET"),
        (["welth"], None, "Did you mean 'wealth'"),
        ([], "dose", "has only 2 values"),
    ],
)
def test_an_impossible_question_is_named(schools, adjust_for, group, message):
    with pytest.raises(ValueError, match=message):
        estimate(schools, adjust_for, GROUP=group)


def test_a_small_arm_with_no_events_is_no_evidence():
    y = ["no"] * 8 + ["yes"] * 20 + ["no"] * 172
    result = estimate(pd.DataFrame({"dose": [1] * 8 + [0] * 192, "y": y}), [])
    assert result.effect["high"].item() > 0
    assert "Where dose is 1 rather than 0, the probability that y is yes is" in result.said


@pytest.mark.parametrize("n_schools", [4, 8])
def test_a_few_clusters_are_found_if_each_got_one_dose(n_schools):
    rng, school = np.random.default_rng(0), np.arange(n_schools).repeat(50)
    y = rng.normal(0, 3, n_schools)[school] + rng.normal(size=len(school))
    result = estimate(pd.DataFrame({"school": school, "dose": school % 2, "y": y}), [])
    assert f"{n_schools} clusters, by 'school'" in result.said


def test_a_curved_confounder_with_gaps_is_adjusted_for():
    z, *noise = np.random.default_rng(0).normal(size=(3, 600))
    table = pd.DataFrame({"z": z, "dose": z**2 + noise[0]})
    table["y"] = 2 * table["dose"] + 3 * z**2 + noise[1]
    table.loc[::3, "z"] = np.nan
    checks = estimate(table, ["z"], edits={"CURVES = []": "CURVES = ['z']"}).checks
    assert_allclose(checks, 2, atol=0.2)


def test_an_adjustment_that_one_arm_lacks_is_refused(schools):
    schools.loc[schools["dose"] == "no", "wealth"] = np.nan
    with pytest.raises(ValueError, match="'wealth' is empty"):
        estimate(schools, ["wealth"])


@pytest.mark.parametrize("n_levels", [4, 150])
def test_drawn_categories_keep_their_link_to_the_rest_of_the_row(n_levels):
    rng = np.random.default_rng(0)
    level = rng.integers(n_levels, size=1500)
    worth = np.linspace(-2, 2, n_levels)
    y = pd.DataFrame({"y": worth[level] + rng.normal(0, 0.2, 1500)})
    dummies = pd.get_dummies(level, dtype=float)
    dummies[:750] = np.nan
    drawn = capstone.draw_gaps(dummies, y, rng)[:750] @ worth
    assert np.std(drawn - y["y"][:750]) == pytest.approx(0.2, abs=0.025)
