"""Checks for exercises 13: from regression to machine learning."""

from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

from helpers import load_auto
from helpers.exercises import Choice, Task
from helpers.exercises.samples import points, rmse

_FEATURES = ["weight", "horsepower", "year"]


class _Clipper(TransformerMixin, BaseEstimator):
    def fit(self, X: np.ndarray, y: Any = None) -> Self:
        self.ends_ = np.percentile(X, [0, 100], axis=0)
        return self

    def transform(self, X: np.ndarray) -> np.ndarray:
        return np.minimum(np.maximum(X, self.ends_[0]), self.ends_[1])


class _Unchanging(_Clipper):
    def transform(self, X: np.ndarray) -> np.ndarray:
        return X


class _OneRange(_Clipper):
    def fit(self, X: np.ndarray, y: Any = None) -> Self:
        return super().fit(X.reshape(-1, 1))


class _NoReturn(_Clipper):
    def fit(self, X: np.ndarray, y: Any = None) -> Any:
        super().fit(X)


def _in_a_pipeline(transformer: type, train: np.ndarray, new: np.ndarray) -> object:
    returned = transformer().fit(train.copy())
    if not isinstance(returned, transformer):
        return ... if returned is ... else "something other than self from fit"
    return make_pipeline(transformer(), FunctionTransformer()).fit(train).transform(new)


def _cv_scores(
    cars: pd.DataFrame,
    k: int,
    *scaler: Any,
    shuffle: bool = True,
    scoring: str = "neg_root_mean_squared_error",
) -> np.ndarray:
    return -cross_val_score(
        make_pipeline(*scaler, KNeighborsRegressor(k)),
        cars[_FEATURES],
        cars["mpg"],
        cv=KFold(5, shuffle=True, random_state=0) if shuffle else 5,
        scoring=scoring,
    )


def _scaled(cars: pd.DataFrame) -> pd.DataFrame:
    return (cars[_FEATURES] / cars[_FEATURES].std()).join(cars["mpg"])


def _model_and_points(rng: np.random.Generator) -> tuple:
    model = KNeighborsRegressor(3) if rng.random() < 0.5 else LinearRegression()
    return model, *points(rng), *points(rng)


def _predict(model: Any, x: np.ndarray, y: np.ndarray, at: np.ndarray) -> np.ndarray:
    return model.fit(np.c_[x], y).predict(np.c_[at])


def _untied(cars: pd.DataFrame) -> pd.DataFrame:
    """Nudge each car by a hair, since no rule says which of two equal neighbours is nearer."""
    nudges = np.random.default_rng(0).uniform(0, 0.001, (len(cars), len(_FEATURES)))
    return cars.assign(**(cars[_FEATURES] + nudges))


EXERCISES = [
    Choice(
        id="13-kind-of-learning",
        solution="b",
        mistakes={
            "a": "The labels are digits, but bin 4 is not twice bin 2. They are names.",
            "c": "Unsupervised learning has no labels, and each of these photos has one.",
            "d": "Nothing here acts and then waits for a reward. The answers are given.",
        },
        hints=[
            "Does each example come with the right answer?",
            "Would the average of two of those answers mean anything?",
        ],
        takeaway="Labels that name categories make it classification.",
    ),
    Task(
        id="13-score-any-model",
        inputs=_model_and_points,
        solution=lambda model, x, y, x_new, y_new: rmse(y_new, _predict(model, x, y, x_new)),
        mistakes={
            "This is R², which is what a regressor's score method gives.": (
                lambda model, x, y, x_new, y_new: model.fit(np.c_[x], y).score(
                    np.c_[x_new], y_new
                )
            ),
            "This scores the training points.": (
                lambda model, x, y, x_new, y_new: rmse(y, _predict(model, x, y, x))
            ),
            "This is the MSE. Take its square root.": (
                lambda model, x, y, x_new, y_new: rmse(y_new, _predict(model, x, y, x_new)) ** 2
            ),
        },
        hints=[
            "scikit-learn wants X in two dimensions, even with one feature.",
            "x.reshape(-1, 1) makes one column. Both x and x_new need it, and y does not.",
        ],
    ),
    Task(
        id="13-RangeClipper",
        inputs=lambda rng: (rng.normal([0, 9], 1, (8, 2)), rng.normal([0, 9], 4, (6, 2))),
        probe=_in_a_pipeline,
        solution=_Clipper,
        mistakes={
            "The new rows come back unchanged. Are they clipped to their own range, "
            "instead of to the one that fit learned?": _Unchanging,
            "One range is used for the whole table. Each column needs its own.": _OneRange,
            "fit must end with `return self`, so that calls can be chained.": _NoReturn,
        },
        hints=[
            "In fit, store X.min(axis=0) and X.max(axis=0) on self.",
            "In transform, np.clip(X, low, high) does the rest.",
        ],
        takeaway="Your transformer works inside a pipeline.",
    ),
    Task(
        id="13-neighbours-rmse",
        example=lambda: (_untied(load_auto()), 5),
        inputs=lambda rng: (
            _untied(load_auto().sample(120, random_state=rng)),
            int(rng.integers(2, 9)),
        ),
        solution=lambda cars, k: _cv_scores(cars, k, StandardScaler()).mean(),
        mistakes={
            "Without scaling, weight in pounds swamps the other columns' distances.": (
                lambda cars, k: _cv_scores(cars, k).mean()
            ),
            "This is negative. scikit-learn flips the sign of errors, so flip it back.": (
                lambda cars, k: -_cv_scores(cars, k, StandardScaler()).mean()
            ),
            "These folds are not shuffled. Pass `folds` as cv.": (
                lambda cars, k: _cv_scores(cars, k, StandardScaler(), shuffle=False).mean()
            ),
            "The scaler saw the held-out rows. Put it inside the pipeline.": (
                lambda cars, k: _cv_scores(_scaled(cars), k).mean()
            ),
            "This scales each column by its range. Standardize it instead.": (
                lambda cars, k: _cv_scores(cars, k, MinMaxScaler()).mean()
            ),
            "This is the root of the mean MSE. Take each fold's root, and then the mean.": (
                lambda cars, k: np.sqrt(np.mean(_cv_scores(cars, k, StandardScaler()) ** 2))
            ),
            "This is the mean MSE. Each fold's needs its square root.": lambda cars, k: np.mean(
                _cv_scores(cars, k, StandardScaler()) ** 2
            ),
            "This is R², the default score. Pass scoring= to get the RMSE.": lambda cars, k: (
                -_cv_scores(cars, k, StandardScaler(), scoring="r2").mean()
            ),
        },
        hints=[
            "Put StandardScaler() and KNeighborsRegressor(k) in one pipeline.",
            'Pass cross_val_score cv=folds and scoring="neg_root_mean_squared_error".',
        ],
        takeaway="With all the cars and 5 neighbours, the RMSE is {:.1f} mpg.",
    ),
]
