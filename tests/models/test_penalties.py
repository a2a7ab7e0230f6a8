import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge

from helpers import coefficient_path
from helpers.models import _paths
from tests.support import random_problem


@pytest.mark.parametrize("shape", [(80, 5), (20, 40), (30, 1)])
@pytest.mark.parametrize(("name", "model"), [("ridge", Ridge), ("lasso", Lasso)])
def test_each_row_is_scikit_learns_fit(shape, name, model):
    X, y = random_problem(0, *shape)
    path = coefficient_path(X + 5, y, [0.3, 30, 1], model=name)
    assert path.index.tolist() == [30, 1, 0.3]
    for alpha, slopes in path.iterrows():
        theirs = model(alpha=alpha, tol=1e-12, max_iter=10**6).fit(X + 5, y)
        assert_allclose(slopes, theirs.coef_, atol=5e-3 if name == "lasso" else 1e-10)


def test_bad_options_are_named():
    with pytest.raises(ValueError, match="above 0"):
        coefficient_path(*random_problem(0), [0, 1])
    with pytest.raises(ValueError, match="'lasso' or 'ridge'"):
        coefficient_path(*random_problem(0), [1], model="net")


def correlated(seed, n_rows=40, n_columns=70):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n_rows, n_columns)) + 4 * rng.normal(size=(n_rows, 1))
    X[:, -1] = X[:, 0]
    return X, rng.normal(size=n_rows)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(_paths, "_passes", lambda X: 1)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("l1_ratio", [1, 0.5])
@pytest.mark.parametrize("shape", [(40, 70), (200, 30)])
@pytest.mark.parametrize("seed", range(3))
def test_the_exact_solver_meets_the_conditions_for_a_minimum(impatient, seed, shape, l1_ratio):
    X, y = correlated(seed, *shape)
    X, y, alphas = X - X.mean(axis=0), y - y.mean(), np.geomspace(3, 1e-3, 12)
    path = _paths.net_slopes(*_paths.condense(X, y), alphas, l1_ratio, len(y))
    for alpha, slopes in zip(alphas, path, strict=True):
        pull = (y - X @ slopes) @ X / len(y) / alpha - (1 - l1_ratio) * slopes
        assert abs(pull).max() < l1_ratio + 1e-4
        assert_allclose(pull[slopes != 0], l1_ratio * np.sign(slopes[slopes != 0]), atol=1e-4)


@pytest.mark.filterwarnings("error")
def test_a_fit_that_crawls_is_started_from_its_path(impatient):
    X, y = correlated(0)
    model, alphas = Lasso(0.01), np.array([1, 0.1, 0.01, 0.001])
    _paths.fit_net(model, X, y, alphas)
    slow = Lasso(0.01, tol=1e-10, max_iter=10**6).fit(X, y)
    assert_allclose(model.predict(X), slow.predict(X), atol=1e-4)
    assert model.n_iter_ < 5 and not model.warm_start and model.max_iter >= 10**5
