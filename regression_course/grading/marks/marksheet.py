"""Add up each student's marks: their best file for each set, with the marks given by hand."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from regression_course.grading.marks.by_hand import HandMark
from regression_course.grading.records import Entry, Mark
from regression_course.starting import UPDATED


class Marksheet:
    """The marks of those who handed in ``entries``, and of the other ``students``.

    Attributes
    ----------
    files, other_files
        Each student's submissions, and what came with them.
    counted
        Each student's entry that counts, for each set.
    points
        Each student's points in each column of the gradebook.
    extras
        Each student's marks by hand that belong to no answer of theirs.
    """

    def __init__(
        self,
        entries: Iterable[Entry],
        by_hand: Iterable[HandMark] = (),
        students: Iterable[str] = (),
        labels: Iterable[str] = (),
    ):
        files: dict[str, list[Entry]] = defaultdict(list)
        given: dict[str, dict[str, HandMark]] = defaultdict(dict)
        self.other_files: dict[str, list[Entry]] = defaultdict(list)
        for entry in sorted(entries, key=lambda entry: (entry.path, entry.label)):
            (self.other_files if entry.note else files)[entry.student].append(entry)
        for mark in by_hand:
            if mark.points is not None or mark.comment:
                given[mark.student][mark.exercise] = mark
        self._labels = set(labels)
        self.files: dict[str, list[Entry]] = {}
        self.counted: dict[str, dict[str, Entry]] = {}
        self.points: dict[str, dict[str, float]] = {}
        self.extras: dict[str, list[HandMark]] = {}
        for student in sorted({*files, *given, *students}):
            self._add(student, files[student], given[student])
        self.columns = sorted({column for each in self.points.values() for column in each})

    def _add(self, student: str, files: list[Entry], given: dict[str, HandMark]) -> None:
        files = [
            replace(each, marks={k: _with(m, given.get(k)) for k, m in each.marks.items()})
            for each in files
        ]
        counted: dict[str, Entry] = {}
        for each in sorted(files, key=_rank):
            if each.marks:
                counted.setdefault(each.label, each)
        self.counted[student] = counted = dict(sorted(counted.items()))
        self.files[student] = [f for f in files if self.counts(f) or not _is_spare(f)]

        answered = {exercise for each in counted.values() for exercise in each.marks}
        self.extras[student] = [mark for key, mark in given.items() if key not in answered]
        # A set that only a person can mark has no points until they do.
        points = {
            label: each.points
            for label, each in counted.items()
            if not all(mark.is_waiting for mark in each.marks.values())
        }
        extras = {m.exercise: m.points for m in self.extras[student] if m.points is not None}
        for exercise in list(extras):
            label, dash, _ = exercise.partition("-")
            if dash and label in self._labels:
                points[label] = points.get(label, 0.0) + extras.pop(exercise)
        self.points[student] = points | extras

    def counts(self, entry: Entry) -> bool:
        return self.counted[entry.student].get(entry.label) is entry


def _rank(entry: Entry) -> tuple:
    n_written = len([mark for mark in entry.marks.values() if mark.text])
    return -entry.points, -n_written, entry.is_blank, bool(UPDATED.search(entry.path))


def _is_spare(entry: Entry) -> bool:
    """Say whether this is an unanswered notebook that came with a copy of the course."""
    return entry.is_blank and (entry.in_course or bool(UPDATED.search(entry.path)))


def _with(mark: Mark, given: HandMark | None) -> Mark:
    if given is None:
        return mark
    if given.points is None:
        return replace(mark, message=f"{mark.message} {given.comment}", known_mistake=False)
    message = given.comment or "Marked by hand."
    most = max(mark.max_points, given.points)
    return Mark("marked_by_hand", message, given.points, most, text=mark.text)
