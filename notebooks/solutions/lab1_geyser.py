"""Checks for lab 1: when will Old Faithful erupt?"""

import numpy as np
import pandas as pd

from helpers.exercises import Choice, Plot, Table, Value


def _line(t: pd.DataFrame) -> np.poly1d:
    return np.poly1d(np.polyfit(t["duration"], t["wait"], 1))


def _late(t: pd.DataFrame) -> pd.Series:
    """Return how many minutes after the posted time each eruption came."""
    return t["wait"] - _line(t)(t["duration"])


def _backwards(t: pd.DataFrame) -> float:
    return (75 - _line(t)[0]) / _line(t)[1]


def _his_miss(t: pd.DataFrame) -> float:
    return abs(t["wait"] - _line(t.apply(np.sort))(t["duration"])).mean()


def _fixed(t: pd.DataFrame, posted: float) -> float:
    return abs(t["wait"] - posted).mean()


def _by_kind(t: pd.DataFrame, guess: str) -> pd.Series:
    return abs(t["wait"] - t.groupby(t["duration"] > 3)["wait"].transform(guess))


def _r(t: pd.DataFrame) -> float:
    return t["duration"].corr(t["wait"])


def _margin(late: pd.Series) -> int:
    return next(minutes for minutes in range(60) if np.mean(late < -minutes) <= 0.05)


TABLE = Table(
    file="lab1_geyser.csv",
    findings={
        "The slope is 10 to 12.": lambda t: 10 < _line(t)[1] < 12,
        "Within the long ones, r is far lower.": lambda t: _r(t[t["duration"] > 3]) < 0.5,
        "Ten minutes early is enough.": lambda t: 8 <= _margin(_late(t)) <= 10,
        "Five minutes early is not.": lambda t: np.mean(_late(t) < -5) > 0.15,
    },
)

EXERCISES = [
    Value(
        id="lab1-minutes-saved",
        solution=lambda t: _fixed(t, 60) - _fixed(t, t["wait"].median()),
        mistakes={
            "This sign posts the mean. For the size of the misses, another guess does "
            "better.": (lambda t: _fixed(t, 60) - _fixed(t, t["wait"].mean())),
            "This is the number on the new sign. How much smaller is its average miss?": (
                lambda t: t["wait"].median()
            ),
            "This is how far the number on the sign moves. How far does the average miss "
            "move?": (lambda t: t["wait"].median() - 60),
            "This is the new sign's miss. How much smaller is it than the old one's?": (
                lambda t: _fixed(t, t["wait"].median())
            ),
            "This is the old sign's miss. Take away the new one's.": lambda t: _fixed(t, 60),
            "These misses cancel, since their signs are dropped only after the averaging.": (
                lambda t: (
                    abs(t["wait"].mean() - 60) - abs(t["wait"].mean() - t["wait"].median())
                )
            ),
        },
        hints=[
            "Lesson 02 had two baselines. Which one suits misses that are not squared?",
            "For each sign, subtract its number from every wait, drop the signs, and average.",
        ],
        takeaway="Repainting saves {:.1f} minutes.",
    ),
    Value(
        id="lab1-two-number-miss",
        solution=lambda t: _by_kind(t, "median").mean(),
        mistakes={
            "This board posts each group's mean. It should post the medians.": lambda t: (
                _by_kind(t, "mean").mean()
            ),
            "This adds the two groups' scores. Average over all the rows at once.": lambda t: (
                _by_kind(t, "median").groupby(t["duration"] > 3).mean().sum()
            ),
            "This scores only the long eruptions.": lambda t: _by_kind(t, "median")[
                t["duration"] > 3
            ].mean(),
            "The two numbers are posted the wrong way round.": lambda t: abs(
                t["wait"]
                - np.where(t["duration"] > 3, *t.groupby(t["duration"] > 3)["wait"].median())
            ).mean(),
        },
        hints=[
            'geyser["duration"] > 3 is a mask, and ~ turns a mask round.',
            "np.where(mask, a, b) gives a where the mask is True, and b elsewhere.",
        ],
        takeaway="With two numbers, the board is off by {:.2f} minutes.",
    ),
    Value(
        id="lab1-r-among-long",
        solution=lambda t: _r(t[t["duration"] > 3]),
        mistakes={
            "This is the correlation of all the eruptions. Keep only the long ones.": _r,
            "These are the short eruptions.": lambda t: _r(t[t["duration"] <= 3]),
            "This is the covariance, which still has units.": lambda t: (
                t[t["duration"] > 3].cov().iloc[0, 1]
            ),
            "This is the whole table of correlations. One entry is wanted.": lambda t: t[
                t["duration"] > 3
            ].corr(),
            "This correlates the mask itself with the wait. Use the mask to pick the rows.": (
                lambda t: (t["duration"] > 3).astype(int).corr(t["wait"])
            ),
        },
        hints=[
            "Make a smaller table first, with a mask.",
            "A column has a .corr method, which takes another column.",
        ],
        takeaway="Among long eruptions, r is only {:.2f}.",
    ),
    Choice(
        id="lab1-leaflet",
        solution="b",
        mistakes={
            "a": "That turns the line round. It predicts the wait from the duration.",
            "c": "That is the intercept. Look at the plot: is there any eruption near zero "
            "minutes?",
            "d": "The slope is in the units of the wait, which are minutes and not per cent.",
        },
        hints=[
            "Which column is predicted, and in which units?",
            "Over what range of durations does the line have any evidence?",
        ],
        takeaway="A slope compares rows, in units of y for each unit of x.",
    ),
    Value(
        id="lab1-coach-limit",
        solution=lambda t: 60 * _backwards(t),
        mistakes={
            "This is in minutes. The stopwatch shows seconds.": _backwards,
            "This comes from a new line, of duration on wait. Run the board's own line "
            "backwards.": (
                lambda t: 60 * np.polyval(np.polyfit(t["wait"], t["duration"], 1), 75)
            ),
            "The intercept is missing.": lambda t: 60 * 75 / _line(t)[1],
            "This is the wait after an eruption of 75 minutes. The 75 is the wait.": lambda t: (
                _line(t)(75)
            ),
            "This is the wait after an eruption of 75 minutes, in seconds. The 75 is the "
            "wait.": (lambda t: 60 * _line(t)(75)),
        },
        rtol=0.0005,  # enough for coefficients that are copied from the table
        hints=[
            "Write the line as an equation, with 75 for the wait.",
            "Solve it for the duration. What are its units?",
        ],
        takeaway="If it lasts over {:.0f} seconds, the board will disappoint them.",
    ),
    Value(
        id="lab1-line-miss",
        solution=lambda t: (_his_miss(t), abs(_late(t)).mean()),
        parts=("his", "mended"),
        mistakes={
            "The first is still the volunteer's number. Does the first duration belong "
            "with the first wait?": (
                lambda t: (
                    abs(_late(t.apply(np.sort))).mean(),
                    abs(_late(t)).mean(),
                )
            ),
            "In the mended fit, the durations are still sorted alone, so the pairs are "
            "broken.": (
                lambda t: (
                    _his_miss(t),
                    abs(_late(t.assign(duration=np.sort(t["duration"])))).mean(),
                )
            ),
            "In the mended fit, the waits are still sorted alone, so the pairs are broken.": (
                lambda t: (
                    _his_miss(t),
                    abs(_late(t.assign(wait=np.sort(t["wait"])))).mean(),
                )
            ),
            "These misses keep their signs, and so they cancel.": lambda t: (0, 0),
        },
        hints=[
            "What does np.sort do to the link between a duration and its own wait?",
            "Give tidy_fit the real durations, and compare with the real waits.",
        ],
        takeaway="His line really misses by {:.2f} minutes, and the mended one by {:.2f}.",
    ),
    Plot(
        id="lab1-board-plot",
        solution=lambda t: (_line(t)(t["duration"]), t["wait"]),
        curve=lambda t: lambda posted: posted,
        mistakes={
            "This has the duration across. Put the posted wait there: the fit's predictions.": (
                lambda t: (
                    t["duration"],
                    t["wait"],
                )
            ),
            "These are the residuals. Put the actual waits up the side.": lambda t: (
                _line(t)(t["duration"]),
                _late(t),
            ),
        },
        advice="On a perfect board, the actual wait equals the posted one.",
        hints=[
            "fit.fittedvalues holds what would have been posted for each row.",
            "On a perfect board, actual equals posted. What are that line's intercept "
            "and slope?",
        ],
        takeaway="Points below the line are eruptions that came early.",
    ),
    Value(
        id="lab1-share-missed",
        solution=lambda t: np.mean(_late(t) < -5),
        mistakes={
            "These eruptions came over 5 minutes late, and she saw them all.": lambda t: (
                np.mean(_late(t) > 5)
            ),
            "This counts late eruptions too. She misses only the early ones.": lambda t: (
                np.mean(abs(_late(t)) > 5)
            ),
            "This visitor comes 5 minutes after the posted time.": lambda t: np.mean(
                _late(t) < 5
            ),
            "This visitor comes at the posted time.": lambda t: np.mean(_late(t) < 0),
            "This is the count. A share is the count over the number of rows.": lambda t: (
                np.sum(_late(t) < -5)
            ),
        },
        hints=[
            "An eruption that comes early has a residual of which sign?",
            "The mean of a mask is its share of Trues.",
        ],
        takeaway="She misses {:.0%} of the eruptions.",
    ),
    Value(
        id="lab1-minutes-early",
        solution=lambda t: _margin(_late(t)),
        mistakes={
            "With this margin she misses a little over 5%. Round the other way.": lambda t: (
                _margin(_late(t)) - 1
            ),
            "This is not a whole number of minutes. Round it up.": lambda t: (
                -_late(t).quantile(0.05)
            ),
            "Give it as a number of minutes early, without a sign.": lambda t: (
                -_margin(_late(t))
            ),
        },
        hints=[
            "Work out the share that she misses for 6 minutes, then 7, and so on.",
            "A loop over range(20) can print them all.",
        ],
        takeaway="She should come {} minutes early.",
        advice="Only eruptions that come early are missed. Count those.",
    ),
]
