"""Grade many notebooks at once, a worker process to a core."""

import json
import os
import pickle
import re
import secrets
import shutil
import sys
import tempfile
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Self

from judging.verdicts import Verdict
from regression_course.grading.collecting.files import File
from regression_course.grading.running.processes import MARK, kill_marked
from regression_course.grading.running.statements import statements_of
from regression_course.grading.running.steps import JOB, RESULT, Check, Job, Limits, Plan, Run

# Workers get only these of the instructor's variables, since others may hold secrets.
_INHERITED = re.compile(
    r"PATH|HOME|LANG|LC_.*|PYTHON.*|(DY)?LD_.*|CONDA_PREFIX|XDG_CACHE_HOME|MPLCONFIGDIR"
    r"|SYSTEMROOT|WINDIR|USERPROFILE|USERNAME|(LOCAL)?APPDATA|PROCESSOR_.*|TE?MP|WINE.*"
)
_ENVIRONMENT = {
    **dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"),
    "JOBLIB_MULTIPROCESSING": "0",  # n_jobs=-1 then runs in the kernel itself
    "MPLBACKEND": "agg",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "PYTHONHASHSEED": "0",
}
# Slow imports that a worker makes once, when it first sees a word that calls for them.
_LIBRARIES = {
    "plot": "matplotlib.pyplot",
    "seaborn": "seaborn",
    "scipy": "scipy.stats",
    "sklearn": "sklearn.linear_model",
    "statsmodels": "statsmodels.api",
}


class GraderError(Exception):
    """The grader itself failed on a notebook."""


class Workers:
    """Each thread that calls ``judge`` gets a worker of its own, until the block ends."""

    def __init__(self, limits: Limits):
        self.limits, self._mark = limits, secrets.token_hex(8)
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._workers: dict[int, Popen] = {}
        self._lock, self._is_closed = threading.Lock(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._is_closed = True
            for worker in self._workers.values():
                worker.kill()
        if self._workers:
            kill_marked(self._mark)
        self._folder.cleanup()

    def judge(self, plan: Plan, files: Mapping[str, File]) -> dict[str, Verdict]:
        """Carry out a plan, with ``files`` in the kernel's folder under these names."""
        if not any(isinstance(step, Check) for step in plan.steps):
            return plan.settled
        folder = Path(tempfile.mkdtemp(dir=self._folder.name)).resolve()
        try:
            (folder / "files").mkdir()
            for name, file in files.items():
                with suppress(OSError):  # such as a name that this system does not allow
                    file.copy_to(folder / "files" / name)
            (folder / JOB).write_bytes(pickle.dumps(Job(plan, self.limits, folder)))
            self._ask([str(folder), str(plan.checks), _imports(plan)])
            result = "the grader's own process stopped"
            if (folder / RESULT).exists():
                result = pickle.loads((folder / RESULT).read_bytes())
        finally:
            shutil.rmtree(folder, ignore_errors=True)
        if isinstance(result, str):
            logged = self._log().read_text(encoding="utf-8", errors="replace").strip()
            last_words = logged.rpartition("\n")[2][:300]
            raise GraderError(f"{result} ({last_words})" if last_words else result)
        return plan.settled | result

    def _log(self) -> Path:
        return Path(self._folder.name, f"{threading.get_ident()}.log")

    def _ask(self, order: list) -> None:
        thread = threading.get_ident()
        with self._lock:
            if self._is_closed:
                raise GraderError("grading was interrupted")
            if thread not in self._workers or self._workers[thread].poll() is not None:
                self._workers[thread] = self._start(f"{self._mark}-{thread}-")
        worker = self._workers[thread]
        assert worker.stdin and worker.stdout
        with suppress(OSError):
            worker.stdin.write(json.dumps(order).encode() + b"\n")
        if not worker.stdout.readline():
            worker.wait()

    def _start(self, mark: str) -> Popen:
        inherited = {k: v for k, v in os.environ.items() if _INHERITED.fullmatch(k.upper())}
        paths = filter(None, inherited.get("PYTHONPATH", "").split(os.pathsep))
        inherited["PYTHONPATH"] = os.pathsep.join(str(Path(path).absolute()) for path in paths)
        with self._log().open("ab") as log:
            return Popen(
                [sys.executable, "-P", "-m", f"{__package__}.worker", str(os.getpid())],
                env=inherited | _ENVIRONMENT | {MARK: mark},
                stdin=PIPE,
                stdout=PIPE,
                stderr=log,
                bufsize=0,
                start_new_session=True,  # cut off from the instructor's terminal
            )


def _imports(plan: Plan) -> list[str]:
    """Return what to import ahead of a plan. None of these lines is the student's."""
    code = "\n".join(
        source for step in plan.steps if isinstance(step, Run) for _, source in step.statements
    )
    given = (each.source for source in plan.setup for each in statements_of(source))
    return [
        *(source for source in given if source.startswith(("import ", "from "))),
        *(f"import {library}" for word, library in _LIBRARIES.items() if word in code),
    ]
