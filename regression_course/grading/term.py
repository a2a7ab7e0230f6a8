"""One run of the grader: find the files, grade those that need it, and add to the marks."""

import tempfile
import time
from base64 import b64decode, b64encode
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from dataclasses import astuple, dataclass, replace
from pathlib import Path

from helpers.locations import NOTEBOOKS
from regression_course.assignments import KEPT, RECORD
from regression_course.grading import regrading
from regression_course.grading.collecting.files import Lister
from regression_course.grading.collecting.handouts import Handout, gradable_sets
from regression_course.grading.collecting.roster import Roster, read_roster
from regression_course.grading.collecting.samples import Assigned
from regression_course.grading.collecting.submissions import Collector, Submission
from regression_course.grading.collecting.writings import MEMO, MEMO_POINTS, memo_question
from regression_course.grading.marks import ledger
from regression_course.grading.marks.first_format import BACKUP, take_over
from regression_course.grading.marks.ledger import Ledger
from regression_course.grading.marks.saving import OWN_NAMES, Saved, save
from regression_course.grading.records import Entry
from regression_course.grading.running import confining
from regression_course.grading.running.batch import Workers
from regression_course.grading.running.steps import Limits
from regression_course.starting import UPDATED

_WAIT_PER_SECOND_OF_SAVING = 50  # however large the class, saving takes 2% of the time


@dataclass(frozen=True)
class Request:
    """What to grade, and how. The fields are the command's options."""

    paths: Sequence[Path]
    out: Path
    roster: Path | None
    private: Path | None
    timeout: float
    unconfined: bool
    again: bool


@dataclass
class Result:
    """All the marks, and the keys of the entries that this run was given."""

    saved: Saved
    keys: set[tuple[str, str]]
    n_graded: int
    n_unchanged: int


def grade(request: Request) -> Result:
    """Add the marks for some paths to a grades folder."""
    if request.out.is_file():
        raise NotADirectoryError(f"{request.out} is a file. Name a folder with --out.")
    record, assigned_before = Ledger(request.out), {}
    roster = read_roster(request.roster) if request.roster else None
    is_borrowed = not roster
    recorded: list[Entry] = []
    if record.path.exists() or (request.out / "scores.csv").exists():
        with record.turn():
            take_over(record)
            recorded, kept = record.entries(), record.recall("roster", "")
            assigned_before = record.recall("assigned", {})
            is_borrowed = not roster and record.recall("roster is borrowed", not kept)
        roster = roster or (Roster(b64decode(kept)) if kept else None)
    assigned = Assigned(request.private, assigned_before)
    sets = gradable_sets(*assigned.folders)
    if is_borrowed and (offered := assigned.roster()):  # `assign` may have had a newer one
        only_lacks_some = roster and offered.students.keys() < roster.students.keys()
        roster = roster if only_lacks_some else offered
    if not request.paths and not recorded and not roster:
        raise FileNotFoundError(f"{request.out} has no marks yet. Name what is to be graded.")

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        lister = Lister(Path(scratch), _not_handed_in(request, sets))
        collector = Collector(lister, sets, roster, {each.root for each in recorded})
        submissions = collector.collect(request.paths) if request.paths else []
        assigned.add_samples(submissions, roster, Path(scratch))
        limits = Limits(request.timeout, not request.unconfined)
        entries = [each.entry for each in submissions]
        old = regrading.predecessors(entries, recorded)
        pending = _take_what_is_known(submissions, old, sets, limits, request.again)
        if any(each.entry.label != MEMO for each in pending):
            limits = replace(limits, confined=_must_confine(request, entries))

        places, waiting = {each.place for each in entries}, {each.entry.key for each in pending}
        with record.turn():
            take_over(record)
            _remember(record, sets, roster)
            record.remember("roster is borrowed", is_borrowed)
            record.remember("assigned", record.recall("assigned", {}) | assigned.sampled)
            record.remove(each for each in recorded if not each.label and each.place in places)
            _put(record, [each for each in entries if each.key not in waiting], old)
        keys, n_graded, next_save = {each.key for each in entries}, 0, 0.0
        try:
            with closing(_grade_all(pending, sets, limits, old)) as results:
                for entry in results:
                    keys.add(entry.key)
                    n_graded += bool(entry.marks)
                    with record.turn():
                        _put(record, [entry], old)
                    if (start := time.monotonic()) >= next_save:
                        save(record, roster)
                        spent = time.monotonic() - start
                        next_save = start + _WAIT_PER_SECOND_OF_SAVING * spent
        finally:
            saved = save(record, roster)
    n_unchanged = len([each for each in entries if each.marks])
    return Result(saved, keys, n_graded, n_unchanged)


def _not_handed_in(request: Request, sets: dict[str, Handout]) -> Callable[[Path], bool]:
    """Return a test for the instructor's own files, which may lie among the submissions."""
    out = request.out.resolve()
    own = {path.resolve() for path in (request.roster, request.private, out) if path}
    for handout in sets.values():
        if handout.checks.parent in own:
            own |= {handout.checks, handout.checks.with_suffix(".ipynb"), *handout.data}
    return lambda path: (
        path in own
        or (path.suffix == ".py" and path.parent == NOTEBOOKS / "solutions")
        or (path.parent == out and UPDATED.sub("", path.name) in {*OWN_NAMES, BACKUP})
        or (path / ledger.FILE_NAME).exists()
        or (path.name in (KEPT, RECORD) and path.with_name(RECORD).exists())
    )


def _take_what_is_known(
    submissions: list[Submission],
    old: dict[tuple[str, str], Entry],
    sets: dict[str, Handout],
    limits: Limits,
    again: bool,
) -> list[Submission]:
    """Copy the marks of unchanged files, and return the submissions that are left to grade."""
    pending = []
    for submission in submissions:
        entry = submission.entry
        if not entry.label:
            continue
        entry.version = sets[entry.label].version if entry.label in sets else ""
        entry.version += submission.sample.digest if submission.sample else ""
        entry.limits = repr(astuple(limits))
        before = old.get(entry.key)
        entry.former_names = list(before.former_names) if before else []
        if before and not again and regrading.is_current(before, entry):
            entry.marks, entry.points_before = before.marks, before.points_before
            entry.graded_at = before.graded_at
        else:
            pending.append(submission)
    return pending


def _must_confine(request: Request, entries: list[Entry]) -> bool:
    """Confine wherever it is possible. Where it is not, run only a learner's own work."""
    if request.unconfined:
        return False
    is_own = all(each.in_course and each.root for each in entries)
    is_own &= len({each.student for each in entries}) == 1
    if obstacle := confining.obstacle():
        if is_own:
            return False
        raise PermissionError(
            f"Students' code cannot be confined here: {obstacle}. It could read, change and "
            "send your files. To run it anyway, best in a spare account, add --unconfined."
        )
    for path in () if is_own else (*request.paths, request.out):
        for place in confining.installation():
            if path.resolve().is_relative_to(place):
                raise PermissionError(
                    f"{path} is inside {place}, which students' code can read. Move it."
                )
    return True


def _remember(record: Ledger, sets: dict[str, Handout], roster: Roster | None) -> None:
    """Store what the reports need, so that a later run can do without --set and --roster."""
    worth = {label: handout.points for label, handout in sets.items()}
    questions = {key: q for handout in sets.values() for key, q in handout.questions.items()}
    asked = {key: astuple(q) for key, q in (questions | {MEMO: memo_question()}).items()}
    record.remember("worth", record.recall("worth", {}) | worth | {MEMO: {MEMO: MEMO_POINTS}})
    record.remember("questions", record.recall("questions", {}) | asked)
    if roster:
        record.remember("roster", b64encode(roster.content).decode())


def _put(record: Ledger, entries: list[Entry], old: dict[tuple[str, str], Entry]) -> None:
    record.remove(old[each.key] for each in entries if each.key in old)
    record.put(entries)


def _grade_all(
    pending: list[Submission],
    sets: dict[str, Handout],
    limits: Limits,
    old: dict[tuple[str, str], Entry],
) -> Generator[Entry]:
    """Yield each submission's entry as soon as it is graded."""
    if not pending:
        return
    from loky import cpu_count  # it knows a container's share of the cores
    from tqdm import tqdm

    with ThreadPoolExecutor(cpu_count()) as threads, Workers(limits) as workers:
        try:
            jobs = [
                threads.submit(
                    regrading.graded, s, sets.get(s.entry.label), workers, old.get(s.entry.key)
                )
                for s in pending
            ]
            for job in tqdm(
                as_completed(jobs), "Grading", len(jobs), unit="file", disable=None
            ):
                yield job.result()
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
