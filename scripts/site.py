"""Build the static site in site/, from the committed outputs. Nothing is executed."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.cmd.build import build_main

from scripts.writing import write_notebook

ROOT = Path(__file__).resolve().parents[1]
SOURCE, HTML, SITE = ROOT / "build" / "source", ROOT / "build" / "html", ROOT / "site"
MATHJAX = ROOT / "build" / "node_modules" / "mathjax" / "es5"


def _with_answers_folded(cells: list[NotebookNode]) -> Iterator[NotebookNode]:
    """Fold what JupyterLab folds: from a collapsed heading to the end of its section."""
    is_folded = False
    for cell in cells:
        if is_folded and cell.cell_type == "markdown" and cell.source.startswith("## "):
            cell.source, is_folded = f"</details>\n\n{cell.source}", False
        if cell.metadata.get("jp-MarkdownHeadingCollapsed"):
            question = cell.source.partition("\n")[2]
            cell.source = f'{question}\n\n<details class="answer"><summary>Go on</summary>\n'
            is_folded = True
        yield cell


def stage() -> None:
    """Gather the pages in the repository's own layout, so that their links still hold."""
    for folder in SOURCE, HTML, SITE:
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "docs" / "site", SOURCE)
    shutil.copytree(ROOT / "docs", SOURCE / "docs", ignore=shutil.ignore_patterns("site"))
    shutil.copytree(ROOT / "notebooks" / "reference", SOURCE / "notebooks" / "reference")
    for part in "input/tex/extensions", "output/chtml/fonts/woff-v2", "a11y", "sre":
        shutil.copytree(MATHJAX / part, SOURCE / "_static" / "mathjax" / part)
    for file in MATHJAX / "tex-chtml.js", MATHJAX.parent / "LICENSE":
        shutil.copy(file, SOURCE / "_static" / "mathjax")

    for path in [*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/[!.]*/*.ipynb")]:
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:
            for output in cell.get("outputs", []):
                if "image/png" in output.get("data", {}):
                    picture = output.metadata.pop("image/png")
                    image = {"alt": picture["alt"], "width": f"{picture['width']}px"}
                    cell.metadata["mystnb"] = {"image": image}
            if cell.metadata.get("jupyter", {}).get("source_hidden"):
                cell.metadata["tags"] = [*cell.metadata.get("tags", []), "hide-input"]
        notebook.cells = list(_with_answers_folded(notebook.cells))
        target = SOURCE / path.relative_to(ROOT)
        target.parent.mkdir(parents=True, exist_ok=True)
        write_notebook(notebook, target)


if __name__ == "__main__":
    stage()
    options = ["-q", "--fail-on-warning", "--doctree-dir", str(SOURCE / ".doctrees")]
    # myst-nb leaves working files beside the output folder, so that is inside build/.
    status = build_main([*options, str(SOURCE), str(HTML)])
    shutil.move(HTML, SITE)
    print("The build had warnings." if status else "Open site/index.html.")
    sys.exit(status)
