"""Every function that takes X and y refuses bad input in the same words."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import helpers

X = pd.Series([1.0, 2, 4, 5, 7, 9], name="size")
Y = pd.Series([2.0, 3, 3, 6, 8, 9], name="price")


@pytest.mark.parametrize(
    "function", ["fit_ols", "bootstrap_ols", "gradient_descent", "influence"]
)
@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (X, Y[:5], "6 rows but y has 5"),
        (X.replace(4, np.nan), Y, "'size' has a missing value .* row 2"),
        (X.astype("Int64").mask(X == 4), Y, "'size' has a missing value .* row 2"),
        (X, Y.replace(6, np.inf), "'price' has an infinite value in row 3"),
        (X.astype(object).replace(5, "five"), Y, "'size' holds text: 'five' in row 3"),
        (pd.to_datetime(X), Y, "'size' holds datetime"),
        (X * 0 + 0.1, Y, "'size' is constant"),
        (X[:2], Y[:2], "Too few rows"),
        ([], [], "Too few rows"),
        (X, Y[::-1], "different indexes"),
        ({"size": X}, Y[::-1], "different indexes"),
        (X, {"price": Y[::-1]}, "different indexes"),
        ({"size": X, "age": Y[::-1]}, Y.to_numpy(), "size and age have different indexes"),
        (X.to_frame().to_dict(), Y[::-1], "different indexes"),
        ([row for _, row in X.to_frame().iterrows()], Y[::-1], "different indexes"),
        ("y ~ size", X.to_frame(), "Formulas are for statsmodels"),
        ("size", "price", r"pass table\['size'\]"),
        (X.to_frame().iloc[:, :0], Y, "X has no columns"),
        (X, Y.set_axis(range(1, 7)), "different indexes"),
        (X, pd.concat([X, Y], axis=1), "y has 2 columns"),
        (pd.concat([X, X], axis=1), Y, "More than one column is named 'size'"),
        (X.rename("Intercept"), Y, "named 'Intercept'"),
        (np.ones((6, 2, 2)), Y, "3 dimensions"),
        (X.to_numpy(), Y.to_numpy()[:5], "6 rows but y has 5"),
        (X.replace(4, np.nan).to_numpy(), Y.to_numpy(), "'x' has a missing value .* row 2"),
        (X.to_numpy(), np.c_[X, Y], "y has 2 columns"),
        (np.empty(0), np.empty(0), "Too few rows"),
    ],
)
def test_bad_input_is_named(function, x, y, message):
    with pytest.raises(ValueError, match=message):
        getattr(helpers, function)(x, y)


@pytest.mark.parametrize(
    "x",
    [
        X.to_frame(),
        X.to_numpy(),
        X.tolist(),
        X.astype("int8"),
        X.astype("float32"),
        X.astype(object),
    ],
)
def test_any_container_gives_the_same_fit(x):
    np.testing.assert_allclose(helpers.fit_ols(x, Y).params, np.polyfit(X, Y, 1)[::-1])


@pytest.mark.parametrize(
    "call",
    [
        lambda x, y: helpers.fit_polynomial(x, y, 1),
        lambda x, y: helpers.validation_curve(x, y, [1], n_folds=2),
        lambda x, y: helpers.regression_metrics(y, x),
        helpers.plots.scatter,
    ],
)
def test_where_one_column_is_wanted_two_are_refused(call):
    with pytest.raises(ValueError, match="has 2 columns. Pass a single column"):
        call({"a": X, "b": Y}, Y)
    with pytest.raises(ValueError, match="different indexes"):
        call({"a": X}, Y[::-1])


def test_results_carry_the_rows_labels_from_either_side():
    labelled = X.set_axis(list("abcdef"))
    for x, y in [(labelled, Y.tolist()), ({"x": labelled}, Y.tolist()), (Y.tolist(), labelled)]:
        fit, curve = helpers.fit_ols(x, y), helpers.fit_polynomial(x, y, 2)
        results = fit.resid, fit.fittedvalues, curve.resid, helpers.influence(x, y)
        assert all(result.index.equals(labelled.index) for result in results)


def test_unnamed_columns_are_numbered_from_one():
    assert helpers.fit_ols(np.c_[X, X**2], Y).params.index.tolist() == ["Intercept", "x1", "x2"]


def test_a_dict_of_values_follows_the_series_beside_it():
    mixed = helpers.fit_ols({"size": X[::-1], "square": (X**2).to_dict()}, Y[::-1])
    np.testing.assert_allclose(mixed.params, np.polyfit(X, Y, 2)[::-1])


@given(st.integers(0, 10**6), st.sampled_from([(9,), (9, 1), (9, 3)]))
def test_arrays_give_what_lists_do_and_are_left_alone(seed, shape):
    rng = np.random.default_rng(seed)
    x, y = rng.normal(size=shape), rng.normal(size=9)
    x.flags.writeable = y.flags.writeable = False
    quick, checked = helpers.fit_ols(x, y), helpers.fit_ols(x.tolist(), y.tolist())
    for name in "params", "bse", "resid":
        pd.testing.assert_series_equal(getattr(quick, name), getattr(checked, name))
    np.testing.assert_allclose(quick.predict(x), checked.predict(x.tolist()))
    with pytest.raises(ValueError, match="has 4 columns"):
        quick.predict(np.ones((2, 4)))
