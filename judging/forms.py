"""Judge only the form of an answer. That is all that a private set's handout knows."""

from typing import Any

from judging.comparing import as_array, size_of
from judging.drawings import axes_of
from judging.verdicts import Status, Verdict

FUNCTION, PLOT, LETTER = "a function", "a plot", "one letter"


def is_blank(answer: Any) -> bool:
    """Say whether an answer is as it was handed out, or empty."""
    return answer is ... or answer is None or (isinstance(answer, str) and not answer.strip())


def letter_in(answer: Any) -> str:
    """Return the option that an answer picks, however it is spelt."""
    if isinstance(answer, list | tuple | set) and len(answer) == 1:
        [answer] = answer
    return answer.strip(" ().*").lower() if isinstance(answer, str) else ""


def form_of(value: Any) -> str:
    """Describe a value, such as "one number" or "2 names"."""
    if (numbers := as_array(value)) is not None:
        return size_of(numbers)
    words = as_array(value, str)
    if words is not None and (words.ndim or isinstance(value, str)):
        return size_of(words)
    return "something else"


def _has_form(answer: Any, form: str) -> bool:
    if form == LETTER:
        return len(letter_in(answer)) == 1 and letter_in(answer).isalpha()
    if form in (FUNCTION, PLOT):
        return callable(answer) if form == FUNCTION else bool(axes_of(answer))
    own = form_of(answer)
    return own == form or (form.startswith("several") and own.endswith(form.split()[1]))


def judge_form(answer: Any, form: str) -> Verdict:
    """Say whether an answer is of the kind that is asked for, and nothing more."""
    constants = getattr(getattr(answer, "__code__", None), "co_consts", ())
    if is_blank(answer) or (... in constants and not answer.__code__.co_names):
        return Verdict(Status.NOT_ATTEMPTED, f"Replace the ... with your answer: {form}.")
    if not _has_form(answer, form):
        return Verdict(Status.WRONG, f"The answer should be {form}.")
    return Verdict(Status.WELL_FORMED, f"It is {form}. Only grading can say if it is right.")
