"""Let a reader answer on the page: the "Predict" prompts, and the lettered questions."""

import io
import re
from contextlib import redirect_stdout
from itertools import takewhile

from bs4 import Tag

from helpers.exercises import Choice, check, find
from scripts.site.pages import Page

_ANSWER = "tag_answer-"


def add_predictions(page: Page) -> None:
    """Give each prompt a box for the guess, and fold away the rest of its section."""
    for prompt in page.article.select("blockquote"):
        if not prompt.get_text().strip().startswith("Predict."):
            continue
        rest = list(takewhile(lambda tag: tag.name != "section", prompt.find_next_siblings()))
        guess = page.new(
            "label", "Your guess", page.new("input", type="text", autocomplete="off")
        )
        prompt.append(page.new("form", guess, page.new("button", "Find out"), class_="guess"))
        fold = page.new(
            "details",
            page.new("summary", "What happens, and the rest of this section"),
            *rest,
            class_="answer",
        )
        prompt.insert_after(fold)


def _said_by_check(exercise_id: str, letter: str) -> str:
    with redirect_stdout(io.StringIO()) as said:
        check(exercise_id, letter)
    return " ".join(said.getvalue().partition("For a nudge")[0].split())


def _with_code(page: Page, text: str) -> list[Tag | str]:
    return [
        page.new("code", part) if at % 2 else part for at, part in enumerate(text.split("`"))
    ]


def _form(page: Page, exercise: Choice, options: Tag) -> Tag:
    choices = page.new("fieldset", page.new("legend", "Choose one"))
    said = page.new("div", role="status", class_="feedback")
    for option in options.select("li > p"):
        letter = re.split(r"\W", option.get_text())[0]
        button = page.new("input", type="radio", name="letter", value=letter, required="")
        choices.append(page.new("label", button, page.new("span", *option.contents)))
        message = _with_code(page, _said_by_check(exercise.id, letter))
        said.append(page.new("p", *message, data_letter=letter, hidden=""))
    for number, hint in enumerate(exercise.hints, start=1):
        words = _with_code(page, f"Hint {number} of {len(exercise.hints)}: {hint}")
        said.append(page.new("p", *words, class_="nudge", hidden=""))
    buttons = [page.new("button", "Check")]
    buttons += [page.new("button", "Hint", type="button")] if exercise.hints else []
    return page.new("form", choices, *buttons, said, class_="choice", id=exercise.id)


def add_choices(page: Page) -> None:
    """Replace a lettered question's options, answer cell and check by a form."""
    if not page.path.startswith(("notebooks/exercises/", "notebooks/labs/")):
        return
    for cell in page.article.select(f"div.cell[class*={_ANSWER}]"):
        [tag] = [name for name in cell.get_attribute_list("class") if name.startswith(_ANSWER)]
        if isinstance(exercise := find(tag.removeprefix(_ANSWER)), Choice):
            options, its_check = cell.find_previous_sibling("ul"), cell.find_next_sibling()
            if not (options and its_check):
                raise ValueError(
                    f"{exercise.id} needs a list of options above, and a check below."
                )
            cell.replace_with(_form(page, exercise, options))
            options.decompose()
            its_check.decompose()
