"""Feedback on the exercises: ``check`` and ``hint``.

There are no answers here. Each set's checks lie beside its solution notebook.
"""

import textwrap
from collections import Counter
from difflib import get_close_matches
from pathlib import Path

from helpers.exercises.kinds import Choice, Exercise, Status, Task
from helpers.exercises.sets import course_sets, sets_in

__all__ = ["Choice", "Task", "check", "hint"]

_HEADINGS: dict[str, str] = {
    Status.CORRECT: "✓ Correct.",
    Status.NOT_ATTEMPTED: "○ Not attempted yet.",
    Status.WRONG: "✗ Not yet.",
}
_hints_shown: Counter[str] = Counter()


def find(exercise_id: str) -> Exercise:
    """Return an exercise of the course, or of a set in the current folder."""
    label, ours = str(exercise_id).partition("-")[0], course_sets()
    its_set = ours.get(label) or sets_in(Path.cwd()).get(label)
    known: dict[str, Exercise] = {}
    for each in [its_set] if its_set else ours.values():
        known |= each.exercises
    if exercise_id not in known:
        [nearest] = get_close_matches(str(exercise_id), known, n=1, cutoff=0)
        raise ValueError(f"There is no exercise {exercise_id!r}. Did you mean {nearest!r}?")
    return known[exercise_id]


def check(exercise_id: str, answer: object) -> None:
    """Print whether an answer is right and, if it isn't, what may have gone wrong.

    Parameters
    ----------
    exercise_id : str
        Such as ``"01-covariance"``.
    answer : str or function
        Your choice, or your function itself: ``covariance``, not ``covariance(x, y)``.

    Examples
    --------
    >>> check("01-covariance", ...)
    ○ Not attempted yet. Write `covariance` in the cell above.
      For a nudge, run hint("01-covariance").
    """
    verdict = find(exercise_id).judge(answer)
    _say(f"{_HEADINGS.get(verdict.status, '✗ Your code stopped.')} {verdict.message}")
    if verdict.status != Status.CORRECT:
        print(f'  For a nudge, run hint("{exercise_id}").')


def hint(exercise_id: str) -> None:
    """Print a hint for an exercise. Each call gives away a little more."""
    hints = find(exercise_id).hints
    number = min(_hints_shown[exercise_id] + 1, len(hints))
    _hints_shown[exercise_id] = number
    _say(f"Hint {number} of {len(hints)}: {hints[number - 1]}")
    if number < len(hints):
        print("  Run this again for the next one.")


def _say(message: str) -> None:
    print(textwrap.fill(message, 88, subsequent_indent="  ", break_on_hyphens=False))
