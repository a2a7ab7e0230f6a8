"""Run a list of steps as a trusted notebook under nbval, and watch over its kernel."""

import json
import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

import nbformat
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from helpers.exercises.kinds import Verdict
from regression_course.grading import sockets
from regression_course.grading.processes import MARK, kill_marked
from regression_course.grading.records import Check, Plan, Run

MAX_MEMORY = 1_000_000_000
_SETUP_SECONDS = 120
_KERNEL = "__import__('importlib').import_module('regression_course.grading.kernel')"
_DIED = Verdict("kernel_died", "It crashed or shut down Python itself.")


class _Watch:
    """A pytest plugin: notes which cells pass, and ends the run at a cell that is fatal."""

    def __init__(self, timeout: float):
        self.timeout = timeout
        self.passed: list[bool] = []
        self.fatal: Verdict | None = None
        self.kernel: Any = None

    def pytest_runtest_call(self, item: Any) -> None:
        """Runs before nbval's own call, whose timeout cannot see a dead or greedy kernel."""
        if self.kernel is None:
            self.kernel = item.parent.kernel
            self.nbval_wait, self.kernel.await_reply = self.kernel.await_reply, self._wait

    def _wait(self, message_id: str, timeout: float) -> None:
        seconds = self.timeout if self.passed else _SETUP_SECONDS
        deadline = time.monotonic() + seconds
        while self.fatal is None:
            with suppress(Empty):
                return self.nbval_wait(message_id, timeout=0.1)
            if not self.kernel.is_alive():
                self.fatal = _DIED
            elif _memory(self.kernel.km.provisioner.pid) > MAX_MEMORY:
                self.fatal = Verdict("out_of_memory", "It used over 1 GB of memory.")
            elif time.monotonic() > deadline:
                self.fatal = Verdict("timeout", f"It was still running after {seconds:g} s.")
        raise RuntimeError(self.fatal.message)

    def pytest_runtest_makereport(self, item: Any, call: Any) -> None:
        if call.when != "call":
            return
        if call.excinfo and not self.fatal and not self.kernel.is_alive():
            self.fatal = _DIED
        if self.fatal:
            item.session.shouldstop = self.fatal.status
            if hasattr(self.kernel, "km"):
                self.kernel.stop()
        else:
            self.passed.append(call.excinfo is None)


def _memory(pid: int) -> int:
    with suppress(psutil.Error):
        kernel = psutil.Process(pid)
        return sum(
            each.memory_info().rss for each in [kernel, *kernel.children(recursive=True)]
        )
    return 0


def _trusted_notebook(plan: Plan, steps: list[Run | Check]) -> nbformat.NotebookNode:
    def cell(call: str, expected: str = "") -> nbformat.NotebookNode:
        made = new_code_cell(f"{_KERNEL}.{call}", execution_count=1)
        if expected:
            made.outputs = [new_output("execute_result", {"text/plain": repr(expected)})]
        else:
            made.metadata.tags = ["nbval-ignore-output"]
        return made

    cells = [cell(f"begin({str(plan.exercise_set.checks)!r}, {plan.setup!r})", "ready")]
    for at, step in enumerate(steps):
        if isinstance(step, Run):
            cells.append(cell(f"run({step.number}, {step.source!r})"))
        else:
            arguments = at, step.exercise, step.name, step.cell
            cells.append(cell(f"check{arguments!r}", "correct"))
    return new_notebook(cells=cells)


def run_steps(
    plan: Plan, steps: list[Run | Check], timeout: float
) -> tuple[list[Verdict | None], Verdict | None]:
    """Run the steps in a fresh kernel, until they end or one is fatal.

    Returns
    -------
    An entry per finished step (an outcome for a check), and what the next step died of.
    """
    watch = _Watch(timeout)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        nbformat.write(_trusted_notebook(plan, steps), folder / "trusted.ipynb")
        (folder / "pytest.ini").touch()  # so that no other project's settings apply
        options = "--nbval --nbval-current-env -p nbval.plugin -p no:cacheprovider -s --tb=no"
        try:
            pytest.main([*options.split(), str(folder / "trusted.ipynb")], [watch, sockets])
        finally:
            kill_marked(os.environ[MARK])
        if watch.passed[:1] != [True]:
            raise RuntimeError("the course's own set-up cells did not run")
        finished = enumerate(zip(steps, watch.passed[1:]))
        outcomes = [
            _outcome(folder / f"outcome-{at}.json", passed) if isinstance(step, Check) else None
            for at, (step, passed) in finished
        ]
    return outcomes, watch.fatal


def _outcome(feedback: Path, passed: bool) -> Verdict:
    """nbval decides the point. The kernel's file only supplies the words."""
    with suppress(OSError, ValueError):
        outcome = Verdict(**json.loads(feedback.read_text(encoding="utf-8")))
        if outcome.is_correct == passed:
            return outcome
    return Verdict("error", "The notebook's code broke the check itself.")
