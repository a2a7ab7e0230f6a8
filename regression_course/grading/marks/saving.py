"""Write a grades folder's files from its ledger, and never over a file that is not ours."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from regression_course.grading.collecting.roster import Roster
from regression_course.grading.collecting.students import name_students
from regression_course.grading.marks import by_hand, ledger, reports
from regression_course.grading.marks.by_hand import HandMarks
from regression_course.grading.marks.ledger import Ledger
from regression_course.grading.marks.marksheet import Marksheet
from regression_course.grading.marks.page import written_answers
from regression_course.grading.marks.upload import upload
from regression_course.grading.records import Entry, Question
from regression_course.starting import UPDATED, spare_names
from regression_course.writing import write_whole

REPORTS = [
    "scores.csv",
    "gradebook.csv",
    "files.csv",
    "summary.txt",
    "written.html",
    "upload.csv",
]
OWN_NAMES = {*REPORTS, "feedback", by_hand.FILE_NAME, ledger.FILE_NAME}
_MOST_SPARES = 100


@dataclass
class Saved:
    """What was written, what the instructor should know of it, and what they must mend."""

    entries: list[Entry]
    by_hand: HandMarks
    sheet: Marksheet
    notices: list[str]


def save(record: Ledger, roster: Roster | None) -> Saved:
    """Bring every file up to date."""
    with record.turn():
        entries = _named(record, roster)
        worth = record.recall("worth", {})
        given = HandMarks(record, [each for each in entries if not each.note], roster, worth)
        given.update()
        sheet = Marksheet(
            entries, given.marks.values(), roster.students if roster else [], worth
        )
        questions = {key: Question(*q) for key, q in record.recall("questions", {}).items()}
        texts = {
            "scores.csv": reports.scores(sheet),
            "gradebook.csv": reports.gradebook(sheet, roster),
            "files.csv": reports.file_list(sheet),
            "written.html": written_answers(sheet, given, questions),
            **{
                reports.feedback_name(each): reports.feedback(sheet, each)
                for each in sheet.files
            },
            "summary.txt": reports.summary(sheet),
        }
        contents = {name: text.encode(errors="replace") for name, text in texts.items() if text}
        notices = given.notices
        if roster:
            sent = record.recall("uploaded", {})
            most = {label: sum(points.values()) for label, points in worth.items()}
            contents["upload.csv"], kept = upload(sheet, roster, most, sent)
            record.remember("uploaded", sent)
            notices += kept
        record.vouch_for(contents.values())
        return Saved(entries, given, sheet, notices + _write_all(record, contents))


def _named(record: Ledger, roster: Roster | None) -> list[Entry]:
    """Return the entries with their students, and store each name for later marks by hand."""
    entries = record.entries()
    name_students(entries, roster)
    renamed = [each for each in entries if each.student not in each.former_names]
    for each in renamed:
        each.former_names.append(each.student)
    record.put(renamed)
    return entries


def _write_all(record: Ledger, contents: dict[str, bytes]) -> list[str]:
    notices, written = [], set()
    for name, content in contents.items():
        path, why = record.folder / name, "is not as we wrote it, so it stays"
        for target in chain([path], islice(spare_names(path), _MOST_SPARES)):
            with suppress(PermissionError):  # Windows locks a file that is open in Excel
                if _write_if_ours(record, target, content):
                    break
                continue
            why = "cannot be written, perhaps since it is open"
        else:
            raise PermissionError(f"Nothing can be written at {path}. Name another --out.")
        written |= {path, target}
        if target != path:
            notices.append(f"{path} {why}. The current one is {target.name}.")
    # What is left of ours is for a name that is gone, or beside a file that is free again.
    for path in *record.folder.iterdir(), *record.folder.glob("feedback/*"):
        name = UPDATED.sub("", path.name)
        if path not in written and (name in REPORTS or re.search(r"-[0-9a-f]{6}\.txt$", name)):
            with suppress(OSError):
                if record.wrote(path.read_bytes()):
                    path.unlink()
    return notices


def _write_if_ours(record: Ledger, path: Path, content: bytes) -> bool:
    if path.is_dir():
        return False
    old = path.read_bytes() if path.exists() else b""
    if old and not record.wrote(old):
        return False
    if old != content:
        write_whole(path, content)
    return True
