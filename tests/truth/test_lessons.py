"""Each lesson's own cells, with every seed changed. `make truth ONLY=lessons` runs these."""

from collections import Counter
from types import SimpleNamespace

import matplotlib
import pytest
from joblib import Parallel, delayed

from tests.course.running import variables_of
from tests.support import LESSONS, numbered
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
