"""Start processes quickly, and let nothing that a student's code started outlive it."""

import os
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

import psutil

# A fork needs no imports, but only on Linux do the system's own libraries survive one.
FORKS = sys.platform == "linux"

# Every worker has this variable, and so has whatever it starts, however detached.
MARK = "REGRESSION_COURSE_GRADING"
_MOST_SWEEPS = 100


def fork(work: Callable[[], object]) -> psutil.Process:
    """Do some work in a copy of this process, which shares none of its open files."""
    if pid := os.fork():
        return psutil.Process(pid)
    try:
        os.closerange(3, os.sysconf("SC_OPEN_MAX"))
        work()
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        os._exit(0)


def kill_family(process: psutil.Process) -> None:
    """Kill a child of ours with all its descendants, and wait until it is gone."""
    family = [process]
    with suppress(psutil.Error):
        family += process.children(recursive=True)
    for each in family:
        with suppress(psutil.Error):
            each.kill()
    process.wait()


def kill_marked(prefix: str) -> None:
    """Kill each process whose mark starts with ``prefix``, but for this one's own line."""
    done_with = {os.getpid(), *(parent.pid for parent in psutil.Process().parents())}
    for _ in range(_MOST_SWEEPS):  # one that is about to die may just have started another
        n_before = len(done_with)
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.pid not in done_with and process.environ().get(MARK, "").startswith(
                    prefix
                ):
                    process.kill()
                    done_with.add(process.pid)
        if len(done_with) == n_before:
            return
