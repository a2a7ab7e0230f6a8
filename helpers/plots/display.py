"""Put a figure in the notebook: still, or driven by sliders."""

import html
import traceback
import warnings
from collections.abc import Callable, Iterable
from io import BytesIO, StringIO
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from helpers.plots import theme

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_NO_GLYPH = "Glyph .* missing from"
_DENSITY = 2  # pixels drawn for each one shown, so that a fine screen has enough


def show(description: str) -> None:
    """Show the current figure. ``description`` is for a reader who cannot see it."""
    figure = plt.gcf()
    plt.close(figure)
    figure.set_label(description)
    canvas, width = _sharp_canvas(figure)
    with warnings.catch_warnings():
        warnings.filterwarnings("error", _NO_GLYPH)
        try:
            _publish(_png(canvas), width, description)
        except UserWarning:  # our font lacks this alphabet, so let the browser write the labels
            display({"image/svg+xml": as_svg(figure), "text/plain": description}, raw=True)


def as_svg(figure: Figure) -> str:
    """Return a figure as SVG, in which text stays text."""
    buffer = StringIO()
    with (
        warnings.catch_warnings(),
        plt.rc_context({"svg.fonttype": "none", "svg.hashsalt": ""}),
    ):
        warnings.filterwarnings("ignore", _NO_GLYPH)
        figure.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
    return buffer.getvalue()


def slider(label: str, values: Iterable[float], start: float) -> Any:
    """Make a slider for ``explore`` that steps through ``values``, from near ``start``."""
    import ipywidgets

    numbers = (np.round(list(values), 10) + 0).tolist()  # adding 0 turns -0.0 into 0.0
    return ipywidgets.SelectionSlider(
        options=[(f"{number:g}", number) for number in numbers],
        index=int(np.argmin(np.abs(np.subtract(numbers, start)))),
        description=label,
        style={"description_width": "9em"},
        layout={"width": "32em", "max_width": "95%"},
    )


def explore(
    draw: Callable[..., object], description: str, *, panels: int = 1, **sliders: Any
) -> None:
    """Show a figure that is redrawn whenever a slider moves.

    Parameters
    ----------
    draw : function
        Called as ``draw(ax, **values)``; with several panels, ``ax`` is an array.
    description : str
        What the figure shows, for a reader who cannot see it.
    **sliders
        A ``slider(...)`` for each of the other arguments of ``draw``.
    """
    import ipywidgets

    axes = theme.panels(panels)
    figure = plt.gcf()
    plt.close(figure)
    canvas, width = _sharp_canvas(figure)

    def render(compression: int) -> bytes:
        _erase(figure)
        draw(axes, **{name: control.value for name, control in sliders.items()})
        return _png(canvas, compression)

    still = render(compression=6)
    figure.set_layout_engine("none")  # the axes hold still, and a redraw takes half as long
    layout = {"width": f"{width}px", "max_width": "100%", "align_self": "flex-start"}
    image = ipywidgets.Image(value=still, layout=layout)
    box = ipywidgets.VBox([*sliders.values(), image])

    def redraw(_change: object) -> None:
        shown = image
        try:
            image.value = render(compression=1)
        except Exception:  # which Jupyter would only log, and leave the last picture up
            shown = ipywidgets.HTML(f"<pre>{html.escape(traceback.format_exc())}</pre>")
        box.children = [*sliders.values(), shown]

    for control in sliders.values():
        control.observe(redraw, "value")
    view = {"model_id": box.model_id, "version_major": 2, "version_minor": 0}
    _publish(still, width, description, {_WIDGET_VIEW: view})


def _sharp_canvas(figure: Figure) -> tuple[FigureCanvasAgg, int]:
    """Return a canvas with pixels to spare, and the width at which to show it."""
    width = round(figure.get_figwidth() * figure.dpi)
    figure.set_dpi(_DENSITY * figure.dpi)
    return FigureCanvasAgg(figure), width


def _erase(figure: Figure) -> None:
    """Remove what was drawn but keep the ticks, which are slow to make again."""
    for ax in figure.axes:
        drawn = [*ax.lines, *ax.collections, *ax.patches, *ax.images, *ax.texts]
        for artist in [*drawn, ax.get_legend()]:
            if artist is not None:
                artist.remove()
        ax.containers.clear()
        ax.set_prop_cycle(None)
        ax.relim()


def _png(canvas: FigureCanvasAgg, compression: int = 6) -> bytes:
    canvas.draw()
    buffer = BytesIO()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    picture.save(buffer, "png", compress_level=compression)
    return buffer.getvalue()


def _publish(png: bytes, width: int, description: str, extra: dict | None = None) -> None:
    # One bundle: each reader takes the richest form that it can show.
    bundle = {"image/png": png, "text/plain": description, **(extra or {})}
    display(bundle, metadata={"image/png": {"alt": description, "width": width}}, raw=True)
