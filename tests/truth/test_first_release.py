"""What was written against the first release still runs, and prints what it did."""

import pytest

from tests.support import run_nbval

pytestmark = pytest.mark.truth


def test_its_lessons_and_solutions_run_unchanged(first_release):
    (first_release / "15_capstone.ipynb").unlink()  # CHANGELOG.md has its upgrade step
    result = run_nbval(*first_release.glob("*.ipynb"), first_release / "solutions")
    assert result.returncode == 0, result.stdout
