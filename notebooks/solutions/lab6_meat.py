"""Checks for lab 6: can light replace the chemist?"""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import KFold

from helpers import OLSFit, fit_ols, vif
from helpers.exercises import Choice, Plot, Table, Value
from helpers.exercises.samples import either_side, rmse

_ALPHAS = [1e-7, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1, 10]
_CHANNELS = np.arange(1, 101)


def _parts(t: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    return t[:-50], t[-50:]


def _X(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.drop(columns="fat")


def _scaled(rows: pd.DataFrame, like: pd.DataFrame) -> np.ndarray:
    X, known = _X(rows).to_numpy(), _X(like).to_numpy()
    return (X - known.mean(axis=0)) / known.std(axis=0)


def _ridge(train: pd.DataFrame, alpha: float) -> Any:
    return Ridge(alpha).fit(_scaled(train, train), train["fat"])


def _misses(train: pd.DataFrame, test: pd.DataFrame, alpha: float = 0.001) -> pd.Series:
    return test["fat"] - _ridge(train, alpha).predict(_scaled(test, train))


def _size(misses: Any) -> float:
    return np.sqrt(np.mean(misses**2))


def _tuned(train: pd.DataFrame, dealer: KFold | None = None) -> pd.DataFrame:
    """Return the RMSE of each fold, in a column for each alpha. One fit serves them all."""
    errors = []
    for seen, held in (dealer or KFold(5, shuffle=True, random_state=0)).split(train):
        old, new = train.iloc[seen], train.iloc[held]
        fats = np.repeat(old[["fat"]].to_numpy(), len(_ALPHAS), axis=1)
        ridges = Ridge(np.array(_ALPHAS)).fit(_scaled(old, old), fats)
        misses = new[["fat"]].to_numpy() - ridges.predict(_scaled(new, old))
        errors.append(np.sqrt(np.mean(misses**2, axis=0)))
    return pd.DataFrame(errors, columns=_ALPHAS)


def _best(errors: pd.Series) -> tuple[float, float]:
    return errors.idxmin(), errors.min()


def _by_alpha(train: pd.DataFrame, test: pd.DataFrame) -> pd.Series:
    return pd.Series({alpha: _size(_misses(train, test, alpha)) for alpha in _ALPHAS})


def _r(train: pd.DataFrame) -> pd.Series:
    return _X(train).corrwith(train["fat"]).abs()


def _least_squares(train: pd.DataFrame, test: pd.DataFrame, columns: Any = None) -> float:
    X = _X(train) if columns is None else train[columns]
    return rmse(test["fat"], fit_ols(X, train["fat"]).predict(test))


def _truncated(train: pd.DataFrame, test: pd.DataFrame) -> list[float]:
    fit = LinearRegression().fit(_X(train), train["fat"])
    return [rmse(rows["fat"], fit.predict(_X(rows))) for rows in (train, test)]


def _picks(half: pd.DataFrame) -> set[int]:
    lasso = Lasso(alpha=0.2, max_iter=50_000, precompute=True).fit(
        _scaled(half, half), half["fat"]
    )
    return set(_CHANNELS[lasso.coef_ != 0])


def _neighbours_stand_in(t: pd.DataFrame) -> bool:
    first, second = _picks(_parts(t)[0][::2]), _picks(_parts(t)[0][1::2])
    regions = set(range(5, 21)), set(range(38, 44))
    return first != second and all(
        picks & region for picks in (first, second) for region in regions
    )


def _has_a_clear_winner(t: pd.DataFrame) -> bool:
    best, second = _tuned(_parts(t)[0]).mean().nsmallest(2)
    return second > 1.003 * best


def _lean(t: pd.DataFrame) -> pd.DataFrame:
    return t[-50:].query("fat < 15")


def _on_lean(t: pd.DataFrame, new_like: pd.DataFrame, old_like: pd.DataFrame) -> float:
    """Score the lean rows, with each side scaled by the rows that are named for it."""
    ridge = Ridge(0.001).fit(_scaled(t[:-50], old_like), t[:-50]["fat"])
    return rmse(_lean(t)["fat"], ridge.predict(_scaled(_lean(t), new_like)))


def _margin(t: pd.DataFrame) -> float:
    return abs(_misses(*_parts(t))).quantile(0.9)


def _both(t: pd.DataFrame) -> list[float]:
    return [_least_squares(_parts(t)[0], rows) for rows in _parts(t)]


def _nonsense(t: pd.DataFrame) -> OLSFit:
    train = _parts(t)[0]
    return fit_ols(_X(train), np.random.default_rng(0).permutation(train["fat"]))


TABLE = Table(
    file="lab6_meat.csv",
    n_rows=172,
    findings={
        "It will do for sorting, but not for labels.": lambda t: 2.5 < _margin(t) < 5.5,
        "Least squares overfits.": lambda t: (
            _least_squares(*_parts(t)) > 1.3 * _size(_misses(*_parts(t)))
        ),
        "One alpha wins.": _has_a_clear_winner,
        "Lasso's picks differ, by neighbours.": _neighbours_stand_in,
    },
)

EXERCISES = [
    Value(
        id="lab6-best-alone",
        solution=lambda t: _r(_parts(t)[0]).max() ** 2,
        mistakes={
            "This is the correlation. How does R² relate to it?": lambda t: _r(
                _parts(t)[0]
            ).max(),
            "This uses the test rows too.": lambda t: _r(t).max() ** 2,
            "This is the fat's correlation with itself. Leave it out.": lambda t: 1,
            "This is the channel's name. Its R² is wanted.": lambda t: _r(
                _parts(t)[0]
            ).idxmax(),
        },
        hints=[
            "With one predictor, R² and r are closely related.",
            'train[channels].corrwith(train["fat"]) gives all the correlations at once.',
        ],
        takeaway="The best single channel has an R² of {:.2f}.",
    ),
    Value(
        id="lab6-own-share",
        solution=lambda t: 1 / vif(_parts(t)[0][["c40", "c41", "c42"]])["c41"],
        mistakes={
            "This is the VIF itself. Turn it over.": lambda t: vif(
                _parts(t)[0][["c40", "c41", "c42"]]
            )["c41"],
            "This is the share that the neighbours do predict.": lambda t: (
                1 - 1 / vif(_parts(t)[0][["c40", "c41", "c42"]])["c41"]
            ),
            "This predicts it from all the other channels. Use just the two.": lambda t: (
                1 / vif(_X(_parts(t)[0]))["c41"]
            ),
            "This uses the test rows too.": lambda t: 1 / vif(t[["c40", "c41", "c42"]])["c41"],
        },
        hints=[
            "The fat plays no part. c41 is the response here.",
            "Fit it to its two neighbours, and see what R² leaves over.",
        ],
        takeaway="Its own share is {:.1e}.",
    ),
    Value(
        id="lab6-ols-errors",
        solution=lambda t: (*_both(t), _nonsense(t).rsquared),
        parts=("train", "test", "nonsense"),
        mistakes={
            "LinearRegression silently drops faint directions, which acts as a penalty "
            "here. Use fit_ols.": (
                lambda t: (
                    *_truncated(*_parts(t)),
                    _nonsense(t).rsquared,
                )
            ),
            "The test rows helped to make this fit, which is a leak.": lambda t: (
                *(_least_squares(t, rows) for rows in _parts(t)),
                _nonsense(t).rsquared,
            ),
            "The third is the RMSE of the nonsense. Its R² is wanted.": lambda t: (
                *_both(t),
                np.sqrt(np.mean(_nonsense(t).resid ** 2)),
            ),
        },
        hints=[
            "Fit once, to train[channels].",
            "Predict for each set of rows, and score each against its own fat.",
            "permutation takes the column, and returns its values in another order.",
        ],
        takeaway="The RMSE is {:.2f} on the training rows, and {:.2f} on the test rows. "
        "Nonsense gets an R² of {:.2f}.",
    ),
    Plot(
        id="lab6-slopes-plot",
        solution=lambda t: (_CHANNELS, _ridge(_parts(t)[0], 1).coef_),
        mistakes={
            "The channels are counted from 0 here. They run from 1 to 100.": lambda t: (
                _CHANNELS - 1,
                _ridge(_parts(t)[0], 1).coef_,
            ),
            "These slopes are for the raw channels. Standardize them first.": lambda t: (
                _CHANNELS,
                Ridge(1).fit(_X(_parts(t)[0]), _parts(t)[0]["fat"]).coef_,
            ),
            "This fit has seen the test rows too.": lambda t: (_CHANNELS, _ridge(t, 1).coef_),
        },
        hints=[
            "A fitted Ridge keeps its slopes in coef_. In a pipeline, it is model[-1].",
            "plots.panels() gives empty axes, which have a plot method.",
        ],
        takeaway="Alike columns get alike slopes.",
    ),
    Value(
        id="lab6-tuned",
        solution=lambda t: _best(_tuned(_parts(t)[0]).mean()),
        parts=("alpha", "rmse"),
        mistakes={
            "This alpha is the worst. scikit-learn flips the sign of errors, so flip it "
            "back.": (lambda t: _best(-_tuned(_parts(t)[0]).mean())),
            "This is the alpha with the highest error.": lambda t: np.abs(
                _best(-_tuned(_parts(t)[0]).mean())
            ),
            "This judges by training error, which always favours the weakest penalty.": (
                lambda t: _best(_by_alpha(_parts(t)[0], _parts(t)[0]))
            ),
            "This lets the test rows choose, so they can no longer judge.": lambda t: _best(
                _by_alpha(*_parts(t))
            ),
            "These folds include the test rows. Cross-validate on `train`.": lambda t: _best(
                _tuned(t).mean()
            ),
            "This is the root of the mean MSE. Take each fold's root, and then the mean.": (
                lambda t: _best((_tuned(_parts(t)[0]) ** 2).mean() ** 0.5)
            ),
            "These folds are not shuffled. Pass cv=folds.": lambda t: _best(
                _tuned(_parts(t)[0], KFold(5)).mean()
            ),
        },
        hints=[
            "Put StandardScaler() and Ridge(alpha) in a pipeline, inside a loop over "
            "the alphas.",
            "Pass cv=folds, flip the sign of the scores, and keep each alpha's mean.",
        ],
        takeaway="The best alpha is {:g}, with an RMSE of {:.2f}.",
        advice="Is the scaler inside the pipeline, and is cv=folds passed?",
        rtol=0.001,
    ),
    Value(
        id="lab6-lean-rmse",
        solution=lambda t: _size(_misses(t[:-50], _lean(t))),
        mistakes={
            "This is still his number. Which rows does each of his scalers learn from?": (
                lambda t: _on_lean(t, _lean(t), t[:-50])
            ),
            "Now one scaler learns from the test rows too, which is a leak.": lambda t: (
                _on_lean(t, t, t)
            ),
            "The delivery is not scaled at all now, but the model expects it to be.": (
                lambda t: rmse(
                    _lean(t)["fat"], _ridge(t[:-50], 0.001).predict(_X(_lean(t)).to_numpy())
                )
            ),
            "This drops the scaling altogether, which is another model.": lambda t: rmse(
                _lean(t)["fat"],
                Ridge(0.001).fit(_X(t[:-50]), t[:-50]["fat"]).predict(_X(_lean(t))),
            ),
            "This scores all the test rows. The question is about `lean`.": lambda t: _size(
                _misses(*_parts(t))
            ),
        },
        hints=[
            "Count the scalers in his code.",
            "New rows have to be scaled by the training rows' means and spreads.",
        ],
        takeaway="On lean meat, the RMSE is {:.2f}.",
        rtol=0.0008,
    ),
    Choice(
        id="lab6-filters",
        solution="a",
        mistakes={
            "b": "A channel is nearly a copy of the next. Could one respond to fat, and the "
            "other not?",
            "c": "Compare the numbers, and not the names. Do both lists visit the same places?",
            "d": "A zero says only that the channels that were kept make this one needless.",
        },
        hints=[
            "Look at how close the numbers in one list are to those in the other.",
            "What did step 2 say about neighbours?",
        ],
        takeaway="Lasso's regions are steadier than its picks.",
    ),
    Value(
        id="lab6-margin",
        solution=_margin,
        also=lambda t: either_side(abs(_misses(*_parts(t))), 0.9),
        mistakes={
            "These misses keep their signs. A miss in either direction counts.": lambda t: (
                _misses(*_parts(t)).quantile(0.9)
            ),
            "This is the reverse of the signed misses' low tail. Take their sizes first.": (
                lambda t: -_misses(*_parts(t)).quantile(0.1)
            ),
            "These are the misses on the training rows.": lambda t: abs(
                _misses(t[:-50], t[:-50])
            ).quantile(0.9),
            "np.percentile counts from 0 to 100, and it was given 0.9.": lambda t: abs(
                _misses(*_parts(t))
            ).quantile(0.009),
            "Only one sample in ten is this close. Take the other end.": lambda t: abs(
                _misses(*_parts(t))
            ).quantile(0.1),
            "This covers 19 samples in 20. Sizes have only one tail.": lambda t: abs(
                _misses(*_parts(t))
            ).quantile(0.95),
            "The test rows have a scaler of their own here, as in your colleague's code.": (
                lambda t: abs(
                    t[-50:]["fat"] - _ridge(t[:-50], 0.001).predict(_scaled(t[-50:], t[-50:]))
                ).quantile(0.9)
            ),
            "The test rows are not scaled, but the model expects them to be.": lambda t: abs(
                t[-50:]["fat"] - _ridge(t[:-50], 0.001).predict(_X(t[-50:]).to_numpy())
            ).quantile(0.9),
        },
        hints=[
            "Start from the size of each test sample's miss.",
            "Which percentile of those sizes has nine tenths below it?",
        ],
        takeaway="Nine in ten are within {:.1f} points.",
        rtol=0.002,
    ),
]
