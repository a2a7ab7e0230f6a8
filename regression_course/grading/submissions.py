"""Find the files that were handed in, and whose they are."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from helpers.exercises.kinds import Verdict
from helpers.exercises.sets import ExerciseSet, sets_in
from helpers.locations import NOTEBOOKS
from regression_course.grading.planning import make_plan
from regression_course.grading.reading import UngradableError, read_cells, set_of
from regression_course.grading.records import Submission
from regression_course.starting import UPDATED

# Canvas numbers a student for good. Moodle numbers them afresh in each assignment.
_CANVAS = re.compile(r"(?P<name>\D[^_]*(?:_\D[^_]*)*?)_(?:LATE_|late_)?(?P<id>\d+)_\d{3,}_.")
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_")
_CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}


def collect(paths: Sequence[Path], skip: Path, private: Path | None = None) -> list[Submission]:
    """Return a submission for each file in ``paths``, outside the folder ``skip``."""
    sets = _gradable_sets(private)
    found: dict[Path, Submission] = {}
    for path in paths:
        if not path.exists():
            raise FileNotFoundError(f"{path} does not exist. Name a notebook or a folder.")
        root = _unwrapped(path) if path.is_dir() else path.parent
        for file in _files_in(root, skip) if path.is_dir() else [path]:
            owner = _owner(file, root)
            if owner or _is_notebook(file) or file == path:
                found.setdefault(
                    file.resolve(), Submission(file, owner or _from_name(file, sets))
                )

    # A data file beside a notebook is no submission. A PDF in place of one needs a row.
    with_notebook = {s.student for s in found.values() if _is_notebook(s.path)}
    submissions = [
        s for s in found.values() if _is_notebook(s.path) or s.student not in with_notebook
    ]
    if not submissions:
        places = ", ".join(map(str, paths))
        raise FileNotFoundError(f"There is no notebook in {places}. Unzip any download first.")
    for submission in submissions:
        try:
            cells, prose = read_cells(submission.path)
            submission.plan = make_plan(set_of(cells, prose, sets), cells)
        except UngradableError as error:
            submission.problem = Verdict(*error.args)
    submissions = [each for each in submissions if not _is_spare(each)]
    _split_sections(submissions)
    _tell_namesakes_apart(submissions)
    return submissions


def _gradable_sets(private: Path | None) -> dict[str, ExerciseSet]:
    ours, theirs = sets_in(NOTEBOOKS / "solutions"), sets_in(private) if private else {}
    if private and not theirs:
        raise FileNotFoundError(f"{private} holds no set. It needs NAME.ipynb and NAME.py.")
    for label, exercise_set in theirs.items():
        if ours.get(label, exercise_set) != exercise_set:
            raise ValueError(
                f"The course has a set {label} already. Start the name of "
                f"{exercise_set.checks.name}, its notebook and its ids with another label."
            )
    return ours | theirs


def _is_spare(submission: Submission) -> bool:
    """Say if this is an unanswered copy that ``start`` put beside the learner's own."""
    path, plan = submission.path, submission.plan
    own = path.with_name(UPDATED.sub("", path.name))
    is_blank = plan is not None and len(plan.settled) == len(plan.exercise_set.exercises)
    return is_blank and own != path and own.exists()


def _is_notebook(file: Path) -> bool:
    return ".ipynb" in file.name.lower()


def _is_course(folder: Path) -> bool:
    """Say whether this is one learner's copy of the course, as ``start`` makes it."""
    return (folder / "exercises").is_dir()


def _unwrapped(folder: Path) -> Path:
    """Step inside the lone folder that unzipping often wraps around the students'."""
    entries = [entry for entry in folder.iterdir() if not _is_clutter(entry.name)]
    if len(entries) == 1 and entries[0].is_dir() and not _is_course(entries[0]):
        inside = [entry for entry in entries[0].iterdir() if not _is_clutter(entry.name)]
        if len(inside) > 1 and all(entry.is_dir() for entry in inside):
            return entries[0]
    return folder


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in _CLUTTER


def _files_in(root: Path, skip: Path) -> Iterator[Path]:
    for name, folders, files in os.walk(root):
        folder = Path(name)
        if _is_course(folder):  # its lessons and solutions are not the learner's work
            folders[:] = set(folders) - {"solutions", "reference"}
            files = [file for file in files if not (NOTEBOOKS / UPDATED.sub("", file)).exists()]
        folders[:] = sorted(
            f
            for f in folders
            if not _is_clutter(f) and (folder / f).resolve() != skip.resolve()
        )
        paths = (folder / file for file in sorted(files) if not _is_clutter(file))
        yield from filter(Path.is_file, paths)


def _platform_name(file: Path) -> tuple[str, str, Path | None] | None:
    """Return the name and number that Canvas or Moodle gave, and where that number holds."""
    for place in file.absolute(), *file.absolute().parents:
        if match := _MOODLE.match(place.name):
            return match["name"], match["id"], place.parent
    match = _CANVAS.match(file.name)
    return (match["name"], match["id"], None) if match else None


def _owner(file: Path, root: Path) -> str:
    """Return the student that a file's place gives it, or "" if it lies loose in root."""
    place = root.resolve()
    folders = file.relative_to(root).parts[:-1]
    if platform := _platform_name(file):
        return platform[0]
    if place.name == "exercises":
        return place.parent.name
    if _is_course(root):
        return place.name
    return folders[0] if folders else ""


def _from_name(file: Path, sets: dict[str, ExerciseSet]) -> str:
    """Return what a file's name adds to the course's name for it, or else its folder."""
    stems = "|".join(re.escape(each.solutions.stem) for each in sets.values())
    added, n_found = re.subn(stems, "", UPDATED.sub("", file.stem))
    if n_found:
        added = re.sub(r"(?i)^copy.of|-Copy\d*$|\(\d+\)$|-\d$| copy$", "", added).strip(" _-")
    return added or file.resolve().parent.name


def _split_sections(submissions: list[Submission]) -> None:
    """Take a folder whose subfolders repeat a lesson for a group of students, not for one."""

    def subfolder(submission: Submission) -> str:
        folders = submission.path.parent.parts
        below = dict(pairwise(folders)).get(submission.student, "")
        return "" if below == "exercises" else below

    seen = defaultdict(set)
    for submission in submissions:
        if submission.plan and subfolder(submission):
            seen[submission.student, submission.plan.exercise_set.label].add(
                subfolder(submission)
            )
    sections = {name for (name, _), subfolders in seen.items() if len(subfolders) > 1}
    for submission in submissions:
        if submission.student in sections and subfolder(submission):
            submission.student += f"/{subfolder(submission)}"


def _tell_namesakes_apart(submissions: list[Submission]) -> None:
    """Never let two people's work merge under one name."""
    marks: dict[tuple, set[str]] = defaultdict(set)
    for submission in submissions:
        if platform := _platform_name(submission.path):
            marks[submission.student, platform[2]].add(platform[1])
        elif submission.plan and submission.student == submission.path.stem:
            marks[submission.student, submission.plan.exercise_set.label].add(
                str(submission.path.parent)
            )
    shared = {name for (name, _), seen in marks.items() if len(seen) > 1}
    for submission in submissions:
        if submission.student in shared:
            platform = _platform_name(submission.path)
            submission.student += f" ({platform[1] if platform else submission.path.parent})"
