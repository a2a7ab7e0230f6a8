"""The plain records that a grades folder keeps."""

from dataclasses import dataclass, field

from judging.verdicts import Verdict

TO_MARK = "to_mark"  # the status of a written answer, until it has points


@dataclass(frozen=True)
class Owner:
    """What a file's path says about who handed it in.

    Attributes
    ----------
    names
        The parts of the path that could name a person, from the top.
    source
        Where the first came from: "canvas", "moodle", "blackboard", "folder" or "file".
        It is "nobody" if only coursework is named, and the name is a stand-in.
    mark, scope
        What tells namesakes apart, such as a number or the folders above, and where it holds.
        The folders of late work end in a slash.
    clues
        The text in which to look for a student on the roster.
    """

    names: tuple[str, ...]
    source: str = "folder"
    mark: str = ""
    scope: str = ""
    clues: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mark:
    """How one exercise fared. ``text`` is the answer, if it is one to be marked by hand."""

    status: str
    message: str
    points: float = 0
    max_points: float = 1
    known_mistake: bool = False
    text: str = ""

    @property
    def is_full(self) -> bool:
        return self.points >= self.max_points

    @property
    def is_waiting(self) -> bool:
        return self.status == TO_MARK


@dataclass
class Entry:
    """One file as an answer to one set. Without ``marks``, it has a ``problem`` or a ``note``.

    Attributes
    ----------
    path, place, root
        The file as the instructor named it, its full path, and the folder it was found in.
    note
        What became of a file that is no submission, such as a table beside a notebook.
    in_course
        Whether it lies in a learner's whole copy of the course.
    digest, version, limits, graded_at
        What was graded, under which checks, how and when.
    points_before
        What the file scored before it changed, if that was more.
    student, former_names, doubt
        Whose it is, what they have been called, and why that may be wrong.
    """

    path: str
    place: str
    owner: Owner
    root: str = ""
    label: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)
    problem: Verdict | None = None
    note: str = ""
    in_course: bool = False
    digest: str = ""
    version: str = ""
    limits: str = ""
    graded_at: float = 0
    points_before: float = 0
    student: str = ""
    former_names: list[str] = field(default_factory=list)
    doubt: str = ""

    @property
    def key(self) -> tuple[str, str]:
        return self.place, self.label

    @property
    def is_blank(self) -> bool:
        return {mark.status for mark in self.marks.values()} == {"not_attempted"}

    @property
    def points(self) -> float:
        return sum(mark.points for mark in self.marks.values())

    @property
    def max_points(self) -> float:
        return sum(mark.max_points for mark in self.marks.values())


@dataclass(frozen=True)
class Question:
    """What a marker needs to see of a written exercise, in Markdown."""

    text: str
    model_answer: str
    rubric: str
