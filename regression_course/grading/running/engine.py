"""Run a list of steps as a trusted notebook under nbval."""

import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import pytest
from nbval.plugin import IPyNbFile, NbCellError

from judging.verdicts import Verdict
from regression_course.grading.running import kernel
from regression_course.grading.running.launching import StoppedError, fresh_kernel
from regression_course.grading.running.steps import Check, Job, Plan, Run

_KERNEL = f"__import__('sys').modules['{kernel.__name__}']"
_SETUP_SECONDS = 120
_LONGEST_MESSAGE = 1000


@dataclass(frozen=True)
class Stop:
    """The step that was fatal, how many of its statements had begun, and what happened."""

    step: Run | Check
    n_begun: int
    verdict: Verdict


@cache
def _session(folder: Path) -> pytest.Session:
    """Start pytest once. It takes longer than grading a notebook does."""
    settings = folder / "pytest.ini"  # so that no other project's settings apply
    settings.touch()
    options = ["-p", "nbval.plugin", "--nbval", "-s", "-c", str(settings), str(folder)]
    return pytest.Session.from_config(pytest.Config.fromdictargs({}, options))


def cells_of(plan: Plan, steps: list[Run | Check], folder: Path) -> list[Any]:
    """Write the trusted notebook in ``folder``, and return nbval's test of each cell."""

    def cell(call: str, expected: str = "") -> dict:
        shown = {
            "output_type": "display_data",
            "data": {"text/plain": expected},
            "metadata": {},
        }
        return {
            "cell_type": "code",
            "source": f"{_KERNEL}.{call}",
            "execution_count": 1,  # nbval passes any cell that has none
            "outputs": [shown] if expected else [],
            "metadata": {} if expected else {"tags": ["nbval-ignore-output"]},
        }

    cells = [cell(f"begin({plan.setup!a})", "ready")]
    for step in steps:
        if isinstance(step, Run):
            cells.append(cell(f"run({step.number}, {step.statements!a})"))
        else:
            cells.append(cell(f"check{(step.exercise, step.name, step.cell)!a}", "correct"))
    path = folder / "trusted.ipynb"
    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}
    path.write_text(json.dumps(notebook), encoding="ascii")
    return list(IPyNbFile.from_parent(_session(folder.parent), path=path).collect())


def run_steps(job: Job, steps: list[Run | Check]) -> tuple[dict[Check, Verdict], Stop | None]:
    """Run the steps in a fresh kernel, until they end or one is fatal."""
    begin, *cells = cells_of(job.plan, steps, job.folder)
    names = {step.exercise: step.name for step in steps if isinstance(step, Check)}
    verdicts: dict[Check, Verdict] = {}
    passed: set[str] = set()
    with fresh_kernel(job, names) as running:
        begin.parent.kernel = running
        running.allow(_SETUP_SECONDS)
        if not _passes(begin):
            reason = _words(begin).get("message", "the kernel did not answer")
            raise RuntimeError(f"the set's own set-up cells did not run ({reason})")
        for step, cell in zip(steps, cells):
            if isinstance(step, Check) and step.exercise in passed:
                continue
            running.allow(job.limits.seconds, per_call=isinstance(step, Check))
            try:
                is_passed = _passes(cell)
            except StoppedError as stopped:
                return verdicts, Stop(step, running.n_begun(), stopped.verdict)
            if isinstance(step, Check):
                verdicts[step] = verdict_from(_words(cell), is_passed)
                passed.update([step.exercise] if is_passed else [])
    return verdicts, None


def _passes(cell: Any) -> bool:
    try:
        cell.runtest()
    except NbCellError:
        return False
    return True


def _words(cell: Any) -> dict:
    """Return what the kernel sent with a status, as metadata, which nbval does not compare."""
    return next((each["metadata"] for each in cell.test_outputs if "metadata" in each), {})


def verdict_from(words: dict, is_passed: bool) -> Verdict:
    """nbval decides the point. The kernel only supplies the words."""
    match words:
        case {"status": str(status), "message": str(message), "known_mistake": bool(known)}:
            if (status == "correct") == is_passed and re.fullmatch("[a-z_]{1,20}", status):
                return Verdict(status, message[:_LONGEST_MESSAGE], known)
    return Verdict("error", "The notebook's code broke the check itself.")
