"""Hand a set out to a class: a folder for each student, with their own sample of its table."""

import json
import re
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from helpers.exercises.sets import ExerciseSet, sets_in
from helpers.locations import NOTEBOOKS
from regression_course import sampling
from regression_course.assignments import HANDOUTS, KEPT, Assignment, Rows
from regression_course.fingerprints import digest, fingerprint, typed_in
from regression_course.grading.collecting.handouts import data_of, gradable_sets
from regression_course.grading.collecting.roster import Roster, Student
from regression_course.handing_out import handout_from
from regression_course.writing import write_whole

MOST_STUDENTS = 5000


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
    gradable_sets(folder)  # refuse now what could not be graded later
    [(label, exercise_set)] = theirs.items()
    return exercise_set, label not in ours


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
    assignment = Assignment.read(out) or Assignment(out, title, table.file if table else "")
    if (assignment.title, assignment.table) != (title, table.file if table else ""):
        raise FileExistsError(f"{out} holds another assignment. Name a new folder with --out.")
    students = list(roster.students.values())
    folders = _folders(students)

    own = [exercise_set.checks, exercise_set.solutions] if is_private else []
    own += data_of(exercise_set) + ([exercise_set.whole_table(table)] if table else [])
    kept = {path.name: path.read_bytes() for path in own}
    _refuse_to_lose(assignment, kept)
    whole = Rows(kept[table.file], table.file) if table else None
    notebook = handout_from(
        json.loads(exercise_set.solutions.read_bytes()), exercise_set, is_private
    )
    code = "\n".join(
        cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"
    )
    shared = {path.name: kept[path.name] for path in data_of(exercise_set) if path.name in code}
    shared[f"{title}.ipynb"] = json.dumps(notebook, indent=1, ensure_ascii=False).encode()

    files = {f"{KEPT}/{name}": content for name, content in kept.items()}
    for student, folder in zip(
        tqdm(students, "Assigning", unit="student", disable=None), folders
    ):
        files |= {f"{HANDOUTS}/{folder}/{name}": content for name, content in shared.items()}
        known = assignment.students.setdefault(student.id, {"name": student.name, "rows": ""})
        if table and whole:
            rows = known["rows"].split() or sampling.draw(
                student.id, whole, exercise_set, table
            )
            known["rows"] = " ".join(map(str, rows))
            files[f"{HANDOUTS}/{folder}/{table.file}"] = whole.sample(list(map(int, rows)))
    assignment.roster = b64encode(roster.content).decode()
    return _write(files, Outcome(assignment, len(students)))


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


def _write(files: dict[str, bytes], outcome: Outcome) -> Outcome:
    assignment = outcome.assignment
    marks = {name: _mark(name, content) for name, content in files.items()}
    for name, mark in marks.items():
        assignment.written[name] = sorted({*assignment.written.get(name, []), mark})
    assignment.save()  # first, so that an interrupted run knows its own files
    for name, content in files.items():
        path = assignment.folder / name
        present = _mark_of(path) if path.exists() else None
        if present is not None and present not in assignment.written[name]:
            outcome.edited.append(name)
        elif present != marks[name]:
            write_whole(path, content)
            outcome.n_written += 1
    return outcome
