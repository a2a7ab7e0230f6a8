"""The pages that Sphinx wrote, as trees that the other steps change."""

import posixpath
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, PageElement, Tag
from PIL import Image

from scripts.site import BUILD

# The theme's icons come in a font too. The search is ours, and the maths is typeset already.
_NOT_NEEDED = "fontawesome", "searchtools", "language_data", "searchindex", "mathjax"


@dataclass
class Page:
    """The page at ``path``, in a site that lies in ``folder``."""

    folder: Path
    path: str
    soup: BeautifulSoup

    @property
    def article(self) -> Tag:
        return self.soup.select("article, .bd-search-container")[0]

    @property
    def title(self) -> str:
        return heading_of(self.article)

    @property
    def lesson(self) -> str:
        """Its number, such as "07a", or "" if it is not a lesson."""
        folder, name = posixpath.split(self.path)
        return name.partition("_")[0] if folder == "notebooks" else ""

    def way_to(self, target: str) -> str:
        """Return a link from here to a path of the site, wherever that is served from."""
        return posixpath.relpath(target, posixpath.dirname(self.path) or ".")

    def new(self, name: str, /, *children: PageElement | str, **attributes: str) -> Tag:
        """Make an element. In the name of an attribute, "_" stands for "-"."""
        spelt = {key.rstrip("_").replace("_", "-"): value for key, value in attributes.items()}
        tag = self.soup.new_tag(name, attrs=spelt)
        tag.extend(children)
        return tag


def heading_of(section: Tag) -> str:
    return section.select("h1, h2, h3")[0].get_text().removesuffix("#")


def read_pages(folder: Path) -> dict[str, Page]:
    """Return each page by its path."""
    files = {
        file.relative_to(folder).as_posix(): file for file in sorted(folder.rglob("*.html"))
    }
    return {
        path: Page(folder, path, BeautifulSoup(file.read_bytes(), "html.parser"))
        for path, file in files.items()
        if not path.startswith("_")
    }


def slim(page: Page) -> None:
    """Keep the first view light: drop unused scripts, and load figures as they come near."""
    for script in page.soup.select("script[src]"):
        if any(name in str(script["src"]) for name in _NOT_NEEDED):
            script.decompose()
    for image in page.article.select("img"):
        file = (page.folder / page.path).parent / str(image["src"])
        with Image.open(file) as picture:
            # With its shape known, a late figure moves nothing, and links land where they aim.
            image["width"], image["height"] = map(str, picture.size)
            if not file.with_suffix(".webp").exists():  # under half the size, pixel for pixel
                picture.save(file.with_suffix(".webp"), lossless=True, method=1)
        image["src"] = f"{posixpath.splitext(str(image['src']))[0]}.webp"
        image["loading"] = "lazy"


def let_figures_enlarge(page: Page) -> None:
    """Put each figure in a button, in place of Sphinx's link to its file."""
    for link in page.article.select("a.image-reference"):
        link.unwrap()
    for image in page.article.select("img"):
        image.wrap(page.new("button", type="button", class_="enlarge", title="Enlarge"))


def trim_styles(folder: Path) -> None:
    """Drop the rules of the theme's large stylesheet that no page or script can call for."""
    program = BUILD / "node_modules" / "purgecss" / "bin" / "purgecss.js"
    settings = Path(__file__).with_name("purgecss.config.cjs")
    subprocess.run(["node", program, "--config", settings], cwd=folder, check=True)
