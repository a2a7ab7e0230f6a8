"""The chores of estimating an effect: its columns, its clusters, and how to say it."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from helpers.inputs import listed, require_column
from own_data.cleaning import BLANK, as_levels, date_features
from own_data.report import digits
from own_data.robust import regressors
from own_data.splitting import Setting
from own_data.structure import CLEAR, MIN_UNITS, clock, find_group, find_time
from own_data.tidying import names_in, one_spelling

MAX_CELLS, MAX_CELLS_WITH_GAPS = 10_000_000, 2_000_000
_MEANS_NO = {"no", "n", "false", "0", "none", "control", "placebo", "untreated", BLANK}
_MEANS_NO |= {"before", "pre", "baseline"}
_N_PERIODS, _FEWEST, _DOUBT = 12, 4, 0.2


def adjusters(
    table: pd.DataFrame, target: str, effect_of: str, adjust_for: Collection[str]
) -> list[str]:
    """Check that each setting names columns of its own, and return ``adjust_for`` as a list."""
    if not isinstance(effect_of, str):
        raise ValueError(f"EFFECT_OF must be the name of one column, not {effect_of!r}.")
    require_column(table, effect_of)
    names = [name for name in names_in(table, adjust_for) if name != effect_of]
    if target in [effect_of, *names]:
        raise ValueError(f"{target!r} is the TARGET. Take it out of EFFECT_OF and ADJUST_FOR.")
    return names


def against_reference(column: pd.Series) -> pd.DataFrame:
    """Return a quantity as it is, or a dummy for each level of a category but its reference.

    The reference is a level such as "no" or "control", or else the commonest. Gaps stay gaps.
    """
    if is_numeric_dtype(column):
        return column.astype(float).to_frame()
    if column.dtype.kind == "M":
        return pd.get_dummies(date_features(column, column), drop_first=True, dtype=float)
    counts = column.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    levels = counts.index[counts >= min(counts.max(), _FEWEST)]
    means_no = levels[as_levels(levels.to_series()).isin(_MEANS_NO)]
    reference = [*means_no, *levels][0]
    dummies = pd.get_dummies(column, dtype=float).drop(columns=reference)
    dummies[column.isna()] = np.nan
    return dummies.rename(columns=lambda level: f"{column.name}: {level} vs {reference}")


def find_clusters(
    table: pd.DataFrame, target: str, effect_of: str, group: Setting
) -> pd.Series | None:
    """Return the unit that each row belongs to, or None if rows seem independent.

    Unless ``group`` names the column, or is False, it is looked for. Stretches of time are
    candidates too.
    """
    X = table.drop(columns=target)
    if group is None:
        if time := find_time(X):
            periods = np.ceil(_N_PERIODS * clock(X, time).rank(pct=True, na_option="top"))
            X[f"stretch of {time}"] = one_spelling(periods)
        cause = against_reference(X[effect_of])
        others = X.drop(columns=effect_of)
        # Missing a cluster costs far more than a needless one does, so text needs less proof.
        # And if the cause was handed out a cluster at a time, even a few of them matter.
        whole = others.select_dtypes(["str", "integer"])
        given_whole = {
            name: one_spelling(column)
            for name, column in whole.items()
            if X[effect_of].nunique() < column.nunique() < MIN_UNITS
            and X[effect_of].groupby(column).nunique().max() == 1
        }
        y, skip = table[target], [*cause, time or ""]
        group = find_group(others.join(cause), y, skip, _DOUBT)
        group = find_group(cause.assign(**given_whole), y, skip, CLEAR, _FEWEST) or group
    if not group:
        return None
    require_column(X, group)
    if (n_units := X[group].nunique()) < _FEWEST:
        raise ValueError(
            f"GROUP is {group!r}, which has only {n_units} values. If {effect_of!r} differs "
            "within them, move it to ADJUST_FOR. If not, no effect can be told from luck."
        )
    alone = "row " + X.index.to_series().astype("str")
    return one_spelling(X[group]).fillna(alone).rename(group)


def design(
    table: pd.DataFrame,
    effect_of: str,
    adjust_for: Collection[str],
    curves: Collection[str] = (),
) -> tuple[pd.DataFrame, list[str]]:
    """Return the columns of the regression, and the names of those that measure the effect.

    Each quantity in ``curves`` also gets its square and its cube.
    """
    names = [effect_of, *adjust_for]
    n_levels = table[names].select_dtypes("str").nunique()
    if len(crowded := n_levels[n_levels > 0.75 * len(table)]):
        raise ValueError(
            f"{crowded.index[0]!r} has {crowded.iloc[0]:,} levels in {len(table):,} rows, "
            "which leaves nothing to compare. Take it out of the settings."
        )
    width = len(names) + n_levels.sum()
    limit = MAX_CELLS_WITH_GAPS if table[names].isna().any(axis=None) else MAX_CELLS
    if len(table) * width > limit:
        raise ValueError(
            f"{len(table):,} rows by {width:,} columns, with a dummy for each level, is past "
            f"the limit of {limit:,} cells. Adjust for less, or take a sample of the rows."
        )
    if table[effect_of].nunique() < 2 or table[effect_of].dtype.kind == "M":
        raise ValueError(
            f"EFFECT_OF must be a number or a category that varies: {effect_of!r} isn't."
        )
    for name in adjust_for:
        if table[effect_of][table[name].notna()].nunique() < 2:
            raise ValueError(
                f"{name!r} is empty, at least for all but one value of {effect_of!r}, so it "
                "cannot be adjusted for. Fill it in, or take it out of ADJUST_FOR."
            )
    parts = [against_reference(table[name]) for name in names if table[name].nunique() > 1]
    for name in names_in(table, curves):
        if name not in names[1:] or not is_numeric_dtype(table[name]):
            raise ValueError(f"{name!r} is in CURVES, so it must be a quantity in ADJUST_FOR.")
    X, effects = curved(pd.concat(parts, axis=1), names_in(table, curves)), list(parts[0])
    _require_separable(X, effects)
    return X, effects


def _require_separable(X: pd.DataFrame, effects: list[str]) -> None:
    if len(X) < X.shape[1] + 5:
        raise ValueError(f"{len(X)} rows are too few for {X.shape[1]} slopes. Adjust for less.")
    rows = X.dropna() if len(X.dropna()) > 2 * X.shape[1] else X.fillna(X.mean())
    varied = [name for name in effects if rows[name].nunique() > 1]
    if settled := sorted(set(varied) - set(regressors(rows, effects))):
        raise ValueError(
            f"The columns in ADJUST_FOR settle {listed(settled)} exactly, so it cannot differ "
            "between rows that are alike in them. Take out the column that gives it away."
        )


def curved(X: pd.DataFrame, names: Collection[str]) -> pd.DataFrame:
    """Add the square and the cube of each of these that is a quantity in X."""
    straight = [name for name in names if name in X and f"{name}²" not in X]
    values = X[[name for name in straight if X[name].nunique() > 2]]
    z = (values - values.mean()) / values.std()
    return X.assign(**(z**2).add_suffix("²"), **(z**3).add_suffix("³"))


def in_words(
    effect: pd.DataFrame,
    table: pd.DataFrame,
    target: str,
    effect_of: str,
    adjust_for: list[str],
) -> list[str]:
    """Return a sentence that says what is held equal, and one for each row of ``effect``."""
    outcome = str(against_reference(table[target]).columns[0])
    if outcome != target:
        outcome = f"the probability that {target} is {_sides(outcome, target)[0]}"
    elif table[target].isin([0, 1]).all():
        outcome = f"the probability that {target} is {table[target].max()}"
    alike = f"that are alike in {', '.join(adjust_for)}" if adjust_for else "with no adjustment"
    sentences = [f"Comparing rows {alike}:"]
    for name, (estimate, low, high) in effect.iterrows():
        where = f"For each step of 1 in {effect_of}"
        if name != effect_of:
            where = "Where {} is {} rather than {}".format(effect_of, *_sides(name, effect_of))
        elif (values := table[effect_of].dropna()).isin([0, 1]).all():
            where = f"Where {effect_of} is {values.max()} rather than {values.min()}"
        width = None if np.isnan(low) else high - low
        ends = f"{digits(low, width)} to {digits(high, width)}"
        doubt = f"The 95% interval for that difference is {ends}"
        if width is None:
            doubt = "That rests on a single row or cluster, so it has no interval"
        elif low <= 0 <= high:
            doubt += ", so there may be none"
        change = f"{digits(abs(estimate), width)} {'higher' if estimate > 0 else 'lower'}"
        sentences.append(f"{where}, {outcome} is {change}. {doubt}.")
    return sentences


def _sides(dummy: str, column: str) -> list[str]:
    return dummy.removeprefix(f"{column}: ").rsplit(" vs ", 1)
