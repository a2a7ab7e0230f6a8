"""Checks for exercises 09: measuring a model."""

import numpy as np
import pandas as pd

from helpers import fit_ols, load_ames
from helpers.exercises import Choice, Task
from helpers.exercises.samples import actual_and_predicted, predictors, rmse, split

_COLUMNS = ["Gr_Liv_Area", "Year_Built", "Garage_Cars"]


def _mae(actual: object, predicted: object) -> float:
    return np.abs(np.subtract(np.asarray(actual), np.asarray(predicted))).mean()


def _two_samples(rng: np.random.Generator) -> tuple:
    X, y = predictors(rng)
    return X[8:], y[8:], X[:8], y[:8]


def _log_price(train: pd.DataFrame, test: pd.DataFrame) -> np.ndarray:
    return fit_ols(train[_COLUMNS], np.log(train["Sale_Price"])).predict(test)


EXERCISES = [
    Choice(
        id="09-wide-ratio",
        solution="b",
        mistakes={
            "a": "If every miss were about the same size, the two would be nearly equal.",
            "c": "Overfitting shows as a gap between training and test scores. Both of "
            "these are test scores.",
            "d": "Both measures throw the signs away, so neither can show a direction.",
        },
        hints=[
            "Which misses does squaring exaggerate?",
            "Look again at the lesson's three bar charts.",
        ],
        takeaway="An RMSE far above the MAE points to a few large misses.",
    ),
    Task(
        id="09-mae-and-rmse",
        inputs=actual_and_predicted,
        solution=lambda y, predicted: (_mae(y, predicted), rmse(y, predicted)),
        mistakes={
            "The second number is the MSE, which is in squared units.": (
                lambda y, predicted: (_mae(y, predicted), rmse(y, predicted) ** 2)
            ),
            "The root was taken before the mean, which only undoes the square.": (
                lambda y, predicted: (_mae(y, predicted), _mae(y, predicted))
            ),
            "The first number averages misses that still have their signs.": (
                lambda y, predicted: (np.mean(y - predicted), rmse(y, predicted))
            ),
            "The RMSE divides by n after the root. The mean goes under it.": (
                lambda y, predicted: (
                    _mae(y, predicted),
                    rmse(y, predicted) / np.sqrt(len(y)),
                )
            ),
        },
        parts=("mae", "rmse"),
        hints=[
            "Each name is its recipe, read from right to left.",
            "RMSE: take the errors, square them, take the mean, take the root.",
        ],
    ),
    Task(
        id="09-held-out-rmse",
        inputs=_two_samples,
        solution=lambda X, y, X_new, y_new: rmse(y_new, fit_ols(X, y).predict(X_new)),
        mistakes={
            "This is the training error. Score the rows that the fit has not seen.": (
                lambda X, y, X_new, y_new: rmse(y, fit_ols(X, y).predict(X))
            ),
            "This fits the test rows and then scores them, so they are no test.": (
                lambda X, y, X_new, y_new: rmse(y_new, fit_ols(X_new, y_new).predict(X_new))
            ),
            "This is the MSE. Take its square root.": (
                lambda X, y, X_new, y_new: rmse(y_new, fit_ols(X, y).predict(X_new)) ** 2
            ),
            "The test rows helped to make this fit, which is a leak.": (
                lambda X, y, X_new, y_new: rmse(
                    y_new, fit_ols(np.r_[X, X_new], np.r_[y, y_new]).predict(X_new)
                )
            ),
            "This is the MAE. The RMSE squares the misses.": lambda X, y, X_new, y_new: _mae(
                y_new, fit_ols(X, y).predict(X_new)
            ),
        },
        hints=[
            "The fit may see only the two training arguments.",
            "Predict from X_test, and compare with y_test.",
        ],
    ),
    Task(
        id="09-log-model-mae",
        example=lambda: split(load_ames(), np.random.default_rng(0)),
        inputs=lambda rng: split(load_ames(), rng),
        solution=lambda train, test: _mae(test["Sale_Price"], np.exp(_log_price(train, test))),
        mistakes={
            "This is the MAE in logs. The question asks for dollars.": lambda train, test: _mae(
                np.log(test["Sale_Price"]), _log_price(train, test)
            ),
            "This compares dollars with logs. Undo the log of the predictions first.": (
                lambda train, test: _mae(test["Sale_Price"], _log_price(train, test))
            ),
            "This undoes the log after averaging. Do it to each prediction.": (
                lambda train, test: np.exp(
                    _mae(np.log(test["Sale_Price"]), _log_price(train, test))
                )
            ),
            "This fits the whole table, test rows and all, which is a leak. Fit `train`.": (
                lambda train, test: _mae(
                    test["Sale_Price"], np.exp(_log_price(load_ames(), test))
                )
            ),
            "This fits the price itself. Fit its log.": lambda train, test: _mae(
                test["Sale_Price"], fit_ols(train[_COLUMNS], train["Sale_Price"]).predict(test)
            ),
            "This is the error on the training rows.": lambda train, test: _mae(
                train["Sale_Price"], np.exp(_log_price(train, train))
            ),
        },
        hints=[
            'Fit np.log(train["Sale_Price"]) to the three columns.',
            "np.exp turns the test predictions back into dollars.",
        ],
        takeaway="On one split of all the houses, it is off by {:,.0f} dollars on average.",
    ),
]
