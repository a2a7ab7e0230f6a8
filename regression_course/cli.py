"""The ``regression-course`` command."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from regression_course.starting import bring_up_to_date, open_lab


def _start(options: argparse.Namespace) -> int:
    folder = options.dir.expanduser()
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the notebooks.")
    changes = bring_up_to_date(folder)
    updated = ", ".join(name.as_posix() for name in changes.updated) or "nothing"
    print(f"{folder}: new files: {len(changes.added)}. Updated: {updated}.")
    for name, spare in changes.beside.items():
        print(f"Kept your {name}. Its new version is {spare.name}: carry your work over.")
    if not options.no_lab:
        open_lab(folder)
    return 0


def _grade(options: argparse.Namespace) -> int:
    from tqdm import tqdm

    from regression_course.grading.batch import grade_all
    from regression_course.grading.reports import Reports
    from regression_course.grading.submissions import collect

    submissions = collect(options.paths, skip=options.out, private=options.set)
    reports = Reports(options.out)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with closing(grade_all(submissions, options.timeout)) as graded:
            for submission in tqdm(graded, "Grading", len(submissions), unit="file"):
                reports.add(submission)
    except KeyboardInterrupt:
        print(f"Interrupted. What was finished is in {options.out}.", file=sys.stderr)
        return 130
    finally:
        reports.save()
    students = list(reports.by_student)
    report = reports.progress(students[0]) if len(students) == 1 else reports.summary()
    print(f"{report}\nScores and feedback are in {options.out}.")
    return 0


def _seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("give a number of seconds above 0")
    return float(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="regression-course")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    about = "copy the course to DIR, or update what you have not edited; then open JupyterLab"
    start = commands.add_parser("start", help=about, description=about)
    start.add_argument(
        "dir", nargs="?", type=Path, default="work", metavar="DIR", help="default: work"
    )
    start.add_argument("--no-lab", action="store_true", help="copy only")
    start.set_defaults(run=_start)

    about = "grade exercise notebooks; this runs their code with your rights"
    grade = commands.add_parser("grade", help=about, description=about)
    grade.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="notebook or folder")
    grade.add_argument(
        "--out", type=Path, default="grades", metavar="DIR", help="default: grades"
    )
    grade.add_argument("--set", type=Path, metavar="DIR", help="a folder with a private set")
    grade.add_argument(
        "--timeout",
        type=_seconds,
        default=20,
        metavar="S",
        help="seconds per answer; default: 20",
    )
    grade.set_defaults(run=_grade)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has every character
    try:
        return options.run(options)
    except (OSError, ValueError) as error:
        print(f"regression-course: {error}", file=sys.stderr)
        return 2
