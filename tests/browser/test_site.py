"""The built site, at a desktop's width and a phone's."""

from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.support import EXERCISES, LESSONS, ROOT, each

pytestmark = pytest.mark.browser
PAGES = [ROOT / "index", ROOT / "reference", *ROOT.glob("docs/*.md"), *LESSONS, *EXERCISES[::5]]
PAGES += [*ROOT.glob("notebooks/reference/*.md"), ROOT / "search"]
PAGES += sorted(ROOT.glob("notebooks/labs/*.ipynb"))[::3]
SITE = ROOT / "site"
BUILT = sorted(p for p in SITE.rglob("*.html") if p.relative_to(SITE).parts[0][0] != "_")


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
@each(PAGES)
def test_a_page_is_readable(page, address, path, width, scheme):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto(address + path.relative_to(ROOT).with_suffix(".html").as_posix())
    page.evaluate("document.querySelectorAll('details.answer').forEach(d => d.open = true)")
    page.wait_for_timeout(500)  # the theme marks what scrolls a moment after loading

    assert all(url.startswith((address, "data:")) for url in requests)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".math").count() == page.locator(".math .katex").count()
    assert page.locator("p.run").get_by_role("link", name="download the course").is_visible()
    for image in page.locator("article img").all():
        assert len(image.get_attribute("alt").split()) >= 8
    page.add_script_tag(path=ROOT / "build" / "node_modules" / "axe-core" / "axe.min.js")
    violations = page.evaluate("axe.run().then(result => result.violations)")
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert not [(v["id"], v["nodes"][0]["html"][:150]) for v in serious]


def test_the_cheat_sheet_prints_on_one_page(page, address):
    page.goto(address + "notebooks/reference/cheat-sheet.html")
    page.evaluate("document.fonts.ready")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1


def test_every_first_view_is_under_a_megabyte(phone, address):
    """Counted with no cache and no compression, on a phone."""
    sizes = {}
    for path in BUILT:
        responses = []
        phone.on("response", heard := lambda response, got=responses: got.append(response.url))
        phone.goto(address + path.relative_to(SITE).as_posix())
        phone.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        phone.remove_listener("response", heard)
        files = {
            urlsplit(url).path.removeprefix("/course/")
            for url in responses
            if url[:4] == "http"
        }
        assert not [name for name in files if name.startswith("frames/")]
        sizes[path.relative_to(SITE).as_posix()] = sum((SITE / f).stat().st_size for f in files)
    print(f"Heaviest first view: {max(sizes.values()) / 1e3:.0f} kB, of {len(sizes)} pages")
    assert len(sizes) > 100 and not {name: size for name, size in sizes.items() if size >= 1e6}


def test_every_link_leads_somewhere():
    soups = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in BUILT}
    anchors = {path: {tag["id"] for tag in soup.select("[id]")} for path, soup in soups.items()}
    for path, soup in soups.items():
        for link in soup.select("article a[href]"):
            if not (url := urlsplit(link["href"])).scheme:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
                assert target.exists(), (path, link)
                assert not url.fragment or unquote(url.fragment) in anchors[target], (
                    path,
                    link,
                )


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", ["notebooks/06_multiple_regression", "reference", "search"])
def test_trimming_the_themes_styles_changes_no_pixel(phone, address, name, scheme):
    def pictures():
        phone.goto(f"{address}{name}.html?q=slope")
        phone.wait_for_load_state("networkidle")
        yield phone.screenshot(full_page=True, animations="disabled")
        for button in ".primary-toggle", ".search-button":
            phone.locator(f"{button}:visible").first.tap()
            phone.wait_for_timeout(500)
            yield phone.screenshot(animations="disabled")
            phone.keyboard.press("Escape")

    phone.emulate_media(color_scheme=scheme)
    phone.route("**/*.webp", lambda route: route.abort())  # which come when they will
    trimmed = list(pictures())
    [whole] = Path(find_spec("pydata_sphinx_theme").origin).parent.rglob(
        "pydata-sphinx-theme.css"
    )
    phone.route("**/pydata-sphinx-theme.css*", lambda route: route.fulfill(path=whole))
    assert [a == b for a, b in zip(trimmed, pictures())] == [True] * 3
