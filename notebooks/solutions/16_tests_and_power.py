"""Checks for exercises 16: tests and power."""

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from scipy import stats
from statsmodels.stats.power import TTestIndPower

from helpers.exercises import Choice, Plot, Table, Value

_SIZES = np.arange(250, 2501, 250)


def _rates(t: pd.DataFrame) -> np.ndarray:
    return t.groupby("black_name")["called"].mean().to_numpy()


def _gap(t: pd.DataFrame) -> float:
    return _rates(t)[0] - _rates(t)[1]


def _shuffled_spread(t: pd.DataFrame) -> float:
    """Return the standard deviation of the gap over all possible shuffles."""
    return t["called"].std() * np.sqrt((1 / t["black_name"].value_counts()).sum())


def _f_test(
    t: pd.DataFrame, full: str = "black_name * industry", less: str = "black_name + industry"
) -> tuple:
    return (
        smf.ols(f"called ~ {full}", t)
        .fit()
        .compare_f_test(smf.ols(f"called ~ {less}", t).fit())
    )


def _repeats(rates: np.ndarray, n: int = 500, level: float = 0.05) -> tuple[float, float]:
    """Return the power, and the mean significant gap, over every outcome of a repeat."""
    calls = np.arange(1, n // 3)
    chance = np.outer(*(stats.binom.pmf(calls, n, rate) for rate in rates))
    shares = calls / n
    gaps, variances = np.subtract.outer(shares, shares), shares * (1 - shares) / (n - 1)
    is_found = abs(gaps) > stats.t.isf(level / 2, 2 * n - 2) * np.sqrt(
        np.add.outer(variances, variances)
    )
    return chance[is_found].sum(), np.average(gaps[is_found], weights=chance[is_found])


def _power(t: pd.DataFrame, effect: float, sizes: np.ndarray = _SIZES) -> np.ndarray:
    return TTestIndPower().power(effect / t["called"].std(), sizes, 0.05)


def _by_name(t: pd.DataFrame) -> pd.DataFrame:
    return t[t["black_name"] == 0].pivot_table("called", "name", "city")


def _leads(rates: pd.DataFrame, pick_by: str = "boston") -> pd.Series:
    return rates.nlargest(4, pick_by).mean() - rates.mean()


def _looks_uneven(t: pd.DataFrame) -> bool:
    p_values = [
        stats.ttest_ind(*(calls for _, calls in rows.groupby("black_name")["called"])).pvalue
        for _, rows in t.groupby("industry")
    ]
    return min(p_values) < 0.05 < np.median(p_values)


TABLE = Table(
    file="set16_resumes.csv",
    n_rows=3800,
    findings={
        "The gap is clear.": lambda t: _gap(t) > 3 * _shuffled_spread(t),
        "Only some industries are significant.": _looks_uneven,
        "They do not really differ.": lambda t: _f_test(t)[1] > 0.2,
        "Four names lead in Boston.": lambda t: _by_name(t)["boston"].nlargest(5)[3:].is_unique,
    },
)

EXERCISES = [
    Value(
        id="16-times-luck",
        solution=lambda t: _gap(t) / _shuffled_spread(t),
        mistakes={
            "This is the standard deviation of the shuffled gaps. Divide the real gap by it.": (
                _shuffled_spread
            ),
            "This divides by the spread of single résumés. Use that of the shuffled gaps.": (
                lambda t: _gap(t) / t["called"].std()
            ),
            "This divides by the variance of the shuffled gaps.": lambda t: (
                _gap(t) / _shuffled_spread(t) ** 2
            ),
            "This takes the spread of the gaps' sizes. Keep their signs.": lambda t: (
                _gap(t) / _shuffled_spread(t) / np.sqrt(1 - 2 / np.pi)
            ),
        },
        hints=[
            "rng.permutation shuffles a column. Leave `called` as it is.",
            "Collect one gap for each shuffle, and take np.std of the list.",
        ],
        takeaway="The real gap is about {:.1f} times a typical shuffled one.",
        advice="Is there a fresh shuffle in every pass, of the one column only?",
        rtol=0.07,  # over four times what the luck of 2,000 shuffles explains
    ),
    Choice(
        id="16-by-industry",
        solution="b",
        mistakes={
            "a": "Take one of those slopes, give or take two errors. Does that leave out a "
            "gap like the overall one?",
            "c": "That guards against false alarms. It makes a real gap even harder to see.",
            "d": "The pooled test has all the rows, and each of these has a fraction of them.",
        },
        hints=[
            "Compare each standard error with the overall gap.",
            "What does low power do to the meaning of a large p-value?",
        ],
        takeaway="Not significant does not mean not there.",
    ),
    Value(
        id="16-differ-p",
        solution=lambda t: _f_test(t)[1],
        mistakes={
            "This tests whether industries differ in how often they call at all.": lambda t: (
                _f_test(t, "black_name + industry", "black_name")[1]
            ),
            "This tests the industries' dummies as well. The smaller model needs those too.": (
                lambda t: _f_test(t, less="black_name")[1]
            ),
            "This is the F statistic. Its p-value comes second.": lambda t: _f_test(t)[0],
            "These are F, its p-value and the number of columns. Pick the p-value.": _f_test,
        },
        hints=[
            "A slope that depends on another column is an interaction: * in a formula.",
            "Compare that model with the one that has + in its place.",
        ],
        takeaway="The p-value is {:.2f}.",
    ),
    Value(
        id="16-repeat-power",
        solution=lambda t: _repeats(_rates(t))[0],
        mistakes={
            "This is the rate of false alarms, as when both arms have one rate, or are "
            "shuffled.": (lambda t: 0.05),
            "This has 250 résumés of each kind. The plan has 500 of each.": lambda t: _repeats(
                _rates(t), 250
            )[0],
            "This test is one-sided.": lambda t: _repeats(_rates(t), level=0.1)[0],
        },
        hints=[
            "Draw a table with a row for each rehearsal, for each kind of name.",
            "stats.ttest_ind takes axis=1. Power is the share of p-values under 0.05.",
        ],
        takeaway="The power is about {:.0%}.",
        atol=0.033,  # over four times what the luck of 4,000 rehearsals explains
    ),
    Value(
        id="16-headline",
        solution=lambda t: _repeats(_rates(t))[1] / _gap(t),
        mistakes={
            "This averages all the rehearsals. Keep only the significant ones.": lambda t: 1,
            "This is the printed gap itself. Divide it by the true one.": lambda t: _repeats(
                _rates(t)
            )[1],
        },
        hints=[
            "Keep each rehearsal's gap, as well as its p-value.",
            "Use the p-values as a mask on the gaps.",
        ],
        takeaway="The printed gap is about {:.1f} times the truth.",
        rtol=0.025,
    ),
    Plot(
        id="16-power-plot",
        solution=lambda t: (_SIZES, _power(t, 0.02)),
        mistakes={
            "The effect is not in standard deviations. Divide it by that of `called`.": (
                lambda t: (
                    _SIZES,
                    _power(t, 0.02 * t["called"].std()),
                )
            ),
            "This uses the gap in the table. Plan for one of 0.02.": lambda t: (
                _SIZES,
                _power(t, _gap(t)),
            ),
            "The sizes stop at 2,250. A range stops short of its end.": lambda t: (
                _SIZES[:-1],
                _power(t, 0.02)[:-1],
            ),
        },
        hints=[
            "Two percentage points is 0.02.",
            'Divide that by resumes["called"].std(), and loop over the sizes.',
        ],
        takeaway="Size a study for the smallest effect that you would care about.",
    ),
    Value(
        id="16-lucky-names",
        solution=lambda t: _leads(_by_name(t)),
        parts=("boston", "chicago"),
        mistakes={
            "This picks each city's own best four. Follow Boston's four to Chicago.": (
                lambda t: [_leads(_by_name(t), city)[city] for city in ("boston", "chicago")]
            ),
            "These are their rates. Take away the mean of all the names.": lambda t: (
                _by_name(t).nlargest(4, "boston").mean()
            ),
            "This compares them with the other names alone. Use the mean of all.": lambda t: (
                _leads(_by_name(t)) * len(_by_name(t)) / (len(_by_name(t)) - 4)
            ),
            "These are the four that did worst in Boston.": lambda t: -_leads(-_by_name(t)),
        },
        hints=[
            'by_name.nlargest(4, "boston") keeps those four rows.',
            "Take the mean of each column, and subtract that of the whole table.",
        ],
        takeaway="They lead by {:.3f} in Boston, and by {:.3f} in Chicago.",
    ),
]
