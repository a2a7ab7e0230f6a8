"""The capstone runs on tables that no lesson uses, with only its required settings changed."""

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets as sklearn_data
from statsmodels import datasets

from tests.capstone.running import EFFECT, NUMBER, YES_OR_NO, run


def statsmodels_table(name):
    return lambda: getattr(datasets, name).load_pandas().data


def sklearn_table(name):
    return lambda: getattr(sklearn_data, f"load_{name}")(as_frame=True).frame


def messy(n_rows=400):
    rng = np.random.default_rng(0)
    size = rng.gamma(4, 20, n_rows)
    price = 50 * size * rng.lognormal(0, 0.3, n_rows)
    day = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(999, size=n_rows), "D")
    return pd.DataFrame(
        {
            "order id": range(7000, 7000 + n_rows),
            "día": day.where(np.arange(n_rows) != 7),
            "size (m²) $_$": np.where(rng.random(n_rows) < 0.1, np.nan, size),
            "街道": [f"street {k}" for k in rng.zipf(1.3, n_rows) % 400],
            "rare": np.where(np.arange(n_rows) == 3, "once", "usual"),
            "country": "PT",
            "commission": 0.03 * price,
            "prix $ à $": np.where(np.arange(n_rows) % 15 == 0, np.nan, price),
        }
    )


def messy_yes_or_no():
    table = messy()
    return table.assign(dear=np.where(table.pop("prix $ à $") > 6000, "x", None))


def wide():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 300))).add_prefix("g")
    return table.assign(
        y=table["g0"] + table["g1"], sick=np.where(table["g2"] > 0, "yes", "no")
    )


def co2():
    return statsmodels_table("co2")().reset_index(names="day")


PREDICTIONS = {
    "diabetes": (NUMBER, sklearn_table("diabetes"), "target", "the model beats"),
    "stackloss": (NUMBER, statsmodels_table("stackloss"), "STACKLOSS", "7 test rows"),
    "grunfeld": (NUMBER, statsmodels_table("grunfeld"), "invest", "the 11 units of 'firm'"),
    "macrodata": (NUMBER, statsmodels_table("macrodata"), "unemp", "same as last time"),
    "co2": (NUMBER, co2, "co2", "ordered by 'day'"),
    "messy": (NUMBER, messy, "prix $ à $", "Left out 'commission' as a likely leak"),
    "30 rows": (NUMBER, lambda: messy(30), "prix $ à $", "'order id'"),
    "wide": (NUMBER, wide, "y", "Chosen"),
    "spector": (YES_OR_NO, statsmodels_table("spector"), "GRADE", "11 rows have GRADE = 1"),
    "anes96": (YES_OR_NO, statsmodels_table("anes96"), "vote", "the model beats"),
    "a tick box": (YES_OR_NO, messy_yes_or_no, "dear", "with the likely leaks"),
    "wide, yes or no": (YES_OR_NO, wide, "sick", "Left out 'g2'"),
}
EFFECTS = {
    "grunfeld": (statsmodels_table("grunfeld"), "invest", "value", ["firm", "year"]),
    "spector": (statsmodels_table("spector"), "GRADE", "PSI", "GPA"),
    "messy": (messy, "prix $ à $", "size (m²) $_$", ["día", "rare", "country"]),
    "a level of one row": (messy, "prix $ à $", "rare", []),
}
OUR_EXAMPLES = ["Ames", "Sale_Price", "loan", "3,000 ", "smok", "quit", "lesson", "capstone"]


def assert_clean(result):
    words = set(result.said.replace(",", " ").replace(".", " ").split())
    assert not {"nan", "inf", "nan%"} & words
    prose = " ".join(line for line in result.report.splitlines() if "base64" not in line)
    assert [word for word in OUR_EXAMPLES if word in prose] == []
    assert result.report.count("<img alt=") == 2


@pytest.mark.parametrize("name", PREDICTIONS)
def test_it_predicts(name):
    lesson, make, target, expected = PREDICTIONS[name]
    table = make()
    result = run(lesson, table, target, NEW=table.tail(3).drop(columns=target), draw=True)
    assert expected in result.said and isinstance(result.beats_baseline, bool)
    assert result.predictions.iloc[:, table.shape[1] - 1 :].notna().all(axis=None)
    assert_clean(result)


@pytest.mark.parametrize("name", EFFECTS)
def test_it_estimates(name):
    make, target, effect_of, adjust_for = EFFECTS[name]
    result = run(EFFECT, make(), target, EFFECT_OF=effect_of, ADJUST_FOR=adjust_for, draw=True)
    assert list(result.effect) == ["estimate", "low", "high"]
    assert result.effect["low"].isna().all() == ("has no interval" in result.said)
    assert_clean(result)


@pytest.mark.parametrize(
    ("lesson", "make", "target", "settings"),
    [
        (NUMBER, messy, "prix $ à $", {}),
        (YES_OR_NO, messy_yes_or_no, "dear", {}),
        (EFFECT, messy, "prix $ à $", {"EFFECT_OF": "size (m²) $_$", "ADJUST_FOR": ["día"]}),
    ],
)
def test_running_each_cell_twice_changes_nothing(lesson, make, target, settings):
    once, twice = (run(lesson, make(), target, times=n, **settings) for n in (1, 2))
    assert twice.report == once.report
    assert lesson == EFFECT or twice.pair == once.pair
