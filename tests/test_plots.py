"""nbval ignores pictures, so figures are tested through the data that they hold."""

import io

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from PIL import Image

from helpers import plots
from helpers.plots import display
from tests.support import MEDIA


@pytest.fixture(autouse=True)
def theme():
    with plt.rc_context():
        plots.use_theme()
        yield
    plt.close("all")


@pytest.fixture
def shown(monkeypatch):
    bundles = []
    monkeypatch.setattr(display, "display", lambda bundle, **_: bundles.append(bundle))
    return bundles


def test_scatter_holds_the_points_and_names_the_units(ads):
    ax = plots.scatter(ads["TV"], ads["sales"])
    assert_allclose(ax.collections[0].get_offsets(), ads[["TV", "sales"]])
    assert "thousand dollars" in ax.get_xlabel() and "thousand units" in ax.get_ylabel()


def test_plots_never_pair_different_indexes(ads):
    with pytest.raises(ValueError, match="different indexes"):
        plots.scatter(ads["TV"].sort_values(), ads["sales"])
    with pytest.raises(ValueError, match="different indexes"):
        plots.scatter(ads["TV"], ads["sales"], s=ads["radio"].sort_values())


def test_misses_run_from_each_point_to_the_line():
    ax = plots.misses([1, 3], [5, 4], [3, 7])
    assert plots.line(1, 2, ax=ax) is ax
    assert_allclose(ax.collections[1].get_segments(), [[[1, 5], [1, 3]], [[3, 4], [3, 7]]])
    assert_allclose(ax.lines[0].get_xydata(), [[1, 3], [3, 7]])


def test_a_contour_joins_lines_of_equal_loss(ads):
    x, y = ads["TV"].to_numpy(), ads["sales"].to_numpy()
    ax = plots.loss_contours(x, y, (-10, 24), (-0.06, 0.16))
    assert_allclose(ax.lines[0].get_xydata()[0], np.polyfit(x, y, 1)[::-1])
    ring = ax.collections[0].get_paths()[0].vertices
    losses = [np.mean((b0 + b1 * x - y) ** 2) for b0, b1 in ring]
    assert np.ptp(losses) < 0.01 * np.mean(losses)


def test_distribution_marks_the_middle_95_percent():
    ax = plots.distribution(np.arange(1001))
    assert [line.get_xdata()[0] for line in ax.lines] == pytest.approx([25, 975])


def test_show_gives_an_opaque_picture_and_its_description(ads, shown):
    plots.scatter(ads["TV"].rename(r"$\oops$"), ads["sales"])
    plots.show("Dots.")
    assert shown[0]["text/plain"] == "Dots."
    assert Image.open(io.BytesIO(shown[0]["image/png"])).getpixel((0, 0)) == (255, 255, 255)
    assert not plt.get_fignums()


def test_a_slider_redraws_and_leaves_nothing_behind(shown, monkeypatch):
    images, make_image = [], ipywidgets.Image
    monkeypatch.setattr(
        ipywidgets, "Image", lambda **options: images.append(make_image(**options)) or images[0]
    )

    def draw(ax, slope):
        plots.scatter([0, 1], [0, slope], ax=ax, label="points")
        ax.plot([0, 1], [0, slope])
        ax.legend()

    def pixels():
        return np.asarray(Image.open(io.BytesIO(images[0].value)))

    control = plots.slider("Slope", [1, 2, 50], start=2)
    plots.explore(draw, "A line.", slope=control)
    first = pixels()
    control.value = 50
    assert not np.array_equal(pixels(), first)
    control.value = 2
    assert np.array_equal(pixels(), first)
    assert shown[0]["text/plain"] == "A line."


def test_the_diagnostic_panel_holds_statsmodels_numbers(ads):
    fit = sm.OLS(ads["sales"], sm.add_constant(ads[MEDIA])).fit()
    shape, spread, normality, leaning = plots.diagnostic_panel(ads[MEDIA], ads["sales"]).axes
    assert_allclose(shape.collections[0].get_offsets(), np.c_[fit.fittedvalues, fit.resid])
    assert_allclose(spread.collections[0].get_offsets()[:, 1], abs(fit.resid))
    theirs = sm.ProbPlot(fit.resid, fit=True, a=0.5)
    assert_allclose(
        normality.collections[0].get_offsets(),
        np.c_[theirs.theoretical_quantiles, theirs.sample_quantiles],
    )
    assert [text.get_text() for text in leaning.texts] == ["131"]


def test_trend_joins_group_means():
    ax = plots.trend([4, 1, 3, 2], [8, 1, 4, 3], n_groups=2)
    assert_allclose(ax.lines[0].get_xydata(), [[1.5, 2], [3.5, 6]])


def test_a_wild_curve_leaves_the_view_alone():
    ax = plots.scatter([0, 2], [0, 1])
    view = ax.get_ylim()
    x, y = plots.curve(lambda grid: grid**9, ax=ax).lines[0].get_data()
    assert (x[0], x[-1], y[-1], ax.get_ylim()) == (0, 2, 512, view)


def test_classification_plots_hold_the_right_counts():
    y, probability = [0, 0, 0, 1, 1], np.array([0.1, 0.2, 0.7, 0.4, 0.9])
    ax = plots.confusion(y, probability > 0.3)
    cells = {text.get_position(): text.get_text() for text in ax.texts}
    assert cells == {(0, 0): "2", (1, 0): "1", (0, 1): "0", (1, 1): "2"}
    assert ax.get_title("left") == "Precision 67%, recall 100%"
    false_alarms, caught = plots.roc(y, probability).lines[0].get_data()
    assert np.trapezoid(caught, false_alarms) == pytest.approx(5 / 6)  # pairs ranked rightly
    with pytest.raises(ValueError, match="predicted classes"):
        plots.confusion(y, probability)


def test_true_probabilities_lie_on_the_calibration_diagonal():
    probability, luck = np.random.default_rng(0).random((2, 50_000))
    predicted, observed = plots.calibration(luck < probability, probability).lines[0].get_data()
    assert_allclose(observed, predicted, atol=0.02)


def test_a_score_off_the_scale_is_marked_and_not_lost():
    table = pd.DataFrame({"train_r2": [1.0], "cv_r2": [-40.0], "test_r2": [0.5]}, ["OLS"])
    marks = [(line.get_marker(), *line.get_xdata()) for line in plots.score_dots(table).lines]
    assert [mark for mark in marks if len(mark) > 1] == [("o", 1), ("<", -0.17), ("^", 0.5)]


def test_intervals_run_from_low_to_high_with_a_dot_at_the_effect():
    table = pd.DataFrame({"effect": [1, -2], "low": [0.5, -5], "high": [4, 3]}, ["a", "b"])
    ax = plots.intervals(table, no_effect=1)
    assert_allclose(ax.collections[0].get_segments(), [[[0.5, 0], [4, 0]], [[-5, 1], [3, 1]]])
    assert_allclose(ax.lines[0].get_xydata(), [[1, 0], [-2, 1]])
    assert ax.lines[1].get_xdata() == [1, 1] and named_rows(ax) == {0: "a", 1: "b"}


def named_rows(ax):
    assert ax.yaxis_inverted()
    return {label.get_position()[1]: label.get_text() for label in ax.get_yticklabels()}


def test_each_bar_has_its_own_length_and_name():
    ax = plots.bars(pd.Series({"a": 3, "b": -1}))
    assert [(bar.get_center()[1], bar.get_width()) for bar in ax.patches] == [(0, 3), (1, -1)]
    assert named_rows(ax) == {0: "a", 1: "b"}


def test_error_curves_draw_each_column_against_the_index():
    lines = plots.error_curves(pd.DataFrame({"a": [3, 2], "b": [4, 6]}, [1, 5])).lines
    drawn = {line.get_label(): line.get_xydata().tolist() for line in lines}
    assert drawn == {"a": [[1, 3], [5, 2]], "b": [[1, 4], [5, 6]]}


def test_coefficient_lines_draw_all_and_name_the_six_largest():
    path = pd.DataFrame([[0] * 8, [1, -9, 2, 3, 4, 5, 6, 7]], [10, 0.1], list("abcdefgh"))
    ax = plots.coefficient_lines(path)
    assert [text.get_text() for text in ax.get_legend().texts] == list("bdefgh")
    assert {tuple(line.get_xdata()) for line in ax.lines[:8]} == {(10, 0.1)}
    assert [line.get_ydata()[1] for line in ax.lines[:8]] == [1, 2, -9, 3, 4, 5, 6, 7]
    assert ax.get_xscale() == "log"


def test_residuals_lie_around_a_line_at_zero():
    ax = plots.residuals([1, 2], [-3, 4])
    assert_allclose(ax.collections[0].get_offsets(), [[1, -3], [2, 4]])
    assert ax.lines[0].get_ydata() == [0, 0]


def test_a_bubbles_area_follows_cooks_distance():
    names = ["leverage", "studentized_residual", "cooks_distance"]
    rows = [[0.1, 2, 0], [0.5, -1, 4], [0.2, 3, 1], [1, np.nan, np.nan]]
    ax = plots.influence_bubbles(pd.DataFrame(rows, list("abcd"), names), n_labels=2)
    assert_allclose(ax.collections[0].get_offsets(), [row[:2] for row in rows[:3]])
    none, most, some = ax.collections[0].get_sizes()
    assert most - none == pytest.approx(4 * (some - none)) and most > none
    assert {t.get_text(): t.xy for t in ax.texts} == {"b": (0.5, -1), "c": (0.2, 3)}


def test_misses_never_pair_predictions_with_other_rows(ads):
    with pytest.raises(ValueError, match="y and predicted have different indexes"):
        plots.misses(ads["TV"].to_numpy(), ads["sales"], ads["sales"].sort_values())


def test_a_redrawn_confusion_matrix_leaves_no_picture_behind():
    ax = plots.confusion([0, 1], [1, 1])
    display._erase(ax.figure)
    assert not ax.has_data() and not ax.texts


def test_a_slider_starts_at_the_nearest_value():
    control = plots.slider("Rate", np.arange(-0.2, 0.21, 0.1), start=0.12)
    assert control.value == 0.1
    assert [label for label, _ in control.options] == ["-0.2", "-0.1", "0", "0.1", "0.2"]


def test_an_error_in_drawing_is_shown_in_place_of_the_figure(shown, monkeypatch):
    boxes, make_box = [], ipywidgets.VBox
    monkeypatch.setattr(
        ipywidgets, "VBox", lambda parts: boxes.append(make_box(parts)) or boxes[0]
    )

    def draw(ax, k):
        if not k:
            raise ValueError("<b>")

    control = plots.slider("k", [0, 1], start=1)
    plots.explore(draw, "Nothing.", k=control)
    control.value = 0
    assert "ValueError: &lt;b&gt;" in boxes[0].children[-1].value
    control.value = 1
    assert isinstance(boxes[0].children[-1], ipywidgets.Image)


def test_a_diagram_draws_each_arrow_from_its_cause_to_its_effect():
    ax = plots.diagram([("dose", "$result$"), ("age", "dose")])
    ax.figure.canvas.draw()
    places = {text.get_text(): ax.transData.transform(text.get_position()) for text in ax.texts}
    for arrow, (cause, effect) in zip(
        ax.patches, [("dose", "$result$"), ("age", "dose")], strict=True
    ):
        start = ax.transData.transform(arrow.get_path().vertices[0])
        assert np.hypot(*(start - places[cause])) < np.hypot(*(start - places[effect]))
    with pytest.raises(ValueError, match="room for 3 names"):
        plots.diagram([("a", "b"), ("c", "d")])
