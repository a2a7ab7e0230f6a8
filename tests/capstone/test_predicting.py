"""What lessons 15 and 15b tell a learner, on tables whose truth is known."""

import subprocess
import sys
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from own_data import settings
from tests.capstone import measures, worlds
from tests.capstone.running import NUMBER, YES_OR_NO, run


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.mark.parametrize("world", worlds.NOISE, ids=lambda world: world.__name__)
def test_noise_does_not_beat_the_baseline(world):
    assert not measures.claims_to_beat_baseline(world, seed=0)


@pytest.mark.parametrize("world", [worlds.multiplicative, worlds.counts, worlds.seasons])
def test_intervals_hold_and_totals_add_up(world):
    found = measures.predictions(world, seed=0)
    assert 0.92 < found["overall"] < 0.98 and found["fifth 5"] > 0.88
    assert found["beats"] and abs(found["total"] - 1) < 0.05


def test_each_row_gets_the_interval_for_its_kind_of_unit(rng):
    table, _ = worlds.shops(rng)
    result = run(NUMBER, table, NEW=pd.DataFrame({"shop": [7, 999], "heat": 0.0}))
    known, new = result.predictions.itertuples()
    assert 100 < known.high - known.low < 150 and new.high - new.low > 700
    assert known.warning == "" and "shop is '999'" in new.warning
    assert 27 < result.rmse.loc["rows of a known shop", "the model"] < 36
    assert run(NUMBER, table, GROUP=False).rmse.index.tolist() == ["new rows"]


def test_a_log_that_hurts_is_not_taken(rng):
    age, smoker = rng.integers(18, 65, 800), rng.random(800) < 0.2
    y = 250 * age + 24_000 * smoker + rng.lognormal(6, 1.2, 800) - 4000
    result = run(NUMBER, pd.DataFrame({"age": age, "smoker": smoker, "y": y}))
    assert "log, lines" in result.candidates and "log, lines" not in result.chosen
    assert result.errors.loc["log, lines"].item() > 2 * result.errors.loc[result.best].item()


def test_the_choice_owes_nothing_to_the_test_rows(rng):
    table, _ = worlds.plain(rng)
    first = run(NUMBER, table)
    table.loc[first.test.index, "y"] = rng.uniform(1, 30, len(first.test))
    second = run(NUMBER, table)
    assert_allclose(first.errors, second.errors)
    assert first.beats_baseline and not second.beats_baseline


def test_new_rows_are_read_as_the_table_was(rng, tmp_path):
    table = pd.DataFrame(
        {"size": rng.uniform(50, 150, 200), "pool": rng.choice(["yes", "no"], 200)}
    )
    table["y"] = table["size"] + 100 * (table["pool"] == "yes") + rng.normal(size=200)
    new = pd.DataFrame(
        {
            "note": "=1+1",
            "Pool": ["yes", " Yes", "yse", "no"],
            "size": [99, 99, 99, 900],
            "low": 5,
        }
    )
    found = run(NUMBER, table, NEW=new, OUT=tmp_path).predictions
    assert list(found) == [
        *new.columns[:3],
        "low (as given)",
        "prediction",
        "low",
        "high",
        "warning",
    ]
    assert_allclose(found["prediction"][:2], 199, atol=1)
    assert [w.split(",")[0] for w in found["warning"]] == [
        "",
        "",
        "pool is 'yse'",
        "size is 900",
    ]
    assert found["note"][0] == "'=1+1"

    code = (
        "import joblib, pandas as pd; model = joblib.load('model.joblib');"
        "print(model.predict(pd.DataFrame({'size': [99], 'pool': ['YES']}))[0])"
    )
    fresh = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, check=True
    )
    assert float(fresh.stdout) == pytest.approx(found["prediction"][0])

    run(NUMBER, table, OUT=tmp_path)
    assert [file.name for file in tmp_path.glob("*.csv")] == ["predictions (earlier 1).csv"]

    with pytest.raises(ValueError, match="NEW.*no column 'size'. Did you mean 'sise'"):
        run(NUMBER, table, NEW=new.rename(columns={"size": "sise"}))
    with pytest.raises(ValueError, match="'size' should hold numbers, but has 'big'"):
        run(NUMBER, table, NEW=new.assign(size="big"))


def test_probabilities_are_of_the_rarer_outcome_and_costs_set_the_threshold(rng):
    table, new = worlds.risks(rng)
    table["y"] = table["y"].map({"yes": "absent", "no": "present"})
    costs = {"COST_OF_FALSE_ALARM = 1, 1": "COST_OF_FALSE_ALARM = 9, 1"}
    result = run(YES_OR_NO, table, NEW=new, edits=costs)
    found = result.predictions
    assert result.beats_baseline and "probability of y = absent is over 0.1." in result.said
    assert np.abs(found["probability"] - new["truth"]).mean() < 0.06
    assert found["flagged"].equals(found["probability"] > 0.1)

    flagged, actual = result.tested["prediction"] > 0.1, result.tested["actual"] == 1
    (_, false_alarms), (missed, caught) = pd.crosstab(actual, flagged).to_numpy()
    expected = [flagged.sum(), caught, missed, false_alarms, 9 * missed + false_alarms]
    assert result.decisions.iloc[1].tolist() == list(map(str, expected))


@pytest.mark.parametrize(
    ("lesson", "world", "other"),
    [
        (NUMBER, worlds.risks, "15b_capstone_yes_or_no.ipynb"),
        (YES_OR_NO, worlds.plain, "15_capstone.ipynb"),
    ],
)
def test_the_wrong_kind_of_target_is_sent_to_the_right_notebook(rng, lesson, world, other):
    with (
        mock.patch.object(settings, "display") as shown,
        pytest.raises(ValueError, match=other),
    ):
        run(lesson, world(rng)[0])
    assert f"]({other})" in shown.call_args.args[0].data
