"""The capstone's figures, which must stay legible whatever a table's names and sizes."""

import textwrap
import unicodedata

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from helpers import plots
from own_data.report import digits

_MOST_POINTS = 1500
_NUMBERS = FuncFormatter(lambda value, _: f"{value:z,.10g}")


def _short(name: object, width: int = 30) -> str:
    """Cut the middle out of a long name. A Chinese or Japanese character counts double."""
    text = str(name)
    is_wide = any(unicodedata.east_asian_width(character) in "WF" for character in text)
    width = width // 2 if is_wide else width
    return (
        text
        if len(text) <= width
        else f"{text[: width - width // 3 - 1]}…{text[-(width // 3) :]}"
    )


def _wrapped(text: str) -> str:
    return "\n".join(textwrap.fill(line, 38) for line in text.splitlines())


def _plain_ticks(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(_NUMBERS)


def _label(ax: Axes, title: str, x: str = "", y: str = "") -> Axes:
    return plots.labelled(ax, *map(_wrapped, (title, x, y)))


def _number_axis(ax: Axes, which: str, values: pd.Series) -> None:
    """Write plain numbers on an axis, and make it logarithmic if a long tail calls for it."""
    axis = getattr(ax, f"{which}axis")
    _plain_ticks(axis)
    if _has_long_tail(values):
        ax.set(**{f"{which}scale": "log"})
        is_narrow = values.max() < 100 * values.min()
        axis.set_major_locator(LogLocator(subs=(1, 3) if is_narrow else (1,), numticks=5))
        axis.set_minor_formatter(NullFormatter())
        axis.label.set_text(f"{axis.label.get_text()}\n(log scale)")
        axis.set_major_formatter(_NUMBERS)


def _has_long_tail(values: pd.Series) -> bool:
    return bool(values.min() > 0 and values.max() > 10 * values.median())


def overview(y: pd.Series, strength: pd.Series) -> Figure:
    """Draw a histogram of the target, and the columns that track it best."""
    left, right = plots.panels(2)
    bins = np.geomspace(y.min(), y.max(), 31) if _has_long_tail(y) else 30
    left.hist(y, bins, edgecolor="white")
    _number_axis(
        _label(left, "What there is to predict", _short(y.name), "Training rows"), "x", y
    )
    return telling_columns(strength, right)


def telling_columns(strength: pd.Series, ax: Axes | None = None) -> Figure:
    """Draw the ten highest scores from ``strengths``."""
    ax = ax or plots.panels()
    plots.bars(strength.head(10).rename(_short), ax=ax)
    _label(ax, "The most telling columns", f"{strength.name}, on its own")
    ax.set_xlim(0.5 if strength.name == "AUC" else 0, 1)
    return ax.figure  # type: ignore[return-value]


def contest(errors: pd.DataFrame, best: str, measure: str) -> Figure:
    """Draw each candidate's error, with a panel for each kind of row."""
    n_kinds = errors.shape[1]
    axes = np.atleast_1d(plots.panels(n_kinds, sharex=True, sharey=True))
    for ax, (kind, scores) in zip(axes, errors.items()):
        plots.bars(scores, ax=ax)
        _label(ax, f"On {_short(kind, 36)}", f"Cross-validated {measure}\n(shorter is better)")
        longest = min(errors.max(axis=None), 1.5 * errors.iloc[0].max())
        for row, (name, score) in enumerate(scores.items()):
            ax.patches[row].set_color(plots.BLUE if name == best else "silver")
            ax.text(min(score, longest), row, f" {digits(score)}", va="center", fontsize=9)
        _plain_ticks(ax.xaxis)
        ax.set_xlim(0, 1.25 * longest)
    return axes[0].figure


def hits_and_misses(tested: pd.DataFrame, target: str) -> Figure:
    """Draw actual against predicted values, and the misses within their intervals."""
    rows, name = (
        tested.sample(min(len(tested), _MOST_POINTS), random_state=0),
        _short(target, 26),
    )
    left, right = plots.panels(2)
    along = "time" if "time" in rows else "prediction"
    for (kind, part), color, marker in zip(rows.groupby("kind"), plots.COLORS, "o^"):
        part = part.sort_values(along)
        style = {"s": 11, "alpha": 0.6, "linewidths": 0, "color": color, "marker": marker}
        left.scatter(part["prediction"], part["actual"], label=_short(kind, 40), **style)
        right.scatter(part[along], part["actual"] - part["prediction"], **style)
        reach = (
            part[["low", "high"]].sub(part["prediction"], axis=0).groupby(part[along]).mean()
        )
        right.fill_between(
            reach.index, reach["low"], reach["high"], color=color, alpha=0.15, lw=0
        )
    both = pd.concat([rows["actual"], rows["prediction"]])
    left.plot(*[[both.min(), both.max()]] * 2, color=plots.GREY, lw=1, label="exactly right")
    for text in left.legend(loc="upper left").get_texts():
        text.set_parse_math(False)
    _label(left, "Test rows against their predictions", f"Predicted {name}", f"Actual {name}")
    _number_axis(left, "x", both)
    _number_axis(left, "y", both)
    right.axhline(0, color=plots.GREY, lw=1)
    across = "Time" if along == "time" else f"Predicted {name}"
    inside = tested["actual"].between(tested["low"], tested["high"]).mean()
    _label(right, f"{inside:.0%} fall within their interval", across, "Actual minus predicted")
    right.yaxis.set_major_formatter(_NUMBERS)
    if along == "prediction":
        _number_axis(right, "x", rows["prediction"])
    else:
        right.tick_params("x", labelrotation=30)
    return left.figure


def probabilities(tested: pd.DataFrame, event: str) -> Figure:
    """Draw how the probabilities part the two outcomes, and how often they came true."""
    left, right = plots.panels(2)
    top = min(1, 1.1 * tested["prediction"].max())
    for outcome, rows in tested.groupby("actual"):
        label = _short(event) if outcome else "the other rows"
        shares = np.full(len(rows), 100 / len(rows))
        left.hist(
            rows["prediction"], 20, range=(0, top), weights=shares, alpha=0.55, label=label
        )
    for text in left.legend(loc="upper right").get_texts():
        text.set_parse_math(False)
    chance = f"Predicted probability of {_short(event)}"
    _label(
        left, "How far apart are the two outcomes?", chance, "Per cent of each outcome's rows"
    )
    n_groups = int(np.clip(len(tested) // 40, 2, 10))
    plots.trend(tested["prediction"], tested["actual"], ax=right, n_groups=n_groups)
    right.plot([0, top], [0, top], "--", color=plots.GREY, lw=1, label="perfectly calibrated")
    right.legend(loc="upper left")
    _label(right, "Do the probabilities come true?", chance, "Share that came true")
    return left.figure


def effect_intervals(effect: pd.DataFrame, unadjusted: pd.Series, target: str) -> Figure:
    """Draw each effect inside its interval, beside what it seems with no adjustment."""
    shown = effect.rename(index=lambda name: _short(name, 44), columns={"estimate": "effect"})
    ax = plots.intervals(shown, xlabel=f"Difference in {_short(target, 50)}")
    ax.lines[0].set_label("adjusted, with its 95% interval")
    ax.plot(unadjusted, range(len(effect)), "x", color=plots.RED, label="not adjusted")
    _plain_ticks(ax.xaxis)
    ax.set_title("A bar that crosses zero may be no effect at all")
    ax.figure.legend(loc="outside lower center", ncols=2)
    ax.figure.set_figheight(2.1 + 0.3 * len(effect))  # type: ignore[union-attr]
    return ax.figure  # type: ignore[return-value]


def stability(checks: pd.DataFrame, effect: pd.DataFrame, target: str) -> Figure:
    """Draw the estimate under each check against its interval, for up to three effects."""
    names = effect["estimate"].abs().nlargest(3).index
    size = (9.6, 1.8 + 0.3 * len(checks))
    axes = np.atleast_1d(plots.panels(len(names), sharey=True, figsize=size))
    for ax, name in zip(axes, names):
        ax.axvspan(*effect.loc[name, ["low", "high"]], color=plots.BLUE, alpha=0.12, lw=0)
        ax.axvline(0, color=plots.GREY, lw=1)
        ax.plot(checks[name], checks.index, "o")
        _plain_ticks(ax.xaxis)
        ax.set_ylim(len(checks) - 0.5, -0.5)
        ax.use_sticky_edges = False
        _label(ax, _short(name, 66 // len(names)), f"Difference in\n{_short(target, 24)}")
    axes[0].figure.suptitle("Do the checks stay within the 95% interval?", x=0.01, ha="left")
    return axes[0].figure
