"""Read from a file's path who handed it in.

The student is the first part of the path that names more than coursework. Canvas, Moodle
and Blackboard put the name and a number at the start of such a part.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from regression_course.grading.collecting.coursework import (
    Coursework,
    has_word,
    names_a_version,
)
from regression_course.grading.collecting.files import File, is_zip
from regression_course.grading.records import Owner
from regression_course.starting import PRACTICE_FOLDERS

Parts = tuple[str, ...]

_LAB = re.compile(r"(?i)lab[ _-]?\d+")  # is coursework, or else a section of the class
_LATE = re.compile(r"(?i)(late|redo|resubmi\w*)\b")
PLATFORMS = {
    "moodle": re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file_?)?"),
    "blackboard": re.compile(r"(?P<name>.+_.+?)(?P<id>)_attempt_\d{4}(?:-\d\d){5}_?"),
    "canvas": re.compile(
        r"(?P<name>\D[^_]*(?:_\D[^_]*)*?)_(?:LATE_|late_)?(?P<id>[1-9]\d*)_"
        r"(?:\d{3,}_(?=.)|(?=(?:text|link)\.html$))"
    ),
}


def _plain(part: str) -> str:
    return unicodedata.normalize("NFC", part[:-4] if is_zip(part) else part)


def platform_owner(parts: Parts) -> Owner | None:
    """Return the student whom a platform has named in a path."""
    for at, part in enumerate(parts):
        for source, pattern in PLATFORMS.items():
            can_be_here = source == "moodle" or at == len(parts) - 1 or is_zip(part)
            if can_be_here and (found := pattern.match(unicodedata.normalize("NFC", part))):
                # Canvas numbers a student for good, and Moodle afresh in each assignment.
                scope = "/".join(parts[:at]) if source != "canvas" else source
                return Owner((found["name"],), source, found["id"], scope)
    return None


def handed_in_as(name: str) -> str:
    """Return a file's name without what a platform put in front of it."""
    prefixes = (pattern.match(name) for pattern in PLATFORMS.values())
    return next((name[found.end() :] or name for found in prefixes if found), name)


def course_of(folder: Parts, courses: set[Parts]) -> Parts | None:
    """Return the outermost copy of the course that a folder is, or is in."""
    outer = (folder[:at] for at in range(len(folder) + 1))
    return next((each for each in outer if each in courses), None)


def owners_of(
    root: Path,
    labels: Mapping[File, list[str]],
    courses: set[Parts],
    coursework: Coursework,
) -> dict[File, Owner]:
    """Return the owner of each file.

    Parameters
    ----------
    root
        The full path of the folder or zip that they are in.
    labels
        The sets that each file answers.
    courses
        The folders among them that are a learner's whole copy of the course.
    """
    folders = {file.folder: _personal(file.folder, coursework) for file in labels}
    skipped = _wrapper(root, [file for file in labels if file.is_notebook], folders)
    above = _personal((*root.parts[1:], *skipped), coursework)
    by_platform = _by_platform(root, list(labels), folders, coursework)
    by_folder = defaultdict(list)
    for file in labels:
        if file not in by_platform:
            by_folder[file.folder].append(file)

    owners = dict(by_platform)
    for folder, files in by_folder.items():
        names = folders[folder]
        if skipped and folder[:1] == skipped:
            names = _personal(folder[1:], coursework)
        course = course_of(folder, courses)
        if course is not None and not _personal(course, coursework):
            names = (_plain((root.name, *course)[-1]), *names)
        labs = [part for part in (root.name, *folder) if _LAB.fullmatch(part)]
        is_late = any(map(_LATE.match, (root.name, *folder)))
        mark = "/".join([*above, *labs]) + ("/" if is_late else "")
        own_names = _own_names({file: labels[file] for file in files}, coursework)
        for file in files:
            own = own_names[file] if course is None else ""
            if names:
                below = [n for n in (*names[1:], own) if not names_a_version(n)]
                below = [n for n in below if not has_word(n, names[0])]
                owners[file] = Owner((names[0], *below), "folder", mark)
            elif own and not (folder[len(skipped) :] and names_a_version(own)):
                owners[file] = Owner((own,), "file", mark)
        nameless = {file: labels[file] for file in files if file not in owners}
        is_shared = any(file.is_notebook and file in owners for file in files)
        owners |= _stand_ins(root.joinpath(*folder), nameless, is_shared, coursework)

    is_one_persons = len({owners[file].names[0] for file in labels if file.is_notebook}) <= 1
    top = above[-1:] if is_one_persons else ()
    return {
        file: replace(owner, clues=(*top, *map(coursework.without_titles, file.parts)))
        for file, owner in owners.items()
    }


def _personal(folders: Parts, coursework: Coursework) -> Parts:
    return tuple(name for name in map(_plain, folders) if not coursework.is_all_of(name))


def _wrapper(root: Path, notebooks: list[File], folders: Mapping[Parts, Parts]) -> Parts:
    """Return the lone folder that zipping or unzipping has put around the students."""
    tops = {file.folder[:1] for file in notebooks}
    if len(tops) != 1:
        return ()
    inside = {folders[file.folder][1:2] for file in notebooks}
    return tops.pop() if is_zip(root.name) or (len(inside) > 1 and () not in inside) else ()


def _by_platform(
    root: Path, files: list[File], folders: Mapping[Parts, Parts], coursework: Coursework
) -> dict[File, Owner]:
    found = {f: owner for f in files if (owner := platform_owner((*root.parts, *f.parts)))}
    neighbours = defaultdict(set)
    for file, owner in found.items():
        neighbours[
            owner.source, file.folder[:1] if owner.source == "canvas" else owner.scope
        ].add(owner.names[0])
    for file, owner in list(found.items()):
        [name] = owner.names
        if owner.source == "blackboard":  # the assignment's title comes first
            spelt = [each.split("_")[:-1] for each in neighbours[owner.source, owner.scope]]
            title = list(takewhile(lambda column: len({*column}) == 1, zip(*spelt)))
            found[file] = Owner(("_".join(name.split("_")[len(title) :]),), owner.source)
        elif owner.source == "canvas":
            # A student's own file can look like this too, but not among others' that do.
            outer = [part for part in file.folder[:1] if not PLATFORMS["canvas"].match(part)]
            in_own_folder = outer and _plain(outer[0]) in folders[file.folder]
            is_alone = len(neighbours["canvas", file.folder[:1]]) == 1
            if coursework.is_all_of(name) or (in_own_folder and is_alone):
                del found[file]
    return found


def _own_names(labels: Mapping[File, list[str]], coursework: Coursework) -> dict[File, str]:
    """Name one folder's files without coursework, unless that would join two for one set."""
    short = {file: _plain(coursework.person_in(_plain(file.name))) for file in labels}
    full = {file: _plain(coursework.added_to(_plain(file.name))) for file in labels}
    spellings = defaultdict(set)
    for file in labels:
        for label in labels[file]:
            spellings[short[file], label].add(full[file])
    joined = {name for (name, _), seen in spellings.items() if name and len(seen) > 1}
    return {file: full[file] if short[file] in joined else short[file] for file in labels}


def _stand_ins(
    folder: Path, labels: Mapping[File, list[str]], is_shared: bool, coursework: Coursework
) -> dict[File, Owner]:
    """Give files that name nobody to their folder, if they can all be one person's."""
    answered = [label for each in labels.values() for label in each]
    if is_shared or len(answered) > len(set(answered)):
        return {f: Owner((Path(f.name).stem,), "nobody", str(folder), "all") for f in labels}
    folder = folder.parent if folder.name in PRACTICE_FOLDERS else folder
    name = _plain(folder.name)
    if coursework.is_all_of(name):
        return dict.fromkeys(labels, Owner((name,), "nobody", str(folder.parent), "all"))
    above = _personal(folder.parent.parts[1:], coursework)
    return dict.fromkeys(labels, Owner((name,), "folder", "/".join(above)))
