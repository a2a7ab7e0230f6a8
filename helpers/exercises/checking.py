"""Tell a learner how an answer fared, or give a hint."""

import textwrap
from collections import Counter
from difflib import get_close_matches
from pathlib import Path

from helpers.exercises.kinds import Choice, Exercise
from helpers.exercises.sets import ExerciseSet, course_sets, sets_in
from judging.forms import judge_form
from judging.replaying import Session, Step, judge_step
from judging.verdicts import Status, Verdict

_HEADINGS: dict[str, str] = {
    Status.CORRECT: "✓ Correct.",
    Status.WELL_FORMED: "● Answered.",
    Status.NOT_ATTEMPTED: "○ Not attempted yet.",
    Status.WRONG: "✗ Not yet.",
}
_hints_shown: Counter[str] = Counter()


def _set_of(exercise_id: str) -> ExerciseSet | None:
    label = str(exercise_id).partition("-")[0]
    return course_sets().get(label) or sets_in(Path.cwd()).get(label)


def find(exercise_id: str) -> Exercise:
    """Return an exercise of the course, or of a set in the current folder."""
    its_set = _set_of(exercise_id)
    known: dict[str, Exercise] = {}
    for each in [its_set] if its_set else course_sets().values():
        known |= each.exercises
    if exercise_id not in known:
        [nearest] = get_close_matches(str(exercise_id), known, n=1, cutoff=0)
        raise ValueError(f"There is no exercise {exercise_id!r}. Did you mean {nearest!r}?")
    return known[exercise_id]


def check(exercise_id: str, answer: object, *, form: str = "") -> None:
    """Print whether an answer is right and, if it isn't, what may have gone wrong.

    Parameters
    ----------
    exercise_id : str
        Such as ``"01-covariance"``.
    answer
        Your letter, value or plot; or your function itself: ``covariance``, and not
        ``covariance(x, y)``.
    form : str
        Set in an instructor's own exercises, where only the kind of answer is checked.

    Examples
    --------
    >>> check("01-covariance", ...)
    ○ Not attempted yet. Write `covariance` in the cell above.
      For a nudge, run hint("01-covariance").
    """
    verdict = judge_form(answer, form) if form else _judge(exercise_id, answer)
    _say(f"{_HEADINGS.get(verdict.status, '✗ Your code stopped.')} {verdict.message}")
    if not form and not verdict.is_correct and find(exercise_id).hints:
        print(f'  For a nudge, run hint("{exercise_id}").')


def _judge(exercise_id: str, answer: object) -> Verdict:
    exercise, its_set = find(exercise_id), _set_of(exercise_id)
    if not its_set or isinstance(exercise, Choice):
        return exercise.judge(answer)
    from IPython import get_ipython

    variables = getattr(get_ipython(), "user_ns", {})
    session = Session(its_set.rows(), variables.get("In", []), variables)
    step = Step(exercise.name, *its_set.code_around(exercise_id))
    return judge_step(exercise.judge, answer, step, session)


def hint(exercise_id: str) -> None:
    """Print a hint for an exercise. Each call gives away a little more."""
    hints = find(exercise_id).hints or ["This exercise has none."]
    number = min(_hints_shown[exercise_id] + 1, len(hints))
    _hints_shown[exercise_id] = number
    _say(f"Hint {number} of {len(hints)}: {hints[number - 1]}")
    if number < len(hints):
        print("  Run this again for the next one.")


def _say(message: str) -> None:
    first, *rest = message.split("\n")
    for line in first, *(f"  {line}" for line in rest):
        print(textwrap.fill(line, 88, subsequent_indent="  ", break_on_hyphens=False))
