"""Checks for lab 2: how long should the timetable allow?"""

import numpy as np
import pandas as pd

from helpers import gradient_descent
from helpers.exercises import Choice, Plot, Table, Value
from helpers.exercises.samples import r_squared

_PADDINGS = np.arange(31)


def _rule(t: pd.DataFrame) -> pd.Series:
    return 20 + t["distance"] / 8


def _over(t: pd.DataFrame) -> pd.Series:
    return t["air_time"] - _rule(t)


def _route_means(t: pd.DataFrame) -> pd.Series:
    return t.groupby("distance")["air_time"].transform("mean")


def _against_routes(t: pd.DataFrame) -> float:
    return 1 - (_over(t) ** 2).sum() / ((t["air_time"] - _route_means(t)) ** 2).sum()


def _line(t: pd.DataFrame) -> np.poly1d:
    return np.poly1d(np.polyfit(t["distance"], t["air_time"], 1))


def _cost(over: pd.Series, late: float = 4, spare: float = 1) -> float:
    return np.maximum(late * over, -spare * over).mean()


def _design(t: pd.DataFrame) -> np.ndarray:
    z = (t["distance"] - t["distance"].mean()) / t["distance"].std()
    return np.column_stack([np.ones(len(t)), z])


def _tilt(t: pd.DataFrame, late: float = -4, spare: float = 1) -> np.ndarray:
    return np.where(t["air_time"] > _design(t) @ [150, 70], late, spare) @ _design(t) / len(t)


def _cheapest(t: pd.DataFrame, share: float = 0.8) -> np.poly1d:
    """Return the line of least cost, exactly, by linear programming."""
    from sklearn.linear_model import QuantileRegressor

    fit = QuantileRegressor(quantile=share, alpha=0).fit(t[["distance"]], t["air_time"])
    return np.poly1d([fit.coef_[0], fit.intercept_])


def _in_z(t: pd.DataFrame) -> float:
    line = _cheapest(t)
    return line(t["distance"].mean()) + line[1] * t["distance"].std() * 1500


def _with_steps(t: pd.DataFrame, intercept: float) -> np.ndarray:
    """Return an intercept, and the steps to it at the pace of the colleague's walk."""
    his = gradient_descent(t["distance"], t["air_time"], learning_rate=1e-7, n_steps=2000)
    earlier, last = his.loc[[1000, 2000], "Intercept"]
    return np.array([intercept, 1000 * (intercept - last) / (last - earlier)])


TABLE = Table(
    file="lab2_flights.csv",
    findings={
        "Longer flights miss by more.": lambda t: t["distance"].corr(abs(_over(t))) > 0.2,
        "A flight has a fixed overhead.": lambda t: _line(t)[0] > 10,
    },
)

EXERCISES = [
    Value(
        id="lab2-rule-r2",
        solution=lambda t: (r_squared(t["air_time"], _rule(t)), _against_routes(t)),
        parts=("usual", "tougher"),
        mistakes={
            "The first is the R² of the fitted line, or a squared correlation. Score the "
            "rule itself.": (
                lambda t: (
                    t["distance"].corr(t["air_time"]) ** 2,
                    _against_routes(t),
                )
            ),
            "The second scores the routes' averages against the mean. Score the rule "
            "against them.": (
                lambda t: [
                    r_squared(t["air_time"], guess) for guess in (_rule(t), _route_means(t))
                ]
            ),
            "These are the shares of the loss that remain. Take each from 1.": lambda t: (
                1 - r_squared(t["air_time"], _rule(t)),
                1 - _against_routes(t),
            ),
        },
        hints=[
            "R² is 1 minus a ratio of two sums of squared misses. Only the bottom one changes.",
            'minutes.groupby(distance).transform("mean") gives each flight the average '
            "of its route.",
        ],
        takeaway="The rule has an R² of {:.3f}, and scores {:.2f} against the routes' "
        "averages.",
    ),
    Value(
        id="lab2-speed",
        solution=lambda t: 60 / _line(t)[1],
        mistakes={
            "This is the slope, in minutes per mile. A speed has the miles on top.": lambda t: (
                _line(t)[1]
            ),
            "This is in miles per minute.": lambda t: 1 / _line(t)[1],
            "This is 60 times the minutes per mile. A speed has the miles on top.": lambda t: (
                60 * _line(t)[1]
            ),
            "This is the slope of distance on time, which is another line.": lambda t: (
                60 * np.polyfit(t["air_time"], t["distance"], 1)[0]
            ),
            "This is the average speed of whole flights, climb and all. Use the slope.": (
                lambda t: 60 * t["distance"].sum() / t["air_time"].sum()
            ),
        },
        hints=[
            "Write the slope's units as a fraction.",
            "How many miles are flown in one minute? And in 60?",
        ],
        takeaway="The extra miles are flown at {:.0f} miles an hour.",
    ),
    Choice(
        id="lab2-which-run",
        solution="c",
        mistakes={
            "a": "A loss that is still falling has not arrived. Which one has stopped?",
            "b": "Compare the last row. Is C's loss the lowest?",
            "d": "That is so for A. But C has the highest rate already, and is slower than "
            "B. Why?",
        },
        hints=[
            "A walk has arrived when more steps change nothing.",
            "What did a rate just short of diverging do in the lesson's explorer?",
        ],
        takeaway="A slow fall can mean a rate that is too low, or one that is nearly too high.",
    ),
    Value(
        id="lab2-overhead",
        solution=lambda t: _with_steps(t, _line(t)[0]),
        parts=("minutes", "steps"),
        mistakes={
            "This is the intercept for `z`: the time of a flight of average length. "
            "Convert it back.": (lambda t: _with_steps(t, t["air_time"].mean())),
            "This converts back with the slope for `z`. Turn that into minutes per mile "
            "first.": (
                lambda t: _with_steps(
                    t,
                    t["air_time"].mean()
                    - _line(t)[1] * t["distance"].std() * t["distance"].mean(),
                )
            ),
            "The intercept is right, but the second number counts thousands of steps.": (
                lambda t: _with_steps(t, _line(t)[0]) / [1, 1000]
            ),
        },
        hints=[
            "Look at his intercept from step 1,000 to step 2,000. Has it stopped?",
            "Walk on `z`, and then ask what that line gives at a distance of zero.",
            "His pace is what the intercept gains in one step. Take it from `his_path`, "
            "which is not rounded.",
        ],
        takeaway="Every flight takes {:.1f} minutes on top of its cruise. He was {:,.0f} "
        "steps short.",
        advice="Has the mended walk arrived? And is the pace from `his_path` itself, and "
        "not from its rounded print?",
        rtol=0.005,
    ),
    Value(
        id="lab2-late-part",
        solution=lambda t: _cost(_over(t), 4, 0) / _cost(_over(t)),
        mistakes={
            "This is the share of the flights that run over. What share of the cost do "
            "they bring?": (lambda t: np.mean(_over(t) > 0)),
            "This is the part that comes from minutes to spare.": lambda t: (
                _cost(_over(t), 0, 1) / _cost(_over(t))
            ),
            "The late minutes on top have not been charged at 4 units each.": lambda t: (
                _cost(_over(t), 1, 0) / _cost(_over(t))
            ),
            "This is their share of the minutes missed. A late minute costs four times as "
            "much.": (lambda t: _cost(_over(t), 1, 0) / _cost(_over(t), 1, 1)),
            "The top is an average over the late flights alone, and the bottom over them "
            "all.": (lambda t: 4 * _over(t)[_over(t) > 0].mean() / _cost(_over(t))),
            "The top is a total, and the bottom an average.": lambda t: (
                len(t) * _cost(_over(t), 4, 0) / _cost(_over(t))
            ),
            "The two costs are swapped. Running over is when the flight takes longer than "
            "the rule.": (lambda t: _cost(_over(t), 0, 4) / _cost(_over(t))),
        },
        hints=[
            "Start from minutes - rule. Which sign means running over?",
            "Add up the cost of those flights, and divide by the cost of all the flights.",
        ],
        takeaway="Running over brings {:.0%} of the cost.",
    ),
    Plot(
        id="lab2-padding-plot",
        solution=lambda t: (_PADDINGS, [_cost(_over(t) - each) for each in _PADDINGS]),
        mistakes={
            "The padding stops at 29. A range stops short of its end.": lambda t: (
                _PADDINGS[:-1],
                [_cost(_over(t) - each) for each in _PADDINGS[:-1]],
            ),
            "The padding is taken off the allowance, or added to the flight. Add it to "
            "the rule.": (
                lambda t: (
                    _PADDINGS,
                    [_cost(_over(t) + each) for each in _PADDINGS],
                )
            ),
            "The two costs are swapped. Running over is the dear one.": lambda t: (
                _PADDINGS,
                [_cost(_over(t) - each, 1, 4) for each in _PADDINGS],
            ),
            "These are totals. Average over the flights.": lambda t: (
                _PADDINGS,
                [len(t) * _cost(_over(t) - each) for each in _PADDINGS],
            ),
        },
        hints=[
            "Loop over the paddings, and collect one cost for each in a list.",
            "With padding, the allowances are rule + padding.",
        ],
        takeaway="The bottom of this valley is the best padding.",
    ),
    Value(
        id="lab2-spread-r",
        solution=lambda t: t["distance"].corr(abs(_over(t))),
        mistakes={
            "These misses keep their signs. The question is about their size.": lambda t: t[
                "distance"
            ].corr(_over(t)),
            "These misses are squared. Take their absolute values.": lambda t: t[
                "distance"
            ].corr(_over(t) ** 2),
            "This is the covariance, which still has units.": lambda t: t["distance"].cov(
                abs(_over(t))
            ),
        },
        hints=[
            "The size of a miss is its absolute value.",
            "One Series has a .corr method, which takes another.",
        ],
        takeaway="The correlation is {:.2f}.",
    ),
    Value(
        id="lab2-tilt",
        solution=_tilt,
        parts=("intercept", "slope"),
        mistakes={
            "This points downhill. More allowance makes a late flight cheaper, so its "
            "rate is negative.": (lambda t: -_tilt(t)),
            "Both rates are positive here. Does a late flight's cost rise when it is "
            "allowed more?": (lambda t: _tilt(t, 4, 1)),
            "The two costs are swapped. Running over is the dear one.": lambda t: _tilt(
                t, -1, 4
            ),
            "The two rates have changed places. The -4 is for flights that take longer "
            "than allowed.": (lambda t: _tilt(t, 1, -4)),
            "This is the gradient of the MSE. The airline's cost has another.": lambda t: (
                2 * (_design(t) @ [150, 70] - t["air_time"]) @ _design(t) / len(t)
            ),
            "These are sums. The cost is an average over the flights.": lambda t: (
                _tilt(t) * len(t)
            ),
            "The slope's part lacks its factor of z.": lambda t: _tilt(t)[[0, 0]],
            "The slope's part uses the distance. This line is in terms of z.": lambda t: (
                _tilt(t) @ [[1, t["distance"].mean()], [0, t["distance"].std()]]
            ),
        },
        hints=[
            "Each flight's rate is one of just two numbers. np.where can choose.",
            "The intercept's part is the mean of those rates. For the slope's, multiply "
            "by z first.",
        ],
        takeaway="The gradient is {:.2f} for the intercept, and {:.2f} for the slope.",
        atol=0.01,
    ),
    Value(
        id="lab2-allowance",
        solution=lambda t: _cheapest(t)(1500),
        mistakes={
            "This is the least-squares line's allowance. Walk on the airline's cost.": (
                lambda t: _line(t)(1500)
            ),
            "The two costs are swapped, so this line is cut too fine.": lambda t: _cheapest(
                t, 0.2
            )(1500),
            "This puts 1,500 into a line that expects z. Standardize the new distance first.": (
                _in_z
            ),
            "This is the intercept: the allowance for a flight of average length.": lambda t: (
                _cheapest(t)(t["distance"].mean())
            ),
            "The gradient is worked out once, at the start. It changes with every step.": (
                lambda t: 6000
            ),
        },
        hints=[
            "Each pass finds the gradient at b, and takes 0.5 times it away from b.",
            "The line is in terms of z. What is z for 1,500 miles?",
        ],
        takeaway="Allow {:.0f} minutes.",
        advice="Print the cost as you walk. Does it fall, and then level off?",
        rtol=0.002,
    ),
    Choice(
        id="lab2-share-late",
        solution="b",
        mistakes={
            "a": "To cover the very slowest flight, you would pay for spare minutes on all "
            "the others.",
            "c": "Nearly. The balance is one late flight to four others. What share of them "
            "all is that?",
            "d": "That is so when both kinds of miss cost the same.",
        },
        hints=[
            "The intercept's part of the gradient is an average of -4s and 1s.",
            "How many 1s does it take to cancel one -4?",
        ],
        takeaway="Costs of four to one mean being late one time in five.",
    ),
]
