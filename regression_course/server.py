"""A Jupyter server extension that saves each slider's figure as a still picture.

A widget dies with its kernel. When a notebook is reopened, JupyterLab would still prefer
it to the picture beside it, and show only an error. Installing the course turns this on,
through server.json, however JupyterLab is then started.
"""

from typing import Any

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(notebook: dict) -> None:
    """Take the widget out of each output that ``plots.explore`` made. Others' are kept."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "alt" in output.get("metadata", {}).get("image/png", {}):
                output["data"].pop(_WIDGET_VIEW, None)


def _before_saving(model: dict, **_: Any) -> None:
    if model.get("type") == "notebook":
        keep_stills(model.get("content") or {})


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
