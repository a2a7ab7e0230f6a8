import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.base import clone
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score

import helpers
from helpers import compare_models
from helpers.models import preprocessing

pytestmark = pytest.mark.filterwarnings("error")
MASS = "body_mass_g"
SCORES = ["train_r2", "cv_r2", "test_r2"]


@pytest.fixture
def penguins():
    birds = helpers.load_penguins()
    birds.loc[::7, "bill_length_mm"] = np.nan
    return birds


def test_scores_and_choices_match_a_plain_grid_search(penguins):
    result = compare_models(penguins, MASS, seed=3)
    X, y = penguins.drop(columns=MASS), penguins[MASS]
    train, test = result.train_rows, result.test_rows
    assert sorted([*train, *test]) == y.dropna().index.tolist()
    how = {"cv": KFold(5, shuffle=True, random_state=3), "scoring": "neg_mean_squared_error"}
    for name, pipeline in result.pipelines.items():
        row = result.table.loc[name]
        mse = -cross_val_score(pipeline, X.loc[train], y[train], **how).mean()
        assert row["cv_r2"] == pytest.approx(1 - mse / y[train].var(ddof=0), abs=5e-4)
        assert row["test_r2"] == pytest.approx(r2_score(y[test], pipeline.predict(X.loc[test])))
    grid = {"model__alpha": result.curves["ridge"].index.tolist()}
    search = GridSearchCV(result.pipelines["ridge"], grid, **how).fit(X.loc[train], y[train])
    assert search.best_params_["model__alpha"] == result.table.loc["ridge", "alpha"]
    assert_allclose(result.curves["ridge"]["mse"], -search.cv_results_["mean_test_score"])


def test_the_test_rows_choose_nothing(penguins):
    before = compare_models(penguins, MASS)
    changed = penguins.copy()
    changed.loc[before.test_rows, [MASS, "bill_depth_mm"]] *= -1000
    changed.loc[before.test_rows, "island"] = "seen only in the test rows"
    after = compare_models(changed, MASS)
    untested = ["train_r2", "cv_r2", "alpha", "n_kept"]
    assert after.table[untested].equals(before.table[untested]) and after.best == before.best
    assert np.isfinite(after.table["test_r2"]).all()
    for name, pipeline in before.pipelines.items():
        assert np.array_equal(
            pipeline.predict(penguins), after.pipelines[name].predict(penguins)
        )


def test_noise_with_more_columns_than_rows_does_not_beat_the_baseline():
    tables = [pd.DataFrame(np.random.default_rng(k).normal(size=(80, 200))) for k in range(6)]
    scores = sum(compare_models(table, 0).table[SCORES] for table in tables) / len(tables)
    assert scores.loc["OLS", "train_r2"] == pytest.approx(1)
    assert (scores["test_r2"] <= scores.loc["baseline", "test_r2"] + 0.02).all()
    assert (scores["cv_r2"] < 0.05).all()


@pytest.mark.parametrize("factor", [1e-9, 1e6])
def test_units_do_not_matter(penguins, factor):
    before = compare_models(penguins, MASS)
    penguins[MASS] = factor * (penguins[MASS] + 1e5)
    penguins["bill_depth_mm"] /= factor
    after = compare_models(penguins, MASS)
    assert_allclose(after.table[SCORES], before.table[SCORES], atol=1e-5)
    assert after.table["n_kept"].equals(before.table["n_kept"])


def test_a_penalty_rescues_few_houses_and_not_many_salaries():
    houses = helpers.load_ames().sample(300, random_state=27)
    houses["Sale_Price"] = np.log(houses["Sale_Price"])
    scores = compare_models(houses, "Sale_Price").table["test_r2"]
    assert scores[["OLS", "ridge", "lasso"]].tolist() == pytest.approx([0.5, 0.8, 0.8], abs=0.1)
    scores = compare_models(helpers.load_salaries()[:5000], "salary").table["test_r2"]
    assert np.ptp(scores.drop("baseline")) < 0.001


@pytest.mark.parametrize(
    ("name", "target"),
    [("advertising", "sales"), ("auto", "mpg"), ("ames", "Sale_Price"), ("credit", "Amount")],
)
def test_the_courses_tables_raise_no_warning(name, target):
    result = compare_models(getattr(helpers, f"load_{name}")(), target)
    assert result.table.loc[result.best, "test_r2"] > 0.5


def test_awkward_columns_are_taken_in_stride(penguins):
    awkward = penguins.convert_dtypes().assign(
        empty=np.nan,
        same=1,
        flag=penguins["sex"].eq("male").astype("boolean").mask(penguins["sex"].isna()),
        mixed=[1, "a", None, 2.5] * 86,
        island=penguins["island"].astype("category"),
    )
    assert compare_models(awkward, MASS).table.loc["OLS", "test_r2"] > 0.8


def test_progress_is_plain_lines(ads, capsys):
    compare_models(ads, "sales")
    assert capsys.readouterr().out == ""
    compare_models(ads, "sales", progress=True)
    assert capsys.readouterr().out.splitlines() == [f"Fold {k} of 5…" for k in range(1, 6)]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: t.rename(columns={"sales": "Sales"}), "Did you mean 'Sales'"),
        (lambda t: t[:8], "Too few rows"),
        (lambda t: t[:0], "Too few rows"),
        (lambda t: t[["sales"]], "no column but"),
        (lambda t: t.assign(sales="many"), "holds text"),
        (lambda t: t.assign(sales=1), "'sales' is constant"),
        (lambda t: t.assign(TV=1, radio=2, newspaper=3), "Every predictor is constant"),
        (
            lambda t: t.replace({"TV": {230.1: np.inf}}),
            "'TV' has an infinite value in row 1\\.",
        ),
        (lambda t: t.assign(day=pd.Timestamp("2020-01-01")), "'day' holds dates"),
    ],
)
def test_bad_input_is_named(ads, spoil, message):
    with pytest.raises(ValueError, match=message):
        compare_models(spoil(ads), "sales")


def test_a_table_past_the_limit_is_refused(ads, monkeypatch):
    monkeypatch.setattr(preprocessing, "MAX_CELLS", 300)
    with pytest.raises(ValueError, match=r"past the limit.*sample\(60\)"):
        compare_models(ads.assign(kind=["a", None] * 100), "sales")


def test_the_best_model_is_the_best_by_cross_validation_and_not_on_the_test(ads):
    # On test rows where the budgets mean nothing, the baseline scores highest.
    result = compare_models(ads, "sales", test=ads.assign(sales=ads["sales"].to_numpy()[::-1]))
    assert result.table["test_r2"].idxmax() == "baseline"
    assert result.best == result.table["cv_r2"].idxmax() != "baseline"
    assert result.train_rows.equals(ads.index)


@pytest.mark.parametrize(
    "store",
    [
        lambda x: x.astype(object),
        lambda x: x.astype("str"),
        lambda x: x.astype("str").fillna("?"),
        lambda x: x.astype(object).fillna(" NA"),
    ],
)
@pytest.mark.parametrize("name", ["bill_length_mm", "year"])
def test_numbers_are_numbers_however_they_are_stored(penguins, name, store):
    stored = penguins.assign(**{name: store(penguins[name])})
    assert_allclose(compare_models(stored, MASS).table, compare_models(penguins, MASS).table)


def test_codes_stay_categories_and_strays_are_named(ads):
    codes = pd.DataFrame({"zip": ["02134", "90210"], "rooms": ["1", "3+"], "store": ["7", "8"]})
    codes = codes.astype({"store": "category"})
    assert helpers.make_preprocessor(codes).fit_transform(codes).shape == (2, 6)
    typed = ads["TV"].astype("str")
    for spoilt, cell in [
        (typed.mask(ads.index == 9, "lots"), "'lots' in row 9"),
        ("$" + typed, "'."),
    ]:
        with pytest.raises(ValueError, match=f"'TV' looks like numbers, but has {cell}"):
            compare_models(ads.assign(TV=spoilt), "sales")


@pytest.mark.parametrize("wrap", [pd.Series, np.array, list, pd.DataFrame])
def test_x_and_y_in_place_of_a_table_and_a_name_is_explained(ads, wrap):
    with pytest.raises(ValueError, match="not X and y"):
        compare_models(ads.drop(columns="sales"), wrap(ads["sales"]))


def test_gaps_get_the_median_and_rare_levels_share_a_dummy():
    X = pd.DataFrame({"x": [1, 2, 9, np.nan], "kind": ["a", None, "a", "b"]})
    prepare = helpers.make_preprocessor(X).fit(X)
    assert prepare.get_feature_names_out().tolist() == ["x", "kind_a", "kind_b", "kind_missing"]
    assert_allclose(prepare.transform(X)[:, 0], stats.zscore([1, 2, 9, 2]))
    assert prepare.transform(X.assign(kind="new"))[:, 1:].sum() == 0
    many = pd.DataFrame({"town": [f"t{k}" for k in range(80)]})
    assert helpers.make_preprocessor(many).fit_transform(many).shape == (80, 50)


def test_the_rest_of_the_table_is_what_it_says(penguins):
    result = compare_models(penguins, MASS, seed=3)
    X, y = penguins.drop(columns=MASS), penguins[MASS]
    train, test = result.train_rows, result.test_rows
    assert len(test) / len(penguins) == pytest.approx(0.2, abs=0.01)
    how = {"cv": KFold(5, shuffle=True, random_state=3), "scoring": "neg_mean_squared_error"}
    for name, pipeline in result.pipelines.items():
        row, misses = result.table.loc[name], y[test] - pipeline.predict(X.loc[test])
        by_fold = cross_val_score(pipeline, X.loc[train], y[train], **how)
        assert row["cv_se"] == pytest.approx(
            stats.sem(by_fold) / y[train].var(ddof=0), rel=0.01
        )
        assert row["test_rmse"] == pytest.approx(np.sqrt(np.mean(misses**2)))
        assert row["train_r2"] == pytest.approx(pipeline.score(X.loc[train], y[train]))
        assert row["n_kept"] == np.count_nonzero(getattr(pipeline[-1], "coef_", 0))
    for name in "lasso", "elastic net":  # each grid starts where the last slope reaches zero
        first, second = (
            clone(result.pipelines[name])
            .set_params(model__alpha=alpha)
            .fit(X.loc[train], y[train])
            for alpha in result.curves[name].index[:2]
        )
        assert abs(first[-1].coef_).max() < 1e-6 < abs(second[-1].coef_).max()
    assert f"Best by cross-validation: {result.best}." in repr(result)


def test_the_grids_run_from_no_model_to_nearly_least_squares(ads):
    result = compare_models(ads, "sales")
    error = (1 - result.table["cv_r2"]) * ads["sales"][result.train_rows].var(ddof=0)
    for curve in result.curves.values():
        assert curve.index.is_monotonic_decreasing
        assert curve["mse"].iloc[0] == pytest.approx(error["baseline"], rel=0.05)
        assert curve["mse"].iloc[-1] == pytest.approx(error["OLS"], rel=0.001)


@pytest.mark.parametrize("names", [["x", "kind"], [7, 0]])
def test_columns_are_found_whatever_they_are_called(names):
    X = pd.DataFrame(dict(zip(names, [[1, 3], ["a", "b"]])))
    prepared = helpers.make_preprocessor(X).fit_transform(X)
    assert prepared.tolist() == [[-1, 1, 0], [1, 0, 1]]


def test_the_smallest_table_that_is_taken(ads):
    table = ads[["TV", "sales"]]
    assert compare_models(table[:10], "sales", test=table[10:12]).table.shape == (5, 7)
    for train, test in (table[:9], table[10:12]), (table[:10], table[10:11]):
        with pytest.raises(ValueError, match="At least 10 and 2"):
            compare_models(train, "sales", test=test)


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["1", "2", "unknown"], "numbers"),
        ([f"{k}\xa0" for k in range(30)], "numbers"),
        (["K", *map(str, range(1, 13))], "levels"),
        (["3.1", "3.10"], "levels"),
        ([f"A{k}" for k in range(30)], "levels"),
        (["0950", *map(str, range(1000, 1030))], "has '0950'"),
        *(
            ([form.format(k) for k in range(30)], "looks like")
            for form in ("{}%", "{} kg", "−{}")
        ),
        (list(pd.date_range("2020", periods=3).date), "holds dates"),
    ],
)
def test_what_a_column_of_text_is_taken_for(cells, kind):
    X = pd.DataFrame({"x": cells})
    if kind in ("numbers", "levels"):
        taken = {
            name: columns for name, _, columns in helpers.make_preprocessor(X).transformers
        }
        assert taken[kind] == ["x"]
    else:
        with pytest.raises(ValueError, match=kind):
            helpers.make_preprocessor(X)


def test_a_columns_kind_does_not_depend_on_the_split():
    table = pd.DataFrame({"zip": ["10001", "20134", "90210"] * 9, "y": [1, 9, 2] * 9})
    test = table[:3].assign(zip=["10001", "20134", "02134"])
    assert compare_models(table, "y", test=test).table.loc["OLS", "train_r2"] == pytest.approx(
        1
    )
    coded = compare_models(table.astype({"zip": "category"}), "y", test=table[:3])
    assert coded.table.loc["OLS", "test_r2"] == pytest.approx(1)


def test_a_gap_in_new_rows_does_not_hide_the_other_rows_codes():
    prepare = helpers.make_preprocessor(
        X := pd.DataFrame({"store": [1, 4]}, dtype="category")
    ).fit(X)
    assert prepare.transform(pd.DataFrame({"store": [4, np.nan]})).tolist() == [[0, 1], [0, 0]]
