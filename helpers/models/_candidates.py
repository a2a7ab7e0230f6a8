"""The models that ``compare_models`` tries, and their errors at every alpha."""

from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge

from helpers.models._paths import MAX_ITERATIONS, condense, fit_net, net_slopes, ridge_slopes

N_ALPHAS = 30
_WEAKEST_LASSO = 1e-4, 2e-3  # for a tall table and a square one, as shares of the strongest
_RIDGE_RANGE = 100, 1e-6  # as shares of X's largest squared singular value
_EXACT_COPY = 1e-10  # LinearRegression's own tol discards faint but real directions
_ZERO = 1e-9  # a slope that moves y by less than this share of its spread


class Candidates:
    """The unfitted ``models``, and falling ``grids`` of alphas that suit these rows."""

    def __init__(self, Z: np.ndarray, y: np.ndarray):
        self.Z, self.y, self.spreads = Z, y, Z.std(axis=0)
        X, centred = condense(Z, y)
        all_zero = abs(centred @ X).max() / len(y) or 1.0  # lasso keeps nothing above this
        # The more rows there are per column, the weaker the best penalty may be.
        weakest = np.clip(max(_WEAKEST_LASSO) * Z.shape[1] / len(Z), *_WEAKEST_LASSO)
        lasso = all_zero * np.geomspace(1, weakest, N_ALPHAS)
        # Elastic net's two penalties respond differently to y's units. This mix is an
        # l1_ratio of 0.5 on a standardized y, whatever those units are.
        l1_ratio = y.std() / (1 + y.std())
        solver = {"max_iter": MAX_ITERATIONS, "precompute": len(Z) > Z.shape[1]}
        self.models: dict[str, Any] = {
            "baseline": DummyRegressor(),
            "OLS": LinearRegression(tol=_EXACT_COPY),
            "ridge": Ridge(),
            "lasso": Lasso(**solver),
            "elastic net": ElasticNet(l1_ratio=l1_ratio, **solver),
        }
        self.grids = {
            "ridge": np.linalg.norm(X, 2) ** 2 * np.geomspace(*_RIDGE_RANGE, N_ALPHAS),
            "lasso": lasso,
            "elastic net": lasso / l1_ratio,
        }

    def errors(
        self, Z: np.ndarray, y: np.ndarray, Z_held: np.ndarray, y_held: np.ndarray
    ) -> dict[str, np.ndarray]:
        """Fit each model to Z and y at each of its alphas, and return the held-out MSEs."""
        X, centred = condense(Z, y)
        ols = clone(self.models["OLS"]).set_params(fit_intercept=False)
        slopes = {
            "baseline": np.zeros((1, X.shape[1])),
            "OLS": ols.fit(X, centred).coef_[None],
            "ridge": ridge_slopes(X, centred, self.grids["ridge"]),
        }
        for name in "lasso", "elastic net":
            l1_ratio = self.models[name].l1_ratio
            slopes[name] = net_slopes(X, centred, self.grids[name], l1_ratio, len(y))
        Z_held, y_held = Z_held - Z.mean(axis=0), y_held - y.mean()
        return {name: ((b @ Z_held.T - y_held) ** 2).mean(axis=1) for name, b in slopes.items()}

    def fitted(self, name: str, alpha: float) -> Any:
        """Fit one model to all the training rows. Only a penalized one uses ``alpha``."""
        model = self.models[name]
        if name in self.grids:
            model.set_params(alpha=alpha)
        if isinstance(model, ElasticNet):
            fit_net(model, self.Z, self.y, self.grids[name])
            return model
        return model.fit(self.Z, self.y)

    def n_kept(self, model: Any) -> int:
        """Count a fitted model's slopes that are not zero."""
        moves = abs(getattr(model, "coef_", 0)) * self.spreads
        return int(np.count_nonzero(moves > _ZERO * self.y.std()))
