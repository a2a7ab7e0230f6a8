import io
import shutil
import subprocess
import zipfile

import matplotlib
import pytest
from hypothesis import settings

from helpers import load_advertising
from tests.support import ROOT

matplotlib.use("agg")
settings.register_profile(
    "quick", max_examples=30, derandomize=True, deadline=None, database=None
)
settings.load_profile("quick")


@pytest.fixture
def ads():
    return load_advertising()


@pytest.fixture
def first_release(tmp_path):
    """The notebooks as the first release handed them out."""
    command = ["git", "archive", "--format=zip", "bb416c7:notebooks"]
    found = (
        shutil.which("git") and subprocess.run(command, cwd=ROOT, capture_output=True).stdout
    )
    if not found:
        pytest.skip("this copy of the project has no history")
    zipfile.ZipFile(io.BytesIO(found)).extractall(tmp_path / "work")
    return tmp_path / "work"
