"""What a learner waits for: imports, cells and sliders. And what CI waits for."""

import json
import subprocess
import sys
import tempfile
import timeit
from datetime import datetime
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from benchmarks.measuring import duration, heading, one_core, row, run_command
from helpers.locations import NOTEBOOKS

# Runs last in each lesson: moves every slider through all its positions.
_PROBE = """
def _probe():
    import gc, ipywidgets, json, pathlib, time
    waits = [0]
    for slider in [o for o in gc.get_objects() if type(o) is ipywidgets.SelectionSlider]:
        for position in range(len(slider.options)):
            start = time.perf_counter()
            slider.index = position
            waits.append(time.perf_counter() - start)
    status = pathlib.Path("/proc/self/status")  # Linux keeps a process's peak memory here
    peak = int(status.read_text().split("VmHWM:")[1].split()[0]) if status.exists() else 0
    print(json.dumps([waits, peak * 1024]))
_probe()
"""


def _lesson_row(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(_PROBE))
    NotebookClient(
        notebook, coalesce_streams=True, extra_arguments=["--log-level=ERROR"]
    ).execute()
    *cells, probe = [cell for cell in notebook.cells if cell.cell_type == "code"]
    [report] = probe.outputs  # a slider that raised would add another
    waits, memory = json.loads(report.text)
    times = []
    for cell in cells:
        stamps = (cell.metadata.execution[f"iopub.status.{s}"] for s in ("busy", "idle"))
        start, end = map(datetime.fromisoformat, stamps)
        times.append((end - start).total_seconds())
    slider = [duration(sorted(waits)[len(waits) // 2]), duration(max(waits))]
    megabytes = f"{memory / 1e6:.0f}" if memory else ""
    lesson = path.name.partition("_")[0]
    row(
        lesson,
        duration(sum(times)),
        duration(max(times)),
        megabytes,
        *(slider if any(waits) else ["", ""]),
    )


def _start_up(code: str) -> str:
    def run() -> None:
        subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)

    return duration(min(timeit.repeat(run, number=1, repeat=7)))


def main() -> None:
    """Measure every lesson on one core, then nbval on all of them."""
    lessons = sorted(NOTEBOOKS.glob("*.ipynb"))
    with one_core():
        heading(
            "Lesson",
            "All cells",
            "Slowest cell",
            "Kernel MB",
            "Slider, median",
            "Slider, worst",
        )
        for path in lessons:
            _lesson_row(path)
        first_check = "import helpers; helpers.check('01-covariance', lambda x, y: 0)"
        print(f"\n`import helpers` and a first `check`: {_start_up(first_check)}")
        print(f"Importing pandas and pyplot: {_start_up('import pandas, matplotlib.pyplot')}")
        with tempfile.TemporaryDirectory() as folder:
            start = ["regression-course", "start", folder, "--no-lab"]
            first, again = (duration(run_command(start)[0]) for _ in range(2))
        print(f"`start`, up to JupyterLab's launch: {first}, and {again} the next time")
    options = (
        "-n 2 --dist loadscope --nbval --nbval-current-env -p regression_course.grading.sockets"
    )
    seconds, _ = run_command([sys.executable, "-m", "pytest", *options.split(), *lessons])
    print(f"nbval on all lessons, two workers: {duration(seconds)}")
