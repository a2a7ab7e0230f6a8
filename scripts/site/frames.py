"""Make sliders work with no kernel: run each lesson, and keep a picture of every setting."""

import io
import itertools
import json
import math
import shutil
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any
from unittest import mock

import nbformat
from bs4 import Tag
from PIL import Image

from regression_course.fingerprints import digest
from scripts.site import BUILD, ROOT
from scripts.site.pages import Page
from scripts.site.staging import has_sliders

MOST_FRAMES = 1000  # for one figure
_KEPT = BUILD / "frames"


def _code_of(lesson: Path) -> list[str]:
    """Return a lesson's code, as far as its last sliders."""
    cells = [c for c in nbformat.read(lesson, as_version=4).cells if c.cell_type == "code"]
    end = max(at for at, cell in enumerate(cells) if has_sliders(cell))
    return [cell.source for cell in cells[: end + 1]]


def _record(box: Any, folder: Path) -> list[dict]:
    """Move the notebook's own sliders through every setting, and describe them."""
    *sliders, image = box.children
    about = [
        {"label": s.description, "values": [text for text, _ in s.options], "start": s.index}
        for s in sliders
    ]
    if (count := math.prod(len(each.options) for each in sliders)) > MOST_FRAMES:
        raise ValueError(
            f"{folder} would need {count} pictures, and the limit is {MOST_FRAMES}. Give its "
            "sliders fewer values."
        )
    folder.mkdir(parents=True)
    for setting in itertools.product(*(range(len(each.options)) for each in sliders)):
        for slider, index in zip(sliders, setting):
            slider.index = index
        if box.children[-1] is not image:
            raise ValueError(f"{folder} fails at {setting}: {box.children[-1].value}")
        name = "-".join(map(str, setting))
        Image.open(io.BytesIO(image.value)).save(folder / f"{name}.webp", quality=80, method=2)
    return about


def render(lesson: Path, folder: Path) -> None:
    """Write a folder of frames for each of a lesson's explorers, and last, sliders.json."""
    import ipywidgets
    import matplotlib.pyplot as plt

    from helpers import plots

    plt.switch_backend("agg")
    shutil.rmtree(folder, ignore_errors=True)
    explorers: list[list[dict]] = []
    variables = {"__name__": "__main__"}
    for source in _code_of(lesson):
        boxes: list[Any] = []

        def new_box(children: list, make: Any = ipywidgets.VBox, made: list = boxes) -> Any:
            made.append(make(children))
            return made[-1]

        with (
            mock.patch.object(ipywidgets, "VBox", new_box),
            mock.patch.object(plots, "show", lambda _description: plt.close()),
            redirect_stdout(io.StringIO()),
        ):
            exec(source, variables)
        for box in boxes:  # now, while the variables that it draws from are as it left them
            explorers.append(_record(box, folder / str(len(explorers))))
    (folder / "sliders.json").write_text(json.dumps(explorers), encoding="utf-8")


def _rendered(lessons: list[Path]) -> dict[Path, Path]:
    """Return each lesson's folder of frames. They are kept until what made them changes."""
    makers = [Path(__file__), ROOT / "requirements.txt", *sorted(ROOT.glob("data/*.csv"))]
    makers += [p for p in sorted(ROOT.glob("helpers/**/*.py")) if "exercises" not in p.parts]
    version = digest(b"".join(path.read_bytes() for path in makers))
    folders = {
        path: _KEPT / f"{path.stem}-{digest(f'{version}{_code_of(path)}'.encode())[:8]}"
        for path in lessons
    }
    for stale in {*_KEPT.glob("*")} - {*folders.values()}:
        shutil.rmtree(stale)
    due = [path for path in lessons if not (folders[path] / "sliders.json").exists()]
    if due:
        print(f"Drawing every slider setting of {len(due)} lesson(s).", flush=True)
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        list(pool.map(render, due, map(folders.get, due)))
    return folders


def _control(page: Page, slider: dict) -> Tag:
    values, start = slider["values"], slider["start"]
    track = page.new(
        "input",
        type="range",
        min="0",
        max=str(len(values) - 1),
        value=str(start),
        autocomplete="off",
        aria_label=slider["label"],
        aria_valuetext=values[start],
        data_values=json.dumps(values),
    )
    name, value = page.new("span", slider["label"]), page.new("span", values[start])
    return page.new("label", name, track, value, class_="slider")


def add_sliders(pages: dict[str, Page], target: Path) -> None:
    """Put sliders above each explorer's picture, and copy their frames to ``target``."""
    lessons = {
        ROOT / Path(path).with_suffix(".ipynb"): page
        for path, page in pages.items()
        if page.article.select_one(".tag_explorer")
    }
    for lesson, folder in _rendered(list(lessons)).items():
        page = lessons[lesson]
        shutil.copytree(folder, target / folder.name)
        explorers = json.loads((folder / "sliders.json").read_bytes())
        figures = page.article.select(".tag_explorer button.enlarge")
        for number, (figure, sliders) in enumerate(zip(figures, explorers, strict=True)):
            frames = page.way_to(f"{target.name}/{folder.name}/{number}")
            explorer = figure.wrap(page.new("div", class_="explorer", data_frames=frames))
            explorer.insert(0, *(_control(page, each) for each in sliders))
            explorer.append(page.new("p", role="status"))
