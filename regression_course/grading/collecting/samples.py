"""Give each submission the sample that its student was assigned, whatever they handed in."""

import tempfile
from collections.abc import Mapping
from pathlib import Path

from helpers.exercises.sets import sets_in
from judging.verdicts import Verdict
from regression_course.assignments import KEPT, Assignment
from regression_course.grading.collecting.files import File
from regression_course.grading.collecting.roster import Roster
from regression_course.grading.collecting.submissions import Submission

_NEEDS_ITS_FOLDER = (
    "It was handed out with a sample of its own. The instructor grades it by naming the folder "
    "that `assign` wrote, with --set."
)
_NOBODYS = (
    "Its path names no student who was assigned a sample. Put the student's id in the file's "
    "name or, if they joined late, give the new roster to both `assign` and `grade`."
)


class Assigned:
    """The folder given as ``--set``, and the assignments that a grades folder remembers.

    Attributes
    ----------
    folders
        Where the private sets are.
    sampled
        For each assignment's folder, its label if it has samples, and else "".
    """

    def __init__(self, named: Path | None, remembered: Mapping[str, str]):
        given = Assignment.read(named) if named else None
        if named and not given and not (named.is_dir() and sets_in(named)):
            raise FileNotFoundError(
                f"{named} holds no set. It needs NAME.ipynb and NAME.py, or else to be the "
                "folder that `assign` wrote."
            )
        found = [Assignment.read(Path(folder)) for folder in remembered]
        self._assignments = [each for each in (*found, given) if each]
        self.folders = [each.folder / KEPT for each in self._assignments]
        self.folders += [named] if named and not given else []
        self.sampled = dict(remembered)
        self.sampled |= {str(a.folder): a.label if a.table else "" for a in self._assignments}

    def roster(self) -> Roster | None:
        """Return the roster of the latest assignment."""
        return self._assignments[-1].class_list() if self._assignments else None

    def add_samples(
        self, submissions: list[Submission], roster: Roster | None, scratch: Path
    ) -> None:
        """Set each one's ``sample``, or its problem if it should have one and cannot."""
        for each in (each for each in submissions if each.entry.label):
            entry = each.entry
            theirs = [a for a in self._assignments[::-1] if a.label == entry.label and a.table]
            student = roster.students.get(entry.student) if roster else None
            samples = ((a.table, a.sample_of(student)) for a in theirs if student)
            name, content = next((pair for pair in samples if pair[1]), ("", None))
            if content:
                path = Path(tempfile.mkdtemp(dir=scratch), name)
                path.write_bytes(content)
                each.sample = File((name,), path)
            elif each.needs_sample or entry.label in self.sampled.values():
                # Without its label, it leaves any marks that the file had where they are.
                entry.problem = Verdict("no_sample", _NOBODYS if theirs else _NEEDS_ITS_FOLDER)
                entry.label = ""
