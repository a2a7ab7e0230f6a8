"""Write the grades: two spreadsheets, a text file per student, and a class summary."""

import csv
import hashlib
import io
import os
import re
import textwrap
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from helpers.exercises.kinds import Verdict
from regression_course.grading.records import Submission
from regression_course.writing import write_whole

COLUMNS = ["submission", "student", "exercise", "points", "max_points", "status", "feedback"]
_NOT_COUNTED = "Not counted: another file for this lesson scored at least as much."


class Reports:
    """The results so far, and the files in ``folder`` that hold them."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.by_student: dict[str, list[Submission]] = defaultdict(list)
        self._next_save = 0.0
        (folder / "feedback").mkdir(parents=True, exist_ok=True)

    def add(self, submission: Submission) -> None:
        """Take in one graded submission, and save unless the last save was just now."""
        files = self.by_student[submission.student]
        files.append(submission)
        files.sort(key=lambda each: each.path)
        name = _file_name(submission.student)
        self._write(f"feedback/{name}", self.feedback(submission.student))
        if time.monotonic() >= self._next_save:
            self.save()

    def save(self) -> None:
        """Bring the class's files up to date."""
        start = time.monotonic()
        self._write("scores.csv", _as_csv([COLUMNS, *self._score_rows()]))
        self._write("gradebook.csv", _as_csv(self._gradebook_rows()))
        self._write("summary.txt", self.summary())
        # However large the class, saving takes at most a tenth of the time.
        self._next_save = start + 10 * (time.monotonic() - start)

    def _write(self, name: str, text: str) -> None:
        write_whole(self.folder / name, text.encode())

    def _counted(self, student: str) -> dict[str, Submission]:
        """Return a student's best file for each lesson; on a tie, the first by path."""
        best: dict[str, Submission] = {}
        for each in sorted(self.by_student[student], key=lambda each: -each.points):
            if each.plan and not each.problem:
                best.setdefault(each.plan.exercise_set.label, each)
        return dict(sorted(best.items()))

    def _counted_paths(self, student: str) -> list[Path]:
        return [each.path for each in self._counted(student).values()]

    def _score_rows(self) -> Iterable[list]:
        for student in sorted(self.by_student):
            counted = self._counted_paths(student)
            for each in self.by_student[student]:
                if each.problem:
                    yield [
                        each.path,
                        student,
                        "",
                        0,
                        0,
                        each.problem.status,
                        each.problem.message,
                    ]
                note = "" if each.path in counted else f"{_NOT_COUNTED} "
                for exercise, outcome in each.outcomes.items():
                    points = 1 if outcome.is_correct else 0
                    result = [points, 1, outcome.status, note + outcome.message]
                    yield [each.path, student, exercise, *result]

    def _gradebook_rows(self) -> Iterable[list]:
        counted = {student: self._counted(student) for student in sorted(self.by_student)}
        lessons = sorted({lesson for files in counted.values() for lesson in files})
        yield ["student", *lessons, "total"]
        for student, files in counted.items():
            points = [files[lesson].points if lesson in files else "" for lesson in lessons]
            yield [student, *points, sum(each.points for each in files.values())]

    def feedback(self, student: str) -> str:
        """Return what to tell a student about each of their files."""
        counted = self._counted_paths(student)
        lines = [f"Feedback for {_plain(student)}"]
        for each in self.by_student[student]:
            name = _plain(each.path.name)
            if each.problem:
                lines += ["", f"File {name}: not graded", _indented(each.problem.message)]
                continue
            lines += ["", f"File {name}: {each.points} of {len(each.outcomes)} points"]
            if each.path not in counted:
                lines.append(_indented(_NOT_COUNTED))
            for exercise, outcome in each.outcomes.items():
                lines += [f"  {exercise}: {_words(outcome)}", _indented(outcome.message)]
        return "\n".join(lines) + "\n"

    def progress(self, student: str) -> str:
        """Return a learner's progress by lesson, and what to look at next."""
        lines, to_do = [], []
        for lesson, each in self._counted(student).items():
            bar = "".join("#" if o.is_correct else "." for o in each.outcomes.values())
            lines.append(f"Lesson {lesson:<3} [{bar}] {each.points} of {len(bar)}")
            to_do += [(each, *item) for item in each.outcomes.items() if not item[1].is_correct]
        if to_do:
            each, exercise, outcome = to_do[0]
            lines += ["", f"Next: {exercise} ({_words(outcome)}), in {_plain(each.path)}"]
            lines.append(_indented(outcome.message))
        elif lines:
            lines += ["", "Every exercise here is right."]
        return "\n".join(lines + self._left_out()) + "\n"

    def summary(self) -> str:
        """Return the hardest exercises, the commonest mistakes, and what needs a look."""
        outcomes = defaultdict(list)
        for student in self.by_student:
            for each in self._counted(student).values():
                for exercise, outcome in each.outcomes.items():
                    outcomes[exercise].append(outcome)
        solved = {
            key: len([o for o in group if o.is_correct])
            for key, group in sorted(outcomes.items())
        }
        n_files = sum(map(len, self.by_student.values()))
        lines = [f"{len(self.by_student)} students, {n_files} files", "", "Hardest exercises"]
        missed = [key for key in solved if solved[key] < len(outcomes[key])]
        for exercise in sorted(missed, key=lambda key: solved[key] / len(outcomes[key]))[:10]:
            lines.append(f"  {exercise}: {solved[exercise]} of {len(outcomes[exercise])} right")
        mistakes = Counter(
            sorted(
                (key, o.message) for key in outcomes for o in outcomes[key] if o.known_mistake
            )
        )
        lines += ["", "Commonest mistakes" + ("" if mistakes else ": none recognized")]
        for (exercise, message), count in mistakes.most_common(10):
            lines += [f"  {exercise}: made by {count}", _indented(message)]
        return "\n".join(lines + self._left_out()) + "\n"

    def _left_out(self) -> list[str]:
        lines = []
        for student in sorted(self.by_student):
            counted = self._counted_paths(student)
            for each in self.by_student[student]:
                lost = [key for key, o in each.outcomes.items() if o.status == "not_found"]
                if each.path not in counted:
                    reason = each.problem.message if each.problem else _NOT_COUNTED
                elif lost:
                    reason = f"No answer was found for {', '.join(lost)}."
                else:
                    continue
                lines += [f"  File {_plain(each.path)}", _indented(reason)]
        return ["", "Worth a look", *lines] if lines else []


def _words(outcome: Verdict) -> str:
    return outcome.status.replace("_", " ")


def _plain(text: object) -> str:
    """Replace what could steer a terminal or break a line, such as escape codes."""
    return "".join(character if character.isprintable() else " " for character in str(text))


def _indented(message: str) -> str:
    return textwrap.indent(textwrap.fill(_plain(message), 84), " " * 6)


def _as_csv(rows: Iterable[Sequence]) -> str:
    def as_text(value: object) -> str:
        text = str(value) if str(value).isprintable() else _plain(value)
        # A spreadsheet would take these for the start of a formula.
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(map(as_text, row) for row in rows)
    return buffer.getvalue()


def _file_name(student: str) -> str:
    """Return a name that any system allows, and that no other student's can equal."""
    readable = re.sub(r"\W+", "_", student).strip("_")[:50]
    digest = hashlib.sha256(os.fsencode(student)).hexdigest()[:6]
    return f"{readable or 'student'}-{digest}.txt"
