"""Plots for a yes-or-no response, coded 1 and 0, and its predicted probabilities."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from sklearn.calibration import CalibrationDisplay
from sklearn.metrics import ConfusionMatrixDisplay, RocCurveDisplay

from helpers.inputs import Data, two_columns
from helpers.plots.theme import GREY, labelled


def _outcomes(y: Data, scores: Data) -> tuple[np.ndarray, np.ndarray]:
    scores, y = two_columns(scores, y, labels=("predictions", "y"))
    if not np.isin(y, (0, 1)).all():
        raise ValueError("Pass a y of 0s and 1s, and then predict_proba(X)[:, 1].")
    return y, scores


def confusion(
    y: Data,
    predicted: Data,
    *,
    names: Sequence[str] = ("0", "1"),
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Draw the count of each actual class (rows) given each predicted class (columns).

    The default title gives the precision and the recall.
    """
    y, predicted = _outcomes(y, predicted)
    if not np.isin(predicted, (0, 1)).all():
        raise ValueError("Pass predicted classes, such as probability > 0.5.")
    ax = labelled(ax)
    shades = {"cmap": "Blues", "vmin": 0, "vmax": 2 * len(y), "aspect": "auto"}
    counts = ConfusionMatrixDisplay.from_predictions(
        y,
        predicted,
        labels=[0, 1],
        values_format=",",
        colorbar=False,
        im_kw=shades,
        text_kw={"color": "black", "fontsize": 15},
        ax=ax,
    ).confusion_matrix
    precision, recall = (
        f"{counts[1, 1] / total:.0%}" if total else "undefined"
        for total in (counts[:, 1].sum(), counts[1].sum())
    )
    ax.set_xticks([0, 1], names, parse_math=False)
    ax.set_yticks([0, 1], names, parse_math=False)
    ax.grid(False)
    return labelled(
        ax, title or f"Precision {precision}, recall {recall}", "Predicted", "Actual"
    )


def roc(y: Data, probability: Data, *, title: str = "", ax: Axes | None = None) -> Axes:
    """Plot the share of 1s caught against the share of 0s flagged, at every threshold."""
    ax = labelled(ax)
    RocCurveDisplay.from_predictions(*_outcomes(y, probability), name="the model", ax=ax)
    _diagonal(ax, "guessing", legend="lower right")
    ax.set_aspect("auto")
    return labelled(ax, title, "False positive rate", "Recall")


def calibration(y: Data, probability: Data, *, title: str = "", ax: Axes | None = None) -> Axes:
    """Sort the rows into ten groups by probability, and plot how often each came true."""
    ax = labelled(ax)
    groups = {"n_bins": 10, "strategy": "quantile", "name": "the model", "ref_line": False}
    CalibrationDisplay.from_predictions(*_outcomes(y, probability), ax=ax, **groups)
    _diagonal(ax, "perfectly calibrated", legend="upper left")
    return labelled(ax, title, "Predicted probability", "Share that came true")


def _diagonal(ax: Axes, label: str, legend: Literal["lower right", "upper left"]) -> None:
    ax.plot([0, 1], [0, 1], "--", color=GREY, lw=1, label=label)
    ax.legend(loc=legend)
