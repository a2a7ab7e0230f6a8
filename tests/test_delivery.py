"""The course as it reaches people who have no checkout: a wheel, and Binder."""

import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile

import pytest

from tests.support import EXERCISES, LABS, LESSONS, ROOT, SOLUTIONS


def run(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_wheel_from_the_sdist_carries_the_whole_course(tmp_path):
    run("-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path, cwd=ROOT)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        sdist.extractall(tmp_path / "source", filter="data")
    [source] = (tmp_path / "source").iterdir()
    run("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=source)
    site = tmp_path / "site packagés"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    packages = {path.name for path in site.iterdir() if "-" not in path.name}
    assert list(site.glob("*.data/data/etc/jupyter/jupyter_server_config.d/*.json"))
    assert packages == {"helpers", "judging", "own_data", "regression_course"}
    assert (site / "helpers" / "py.typed").exists()

    use = """
import warnings
warnings.filterwarnings("error", category=EncodingWarning, module="helpers")
import helpers, regression_course.cli
assert "site packag" in str(helpers.data_file("ames.csv")) and len(helpers.load_ames()) == 2930
assert regression_course.cli.main(["start", "mine", "--no-lab"]) == 0
assert regression_course.cli.main(["grade", "mine"]) == 0
"""
    strict = ["-X", "warn_default_encoding"]
    run(*strict, "-c", use, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)})
    assert len(list((tmp_path / "mine").rglob("*.ipynb"))) == len(
        LESSONS + LABS + SOLUTIONS + EXERCISES
    )


@pytest.mark.skipif(os.name != "posix", reason="repo2docker does not run on Windows")
def test_binder_builds_our_environment_and_installs_the_package(tmp_path):
    import yaml

    # Binder starts from a clone, and would refuse the links in .venv.
    clone = tmp_path / "clone"
    shutil.copytree(
        ROOT, clone, ignore=shutil.ignore_patterns(".venv", ".git", "build", "site")
    )
    options = ["--no-build", "--no-run", "--user-id", 1000, "--user-name", "jovyan"]
    dockerfile = (
        run("-m", "repo2docker", *options, clone).replace("-2d", "-").replace("-2e", ".")
    )
    assert "environment.py-3.14-linux" in dockerfile
    update = dockerfile.index('env update -p ${NB_PYTHON_PREFIX} --file "environment.yml"')
    assert dockerfile.index("src/ ${REPO_DIR}") < update  # so that "-e ." finds the package
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    assert {"pip": ["-e ."]} in environment["dependencies"]


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()[1:]
    needed = {dependency.split(">=")[0] for dependency in project["dependencies"]}
    assert {pin.split("==")[0] for pin in pins} == needed
