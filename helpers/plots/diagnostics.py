"""Plots that show where a least-squares fit is in trouble."""

from statistics import NormalDist

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.inputs import Data
from helpers.models.diagnostics import influence
from helpers.models.ols import fit_ols
from helpers.plots.lines import residuals, scatter, trend
from helpers.plots.theme import RED, labelled, panels


def qq(resid: Data, *, title: str = "", ax: Axes | None = None) -> Axes:
    """Plot sorted, standardized residuals against what a normal sample would give."""
    values = np.sort(np.asarray(resid, dtype=float))
    shares = (np.arange(len(values)) + 0.5) / len(values)
    normal = [NormalDist().inv_cdf(share) for share in shares]
    ax = scatter(normal, (values - values.mean()) / (values.std() or 1), ax=ax)
    ax.axline((0, 0), slope=1, color=RED, lw=1.5)
    return labelled(ax, title, "Normal values, sorted", "Standardized residuals, sorted")


def influence_bubbles(
    measures: pd.DataFrame, *, n_labels: int = 1, title: str = "", ax: Axes | None = None
) -> Axes:
    """Plot the result of ``influence``, with each bubble's area showing Cook's distance."""
    rows = measures[np.isfinite(measures).all(axis=1)]
    ax = labelled(ax, title, "Leverage", "Studentized residual")
    sizes = 8 + 350 * rows["cooks_distance"] / rows["cooks_distance"].max()
    ax.scatter(rows["leverage"], rows["studentized_residual"], sizes, alpha=0.55, linewidths=0)
    ax.axhline(0, color=RED, lw=1.5)
    ax.margins(0.12)
    ax.locator_params("x", nbins=5)
    for name, leverage, miss, _ in rows.nlargest(n_labels, "cooks_distance").itertuples():
        label = ax.annotate(str(name), (leverage, miss), (-13, 0), textcoords="offset points")
        label.set(ha="right", va="center", parse_math=False)
    return ax


def diagnostic_panel(X: Data, y: Data, *, title: str = "") -> Figure:
    """Fit y to X, and draw four checks: shape, spread, normality and influence."""
    fit = fit_ols(X, y)
    fitted = fit.fittedvalues.rename("Fitted value")
    size = fit.resid.abs().rename("Size of residual")
    shape, spread, normality, leaning = panels(2, 2, title=title)
    trend(fitted, fit.resid, ax=residuals(fitted, fit.resid, title="Any curve?", ax=shape))
    trend(fitted, size, ax=scatter(fitted, size, title="Any fan?", ax=spread))
    qq(fit.resid, title="Normal tails?", ax=normality)
    influence_bubbles(influence(X, y), title="Any row in charge?", ax=leaning)
    return shape.figure
