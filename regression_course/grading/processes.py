"""Make sure that nothing a student's code started outlives its grading."""

import os
from contextlib import suppress

import psutil

# Every kernel inherits this variable, and so does whatever it starts, however detached.
MARK = "REGRESSION_COURSE_GRADING"


def kill_marked(prefix: str) -> None:
    """Kill every other process whose mark starts with ``prefix``."""
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.pid != os.getpid() and process.environ().get(MARK, "").startswith(
                prefix
            ):
                process.kill()
