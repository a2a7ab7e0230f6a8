"""Grade many submissions at once, a worker process to a core."""

import os
import secrets
import signal
import tempfile
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import suppress

import psutil
from loky import BrokenProcessPool, ProcessPoolExecutor, as_completed, cpu_count

from helpers.exercises.kinds import Verdict
from regression_course.grading.processes import MARK, kill_marked
from regression_course.grading.records import Check, Plan, Submission

_ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    **dict.fromkeys(["PYTEST_ADDOPTS", "PYTEST_PLUGINS"], ""),
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "MPLBACKEND": "agg",
}


def grade_all(
    submissions: list[Submission], timeout: float
) -> Generator[Submission, None, None]:
    """Fill in each submission's outcomes, and yield it as soon as it is done."""
    pending = []
    for submission in submissions:
        plan = submission.plan
        if plan and any(isinstance(step, Check) for step in plan.steps):
            pending.append(submission)
        else:
            submission.outcomes = plan.settled if plan else {}
            yield submission

    n_workers = min(cpu_count(), len(pending))
    while pending:
        try:
            for submission in _in_a_pool(list(pending), n_workers, timeout):
                pending.remove(submission)
                yield submission
        except BrokenProcessPool:
            # A worker died. With only one at a time, the first in line is the cause.
            if n_workers == 1:
                yield _failed(pending.pop(0), "it stopped the grader's own process")
            n_workers = 1


def _failed(submission: Submission, reason: object) -> Submission:
    submission.problem = Verdict("grader_error", f"Not graded, because {reason}.")
    return submission


def _in_a_pool(
    submissions: list[Submission], n_workers: int, timeout: float
) -> Iterator[Submission]:
    mark = secrets.token_hex(8)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        pool = ProcessPoolExecutor(
            n_workers,
            initializer=_start_worker,
            initargs=(mark, folder, os.getpid()),
            env=_ENVIRONMENT,
        )
        try:
            jobs = {pool.submit(_score, s.plan, timeout): s for s in submissions if s.plan}
            for job in as_completed(jobs):
                try:
                    jobs[job].outcomes = job.result()
                except BrokenProcessPool:
                    raise
                except Exception as error:
                    _failed(jobs[job], error)
                yield jobs[job]
        finally:
            pool.shutdown(kill_workers=True)
            kill_marked(mark)


def _score(plan: Plan, timeout: float) -> dict[str, Verdict]:
    # Imported late: only the workers need pytest and nbval.
    from regression_course.grading.scoring import score

    return score(plan, timeout)


def _start_worker(mark: str, folder: str, grader: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle
    for descriptor in 1, 2:
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    tempfile.tempdir = folder
    os.environ["IPYTHONDIR"] = tempfile.mkdtemp()  # none of the grader's own start-up files
    os.environ[MARK] = f"{mark}-{os.getpid()}-"
    threading.Thread(target=_follow, args=[psutil.Process(grader)], daemon=True).start()


def _follow(grader: psutil.Process) -> None:
    """If the grader is killed outright, take the kernels down too."""
    with suppress(psutil.Error):
        while grader.is_running() and grader.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)
    kill_marked(os.environ[MARK])
    os._exit(1)
