"""Say on each page how to run it: from a download, or on Binder."""

import os
import re
import subprocess
import zipfile
from pathlib import Path
from urllib.parse import quote

from bs4 import Tag

from scripts.site import ROOT
from scripts.site.pages import Page

DOWNLOAD = "regression-course.zip"
_HERE = (
    "On this page the cells have been run for you, and the sliders and buttons work. "
    "A step that says to run or change a cell needs the notebook. "
)
# Only the two names are taken, so a token in the remote's address is never published.
_ON_GITHUB = re.compile(r"(?:\w+://)?(?:[^/@]+@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?")


def repository(clone: Path) -> str:
    """Return "OWNER/NAME" from GitHub's environment or the remote `origin`, or else ""."""
    if name := os.environ.get("GITHUB_REPOSITORY"):
        address = f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}"
    else:
        asked = ["git", "-C", str(clone), "config", "remote.origin.url"]
        address = subprocess.run(asked, capture_output=True, text=True).stdout.strip()
    found = _ON_GITHUB.fullmatch(address)
    return found[1] if found else ""


def write_download(clone: Path, target: Path) -> None:
    """Zip the files that git tracks, so that nothing private which lies among them gets in."""
    listed = subprocess.run(["git", "-C", clone, "ls-files", "-z"], stdout=subprocess.PIPE)
    if not listed.stdout:
        raise FileNotFoundError(
            "The site's download is made from git's list of files. Build it in a clone."
        )
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name in os.fsdecode(listed.stdout).split("\0"):
            if (clone / name).is_file():
                archive.write(clone / name, f"{target.stem}/{name}")


def ways_to_run(page: Page, on_github: str, megabytes: float) -> Tag:
    """Return the box that goes under a page's title."""
    notebook = Path(page.path).with_suffix(".ipynb").as_posix()
    is_a_notebook = (ROOT / notebook).exists()
    opened = notebook if is_a_notebook else "notebooks/00_start_here.ipynb"
    words: list[Tag | str] = [
        page.new("strong", "Run it: " if is_a_notebook else "Run the course: ")
    ]
    if is_a_notebook:
        words.insert(0, _HERE)
    if on_github:
        binder = f"https://mybinder.org/v2/gh/{on_github}/HEAD?urlpath=lab/tree/{quote(opened)}"
        words += [
            page.new("a", "open Binder", href=binder),
            ", with nothing to install. Or ",
        ]
    words += [
        page.new("a", "download the course", href=page.way_to(DOWNLOAD)),
        f" ({megabytes:.0f} MB), unzip it, and run ",
        page.new("code", "make lab"),
        " there (",
        page.new(
            "a",
            "on Windows, or without make",
            href=page.way_to("docs/install.html#without-make"),
        ),
        ").",
    ]
    if on_github:
        words += [" ", page.new("a", "Source", href=f"https://github.com/{on_github}"), "."]
    return page.new("p", *words, class_="run")


def add_ways_to_run(pages: dict[str, Page], folder: Path) -> None:
    write_download(ROOT, folder / DOWNLOAD)
    on_github, size = repository(ROOT), (folder / DOWNLOAD).stat().st_size
    for page in pages.values():
        page.article.select("h1")[0].insert_after(ways_to_run(page, on_github, size / 1e6))
