"""``helpers`` stays small, apart from the grader, and visible to editors."""

import subprocess
import sys

import jedi
import pytest

import helpers
from tests.support import ROOT

SOURCES = [*ROOT.glob("helpers/**/*.py"), *ROOT.glob("helpers/**/*.pyi")]


def test_it_is_small_and_holds_no_answers_or_grading():
    code = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    assert len(code.splitlines()) < 3600
    assert "mistakes={" not in code and "regression_course" not in code


def test_its_reading_list_names_real_files():
    listed = [word for word in helpers.__doc__.split("``") if word.endswith(".py")]
    methods = {f"models/{path.name}" for path in ROOT.glob("helpers/models/[!_]*.py")}
    assert methods <= set(listed) and all((ROOT / "helpers" / name).exists() for name in listed)


@pytest.mark.parametrize(
    "name", ["fit_ols", "check", "read_table", "plots.scatter", "capstone.tidy"]
)
def test_an_editor_finds_the_signature(name):
    script = jedi.Script(f"import helpers\nhelpers.{name}(", project=jedi.Project(ROOT))
    [signature] = script.get_signatures()
    assert signature.params and signature.docstring(raw=True)


def test_a_type_checker_catches_a_misspelt_name():
    code = "from helpers import fit_ols, fit_olz, plots\nplots.scater\nfit_ols([1], [2]).parms"
    command = [sys.executable, "-m", "mypy", "--config-file=", "--ignore-missing-imports", "-c"]
    said = subprocess.run(
        [*command, code], capture_output=True, encoding="utf-8", cwd=ROOT
    ).stdout
    assert all(f'no attribute "{name}"' in said for name in ["fit_olz", "scater", "parms"])
