"""The capstone's helpers, one at a time."""

from contextlib import suppress

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from helpers import capstone, plots
from helpers.capstone import (
    Plan,
    digits,
    figures,
    find_leaks,
    strengths,
    tidy,
    unfamiliar,
)
from own_data import tidying
from own_data.saving import save
from tests.capstone import worlds


@pytest.fixture
def shops():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"area": rng.normal(500, 200, 200), "kind": rng.choice(list("aab"), 200)}
    )
    return table.assign(
        y=0.02 * table["area"] + 3 * (table["kind"] == "b") + rng.normal(size=200)
    )


def leaks_in(table):
    return find_leaks(table, "y", strengths(table, "y"))[0]


def test_tidy_names_all_that_it_drops(shops):
    messy = shops.assign(
        row=range(1, 201),
        ticket_stub=range(1001, 1201),
        CustomerID=np.arange(200) * 37 % 1009,
        email=[f"{k}@x" for k in range(200)],
        same=1,
        copy=shops["area"],
        year=range(1800, 2000),
        paid=np.arange(200) * 37 % 1013,
        promo=np.where(shops.index % 3, None, "x"),
        kind=shops["kind"].mask(shops.index < 9, shops["kind"].str.upper()),
    )
    messy.loc[:2, "y"] = np.nan
    table, notes = tidy(messy, "y")
    dropped = set(messy) - set(table)
    assert dropped == {"row", "ticket_stub", "CustomerID", "email", "same", "copy"}
    assert all(repr(name) in " ".join(notes) for name in [*dropped, "promo", "kind"])
    assert (
        len(table) == 197 and set(table["kind"]) == {"a", "b"} and table["promo"].nunique() == 2
    )
    assert "row" in tidy(messy, "y", keep=["row"])[0]


@pytest.mark.parametrize("step", [1, 2.5, 10])
def test_an_evenly_spaced_dose_is_a_predictor_and_no_leak(shops, step):
    table = shops.assign(dose=step * (shops.index + 1), y=shops["y"] + shops.index)
    assert "dose" in tidy(table, "y")[0] and leaks_in(table) == []


def test_the_row_number_of_a_sorted_file_is_not_used(shops):
    table = shops.sort_values("y").assign(line=range(200))
    assert leaks_in(tidy(table, "y")[0]) == ["line"]


def test_duplicates_are_counted_before_identifiers_go(shops):
    coarse = shops.assign(area=shops["area"] // 300, y=shops["y"] // 5, id=range(200))
    assert not any("rows" in note for note in tidy(coarse, "y")[1])
    table, notes = tidy(pd.concat([coarse, coarse[:7]]), "y")
    assert len(table) == 200 and "Left out 7 rows, copied" in notes[0]


def test_a_large_table_is_sampled_aloud(shops, monkeypatch):
    monkeypatch.setattr(tidying, "MAX_ROWS", 50)
    table, notes = tidy(shops, "y")
    assert len(table) == 50 and "random 50 of the 200" in notes[0]


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("Area ", "Did you mean 'area'"),
        ("three", "text with 3 values"),
        ("rare", "only 2 rows"),
    ],
)
def test_an_unusable_target_is_named(shops, target, message):
    with pytest.raises(ValueError, match=message):
        capstone.require_target(
            shops.assign(three=list("xyzz") * 50, rare=shops.index < 2), target
        )


@pytest.mark.parametrize(
    ("values", "points_on"),
    [
        ([0, 0, 1, 7], True),
        ([1, 2, 3, 3], True),
        (list("xyzz"), True),
        ([0, 1, 1, 1], False),
        ([0, 1.5, 2, 7], False),
        ([900, 950, 1200, 1900], False),
    ],
)
def test_a_count_or_three_classes_are_pointed_to_lesson_20(values, points_on, monkeypatch):
    shown = []
    monkeypatch.setattr("own_data.settings.display", lambda note: shown.append(note.data))
    with suppress(ValueError):
        capstone.require_target(pd.DataFrame({"y": values * 20}), "y")
    assert ("(20_counts_and_classes.ipynb)" in "".join(shown)) == points_on


@pytest.mark.parametrize("flip", [False, True])
def test_the_leak_screen_treats_both_outcomes_alike(flip):
    rng = np.random.default_rng(0)
    y = rng.random(2000) < 0.2
    table = pd.DataFrame(
        {
            "late": rng.poisson(np.where(y, 1.5, 0.1)),
            "share": 3.3 * y + rng.normal(size=2000),
            "word": np.where(y, "n", "y"),
            "filled": np.where(y, rng.random(2000), np.nan),
            "y": (y ^ flip).astype(int),
        }
    )
    assert set(leaks_in(table)) == {"share", "word", "filled"}
    assert strengths(table, "y")["share"] == pytest.approx(roc_auc_score(y, table["share"]))


def test_a_column_filled_in_for_some_of_one_outcome_is_a_leak():
    y = np.arange(400) % 4 == 0
    reason = np.where(y & (np.arange(400) < 200), "moved", None)
    fluke = np.where(np.isin(np.arange(400), [1, 2, 3]), 1.5, np.nan)
    assert leaks_in(pd.DataFrame({"reason": reason, "fluke": fluke, "y": 1 * y})) == ["reason"]


def test_a_test_without_events_proves_nothing():
    tested = pd.DataFrame({"actual": [0] * 198 + [1] * 2, "kind": "rows"})
    tested["prediction"] = 0.01 + 0.9 * tested["actual"]
    rivals = pd.DataFrame({"the average": 0.05}, tested.index)
    wins, [said] = capstone.verdict(capstone.leads(tested, rivals, lambda a, b: (a - b) ** 2))
    assert not wins and "too few cases" in said


@pytest.mark.parametrize(
    "seen", [["no", "yes"], [None, "x"], [False, True], [0, 1], ["FALSE", "TRUE"], ["N", "Y"]]
)
def test_every_spelling_of_yes_and_no_reads_alike(seen):
    cleaner = capstone.Cleaner().fit(pd.DataFrame({"paid": seen}))
    no, yes = cleaner.transform(pd.DataFrame({"paid": seen}))["paid"]
    typed = pd.DataFrame({"paid": ["Yes", "TRUE", "1", "x", "no", "False", 0]})
    assert no != yes and cleaner.transform(typed)["paid"].tolist() == [yes] * 4 + [no] * 3


def test_new_rows_in_another_unit_or_none_at_all_are_refused(tmp_path):
    for name, unit in {"old": "kg", "new": "lb"}.items():
        (tmp_path / f"{name}.csv").write_text(f"weight,age\n70 {unit},31\n82 {unit},45\n")
    old = capstone.load(tmp_path / "old.csv")
    cleaner = capstone.Cleaner().fit(old)
    assert capstone.load_new(tmp_path / "old.csv", cleaner, like=old).equals(old)
    with pytest.raises(ValueError, match="'weight' is in 'lb', but DATA has it in 'kg'"):
        capstone.load_new(tmp_path / "new.csv", cleaner, like=old)
    with pytest.raises(ValueError, match="no rows to predict"):
        capstone.load_new(old[:0], cleaner, like=old)


def test_a_date_of_birth_is_no_time_and_named_months_are_no_units(shops):
    assert Plan(shops.assign(DOB=worlds.days(200)), "y").time is None
    months = pd.date_range("2001", periods=200, freq="MS")
    table = shops.assign(
        year=months.year, month=months.month_name(), y=shops["y"] + months.month
    )
    plan = Plan(table.sample(frac=1, random_state=0), "y")
    assert plan.group is None and plan.table.index.is_monotonic_increasing


def test_a_curved_copy_of_a_number_is_a_leak(shops):
    assert leaks_in(shops.assign(fee=np.exp(shops["y"]))) == ["fee"]


def panel(n_units, n_times):
    rng = np.random.default_rng(0)
    grid = pd.MultiIndex.from_product([range(n_units), range(2000, 2000 + n_times)])
    table = grid.to_frame(index=False, name=["firm", "year"])
    return table.assign(x=rng.normal(size=len(table)), y=rng.normal(size=len(table)))


@given(st.integers(10, 25), st.integers(6, 20), st.integers(0, 99))
def test_no_fold_sees_the_future_or_a_unit_that_it_calls_new(n_units, n_times, seed):
    plan = Plan(panel(n_units, n_times).sample(frac=1, random_state=seed), "y")
    assert (plan.time, plan.group) == ("year", "firm")
    train, test = plan.split()
    pairs = [(train.iloc[fitted], train.iloc[held]) for fitted, held in plan.folds(train)]
    for seen, held in [(train, test), *pairs]:
        assert seen["year"].max() < held["year"].min()
        is_new = plan.kinds(held, seen) == "later rows of a new firm"
        assert is_new.any() and is_new.equals(~held["firm"].isin(seen["firm"]))


@pytest.mark.parametrize("n_units", [3, 12])
def test_last_time_is_the_rows_own_series(n_units):
    table = panel(n_units, 10)
    plan = Plan(table, "y")
    train, test = plan.split()
    last = plan.rivals(test, train)["same as last time"].dropna()
    assert len(last) and last.equals(table["y"].shift()[last.index])


def test_years_and_months_make_one_clock():
    table = (
        panel(12, 3).rename(columns={"firm": "Month"}).assign(Month=lambda t: t["Month"] + 1)
    )
    _, test = Plan(table, "y").split()
    assert set(test["year"]) == {2002} and test["Month"].min() == 5


def test_a_quantity_is_no_unit_and_a_model_year_is_no_time():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"age": rng.integers(18, 70, 900), "year": rng.integers(1995, 2020, 900)}
    )
    plan = Plan(table.assign(y=np.sin(table["age"] / 5) + rng.normal(0, 0.3, 900)), "y")
    assert plan.group is None and plan.time is None


def test_copies_stay_on_one_side_of_the_split():
    train, test = Plan(worlds.copied_noise(np.random.default_rng(0)), "y").split()
    assert not test["a"].isin(train["a"]).any()


def test_the_latest_value_is_carried_on_in_each_series():
    X = pd.DataFrame({"t": [1.0, 2, 1, 2], "shop": list("aabb")})
    model = capstone.CarryForward("t", "shop").fit(X, [10, 20, 30, 50])
    new = pd.DataFrame({"t": [9.0, 3, 5, 1], "shop": list("baza")})
    assert model.predict(new).tolist() == [50, 20, 35, 10]


def test_both_kinds_of_extrapolation_are_flagged(shops):
    X = shops.drop(columns="y").assign(twin=shops["area"] + np.sin(shops.index) * 20)
    assert unfamiliar(X[:1], X) == []
    assert len(unfamiliar(X[:1].assign(area=9999, kind="new"), X)) == 2
    assert "combined more oddly" in unfamiliar(X[:1].assign(area=300, twin=700), X)[0]


@pytest.mark.parametrize(
    ("value", "spread", "written"),
    [
        (19_876, None, "19,900"),
        (-0.012345, None, "-0.0123"),
        (2010.26, 3, "2,010.26"),
        (0, None, "0.00"),
    ],
)
def test_digits(value, spread, written):
    assert digits(value, spread) == written


def test_saving_replaces_only_our_own_untouched_files(tmp_path):
    path = tmp_path / "report.html"
    path.write_bytes(b"theirs")
    save(path, b"first")
    save(path, b"second")
    path.write_bytes(b"second, edited")
    save(path, b"third")
    assert [file.read_bytes() for file in sorted(tmp_path.glob("report*"))] == [
        b"theirs",
        b"second, edited",
        b"third",
    ]


def test_a_report_keeps_text_as_text(tmp_path):
    nasty = "<script>$a$ & b"
    memo = f"To:\n\nLimits: {nasty}\n\nA free paragraph."
    table = pd.DataFrame({nasty: [nasty]}, [nasty])
    capstone.write_report(
        tmp_path / "r.html", nasty, [nasty], memo, {nasty: [table], "Empty": []}
    )
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert page.count("&lt;script&gt;$a$ &amp; b") == 8 and "<script" not in page
    assert "A free paragraph." in page and "To:" not in page and "Empty" not in page


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize(
    "name", ["a very long name for a column, $5 to $10 " * 3, "販売価格" * 12]
)
def test_labels_stay_inside_the_figure_and_ticks_apart(name):
    y = pd.Series(np.random.default_rng(0).lognormal(12, 2, 300), name=name)
    tested = pd.DataFrame({"actual": y, "prediction": y / 2, "low": 0, "high": y, "kind": name})
    with plt.rc_context():
        plots.use_theme()
        drawn = (
            figures.overview(y, pd.Series({name: 0.5})),
            figures.hits_and_misses(tested, name),
        )
        for figure in drawn:
            figure.canvas.draw()
            assert figure.axes[0].get_xscale() == "log"
            for ax in figure.axes:
                assert all(
                    map(figure.bbox.padded(1).contains, *ax.get_tightbbox().get_points().T)
                )
                low, high = ax.get_xlim()
                ticks = [t for t in ax.get_xticklabels() if low <= t.get_position()[0] <= high]
                boxes = [tick.get_window_extent() for tick in ticks]
                assert len(boxes) > 1 and all(a.x1 < b.x0 for a, b in zip(boxes, boxes[1:]))
            plt.close(figure)
