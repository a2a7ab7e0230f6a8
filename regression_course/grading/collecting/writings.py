"""Find the answers that a person has to mark: written ones, and the capstone's memo."""

import re

from helpers.locations import NOTEBOOKS
from regression_course.grading.collecting.handouts import Handout
from regression_course.grading.collecting.reading import Notebook, read_notebook
from regression_course.grading.records import Question

MEMO, MEMO_POINTS = "memo", 12.0
_CAPSTONE = re.compile(r"^# 15[a-z]? · Capstone", re.M)
_IN_CODE = re.compile(r"""^MEMO *= *[rf]*("{3}|'{3})(.*?)\1""", re.M | re.S)
_IN_PROSE = "### Your memo"  # where the first release had it
# A line of the memo's empty form, in either release.
_FORM = re.compile(r"[\w ]{1,40}:|\*\*[\w .:]{1,40}\*\*|\*Double-click here to write it\.\*|")


def written_answer(notebook: Notebook, handout: Handout, exercise: str) -> str:
    """Return the text in an answer's cell, and in any that the student added below it."""
    parts, next_number = [], None
    for cell in notebook.prose:
        is_own = cell.source.strip() not in handout.prose
        follows = cell.number == next_number and is_own and not cell.tagged
        if exercise in cell.tagged or follows:
            parts += [cell.source.strip()] if is_own else []
            next_number = cell.number + 1
    return "\n\n".join(parts).strip()


def memo_in(notebook: Notebook) -> str | None:
    """Return a capstone's memo, which may be empty, or None for any other notebook."""
    title = _CAPSTONE.search("\n".join(cell.source for cell in notebook.prose))
    drafts = [text for _, text in _IN_CODE.findall(notebook.source)]
    for at, cell in enumerate(notebook.prose):
        if cell.source.startswith(_IN_PROSE):
            rest = "\n\n".join(each.source for each in notebook.prose[at:])
            drafts.insert(0, rest.removeprefix(_IN_PROSE).partition("## The end, and")[0])
    if not drafts and not title:
        return None
    written = [
        draft.strip()
        for draft in drafts
        if not all(_FORM.fullmatch(line.strip()) for line in draft.splitlines())
    ]
    return written[-1] if written else ""


def memo_question() -> Question:
    """Return the rubrics that the capstones give for their memos."""
    parts = []
    for path in sorted(NOTEBOOKS.glob("*_capstone*.ipynb")):
        text = "\n\n".join(cell.source for cell in read_notebook(path.read_bytes()).prose)
        title = text.partition("\n")[0]
        parts += [title, *re.findall(r"^\| Part \|.*(?:\n\|.*)+|Mark it as in .*", text, re.M)]
    task = "Give two points for each row of the rubric, or one if that part is there but vague."
    return Question(task, "", "\n\n".join(parts))
