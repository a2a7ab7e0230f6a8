"""The capstone's figures, through the data that they hold."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose

from helpers import plots
from helpers.capstone import figures

EFFECT = pd.DataFrame({"estimate": [2.0], "low": 1.0, "high": 5.0}, ["dose"])


@pytest.fixture(autouse=True)
def close():
    yield
    plt.close("all")


def test_the_overview_counts_every_row_and_ranks_the_columns():
    strength = pd.Series({"a": 0.9, "b": 0.2}, name="R²")
    left, right = figures.overview(pd.Series([1.0, 1, 2, 9], name="y"), strength).axes
    assert [bar.get_height() for bar in left.patches if bar.get_height()] == [2, 1, 1]
    assert [bar.get_width() for bar in right.patches] == [0.9, 0.2]


def test_the_contest_marks_its_winner_in_each_panel():
    errors = pd.DataFrame({"known": [5, 2], "new": [6, 4]}, ["mean", "line"])
    for ax, kind in zip(figures.contest(errors, "line", "RMSE").axes, errors, strict=True):
        assert [bar.get_width() for bar in ax.patches] == errors[kind].tolist()
        colors = [to_hex(bar.get_facecolor()).upper() for bar in ax.patches]
        assert colors[0] != colors[1] == plots.BLUE


def test_misses_are_drawn_inside_both_ends_of_their_intervals():
    tested = pd.DataFrame({"prediction": [10, 20], "actual": [11, 30], "kind": "rows"})
    left, right = figures.hits_and_misses(tested.assign(low=[8, 17], high=[14, 25]), "y").axes
    assert_allclose(left.collections[0].get_offsets(), [[10, 11], [20, 30]])
    assert_allclose(right.collections[0].get_offsets(), [[10, 1], [20, 10]])
    corners = set(map(tuple, right.collections[1].get_paths()[0].vertices))
    assert corners == {(10, -2), (10, 4), (20, -3), (20, 5)}
    assert right.get_title().startswith("50% fall within")


def test_probabilities_are_set_against_how_often_they_came_true():
    tested = pd.DataFrame(
        {"prediction": np.repeat([0.2, 0.6], 4), "actual": [0, 0, 0, 1] + [1] * 4}
    )
    left, right = figures.probabilities(tested, "bad").axes
    assert [bar.get_height() for bar in left.patches if bar.get_height()] == pytest.approx(
        [100, 20, 80]
    )
    assert_allclose(right.lines[0].get_xydata(), [[0.2, 0.25], [0.6, 1]])


def test_an_effect_stands_beside_its_raw_value_and_its_checks():
    [ax] = figures.effect_intervals(EFFECT, pd.Series([7.0]), "y").axes
    assert_allclose(ax.collections[0].get_segments(), [[[1, 0], [5, 0]]])
    assert [line.get_xdata()[0] for line in ax.lines] == [2, 0, 7]
    [ax] = figures.stability(pd.DataFrame({"dose": [2, 6]}, ["all", "fewer"]), EFFECT, "y").axes
    assert (ax.patches[0].get_x(), ax.patches[0].get_width()) == (1, 4)
    assert ax.lines[1].get_xdata().tolist() == [2, 6]
