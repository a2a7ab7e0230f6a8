"""Say how a wrong result stands to the right one. Each statement holds on every test input."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from judging.comparing import Tolerance, pair, size_of
from judging.verdicts import Status, Verdict, named

# Each turns the learner's result into the right one.
_UNDOINGS: dict[str, Callable[[np.ndarray], Any]] = {
    "has the right size, but the wrong sign.": np.negative,
    "is the square of the right value. Is a square root missing?": np.sqrt,
    "is the square root of the right value.": np.square,
    "is 100 times too large.": lambda v: v / 100,
    "is 100 times too small.": lambda v: v * 100,
    "is 1 minus the right value: the rest, and not the part itself.": lambda v: 1 - v,
    "is 1 over the right value. Is a fraction upside down?": lambda v: 1 / v,
    "is still in logs. np.exp undoes them.": np.exp,
    "is what logs to base 10 give. The course's log is the natural one, np.log.": (
        lambda v: v * np.log(10)
    ),
    "is half of the right value.": lambda v: v * 2,
    "is twice the right value.": lambda v: v / 2,
}
_RESHAPINGS: dict[str, Callable[[np.ndarray], Any]] = {
    "holds the right values in the reverse order.": lambda v: v[::-1],
    "has its rows and columns swapped.": np.transpose,
    "has a number for each row, and they have yet to be averaged.": np.mean,
    "has a number for each row, and they have yet to be added up.": np.sum,
    "is a square table, as when an (n, 1) column meets an (n,) array. Flatten the column "
    "with .ravel().": np.diagonal,
    "has a value too many: the first is not asked for.": lambda v: v[1:],
    "has a value too many: the last is not asked for.": lambda v: v[:-1],
    "holds the right value, and more besides. Pick out its last.": lambda v: v[-1],
    "holds the right value, and more besides. Pick out its first.": lambda v: v[0],
}


def _relation(mine: Sequence, right: Sequence, tolerance: Tolerance, rounded: bool) -> str:
    # Whole numbers meet by chance: 2 is both twice 1, and its square plus one.
    are_counts = all(np.all(each == each.round()) for each in right)
    undoings = {} if are_counts and len(right) == 1 else _UNDOINGS
    for words, undo in (undoings | (_RESHAPINGS if mine[0].ndim else {})).items():
        try:
            with np.errstate(all="ignore"):
                if tolerance.all_agree([undo(each) for each in mine], right):
                    return words
        except ValueError, IndexError:
            continue
    if tolerance.all_agree(mine, [abs(each) for each in right], rounded):
        return "has lost its sign."
    return ""


def describe(
    results: Sequence, expected: Sequence, tolerance: Tolerance, parts: Sequence[str]
) -> Verdict | None:
    """Return what can be said of some wrong results from their values alone, if anything."""
    mine, right = zip(*map(pair, results, expected))
    for result, array, wanted in zip(results, mine, right):
        if array is None:
            kind = type(result).__name__
            return named(f"The result is of the type {kind}. Expected: {size_of(wanted)}.")
    are_numbers = right[0].dtype.kind == "f"
    if are_numbers and (words := _relation(mine, right, tolerance, True)):
        return named(f"The result {words}")
    for array, wanted in zip(mine, right):
        if array.shape != wanted.shape:
            listed = f" ({', '.join(parts)})" if parts else ""
            sizes = f"The result is {size_of(array)}. Expected: {size_of(wanted)}{listed}."
            return Verdict(Status.WRONG, sizes)
    if are_numbers and any(not np.isfinite(array).all() for array in mine):
        return Verdict(
            Status.WRONG,
            "The result holds NaN or inf. Look for missing values, a division by 0, the log or "
            "root of a negative number, or Series whose labels don't match.",
        )
    for at, part in enumerate(parts if are_numbers else ()):
        own, wanted = [each[at] for each in mine], [each[at] for each in right]
        if not tolerance.all_agree(own, wanted) and (
            words := _relation(own, wanted, Tolerance(tolerance.rtol), False)
        ):
            return named(f"The `{part}` {words}")
    return None


def parts_that_are_right(
    results: Sequence, expected: Sequence, tolerance: Tolerance, parts: Sequence[str]
) -> str:
    """Return a sentence on the parts that need no more work, or "" if all do."""
    mine, right = zip(*map(pair, results, expected))
    good = [
        f"`{part}`"
        for at, part in enumerate(parts)
        if Tolerance(tolerance.rtol).all_agree([m[at] for m in mine], [r[at] for r in right])
    ]
    subject = f"Your {' and '.join(good)} {'are' if good[1:] else 'is'}"
    return f"{subject} right, so look at the rest." if good else ""
