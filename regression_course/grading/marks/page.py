"""One page with all the written answers, question by question, for marking."""

from collections import defaultdict
from html import escape

from regression_course.grading.marks.by_hand import FILE_NAME, HandMarks
from regression_course.grading.marks.marksheet import Marksheet
from regression_course.grading.records import Entry, Question
from regression_course.grading.spreadsheets import number, plain

_TOP = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'">
<title>Written answers</title>
<style>
body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: auto; padding: 1rem }}
h2 {{ margin-top: 3rem }}
h3 {{ margin-bottom: 0 }}
table {{ border-collapse: collapse }}
td, th {{ border-bottom: 1px solid #ccc; padding: .3rem .6rem; text-align: left }}
.guide {{ background: #f2f5f8; padding: .2rem 1rem 1rem }}
.guide :is(h1, h2, h3) {{ font-size: 1rem; margin: 1rem 0 0 }}
.about {{ color: #555; margin: 0 0 .5rem; overflow-wrap: anywhere }}
.about strong {{ color: #a04500 }}
.answer {{ white-space: pre-wrap; overflow-wrap: anywhere }}
.answer {{ border-left: 3px solid #0072b2; padding-left: 1rem }}
</style>
<h1>Written answers</h1>
<p>Type the points, and any comment, into <code>{FILE_NAME}</code>. Save it, and run
<code>regression-course grade</code> again with the same <code>--out</code>.</p>
"""


def written_answers(
    sheet: Marksheet, by_hand: HandMarks, questions: dict[str, Question]
) -> str:
    """Return the page, or "" if nobody has written anything."""
    answers: dict[str, dict[tuple[str, str], Entry]] = defaultdict(dict)
    for student, files in sheet.files.items():
        for entry in sorted(files, key=sheet.counts, reverse=True):
            for exercise, mark in entry.marks.items():
                if mark.text:
                    answers[exercise].setdefault((student, mark.text), entry)
    if not answers:
        return ""
    links, sections = [], []
    for at, exercise in enumerate(sorted(answers)):
        entries = list(answers[exercise].values())
        n_left = len({e.student for e in entries if e.marks[exercise].is_waiting})
        links.append(f'<li><a href="#q{at}">{escape(exercise)}</a>: {n_left} left to mark</li>')
        sections.append(f'<h2 id="q{at}">{escape(exercise)}</h2>')
        sections += [_guide(questions[exercise])] if exercise in questions else []
        sections += [
            _answer(
                entry,
                exercise,
                by_hand.has_changed(entry.student, exercise),
                sheet.counts(entry),
            )
            for entry in entries
        ]
    return "\n".join([_TOP, "<ul>", *links, "</ul>", *sections, "</html>\n"])


def _guide(question: Question) -> str:
    import mistune

    parts = [question.text, question.rubric]
    if question.model_answer:
        parts.insert(1, f"### A model answer\n\n{question.model_answer}")
    html = mistune.create_markdown(escape=True, plugins=["table"])("\n\n".join(parts))
    return f'<div class="guide">{html}</div>'


def _answer(entry: Entry, exercise: str, has_changed: bool, counts: bool) -> str:
    mark = entry.marks[exercise]
    state = f"<strong>To mark, out of {number(mark.max_points)}.</strong>"
    if not mark.is_waiting:
        state = f"{number(mark.points)} of {number(mark.max_points)}. {escape(mark.message)}"
    if has_changed:
        state += " <strong>This student's answer has changed since it was marked.</strong>"
    if not counts:
        state += " Another of this student's files is the one that counts."
    return (
        f"<h3><bdi>{escape(plain(entry.student))}</bdi></h3>\n"
        f'<p class="about">{state}<br>{escape(plain(entry.path))}</p>\n'
        f'<div class="answer" dir="auto">{escape(mark.text)}</div>'
    )
