"""Checks for lab 8: should this message go in the bin?"""

from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm

from helpers.exercises import Choice, Plot, Table, Value

_SIGNS = ["capitals", "dollar", "bang", "money", "thousands", "make"]
_MESSAGE = pd.DataFrame([[120, 0.1, 0.3, 0, 0, 0]], columns=_SIGNS)


def _train(t: pd.DataFrame) -> pd.DataFrame:
    return t[:-1000]


def _prepared(rows: pd.DataFrame) -> pd.DataFrame:
    return sm.add_constant(np.log(rows[_SIGNS] + 0.05), has_constant="add")


def _fit(rows: pd.DataFrame) -> Any:
    return sm.Logit(rows["spam"], _prepared(rows)).fit(disp=False)


def _test(t: pd.DataFrame) -> pd.DataFrame:
    return t[-1000:].assign(risk=_fit(_train(t)).predict(_prepared(t[-1000:])))


def _shares(rows: pd.DataFrame, sign: str = "dollar") -> np.ndarray:
    """Return the share of spam without a sign, and with it."""
    return rows.groupby(rows[sign] > 0)["spam"].mean().to_numpy()


def _odds(p: Any) -> Any:
    return p / (1 - p)


def _ratio(pair: np.ndarray) -> float:
    return pair[1] / pair[0]


def _slope(t: pd.DataFrame) -> float:
    return _fit(_train(t)).params["capitals"]


def _chance(t: pd.DataFrame, columns: Any) -> float:
    return np.ravel(_fit(_train(t)).predict(columns))[0]


def _counts(t: pd.DataFrame, threshold: float) -> np.ndarray:
    """Return the real messages kept and binned, and then the spam kept and binned."""
    test = _test(t)
    return np.bincount(2 * test["spam"] + (test["risk"] > threshold), minlength=4)


def _share(t: pd.DataFrame, part: list[int], whole: list[int]) -> float:
    counts = _counts(t, 0.5)
    return counts[part].sum() / counts[whole].sum()


def _cost(t: pd.DataFrame, threshold: float, binned: int = 9, kept: int = 1) -> int:
    return _counts(t, threshold) @ [0, binned, kept, 0]


def _bands(t: pd.DataFrame, edges: Any = None) -> pd.DataFrame:
    test = _test(t)
    cuts = np.linspace(0, 1, 6) if edges is None else test["risk"].quantile(edges)
    return test.groupby(pd.cut(test["risk"], cuts, include_lowest=True))[
        ["risk", "spam"]
    ].mean()


def _his_risks(t: pd.DataFrame) -> pd.Series:
    train = _train(t)
    kept = pd.concat([train[train["spam"] == 1], train[train["spam"] == 0][::4]])
    return _fit(kept).predict(_prepared(t[-1000:]))


def _corrected(t: pd.DataFrame, factor: float) -> float:
    odds = _odds(_his_risks(t)) * factor
    return np.mean(odds / (1 + odds))


TABLE = Table(
    file="lab8_spam.csv",
    n_rows=3400,
    findings={
        "Alone, `make` goes with spam.": lambda t: _ratio(_shares(_train(t), "make")) > 1.5,
        "Given the rest, it does not.": lambda t: _fit(_train(t)).params["make"] < -0.03,
        "A half is worse than no filter.": lambda t: _cost(t, 0.5) > _cost(t, 1),
        "Nine tenths is better.": lambda t: _cost(t, 0.9) < 0.9 * _cost(t, 1),
    },
)

EXERCISES = [
    Value(
        id="lab8-dollar-ratio",
        solution=lambda t: _ratio(_odds(_shares(_train(t)))),
        mistakes={
            "This is the ratio of the probabilities. Turn each into odds first.": lambda t: (
                _ratio(_shares(_train(t)))
            ),
            "These are the odds with a dollar sign. Compare them with the odds without.": (
                lambda t: _odds(_shares(_train(t)))[1]
            ),
            "This uses the test rows too.": lambda t: _ratio(_odds(_shares(t))),
            "This is the difference of the odds. How many times higher are they?": lambda t: (
                np.ptp(_odds(_shares(_train(t))))
            ),
        },
        hints=[
            "Find the share of spam in each of the two groups.",
            "A share p is odds of p / (1 - p).",
        ],
        takeaway="The odds are {:.1f} times higher.",
    ),
    Choice(
        id="lab8-the-word-make",
        solution="b",
        mistakes={
            "a": "Newspapers' slope vanished in lesson 06, and the penguins' changed sign. "
            "Both fits were right.",
            "c": "That gap rests on thousands of messages. What does the model hold fixed "
            "that it doesn't?",
            "d": "A coefficient moves the log of the odds. The sigmoid keeps every "
            "probability above zero.",
        },
        hints=[
            "Which messages does each of the two numbers compare?",
            "What else might a message that says make be likely to contain?",
        ],
        takeaway="A coefficient holds the other columns fixed, here as anywhere.",
    ),
    Value(
        id="lab8-shouting",
        solution=lambda t: 2 ** _slope(t),
        mistakes={
            "This is for a step of 1 in the log. How big a step is a doubling?": lambda t: (
                np.exp(_slope(t))
            ),
            "This is for a step of 2 in the log. How big a step is a doubling?": lambda t: (
                np.exp(2 * _slope(t))
            ),
            "This is the change in the log odds. Undo the log.": lambda t: (
                np.log(2) * _slope(t)
            ),
            "This doubles the odds ratio. It is the capitals that double.": lambda t: (
                2 * np.exp(_slope(t))
            ),
            "This doubles the coefficient, which is in log odds.": lambda t: 2 * _slope(t),
        },
        rtol=0.004,  # enough for a coefficient that is copied from the table
        hints=[
            "By how much does a log rise when its number doubles?",
            "Multiply that by the coefficient to get the change in log odds.",
        ],
        takeaway="The odds are multiplied by {:.2f}.",
    ),
    Value(
        id="lab8-chance",
        solution=lambda t: _chance(t, _prepared(_MESSAGE)),
        mistakes={
            "These are the raw signs, but the model was fitted to their logs. Use `prepare`.": (
                lambda t: _chance(t, [[1, *_MESSAGE.iloc[0]]])
            ),
            "This is the log of the odds. The sigmoid turns it into a probability.": lambda t: (
                np.log(_odds(_chance(t, _prepared(_MESSAGE))))
            ),
            "These are the odds. Turn them into a probability.": lambda t: _odds(
                _chance(t, _prepared(_MESSAGE))
            ),
            "The three absent words are left out. A zero becomes log(0.05), which is not "
            "zero.": (lambda t: _chance(t, _prepared(_MESSAGE) * [1, 1, 1, 1, 0, 0, 0])),
            "The constant is missing from the score.": lambda t: _chance(
                t, _prepared(_MESSAGE).assign(const=0)
            ),
            "predict gives a probability already, and this puts it through the sigmoid "
            "again.": (lambda t: 1 / (1 + np.exp(-_chance(t, _prepared(_MESSAGE))))),
        },
        atol=0.005,
        hints=[
            "Make a table of one row, with the six columns in `signs`.",
            "Pass it through prepare, and then to model.predict.",
        ],
        takeaway="The probability is {:.2f}.",
    ),
    Value(
        id="lab8-lost-share",
        solution=lambda t: _share(t, [1], [0, 1]),
        mistakes={
            "This is the share of the bin that is real mail. Divide by all the real "
            "messages.": (lambda t: _share(t, [1], [1, 3])),
            "This is a share of all the messages. Divide by the real ones.": lambda t: _share(
                t, [1], [0, 1, 2, 3]
            ),
            "This is the share of the spam that gets through.": lambda t: _share(
                t, [2], [2, 3]
            ),
            "This is the share of the spam that is caught.": lambda t: _share(t, [3], [2, 3]),
            "This counts both kinds of mistake.": lambda t: _share(t, [1, 2], [0, 1, 2, 3]),
            "This is the count. A share is the count over the number of real messages.": (
                lambda t: _counts(t, 0.5)[1]
            ),
        },
        hints=[
            'The real messages are those where test["spam"] is 0.',
            "Among those alone, take the mean of a mask.",
        ],
        takeaway="{:.1%} of the real mail would be lost.",
    ),
    Plot(
        id="lab8-calibration-plot",
        solution=lambda t: (_bands(t)["risk"], _bands(t)["spam"]),
        curve=lambda t: lambda promised: promised,
        mistakes={
            "This has the middle of each band across. Use the mean risk of its messages.": (
                lambda t: (
                    np.linspace(0.1, 0.9, 5),
                    _bands(t)["spam"],
                )
            ),
            "These groups are of equal size. Use the five in `band`.": lambda t: _bands(
                t, np.linspace(0, 1, 6)
            ).T.to_numpy(),
            "These are the single messages. Average within each band.": lambda t: (
                _test(t)["risk"],
                _test(t)["spam"],
            ),
            "These are ten groups of equal size. Use the five in `band`.": lambda t: _bands(
                t, np.linspace(0, 1, 11)
            ).T.to_numpy(),
        },
        advice="An honest risk equals the share that comes true.",
        hints=[
            "risk.groupby(band).mean() gives one axis.",
            "The mean of a column of 0s and 1s is a share. For the line, what would be "
            "perfect?",
        ],
        takeaway="A risk can be read as a probability only if this plot says so.",
    ),
    Value(
        id="lab8-mean-risk",
        solution=lambda t: _corrected(t, 1 / 4),
        mistakes={
            "This is still his number.": lambda t: _corrected(t, 1),
            "This divides the probabilities by 4. It is the odds that were multiplied.": (
                lambda t: _his_risks(t).mean() / 4
            ),
            "This multiplies the odds by 4 once more. His are too high already.": lambda t: (
                _corrected(t, 4)
            ),
            "This mends the mean risk. Mend each message's, and then average.": lambda t: (
                (odds := _odds(_his_risks(t).mean()) / 4) / (1 + odds)
            ),
            "These are odds. Turn each back into a probability before you average.": lambda t: (
                np.mean(_odds(_his_risks(t)) / 4)
            ),
            "This is your own model's mean risk. Mend his.": lambda t: _test(t)["risk"].mean(),
            "This divides the odds by 3. One real message in four was kept.": lambda t: (
                _corrected(t, 1 / 3)
            ),
        },
        hints=[
            "After the thinning there are 8 spam and 2 real messages.",
            "Turn each risk into odds, correct those, and turn them back.",
        ],
        takeaway="The mended risks average {:.3f}.",
    ),
    Value(
        id="lab8-three-costs",
        solution=lambda t: (_cost(t, 1), _cost(t, 0.5), _cost(t, 0.9)),
        parts=("none", "half", "best"),
        mistakes={
            "Your threshold is one tenth. When binning wrongly is the dear mistake, be "
            "more sure, not less.": (
                lambda t: (
                    _cost(t, 1),
                    _cost(t, 0.5),
                    _cost(t, 0.1),
                )
            ),
            "The two costs are swapped. It is binning a real message that costs 9.": lambda t: [
                _cost(t, cut, 1, 9) for cut in (1, 0.5, 0.9)
            ],
            "The two costs are swapped, in the threshold too. Binning a real message "
            "costs 9.": (lambda t: [_cost(t, cut, 1, 9) for cut in (1, 0.5, 0.1)]),
            "With no filter, every spam gets through, and each of those has a cost.": (
                lambda t: (
                    0,
                    _cost(t, 0.5),
                    _cost(t, 0.9),
                )
            ),
            "The first policy bins everything. With no filter, nothing is binned.": lambda t: [
                _cost(t, cut) for cut in (0, 0.5, 0.9)
            ],
            "These are averages. Give the totals.": lambda t: [
                _cost(t, cut) / 1000 for cut in (1, 0.5, 0.9)
            ],
            "Your threshold is eight ninths. The two costs add up to 10.": lambda t: (
                _cost(t, 1),
                _cost(t, 0.5),
                _cost(t, 8 / 9),
            ),
            "Your threshold is one ninth. Set the cost of binning equal to that of keeping.": (
                lambda t: (
                    _cost(t, 1),
                    _cost(t, 0.5),
                    _cost(t, 1 / 9),
                )
            ),
        },
        hints=[
            "At a risk p, binning costs 9 × (1 - p) on average. What does keeping cost?",
            "Write a function from a threshold to a total. No filter is a threshold of 1.",
        ],
        takeaway="The costs are {:.0f} with no filter, {:.0f} at one half, and {:.0f} at "
        "nine tenths.",
        advice="The threshold comes from the two costs alone, and not from a search on the "
        "test rows.",
    ),
]
