"""The notebooks print the same on a processor with other instructions."""

import numpy as np
import pytest

from helpers.locations import NOTEBOOKS
from tests.support import run_nbval

pytestmark = pytest.mark.truth


def test_every_notebook_prints_the_same_without_vector_instructions(monkeypatch):
    # NumPy then sorts by another algorithm, and OpenBLAS adds in another order.
    extensions = np.show_config(mode="dicts")["SIMD Extensions"]["found"]
    monkeypatch.setenv("NPY_DISABLE_CPU_FEATURES", " ".join(extensions))
    monkeypatch.setenv("OPENBLAS_CORETYPE", "Nehalem")
    result = run_nbval(*NOTEBOOKS.glob("*.ipynb"), NOTEBOOKS / "solutions")
    assert result.returncode == 0, result.stdout
