"""Re-run lessons and solutions, store their outputs, and regenerate the exercises.

Usage: python -m scripts.refresh [PREFIX ...]
"""

import os
import sys
from base64 import b64decode
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from traitlets.config import Config

from helpers.exercises.sets import ExerciseSet
from helpers.locations import NOTEBOOKS
from regression_course.blanking import folder_of
from regression_course.grading.sockets import private_address
from regression_course.server import keep_stills
from scripts.writing import write_exercise, write_notebook

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: NotebookNode, folder: Path) -> None:
    """Run a notebook in a fresh kernel, and keep only what is the same on every run."""
    NotebookClient(
        notebook,
        timeout=120,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        config=Config(KernelManager=private_address()),
        resources={"metadata": {"path": folder}},
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    keep_stills(notebook)


def save_figures(notebook: NotebookNode) -> None:
    """Write the figure of each cell tagged ``figure-NAME`` to docs/figures/NAME.png."""
    for cell in notebook.cells:
        for tag in cell.metadata.get("tags", []):
            if tag.startswith("figure-"):
                path = (
                    NOTEBOOKS.parent / "docs" / "figures" / f"{tag.removeprefix('figure-')}.png"
                )
                path.write_bytes(b64decode(cell.outputs[-1].data["image/png"]))


def refresh(path: Path) -> str:
    """Refresh one notebook. Return what went wrong, if anything."""
    notebook = nbformat.read(path, as_version=4)
    try:
        execute(notebook, path.parent)
        write_notebook(notebook, path)
        save_figures(notebook)
        if path.parent.name == "solutions":
            its_set = ExerciseSet(path.with_suffix(".py"))
            write_exercise(notebook, its_set, NOTEBOOKS / folder_of(its_set) / path.name)
    except (CellExecutionError, FileExistsError) as error:
        return str(error)
    return ""


def main(prefixes: list[str]) -> int:
    """Refresh the notebooks whose names start with any prefix, or all of them."""
    paths = sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")])
    paths = [path for path in paths if path.name.startswith(tuple(prefixes or [""]))]
    if not paths:
        print(f"No notebook's name starts with {' or '.join(prefixes)}.")
    failed = not paths
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        for path, problem in zip(paths, pool.map(refresh, paths)):
            print(f"{path.relative_to(NOTEBOOKS)}: {problem or 'done'}", flush=True)
            failed |= bool(problem)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
