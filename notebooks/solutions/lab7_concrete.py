"""Checks for lab 7: which concrete should we pour?"""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupKFold, KFold, PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from helpers.exercises import Choice, Plot, Table, Value
from helpers.exercises.samples import either_side, rmse

_FEATURES = ["cement", "slag", "ash", "water", "plasticizer", "gravel", "sand", "age"]
_DEPTHS, _KS = range(1, 13), [1, 3, 5, 10, 20]
_BY_RECIPE = GroupKFold(5, shuffle=True, random_state=0)
_BY_ROW = KFold(5, shuffle=True, random_state=0)
_OFFERS = pd.DataFrame(
    [
        [160, 0, 120, 185, 7, 1000, 830, 28],
        [250, 0, 100, 180, 7, 980, 820, 28],
        [320, 130, 0, 175, 8, 940, 770, 28],
        [450, 100, 0, 165, 11, 900, 760, 28],
    ],
    index=list("ABCD"),
    columns=_FEATURES,
)


def _train(t: pd.DataFrame) -> pd.DataFrame:
    return t[t["recipe"] % 4 != 0]


def _test(t: pd.DataFrame) -> pd.DataFrame:
    return t[t["recipe"] % 4 == 0]


def _cv(model: Any, rows: pd.DataFrame, folds: Any = None, columns: Any = _FEATURES) -> float:
    groups = rows["recipe"] if isinstance(folds, GroupKFold) else None
    splits = (folds or PredefinedSplit(rows["recipe"] % 5)).split(rows, groups=groups)
    scoring = "neg_root_mean_squared_error"
    return -cross_val_score(
        model, rows[columns], rows["strength"], cv=splits, scoring=scoring
    ).mean()


def _tried(t: pd.DataFrame) -> float:
    recipes = _train(t)["recipe"].to_numpy()
    met = [np.isin(recipes[out], recipes[kept]) for kept, out in _BY_ROW.split(recipes)]
    return np.concatenate(met).mean()


def _logged(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.assign(age=np.log(rows["age"]), days=rows["age"])


def _new_forest() -> RandomForestRegressor:
    return RandomForestRegressor(30, random_state=0)


def _forest(t: pd.DataFrame) -> RandomForestRegressor:
    return _new_forest().fit(_train(t)[_FEATURES], _train(t)["strength"])


def _misses(t: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    return rows["strength"] - _forest(t).predict(rows[_FEATURES])


def _tree(depth: int) -> DecisionTreeRegressor:
    return DecisionTreeRegressor(max_depth=depth, random_state=0)


def _own_rows(model: Any, rows: pd.DataFrame) -> float:
    return rmse(
        rows["strength"], model.fit(rows[_FEATURES], rows["strength"]).predict(rows[_FEATURES])
    )


def _by_k(rows: pd.DataFrame, *scaler: Any, folds: Any = None) -> pd.Series:
    """Return the cross-validated RMSE for each k. A fold is scaled and indexed only once."""
    X, y = rows[_FEATURES].to_numpy(), rows["strength"].to_numpy()
    groups = rows["recipe"] if isinstance(folds, GroupKFold) else None
    errors = []
    for seen, held in (folds or PredefinedSplit(rows["recipe"] % 5)).split(X, groups=groups):
        pipeline = make_pipeline(*scaler, KNeighborsRegressor()).fit(X[seen], y[seen])
        new, model = pipeline[0].transform(X[held]) if scaler else X[held], pipeline[-1]
        nearest = (model.kneighbors(new, k, return_distance=False) for k in _KS)
        errors.append([rmse(y[held], y[seen][each].mean(axis=1)) for each in nearest])
    return pd.Series(np.mean(errors, axis=0), _KS)


def _best(errors: pd.Series) -> tuple[float, float]:
    return errors.idxmin(), errors.min()


def _blind(t: pd.DataFrame, cement: float | None = None) -> float:
    rows = _test(t) if cement is None else _test(t).assign(cement=cement)
    return np.sqrt(np.mean(_misses(t, rows) ** 2))


def _at_28(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["age"] == 28]


def _forecasts(t: pd.DataFrame) -> pd.Series:
    return pd.Series(_forest(t).predict(_OFFERS), _OFFERS.index)


def _is_a_clear_choice(t: pd.DataFrame) -> bool:
    forecasts = _forecasts(t)
    return (
        abs(forecasts - 38).min() > 1
        and forecasts["A"] < 30 < forecasts["B"] < 38 < forecasts["C"]
    )


def _has_a_best_k(t: pd.DataFrame) -> bool:
    best, second = _by_k(_train(t), StandardScaler()).nsmallest(2)
    return second > 1.01 * best


TABLE = Table(
    file="lab7_concrete.csv",
    n_rows=800,
    findings={
        "B looks enough, and C is the first with room to spare.": _is_a_clear_choice,
        "One number of neighbours wins.": _has_a_best_k,
    },
)

EXERCISES = [
    Value(
        id="lab7-forest-rmse",
        solution=lambda t: (_tried(t), _cv(_new_forest(), _train(t), _BY_RECIPE)),
        parts=("share", "rmse"),
        mistakes={
            "The RMSE is still hers. Is a held-out block's recipe really new to the forest?": (
                lambda t: (
                    _tried(t),
                    _cv(_new_forest(), _train(t), _BY_ROW),
                )
            ),
            "The mended folds are not shuffled at all. Deal out whole recipes.": lambda t: (
                _tried(t),
                _cv(_new_forest(), _train(t), KFold(5)),
            ),
            "The mended folds include the test recipes. Cross-validate on `train`.": lambda t: (
                _tried(t),
                _cv(_new_forest(), t, _BY_RECIPE),
            ),
            "The groups are right, but the folds are not shuffled. Pass shuffle=True, "
            "random_state=0.": (
                lambda t: (
                    _tried(t),
                    _cv(_new_forest(), _train(t), GroupKFold(5)),
                )
            ),
            "This share is of the blocks whose recipe is new to the forest. The others "
            "are wanted.": (
                lambda t: (
                    1 - _tried(t),
                    _cv(_new_forest(), _train(t), _BY_RECIPE),
                )
            ),
            "This share counts every block with a twin. A twin that is held out with it "
            "teaches the forest nothing.": (
                lambda t: (
                    _train(t)["recipe"].duplicated(keep=False).mean(),
                    _cv(_new_forest(), _train(t), _BY_RECIPE),
                )
            ),
        },
        hints=[
            "Which rows are near twins of one another?",
            "her_folds.split(X) yields two arrays of positions for each fold: the rows "
            "that are fitted, and those held out. A Series has .isin.",
            'GroupKFold keeps twins together. Pass groups=train["recipe"] to cross_val_score.',
        ],
        takeaway="Her forest had met the recipe of {:.0%} of its test blocks. On new "
        "recipes, the RMSE is {:.1f} MPa.",
        advice="Does your GroupKFold have shuffle=True and random_state=0?",
        rtol=0.005,
    ),
    Value(
        id="lab7-line-rmse",
        solution=lambda t: _cv(LinearRegression(), _logged(_train(t))),
        mistakes={
            "This line takes the age as it is.": lambda t: _cv(LinearRegression(), _train(t)),
            "This keeps the age beside its log. Replace it.": lambda t: _cv(
                LinearRegression(), _logged(_train(t)), columns=[*_FEATURES, "days"]
            ),
            "This takes the root of the age. The lesson's remedy was another.": lambda t: _cv(
                LinearRegression(), _train(t).assign(age=np.sqrt(_train(t)["age"]))
            ),
            "This uses the age alone. Keep the ingredients too.": lambda t: _cv(
                LinearRegression(), _logged(_train(t)), columns=["age"]
            ),
            "These are your colleague's folds. Pass cv=splits.": lambda t: _cv(
                LinearRegression(), _logged(_train(t)), _BY_ROW
            ),
            "This is R², the default score. Pass scoring=RMSE.": lambda t: cross_val_score(
                LinearRegression(),
                _logged(_train(t))[_FEATURES],
                _train(t)["strength"],
                cv=PredefinedSplit(_train(t)["recipe"] % 5),
            ).mean(),
        },
        hints=[
            "Which transformation makes each doubling an equal step?",
            "X.assign(age=...) gives a copy of X with that column replaced.",
        ],
        takeaway="With the log of the age, the line's RMSE is {:.1f} MPa.",
    ),
    Plot(
        id="lab7-depth-plot",
        solution=lambda t: (_DEPTHS, [_cv(_tree(depth), _train(t)) for depth in _DEPTHS]),
        mistakes={
            "These are training errors, which can only fall. Cross-validate.": lambda t: (
                _DEPTHS,
                [_own_rows(_tree(depth), _train(t)) for depth in _DEPTHS],
            ),
            "These are your colleague's folds. Pass cv=splits.": lambda t: (
                _DEPTHS,
                [_cv(_tree(depth), _train(t), _BY_ROW) for depth in _DEPTHS],
            ),
            "The depths stop at 11. A range stops short of its end.": lambda t: (
                _DEPTHS[:-1],
                [_cv(_tree(depth), _train(t)) for depth in _DEPTHS[:-1]],
            ),
        },
        hints=[
            "Loop over the depths, and collect one mean score for each.",
            "scoring=RMSE gives negative numbers, so flip their sign.",
        ],
        takeaway="Past a point, more depth buys nothing.",
    ),
    Value(
        id="lab7-best-neighbours",
        solution=lambda t: _best(_by_k(_train(t), StandardScaler())),
        parts=("k", "rmse"),
        mistakes={
            "The features are not standardized, so those with big numbers decide who is "
            "near.": (lambda t: _best(_by_k(_train(t)))),
            "These are your colleague's folds. Pass cv=splits.": lambda t: _best(
                _by_k(_train(t), StandardScaler(), folds=_BY_ROW)
            ),
            "This is the worst of them. scikit-learn flips the sign of errors.": lambda t: (
                _best(-_by_k(_train(t), StandardScaler()))
            ),
            "The RMSE is negative. scikit-learn flips the sign of errors: flip it back.": (
                lambda t: np.multiply(_best(_by_k(_train(t), StandardScaler())), [1, -1])
            ),
            "This is the one with the highest error.": lambda t: np.abs(
                _best(-_by_k(_train(t), StandardScaler()))
            ),
        },
        hints=[
            "Put StandardScaler() before KNeighborsRegressor(k), in a pipeline.",
            "Loop over the five numbers, or let GridSearchCV do it.",
        ],
        takeaway="The best k is {:.0f}, with an RMSE of {:.1f} MPa.",
        advice="Standardize the features, and average the five folds' RMSEs.",
        # Some blocks are equally near, and right code may pick either. That can move the
        # RMSE as much as scaling before the split does, so that mistake cannot be named.
        rtol=0.02,
    ),
    Value(
        id="lab7-blindfold",
        solution=lambda t: _blind(t, _train(t)["cement"].mean()) - _blind(t),
        mistakes={
            "This is the new RMSE. By how much has it risen?": lambda t: _blind(
                t, _train(t)["cement"].mean()
            ),
            "This sets the cement to zero, which no concrete has.": lambda t: (
                _blind(t, 0) - _blind(t)
            ),
            "This is the ratio of the two. The difference is wanted.": lambda t: (
                _blind(t, _train(t)["cement"].mean()) / _blind(t)
            ),
            "Nothing has changed. Does the forest get the table with the new column?": (
                lambda t: 0
            ),
        },
        hints=[
            "test.assign(cement=...) gives a copy with that column replaced.",
            "Score the same fitted forest on both tables, and subtract.",
        ],
        takeaway="The RMSE rises by {:.1f} MPa.",
        rtol=0.005,
        atol=0.005,
    ),
    Choice(
        id="lab7-beyond",
        solution="d",
        mistakes={
            "a": "Compare where it goes flat with the most cement that it ever saw. A "
            "coincidence?",
            "b": "The line has seen no such mix either. Why should it stay straight?",
            "c": "Nothing keeps the truth between two guesses. A real mix might get weaker.",
        },
        hints=[
            "What does a tree do with a value beyond all of its splits?",
            "Which rows of this table are like any block that was crushed?",
        ],
        takeaway="Outside the data, a prediction shows the model's habits, and not the "
        "world's.",
    ),
    Value(
        id="lab7-safety-margin",
        solution=lambda t: -_misses(t, _at_28(_test(t))).quantile(0.1),
        also=lambda t: either_side(-_misses(t, _at_28(_test(t))), 0.9),
        mistakes={
            "This tail holds the blocks that were stronger than predicted. Take the other.": (
                lambda t: _misses(t, _at_28(_test(t))).quantile(0.9)
            ),
            "This counts blocks that were too strong as well. Keep the misses' signs.": (
                lambda t: abs(_misses(t, _at_28(_test(t)))).quantile(0.9)
            ),
            "This uses the test blocks of every age.": lambda t: (
                -_misses(t, _test(t)).quantile(0.1)
            ),
            "These are the training blocks, which the forest has nearly memorized.": lambda t: (
                -_misses(t, _at_28(_train(t))).quantile(0.1)
            ),
            "Give it as the amount to take off, without a minus sign.": lambda t: _misses(
                t, _at_28(_test(t))
            ).quantile(0.1),
        },
        hints=[
            "A block that is weaker than predicted has a negative residual.",
            "Which percentile of the residuals has only a tenth below it?",
        ],
        takeaway="Take off {:.1f} MPa.",
        rtol=0.005,
    ),
    Value(
        id="lab7-to-trial",
        solution=lambda t: _OFFERS.loc[_forecasts(t) - 8 >= 30, "cement"].idxmin(),
        mistakes={
            "That one reaches 30 only before the 8 MPa are taken off.": lambda t: "B",
            "That one is strong enough, but so is another with less cement.": lambda t: "D",
            "That one has the least cement, but it is not strong enough.": lambda t: "A",
            "This is its cement. Give its letter.": lambda t: 320,
        },
        hints=[
            "forest.predict(offers) gives four strengths.",
            "Take 8 off each, and see which are still 30 or more.",
        ],
        takeaway="Recipe {} goes to trial.",
    ),
]
