"""A learner's first quarter of an hour, in a real JupyterLab."""

import json
import os
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import psutil
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from regression_course.cli import main
from scripts.refresh import METADATA
from tests.capstone import worlds
from tests.support import answer_cell, read

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    (home / "jupyter_server_config.json").write_text('{"ServerApp": {"open_browser": false}}')
    settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
    settings.mkdir(parents=True)
    (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    process = subprocess.Popen(
        [
            sys.executable,
            "-c",
            "from regression_course.cli import main; main()",
            "start",
            home / "é 1",
        ],
        env=os.environ
        | dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"], str(home)),
    )
    try:
        for _ in range(120):
            time.sleep(0.5)
            if list(home.glob("jpserver-*-open.html")):
                break
        [info] = home.glob("jpserver-*.json")
        yield json.loads(info.read_text())
    finally:
        process.terminate()
        process.wait(30)


def open_notebook(page, server, path=""):
    page.goto(f"{server['url']}{path}?token={server['token']}")
    page.locator(".jp-NotebookPanel:visible .jp-Cell").first.wait_for()
    page.get_by_text("| Idle").wait_for()


def menu(page, top, *items):
    page.locator(".lm-MenuBar").get_by_text(top, exact=True).click()
    for item in items:
        page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def test_the_server_is_private(server):
    listening = psutil.Process(server["pid"]).net_connections()
    assert {c.laddr.ip for c in listening if c.status == "LISTEN"} == {"127.0.0.1"}
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.urlopen(server["url"] + "api/contents")


def test_lesson_00_opens_runs_and_its_slider_redraws(page, server, tmp_path):
    from playwright.sync_api import expect

    open_notebook(page, server)
    expect(page.locator(".jp-Notebook h1").first).to_contain_text("00 · Start here")
    menu(page, "Run", "Run All Cells")
    handle, image = page.locator(".noUi-handle"), page.locator("img.widget-image")
    handle.wait_for(state="attached")
    page.get_by_text("| Idle").wait_for()
    page.locator(".jp-Cell", has=handle).evaluate("cell => cell.scrollIntoView()")
    before = image.screenshot()
    source = image.get_attribute("src")
    handle.press("ArrowRight")
    expect(image).not_to_have_attribute("src", source)
    assert image.screenshot() != before
    assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    page.screenshot(path=tmp_path / "light.png")

    menu(page, "Settings", "Theme", "JupyterLab Dark")
    page.locator("body[data-jp-theme-light=false]").wait_for(state="attached")
    page.locator("#jupyterlab-splash").wait_for(state="detached")
    page.screenshot(path=tmp_path / "dark.png")


EXPLORER = """from helpers import plots
def draw(ax, k):
    ax.plot([0, 1], [0, 1 / k])
plots.explore(draw, "A line.", k=plots.slider("k", [2, 1, 0], start=1))"""


def run_explorer(page, server, name):
    notebook = new_notebook(cells=[new_code_cell(EXPLORER)], metadata=METADATA)
    nbformat.write(notebook, Path(server["root_dir"], f"{name}.ipynb"))
    open_notebook(page, server, f"lab/workspaces/{name}/tree/{name}.ipynb")
    menu(page, "Run", "Run All Cells")
    page.locator("img.widget-image").wait_for()


def test_a_saved_slider_reopens_as_its_picture(page, server, tmp_path):
    from playwright.sync_api import expect

    run_explorer(page, server, "saved")
    page.keyboard.press("ControlOrMeta+S")
    page.get_by_text("Saving completed").wait_for()
    expect(page.locator(".noUi-handle")).to_be_visible()  # saving leaves the live one alone
    menu(page, "Kernel", "Restart Kernel…")
    page.locator(".jp-Dialog").get_by_text("Restart", exact=True).click()
    page.wait_for_timeout(3000)
    open_notebook(page, server, "lab/workspaces/saved/tree/saved.ipynb")
    picture = page.locator(".jp-RenderedImage img")
    expect(picture).to_be_visible()
    assert picture.evaluate("image => [image.width, image.naturalWidth]") == [700, 1400]
    assert page.get_by_text("Error displaying widget").count() == 0
    menu(page, "Run", "Run All Cells")
    expect(page.locator(".noUi-handle")).to_be_visible()


def test_an_error_in_drawing_takes_the_place_of_the_figure(page, server):
    from playwright.sync_api import expect

    run_explorer(page, server, "failing")
    error, image = page.get_by_text("ZeroDivisionError"), page.locator("img.widget-image")
    page.locator(".noUi-handle").press("ArrowRight")
    expect(error).to_be_visible()
    expect(image).to_have_count(0)
    page.locator(".noUi-handle").press("ArrowLeft")
    expect(image).to_be_visible()
    expect(error).to_have_count(0)


def test_a_prediction_keeps_its_answer_until_it_is_asked_for(page, server, tmp_path):
    from playwright.sync_api import expect

    page.set_viewport_size({"width": 1100, "height": 6000})
    open_notebook(page, server, "lab/workspaces/5/tree/01_covariance_and_correlation.ipynb")
    first, second = page.get_by_text("161 markets vote"), page.get_by_text("350,390.19")
    prompt = page.locator("blockquote", has_text="how many will vote")
    expect(prompt).to_be_visible()
    menu(page, "Run", "Run All Cells")
    page.locator(".noUi-handle").wait_for(state="attached")
    page.get_by_text("| Idle").wait_for()
    page.screenshot(path=tmp_path / "folded.png")
    expect(first).to_be_hidden()
    expect(second).to_be_hidden()

    prompt.click()
    page.keyboard.press("Shift+Enter")
    expect(first).to_be_visible()
    page.locator(".jp-Cell", has_text="What covariance does she get").get_by_text(
        "hidden"
    ).click()
    expect(second).to_be_visible()
    expect(page.get_by_text("ax.axvline").first).to_be_hidden()
    page.screenshot(path=tmp_path / "opened.png")


def test_the_reference_pages_open_rendered_from_a_lesson(page, server, tmp_path):
    open_notebook(page, server, "lab/workspaces/4/tree/00_start_here.ipynb")
    for link, title in (
        ("glossary", "Glossary"),
        ("cheat sheet", "Cheat sheet"),
        ("notes on the data", "Data"),
    ):
        page.locator(".lm-TabBar-tab", has_text="00_start_here").click()
        anchor = page.locator(".jp-NotebookPanel a", has_text=link).first
        page.locator(".jp-NotebookPanel .jp-WindowedPanel-outer").evaluate(
            "panel => panel.scrollTo(0, panel.scrollHeight)"
        )
        anchor.click()
        page.locator(".jp-MarkdownViewer:visible h1", has_text=title).wait_for()
        page.screenshot(path=tmp_path / f"{title}.png")


def test_an_exercise_answers_back(page, server, tmp_path):
    open_notebook(
        page, server, "lab/workspaces/2/tree/exercises/01_covariance_and_correlation.ipynb"
    )
    notebook = page.locator(".jp-NotebookPanel:visible")
    menu(page, "Run", "Run All Cells")
    notebook.get_by_text("Not attempted yet").first.wait_for(state="attached")
    page.get_by_text("| Idle").wait_for()
    for ddof, feedback in [(0, "This is what dividing by n gives"), (1, "✓ Correct.")]:
        cell = notebook.locator(".jp-CodeCell", has_text="def covariance")
        cell.evaluate("cell => cell.scrollIntoView()")
        cell.locator(".cm-content").click()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.insert_text(
            f"def covariance(x, y): return np.cov(x, y, ddof={ddof})[0, 1]"
        )
        page.keyboard.press("Shift+Enter")
        page.keyboard.press("Shift+Enter")
        notebook.get_by_text(feedback).wait_for()
        page.screenshot(path=tmp_path / f"ddof{ddof}.png")


def test_an_uploaded_table_ends_in_predictions_and_a_report(page, server, tmp_path):
    table, new = worlds.shops(np.random.default_rng(0))
    table.rename(columns={"y": "売上 ($)"}).to_csv(
        tmp_path / "my shops.csv", index=False, sep=";"
    )
    new.drop(columns="y").head(20).to_csv(tmp_path / "next week.csv", index=False)
    open_notebook(page, server, "lab/workspaces/3/tree/15_capstone.ipynb")
    with page.expect_file_chooser() as chooser:
        page.locator(".jp-FileBrowser [title='Upload Files']").first.click()
    chooser.value.set_files(list(tmp_path.glob("*.csv")))
    for name in "my shops.csv", "next week.csv":
        page.locator(".jp-DirListing-item", has_text=name).wait_for()

    notebook = page.locator(".jp-NotebookPanel:visible")
    cell = notebook.locator(".jp-CodeCell", has_text="# the column to predict")
    cell.evaluate("cell => cell.scrollIntoView()")
    cell.locator(".cm-content").click()
    page.keyboard.press("ControlOrMeta+End")
    page.keyboard.insert_text(
        '\nDATA, TARGET, NEW = "my shops.csv", "売上 ($)", "next week.csv"'
    )
    menu(page, "Run", "Run All Cells")
    out = Path(server["root_dir"], "results", "my_shops-売上")
    for _ in range(180):
        if (out / "report.html").exists():
            break
        page.wait_for_timeout(500)
    assert notebook.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0
    predicted = pd.read_csv(out / "predictions.csv")["prediction"]
    assert (predicted - new["y"].head(20)).abs().mean() < 45
    page.screenshot(path=tmp_path / "lab.png")

    page.goto((out / "report.html").as_uri())
    assert page.locator("h1").inner_text() == "Predicting 売上 ($)"
    assert (
        page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 2
    )
    page.screenshot(path=tmp_path / "report.png", full_page=True)


def test_a_handout_checks_a_plot_and_names_a_slip_on_the_students_own_sample(
    page, server, tmp_path
):
    from playwright.sync_api import expect

    (roster := tmp_path / "roster.csv").write_text("id,name\n7,Ann Lee\n")
    out = Path(server["root_dir"], "assigned")
    assert main(["assign", "lab1", "--roster", str(roster), "--out", str(out)]) == 0
    notebook = read(path := out / "handouts/7/lab1_geyser.ipynb")
    answer_cell(
        notebook, "lab1-r-among-long"
    ).source = "r_among_long = 0.373"  # not this sample's
    answer_cell(notebook, "lab1-line-miss").source = (
        "his = geyser['wait'] - tidy_fit.predict(geyser['duration'].to_numpy())\n"
        "line_miss = his.abs().mean(), fit.resid.abs().sum()"
    )
    answer_cell(notebook, "lab1-board-plot").source = (
        "board_plot = plots.scatter(fit.fittedvalues, geyser['wait'])\n"
        "plots.line(0, 1, ax=board_plot).set(xlabel='Posted', ylabel='Actual');"
    )
    nbformat.write(notebook, path)
    page.set_viewport_size({"width": 1100, "height": 6000})
    open_notebook(page, server, f"lab/workspaces/lab/tree/assigned/handouts/7/{path.name}")
    menu(page, "Run", "Run All Cells")
    for words in "0.373 is not right", "sum` adds up", "✓ Correct. Points below the line":
        expect(page.locator(".jp-OutputArea").get_by_text(words)).to_be_visible(timeout=60_000)
    page.screenshot(path=tmp_path / "handout.png")
