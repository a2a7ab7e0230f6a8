"""What nbval cannot see."""

import ast
import difflib
import re
from urllib.parse import unquote

import nbformat
import pytest

from regression_course.blanking import exercise_from
from scripts.as_text import lines_of
from scripts.prose import printed_text, unsupported
from scripts.refresh import execute
from scripts.writing import write_exercise, write_notebook
from tests.support import (
    EXERCISES,
    LABS,
    LESSONS,
    NOTEBOOKS,
    ROOT,
    SOLUTIONS,
    answer_cell,
    code_cells,
    each,
    numbered,
    read,
    run_nbval,
    set_of,
)

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("data/*.md")]
PAGES += ROOT.glob("notebooks/reference/*.md")


@each(LESSONS + SOLUTIONS)
def test_it_was_run_cleanly_from_top_to_bottom(path):
    notebook = read(path)
    nbformat.validate(notebook)
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    assert "widgets" not in notebook.metadata
    for cell in cells:
        ast.parse(cell.source)  # no magics: nbval passes a cell that an unknown one cuts short
        marks = f"{cell.source} {cell.metadata}"
        assert not re.search(r"nbval|pytest_validate|raises.exception", marks, re.I)
        assert not re.search(
            r"/(home|root|tmp|work|Users)/|[A-Z]:\\", marks + printed_text(cell)
        )
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert not any("widget" in kind for kind in output.get("data", {}))


@each(LESSONS + SOLUTIONS)
def test_every_figure_is_described(path):
    outputs = [output for cell in code_cells(read(path)) for output in cell.outputs]
    figures = [output.data for output in outputs if "image/png" in output.get("data", {})]
    assert len(figures) >= (3 if path in LESSONS else 0)
    for figure in figures:
        assert len(figure["text/plain"].split()) >= 8 and "<Figure" not in figure["text/plain"]


@each(LESSONS + SOLUTIONS + EXERCISES + LABS + PAGES)
def test_links_resolve(path):
    if path.suffix == ".md":
        text = path.read_text(encoding="utf-8")
    else:
        text = "\n".join(c.source for c in read(path).cells if c.cell_type == "markdown")
    text = re.sub(r"```.*?```|`[^`]*`|\$[^$]*\$", "", text, flags=re.S)
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (path.parent / unquote(target)).exists(), target


@each(LESSONS[:-1])
def test_each_lesson_leads_to_the_next(path):
    assert LESSONS[LESSONS.index(path) + 1].name in read(path).cells[-1].source


@each(LESSONS)
def test_each_lesson_links_to_the_reference_pages(path):
    text = "".join(cell.source for cell in read(path).cells)
    assert all(f"](reference/{page.name})" in text for page in NOTEBOOKS.glob("reference/*.md"))


def test_a_small_change_is_a_small_diff():
    before, after = read(numbered(LESSONS, "01")), read(numbered(LESSONS, "01"))
    after.cells.insert(2, nbformat.v4.new_code_cell("print(1)"))
    for cell in code_cells(after)[1:]:
        cell.execution_count = (cell.execution_count or 0) + 1
    figure = next(
        o for c in code_cells(after) for o in c.outputs if "image/png" in o.get("data", {})
    )
    figure.data["image/png"] += "redrawn"
    diff = difflib.ndiff(list(lines_of(before)), list(lines_of(after)))
    changed = [line for line in diff if line.startswith(("+", "-"))]
    assert len(changed) == 4 and len("".join(changed)) < 100


@each(LESSONS + SOLUTIONS)
def test_numbers_in_the_prose_agree_with_the_outputs(path):
    assert list(unsupported(read(path))) == []


@pytest.mark.parametrize("changed", ["350.38", "351.39", "-350.39", "350.3"])
def test_a_changed_digit_in_the_prose_is_caught(changed):
    notebook = read(numbered(LESSONS, "01"))
    [cell] = [cell for cell in notebook.cells if "is 350.39 a lot" in cell.source]
    cell.source = cell.source.replace("350.39", changed)
    assert [problem.split()[0] for problem in unsupported(notebook)] == [changed]


def test_a_changed_digit_in_an_output_is_caught(tmp_path):
    notebook = read(numbered(LESSONS, "01"))
    at = next(k for k, cell in enumerate(notebook.cells) if "350.39" in printed_text(cell))
    del notebook.cells[at + 1 :]
    [output] = notebook.cells[at].outputs
    output.text = output.text.replace("350.39", "350.38", 1)
    write_notebook(notebook, tmp_path / "changed.ipynb")
    result = run_nbval(tmp_path / "changed.ipynb")
    assert result.returncode == 1
    assert "1 failed" in result.stdout and "350.38" in result.stdout


@each(SOLUTIONS)
def test_each_answer_is_followed_by_its_check_and_an_explanation(path):
    notebook = read(path)
    for exercise in set_of(path).exercises.values():
        at = notebook.cells.index(answer_cell(notebook, exercise.id))
        check, explanation = notebook.cells[at + 1 : at + 3]
        assert check.source.startswith(f'check("{exercise.id}", {exercise.name})')
        assert printed_text(check).startswith("✓")
        assert explanation.metadata.tags == ["solution"]


@each(SOLUTIONS)
def test_a_solution_has_no_instructions_and_leads_onward(path):
    cells = read(path).cells
    prose = "".join(cell.source for cell in cells)
    assert "replace each" not in prose and f"solutions/{path.name}" not in prose
    blank = exercise_from(read(path), set_of(path)).cells
    assert "replace each" in blank[0].source and f"solutions/{path.name}" in blank[-1].source
    assert all(re.search(r"Next:.*\.ipynb\)", each[-1].source) for each in (cells, blank))


def test_exercises_match_their_solutions():
    assert [read(path) for path in EXERCISES + LABS] == [
        exercise_from(read(p), set_of(p)) for p in SOLUTIONS
    ]


@each(EXERCISES + LABS)
def test_an_exercise_notebook_runs_unanswered(path):
    notebook = read(path)
    execute(notebook, path.parent)
    said = "".join(map(printed_text, code_cells(notebook)))
    assert said.count("Not attempted") == len(set_of(path).exercises)


def test_regenerating_spares_typed_answers(tmp_path):
    solution, target = read(numbered(SOLUTIONS, "01")), tmp_path / "exercise.ipynb"
    write_exercise(solution, set_of(numbered(SOLUTIONS, "01")), target)
    solution.cells[0].source += " Reworded."
    write_exercise(solution, set_of(numbered(SOLUTIONS, "01")), target)
    typed = read(target)
    assert "Reworded." in typed.cells[0].source

    answer_cell(typed, "01-covariance").source = "my answer"
    write_notebook(typed, target)
    with pytest.raises(FileExistsError, match="has been edited"):
        write_exercise(solution, set_of(numbered(SOLUTIONS, "01")), target)
    assert read(target) == typed
