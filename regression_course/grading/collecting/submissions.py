"""Turn the paths that were named into an entry for every file in them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from helpers.locations import NOTEBOOKS
from judging.verdicts import Verdict
from regression_course.fingerprints import digest
from regression_course.grading.collecting.companions import WORK_SUFFIXES, companions_of
from regression_course.grading.collecting.coursework import Coursework
from regression_course.grading.collecting.files import File, Lister, is_zip
from regression_course.grading.collecting.handouts import Handout, sets_answered
from regression_course.grading.collecting.owners import (
    Parts,
    course_of,
    handed_in_as,
    owners_of,
)
from regression_course.grading.collecting.reading import UngradableError, read_notebook
from regression_course.grading.collecting.roster import Roster
from regression_course.grading.collecting.students import name_students
from regression_course.grading.collecting.writings import MEMO, memo_in
from regression_course.grading.records import Entry
from regression_course.starting import FIRST_LESSON, PRACTICE_FOLDERS, UPDATED

BESIDE = "Not graded. It was there when the notebook ran."
PASSED_OVER = "Not graded, since it is not a notebook."
UNREAD = "Not graded, since it is not a notebook. Does it hold answers?"
_NOT_A_NOTEBOOK = Verdict("foreign", "This is not a notebook. Hand in the .ipynb file.")


@dataclass
class Submission:
    """An entry that is still to be filled in, and the files for that."""

    entry: Entry
    file: File
    companions: dict[str, File] = field(default_factory=dict)
    needs_sample: bool = False
    sample: File | None = None


@dataclass
class Collector:
    """Finds submissions to some ``sets``. Earlier runs have graded the ``known_roots``."""

    lister: Lister
    sets: dict[str, Handout]
    roster: Roster | None = None
    known_roots: Collection[str] = ()
    _sampled: set[File] = field(default_factory=set, init=False)

    def collect(self, paths: Sequence[Path]) -> list[Submission]:
        """Return a submission for each file in ``paths``, and for each set that it answers."""
        by_root: dict[tuple[Path, bool], list[Path]] = defaultdict(list)
        for path in paths:
            if not path.exists():
                raise FileNotFoundError(
                    f"{path} does not exist. Name a notebook, a folder or a zip."
                )
            by_root[self._root_of(path)].append(path)
        found = {
            each.entry.key: each
            for (root, is_whole), named in reversed(by_root.items())
            for each in self._collect(root, is_whole, named)
        }
        if all(each.entry.note for each in found.values()):
            raise FileNotFoundError(f"There is no notebook in {', '.join(map(str, paths))}.")
        return [found[key] for key in sorted(found)]

    def _root_of(self, path: Path) -> tuple[Path, bool]:
        """Return the folder that gives a path its meaning, and whether to list all of it."""
        place = _full(path)
        for folder in place.parents:
            if _is_a_courses_exercises(folder):
                return folder.parent, True
            if str(folder) in self.known_roots and not is_zip(path.name):
                return folder, True
        if _is_a_courses_exercises(place):
            return place.parent, True
        is_whole = path.is_dir() or is_zip(path.name)
        return place if is_whole else place.parent, is_whole

    def _collect(self, root: Path, is_whole: bool, named: list[Path]) -> Iterator[Submission]:
        given = {_full(path).relative_to(root).parts: path for path in named}

        def shown(file: File) -> Path | None:
            starts = (at for at in range(len(file.parts) + 1) if file.parts[:at] in given)
            return next(
                (given[file.parts[:at]].joinpath(*file.parts[at:]) for at in starts), None
            )

        if is_whole:
            files = self.lister.files_in(root)
        else:
            files = [f for f in self.lister.files_beside(root) if not f.is_notebook]
        listed = {file.parts for file in files}
        files += [
            File(parts, path)
            for parts, path in given.items()
            if parts and parts not in listed and path.is_file() and not is_zip(path.name)
        ]
        courses = _courses(files)
        labels: dict[File, list[str]] = {}
        problems = {}
        for file in files:
            course = None if file.parts in given else course_of(file.folder, courses)
            try:
                if (answered := self._labels(file, course)) is not None:
                    labels[file] = answered
            except UngradableError as error:
                labels[file], problems[file] = [], Verdict(*error.args)

        coursework = Coursework(handout.checks.stem for handout in self.sets.values())
        owners = owners_of(root, labels, courses, coursework)
        submissions = []
        for file, answered in labels.items():
            place, found_in = str(root.joinpath(*file.parts)), str(root) if is_whole else ""
            entry = Entry(str(shown(file) or ""), place, owners[file], found_in)
            entry.problem = problems.get(file)
            entry.in_course = course_of(file.folder, courses) is not None
            for label in answered or [""]:
                labelled = replace(entry, label=label)
                submissions.append(
                    Submission(labelled, file, needs_sample=file in self._sampled)
                )
        name_students([each.entry for each in submissions], self.roster)
        loose = _loose_files(submissions)
        _add_companions(submissions, loose, self.sets)
        _account_for_others(submissions, {file for file in loose if file.parts not in given})
        for each in submissions:
            if each.entry.path and not (each.entry.in_course and each.entry.note):
                yield each

    def _labels(self, file: File, course: Parts | None) -> list[str] | None:
        """Return the sets that a file answers, or None if it is the course's own."""
        if not file.is_notebook:
            return []
        below = file.parts[len(course) :] if course is not None else ()
        is_lesson = (
            bool(below)
            and not PRACTICE_FOLDERS & {*below}
            and (NOTEBOOKS / UPDATED.sub("", file.name)).exists()
        )
        if "solutions" in below or (is_lesson and "capstone" not in file.name):
            return None
        notebook = read_notebook(file.read())
        if notebook.has_sample:
            self._sampled.add(file)
        memo = memo_in(notebook)
        if memo is not None and not any(e.partition("-")[0] in self.sets for e in notebook.ids):
            return [MEMO] if memo or not below else None
        labels = [handout.label for handout in sets_answered(notebook, self.sets)]
        return [*labels, MEMO] if memo else labels


def _loose_files(submissions: list[Submission]) -> set[File]:
    """Return the files that neither a platform nor a folder of their own gives to anyone."""
    shared = {(), *(each.file.folder for each in submissions if each.file.is_notebook)}
    return {
        each.file
        for each in submissions
        if each.entry.owner.source in ("file", "nobody")
        or (each.entry.owner.source == "folder" and each.file.folder in shared)
    }


def _add_companions(
    submissions: list[Submission], loose: set[File], sets: dict[str, Handout]
) -> None:
    """Give each notebook that is to be graded its companions, and a digest of them all."""
    students = {each.file: each.entry.student for each in submissions}
    wanted = [each for each in submissions if each.entry.label and each.entry.path]
    to_run = [each.file for each in wanted if each.entry.label != MEMO]
    companions = companions_of(to_run, students, loose, sets)
    for each in wanted:
        each.companions = companions.get(each.file, {})
        digests = [each.file.digest]
        for name, file in each.companions.items():
            with suppress(OSError):
                digests.append(f"{name!a}{file.digest}")
        each.entry.digest = digest("".join(digests).encode())


def _account_for_others(submissions: list[Submission], loose: set[File]) -> None:
    """Say what became of each other file. One in place of a notebook gets its student a row."""
    notebooks = [each for each in submissions if each.file.is_notebook]
    used = {file for each in notebooks for file in each.companions.values()}
    with_notebook = {each.entry.student for each in notebooks}
    exports = {(each.entry.student, _stem(each.file)) for each in notebooks}
    exports |= {
        (each.entry.student, "report") for each in notebooks if each.entry.label == MEMO
    }
    for each in submissions:
        entry, file = each.entry, each.file
        if file.is_notebook:
            continue
        is_work = file.suffix in WORK_SUFFIXES
        if file in used and (file.suffix == ".py" or not is_work):
            entry.note = BESIDE
        elif entry.student in with_notebook:
            is_export = (entry.student, _stem(file)) in exports
            entry.note = UNREAD if is_work and not is_export else PASSED_OVER
        elif file in loose and not is_work:
            entry.note = PASSED_OVER
        else:
            entry.problem = Verdict(*file.problem.args) if file.problem else _NOT_A_NOTEBOOK


def _full(path: Path) -> Path:
    """Return a full path that keeps a link's own name."""
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def _is_a_courses_exercises(folder: Path) -> bool:
    return folder.name in PRACTICE_FOLDERS and (folder.parent / FIRST_LESSON).exists()


def _stem(file: File) -> str:
    return re.sub(r"\..*", "", handed_in_as(file.name))


def _courses(files: list[File]) -> set[Parts]:
    """Return the folders that are a copy of the course, as ``start`` or git makes one."""
    with_exercises = {
        file.folder[:-1] for file in files if PRACTICE_FOLDERS & {*file.folder[-1:]}
    }
    lessons = {path.name for path in NOTEBOOKS.glob("*.ipynb")}
    copies = {file.folder for file in files if file.name in lessons} & with_exercises
    projects = {file.folder for file in files if file.name == "pyproject.toml"}
    return copies | {c[:-1] for c in copies if c[-1:] == ("notebooks",) and c[:-1] in projects}
