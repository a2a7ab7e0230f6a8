"""A class list. A file belongs to the one student on it whose id or name is in its path."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from regression_course.grading.collecting.owners import PLATFORMS, handed_in_as
from regression_course.grading.records import Owner
from regression_course.grading.spreadsheets import read_sheet

MAX_BYTES = 20_000_000
_IDS = "id", "studentid", "idnumber", "sisuserid", "sisloginid", "username"
_EMAILS = "emailaddress", "email"
_NAMES = "name", "student", "fullname", "studentname"
_FIRST_NAMES, _LAST_NAMES = ("firstname", "givenname"), ("lastname", "surname", "familyname")
_MOST_WORDS = 8  # in a name or an id
_MOST_SUGGESTED = 3
_LONG_NUMBER = 5  # digits: a shorter one could be a week's number, or a year
# A long number, or Chinese, Japanese or Korean, is a word even with no space around it.
_RUN_TOGETHER = rf"[0-9]{{{_LONG_NUMBER},}}|[\u1100-\u11ff\u2e80-\U0002ffff]+"
POINTS_POSSIBLE = "points possible"  # begins a row of Canvas's that is no student


@dataclass(frozen=True)
class Student:
    """The student in a ``row`` of the roster. A namesake's ``name`` ends with their id."""

    name: str
    id: str
    row: int


def words(text: str) -> list[str]:
    """Cut text into words, without case or Latin accents. Other scripts keep their marks."""
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)).casefold()
    text = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return re.sub(_RUN_TOGETHER, r" \g<0> ", text).split()


def _is_header(names: set[str]) -> bool:
    has_names = names & {*_NAMES} or (names & {*_FIRST_NAMES} and names & {*_LAST_NAMES})
    return bool(has_names and names & {*_IDS, *_EMAILS})


def read_roster(path: Path) -> Roster:
    """Return the roster in a file."""
    if not path.is_file():
        raise FileNotFoundError(f"{path} is not a file. Name a CSV file with --roster.")
    with path.open("rb") as file:
        return Roster(file.read(MAX_BYTES + 1), str(path))


class Roster:
    """A gradebook as Canvas or Moodle exports it, or a CSV with ``id`` and ``name``."""

    def __init__(self, content: bytes, file_name: str = "The roster"):
        if len(content) > MAX_BYTES:
            raise ValueError(f"{file_name} is over {MAX_BYTES // 10**6} MB. Is it a roster?")
        if not (sheet := read_sheet(content, _is_header)):
            raise ValueError(
                f"{file_name} is not a roster. Give a CSV file: a gradebook as Canvas or "
                "Moodle exports it in English, or one with the columns id and name."
            )
        self.content, self.sheet = content, sheet
        keys = sheet.keys
        self.is_canvas = "section" in keys and "id" in keys[1:3] and keys[0] != "name"
        self._by_id: dict[str, set[str]] = defaultdict(set)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_word: dict[str, set[str]] = defaultdict(set)

        people = []
        for at, row in enumerate(sheet.rows):
            parts = sheet.cell(row, *_FIRST_NAMES), sheet.cell(row, *_LAST_NAMES)
            name = sheet.cell(row, *_NAMES) or " ".join(parts).strip()
            ids = [each for key in (*_IDS, *_EMAILS) if (each := sheet.cell(row, key))]
            ids = [re.sub(r"^(\d+)\.0$", r"\1", each) for each in ids]  # as pandas writes them
            if (name or ids) and name.lower() not in (POINTS_POSSIBLE, "student, test"):
                people.append((at, name or ids[0], ids or [f"row {sheet.first + at}"]))
        if not people:
            raise ValueError(f"{file_name} has a header, but no students.")
        if (twice := Counter(ids[0] for _, _, ids in people).most_common(1)[0])[1] > 1:
            raise ValueError(f"{file_name} has the id {twice[0]} twice. Keep one row for it.")

        namesakes = Counter(name for _, name, _ in people)
        self.students: dict[str, Student] = {}
        for at, name, ids in people:
            unique = f"{name} ({ids[0]})" if namesakes[name] > 1 else name
            self.students[unique] = Student(unique, ids[0], at)
            for each in {*ids, *(address.partition("@")[0] for address in ids)}:
                self._by_id[" ".join(words(each))].add(unique)
            spelt = words(name)
            for start in range(len(spelt)):  # the family name may come first or last
                self._by_name["".join(spelt[start:] + spelt[:start])].add(unique)
                self._by_word[spelt[start]].add(unique)
        self._by_number = {student.id: key for key, student in self.students.items()}

    def called(self, text: str) -> set[str]:
        """Return the students whose id or name is the whole of this text."""
        spelt = words(text)
        return self._by_id.get(" ".join(spelt), set()) | self._by_name.get(
            "".join(spelt), set()
        )

    def resembling(self, text: str) -> list[str]:
        """Return the students who share the most words with a text, if they are few."""
        shared = Counter(
            each for word in {*words(text)} for each in self._by_word.get(word, ())
        )
        best = sorted(name for name in shared if shared[name] == max(shared.values()))
        return best if len(best) <= _MOST_SUGGESTED else []

    def candidates(self, owner: Owner) -> list[str]:
        """Return the students whom a path could mean: one, if all its clues agree."""
        if self.is_canvas and owner.source == "canvas":
            return [self._by_number[owner.mark]] if owner.mark in self._by_number else []
        if owner.source in PLATFORMS:
            return sorted(self._on_a_platform(owner))
        found = [each for clue in owner.clues for each in self._within(clue)]
        if owner.source != "nobody":
            found += [each for name in owner.names for each in self._within(name, short=True)]
        return sorted(set.intersection(*found) or set.union(*found)) if found else []

    def _on_a_platform(self, owner: Owner) -> set[str]:
        """The platform's name decides. Canvas's number may be an id, but Moodle's is none."""
        named = self.called(owner.names[0])
        spelt = [*words(owner.names[0]), *([owner.mark] if owner.source == "canvas" else [])]
        numbered = {student for word in spelt for student in self._by_id.get(word, ())}
        # Only namesakes need the rest of the path, which the student chose.
        own = (
            [word for word in words(handed_in_as(owner.clues[-1])) if len(word) > 2]
            if owner.clues
            else []
        )
        others = [
            numbered,
            *map(self.called, own),
            *(each for clue in owner.clues for each in self._within(clue)),
        ]
        return next((named & s for s in others if len(named & s) == 1), named or numbered)

    def _within(self, text: str, short: bool = False) -> list[set[str]]:
        """Return who is meant by each id or name in a text that is not part of a longer one."""
        spelt, found, reached = words(text), [], 0
        for start in range(len(spelt)):
            for end in range(min(len(spelt), start + _MOST_WORDS), max(start, reached), -1):
                phrase = " ".join(spelt[start:end])
                is_short_number = phrase.isdigit() and len(phrase) < _LONG_NUMBER
                if (students := self.called(phrase)) and (short or not is_short_number):
                    found.append(students)
                    reached = end
                    break
        return found
