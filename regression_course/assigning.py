"""Hand a set out to a class: a folder for each student, with their own sample of its table."""

import json
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from tqdm import tqdm

from helpers.exercises.sets import ExerciseSet, sets_in
from helpers.locations import NOTEBOOKS
from regression_course.assignments import HANDOUTS, KEPT, Assignment, Rows, packed
from regression_course.fingerprints import digest, fingerprint, typed_in
from regression_course.grading.collecting.handouts import data_of, gradable_sets
from regression_course.grading.collecting.roster import Roster, Student
from regression_course.handing_out import handout_from
from regression_course.sampling import draw
from regression_course.vetting import vet
from regression_course.writing import write_whole

MOST_STUDENTS, MOST_BYTES, MOST_BYTES_IN_ALL = 5000, 50 * 10**6, 10 * 10**9
Files = dict[str, Callable[[], bytes]]  # made when needed, since together they may be large


@dataclass
class Outcome:
    """How many files were written, and those that someone had edited and so were left."""

    assignment: Assignment
    n_students: int
    n_written: int = 0
    edited: list[str] = field(default_factory=list)


def find_set(name: str) -> tuple[ExerciseSet, bool]:
    """Return the set with this label or in this folder, and whether it is a private one."""
    ours = sets_in(NOTEBOOKS / "solutions")
    folder = Path(name).expanduser()
    theirs = sets_in(folder) if folder.is_dir() else {}
    if not theirs and (label := name.lower().replace(" ", "").zfill(2)) in ours:
        return ours[label], False
    if len(theirs) != 1:
        raise FileNotFoundError(
            f"{folder} holds {len(theirs)} sets. Give it one: NAME.ipynb and NAME.py."
            if folder.is_dir()
            else f"There is no set {name!r}. Name a folder, or one of: {', '.join(ours)}."
        )
    [(label, exercise_set)] = theirs.items()
    return exercise_set, ours.get(label) != exercise_set


def _folders(students: list[Student]) -> list[str]:
    """Return a folder's name for each student: their id, less what a system may not allow."""
    if len(students) > MOST_STUDENTS:
        raise ValueError(f"The roster has over {MOST_STUDENTS:,} students. Split it up.")
    if nameless := [each.name for each in students if re.fullmatch(r"row \d+", each.id)]:
        raise ValueError(f"{nameless[0]} has no id on the roster. Each student needs one.")
    names = [re.sub(r"[^\w@.+-]|^\.|\.$", "_", each.id)[:100] for each in students]
    [(name, count)] = Counter(map(str.casefold, names)).most_common(1)
    if count > 1:
        raise ValueError(f"Two ids would share the folder {name}. Change one on the roster.")
    return names


def assign(name: str, roster: Roster, out: Path) -> Outcome:
    """Write the handouts that ``out`` lacks, and renew those that nobody has edited."""
    exercise_set, is_private = find_set(name)
    table, title = exercise_set.table, exercise_set.checks.stem
    if out.is_file():
        raise NotADirectoryError(f"{out} is a file. Name a folder with --out.")
    fresh = Assignment(out, title, table.file if table else "")
    assignment = Assignment.read(out) or fresh
    if (assignment.title, assignment.table) != (fresh.title, fresh.table):
        raise FileExistsError(f"{out} holds another assignment. Name a new folder with --out.")
    students = list(roster.students.values())
    folders = _folders(students)
    _refuse_another_class(assignment, students)

    kept = _to_keep(exercise_set, is_private, len(students))
    _refuse_to_lose(assignment, kept)
    whole = Rows(kept[table.file], table.file) if table else None
    if is_private:
        vet(exercise_set, gradable_sets(exercise_set.checks.parent)[exercise_set.label])
    shared = _for_everyone(exercise_set, is_private)

    files: Files = {f"{KEPT}/{name}": partial(bytes, content) for name, content in kept.items()}
    for student, folder in zip(tqdm(students, "Assigning", disable=None), folders):
        own: Files = {name: partial(bytes, content) for name, content in shared.items()}
        known = assignment.students.setdefault(student.id, {"name": student.name, "rows": ""})
        if table and whole:
            known["rows"] = known["rows"] or packed(
                draw(student.id, whole, exercise_set, table)
            )
            own[table.file] = partial(whole.unpack, known["rows"])
        files |= {f"{HANDOUTS}/{folder}/{name}": make for name, make in own.items()}
    assignment.roster = b64encode(roster.content).decode()
    return _write(files, Outcome(assignment, len(students)))


def _refuse_another_class(assignment: Assignment, students: list[Student]) -> None:
    """A student with two ids would have two samples, and could be graded on the wrong one."""
    ids, known = {each.id for each in students}, assignment.students
    left = {each["name"] for key, each in known.items() if key not in ids}
    renumbered = any(each.name in left and each.id not in known for each in students)
    if renumbered or (known and not ids & known.keys()):
        raise ValueError(
            f"This roster's ids are not those in {assignment.folder}. Use the same kind of "
            "export as before or, for another class, name a new folder with --out."
        )


def _to_keep(exercise_set: ExerciseSet, is_private: bool, n_students: int) -> dict[str, bytes]:
    """Return what grading needs, apart from the course itself."""
    table = exercise_set.table
    paths = {*data_of(exercise_set), *([exercise_set.whole_table(table)] if table else [])}
    size = sum(path.stat().st_size for path in paths)
    if size > MOST_BYTES or size * n_students > MOST_BYTES_IN_ALL:
        raise ValueError(
            f"The data take {size / 10**6:.0f} MB. The limit is {MOST_BYTES // 10**6} MB, "
            f"and {MOST_BYTES_IN_ALL // 10**9} GB for the class. Use fewer rows or columns."
        )
    paths |= {exercise_set.checks, exercise_set.solutions} if is_private else set()
    return {path.name: path.read_bytes() for path in sorted(paths)}


def _for_everyone(exercise_set: ExerciseSet, is_private: bool) -> dict[str, bytes]:
    """Return the blank notebook, and the files that its code names."""
    solution = json.loads(exercise_set.solutions.read_bytes())
    notebook = handout_from(solution, exercise_set, is_private)
    code = "\n".join(c["source"] for c in notebook["cells"] if c["cell_type"] == "code")
    files = {
        path.name: path.read_bytes() for path in data_of(exercise_set) if path.name in code
    }
    text = json.dumps(notebook, indent=1, ensure_ascii=False)
    return files | {exercise_set.solutions.name: text.encode()}


def _refuse_to_lose(assignment: Assignment, kept: dict[str, bytes]) -> None:
    """The samples are numbers of rows, so their table must stay. Nor may a mended check go."""
    for name, content in kept.items():
        path, known = (
            assignment.folder / KEPT / name,
            assignment.written.get(f"{KEPT}/{name}", []),
        )
        if name == assignment.table and known and digest(content) not in known:
            raise ValueError(
                f"{name} has changed since the samples were drawn. Put it back, or name a new "
                "folder with --out, and hand out new samples."
            )
        if path.exists() and _mark_of(path) not in [*known, _mark(name, content)]:
            raise FileExistsError(
                f"{path} has been edited. Carry that over to your set, and delete this copy."
            )


def _mark(name: str, content: bytes) -> str:
    """Return what tells an edited file from one of ours. Running a notebook is no edit."""
    return fingerprint(json.loads(content)) if name.endswith(".ipynb") else digest(content)


def _mark_of(path: Path) -> str:
    return typed_in(path) if path.suffix == ".ipynb" else digest(path.read_bytes())


def _write(files: Files, outcome: Outcome) -> Outcome:
    assignment = outcome.assignment
    marks = {name: _mark(name, make()) for name, make in files.items()}
    for name, mark in marks.items():
        assignment.written[name] = sorted({*assignment.written.get(name, []), mark})
    assignment.save()  # first, so that an interrupted run knows its own files
    for name, make in files.items():
        path = assignment.folder / name
        present = _mark_of(path) if path.exists() else None
        if present is not None and present not in assignment.written[name]:
            outcome.edited.append(name)
        elif present != marks[name]:
            write_whole(path, make())
            outcome.n_written += 1
    return outcome
