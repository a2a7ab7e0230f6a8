import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from regression_course import starting
from regression_course.cli import main
from tests.command.grading.classroom import by_student, grade, hand_in
from tests.support import EXERCISES, LESSONS, NOTEBOOKS, numbered, read


def lesson(*sources):
    return new_notebook(
        cells=[new_markdown_cell("# A lesson\nText."), *map(new_code_cell, sources)]
    )


def run_and_save(path):
    notebook = read(path)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.execution_count, cell.outputs = 99, [new_output("stream", text="mine")]
    notebook.cells.append(new_code_cell(""))  # Shift+Enter on the last cell adds one
    notebook.metadata.language_info = {"name": "python", "version": "3.13"}
    path.write_bytes(nbformat.writes(notebook).replace("\n", "\r\n").encode())


@pytest.fixture
def start(tmp_path, capsys):
    def start():
        assert main(["start", str(tmp_path / "work"), "--no-lab"]) == 0
        return capsys.readouterr().out.splitlines()

    return start


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Publish a version of a course that has one lesson and a glossary."""
    monkeypatch.setattr(starting, "NOTEBOOKS", tmp_path / "course")

    def release(source):
        hand_in(tmp_path / "course/reference/glossary.md", f"# Glossary\n{source}\n".encode())
        return hand_in(tmp_path / "course/a.ipynb", lesson(source)).read_bytes()

    return release


def sources(tmp_path):
    return {path.name: read(path).cells[1].source for path in tmp_path.glob("work/*.ipynb")}


def test_the_whole_course_comes_along_and_what_is_deleted_comes_back(start, tmp_path):
    start()
    for path in [*LESSONS, *EXERCISES, *NOTEBOOKS.glob("reference/*.md")]:
        assert (
            tmp_path / "work" / path.relative_to(NOTEBOOKS)
        ).read_bytes() == path.read_bytes()
    (tmp_path / "work" / numbered(LESSONS, "01").name).unlink()
    assert start() == [f"{tmp_path / 'work'}: new files: 1. Updated: nothing."]


def test_what_was_only_run_is_updated_once_there_is_news(release, start, tmp_path):
    release("one")
    start()
    run_and_save(mine := tmp_path / "work/a.ipynb")
    saved = mine.read_bytes()
    assert "Updated: nothing" in start()[0] and mine.read_bytes() == saved
    newest = release("two")
    assert (
        "Updated: a.ipynb, reference/glossary.md." in start()[0] and mine.read_bytes() == newest
    )
    assert "two" in (tmp_path / "work/reference/glossary.md").read_text(encoding="utf-8")

    mine.write_bytes(saved)  # as a JupyterLab that was still open would
    assert "Updated: a.ipynb." in start()[0] and mine.read_bytes() == newest


def test_a_folder_copied_without_its_record_keeps_its_outputs(release, start, tmp_path):
    release("one")
    start()
    run_and_save(tmp_path / "work/a.ipynb")
    (tmp_path / "work" / starting.RECORD).unlink()
    assert all("Updated: nothing" in start()[0] for _ in range(2))


def test_a_tag_is_an_edit(release, start, tmp_path):
    release("one")
    start()
    tagged = lesson("one")
    tagged.cells[1].metadata.tags = ["revisit"]
    hand_in(tmp_path / "work/a.ipynb", tagged)
    release("two")
    start()
    assert sources(tmp_path) == {"a.ipynb": "one", "a.updated.ipynb": "two"}


def test_a_correction_to_the_outputs_alone_arrives(release, start, tmp_path):
    release("one")
    start()
    run_and_save(ours := tmp_path / "course/a.ipynb")
    start()
    assert (tmp_path / "work/a.ipynb").read_bytes() == ours.read_bytes()


def test_an_edited_notebook_is_never_touched(release, start, tmp_path):
    release("one")
    start()
    hand_in(tmp_path / "work/a.ipynb", lesson("mine"))
    assert len(start()) == 1 and sources(tmp_path) == {"a.ipynb": "mine"}

    for version in "two", "three":
        release(version)
        assert start()[1:] == ["Kept your a.ipynb. Its new version is a.updated.ipynb."]
        assert sources(tmp_path) == {"a.ipynb": "mine", "a.updated.ipynb": version}
        assert len(start()) == 1

    hand_in(tmp_path / "work/a.updated.ipynb", lesson("mine too"))
    release("four")
    start()
    assert sources(tmp_path) == {
        "a.ipynb": "mine",
        "a.updated.ipynb": "mine too",
        "a.updated2.ipynb": "four",
    }


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b'{"cells": [3]}', b"\xff my notes"])
@pytest.mark.parametrize("name", ["a.ipynb", "reference/glossary.md", starting.RECORD])
def test_damage_loses_nothing(release, start, tmp_path, name, content):
    release("one")
    start()
    damaged = hand_in(tmp_path / "work" / name, content)
    release("two")
    start()
    assert "two" in [read(p).cells[1].source for p in tmp_path.glob("work/a*") if p != damaged]
    assert name == starting.RECORD or damaged.read_bytes() == content


def test_a_copy_of_the_first_release_is_brought_up_to_date_and_still_grades(
    first_release, start, tmp_path
):
    run_and_save(first_release / numbered(LESSONS, "01").name)
    notes = read(first_release / LESSONS[2].name)
    notes.cells.append(new_markdown_cell("My notes."))
    edited = hand_in(first_release / LESSONS[2].name, notes).read_bytes()
    answered = first_release / "exercises" / numbered(EXERCISES, "01").name
    shutil.copy(first_release / "solutions" / answered.name, answered)
    answers = answered.read_bytes()

    assert LESSONS[2].name in "".join(start()[1:])
    for path in LESSONS:
        expected = edited if path == LESSONS[2] else path.read_bytes()
        assert (first_release / path.name).read_bytes() == expected
    assert answered.read_bytes() == answers

    shutil.copy(numbered(EXERCISES, "01"), answered.with_suffix(".updated.ipynb"))
    said = grade(first_release, "--out", tmp_path / "out").stdout
    assert "Lesson 01  [####] 4 of 4" in said and "Worth a look" not in said
    assert list(by_student(tmp_path / "out")) == ["work"]


def test_the_first_releases_record_is_true(first_release):
    record = json.loads(starting._FIRST_RELEASE.read_bytes())
    assert {name: entry["typed"] for name, entry in record.items()} == {
        path.relative_to(first_release).as_posix(): [starting.typed_in(path)]
        for path in first_release.rglob("*.ipynb")
    }


def test_the_courses_own_folder_is_left_alone(release, tmp_path):
    release("one")
    starting.bring_up_to_date(tmp_path / "course")
    assert not (tmp_path / "course" / starting.RECORD).exists()


def test_a_file_in_the_way_is_named(tmp_path, capsys):
    (tmp_path / "notes").write_bytes(b"mine")
    assert main(["start", str(tmp_path / "notes"), "--no-lab"]) == 2
    assert "is a file" in capsys.readouterr().err
