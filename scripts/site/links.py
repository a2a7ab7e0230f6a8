"""Make links of the glossary's terms, the lessons' numbers and the names in ``helpers``."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bs4 import NavigableString, Tag

from scripts.site.pages import Page, heading_of

GLOSSARY, REFERENCE = "notebooks/reference/glossary.html", "reference.html"
# These have an everyday sense too, so each is linked only where its own lesson stresses it.
_EVERYDAY = re.compile(
    "adjust for|axis|bias|cluster|coverage|density|exposure|feature|likelihood|loss|mask|"
    "median|offset|overlap|power|precision|recall|refit|separation|target|unit",
    re.I,
)
_NUMBER = r"\d\d[a-c]?\b"
_LESSONS = re.compile(
    rf"\b[Ll]essons? {_NUMBER}(?:(?:,|,? and| or| to) {_NUMBER}(?! \w*minutes))*"
)
_NOT_PROSE = "a, code, pre, h1, h2, h3, dt, .math, .cell, form, summary, script"


@dataclass(frozen=True)
class Term:
    """A row of the glossary, and the section that explains it in each of its lessons."""

    row: Tag
    title: str
    meaning: str
    sections: dict[str, str]

    @property
    def names(self) -> list[str]:
        return re.split(r", | \(", self.title.removesuffix(")"))

    @property
    def anchor(self) -> str:
        return "term-" + re.sub(r"[^a-z0-9]+", "-", self.title.lower().replace("²", "2")).strip(
            "-"
        )


def _pattern(name: str) -> re.Pattern:
    """Match a name or its plural. An abbreviation has to be in capitals."""
    spelt = re.escape(name).replace("'", "['’]")
    return re.compile(rf"(?<![\w-]){spelt}s?(?![\w²-])", 0 if name.isupper() else re.I)


def _section_on(names: list[str], lesson: Page) -> str:
    """Return where a lesson first stresses a term, or else puts it in a heading, or says it."""
    patterns = [_pattern(name) for name in names]
    for selector in "em", "strong", "h2, h3", "h1", "section section :is(p, li, td)", "p":
        for tag in lesson.article.select(selector):
            section = tag.find_parents("section")[0]
            if heading_of(section) != "Recap" and any(
                p.search(tag.get_text()) for p in patterns
            ):
                return f"{lesson.path}#{section['id']}"
    raise ValueError(
        f"The glossary puts {names[0]!r} in lesson {lesson.lesson}, which never says it."
    )


def glossary_terms(pages: dict[str, Page]) -> list[Term]:
    """Read the glossary's table of terms."""
    lessons = {page.lesson: page for page in pages.values()}
    terms = []
    for row in pages[GLOSSARY].article.select("#terms tbody tr"):
        title, meaning, numbers = (cell.get_text() for cell in row.select("td"))
        term = Term(row, title, meaning, {})
        for number in numbers.split(", "):
            term.sections[number] = _section_on(term.names, lessons[number])
        terms.append(term)
    return terms


def _prose(root: Tag) -> Iterator[NavigableString]:
    others = {id(text) for tag in root.select(_NOT_PROSE) for text in tag.find_all(string=True)}
    return (text for text in root.find_all(string=True) if id(text) not in others)


def _link(
    text: NavigableString, spans: list[tuple[int, int]], link: Callable[[str], Tag]
) -> None:
    parts: list[Tag | str] = []
    done = 0
    for start, end in spans:
        parts += [text[done:start], link(text[start:end])]
        done = end
    text.replace_with(*parts, text[done:])


def _link_lessons(page: Page, lessons: dict[str, str]) -> None:
    def link(words: str) -> Tag:
        return page.new("a", words, href=page.way_to(lessons[words.split()[-1]]))

    for text in _prose(page.article):
        spans = [
            (phrase.start() + each.start(), phrase.start() + each.end())
            for phrase in _LESSONS.finditer(text)
            for each in re.finditer(rf"(?:[Ll]essons? )?({_NUMBER})", phrase[0])
            if lessons.get(each[1], page.path) != page.path
        ]
        if spans:
            _link(text, spans, link)


def _link_terms(page: Page, terms: list[Term]) -> None:
    """Link the first mention of each term. "Adjusted R²" is looked for before "R²"."""
    named = sorted(((n, term) for term in terms for n in term.names), key=lambda p: -len(p[0]))
    pattern = re.compile(
        "|".join(f"((?{'' if n.isupper() else 'i'}:{_pattern(n).pattern}))" for n, _ in named)
    )
    seen: set[str] = set()

    def term_in(words: str) -> Term:
        return next(term for name, term in named if _pattern(name).fullmatch(words))

    def link(words: str) -> Tag:
        address = f"{page.way_to(GLOSSARY)}#{term_in(words).anchor}"
        return page.new("a", words, href=address, class_="term")

    for text in _prose(page.article):
        is_stressed = text.find_parent(["em", "strong"]) is not None
        spans = []
        for found in pattern.finditer(text):
            name, term = named[(found.lastindex or 0) - 1]
            is_meant = not _EVERYDAY.fullmatch(name) or (
                is_stressed and page.lesson in term.sections
            )
            if is_meant and term.anchor not in seen:
                seen.add(term.anchor)
                spans.append(found.span())
        if spans:
            _link(text, spans, link)


def _link_names(page: Page, documented: set[str]) -> None:
    """Link a name wherever the prose has it, and where the code first calls it."""

    def wrap(tag: Tag, name: str) -> None:
        address = f"{page.way_to(REFERENCE)}#helpers.{name}"
        tag.wrap(page.new("a", href=address, class_="name"))

    for code in page.article.select("code.literal"):
        name = code.get_text().removeprefix("helpers.").partition("(")[0]
        if name in documented and not code.find_parent(["a", "h1", "h2", "h3"]):
            wrap(code, name)
    uncalled = documented - {each.get_text() for each in page.article.select("pre .nf")}
    for word in page.article.select(".cell_input pre .n"):
        before = "".join(each.get_text() for each in word.find_previous_siblings(limit=2)[::-1])
        name = (before if before.endswith(".") else "") + word.get_text()
        if name in uncalled and word.next_sibling and word.next_sibling.get_text()[:1] == "(":
            uncalled.remove(name)
            wrap(word, name)


def add_links(pages: dict[str, Page], terms: list[Term]) -> None:
    glossary = pages[GLOSSARY]
    for term in terms:
        term.row["id"] = term.anchor
        cell = term.row.select("td > p")[-1]
        cell.clear()
        for number, section in term.sections.items():
            cell.extend([glossary.new("a", number, href=glossary.way_to(section)), ", "])
        cell.contents[-1].extract()
    lessons = {page.lesson: page.path for page in pages.values() if page.lesson}
    entries = pages[REFERENCE].article.select("dt[id^='helpers.']")
    documented = {str(each["id"]).removeprefix("helpers.") for each in entries}
    for path, page in pages.items():
        _link_lessons(page, lessons)
        _link_names(page, documented)
        if path.startswith("notebooks/") and path != GLOSSARY:
            _link_terms(page, terms)
