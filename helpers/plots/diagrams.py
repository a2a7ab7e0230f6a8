"""Draw what causes what."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from helpers.plots.theme import BLUE, GREY, labelled

_CORNERS = (0.2, 0.2), (0.8, 0.2), (0.5, 0.8)


def diagram(
    arrows: Sequence[tuple[str, str]], *, title: str = "", ax: Axes | None = None
) -> Axes:
    """Draw arrows, each a pair (cause, effect), among up to three names.

    The first arrow is the effect in question, and runs along the bottom.
    """
    names = list(dict.fromkeys(name for arrow in arrows for name in arrow))
    if len(names) > len(_CORNERS):
        raise ValueError(f"A diagram has room for 3 names, and this one has {len(names)}.")
    ax, places = labelled(ax, title), dict(zip(names, _CORNERS))
    box = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": GREY}
    boxes = {
        name: ax.text(*place, name, ha="center", va="center", bbox=box, parse_math=False)
        for name, place in places.items()
    }
    for number, (cause, effect) in enumerate(arrows):
        arrow = FancyArrowPatch(
            places[cause],
            places[effect],
            patchA=boxes[cause].get_bbox_patch(),
            patchB=boxes[effect].get_bbox_patch(),
            arrowstyle="-|>",
            mutation_scale=18,
            color=GREY if number else BLUE,
            lw=2,
            zorder=4,  # after the boxes, whose size is known only once they are drawn
        )
        ax.add_patch(arrow)
    ax.set(xlim=(0, 1), ylim=(0, 1))
    ax.set_axis_off()
    return ax
