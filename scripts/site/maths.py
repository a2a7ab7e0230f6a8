"""Typeset the formulas once, so that a reader's browser need not."""

import json
import shutil
import subprocess
from pathlib import Path

from bs4 import BeautifulSoup

from scripts.site import BUILD
from scripts.site.pages import Page

_KATEX = BUILD / "node_modules" / "katex"
_TYPESET = """
const katex = require(process.argv[1]);
const formulas = JSON.parse(require("fs").readFileSync(0, "utf8"));
const typeset = ([tex, displayMode]) => katex.renderToString(tex, { displayMode });
console.log(JSON.stringify(formulas.map(typeset)));
"""


def typeset(pages: dict[str, Page], assets: Path) -> None:
    """Replace the TeX in every page. A formula that KaTeX cannot read stops the build."""
    boxes = [box for page in pages.values() for box in page.soup.select(".math")]
    formulas = [(box.get_text().strip()[2:-2], box.name == "div") for box in boxes]  # in \( \)
    finished = subprocess.run(
        ["node", "-e", _TYPESET, _KATEX],
        input=json.dumps(formulas),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    for box, html in zip(boxes, json.loads(finished.stdout), strict=True):
        box.clear()
        box.append(BeautifulSoup(html, "html.parser"))
    only_woff2 = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(_KATEX / "dist" / "fonts", assets / "fonts", ignore=only_woff2)
    for file in _KATEX / "dist" / "katex.min.css", _KATEX / "LICENSE":
        shutil.copy(file, assets)
