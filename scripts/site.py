"""Build the static site in site/, from the committed outputs. Nothing is executed."""

import shutil
import sys
from pathlib import Path

import nbformat
from sphinx.cmd.build import build_main

from scripts.writing import write_notebook

ROOT = Path(__file__).resolve().parents[1]
SOURCE, HTML, SITE = ROOT / "build" / "source", ROOT / "build" / "html", ROOT / "site"
MATHJAX = ROOT / "build" / "node_modules" / "mathjax" / "es5"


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
                    cell.metadata["mystnb"] = {"image": {"alt": output.data["text/plain"]}}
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
