"""`assign` hands out a set with a sample for each student, and `grade` takes it back."""

import json
import os
import shutil

import nbformat
import pandas as pd
import pytest

from helpers import check
from regression_course.cli import main
from scripts.prose import printed_text
from scripts.refresh import execute
from tests.command.grading.classroom import by_student, grade_here, hand_in, rows, totals
from tests.support import LABS, ROOT, SOLUTIONS, answer_cell, code_cells, numbered, read

ROSTER = "id,name\n101,Ann Lee\n102,Bo Ek\n103,Cy Du\n"
TYPED = "lab1-r-among-long"  # the third step
LAB, TABLE, QUIZ = "lab1_geyser.ipynb", "lab1_geyser.csv", "quiz1_trees.ipynb"


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path / "roster.csv", ROSTER)
    shutil.copytree(ROOT / "examples/quiz1", "quiz")
    return tmp_path


def assign(name="lab1", out="out"):
    return main(["assign", name, "--roster", "roster.csv", "--out", out])


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def filled_in(handout, solution):
    notebook = read(handout)
    for cell in code_cells(read(solution)):
        for tag in cell.metadata.get("tags", [])[:1]:
            answer_cell(notebook, tag.removeprefix("answer-")).source = cell.source
    return notebook


def typed(folder, sample_of):
    """Return a handout with one answer: a number that is typed in from some sample."""
    notebook = read(folder / "out/handouts/101" / LAB)
    long_ones = pd.read_csv(folder / "out/handouts" / sample_of / TABLE).query("duration > 3")
    answer_cell(notebook, TYPED).source = f"r_among_long = {long_ones.corr().iloc[0, 1]}"
    return notebook


def shown(notebook, folder):
    execute(notebook, folder)
    return "".join(map(printed_text, code_cells(notebook)))


def test_a_lab_goes_out_is_answered_in_its_folder_and_comes_back(here):
    assert assign() == 0
    own = here / "out/handouts/101"
    assert sorted(path.name for path in own.iterdir()) == [TABLE, LAB]
    nbformat.validate(read(own / LAB))
    assert "../" not in (own / LAB).read_text(encoding="utf-8")
    answered = filled_in(own / LAB, numbered(SOLUTIONS, "lab1"))
    assert shown(answered, own).count("✓") == 9
    hand_in(own / LAB, answered)
    assert grade_here("out/handouts", "--set", "out") == 0
    assert totals(here / "grades") == {"Ann Lee": 9, "Bo Ek": 0, "Cy Du": 0}
    assert by_student(here / "grades")["Ann Lee"][-1] == "not_attempted"
    assert rows(here / "grades/upload.csv")[0]["Lab 1"] == "9"


def test_the_grader_trusts_only_what_the_instructor_kept(here):
    assign()
    hand_in(here / "in/Ann Lee/lab.ipynb", typed(here, "101"))
    hand_in(here / "in/Bo Ek/lab.ipynb", typed(here, "101"))  # a friend's notebook, and table
    shutil.copy(here / "out/handouts/101" / TABLE, here / "in/Bo Ek")
    hand_in(here / "in/Di Po/lab.ipynb", typed(here, "101"))
    hand_in(here / "late/103.ipynb", typed(here, "103"))
    shutil.rmtree(here / "out/handouts")
    grade_here("in", "--set", "out")
    grade_here("late")  # the grades folder remembers the assignment
    first = {
        student: statuses[:3][-1] for student, statuses in by_student(here / "grades").items()
    }
    assert first == {
        "Ann Lee": "correct",
        "Bo Ek": "wrong",
        "Cy Du": "correct",
        "Di Po (not placed)": "no_sample",
    }

    hand_in(here / "roster.csv", f"{ROSTER}104,Di Po\n")
    hand_in(here / "grades/hand-marks.csv", "student,exercise,points\n103,Lab 1,7")
    assign()
    grade_here("in")
    assert totals(here / "grades") == {"Ann Lee": 1, "Bo Ek": 0, "Cy Du": 7, "Di Po": 0}

    (here / "out").rename("moved")
    grade_here("in", "--again")
    assert totals(here / "grades")["Ann Lee"] == 1
    grade_here("in", "--set", "moved")
    assert by_student(here / "grades")["Ann Lee"].count("no_sample") == 0


def test_a_handout_is_not_graded_on_the_whole_table_nor_our_lab_on_a_students(here):
    assign()
    hand_in(here / "in/ann/lab.ipynb", notebook := typed(here, "101"))
    public = read(LABS[0])
    answer_cell(public, TYPED).source = answer_cell(notebook, TYPED).source
    hand_in(here / "in/bo/lab.ipynb", public)
    shutil.copy(here / "out/handouts/101" / TABLE, here / "in/bo")
    grade_here("in")
    found = by_student(here / "grades")
    assert (found["ann"], found["bo"][2]) == (["no_sample"], "wrong")


def test_assigning_again_gives_the_same_and_overwrites_no_work(here, capsys):
    assign()
    assign(out="elsewhere")
    assert contents(here / "out") == contents(here / "elsewhere")
    hand_in(here / "out/handouts/101" / LAB, typed(here, "101"))
    hand_in(here / "out/handouts/102" / TABLE, "mine")
    before = contents(here / "out/handouts")
    shutil.rmtree(here / "out/handouts/103")
    hand_in(here / "roster.csv", "Name;ID\nDi Po;100\n\nCy Du;103\nBo Ek;102\nAnn Lee;101\n")
    capsys.readouterr()
    assert assign() == 0 and capsys.readouterr().out.count("Kept ") == 2
    after = contents(here / "out/handouts")
    assert {name: after[name] for name in before} == before and len(after) == len(before) + 2


def test_two_hundred_students_get_different_real_rows(here):
    hand_in(here / "roster.csv", "id,name\n" + "".join(f"s{n},P {n}\n" for n in range(200)))
    assign("quiz")
    samples = {path.read_text() for path in here.glob("out/handouts/*/trees.csv")}
    whole = set((here / "quiz/trees.csv").read_text().splitlines())
    assert len(samples) == 200
    assert all(len(lines := s.splitlines()) == 23 and {*lines} <= whole for s in samples)


def test_a_set_without_a_table_is_only_a_notebook(here):
    assert assign("6") == 0
    [handout] = (here / "out/handouts/102").iterdir()
    hand_in(handout, filled_in(handout, numbered(SOLUTIONS, "06")))
    grade_here("out", "--set", "out")
    assert totals(here / "grades") == {"Ann Lee": 0, "Bo Ek": 4, "Cy Du": 0}


def test_the_example_private_set_checks_only_form_and_grades_with_its_points(here):
    assert assign("quiz") == 0
    own = here / "out/handouts/101"
    nbformat.validate(read(own / QUIZ))
    assert shown(read(own / QUIZ), own).count("Not attempted") == 4
    right = filled_in(own / QUIZ, here / "quiz" / QUIZ)
    wrong = filled_in(own / QUIZ, here / "quiz" / QUIZ)
    answer_cell(wrong, "quiz1-slope").source = "slope = 1.5"
    answer_cell(wrong, "quiz1-with-height").source = "with_height = 'a'"
    assert (said := shown(right, own)) == shown(wrong, own) and said.count("● Answered") == 4
    hand_in(here / "in/101.ipynb", right)
    hand_in(here / "in/102.ipynb", wrong)
    shutil.rmtree("quiz")
    grade_here("in", "--set", "out")
    assert totals(here / "grades") == {"Ann Lee": 6, "Bo Ek": 3, "Cy Du": 0}


def test_nothing_that_reveals_an_answer_is_in_a_private_handout(here):
    notebook = read(here / "quiz" / QUIZ)
    execute(notebook, here / "quiz")
    assert "".join(map(printed_text, code_cells(notebook))).count("✓") == 4
    notebook.metadata.widgets = {"state": "SECRET"}
    for cell in notebook.cells:
        cell.metadata.note = "SECRET"
    answer_cell(notebook, "quiz1-why").attachments = {"a.png": {"image/png": "SECRET"}}
    notebook.cells += [
        nbformat.v4.new_code_cell('check("quiz1-with-height", "SECRET")'),
        nbformat.v4.new_markdown_cell("SECRET", metadata={"tags": ["Solution"]}),
    ]
    hand_in(here / "quiz" / QUIZ, notebook)
    checks = here / "quiz/quiz1_trees.py"
    hand_in(checks, checks.read_text() + "# key.csv\n")
    hand_in(here / "quiz/key.csv", "SECRET")
    assert assign("quiz") == 0
    handed = contents(here / "out/handouts/101")
    assert sorted(map(str, handed)) == [QUIZ, "trees.csv"]
    text = b"".join(handed.values()).decode()
    for secret in (
        "SECRET",
        "Correct",
        "params",
        "resid)",
        '\\"b\\"',
        "abs(",
        "square of",
        "extrapol",
    ):
        assert secret not in text


@pytest.mark.parametrize(
    ("answer", "form", "sign"),
    [
        (3.2, "one number", "●"),
        ([1, 2], "one number", "✗"),
        ("three", "one number", "✗"),
        (pd.Series([1, 2, 3]), "several numbers", "●"),
        ({"low": 1, "high": 2}, "2 numbers", "●"),
        ("TV", "one name", "●"),
        (" (B) ", "one letter", "●"),
        ("ab", "one letter", "✗"),
        (3, "a function", "✗"),
        (lambda x: ..., "a function", "○"),
        (3, "a plot", "✗"),
    ],
)
def test_a_form_is_checked_with_no_set_at_hand(answer, form, sign, capsys):
    check("exam-anything", answer, form=form)
    assert capsys.readouterr().out.startswith(sign)


def edit(path, old, new):
    hand_in(path, path.read_text(encoding="utf-8").replace(old, new))


REFUSALS = {
    "Name a folder, or one of": lambda here: shutil.rmtree(here / "quiz"),
    "students would get it": lambda here: edit(
        here / "quiz" / QUIZ, "answer-quiz1-worst-miss", "x"
    ),
    "has the tag 'answer_quiz1_why'": lambda here: edit(
        here / "quiz" / QUIZ, "answer-quiz1-why", "answer_quiz1_why"
    ),
    "has the tag 'points2'": lambda here: edit(here / "quiz" / QUIZ, "points-2", "points2"),
    "looks like a rubric": lambda here: edit(
        here / "quiz" / QUIZ, '"answer-quiz1-why",\n     "points-2"', ""
    ),
    "Give its bare name": lambda here: edit(
        here / "quiz" / QUIZ, "trees.csv", "data/trees.csv"
    ),
    "your own answer to quiz1-with-height": lambda here: edit(
        here / "quiz/quiz1_trees.py", '"b"', '"c"'
    ),
    "not a plain CSV": lambda here: edit(here / "quiz/trees.csv", ",", ";"),
    "stops with KeyError": lambda here: edit(here / "quiz/trees.csv", "height", "tall"),
    "does not hold": lambda here: edit(here / "quiz/quiz1_trees.py", " < fit", " > 9 + fit"),
    "Lower n_rows": lambda here: edit(here / "quiz/quiz1_trees.py", "=22", "=31"),
    "The limit is 50 MB": lambda here: os.truncate(here / "quiz/trees.csv", 51 * 10**6),
    "share the folder": lambda here: hand_in(here / "roster.csv", "id,name\nab,A\nAB,B"),
    "has no id": lambda here: hand_in(here / "roster.csv", "id,name\n1,A\n,B"),
}


@pytest.mark.parametrize("words", REFUSALS)
def test_a_fault_is_named_before_anything_is_written(words, here, capsys):
    REFUSALS[words](here)
    assert assign("quiz") == 2 and words in capsys.readouterr().err
    assert not (here / "out").exists()


def test_a_mended_set_renews_blank_handouts_but_a_changed_table_or_set_is_refused(here, capsys):
    assign("quiz")
    edit(here / "quiz" / QUIZ, "one inch thicker", "an inch thicker")
    assert assign("quiz") == 0 and "an inch" in str(read(here / "out/handouts/101" / QUIZ))
    edit(here / "out/for-grading/quiz1_trees.py", "Choice(", "Choice( # mended\n")
    before = contents(here / "out")
    assert assign("quiz") == 2 and "has been edited" in capsys.readouterr().err
    assert assign("lab1") == 2 and "another assignment" in capsys.readouterr().err
    assert contents(here / "out") == before
    (here / "out/for-grading/quiz1_trees.py").unlink()
    hand_in(here / "roster.csv", ROSTER.replace("101", "ann@example.org"))
    assert assign("quiz") == 2 and "ids are not those" in capsys.readouterr().err
    hand_in(here / "roster.csv", ROSTER)
    edit(here / "quiz/trees.csv", "8.3", "8.4")
    assert assign("quiz") == 2 and "has changed since" in capsys.readouterr().err


def test_an_id_cannot_lead_out_of_the_folder(here):
    hand_in(here / "roster.csv", "id,name\n../../up,A\n..,B\nann@example.org,C")
    assert assign() == 0
    assert len(list((here / "out/handouts").glob(f"*/{LAB}"))) == 3
    assert json.loads((here / "out/assignment.json").read_bytes())["format"] == 1


def test_a_later_step_may_borrow_an_answers_name_and_each_plot_starts_afresh(here):
    notebook = read(numbered(SOLUTIONS, "lab1"))
    answer_cell(notebook, "lab1-share-missed").source += "\ncoach_limit = fit.fittedvalues"
    notebook.cells.append(nbformat.v4.new_code_cell("line_miss = 3"))
    labelled = "import matplotlib.pyplot as plt\nplt.xlabel('a')\nplt.ylabel('b')\n"
    answer_cell(notebook, "lab1-line-miss").source += f"\n{labelled}"
    answer_cell(
        notebook, "lab1-board-plot"
    ).source = (
        "board_plot = plt.scatter(fit.fittedvalues, geyser.wait)\nplt.plot([50, 90], [50, 90])"
    )
    assert shown(notebook, here).count("✓") == 8
    grade_here(hand_in(here / "in/ann.ipynb", notebook))
    assert by_student(here / "grades")["ann"][4:8] == ["correct", "correct", "wrong", "correct"]


def test_an_assignment_from_before_a_student_joined_does_not_drop_them(here, capsys):
    assign("01", "early")
    hand_in(here / "roster.csv", f"{ROSTER}104,Fay Oh\n")
    assign()
    hand_in(here / "in/104.ipynb", typed(here, "104"))
    grade_here("in/104.ipynb", "--set", "out")
    grade_here("early/handouts", "--set", "early")
    assert [row["Lab 1"] for row in rows(here / "grades/upload.csv") if row["id"] == "104"] == [
        "1"
    ]

    hand_in(here / "again/104.ipynb", read(here / "out/handouts/104" / LAB))
    capsys.readouterr()
    grade_here("again/104.ipynb")
    assert "The mark that counts is still 1 of 12" in capsys.readouterr().out
