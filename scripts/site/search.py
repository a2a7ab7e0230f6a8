"""Index the site for Pagefind, with a record for each section, term and name in ``helpers``."""

import asyncio
import json
import re
from collections.abc import Iterator
from copy import copy
from html import escape
from pathlib import Path

from bs4 import Tag
from pagefind.index import PagefindIndex

from scripts.site.links import GLOSSARY, REFERENCE, Term
from scripts.site.pages import Page, heading_of

_LEFT_OUT = (
    "section, h1, h2, h3, .math, .cell_output, .tag_hide-input, .toctree-wrapper, script"
)
_SPELLINGS = (
    ("iz", "is"),
    ("our", "or"),
    ("sced", "sked"),
    ("²", "2"),
    ("'", ""),
)


def _record(title: str, place: str, weight: float, text: str, code: str = "") -> str:
    return (
        '<html lang="en"><body>'
        f'<p data-pagefind-meta="place" data-pagefind-ignore="index">{escape(place)}</p>'
        f'<h1 data-pagefind-weight="{3 * weight}">{escape(title)}</h1>'
        f'<p data-pagefind-weight="{weight}">{escape(text)}</p>'
        f'<p data-pagefind-weight="0.1">{escape(code)}</p></body></html>'
    )


def _prose_and_code(section: Tag) -> tuple[str, str]:
    section = copy(section)
    for tag in section.select(_LEFT_OUT):
        tag.extract()
    for cell in section.select("td, th"):
        cell.append(" ")
    code = " ".join(tag.extract().get_text() for tag in section.select("pre"))
    return section.get_text(), " ".join(dict.fromkeys(re.findall(r"\w{4,}", code)))


def _records(pages: dict[str, Page]) -> Iterator[tuple[str, str]]:
    for path, page in pages.items():
        if "solutions" in path or path in (GLOSSARY, REFERENCE):  # no answer is met by chance
            continue
        for section in page.article.select("section[id]"):
            title = heading_of(section)
            is_main = page.lesson or path == "docs/install.html"
            weight = 1 if is_main and title != "Recap" else 0.3
            place = "" if title == page.title else page.title
            yield (
                f"{path}#{section['id']}",
                _record(title, place, weight, *_prose_and_code(section)),
            )
    for entry in pages[REFERENCE].article.select("dt[id^='helpers.']"):
        name, text = str(entry["id"]), entry.find_next_siblings("dd")[0].get_text()
        yield (
            f"{REFERENCE}#{name}",
            _record(name.removeprefix("helpers."), "helpers", 0.5, text),
        )


def _definitions(pages: dict[str, Page], terms: list[Term]) -> Iterator[dict]:
    """Yield what a search for a term shows first: its meaning, and the section on it."""
    for term in terms:
        names = {name.lower() for name in term.names}
        names |= {name.replace(*pair) for name in names for pair in _SPELLINGS}
        address = next(iter(term.sections.values()))
        path, _, anchor = address.partition("#")
        section = pages[path].article.select(f"section[id='{anchor}']")[0]
        yield {
            "names": sorted(names),
            "spelling": term.names[0],
            "url": address,
            "title": heading_of(section),
            "place": pages[path].title,
            "text": f"{term.title}: {term.meaning}".replace("\\(", "").replace("\\)", ""),
        }


async def _index(pages: dict[str, Page], folder: Path) -> None:
    async with PagefindIndex(
        config={"output_path": str(folder), "keep_index_url": True}
    ) as index:
        for address, html in _records(pages):
            await index.add_html_file(content=html, url=address)


def write_index(pages: dict[str, Page], terms: list[Term], folder: Path) -> None:
    asyncio.run(_index(pages, folder))
    definitions = json.dumps(list(_definitions(pages, terms)))
    (folder / "terms.json").write_text(definitions, encoding="utf-8")
