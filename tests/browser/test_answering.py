"""What a reader does on the site with no kernel: move sliders, guess, and choose."""

import io
import re

import numpy as np
import pytest
from PIL import Image

from helpers import check, load_advertising
from helpers.exercises import Choice
from helpers.exercises.sets import course_sets
from regression_course.blanking import folder_of
from tests.support import LESSONS, ROOT, code_cells, each, read

pytestmark = pytest.mark.browser
WITH_SLIDERS = [path for path in LESSONS if "plots.explore(" in path.read_text("utf-8")]


def opened(page, address, path):
    page.goto(address + path.relative_to(ROOT).with_suffix(".html").as_posix())
    page.evaluate("document.querySelectorAll('details.answer').forEach(d => d.open = true)")


def shown(explorer):
    """Wait for the frame that goes with the sliders, and return its pixels."""
    from playwright.sync_api import expect

    setting = "-".join(each.input_value() for each in explorer.get_by_role("slider").all())
    expect(explorer.locator("img")).to_have_attribute("src", re.compile(f"/{setting}.webp$"))
    return pixels(explorer)


def pixels(explorer):
    url = explorer.locator("img").evaluate("image => image.src")
    picture = Image.open(io.BytesIO(explorer.page.request.get(url).body()))
    return np.asarray(picture.convert("L"), dtype=float)


def n_differing(first, second):
    return np.sum(abs(first - second) > 100)


@each(WITH_SLIDERS)
def test_every_slider_works_by_touch_and_by_keyboard(phone, address, path):
    opened(phone, address, path)
    explorers = phone.locator(".explorer").all()
    assert len(explorers) == sum("plots.explore(" in c.source for c in code_cells(read(path)))
    for explorer in explorers:
        still = pixels(explorer)
        for slider in explorer.get_by_role("slider").all():
            start, width = int(slider.input_value()), slider.bounding_box()["width"]
            slider.tap(position={"x": 3, "y": 22})
            assert slider.input_value() == "0"
            slider.tap(position={"x": width - 3, "y": 22})
            last = shown(explorer)
            slider.press("Home")
            assert n_differing(last, shown(explorer)) > 200
            for _ in range(start):
                slider.press("ArrowRight")
        assert n_differing(still, shown(explorer)) < 20  # back where the notebook began


def test_the_sliders_can_meet_lesson_03s_challenge(page, address):
    opened(page, address, ROOT / "notebooks/03_least_squares")
    a, b = (
        np.array(each.evaluate("slider => JSON.parse(slider.dataset.values)"), float)
        for each in page.get_by_role("slider").all()
    )
    ads = load_advertising()
    assert min(((ads["sales"] - i - j * ads["TV"]) ** 2).sum() for i in a for j in b) < 2150


def test_a_frame_that_does_not_arrive_is_not_passed_off_as_the_new_one(page, address):
    opened(page, address, WITH_SLIDERS[0])
    page.route("**/frames/**", lambda route: route.abort())
    page.get_by_role("slider").press("End")
    page.get_by_text("could not be loaded").wait_for()
    page.unroute("**/frames/**")
    page.get_by_role("slider").press("Home")
    shown(page.locator(".explorer"))
    assert not page.get_by_text("could not be loaded").count()


def test_a_guess_opens_the_answer_and_stands_beside_it(phone, address):
    phone.goto(address + "notebooks/01_covariance_and_correlation.html")
    answer = phone.get_by_text("161 markets vote")
    assert phone.get_by_text("how many will vote").is_visible() and not answer.is_visible()
    assert phone.get_by_role("heading", name="Covariance is the average vote").is_visible()
    phone.get_by_label("Your guess").first.fill("<b>150</b>")
    phone.get_by_role("button", name="Find out").first.tap()
    assert answer.is_visible() and phone.get_by_text("You said “<b>150</b>”").is_visible()
    assert not phone.get_by_text("axvline").first.is_visible()


def test_every_prompt_has_a_box_and_something_folded():
    for path in LESSONS:
        html = (ROOT / "site/notebooks" / path.with_suffix(".html").name).read_text("utf-8")
        assert html.count('class="guess"') == path.read_text("utf-8").count("**Predict.**")
        assert "</summary></details>" not in html


@pytest.mark.parametrize("label", [k for k, s in course_sets().items() if s.solutions.exists()])
def test_every_letter_gets_what_check_says(page, address, capsys, label):
    its_set = course_sets()[label]
    opened(page, address, ROOT / "notebooks" / folder_of(its_set) / its_set.solutions.name)
    choices = [each for each in its_set.exercises.values() if isinstance(each, Choice)]
    assert page.locator("form.choice").count() == len(choices)
    for choice in choices:
        form = page.locator(f"form[id='{choice.id}']")
        assert form.get_by_role("radio").count() == len(choice.mistakes) + 1
        for letter in choice.solution, *choice.mistakes:
            form.get_by_role("radio", name=re.compile(rf"^{letter}\.")).check()
            assert form.get_by_role("status").inner_text() == ""
            form.get_by_role("button", name="Check").click()
            check(choice.id, letter)
            said = capsys.readouterr().out.replace("`", "").partition("For a nudge")[0]
            assert form.get_by_role("status").inner_text().split() == said.split()
        form.get_by_role("button", name="Hint").click()
        assert form.locator(".nudge:visible").count() == 1


def test_an_exercise_shows_the_output_that_it_discusses_and_no_answer(page, address):
    page.goto(address + "notebooks/exercises/15_capstone.html")
    outputs = " ".join(page.locator(".cell_output").all_inner_texts())
    assert re.search(r"Test R²: 0\.9\d.*Slope: .*Forecast MAE: \d", outputs, re.S)
    assert "Correct" not in page.locator("article").inner_text()
