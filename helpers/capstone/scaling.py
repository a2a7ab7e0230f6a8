"""Fit a model to a number or to its log, and predict in the number's own units."""

from typing import Any, Self

import numpy as np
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
