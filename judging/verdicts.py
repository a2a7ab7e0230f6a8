"""What is said about an answer."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    """How an answer fared."""

    CORRECT = "correct"
    WRONG = "wrong"
    NOT_ATTEMPTED = "not_attempted"
    WELL_FORMED = "well_formed"
    ERROR = "error"
    SYNTAX_ERROR = "syntax_error"
    ASKS_FOR_INPUT = "asks_for_input"
    OUT_OF_MEMORY = "out_of_memory"


@dataclass(frozen=True)
class Verdict:
    """A status, what to tell the learner, and whether that names their mistake."""

    status: str
    message: str
    known_mistake: bool = False

    @property
    def is_correct(self) -> bool:
        return self.status == Status.CORRECT


def named(mistake: str) -> Verdict:
    """Return the verdict on a wrong answer whose mistake is known."""
    return Verdict(Status.WRONG, mistake, known_mistake=True)
