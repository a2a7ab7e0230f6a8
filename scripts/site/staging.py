"""Gather the pages in the repository's own layout, so that their links still hold."""

import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from regression_course.blanking import answer_ids
from regression_course.grading.collecting.reading import checks_in
from scripts.site import ROOT
from scripts.writing import write_notebook


def has_sliders(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and "plots.explore(" in cell.source


def _show_given_outputs(exercise: NotebookNode, solution: NotebookNode) -> None:
    """Give an exercise's page what its given cells print, which its questions discuss."""
    outputs = {cell.id: cell.get("outputs") for cell in solution.cells}
    for cell in exercise.cells:
        if cell.cell_type == "code" and not answer_ids(cell) and not checks_in(cell.source):
            cell.outputs = outputs[cell.id]


def _prepare(cell: NotebookNode) -> None:
    for output in cell.get("outputs", []):
        if "image/png" in output.get("data", {}):
            picture = output.metadata.pop("image/png")
            image = {"alt": picture["alt"], "width": f"{picture['width']}px"}
            cell.metadata["mystnb"] = {"image": image}
    tags = cell.metadata.setdefault("tags", [])  # which become classes, as in "tag_explorer"
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        tags.append("hide-input")
    if has_sliders(cell):
        tags.append("explorer")
    if cell.source.startswith("*Double-click here"):
        cell.source = "*Write your answer down, and then compare it with the worked solutions.*"
    if cell.metadata.get("jp-MarkdownHeadingCollapsed"):  # a heading only to fold under
        cell.source = cell.source.partition("\n")[2]


def stage(source: Path) -> None:
    """Write all that Sphinx is to read into a new folder."""
    shutil.copytree(ROOT / "docs" / "site", source)
    shutil.copytree(ROOT / "docs", source / "docs", ignore=shutil.ignore_patterns("site"))
    shutil.copytree(ROOT / "notebooks" / "reference", source / "notebooks" / "reference")
    for path in [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/[!.]*/*.ipynb")]:
        notebook = nbformat.read(path, as_version=4)
        if path.parent.name in ("exercises", "labs"):
            solution = ROOT / "notebooks" / "solutions" / path.name
            _show_given_outputs(notebook, nbformat.read(solution, as_version=4))
        for cell in notebook.cells:
            _prepare(cell)
        target = source / path.relative_to(ROOT)
        target.parent.mkdir(parents=True, exist_ok=True)
        write_notebook(notebook, target)
