"""Each lesson's own cells, with every seed changed. `make truth ONLY=lessons` runs these."""

from collections import Counter
from types import SimpleNamespace

import matplotlib
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from joblib import Parallel, delayed

from helpers import plots
from tests.course.running import run_cell, variables_of, without_pictures
from tests.support import LESSONS, code_cells, numbered, read
from tests.truth.claims import CLAIMS

pytestmark = pytest.mark.truth
OFFSETS, FEWEST = range(1000, 21_000, 1000), 18


def claims_that_hold(lesson, offset):
    matplotlib.use("agg")
    variables = SimpleNamespace(**variables_of(numbered(LESSONS, lesson), offset))
    return [claim for claim, holds in CLAIMS[lesson].items() if holds(variables)]


@pytest.mark.parametrize("lesson", CLAIMS)
def test_its_conclusions_hold_on_other_seeds(lesson):
    as_printed, *others = Parallel(-1)(
        delayed(claims_that_hold)(lesson, offset) for offset in [0, *OFFSETS]
    )
    held = Counter(claim for each in others for claim in each)
    for claim in CLAIMS[lesson]:
        print(f"\n{lesson}: {held[claim]} of {len(others)}: {claim}", end="")
    assert as_printed == list(CLAIMS[lesson])
    assert [claim for claim in CLAIMS[lesson] if held[claim] < FEWEST] == []


def test_only_adjusting_for_age_finds_the_truth_in_the_capstones_invented_world():
    cells = code_cells(read(numbered(LESSONS, "15c")))
    [demonstration] = [cell for cell in cells if "Only one choice finds" in cell.source]
    n_held = 0
    for offset in OFFSETS:
        variables = {"np": np, "pd": pd, "sm": sm, "plots": plots}
        with without_pictures():
            run_cell(demonstration, variables, offset)
        misses = (variables["demo"]["effect"] - 3).abs()
        n_held += list(misses.index[misses < 0.35]) == ["age"]
    assert n_held >= FEWEST
