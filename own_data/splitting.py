"""Hold rows out in the way that new rows will really arrive."""

from typing import Literal

import numpy as np
import pandas as pd

from helpers.inputs import matching_column, require_column
from own_data.cleaning import Cleaner, as_levels
from own_data.structure import (
    MIN_UNITS,
    clock,
    find_group,
    find_time,
    part_of_year,
    series_column,
)
from own_data.tidying import one_spelling

type Fold = tuple[np.ndarray, np.ndarray]
type Setting = str | Literal[False] | None
N_FOLDS = 5
_LARGE, _MANY_UNITS = 8000, 20  # with more rows and units, three of the folds say enough
_SMALL = 200  # with fewer rows, a third go to the test, since a fifth would show too little


def require_units(table: pd.DataFrame, group: str) -> None:
    """Raise unless a column that was named as the group has units enough."""
    require_column(table, group)
    if (n_units := table[group].nunique()) < N_FOLDS:
        raise ValueError(
            f"GROUP is {group!r}, which has only {n_units} values. It takes {N_FOLDS} or "
            "more to learn how units differ. Set GROUP = None, to use it as a plain column."
        )


class Plan:
    """How a table's rows are split, for the test and for cross-validation alike.

    With a time, rows are always predicted from earlier ones. With a group, every split
    also holds out a fifth of its units whole, so it has rows of known and of new units.

    Parameters
    ----------
    group, time : str, None or False
        A column's name, None to look for one, or False for none.
    """

    def __init__(
        self, table: pd.DataFrame, target: str, group: Setting = None, time: Setting = None
    ):
        if target in (group, time) or (group and group == time):
            raise ValueError("TARGET, GROUP and TIME must name three different columns.")
        X, self.target = table.drop(columns=target), target
        self.time = find_time(X.drop(columns=group or [])) if time is None else time or None
        self.series = None
        if self.time:
            require_column(X, self.time)
            self._clock = clock(X, self.time)
            if self._clock.dtype.kind not in "Miuf" or self._clock.nunique() < 4:
                raise ValueError(
                    f"TIME is {self.time!r}, which needs four or more different dates or "
                    "numbers. Write them as 2024-03-25 or as 1, 2, 3, or set TIME = False."
                )
            self.series = series_column(X, self._clock)
            table = table.loc[self._clock.sort_values(kind="stable", na_position="first").index]
        if group is None and self.series and X[self.series].nunique() >= MIN_UNITS:
            group = self.series
        elif group is None:
            part = part_of_year(X, self.time)
            skip = [self.time, None if part is None else part.name]
            group = find_group(X, table[target][X.index], skip)
        self.group = group or None
        self.series = self.group or self.series  # what tells one series from another
        if self.group:
            require_units(table, self.group)
            table = table.assign(**{self.group: one_spelling(table[self.group])})
        self.table = table

    def __str__(self) -> str:
        lines = ["Rows are held out at random."]
        if self.time:
            lines = [
                f"Rows are ordered by {self.time!r}, and always predicted from earlier ones."
            ]
        if self.group:
            n_units = self.table[self.group].nunique()
            lines.append(
                f"Rows repeat the {n_units:,} units of {self.group!r}, so some units are also "
                "held out whole."
                + (" The test does without their earlier rows." if self.time else "")
            )
        return "\n".join(lines)

    def split(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Return the training rows and the test rows."""
        n_parts = 3 if len(self.table) < _SMALL and not self.group else N_FOLDS
        fitted, held = self._folds(self.table, n_parts, starts=[0.8], seed=0)[0]
        return self.table.iloc[fitted], self.table.iloc[held]

    def folds(self, rows: pd.DataFrame) -> list[Fold]:
        """Return the positions to fit and to predict in each fold, as scikit-learn's ``cv``."""
        folds = self._folds(rows, N_FOLDS, starts=[0.6, 0.65, 0.7, 0.75, 0.8], seed=1)
        few_units = self.group and rows[self.group].nunique() < _MANY_UNITS
        return folds[::2] if len(rows) > _LARGE and not few_units else folds

    def _folds(
        self, rows: pd.DataFrame, n_parts: int, starts: list[float], seed: int
    ) -> list[Fold]:
        rng, y = np.random.default_rng(seed), rows[self.target]
        outcome = y if y.nunique() == 2 else pd.Series(0, rows.index)
        units = as_levels(rows[self.group]) if self.group else pd.Series("", rows.index)
        unit_fold = (
            _deal(units, outcome, n_parts, rng) if self.group else np.full(len(rows), -1)
        )
        if self.time:
            rank = self._clock[rows.index].rank(method="min", na_option="top").to_numpy()
            pairs = [_past_and_next(rank, start) for start in starts]
        else:
            row_fold = _deal(
                self._twins(rows), outcome + 2 * pd.factorize(units)[0], n_parts, rng
            )
            pairs = [
                (row_fold != k, (row_fold == k) | (unit_fold == k)) for k in range(n_parts)
            ]
        folds = [
            (np.flatnonzero(fitted & (unit_fold != k)), np.flatnonzero(held))
            for k, (fitted, held) in enumerate(pairs)
        ]
        folds = [(fitted, held) for fitted, held in folds if _can_learn(y.iloc[fitted])]
        if not folds:
            raise ValueError(
                f"{self} That leaves too few rows, or too few of one outcome, to learn from. "
                "Add rows, or set TIME = False and GROUP = False if rows are unrelated."
            )
        return folds

    def _twins(self, rows: pd.DataFrame) -> pd.Series:
        """Label identical rows alike, so that no row is predicted from its own copy."""
        labels = pd.util.hash_pandas_object(rows.drop(columns=self.target), index=False)
        by_chance = self.group or labels.nunique() < max(len(rows) / 5, 30)
        return pd.Series(range(len(rows)), rows.index) if by_chance else labels

    def kinds(self, rows: pd.DataFrame, seen: pd.DataFrame) -> pd.Series:
        """Say of each row if it belongs to a unit that is among the rows ``seen``."""
        when = "later rows" if self.time else "rows"
        if not self.group:
            return pd.Series(when if self.time else "new rows", rows.index)
        units = as_levels(rows[matching_column(rows, self.group)])
        known = units.isin(as_levels(seen[self.group]))
        return known.map({True: f"{when} of a known ", False: f"{when} of a new "}) + self.group

    def remarks(self, rows: pd.DataFrame, cleaner: Cleaner) -> list[str]:
        """Say so if new rows are not later than the table's, as the plan took them to be."""
        if not self.time:
            return []
        n_early = (cleaner.typed(rows)[self.time] < self.table[self.time].max()).sum()
        remark = (
            f"The table ends after {n_early:,} of the new rows, but the model was chosen for "
            "later ones. To fill in the past, set TIME = False."
        )
        return [remark] if n_early else []

    def held_out(self, rows: pd.DataFrame, folds: list[Fold]) -> pd.DataFrame:
        """Describe the rows that these folds predict, one fold after another."""
        return pd.concat(
            self.describe(rows.iloc[held], rows.iloc[fitted]).assign(fold=k)
            for k, (fitted, held) in enumerate(folds)
        ).reset_index(drop=True)

    def describe(self, rows: pd.DataFrame, seen: pd.DataFrame) -> pd.DataFrame:
        """Return each row's ``actual`` value and ``kind``, and any ``unit`` and ``time``."""
        about = pd.DataFrame({"actual": rows[self.target], "kind": self.kinds(rows, seen)})
        if self.group:
            about["unit"] = as_levels(rows[self.group])
        if self.time:
            about["time"] = self._clock[rows.index]
        return about

    def rivals(self, rows: pd.DataFrame, seen: pd.DataFrame) -> pd.DataFrame:
        """Return the guesses that need no model. A guess is NaN where it cannot be made."""
        y = seen[self.target]
        guesses = pd.DataFrame({"the overall average": y.mean()}, rows.index)
        is_known = pd.Series(True, rows.index)
        if self.group:
            averages = _shrunken_means(y, as_levels(seen[self.group]))
            own = as_levels(rows[self.group]).map(averages).astype(float)
            guesses[f"each {self.group}'s own average"], is_known = own, own.notna()
        if self.time:
            last = self._last_time()
            if y.nunique() == 2:  # turn the last outcome into a probability
                last = last.round().map(_shrunken_means(y, last[y.index].round()))
            guesses["same as last time"] = last[rows.index].fillna(y.mean()).where(is_known)
        return guesses

    def _last_time(self) -> pd.Series:
        """Return, for every row, the target's mean at the time before, in its own series."""
        table, key = self.table, self.series
        series = as_levels(table[key]) if key else pd.Series("", table.index)
        keys = [series, self._clock[table.index]]
        last = table[self.target].groupby(keys).mean().groupby(level=0).shift()
        return pd.Series(last.reindex(pd.MultiIndex.from_arrays(keys)).to_numpy(), table.index)


def _deal(
    bundles: pd.Series, strata: pd.Series, n_parts: int, rng: np.random.Generator
) -> np.ndarray:
    """Deal bundles of rows into folds, like cards, so that each stratum is spread evenly."""
    codes, _ = pd.factorize(bundles)
    stratum = strata.groupby(codes).mean().to_numpy()
    order = np.lexsort([rng.random(len(stratum)), stratum])
    return ((order.argsort() + rng.integers(n_parts)) % n_parts)[codes]


def _past_and_next(rank: np.ndarray, start: float) -> Fold:
    """Mark the rows before a point in time, and the next fifth. No moment is cut in two."""
    first = max(rank[int(start * len(rank))], np.unique(rank)[:2][-1])
    last = max(rank[min(round((start + 0.2) * len(rank)), len(rank)) - 1], first)
    return rank < first, (rank >= first) & (rank <= last)


def _can_learn(y: pd.Series) -> bool:
    return len(y) >= N_FOLDS and len(y) - y.value_counts().max() >= 2


def _shrunken_means(y: pd.Series, units: pd.Series) -> pd.Series:
    """Return each unit's mean, pulled towards the overall one as far as its noise calls for."""
    by_unit = y.groupby(units)
    means, sizes = by_unit.mean(), by_unit.size()
    noise = ((y - by_unit.transform("mean")) ** 2).sum() / max(len(y) - len(sizes), 1)
    between = max(means.var() - (noise / sizes).mean(), 1e-12 * y.var())
    return y.mean() + (means - y.mean()) * between / (between + noise / sizes)
