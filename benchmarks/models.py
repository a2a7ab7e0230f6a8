"""The numerical helpers against SciPy, statsmodels, scikit-learn and pandas."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats
from sklearn.model_selection import GridSearchCV, KFold
from statsmodels.stats.outliers_influence import variance_inflation_factor

from benchmarks.measuring import heading, race
from helpers import (
    bootstrap_ols,
    compare_models,
    fit_ols,
    influence,
    load_advertising,
    load_ames,
    load_salaries,
    read_table,
    vif,
)
from helpers.models.selection import Comparison

COLUMNS = "Work", "Ours", "MB", "Peer", "MB", "Speed-up"
close = partial(np.allclose, rtol=1e-8, atol=1e-10)


def _scipy_bootstrap(X: np.ndarray, y: np.ndarray, n_resamples: int) -> np.ndarray:
    """The fastest honest SciPy we could write: resample row numbers, in small batches."""
    Z = sm.add_constant(X - X.mean(axis=0))
    columns, x = np.column_stack([Z, y]), Z[:, 1].copy()

    def slope(rows: np.ndarray, axis: int) -> np.ndarray:
        if X.shape[1] == 1:
            xs = x[rows]
            xs -= xs.mean(axis=-1, keepdims=True)
            return np.vecdot(xs, y[rows]) / np.vecdot(xs, xs)
        picked = columns.take(rows, axis=0)
        sums = picked.mT @ picked
        return np.linalg.solve(sums[..., :-1, :-1], sums[..., :-1, -1:])[..., 1, 0]

    options = {"vectorized": True, "batch": max(1, 40_000 // len(y)), "method": "percentile"}
    result = stats.bootstrap(
        (np.arange(len(y)),), slope, n_resamples=n_resamples, rng=0, **options
    )
    return np.array(result.confidence_interval)


def _loop_bootstrap(table: pd.DataFrame, n_resamples: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    resamples = (
        table.iloc[rng.integers(len(table), size=len(table))] for _ in range(n_resamples)
    )
    slopes = [stats.linregress(rows["TV"], rows["sales"]).slope for rows in resamples]
    return np.percentile(slopes, [2.5, 97.5])


def _our_bootstrap(X: np.ndarray, y: np.ndarray, n_resamples: int) -> np.ndarray:
    return np.percentile(bootstrap_ols(X, y, n_resamples=n_resamples).iloc[:, 1], [2.5, 97.5])


def _same_interval(ours: np.ndarray, theirs: np.ndarray) -> bool:
    return np.allclose(ours, theirs, rtol=0, atol=0.06 * np.ptp(theirs))


def _our_ols(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    fit = fit_ols(X, y)
    return np.c_[fit.params, fit.bse]


def _their_ols(X: pd.DataFrame, y: pd.Series) -> np.ndarray:
    fit = sm.OLS(y, sm.add_constant(X)).fit()
    return np.c_[fit.params, fit.bse]


def _their_vif(X: pd.DataFrame) -> list[float]:
    Z = sm.add_constant(X).to_numpy()
    return [variance_inflation_factor(Z, j) for j in range(1, Z.shape[1])]


def _their_influence(X: pd.DataFrame, y: pd.Series) -> pd.DataFrame:
    frame = sm.OLS(y, sm.add_constant(X)).fit().get_influence().summary_frame()
    return frame[["hat_diag", "student_resid", "cooks_d"]]


def fitting() -> None:
    """Race the bootstrap, least squares and the diagnostics."""
    ads, salaries = load_advertising(), load_salaries()
    pay = salaries["salary"].astype(float)
    dummies = (
        pd.get_dummies(salaries.drop(columns="salary"), drop_first=True).astype(float).copy()
    )
    budgets, sales = ads.drop(columns="sales"), ads["sales"]
    fit_ols(budgets, sales).conf_int()  # finish importing before any clock starts
    heading(*COLUMNS)

    problems = [(budgets[["TV"]], sales, 50_000), (budgets, sales, 50_000)]
    problems += [(dummies.iloc[:n, :3], pay[:n], 5000) for n in (2000, 20_000)]
    for X, y, count in problems:
        name = f"`bootstrap_ols`, {len(X):,} × {X.shape[1]}, {count:,} resamples"
        arguments = X.to_numpy(), y.to_numpy(), count
        ours, peer = partial(_our_bootstrap, *arguments), partial(_scipy_bootstrap, *arguments)
        race(name, ours, peer, _same_interval)
    race(
        "The first of those, against a loop",
        partial(_our_bootstrap, ads["TV"].to_numpy(), sales.to_numpy(), 50_000),
        partial(_loop_bootstrap, ads, 50_000),
        _same_interval,
    )

    for X, y in [(budgets, sales), *((dummies[:n], pay[:n]) for n in (25_000, 250_000))]:
        name = f"`fit_ols`, {len(X):,} × {X.shape[1]}"
        race(
            name, partial(_our_ols, X, y), partial(_their_ols, X, y), partial(close, rtol=1e-6)
        )
    arrays = budgets.to_numpy(), sales.to_numpy()
    ours, peer = partial(_our_ols, *arrays), partial(_their_ols, *arrays)
    race("`fit_ols`, 200 × 3, as arrays", ours, peer, close)
    for X in budgets, dummies[:5000], dummies[:50_000]:
        race(
            f"`vif`, {len(X):,} × {X.shape[1]}", partial(vif, X), partial(_their_vif, X), close
        )
    race("`vif`, 250,000 × 42", partial(vif, dummies))
    wide = np.random.default_rng(0).normal(size=(2000, 600))
    race("`vif`, 2,000 × 600", partial(vif, wide))
    race("`vif`, 2,000 × 600, half of them copies", partial(vif, np.tile(wide[:, :300], 2)))
    for n, p in (200, 7), (2000, 7), (20_000, 7), (250_000, 42):
        X, y = dummies.iloc[:n, :p], pay[:n]
        slow = partial(_their_influence, X, y) if n <= 2000 else None
        race(f"`influence`, {n:,} × {p}", partial(influence, X, y), slow, close)


def reading() -> None:
    """Race read_table against pandas, on clean files."""
    salaries = load_salaries()
    decimals = pd.DataFrame(np.random.default_rng(0).normal(size=(200_000, 8))).add_prefix("x")
    tables = [("salaries", salaries[:n]) for n in (200, 25_000, 250_000)]
    heading(*COLUMNS)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for name, table in [*tables, ("distinct decimals", decimals)]:
            table.to_csv(path, index=False)
            ours, peer = partial(read_table, path), partial(pd.read_csv, path)
            size = f"{len(table):,} × {table.shape[1]}"
            race(f"`read_table`, {size}, {name}", ours, peer, pd.DataFrame.equals)


def _grid_search(table: pd.DataFrame, target: str, ours: Comparison) -> dict[str, float]:
    """Search the very pipelines, grids and folds that compare_models used."""
    train, chosen = table.loc[ours.train_rows], {}
    for name, pipeline in ours.pipelines.items():
        grid = {"model__alpha": list(ours.curves[name].index)} if name in ours.curves else {}
        folds = KFold(5, shuffle=True, random_state=0)
        search = GridSearchCV(pipeline, grid, cv=folds, scoring="neg_mean_squared_error")
        search.fit(train.drop(columns=target), train[target])
        if grid:
            chosen[name] = search.best_params_["model__alpha"]
    return chosen


def _same_choices(ours: Comparison, theirs: dict[str, float]) -> bool:
    """Accept the same alphas. Say so aloud if one differs within the solver's tolerance."""
    gaps = {n: c["mse"][theirs[n]] / c["mse"].min() - 1 for n, c in ours.curves.items()}
    for name, gap in gaps.items():
        if gap:
            print(
                f"Next row: the {name} alphas differ, and their MSEs by a share of {gap:.0e}."
            )
    return max(gaps.values()) < 1e-4


def selection() -> None:
    """Race compare_models against GridSearchCV."""
    ames, salaries = load_ames(), load_salaries()
    ames["Sale_Price"] = np.log(ames["Sale_Price"])
    heading(*COLUMNS)
    for name, table, target in [
        ("Ames", ames.sample(300, random_state=27), "Sale_Price"),
        ("Ames", ames, "Sale_Price"),
        *(("salaries", salaries[:n], "salary") for n in (2500, 25_000, 250_000)),
    ]:
        ours = partial(compare_models, table, target, progress=False)
        peer = partial(_grid_search, table, target, ours()) if len(table) < 100_000 else None
        race(f"`compare_models`, {len(table):,} {name} rows", ours, peer, _same_choices)
    rng = np.random.default_rng(0)
    for name, shared in {"independent": 0, "correlated at 0.9": 3}.items():
        X = rng.normal(size=(200, 300)) + shared * rng.normal(size=(200, 1))
        table = pd.DataFrame(X).add_prefix("x").assign(y=X[:, 0] + 3 * rng.normal(size=200))
        race(f"`compare_models`, 200 × 300, {name}", partial(compare_models, table, "y"))
