"""The ``regression-course`` command."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from regression_course.starting import bring_up_to_date, open_lab

_MOST_NAMED = 5
_ROSTER = "Canvas's or Moodle's gradebook, or a CSV file with id and name"


def _start(options: argparse.Namespace) -> int:
    folder = options.dir.expanduser()
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file. Name a folder for the notebooks.")
    changes = bring_up_to_date(folder)
    updated = ", ".join(name.as_posix() for name in changes.updated) or "nothing"
    if len(changes.updated) > _MOST_NAMED:
        updated = f"{len(changes.updated)} files that you had not edited"
    print(f"{folder}: new files: {len(changes.added)}. Updated: {updated}.")
    for name, spare in changes.beside.items():
        print(f"Kept your {name}. Its new version is {spare.name}.")
    if not options.no_lab:
        open_lab(folder)
    return 0


def _assign(options: argparse.Namespace) -> int:
    from regression_course.assigning import assign
    from regression_course.grading.collecting.roster import read_roster

    done = assign(options.set, read_roster(options.roster), options.out)
    print(f"Students: {done.n_students}. Files written: {done.n_written}.")
    for name in done.edited:
        print(f"Kept {name}, which has been edited.")
    print(f"Give each student their folder in {options.out / 'handouts'}, and keep the rest.")
    print(f"To grade, add: --set {options.out}")
    return 0


def _grade(options: argparse.Namespace) -> int:
    from regression_course.grading.telling import report
    from regression_course.grading.term import Request, grade

    request = Request(**{key: value for key, value in vars(options).items() if key != "run"})
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        result = grade(request)
    except KeyboardInterrupt:
        print(f"Interrupted. What was finished is in {options.out}.", file=sys.stderr)
        return 130
    print(report(result, options.out))
    for problem in result.saved.by_hand.problems:
        print(f"Not counted: {problem}", file=sys.stderr)
    return 1 if result.saved.by_hand.problems else 0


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

    about = "hand out a set: a folder for each student, with their own sample of any table"
    assign = commands.add_parser("assign", help=about, description=about)
    option = assign.add_argument
    option(
        "set", metavar="SET", help="one of ours, such as 06 or lab3, or a private set's folder"
    )
    option("--roster", type=Path, required=True, metavar="FILE", help=_ROSTER)
    option(
        "--out", type=Path, required=True, metavar="DIR", help="a folder for this assignment"
    )
    assign.set_defaults(run=_assign)

    about = "grade exercise notebooks, and add their marks to those in --out"
    grade = commands.add_parser("grade", help=about, description=about)
    option = grade.add_argument
    option(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a notebook, a folder or a zip; with none, only take in the marks given by hand",
    )
    option("--out", type=Path, default="grades", metavar="DIR", help="default: grades")
    option("--roster", type=Path, metavar="FILE", help=_ROSTER)
    option(
        "--set",
        dest="private",
        type=Path,
        metavar="DIR",
        help="a private set's folder, or the one that `assign` wrote",
    )
    option(
        "--timeout",
        type=_seconds,
        default=60.0,  # lesson 05's bootstrap loop can take over 20 s on a slow machine
        metavar="S",
        help="CPU seconds for a cell, or one call of an answer; default: %(default)g",
    )
    option("--again", action="store_true", help="run unchanged files too")
    option("--unconfined", action="store_true", help="run students' code with all your rights")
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
