"""Lesson 15 runs on tables that no lesson uses, with only DATA and TARGET changed."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn import datasets as sklearn_data
from statsmodels import datasets

from helpers import plots
from tests.support import LESSONS, code_cells, numbered, read


def statsmodels_table(name):
    return lambda: getattr(datasets, name).load_pandas().data


def sklearn_table(name):
    return lambda: getattr(sklearn_data, f"load_{name}")(as_frame=True).frame


def messy(n_rows=400):
    rng = np.random.default_rng(0)
    size = rng.gamma(4, 20, n_rows)
    price = 50 * size * rng.lognormal(0, 0.3, n_rows)
    return pd.DataFrame(
        {
            "order id": range(7000, 7000 + n_rows),
            "día": pd.Timestamp("2020-01-01")
            + pd.to_timedelta(rng.integers(999, size=n_rows), "D"),
            "size (m²) $_$": np.where(rng.random(n_rows) < 0.1, np.nan, size),
            "street": [f"street {k}" for k in rng.zipf(1.3, n_rows) % 150],
            "rare": np.where(np.arange(n_rows) == 3, "once", "usual"),
            "country": "PT",
            "commission": 0.03 * price,
            "prix $ à $": np.where(np.arange(n_rows) % 15 == 0, np.nan, price),
        }
    )


def wide():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 300))).add_prefix("g")
    return table.assign(
        y=table["g0"] + table["g1"], sick=np.where(table["g2"] > 0, "yes", "no")
    )


TABLES = {
    "diabetes": (sklearn_table("diabetes"), "target", "beats the baseline"),
    "breast cancer": (sklearn_table("breast_cancer"), "target", "logistic path"),
    "wine": (sklearn_table("wine"), "alcohol", "least-squares path"),
    "stackloss": (statsmodels_table("stackloss"), "STACKLOSS", "small test set"),
    "spector": (statsmodels_table("spector"), "GRADE", "Odds ratio"),
    "grunfeld": (statsmodels_table("grunfeld"), "invest", "firm: "),
    "engel": (statsmodels_table("engel"), "foodexp", "income: +100"),
    "anes96": (statsmodels_table("anes96"), "vote", "beats the baseline"),
    "fair": (statsmodels_table("fair"), "affairs", "repeat another"),
    "co2": (lambda: statsmodels_table("co2")().reset_index(names="day"), "co2", "Dates became"),
    "messy": (messy, "prix $ à $", "Dropped 'commission' as a likely leak"),
    "30 rows": (lambda: messy(30), "prix $ à $", "'order id'"),
    "300,000 rows": (lambda: messy(300_000), "prix $ à $", "Took a random"),
    "wide": (wide, "y", "Short model"),
    "wide, yes or no": (wide, "sick", "Dropped 'g2'"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", TABLES)
def test_the_capstone_runs_on(name, tmp_path, capsys, monkeypatch):
    make, target, expected = TABLES[name]
    make().to_csv(tmp_path / "mine.csv", index=False)
    monkeypatch.setattr(plots.display, "display", lambda *_, **__: None)
    parameters, *cells = code_cells(read(numbered(LESSONS, "15")))
    assert parameters.metadata.tags == ["parameters"]
    namespace = {"DATA": str(tmp_path / "mine.csv"), "TARGET": target}
    with plt.rc_context():
        for cell in cells:
            exec(cell.source, namespace)
    said = capsys.readouterr().out
    assert expected in said
    assert "extrapolation" in said.lower()
    assert not {"nan", "inf"} & set(
        said.replace(",", " ").replace("[", " ").replace("]", " ").split()
    )
