"""Checks for exercises 12: choosing a model."""

from typing import Any

import numpy as np
import pandas as pd

from helpers import load_penguins
from helpers.exercises import Choice, Task
from helpers.exercises.samples import rmse, some_rows


def _gappy(rng: np.random.Generator) -> tuple[pd.Series, pd.Series]:
    train, test = pd.Series(rng.gamma(2, 10, 15)), pd.Series(rng.gamma(2, 30, 8))
    return train.mask(train.index % 5 == 0), test.mask(test.index % 3 == 0)


def _cv_curve(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    steps = np.arange(25)
    errors = 5 + 0.02 * (steps - rng.uniform(6, 12)) ** 2
    order = rng.permutation(25)
    return np.geomspace(0.001, 10, 25)[order], errors[order], np.linspace(0.1, 1.2, 25)[order]


def _tied(alphas: np.ndarray, errors: np.ndarray, ses: np.ndarray) -> np.ndarray:
    return alphas[errors <= errors.min() + ses[errors.argmin()]]


def _ridge_rmse(train: pd.DataFrame, test: pd.DataFrame, learn_from: pd.DataFrame) -> float:
    from sklearn.linear_model import Ridge

    from helpers import make_preprocessor

    columns = train.columns.drop("body_mass_g")
    prepare = make_preprocessor(learn_from[columns]).fit(learn_from[columns])
    ridge = Ridge(alpha=10).fit(prepare.transform(train[columns]), train["body_mass_g"])
    return rmse(test["body_mass_g"], ridge.predict(prepare.transform(test[columns])))


def _by_year(penguins: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    weighed = penguins.dropna(subset="body_mass_g")
    is_new = weighed.pop("year") == 2009
    return weighed[~is_new], weighed[is_new]


def _ridge_on(columns: pd.Index, train: pd.DataFrame) -> Any:
    from sklearn.linear_model import Ridge
    from sklearn.pipeline import make_pipeline

    from helpers import make_preprocessor

    model = make_pipeline(make_preprocessor(train[columns]), Ridge(alpha=10))
    return model.fit(train[columns], train["body_mass_g"])


EXERCISES = [
    Choice(
        id="12-which-to-report",
        solution="c",
        mistakes={
            "a": "The training score rewards memorizing. Least squares always wins it.",
            "b": "That lets the test rows choose. The winner's test score then includes "
            "its luck, and nothing is left to measure that.",
            "d": "The choice is right, but a score that was used to choose is a little "
            "flattering. That is what the test rows were kept for.",
        },
        hints=[
            "There are two jobs: choosing a model, and measuring the one you chose.",
            "The same rows cannot do both honestly.",
        ],
        takeaway="Cross-validation chooses, and the test set measures.",
    ),
    Task(
        id="12-fill-gaps",
        inputs=_gappy,
        solution=lambda train, test: np.nan_to_num(test, nan=np.nanmedian(train)),
        mistakes={
            "This is the test column's own median. A single new row would not have one.": (
                lambda train, test: test.fillna(test.median())
            ),
            "This median includes the test rows, which is a leak.": (
                lambda train, test: test.fillna(pd.concat([train, test]).median())
            ),
            "This fills with the mean. The median is asked for.": (
                lambda train, test: test.fillna(train.mean())
            ),
            "The gaps are still there. Keep what fillna returns, and use a median that "
            "skips gaps.": (lambda train, test: test),
            "This is the training column. Return the test column.": lambda train, test: (
                train.fillna(train.median())
            ),
        },
        hints=[
            "Which rows is a pipeline allowed to learn from?",
            "A Series has .median(), which skips gaps, and .fillna(value).",
        ],
    ),
    Task(
        id="12-cautious-alpha",
        inputs=_cv_curve,
        solution=lambda alphas, errors, ses: _tied(alphas, errors, ses).max(),
        mistakes={
            "This is the alpha with the lowest error. The rule goes further.": (
                lambda alphas, errors, ses: alphas[errors.argmin()]
            ),
            "This is the weakest penalty that ties. A simpler model has a larger alpha.": (
                lambda alphas, errors, ses: _tied(alphas, errors, ses).min()
            ),
            "This gives each alpha its own standard error. Use the best alpha's for all.": (
                lambda alphas, errors, ses: alphas[errors <= errors.min() + ses].max()
            ),
            "This takes the last alpha that ties, but they may come in any order.": (
                lambda alphas, errors, ses: _tied(alphas, errors, ses)[-1]
            ),
            "This takes the first alpha that ties, but they may come in any order.": (
                lambda alphas, errors, ses: _tied(alphas, errors, ses)[0]
            ),
            "This uses the smallest standard error. Use the one at the best alpha.": (
                lambda alphas, errors, ses: alphas[errors <= errors.min() + ses.min()].max()
            ),
        },
        hints=[
            "errors.argmin() is the position of the best alpha.",
            "The ceiling is the error at that position plus the standard error there.",
            "Of the alphas whose error is under the ceiling, take the largest.",
        ],
    ),
    Task(
        id="12-next-season-rmse",
        example=lambda: _by_year(load_penguins()),
        inputs=lambda rng: _by_year(some_rows(load_penguins(), rng)),
        solution=lambda train, test: _ridge_rmse(train, test, train),
        mistakes={
            "The preparation learned from the test rows too. Fit it on train alone.": (
                lambda train, test: _ridge_rmse(train, test, pd.concat([train, test]))
            ),
            "This drops the rows that have gaps. The pipeline can fill them.": (
                lambda train, test: _ridge_rmse(train.dropna(), test.dropna(), train.dropna())
            ),
            "This is the training error.": lambda train, test: _ridge_rmse(train, train, train),
            "This is the MSE. Take its square root.": (
                lambda train, test: _ridge_rmse(train, test, train) ** 2
            ),
            "The mass is among the predictors, so the model is handed the answer.": (
                lambda train, test: rmse(
                    test["body_mass_g"], _ridge_on(train.columns, train).predict(test)
                )
            ),
            "This is R², which is what a regressor's score method gives.": lambda train, test: (
                _ridge_on(train.columns.drop("body_mass_g"), train).score(
                    test, test["body_mass_g"]
                )
            ),
        },
        hints=[
            "Drop the response from the predictors before you build anything.",
            "make_pipeline(make_preprocessor(X), Ridge(alpha=10)) is the whole model.",
            "Fit it on train, and let it predict from test's raw columns.",
        ],
        advice="Is anything fitted to the test rows?",
        takeaway="On the last season's birds, the RMSE is {:.0f} g.",
    ),
]
