"""Two small regressors that scikit-learn lacks."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin, clone


class InOwnUnits(RegressorMixin, BaseEstimator):
    """Wrap a regressor so that its predictions can be taken as they are, and added up.

    A target that was never negative is never predicted to be. With ``log=True`` the
    regressor learns the log. Undoing a log gives a typical value, which is below the mean,
    so the result is scaled to make the training rows' predictions add up to their total.
    It is also capped at twice the largest target, since a log can run away.
    """

    def __init__(self, regressor: Any, log: bool = False):
        self.regressor, self.log = regressor, log

    def fit(self, X: Any, y: Any) -> Self:
        """Fit a copy of the regressor."""
        self.regressor_ = clone(self.regressor).fit(X, np.log(y) if self.log else y)
        self.floor_, self.cap_, self.factor_ = 0 if y.min() >= 0 else -np.inf, 2 * y.max(), 1
        if self.log:
            self.factor_ = y.sum() / self.predict(X).sum()
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Predict in the target's units."""
        fitted = self.regressor_.predict(X)
        if self.log:
            return self.factor_ * np.exp(fitted.clip(max=np.log(self.cap_)))
        return fitted.clip(self.floor_)


class CarryForward(RegressorMixin, BaseEstimator):
    """Predict the value at the nearest time seen, in the row's own series if it has one.

    For later rows that is the latest value. It takes the columns that a ``Cleaner`` makes.
    """

    def __init__(self, time: str, series: str | None = None):
        self.time, self.series = time, series

    def _keys(self, X: pd.DataFrame) -> pd.DataFrame:
        times = X[self.time if self.time in X else f"{self.time}: trend"]
        series = X[self.series].astype(object).map(str) if self.series in X else ""
        keys = pd.DataFrame({"time": times.fillna(-np.inf), "series": series})
        return keys.astype({"series": "str"}).reset_index(drop=True)

    def fit(self, X: pd.DataFrame, y: Any) -> Self:
        """Remember each series' value at each time."""
        rows = self._keys(X).assign(value=np.asarray(y, float))
        self.values_ = rows.groupby(["time", "series"], as_index=False)["value"].mean()
        self.otherwise_ = rows["value"][rows["time"] == rows["time"].max()].mean()
        return self

    def predict(self, X: pd.DataFrame) -> np.ndarray:
        """Look up each row's value. A new series gets the latest average."""
        rows = self._keys(X).sort_values("time")
        found = pd.merge_asof(rows, self.values_, on="time", by="series", direction="nearest")
        return (
            found["value"].set_axis(rows.index).sort_index().fillna(self.otherwise_).to_numpy()
        )
