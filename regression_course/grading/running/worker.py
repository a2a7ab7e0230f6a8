"""A process that imports the libraries once, and then grades one notebook after another.

Where it can fork, it never reads a submission itself. A copy of it does, and ends with
that job, so every student's kernel starts from the same state and memory cannot build up.
"""

import gc
import json
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import psutil

from helpers.exercises.sets import ExerciseSet
from judging.verdicts import Verdict
from regression_course.grading.running import confining
from regression_course.grading.running.engine import cells_of
from regression_course.grading.running.processes import FORKS, MARK, fork, kill_marked
from regression_course.grading.running.scoring import score
from regression_course.grading.running.steps import JOB, RESULT, Plan

# What a kernel would otherwise import each time that it starts.
_KERNEL_IMPORTS = "import ipykernel.debugger"


def _grade(folder: Path) -> None:
    result: dict[str, Verdict] | str
    try:
        result = score(pickle.loads((folder / JOB).read_bytes()))
    except Exception as error:
        result = str(error) or repr(error)
    (folder / RESULT).write_bytes(pickle.dumps(result))


@cache
def _warm(checks: str, imports: tuple[str, ...], scratch: Path) -> None:
    """Do here, once, what every job would repeat. What fails will fail there, and be named."""
    for source in _KERNEL_IMPORTS, *imports:
        with suppress(Exception):
            exec(source, {})
    with suppress(ValueError):
        ExerciseSet(Path(checks)).exercises  # noqa: B018
    scratch.mkdir(exist_ok=True)
    cells_of(Plan(Path(checks), [], [], {}), [], scratch)
    confining.obstacle()
    confining.installation()
    gc.freeze()  # or each copy's first collection would touch, and so copy, every page


def _follow(grader: psutil.Process) -> None:
    """If the grader is killed outright, take the kernels down too."""
    with suppress(psutil.Error):
        while grader.is_running() and grader.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    kill_marked(os.environ[MARK])
    os._exit(1)


def main(grader: int) -> None:
    """Take a job from each line of the input, and answer with a line when it is done."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the grader to handle
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", buffering=0)
    for descriptor in 0, 1:
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    threading.Thread(target=_follow, args=[psutil.Process(grader)], daemon=True).start()
    for order in orders:
        name, checks, imports = json.loads(order)
        folder = Path(name)
        if FORKS:
            _warm(checks, tuple(imports), folder.with_name(f"warm-{os.getpid()}"))
            fork(partial(_grade, folder)).wait()
        else:
            _grade(folder)
        kill_marked(os.environ[MARK])
        replies.write(b"\n")


if __name__ == "__main__":
    main(int(sys.argv[1]))
