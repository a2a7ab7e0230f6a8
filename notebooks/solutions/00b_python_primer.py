"""Checks for exercises 00b: a Python primer."""

import numpy as np

from helpers.exercises import Choice, Task


def _table(rng: np.random.Generator) -> np.ndarray:
    return rng.uniform(0, 10, (rng.integers(9, 20), rng.integers(3, 6))).round(1)


def _table_and_limit(rng: np.random.Generator) -> tuple:
    table = _table(rng)
    return table, float(np.sort(table[:, -1])[2])  # so that one row is exactly at the limit


def _function_and_pairs(rng: np.random.Generator) -> tuple:
    factor = int(rng.integers(2, 6))

    def function(first: int, second: int) -> int:
        return first - factor * second

    function.__qualname__ = "function"  # as the learner knows it, if an error names it
    return function, list(map(tuple, rng.integers(1, 20, (3, 2)).tolist()))


EXERCISES = [
    Choice(
        id="00b-by-label",
        solution="b",
        mistakes={
            "a": "That is what arrays would do. A Series carries labels, and uses them.",
            "c": "A value is missing only where one of the two lacks that label.",
            "d": "The order makes no difference to pandas, and it raises no error.",
        },
        hints=[
            "Recall what the sorted sales, subtracted from the unsorted, gave.",
            "Which value of b has the label x?",
        ],
        takeaway="Series pair up by label, and arrays by position.",
    ),
    Task(
        id="00b-share-above",
        inputs=_table_and_limit,
        solution=lambda table, limit: (table[:, -1] > limit).mean(),
        mistakes={
            "This looks at the last row. The row comes first, so a column is [:, -1].": (
                lambda table, limit: (table[-1] > limit).mean()
            ),
            "This is the count. A share is the count over the number of rows.": (
                lambda table, limit: (table[:, -1] > limit).sum()
            ),
            "This is in per cent. Return a share from 0 to 1.": (
                lambda table, limit: 100 * (table[:, -1] > limit).mean()
            ),
            "This looks at every column, and not only the last.": (
                lambda table, limit: (table > limit).mean()
            ),
            "A value that equals the limit is not above it.": (
                lambda table, limit: (table[:, -1] >= limit).mean()
            ),
            "This is the mean of the high values. Take the mean of the mask itself.": (
                lambda table, limit: table[table[:, -1] > limit, -1].mean()
            ),
            "This divides by the number of cells. It is a share of the rows.": (
                lambda table, limit: (table[:, -1] > limit).sum() / table.size
            ),
            "This looks at the first column. The last is at position -1.": (
                lambda table, limit: (table[:, 0] > limit).mean()
            ),
        },
        hints=[
            "Position -1 is the last, and a colon means all of them.",
            "Compare that column with the limit. What is the mean of Trues and Falses?",
        ],
    ),
    Task(
        id="00b-column-ranges",
        inputs=lambda rng: (_table(rng),),
        solution=lambda table: np.ptp(table, axis=0),
        mistakes={
            "This is one range for each row. Name the axis that should disappear.": (
                lambda table: np.ptp(table, axis=1)
            ),
            "This is the range of the whole table. Give max and min an axis.": np.ptp,
            "The subtraction is the wrong way round.": lambda table: -np.ptp(table, axis=0),
        },
        hints=[
            "max and min take an axis, just as sum and mean do.",
            "The result has a number for each column, so the rows have to go.",
        ],
    ),
    Task(
        id="00b-apply-to-pairs",
        inputs=_function_and_pairs,
        solution=lambda function, pairs: [function(*pair) for pair in pairs],
        mistakes={
            "Each pair's two values go in the wrong way round.": (
                lambda function, pairs: [function(b, a) for a, b in pairs]
            ),
            "This always subtracts. Call the function that is passed in.": (
                lambda function, pairs: [a - b for a, b in pairs]
            ),
            "This is only the first pair's result. Is `return` inside the loop?": (
                lambda function, pairs: function(*pairs[0])
            ),
            "This is only the last pair's result. Collect them all in a list.": (
                lambda function, pairs: function(*pairs[-1])
            ),
        },
        hints=[
            "`for first, second in pairs` gives a name to each half of a pair.",
            "Call `function` as you would any other, and collect the results in a list.",
        ],
    ),
    Task(
        id="00b-per-cent-change",
        inputs=lambda rng: (float(rng.choice([-1, 1]) * rng.uniform(0.3, 1.2)),),
        solution=lambda step: 100 * np.expm1(step),
        mistakes={
            "That shortcut holds only for small steps. Undo the log with np.exp.": (
                lambda step: 100 * step
            ),
            "This is the factor by which the price is multiplied. What is the change?": np.exp,
            "This is the new price, in per cent of the old. Take away the old.": (
                lambda step: 100 * np.exp(step)
            ),
            "This is a share. Give it in per cent.": np.expm1,
            "This undoes a log to base 10. The natural log is undone by np.exp.": (
                lambda step: 100 * (10**step - 1)
            ),
        },
        hints=[
            "Adding to a log multiplies the price. By how much?",
            "A price that is multiplied by 1.2 has changed by 20 per cent.",
        ],
    ),
]
