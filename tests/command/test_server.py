from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbformat.v4 import new_code_cell, new_notebook, new_output

from regression_course import server
from tests.support import read

VIEW = "application/vnd.jupyter.widget-view+json"


def test_our_sliders_are_saved_as_pictures_and_other_widgets_are_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path))
    bundle = {"image/png": "AAAA", VIEW: {"model_id": "1"}}
    ours = new_output("display_data", dict(bundle), metadata={"image/png": {"alt": "A line."}})
    cell = new_code_cell(outputs=[ours, new_output("display_data", dict(bundle))])

    app = ServerApp()
    app.contents_manager = FileContentsManager(root_dir=str(tmp_path))
    server._load_jupyter_server_extension(app)
    app.contents_manager.save(
        {"type": "notebook", "content": new_notebook(cells=[cell])}, "a.ipynb"
    )
    app.contents_manager.save({"type": "file", "format": "text", "content": "x"}, "a.txt")
    saved = read(tmp_path / "a.ipynb").cells[0].outputs
    assert [set(output.data) for output in saved] == [{"image/png"}, {"image/png", VIEW}]
