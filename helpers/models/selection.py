"""Tune and compare the linear models on a table, without letting the test rows choose."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import KFold, train_test_split
from sklearn.pipeline import Pipeline

from helpers.inputs import as_frame, as_numbers, require_column
from helpers.models._candidates import Candidates
from helpers.models.evaluation import regression_metrics
from helpers.models.preprocessing import make_preprocessor

N_FOLDS, TEST_SHARE = 5, 0.2
_LONG_RUN_CELLS = 2_000_000
_TIE_DECIMALS = 10


def compare_models(
    table: pd.DataFrame,
    target: Hashable,
    *,
    seed: int = 0,
    test: pd.DataFrame | None = None,
    progress: bool | None = None,
) -> Comparison:
    """Compare the mean, OLS, ridge, lasso and elastic net at predicting one column.

    A fifth of the rows are set aside. Five-fold cross-validation on the rest picks each
    alpha and the best model, with all filling, encoding and scaling learned inside each
    fold. Only then are the test rows scored.

    Parameters
    ----------
    table : DataFrame
        Numeric and text columns, which may have gaps. Rows with no target are left out.
    target : str
        The numeric column to predict. Every other column is a predictor.
    seed : int
        Decides the split and the folds.
    test : DataFrame, optional
        Your own test rows. All of ``table`` is then used for training.
    progress : bool, optional
        Print a line per fold. By default, only on a large table.

    Returns
    -------
    Comparison
        With ``table``, ``best`` and the fitted ``pipelines``.
    """
    train, test = _split(table, target, seed, test)
    X, y = train.drop(columns=[target]), as_numbers(train[[target]])[:, 0]
    y_test = as_numbers(test[[target]])[:, 0]
    # Every row shows what kind a column is. Only training rows will teach it anything else.
    categories = dict.fromkeys(X.select_dtypes("category"), "category")
    prepare = make_preprocessor(pd.concat([X, test[X.columns]]).astype(categories))
    Z, Z_test = prepare.fit_transform(X), prepare.transform(test[X.columns])
    _require_something_to_learn(Z, y, target)
    candidates = Candidates(Z, y)

    fold_errors = []
    folds = KFold(N_FOLDS, shuffle=True, random_state=seed).split(X)
    for number, (seen, held) in enumerate(folds, start=1):
        if progress or (progress is None and Z.size > _LONG_RUN_CELLS):
            print(f"Fold {number} of {N_FOLDS}…", flush=True)
        afresh = clone(prepare)  # so that the held-out rows teach it nothing
        Z_seen, Z_held = afresh.fit_transform(X.iloc[seen]), afresh.transform(X.iloc[held])
        fold_errors.append(candidates.errors(Z_seen, y[seen], Z_held, y[held]))

    rows, curves, pipelines = {}, {}, {}
    for name in candidates.models:
        alphas = pd.Index(candidates.grids.get(name, [np.nan]), name="alpha")
        by_fold = pd.DataFrame([errors[name] for errors in fold_errors], columns=alphas)
        curve = pd.DataFrame({"mse": by_fold.mean(), "se": by_fold.sem()})
        lowest = curve.iloc[curve["mse"].argmin()]
        model = candidates.fitted(name, alpha=lowest.name)
        on_test = regression_metrics(y_test, model.predict(Z_test))
        rows[name] = {
            "train_r2": model.score(Z, y),
            "cv_r2": 1 - lowest["mse"] / y.var(),
            "cv_se": lowest["se"] / y.var(),
            "test_r2": on_test["R²"],
            "test_rmse": on_test["RMSE"],
            "alpha": lowest.name,
            "n_kept": candidates.n_kept(model),
        }
        pipelines[name] = Pipeline([("prepare", prepare), ("model", model)])
        if name in candidates.grids:
            curves[name] = curve

    scores = pd.DataFrame.from_dict(rows, orient="index")
    best = scores["cv_r2"].round(_TIE_DECIMALS).idxmax()  # a tie goes to the simpler model
    return Comparison(scores, pipelines, best, curves, train.index, test.index)


@dataclass(frozen=True, repr=False)
class Comparison:
    """What ``compare_models`` found.

    Attributes
    ----------
    table : DataFrame
        A row per model. ``train_r2``, ``cv_r2`` (with its standard error ``cv_se``),
        ``test_r2`` and ``test_rmse``; the chosen ``alpha``; and ``n_kept``, the number
        of slopes that are not zero.
    pipelines : dict
        Each model, fitted to the training rows. It predicts from a raw table.
    best : str
        The model with the highest cross-validated score.
    curves : dict
        For each penalized model, the cross-validated ``mse`` and its ``se`` by alpha.
    train_rows : Index
        The rows that the models were tuned on and fitted to.
    test_rows : Index
        The rows that were held out. A row with no target has neither role.
    """

    table: pd.DataFrame
    pipelines: dict[str, Pipeline]
    best: str
    curves: dict[str, pd.DataFrame]
    train_rows: pd.Index
    test_rows: pd.Index

    def __repr__(self) -> str:
        return f"{self.table.to_string(**_FORMATS)}\n{self._verdict()}"

    def _repr_html_(self) -> str:
        return f"{self.table.to_html(border=0, **_FORMATS)}<p>{self._verdict()}</p>"

    def _verdict(self) -> str:
        sizes = f"{len(self.train_rows):,} training rows, {len(self.test_rows):,} test rows"
        return f"{sizes}. Best by cross-validation: {self.best}."


def _three_digits(value: float) -> str:
    return f"{value:,.0f}" if 100 <= value < 1e12 else f"{value:.3g}"


_FORMATS: dict[str, Any] = {
    "formatters": dict.fromkeys(["train_r2", "cv_r2", "cv_se", "test_r2"], "{:z.3f}".format),
    "float_format": _three_digits,
    "na_rep": "",
}


def _split(
    table: pd.DataFrame, target: Hashable, seed: int, test: pd.DataFrame | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    table = as_frame(table)
    if not isinstance(target, Hashable) or isinstance(target, range):
        raise ValueError(
            "compare_models takes one table and the name of its target, and not X and y. "
            'Write compare_models(X.assign(target=y), "target").'
        )
    require_column(table, target)
    if table.shape[1] < 2:
        raise ValueError(f"The table has no column but {target!r}. Add some predictors.")
    if test is None and len(table) > 1:
        table, test = train_test_split(table, test_size=TEST_SHARE, random_state=seed)
    test = table[:0] if test is None else test
    for name in table:
        require_column(test, name)
    train, test = (rows[rows[target].notna()] for rows in (table, test))
    if len(train) < 2 * N_FOLDS or len(test) < 2:
        raise ValueError(
            f"Too few rows with a value of {target!r}: {len(train)} to train on and "
            f"{len(test)} to test. At least {2 * N_FOLDS} and 2 are needed."
        )
    return train, test


def _require_something_to_learn(Z: np.ndarray, y: np.ndarray, target: Hashable) -> None:
    if not np.ptp(y) or not np.ptp(Z, axis=0).any():
        which = "Every predictor" if np.ptp(y) else f"The target {target!r}"
        raise ValueError(
            f"{which} is constant in the training rows: there is nothing to learn."
        )
