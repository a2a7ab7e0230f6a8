"""The instructor's own marks and comments, which they type into hand-marks.csv.

That file is theirs: rows are added to it, and none is ever changed. The ledger keeps a
copy, so a row that goes missing, as when an old window is saved over it, comes back.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace

from regression_course.grading.collecting.roster import Roster
from regression_course.grading.marks.ledger import Ledger
from regression_course.grading.marks.titles import title_of
from regression_course.grading.records import TO_MARK, Entry
from regression_course.grading.spreadsheets import Sheet, as_csv, number, plain, read_sheet
from regression_course.writing import write_whole

FILE_NAME = "hand-marks.csv"
_COLUMNS = ["student", "exercise", "points", "max_points", "comment"]


@dataclass(frozen=True)
class HandMark:
    """Points or a comment for an ``exercise``, a whole set, or a column of one's own.

    ``answer`` is the written answer as it was when the points were given.
    """

    student: str
    exercise: str
    points: float | None = None
    comment: str = ""
    answer: str = ""


class HandMarks:
    """Reads the file into the ledger. ``worth`` has the points of each set's exercises."""

    def __init__(
        self,
        ledger: Ledger,
        entries: list[Entry],
        roster: Roster | None,
        worth: dict[str, dict[str, float]],
    ):
        self.ledger, self.path, self.roster = ledger, ledger.folder / FILE_NAME, roster
        self.most = {key: points for each in worth.values() for key, points in each.items()}
        self.most |= {label: sum(each.values()) for label, each in worth.items()}
        self._exercises = {_loosely(title_of(label, self.most)): label for label in worth}
        self._exercises |= {_loosely(name): name for name in self.most}
        self._students = {e.student for e in entries} | {*(roster.students if roster else [])}
        self._once_called = defaultdict(list)
        self._answers: dict[tuple[str, str], str] = defaultdict(str)
        for entry in sorted(entries, key=lambda entry: entry.key):
            for name in entry.student, *entry.former_names:
                self._once_called[_loosely(name)].append(entry)
            for exercise, mark in entry.marks.items():
                if (
                    mark.status == TO_MARK
                    and mark.text not in self._answers[entry.student, exercise]
                ):
                    self._answers[entry.student, exercise] += mark.text
        self.marks: dict[tuple[str, str], HandMark] = {}
        self.problems: list[str] = []
        self.notices: list[str] = []

    def has_changed(self, student: str, exercise: str) -> bool:
        """Say whether an answer is no longer the one that was marked."""
        mark = self.marks.get((student, exercise))
        if mark is None or mark.points is None:
            return False
        return mark.answer != self._answers.get((student, exercise), "")

    def update(self) -> None:
        """Take in what was typed, and add a row for whatever has none."""
        unplaced = []
        for saved in self.ledger.recall("hand marks", []):
            mark = HandMark(**saved)
            if len(found := self._whose(mark.student, mark.exercise)) == 1:
                self.marks[found[0], mark.exercise] = replace(mark, student=found[0])
            else:
                unplaced.append(mark)
        try:
            content = self.path.read_bytes() if self.path.exists() else b""
        except OSError as error:
            self.problems.append(f"{self.path} cannot be read ({error.strerror}). Close it.")
            return
        needed = {"student", "exercise", "points"}
        sheet = read_sheet(content or as_csv([_COLUMNS]).encode(), needed.issubset)
        if sheet is None:
            self.problems.append(
                f"{self.path} needs the columns student, exercise and points. Put them back, "
                "or move the file away to get a new one with the marks that were read before."
            )
            return
        before = {*self.most, *(exercise for _, exercise in self.marks)}
        listed = self._read(sheet)
        for column in sorted({exercise for _, exercise in self.marks} - before):
            self.notices.append(f"{column!r} is no exercise, so it gets a column of its own.")
        kept = [m for m in self.marks.values() if m.points is not None or m.comment]
        self.ledger.remember("hand marks", [asdict(mark) for mark in (*kept, *unplaced)])
        wanted = {*self._answers, *((mark.student, mark.exercise) for mark in kept)}
        if (missing := sorted(wanted - listed, key=lambda key: key[::-1])) or not content:
            self._add_rows(sheet, [self.marks.get(key) or HandMark(*key) for key in missing])

    def _read(self, sheet: Sheet) -> set[tuple[str, str]]:
        typed: dict[tuple[str, str], HandMark] = {}
        listed = set()
        for row_number, row in enumerate(sheet.rows, start=sheet.first):
            name, exercise, points, comment = (
                sheet.cell(row, column)
                for column in ("student", "exercise", "points", "comment")
            )
            try:
                exercise = self._exercise(exercise)
                key = self._student(name, exercise), exercise
                listed.add(key)
                mark = HandMark(*key, self._points(points, exercise), comment)
                other = typed.get(key, HandMark(*key))
                if None not in (mark.points, other.points) and mark.points != other.points:
                    raise ValueError("an earlier row gives this answer other points. Keep one")
            except ValueError as error:
                if points or comment:
                    self.problems.append(plain(f"{self.path}, row {row_number}: {error}."))
                continue
            typed[key] = replace(
                mark,
                points=other.points if mark.points is None else mark.points,
                comment=" ".join(dict.fromkeys([other.comment, comment])).strip(),
            )
        for key, mark in typed.items():
            old = self.marks.get(key, HandMark(*key))
            if mark.points is None and old.points is not None:
                self.notices.append(
                    plain(f"{key[0]}, {key[1]}: {number(old.points)} points are taken back, ")
                    + f"since their cell in {FILE_NAME} is now empty."
                )
            is_same = (mark.points, mark.comment) == (old.points, old.comment)
            self.marks[key] = (
                old if is_same else replace(mark, answer=self._answers.get(key, ""))
            )
        return listed

    def _whose(self, name: str, exercise: str) -> list[str]:
        """Return the students who have this name or id, or who once had that name."""
        if name in self._students:
            return [name]
        entries = self._once_called.get(_loosely(name), [])
        answering = [entry for entry in entries if exercise in (entry.label, *entry.marks)]
        found = {entry.student for entry in answering or entries}
        return sorted(found or (self.roster.called(name) if self.roster else []))

    def _student(self, name: str, exercise: str) -> str:
        match self._whose(name, exercise):
            case [student]:
                return student
            case []:
                raise ValueError(
                    f"there is no student {name!r}. Copy the name from gradebook.csv"
                )
            case several:
                raise ValueError(
                    f"{name!r} could be {' or '.join(several)}. Write one of those"
                )

    def _exercise(self, name: str) -> str:
        label, dash, _ = name.partition("-")
        is_misspelt = dash and _loosely(label) in self._exercises
        if _loosely(name) in self._exercises:
            return self._exercises[_loosely(name)]
        if is_misspelt or name.lower() in ("", "student", "id", "total"):
            raise ValueError(f"there is no exercise {name!r}. Copy its id from scores.csv")
        return name

    def _points(self, text: str, exercise: str) -> float | None:
        if not text:
            return None
        try:
            points = float(text.replace(",", "."))
        except ValueError:
            points = math.nan
        if not math.isfinite(points):
            raise ValueError(f"{text!r} is not a number of points. Words go under comment")
        if exercise in self.most and not 0 <= points <= self.most[exercise]:
            raise ValueError(
                f"{exercise} is worth 0 to {number(self.most[exercise])}, not {text}"
            )
        return points

    def _add_rows(self, sheet: Sheet, marks: Iterable[HandMark]) -> None:
        def row(mark: HandMark) -> list:
            cells = vars(mark) | {"maxpoints": self.most.get(mark.exercise), "answer": None}
            return ["" if cells.get(key) is None else cells[key] for key in sheet.keys]

        text = sheet.text.rstrip("\r\n") + "\n" + as_csv(map(row, marks), sheet.separator)
        try:
            write_whole(self.path, text.encode("utf-8-sig"))  # the mark tells Excel it is UTF-8
        except PermissionError:
            self.notices.append(f"{self.path} needs new rows. Close it, and run this again.")


def _loosely(name: str) -> str:
    """Ignore case, and the zeros that a spreadsheet drops from 01."""
    return " ".join(plain(name).casefold().split()).lstrip("0")
