"""The built site, at a desktop's width and a phone's."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support import EXERCISES, LESSONS, ROOT, each

pytestmark = pytest.mark.browser
PAGES = [ROOT / "index", ROOT / "reference", *ROOT.glob("docs/*.md"), *LESSONS, *EXERCISES[::5]]
PAGES += ROOT.glob("notebooks/reference/*.md")


@pytest.fixture(scope="module")
def address():
    handler = partial(SimpleHTTPRequestHandler, directory=ROOT / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
@each(PAGES)
def test_a_page_is_readable(page, address, path, width, scheme):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    page.goto(address + path.relative_to(ROOT).with_suffix(".html").as_posix())
    page.evaluate("window.MathJax?.startup?.promise")
    page.wait_for_timeout(500)  # the theme marks what scrolls a moment after loading

    assert all(url.startswith((address, "data:")) for url in requests)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".math").count() == page.locator(".math > mjx-container").count()
    assert page.locator("mjx-merror").count() == 0
    for image in page.locator("article img").all():
        assert len(image.get_attribute("alt").split()) >= 8
    page.add_script_tag(path=ROOT / "build" / "node_modules" / "axe-core" / "axe.min.js")
    violations = page.evaluate("axe.run().then(result => result.violations)")
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    assert not [(v["id"], v["nodes"][0]["html"][:150]) for v in serious]


def test_search_finds_a_lesson(page, address):
    page.goto(address + "search.html?q=heteroscedasticity")
    page.locator("#search-results").get_by_role(
        "link", name="07a · Assumptions"
    ).first.wait_for()


def test_the_cheat_sheet_prints_on_one_page(page, address):
    page.goto(address + "notebooks/reference/cheat-sheet.html")
    page.evaluate("window.MathJax.startup.promise")
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1


def test_a_prediction_keeps_its_answer_and_drawing_code_is_folded(page, address):
    page.goto(address + "notebooks/01_covariance_and_correlation.html")
    answer = page.get_by_text("161 markets vote")
    assert page.get_by_text("how many will vote").is_visible() and not answer.is_visible()
    assert page.get_by_role("heading", name="Covariance is the average vote").is_visible()
    page.locator("details.answer > summary").first.click()
    assert answer.is_visible() and not page.get_by_text("axvline").first.is_visible()
