"""The capstone's claims, on many seeds and on real tables. `make truth` runs these."""

import matplotlib
import numpy as np
import pandas as pd
import pytest
from joblib import Parallel, delayed

from tests.capstone import measures, worlds
from tests.capstone.running import EFFECT, YES_OR_NO, run
from tests.truth import real_tables

pytestmark = pytest.mark.truth

# None of these was used in tuning the capstone, except the last.
REAL_TABLES = {
    "AER/CPS1988": "wage",
    "AER/HMDA": "deny",
    "AER/HousePrices": "price",
    "AER/NMES1988": "visits",
    "Ecdat/Computers": "price",
    "ISLR/Carseats": "Sales",
    "ISLR/College": "Outstate",
    "ISLR/OJ": "Purchase",
    "carData/Arrests": "released",
    "mlmRev/Hsb82": "mAch",
    "modeldata/Sacramento": "price",
    "modeldata/concrete": "compressive_strength",
    "openintro/ncbirths": "weight",
    "openintro/possum": "total_l",
    "AER/SwissLabor": "participation",
    "modeldata/wa_churn": "churn",
    "modeldata/mlc_churn": "churn",
}
# Where the goal is missed, as docs/performance.md says. These may not get worse.
WORST_ERROR = {"Ecdat/Computers": 1.12}
WIDEST = {worlds.few_rows: 0.99}


def each(options):
    return pytest.mark.parametrize("world", options, ids=lambda world: world.__name__)


def one_run(measure, world, seed):
    matplotlib.use("agg")
    return measure(world, seed)


def average(measure, world, n_seeds):
    runs = Parallel(-1)(delayed(one_run)(measure, world, seed) for seed in range(n_seeds))
    found = pd.DataFrame(runs).mean().rename({0: "share"})
    print(f"\n{world.__name__}, {n_seeds} seeds: {found.round(3).to_dict()}", end=" ")
    return found


@each(worlds.NOISE)
def test_noise_seldom_beats_the_baseline(world):
    assert average(measures.claims_to_beat_baseline, world, 100)["share"] <= 0.05


@each(worlds.SIGNAL)
def test_prediction_intervals_hold_and_totals_add_up(world):
    found = average(measures.predictions, world, 30)
    assert 0.93 <= found["overall"] <= 0.97 and found.filter(like="fifth").min() >= 0.88
    assert abs(found["total"] - 1) < 0.05 and found["beats"] >= 0.9


def test_intervals_nearly_hold_for_a_series_that_wanders():
    found = average(measures.predictions, worlds.wandering, 100)
    assert 0.92 <= found["overall"] <= 0.97 and found.filter(like="fifth").min() >= 0.88


def miscalibration(world, seed):
    table, new = world(np.random.default_rng(seed))
    found = run(YES_OR_NO, table, NEW=new).predictions["probability"]
    return (found - new["truth"]).groupby(pd.qcut(found, 5, labels=False)).mean().to_dict()


def test_probabilities_are_calibrated_in_each_fifth():
    assert average(miscalibration, worlds.risks, 20).abs().max() < 0.03


@each(worlds.EFFECTS)
def test_effect_intervals_hold(world):
    n_seeds = 200 if "gaps" in world.__name__ else 400
    held = average(measures.covers_the_effect, world, n_seeds)["share"]
    assert 0.92 <= held <= WIDEST.get(world, 0.98)


@pytest.mark.parametrize("name", REAL_TABLES)
def test_it_keeps_up_with_ridge_and_boosting(name):
    found = real_tables.compare(name, REAL_TABLES[name])
    print(f"\n{name}: {found.round(3).to_dict()}", end=" ")
    assert found["error"] <= WORST_ERROR.get(name, 1.1)


@pytest.mark.parametrize("seed", range(1, 21))
def test_only_adjusting_for_age_finds_the_invented_effect(seed):
    table, adjust_for, _ = worlds.confounded(np.random.default_rng(0))
    reseeded = {"default_rng(0)": f"default_rng({seed})"}
    demo = run(EFFECT, table, EFFECT_OF="dose", ADJUST_FOR=adjust_for, edits=reseeded).demo
    assert abs(demo.loc["age", "effect"] - 3) < 0.4 and demo.drop("age")["high"].max() < 2
