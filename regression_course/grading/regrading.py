"""Grade one submission, in the light of what the ledger already holds for it."""

import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judging.verdicts import Verdict
from regression_course.grading.collecting.files import File
from regression_course.grading.collecting.handouts import Handout
from regression_course.grading.collecting.reading import read_notebook
from regression_course.grading.collecting.submissions import Submission
from regression_course.grading.collecting.writings import (
    MEMO,
    MEMO_POINTS,
    memo_in,
    written_answer,
)
from regression_course.grading.records import TO_MARK, Entry, Mark
from regression_course.grading.running.batch import Workers
from regression_course.grading.running.planning import make_plan
from regression_course.starting import FIRST_LESSON

_NOT_HANDED_OUT = Mark(
    "not_handed_out", "The set did not have this exercise when it was handed out.", max_points=0
)
_RETIRED = Mark("retired", "The set no longer has this exercise.", max_points=0)


def predecessors(entries: list[Entry], recorded: list[Entry]) -> dict[tuple[str, str], Entry]:
    """Return what each entry takes the place of: the file at its path, or itself, moved."""
    by_key = {each.key: each for each in recorded}
    found = {each.key: by_key.pop(each.key) for each in entries if each.key in by_key}
    by_content = defaultdict(list)
    for old in by_key.values():
        by_content[old.digest, old.label].append(old)
    for entry in entries:
        twins = by_content[entry.digest, entry.label] if entry.digest else []
        moved = next((old for old in twins if _has_moved(old, entry)), None)
        if moved and entry.key not in found:
            found[entry.key] = moved
            twins.remove(moved)
    return found


def _has_moved(old: Entry, new: Entry) -> bool:
    """Two people can hand in the same bytes, so those alone are not enough."""

    def tail(entry: Entry) -> tuple[str, str]:
        root = Path(entry.root or entry.place)
        return root.name.removesuffix(".zip"), entry.place.removeprefix(str(root))

    place = Path(old.place)
    is_gone = not any(each.is_file() for each in (place, *place.parents))
    is_same_name = old.owner.names[0] == new.owner.names[0] or old.student == new.student
    return (is_same_name and (is_gone or tail(old) == tail(new))) or (
        is_gone and bool(old.doubt)
    )


def is_current(old: Entry, entry: Entry) -> bool:
    """Say whether running a file again could not change its marks."""
    is_full = old.points == old.max_points
    is_same = (old.digest, old.version) == (entry.digest, entry.version)
    return is_same and (old.limits == entry.limits or is_full)


def graded(
    submission: Submission, handout: Handout | None, workers: Workers, old: Entry | None
) -> Entry:
    """Return a submission's entry, with its marks. No fault in it may stop the others."""
    entry = replace(submission.entry, graded_at=time.time())
    try:
        entry.marks = _marks(submission, handout, workers)
    except Exception as error:
        # Without its label, it leaves any marks that the file had where they are.
        problem = Verdict("grader_error", f"Not graded, because {str(error) or repr(error)}.")
        return replace(entry, label="", problem=problem)
    if old and _is_unchanged(submission, old):
        entry.marks, entry.points_before = _never_lower(old, entry), old.points_before
    elif old and not Path(entry.root or entry.place, FIRST_LESSON).exists():
        # Unless a learner is grading their own folder, a fresh blank takes nothing away.
        entry.points_before = max(old.points, old.points_before)
        entry.marks = old.marks if entry.is_blank else entry.marks
    return entry


def _marks(
    submission: Submission, handout: Handout | None, workers: Workers
) -> dict[str, Mark]:
    notebook = read_notebook(submission.file.read())
    if handout is None:
        return {MEMO: _written(memo_in(notebook) or "", MEMO_POINTS)}
    plan = make_plan(handout, notebook)
    given = {path.name: File((path.name,), path) for path in handout.data}
    given |= {submission.sample.name: submission.sample} if submission.sample else {}
    verdicts = workers.judge(plan, submission.companions | given)
    marks = {}
    for exercise, worth in handout.points.items():
        verdict = verdicts.get(exercise)
        is_absent = verdict is None or verdict.status == "not_found"
        if is_absent and handout.was_left_out(exercise, notebook):
            marks[exercise] = _NOT_HANDED_OUT
        elif verdict is None:
            marks[exercise] = _written(written_answer(notebook, handout, exercise), worth)
        else:
            points = worth if verdict.is_correct else 0
            marks[exercise] = Mark(
                verdict.status, verdict.message, points, worth, verdict.known_mistake
            )
    tagged = [each for cell in (*notebook.code, *notebook.prose) for each in cell.tagged]
    retired = [each for each in tagged if each.startswith(f"{handout.label}-")]
    return marks | {each: _RETIRED for each in sorted(retired) if each not in marks}


def _written(text: str, worth: float) -> Mark:
    if not text:
        return Mark("not_attempted", "Nothing is written here yet.", max_points=worth)
    return Mark(TO_MARK, "This is waiting to be marked by hand.", max_points=worth, text=text)


def _is_unchanged(submission: Submission, old: Entry) -> bool:
    if old.digest:
        return old.digest == submission.entry.digest
    with suppress(OSError):  # format 1 kept no digest
        return Path(old.place).stat().st_mtime <= old.graded_at
    return False


def _never_lower(old: Entry, new: Entry) -> dict[str, Mark]:
    """The file is as it was, so only the set or the grader can have changed."""
    marks = dict(new.marks)
    for exercise, mark in new.marks.items():
        if mark.status == "not_found" and exercise not in old.marks:
            marks[exercise] = _NOT_HANDED_OUT
    for exercise, mark in old.marks.items():
        now = marks.get(exercise, _RETIRED)
        was_excused = mark.max_points == 0 and now.status == "not_found"
        if mark.points > now.points or was_excused or (mark.text and not now.text):
            marks[exercise] = mark
    return marks
