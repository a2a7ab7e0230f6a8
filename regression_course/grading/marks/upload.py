"""The instructor's own export of their gradebook, with the marks added.

Canvas makes an assignment of each new column, worth what the row "Points Possible" says,
and from then on exports it as "Title (1234)". Moodle exports it as "Title (Real)", and
reads "-" as no grade. Both overwrite their own marks with those that they import.
"""

import re

from regression_course.grading.collecting.roster import POINTS_POSSIBLE, Roster
from regression_course.grading.marks.marksheet import Marksheet
from regression_course.grading.marks.titles import title_of
from regression_course.grading.spreadsheets import as_csv, number


def upload(
    sheet: Marksheet, roster: Roster, most: dict[str, float], sent: dict[str, list[float]]
) -> tuple[bytes, list[str]]:
    """Return the file, and a notice for each mark that the instructor has changed there.

    ``most`` is what each set is worth. ``sent`` collects the marks ever put into an upload:
    any other mark in the export is the instructor's own, and stays.
    """
    header, rows = [*roster.sheet.header], [[*row] for row in roster.sheet.rows]
    is_moodle = not roster.is_canvas and "emailaddress" in roster.sheet.keys
    possible = [row for row in rows if row[0].strip().lower() == POINTS_POSSIBLE]
    students = [(student, rows[student.row]) for student in roster.students.values()]
    if roster.is_canvas and not possible:
        possible = [["    Points Possible", *[""] * (len(header) - 1)]]
        rows[:0] = possible

    notices = []
    for column in sheet.columns:
        title = title_of(column, most)
        exported = re.compile(rf"(?i)(\w+: )?{re.escape(title)}( \((\d+|Real)\))?")
        at = next(
            (at for at, name in enumerate(header) if exported.fullmatch(name.strip())), -1
        )
        if at < 0:
            header.append(title)
            for row in rows:
                row.append("-" if is_moodle and any(row) else "")
            for row in possible:
                row[at] = number(most.get(column, 0))
        for student, row in students:
            ours, theirs = sheet.points[student.name].get(column), _mark_in(row[at])
            if ours is None:
                continue
            earlier = sent.setdefault(f"{student.id} {column}", [])
            if theirs in (None, round(ours, 2), *earlier):
                row[at] = number(ours)
                earlier += [] if round(ours, 2) in earlier else [round(ours, 2)]
            else:
                notices.append(
                    f"upload.csv keeps your {row[at]!r} for {student.name} in {title}. "
                    f"gradebook.csv has {number(ours)}."
                )
    text = as_csv([header, *filter(any, rows)], roster.sheet.separator)
    has_mark = roster.content.startswith(b"\xef\xbb\xbf")
    return text.encode("utf-8-sig" if has_mark else "utf-8"), notices


def _mark_in(cell: str) -> float | str | None:
    try:
        return round(float(cell.replace(",", ".")), 2)
    except ValueError:
        return cell.strip(" -") or None
