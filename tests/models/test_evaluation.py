import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_validate

from helpers import bias_variance, regression_metrics, validation_curve
from tests.support import random_problem


def test_metrics_agree_with_the_libraries():
    X, y = random_problem(0)
    fit = sm.OLS(y, sm.add_constant(X)).fit()
    scores = [
        metrics.mean_absolute_error,
        metrics.mean_squared_error,
        metrics.root_mean_squared_error,
        metrics.r2_score,
    ]
    theirs = [score(y, fit.fittedvalues) for score in scores] + [fit.rsquared_adj]
    assert_allclose(regression_metrics(y, fit.fittedvalues, n_predictors=3), theirs)


def test_metrics_never_pair_different_indexes(ads):
    with pytest.raises(ValueError, match="different indexes"):
        regression_metrics(ads["sales"], ads["sales"].sort_values())


def test_validation_curve_agrees_with_scikit_learn(ads):
    theirs = cross_validate(
        LinearRegression(),
        np.vander(ads["TV"] / 100, 4)[:, :-1],
        ads["sales"],
        cv=KFold(5, shuffle=True, random_state=3),
        scoring="neg_mean_squared_error",
        return_train_score=True,
    )
    ours = validation_curve(ads["TV"], ads["sales"], [1, 3], n_folds=5, seed=3)
    assert_allclose(ours.loc[3], [-theirs["train_score"].mean(), -theirs["test_score"].mean()])


def test_bias_and_variance_match_theory():
    x = np.linspace(-1, 1, 20)
    parts = bias_variance(np.square, x, [1, 2, 7], noise=0.3, n_samples=1500)
    assert_allclose(parts["variance"], 0.09 * (parts.index + 1) / 20, rtol=0.08)
    assert_allclose(parts["bias²"], [np.var(x**2), 0, 0], atol=1e-3)
    assert_allclose(parts["total"], parts["bias²"] + parts["variance"] + 0.09)


def test_metrics_that_have_no_meaning_are_not_given():
    assert np.isnan(regression_metrics([0.1] * 3, [1, 2, 3])["R²"])
    assert regression_metrics([1, 2, 3], [1, 2, 3], n_predictors=1)["adjusted R²"] == 1
    with pytest.raises(ValueError, match="need at least 4 rows"):
        regression_metrics([1, 2, 3], [1, 2, 3], n_predictors=2)
