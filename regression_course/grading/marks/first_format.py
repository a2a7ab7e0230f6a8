"""Read a grades folder of format 1, which had reports but no ledger.

scores.csv holds its marks. Where someone has typed other points into it, or into
gradebook.csv, those become marks by hand.
"""

import re
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from judging.verdicts import Verdict
from regression_course.grading.collecting.owners import platform_owner
from regression_course.grading.marks import reports
from regression_course.grading.marks.by_hand import HandMark
from regression_course.grading.marks.ledger import Ledger
from regression_course.grading.marks.marksheet import Marksheet
from regression_course.grading.records import Entry, Mark, Owner
from regression_course.grading.spreadsheets import Sheet, column_key, read_sheet
from regression_course.writing import write_whole

BACKUP = "before-upgrade"


def take_over(record: Ledger) -> None:
    """Fill a new ledger from the folder's files. Those that we wrote become ours to replace."""
    if record.recall("is_filled", False):
        return
    record.remember("is_filled", True)
    old = {
        name: _read(record.folder / name)
        for name in ("scores.csv", "gradebook.csv", "summary.txt")
    }
    scores = read_sheet(old["scores.csv"], {*map(column_key, reports.COLUMNS)}.issubset)
    if scores is None:
        return
    for name, content in old.items():
        if content and not (record.folder / BACKUP / name).exists():
            write_whole(record.folder / BACKUP / name, content)
    entries, by_hand = _entries(
        scores, record.folder, old["summary.txt"].decode(errors="replace")
    )
    sheet = Marksheet(entries)
    ours = [old["scores.csv"]] if scores.header == reports.COLUMNS else []
    if re.match(rb"\d+ students, \d+ files", old["summary.txt"]):
        ours.append(old["summary.txt"])
    if book := read_sheet(old["gradebook.csv"], {"student", "total"}.issubset):
        typed, is_all_kept = _typed_into(book, sheet, Marksheet(entries, by_hand))
        by_hand += typed
        ours += [old["gradebook.csv"]] if is_all_kept else []
    for student in sheet.files:
        content = _read(record.folder / reports.feedback_name(student))
        expected = reports.feedback(sheet, student) + reports.NOT_COUNTED
        if set(content.decode(errors="replace").split()) <= set(expected.split()):
            ours.append(content)
    record.put(entries)
    record.remember("hand marks", list(map(asdict, by_hand)))
    record.vouch_for(ours)


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _points(text: str) -> float | None:
    with suppress(ValueError):
        return float(text.replace(",", "."))
    return None


def _entries(scores: Sheet, folder: Path, summary: str) -> tuple[list[Entry], list[HandMark]]:
    entries: dict[tuple[str, str, str], Entry] = {}
    by_hand, graded_at = [], (folder / "scores.csv").stat().st_mtime
    for row in filter(any, scores.rows):
        path, student, exercise, points, most, status, message = (
            scores.cell(row, column_key(name)) for name in reports.COLUMNS
        )
        label = exercise.partition("-")[0]
        if not path:  # a row that someone added
            by_hand += (
                [HandMark(student, exercise, _points(points), message)] if exercise else []
            )
            continue
        if (path, student, label) not in entries:
            # The path is from where the grader ran, most likely here or beside the folder.
            places = [(start / path).resolve() for start in (Path(), folder.resolve().parent)]
            place = next((place for place in places if place.exists()), places[0])
            owner = platform_owner(place.parts)
            if not owner or not student.startswith(owner.names[0]):
                owner = Owner((student,), clues=(student, Path(path).name))
            entry = Entry(path, str(place), owner, label=label, graded_at=graded_at)
            entry.student, entry.former_names = student, [student]
            entries[path, student, label] = entry
        entry = entries[path, student, label]
        if not exercise:
            entry.problem = Verdict(status, message)
            continue
        message = message.removeprefix(f"{reports.NOT_COUNTED} ")
        worth = _points(most) or 0
        earned = worth if status == "correct" else 0
        is_named = status == "wrong" and f"{reports.indented(message)}\n" in summary
        entry.marks[exercise] = Mark(status, message, earned, worth, is_named)
        if _points(points) not in (None, earned):
            by_hand.append(HandMark(student, exercise, _points(points), message))
    return list(entries.values()), by_hand


def _typed_into(
    book: Sheet, graded: Marksheet, amended: Marksheet
) -> tuple[list[HandMark], bool]:
    """Return the marks typed into a gradebook, and whether those are all that was typed."""
    known = {column.lstrip("0"): column for column in graded.columns}
    typed, is_all_kept = [], True
    for row in filter(any, book.rows):
        student = book.cell(row, "student")
        if student not in graded.points:
            is_all_kept = False
            continue
        totals = {sum(sheet.points[student].values()) for sheet in (graded, amended)}
        total = 0.0
        for name, text in zip(book.header, row):
            column, points = known.get(name.lstrip("0")), _points(text)
            if column_key(name) in ("student", "total") or not text.strip():
                continue
            total += points or 0
            if column is None or points is None:
                is_all_kept = False
            elif points not in (
                sheet.points[student].get(column) for sheet in (graded, amended)
            ):
                typed.append(HandMark(student, column, points))
        is_all_kept &= _points(book.cell(row, "total")) in {*totals, total}
    return typed, is_all_kept
