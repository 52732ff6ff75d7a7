"""The tests run against whichever `daekit` can be imported: that of a build folder, or an installed wheel."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "error")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Each test works in a folder of its own, with a copy of the examples."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for name in "ROS_PACKAGE_PATH", "AMENT_PREFIX_PATH":
        monkeypatch.delenv(name, raising=False)
    return tmp_path
