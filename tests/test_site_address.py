"""Where the site says that the course can be run, and what its download holds."""

import subprocess
import zipfile

import pytest
from bs4 import BeautifulSoup

from scripts.site.pages import Page
from scripts.site.running import repository, ways_to_run, write_download


@pytest.fixture
def git(tmp_path, monkeypatch):
    for name in "GITHUB_REPOSITORY", "GITHUB_SERVER_URL":
        monkeypatch.delenv(name, raising=False)

    def run(*words):
        subprocess.run(["git", "-C", tmp_path, *words], check=True, capture_output=True)

    run("init")
    return run


@pytest.mark.parametrize(
    ("remote", "expected"),
    [
        ("https://github.com/OWNER/a.course", "OWNER/a.course"),
        ("https://user:secret@github.com/OWNER/course.git/", "OWNER/course"),
        ("git@github.com:OWNER/course.git", "OWNER/course"),
        ("ssh://git@github.com/OWNER/course.git", "OWNER/course"),
        ("https://example.org/github.com/OWNER/course", ""),
        ("../course", ""),
    ],
)
def test_the_address_comes_from_the_remote(git, tmp_path, remote, expected):
    assert repository(tmp_path) == ""
    git("remote", "add", "origin", remote)
    assert repository(tmp_path) == expected


def test_githubs_environment_comes_first(git, tmp_path, monkeypatch):
    git("remote", "add", "origin", "git@github.com:OWNER/course.git")
    monkeypatch.setenv("GITHUB_REPOSITORY", "FORK/course")
    assert repository(tmp_path) == "FORK/course"


def test_binder_opens_the_pages_own_notebook_and_is_left_out_with_no_address(tmp_path):
    page = Page(tmp_path, "notebooks/labs/lab1_geyser.html", BeautifulSoup("", "html.parser"))
    links = [a["href"] for a in ways_to_run(page, "OWNER/course", 1).select("a")]
    assert links[:2] == [
        "https://mybinder.org/v2/gh/OWNER/course/HEAD"
        "?urlpath=lab/tree/notebooks/labs/lab1_geyser.ipynb",
        "../../regression-course.zip",
    ]
    assert "http" not in str(ways_to_run(page, "", 1))


def test_the_download_leaves_out_what_git_does_not_track(git, tmp_path):
    for name in "lesson é.ipynb", "exam.ipynb":
        (tmp_path / name).touch()
    with pytest.raises(FileNotFoundError, match="clone"):
        write_download(tmp_path, tmp_path / "course.zip")
    git("add", "lesson é.ipynb")
    write_download(tmp_path, tmp_path / "course.zip")
    assert zipfile.ZipFile(tmp_path / "course.zip").namelist() == ["course/lesson é.ipynb"]
