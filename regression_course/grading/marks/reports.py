"""Put a marksheet into words and tables."""

import hashlib
import os
import re
import textwrap
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from regression_course.grading.collecting.roster import Roster
from regression_course.grading.collecting.submissions import UNREAD
from regression_course.grading.collecting.writings import MEMO
from regression_course.grading.marks.marksheet import Marksheet
from regression_course.grading.marks.titles import place_of
from regression_course.grading.records import Entry, Mark
from regression_course.grading.spreadsheets import as_csv, number, plain

COLUMNS = ["submission", "student", "exercise", "points", "max_points", "status", "feedback"]
NOT_COUNTED = "Not counted: another file for this lesson scored at least as much."
_N_LISTED = 10


def scores(sheet: Marksheet) -> str:
    """Return a CSV file with a row for each file and exercise."""

    def rows() -> Iterator[list]:
        for student, files in sheet.files.items():
            for each in files:
                if problem := each.problem:
                    yield [each.path, student, "", 0, 0, problem.status, problem.message]
                note = "" if sheet.counts(each) else f"{NOT_COUNTED} "
                for exercise, mark in each.marks.items():
                    result = [mark.points, mark.max_points, mark.status, note + mark.message]
                    yield [each.path, student, exercise, *result]
            for extra in sheet.extras[student]:
                if extra.points is not None:
                    result = [extra.points, "", "marked_by_hand", extra.comment]
                    yield ["", student, extra.exercise, *result]
            if not files:
                yield ["", student, "", 0, 0, "missing", "Nothing was handed in."]

    return as_csv([COLUMNS, *rows()])


def gradebook(sheet: Marksheet, roster: Roster | None) -> str:
    """Return a CSV file with a row for each student, and a column for each set."""
    ids = {student.name: student.id for student in roster.students.values()} if roster else {}
    rows: list[list] = [["student", *(["id"] if roster else []), *sheet.columns, "total"]]
    for student, points in sheet.points.items():
        who = [student, ids.get(student, "")] if roster else [student]
        rows.append([*who, *(points.get(c, "") for c in sheet.columns), sum(points.values())])
    return as_csv(rows)


def file_list(sheet: Marksheet) -> str:
    """Return a CSV file that says what became of each file."""
    rows = []
    for student, files in sheet.files.items():
        for each in files:
            said = f"{each.label}: {_score(each)}. {'' if sheet.counts(each) else NOT_COUNTED}"
            rows.append(
                [each.path, student, each.problem.message if each.problem else said.strip()]
            )
    for student, files in sheet.other_files.items():
        rows += [
            [each.path, student if student in sheet.files else "", each.note] for each in files
        ]
    return as_csv([["file", "student", "outcome"], *sorted(rows)])


def feedback(sheet: Marksheet, student: str) -> str:
    """Return what to tell a student about each of their files."""
    lines = [f"Feedback for {plain(student)}"]
    for each in sheet.files[student]:
        name = plain(Path(each.path).name)
        if each.problem:
            lines += ["", f"File {name}: not graded", indented(each.problem.message)]
            continue
        lines += ["", f"File {name}: {_score(each)}"]
        if not sheet.counts(each):
            lines.append(indented(NOT_COUNTED))
        for exercise, mark in each.marks.items():
            lines += [f"  {plain(exercise)}: {_words(mark)}", indented(mark.message)]
    for each in sheet.other_files.get(student, []):
        if each.note == UNREAD:
            lines += [
                "",
                f"File {plain(Path(each.path).name)}: not graded, as it is no notebook",
            ]
    for extra in sheet.extras[student]:
        points = "a comment" if extra.points is None else f"{number(extra.points)} points"
        lines += ["", f"{plain(extra.exercise)}, by hand: {points}", indented(extra.comment)]
    if len(lines) == 1:
        lines += ["", "Nothing was handed in."]
    return "\n".join(lines) + "\n"


def feedback_name(student: str) -> str:
    """Return a file name that any system allows, and that no other student's can equal."""
    kept = "".join(
        c if unicodedata.category(c)[0] in "LMN" or c == "_" else " " for c in student
    )
    readable = re.sub(" +", "_", kept).strip("_")[:50]
    digest = hashlib.sha256(os.fsencode(student)).hexdigest()[:6]
    return f"feedback/{readable or 'student'}-{digest}.txt"


def _sign(mark: Mark) -> str:
    if mark.is_waiting:
        return "?"
    return "#" if mark.is_full else "."


def _is_begun(entry: Entry) -> bool:
    return any(mark.status != "not_attempted" for mark in entry.marks.values())


def progress(sheet: Marksheet, student: str) -> str:
    """Return a learner's progress by lesson, and what to look at next."""
    to_do: list[tuple[Entry, str, Mark]] = []
    lines, furthest = [], 0
    counted = sheet.counted[student]
    for label in sorted(counted, key=place_of):
        each = counted[label]
        marks = {key: mark for key, mark in each.marks.items() if mark.max_points}
        if label == MEMO:
            lines.append(f"Memo: {_words(marks[MEMO])}")
            continue
        signs = {key: _sign(mark) for key, mark in marks.items()}
        score = f"{number(each.points)} of {number(each.max_points)}"
        title = (
            f"Lesson {label}" if label[0].isdigit() else re.sub(r"^lab(?=\d$)", "Lab ", label)
        )
        lines.append(f"{title:<10} [{''.join(signs.values())}] {score}")
        if _is_begun(each):
            furthest = len(to_do)
        to_do += [(each, key, marks[key]) for key, sign in signs.items() if sign == "."]
    if to_do:
        # A set that was passed over, such as the primer, waits until the rest are done.
        ahead = [item for at, item in enumerate(to_do) if at >= furthest or _is_begun(item[0])]
        each, exercise, mark = (ahead or to_do)[0]
        lines += ["", f"Next: {exercise} ({_words(mark)}), in {plain(each.path)}"]
        lines.append(indented(mark.message))
    elif any(
        mark.is_full for e in sheet.counted[student].values() for mark in e.marks.values()
    ):
        lines += ["", "Every exercise here is right."]
    return "\n".join(lines + _worth_a_look(sheet)) + "\n"


def summary(sheet: Marksheet) -> str:
    """Return the hardest exercises, the commonest mistakes, and what needs a look."""
    marks = defaultdict(list)
    for counted in sheet.counted.values():
        for each in counted.values():
            for exercise, mark in each.marks.items():
                if mark.max_points and exercise != MEMO:
                    marks[exercise].append(mark)
    for written in [key for key in marks if any(mark.text for mark in marks[key])]:
        del marks[written]
    solved = {key: len([m for m in group if m.is_full]) for key, group in sorted(marks.items())}
    n_files = len({(e.place, e.digest) for files in sheet.files.values() for e in files})
    lines = [f"{len(sheet.files)} students, {n_files} files", ""]
    missed = [key for key in solved if solved[key] < len(marks[key])]
    lines.append("Hardest exercises" + ("" if missed else ": none was missed"))
    for exercise in sorted(missed, key=lambda key: solved[key] / len(marks[key]))[:_N_LISTED]:
        lines.append(f"  {exercise}: {solved[exercise]} of {len(marks[exercise])} right")
    mistakes = Counter(
        sorted((key, m.message) for key in marks for m in marks[key] if m.known_mistake)
    )
    lines += ["", "Commonest mistakes" + ("" if mistakes else ": none recognized")]
    for (exercise, message), count in mistakes.most_common(_N_LISTED):
        lines += [f"  {exercise}: made by {count}", indented(message)]
    if absent := [student for student, files in sheet.files.items() if not files]:
        lines += ["", f"Handed in nothing: {len(absent)}", indented("; ".join(absent))]
    for label in sheet.columns:
        has = {s for s in sheet.files if label in {*sheet.counted[s], *sheet.points[s]}}
        lacking = [
            student for student, files in sheet.files.items() if files and student not in has
        ]
        if len(sheet.columns) > 1 and 0 < len(lacking) < len(has):
            lines += ["", f"Nothing to grade for {plain(label)}", indented("; ".join(lacking))]
    return "\n".join(lines + _worth_a_look(sheet)) + "\n"


def _worth_a_look(sheet: Marksheet) -> list[str]:
    lines = []
    for student, files in sheet.files.items():
        unread = [each for each in sheet.other_files.get(student, []) if each.note == UNREAD]
        for each in files + unread:
            if reasons := [reason for reason in _reasons(sheet, each) if reason]:
                lines += [f"  File {plain(each.path)}", *map(indented, reasons)]
    return ["", "Worth a look", *lines] if lines else []


def _reasons(sheet: Marksheet, entry: Entry) -> Iterator[str]:
    if (
        entry.doubt
        and not entry.note
        and (len(sheet.files) > 1 or entry.owner.source != "nobody")
    ):
        yield f"It counts for {entry.student}. {entry.doubt}"
    if not sheet.counts(entry):
        yield entry.note or (entry.problem.message if entry.problem else NOT_COUNTED)
        return
    if entry.label == MEMO and entry.is_blank:
        yield "Its memo is empty, and so has 0 points. Is it written somewhere else?"
    if entry.points_before > entry.points:
        yield f"It had {number(entry.points_before)} points before it changed."
    for status, words in {
        "not_found": "No answer was found for {}.",
        "not_handed_out": "It is from a version of the set without {}.",
        "retired": "It answers {}, which the set no longer has.",
    }.items():
        if exercises := [key for key, mark in entry.marks.items() if mark.status == status]:
            yield words.format(", ".join(exercises))


def _score(entry: Entry) -> str:
    waiting = sum(mark.max_points for mark in entry.marks.values() if mark.is_waiting)
    score = f"{number(entry.points)} of {number(entry.max_points)} points"
    return f"{score}, with {number(waiting)} still to be marked" if waiting else score


def _words(mark: Mark) -> str:
    words = mark.status.replace("_", " ")
    by_hand = f", {number(mark.points)} of {number(mark.max_points)}"
    return words + by_hand if mark.status == "marked_by_hand" else words


@lru_cache(1000)
def indented(message: str) -> str:
    return textwrap.indent(textwrap.fill(plain(message), 84), " " * 6)
