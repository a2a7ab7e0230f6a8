"""Give a learner their own copy of the course, keep it up to date, and open it.

The folder's record lists, for each of our files, the fingerprint of every version that
was handed over, and a digest of the last. A copy that matches none has been edited.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from helpers.locations import NOTEBOOKS
from regression_course.fingerprints import digest, typed_in
from regression_course.writing import write_whole

FIRST_LESSON = "00_start_here.ipynb"
PRACTICE_FOLDERS = {"exercises", "labs"}
RECORD = ".regression-course.json"
UPDATED = re.compile(r"\.updated\d*(?=\.|$)")  # marks a new version beside an edited file
_FIRST_RELEASE = Path(__file__).with_name("first_release.json")  # it left no record


@dataclass
class Changes:
    """What was added and updated, and where the new version of each edited file went."""

    added: list[Path] = field(default_factory=list)
    updated: list[Path] = field(default_factory=list)
    beside: dict[Path, Path] = field(default_factory=dict)


def course_files() -> list[Path]:
    """Return the notebooks and pages that a learner gets, relative to their folder."""
    patterns = "*.ipynb", "[!.]*/*.ipynb", "reference/*.md"
    return sorted(path.relative_to(NOTEBOOKS) for p in patterns for path in NOTEBOOKS.glob(p))


def bring_up_to_date(folder: Path) -> Changes:
    """Copy in what ``folder`` lacks, and replace what is out of date and was never edited."""
    changes = Changes()
    if folder.resolve() == NOTEBOOKS:
        return changes
    record = json.loads(_FIRST_RELEASE.read_bytes())
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        # Without its record, more of a folder counts as edited, and nothing is lost.
        record |= json.loads((folder / RECORD).read_bytes())["files"]

    for name in course_files():
        target, content = folder / name, (NOTEBOOKS / name).read_bytes()
        newest = typed_in(NOTEBOOKS / name)
        given = record.get(name.as_posix(), {"typed": [], "digest": ""})
        unedited = [*(typed for typed in given["typed"] if typed != newest), newest]
        is_news = given["typed"][-1:] != [newest]
        if not os.path.lexists(target):
            write_whole(target, content)
            changes.added.append(name)
        elif (theirs := typed_in(target)) in unedited:
            only_outputs_changed = not is_news and given["digest"] != digest(content)
            if theirs != newest or (only_outputs_changed and target.read_bytes() != content):
                write_whole(target, content)
                changes.updated.append(name)
        elif is_news:
            spare = _spare_name(target, unedited)
            write_whole(spare, content)
            changes.beside[name] = spare.relative_to(folder)
        record[name.as_posix()] = {"typed": unedited, "digest": digest(content)}
    write_whole(folder / RECORD, json.dumps({"files": record}, indent=1).encode())
    return changes


def spare_names(path: Path) -> Iterator[Path]:
    """Yield the names for a new version beside a file, without end."""
    marks = (f".updated{number}" if number > 1 else ".updated" for number in count(1))
    return (path.with_stem(path.stem + mark) for mark in marks)


def _spare_name(path: Path, unedited: list[str]) -> Path:
    """Return the first name beside a file that holds nothing of the learner's."""
    return next(
        n for n in spare_names(path) if not os.path.lexists(n) or typed_in(n) in unedited
    )


def open_lab(folder: Path) -> None:
    """Run JupyterLab on lesson 00, for this computer only, until it is stopped."""
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
        "--ServerApp.ip=127.0.0.1",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in many containers
        options.append("--allow-root")
    LabApp.launch_instance(options)
