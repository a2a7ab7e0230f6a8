"""What a reader does on the site: find the way, look things up, and see what is wide."""

import os
import subprocess
import sys
import zipfile

import pytest

pytestmark = pytest.mark.browser
LESSON = "notebooks/01_covariance_and_correlation.html"


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    return expect


def test_the_menu_and_the_contents_open_on_a_tap(phone, address, expect):
    phone.goto(address + LESSON)
    phone.locator(".primary-toggle:visible").tap()
    phone.locator("dialog[open]").get_by_role("link", name="03 · Least squares").first.tap()
    phone.wait_for_url("**/03_least_squares.html")
    phone.locator(".secondary-toggle:visible").tap()
    phone.locator("dialog[open]").get_by_role("link", name="The bottom of the bowl").tap()
    expect(phone.locator("dialog[open]")).to_have_count(0)
    expect(phone.get_by_role("heading", name="The bottom of the bowl")).to_be_in_viewport()


@pytest.mark.parametrize("toggle", ["primary", "secondary"])
def test_they_open_by_keyboard_in_a_narrow_window(page, address, expect, toggle):
    page.set_viewport_size({"width": 900, "height": 800})
    page.goto(address + LESSON)
    for _ in range(12):
        page.keyboard.press("Tab")
        if page.locator(f".{toggle}-toggle:focus").count():
            break
    page.keyboard.press("Enter")
    expect(page.locator("dialog[open]").get_by_role("link").last).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_tables_numbers_stand_apart(phone, address):
    phone.goto(address + "notebooks/00_start_here.html")
    edges = """cell => {
        const words = document.createRange();
        words.selectNodeContents(cell);
        return words.getBoundingClientRect().toJSON();
    }"""
    first, second = (
        phone.get_by_role("cell", name=n).evaluate(edges) for n in ("230.1", "37.8")
    )
    assert second["left"] - first["right"] > 10


@pytest.mark.parametrize(
    ("query", "lesson", "section"),
    [
        ("p-value", "06", "Reading the table"),
        ("p values", "06", "Reading the table"),
        ("Cook's distance", "07b", "One row in charge"),
        ("multicollinearity", "07b", "What collinearity damages"),
        ("R2", "03", "Small compared with what?"),
        ("r-squared", "03", "Small compared with what?"),
        ("regularisation", "11", "11 · Ridge, lasso and elastic net"),
        ("heteroskedasticity", "07a", "Clause 2"),
        ("dummy variable", "06", "A predictor that isn’t a number"),
        ("Anscombe statistician", "01", "The first way to be fooled"),  # not in the glossary
        ("seat belts", "18", "Rows in time"),
    ],
)
def test_search_lands_on_the_section(phone, address, expect, query, lesson, section):
    phone.goto(address + LESSON)
    phone.locator(".search-button:visible").tap()
    phone.keyboard.type(query)
    phone.keyboard.press("Enter")
    phone.locator("#found a").first.tap()
    phone.wait_for_url(f"**/notebooks/{lesson}_*")
    expect(phone.get_by_role("heading", name=section)).to_be_in_viewport()


@pytest.mark.parametrize("query", ["install", "how to run"])
def test_search_says_how_to_run_the_course(page, address, query):
    page.goto(f"{address}search.html?q={query}")
    assert "install.html" in page.locator("#found a").first.get_attribute("href")


def test_what_was_searched_for_is_not_left_folded(page, address, expect):
    page.goto(address + "search.html?q=Cook's distance")
    page.locator("#found a").first.click()
    expect(
        page.locator("#one-row-in-charge").get_by_text("Cook’s distance").first
    ).to_be_visible()


def test_search_follows_typing_and_treats_it_as_text(page, address, expect):
    page.goto(address + "search.html")
    field = page.locator(".bd-search-container input")
    field.fill("slope")
    expect(page.locator("#found li")).to_have_count(8)
    page.get_by_role("button", name="More results").click()
    expect(page.locator("#found li")).to_have_count(16)
    assert not page.locator("#found a[href*=solutions]").count()
    field.fill("<qqzzxx>")
    expect(page.locator("#search-status")).to_have_text("Nothing was found for “<qqzzxx>”.")


def test_terms_lessons_and_names_are_links(page, address, expect):
    lesson = address + "notebooks/06b_matrices.html"
    page.goto(lesson)
    page.locator("a.term", has_text="residual").first.click()
    expect(page.locator("tr:target")).to_contain_text("Actual minus predicted")
    expect(page.locator("tr:target")).to_be_in_viewport()
    page.locator("tr:target a").last.click()
    expect(page.get_by_role("heading", name="Residuals: what the line")).to_be_in_viewport()
    page.goto(lesson)
    page.locator("article").get_by_role("link", name="lesson 04").first.click()
    page.wait_for_url("**/04_gradient_descent.html")
    page.goto(address + "notebooks/02_simple_regression.html#tilt-the-line")
    page.locator("a.name:visible", has_text="fit_ols").first.click()
    expect(page.locator("dt:target")).to_contain_text("fit_ols")


def test_each_attribute_has_its_own_entry(page, address):
    page.goto(address + "reference.html")
    entries = page.locator("[id='helpers.OLSFit'] + dd li").all_inner_texts()
    said = {entry.split()[0]: entry for entry in entries}
    assert "standard errors" in said["bse"] and "standard" not in said["params"]
    assert len(said) == 9


def test_a_figure_enlarges_on_a_tap(phone, address, expect):
    phone.goto(address + "notebooks/02_simple_regression.html")
    phone.locator("article img:visible").first.tap()
    large = phone.locator("dialog[open] img")
    assert large.bounding_box()["width"] > 700 and large.bounding_box()["x"] >= 0
    phone.get_by_role("button", name="Close").tap()
    expect(large).to_have_count(0)
    phone.wait_for_function("history.state === null")
    phone.locator("article img:visible").first.tap()
    phone.go_back()
    expect(large).to_have_count(0)
    assert "02_simple" in phone.url


@pytest.mark.parametrize("lesson", ["06_multiple_regression", "11_regularization"])
def test_whatever_is_wide_scrolls_to_its_end(phone, address, lesson):
    phone.goto(f"{address}notebooks/{lesson}.html")
    phone.evaluate("document.querySelectorAll('details.answer').forEach(d => d.open = true)")
    ends = phone.evaluate("""() => {
        const kinds = "article :is(table, pre > span, .katex-html > span)";
        const wide = [...document.querySelectorAll(kinds)];
        return wide.filter(e => e.getBoundingClientRect().right > innerWidth).map(e => {
            for (let box = e; box.tagName != "ARTICLE"; box = box.parentElement) {
                if (getComputedStyle(box).overflowX == "auto") box.scrollLeft = 1e5;
            }
            return e.getBoundingClientRect().right;
        });
    }""")
    assert ends and max(ends) <= 390 == phone.evaluate("document.documentElement.scrollWidth")


def test_the_download_works_alone(page, address, tmp_path):
    page.goto(address + LESSON)
    with page.expect_download() as download:
        page.get_by_role("link", name="download the course").click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    course = tmp_path / "regression-course"
    code = (
        "import helpers, pathlib; from regression_course.cli import main\n"
        "assert helpers.data_file('ames.csv').is_relative_to(pathlib.Path.cwd())\n"
        "main(['start', 'work', '--no-lab'])"
    )
    env = os.environ | {"PYTHONPATH": str(course)}
    subprocess.run([sys.executable, "-c", code], cwd=course, env=env, check=True)
    assert (course / "work/labs/lab1_geyser.ipynb").exists() and (course / "Makefile").exists()
