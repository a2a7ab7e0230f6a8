"""The record in a grades folder, from which every other file there can be written again.

It is an SQLite file, so a change is stored whole or not at all. Runs take turns at it.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from filelock import FileLock

from judging.verdicts import Verdict
from regression_course.fingerprints import digest
from regression_course.grading.records import Entry, Mark, Owner

FILE_NAME, FORMAT = "regression-course.db", 2
_TABLES = {
    "entries": "key TEXT PRIMARY KEY, entry TEXT",
    "facts": "name TEXT PRIMARY KEY, value TEXT",
    "written": "digest TEXT PRIMARY KEY",
}


class Ledger:
    """The record in ``folder``. Use it inside ``with ledger.turn():``."""

    def __init__(self, folder: Path):
        self.folder, self.path = folder, folder / FILE_NAME
        self._lock = FileLock(folder / ".regression-course.lock")

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Wait for any other run, and store the block's changes together."""
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with self._lock, closing(sqlite3.connect(self.path)) as self._db, self._db:
                self._prepare()
                yield
        except sqlite3.Error as error:
            raise ValueError(
                f"{self.path} cannot be used: {error}. If it is damaged, put back a copy. Or "
                "move it away, and the marks are read from scores.csv and hand-marks.csv."
            ) from error

    def _prepare(self) -> None:
        [(found,)] = self._db.execute("PRAGMA user_version")
        if found > FORMAT:
            raise ValueError(f"{self.folder} is from a newer release. Upgrade the course.")
        if found < FORMAT:
            for name, columns in _TABLES.items():
                self._db.execute(f"CREATE TABLE IF NOT EXISTS {name} ({columns})")
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def entries(self) -> list[Entry]:
        return [_entry(text) for (text,) in self._db.execute("SELECT entry FROM entries")]

    def put(self, entries: Iterable[Entry]) -> None:
        rows = ((json.dumps(each.key), json.dumps(asdict(each))) for each in entries)
        self._db.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?)", rows)

    def remove(self, entries: Iterable[Entry]) -> None:
        keys = ([json.dumps(each.key)] for each in entries)
        self._db.executemany("DELETE FROM entries WHERE key = ?", keys)

    def recall(self, name: str, default: Any) -> Any:
        rows = self._db.execute("SELECT value FROM facts WHERE name = ?", [name])
        return next((json.loads(value) for (value,) in rows), default)

    def remember(self, name: str, value: Any) -> None:
        if json.loads(text := json.dumps(value)) != self.recall(name, None):
            self._db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", [name, text])

    def vouch_for(self, contents: Iterable[bytes]) -> None:
        """Store now, with all changes so far, that files with these contents are ours."""
        rows = ([digest(content)] for content in contents)
        self._db.executemany("INSERT OR IGNORE INTO written VALUES (?)", rows)
        self._db.commit()

    def wrote(self, content: bytes) -> bool:
        query = "SELECT 1 FROM written WHERE digest = ?"
        return bool(self._db.execute(query, [digest(content)]).fetchall())


def _entry(text: str) -> Entry:
    entry = Entry(**(saved := json.loads(text)))
    owner = saved["owner"]
    entry.owner = Owner(**owner | {key: tuple(owner[key]) for key in ("names", "clues")})
    entry.marks = {exercise: Mark(**mark) for exercise, mark in saved["marks"].items()}
    entry.problem = saved["problem"] and Verdict(**saved["problem"])
    return entry
