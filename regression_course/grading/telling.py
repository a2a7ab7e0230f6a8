"""What the command prints at the end of a run."""

from pathlib import Path

from regression_course.grading.marks import by_hand, reports
from regression_course.grading.marks.marksheet import Marksheet
from regression_course.grading.spreadsheets import number, plain
from regression_course.grading.term import Result


def report(result: Result, out: Path) -> str:
    """Return one student's progress in the files that were named, or the class's summary."""
    saved = result.saved
    named = [entry for entry in saved.entries if entry.key in result.keys]
    students = {entry.student for entry in named if not entry.note}
    if len(students) == 1:
        [student] = students
        given = [mark for mark in saved.by_hand.marks.values() if mark.student == student]
        lines = [reports.progress(Marksheet(named, given), student)]
        if len(saved.sheet.files) > 1:
            lines.insert(0, f"Marks for {plain(student)}")
        for label in sorted({entry.label for entry in named}):
            best = saved.sheet.counted[student].get(label)
            if best and best.key not in result.keys:
                points = f"{number(best.points)} of {number(best.max_points)}"
                lines.append(
                    plain(f"The mark that counts is still {points}, from {best.path}.")
                )
    else:
        lines = [reports.summary(saved.sheet)]

    waiting = {
        (entry.student, exercise)
        for files in saved.sheet.files.values()
        for entry in files
        for exercise, mark in entry.marks.items()
        if mark.is_waiting
    }
    if waiting:
        lines.append(
            f"Written answers to mark: {len(waiting)}. Read them in written.html, and type the "
            f"points into {by_hand.FILE_NAME}."
        )
    for student, exercise in saved.by_hand.marks:
        if saved.by_hand.has_changed(student, exercise):
            lines.append(plain(f"{student}'s {exercise} has changed since you marked it."))
    lines += map(plain, saved.notices)
    n_failed = len([entry for entry in named if entry.problem])
    counts = f"Graded: {result.n_graded}. Unchanged: {result.n_unchanged}. " if named else ""
    counts += f"Could not be graded: {n_failed}. " if n_failed else ""
    lines.append(f"{counts}Scores and feedback are in {out}.")
    return "\n".join(lines)
