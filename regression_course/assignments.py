"""The folder that ``assign`` writes: what the instructor keeps, so that it can be graded.

``assignment.json`` (format 1) holds the set's name, the roster, and for each student the
rows of their sample. ``for-grading/`` holds the whole table, and a private set.
"""

import csv
import io
import json
import re
from base64 import b64decode
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

from regression_course.fingerprints import digest
from regression_course.grading.collecting.roster import Roster, Student
from regression_course.writing import write_whole

FORMAT, RECORD, KEPT, HANDOUTS = 1, "assignment.json", "for-grading", "handouts"


def packed(rows: Sequence[int]) -> str:
    """Write some rows' numbers as the bits of one hexadecimal number."""
    chosen = set(rows)
    return f"{int(''.join('01'[row in chosen] for row in range(max(rows), -1, -1)), 2):x}"


class Rows:
    """A plain CSV file, whose cells are copied as they are written."""

    def __init__(self, content: bytes, name: str):
        try:
            lines = io.StringIO(content.decode("utf-8-sig"), newline="")
            self.header, *self.body = [row for row in csv.reader(lines) if any(row)]
            widths = {len(row) for row in (self.header, *self.body)}
        except ValueError, csv.Error:
            widths = set()
        if len(widths) != 1 or (widths == {1} and re.search("[;\t]", self.header[0])):
            raise ValueError(
                f"{name} is not a plain CSV file: UTF-8, with commas and one header row. "
                f"This makes one: helpers.read_table({name!r}).to_csv('plain.csv', index=False)"
            )

    def sample(self, rows: Sequence[int]) -> bytes:
        text = io.StringIO()
        chosen = [self.header, *(self.body[row] for row in rows)]
        csv.writer(text, lineterminator="\n").writerows(chosen)
        return text.getvalue().encode()

    def unpack(self, number: str) -> bytes:
        """Return the sample whose rows ``packed`` wrote as this number."""
        bits = reversed(f"{int(number, 16):b}")
        return self.sample([row for row, bit in enumerate(bits) if bit == "1"])


@dataclass
class Assignment:
    """One set, handed out to a class.

    Attributes
    ----------
    title, table
        The set's name, as in ``lab3_fireplaces``, and its table's file, if it has one.
    roster
        The last roster, in base 64.
    students
        By id: each one's ``name``, and ``rows``: a hexadecimal number with bit k set if
        their sample has row k of the table.
    written
        For each file that was written, the fingerprints that it has had.
    """

    folder: Path
    title: str
    table: str = ""
    roster: str = ""
    students: dict[str, dict[str, str]] = field(default_factory=dict)
    written: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def read(cls, folder: Path) -> Assignment | None:
        """Return the assignment in a folder, if there is one."""
        if not (path := folder / RECORD).is_file():
            return None
        try:
            saved = json.loads(path.read_bytes())
            if saved.pop("format") <= FORMAT:
                return cls(folder.resolve(), **saved)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ValueError(
                f"{path} is damaged. Put back a copy, or assign the same set to the same "
                "roster in a new folder, which gives the same samples."
            ) from error
        raise ValueError(f"{folder} is from a newer release. Upgrade the course.")

    def save(self) -> None:
        saved = {"format": FORMAT} | asdict(self)
        del saved["folder"]
        write_whole(self.folder / RECORD, json.dumps(saved, indent=1).encode())

    @property
    def label(self) -> str:
        return self.title.partition("_")[0]

    def class_list(self) -> Roster:
        return Roster(b64decode(self.roster))

    @cached_property
    def rows(self) -> Rows:
        path = self.folder / KEPT / self.table
        if digest(content := path.read_bytes()) not in self.written[f"{KEPT}/{self.table}"]:
            raise ValueError(f"{path} has changed since the samples were drawn. Put it back.")
        return Rows(content, self.table)

    def sample_of(self, student: Student) -> bytes | None:
        """Rebuild a student's sample. Another export of the roster may give them another id."""
        by_name = (each for each in self.students.values() if each["name"] == student.name)
        found = self.students.get(student.id) or next(by_name, None)
        return self.rows.unpack(found["rows"]) if found else None
