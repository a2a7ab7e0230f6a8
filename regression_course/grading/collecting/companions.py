"""Choose the files that lie beside a notebook when it runs.

They are the student's own files in its folder or below, and any of nobody's there
which its code names. Another student's work is never among them.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from regression_course.grading.collecting.files import MAX_FILE_BYTES, File
from regression_course.grading.collecting.handouts import Handout
from regression_course.grading.collecting.owners import handed_in_as
from regression_course.grading.collecting.reading import (
    UngradableError,
    names_in,
    read_notebook,
)

# What students hand in by mistake, in place of a notebook.
WORK_SUFFIXES = {
    ".py",
    ".html",
    ".htm",
    ".pdf",
    ".doc",
    ".docx",
    ".odt",
    ".zip",
    ".rar",
    ".7z",
    ".gz",
    ".url",
}
_MOST_FILES = 2000


def companions_of(
    notebooks: list[File],
    students: Mapping[File, str],
    loose: set[File],
    sets: dict[str, Handout],
) -> dict[File, dict[str, File]]:
    """Return, for each notebook, its companions under the names that its code knows.

    The ``loose`` files are those in no folder of their own, and with no platform's name.
    """
    with_notebook = {student for file, student in students.items() if file.is_notebook}
    answers = {name for handout in sets.values() for name in handout.names.values()}
    own, spare = defaultdict(list), defaultdict(list)
    for file, student in students.items():
        if student in with_notebook:
            own[student].append(file)
        elif file in loose and not _holds_answers(file, answers):
            for depth in range(len(file.parts)):
                spare[file.parts[:depth]].append(file)

    found: dict[File, dict[str, File]] = {}
    for notebook in notebooks:
        depth, code = len(notebook.folder), read_notebook(notebook.read()).source
        chosen = [file for file in spare[notebook.folder] if _is_named(file, code)] + [
            file
            for file in own[students[notebook]]
            if file.parts[:depth] == notebook.folder
            and file != notebook
            and (_is_named(file, code) or not _holds_answers(file, answers))
        ]
        # What the code names comes first, in case there is not room for everything.
        chosen.sort(key=lambda file: not _is_named(file, code))
        found[notebook], room = {}, MAX_FILE_BYTES
        for file in chosen[:_MOST_FILES]:
            with suppress(OSError):
                if not file.problem and (size := file.source.stat().st_size) <= room:
                    room -= size
                    for name in _names(file):
                        found[notebook]["/".join((*file.parts[depth:-1], name))] = file
    return found


def _names(file: File) -> list[str]:
    """Return what the student called a file. Canvas numbers one that is handed in again."""
    name = handed_in_as(file.name)
    first_time = re.sub(r"-\d{1,2}(?=\.\w+$)", "", name)
    return list(dict.fromkeys([name, first_time] if name != file.name else [name]))


def _is_named(file: File, code: str) -> bool:
    def is_imported(name: str) -> bool:
        module = re.escape(Path(name).stem)
        return file.suffix == ".py" and bool(re.search(rf"(import|from) +{module}\b", code))

    return any(name in code or is_imported(name) for name in _names(file))


def _holds_answers(file: File, answers: set[str]) -> bool:
    if file.suffix != ".py":
        return file.is_notebook or file.suffix in WORK_SUFFIXES
    try:
        return len(names_in(file.read().decode(errors="replace")) & answers) > 1
    except UngradableError:
        return True
