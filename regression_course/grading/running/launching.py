"""Start a kernel for nbval, and stop it when it passes a limit."""

import json
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL

import psutil
from jupyter_client.blocking.client import BlockingKernelClient
from nbval.kernel import RunningKernel

from judging.verdicts import Verdict
from regression_course.grading.running import kernel
from regression_course.grading.running.processes import FORKS, fork, kill_family
from regression_course.grading.running.steps import Job

MAX_MEMORY = 1_000_000_000
_STARTUP_SECONDS, _POLL_SECONDS = 120, 0.1
_MOST_CALLS = 10  # a whole check gets the time of this many calls

# The clock allows 5 times the limit, and 50 s more for each second of CPU. So code that
# waits is stopped, and code that gets a fiftieth of a busy core is not.
_CLOCK_PER_LIMIT, _CLOCK_PER_CPU_SECOND = 5, 50


class StoppedError(Exception):
    """The kernel died, or passed a limit."""

    def __init__(self, status: str, message: str):
        super().__init__(message)
        self.verdict = Verdict(status, message)


class WatchedKernel(RunningKernel):
    """What nbval talks to. Its own timeout cannot see a dead, greedy or starved kernel."""

    def __init__(self, process: psutil.Process, folder: Path):
        self.process, self.progress = process, folder / kernel.PROGRESS
        self.kc, self._family = BlockingKernelClient(), [process]
        self.allow(_STARTUP_SECONDS)

    def connect(self) -> None:
        """Wait until the kernel listens, and its output reaches us."""
        address = None
        while address is None:
            self._enforce_limits()
            for _ in range(20):
                with suppress(OSError, ValueError):
                    address = json.loads(Path(kernel.CONNECTION).read_bytes())
                    break
                time.sleep(0.005)
        self.kc.load_connection_info(address)
        self.kc.start_channels(stdin=False, hb=False, control=False)
        while not self.kc.iopub_channel.msg_ready():
            self.await_reply(self.kc.kernel_info())

    def allow(self, seconds: float, per_call: bool = False) -> None:
        """Start the meter for the next cell."""
        self._seconds, self._per_call = seconds, per_call
        self._started, self._cpu_before = time.monotonic(), self._cpu(self._family)
        self._marks_before = self._n_marks()
        self._call, self._cpu_before_call = 0, 0.0

    def n_begun(self) -> int:
        """Return how many statements or calls the kernel has begun in this cell."""
        return self._n_marks() - self._marks_before

    def is_alive(self) -> bool:
        return True  # waiting for a message finds out, and says why

    def get_message(self, stream: str, timeout: float | None = None) -> dict:
        channel = self.kc.shell_channel if stream == "shell" else self.kc.iopub_channel
        while True:
            if time.monotonic() > max(self._started, self._polled) + _POLL_SECONDS:
                self._enforce_limits()
            with suppress(Empty):
                return channel.get_msg(timeout=_POLL_SECONDS)

    def _n_marks(self) -> int:
        with suppress(OSError):
            return self.progress.lstat().st_size
        return 0

    @staticmethod
    def _cpu(processes: list[psutil.Process]) -> float:
        """Return the CPU seconds of some processes, and of their finished children."""
        total = 0.0
        for process in processes:
            with suppress(psutil.Error):
                total += sum(process.cpu_times()[:4])
        return total

    def _enforce_limits(self) -> None:
        self._polled = time.monotonic()
        family, memory = [], 0
        with suppress(psutil.Error):
            if self.process.status() != psutil.STATUS_ZOMBIE:
                family = [self.process, *self.process.children(recursive=True)]
                memory = sum(each.memory_info().rss for each in family)
        if not family:
            raise StoppedError("kernel_died", "It crashed or shut down Python itself.")
        if memory > MAX_MEMORY:
            raise StoppedError("out_of_memory", "It used over 1 GB of memory.")
        self._family = family
        used, limit = self._cpu(family) - self._cpu_before, self._seconds
        if self._per_call and self.n_begun() != self._call:
            self._call, self._cpu_before_call = self.n_begun(), used
        if used - self._cpu_before_call > limit or used > _MOST_CALLS * limit:
            raise StoppedError(
                "timeout", f"It was still running after {limit:g} s of CPU time."
            )
        waited = self._polled - self._started
        if waited > _CLOCK_PER_LIMIT * limit + _CLOCK_PER_CPU_SECOND * used:
            raise StoppedError("timeout", "It waits for something, and does not go on.")


@contextmanager
def fresh_kernel(job: Job, names: dict[str, str]) -> Iterator[WatchedKernel]:
    """Give a new kernel a new folder, which holds a copy of the student's files."""
    folder = Path(tempfile.mkdtemp(dir=job.folder))
    shutil.copytree(job.folder / "files", folder / kernel.WORK)
    settings = str(job.plan.checks), names, job.limits.confined
    # The sockets have relative paths, since a socket's path has to be short.
    with chdir(folder):
        if FORKS:
            process = fork(lambda: kernel.serve(*settings))
        else:
            command = [sys.executable, "-P", "-m", kernel.__name__, json.dumps(settings)]
            process = psutil.Popen(command, stdin=DEVNULL, stdout=DEVNULL)
        running = WatchedKernel(process, folder)
        try:
            running.connect()
            yield running
        except StoppedError as error:  # before any of the student's code
            raise RuntimeError("its kernel did not start") from error
        finally:
            kill_family(process)
            running.kc.context.destroy(linger=0)  # with its threads, before the next fork
