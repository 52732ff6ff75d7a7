"""The command and the example, as pip has installed them beside the Python that runs this."""

import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

PROGRAM = Path(sysconfig.get_path("scripts"), "daekit")
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def daekit(*arguments: object, status: int = 0) -> str:
    done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=60)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def test_the_command_is_the_native_program() -> None:
    assert PROGRAM.read_bytes().startswith(b"\x7fELF")


def test_the_first_steps_run(tmp_path: Path) -> None:
    subprocess.run([sys.executable, EXAMPLES / "python/first_steps.py", EXAMPLES], cwd=tmp_path, check=True)
    daekit("validate", tmp_path / "twice.dae")


def test_it_tells_a_valid_file_from_a_faulty_one(tmp_path: Path) -> None:
    daekit("validate", EXAMPLES / "arm.dae")
    (tmp_path / "faulty.dae").write_text((EXAMPLES / "arm.dae").read_text().replace("library_geometries", "shapes"))
    assert "shapes" in daekit("validate", tmp_path / "faulty.dae", status=1)


@pytest.mark.parametrize("encoding, word", [
    ("Shift_JIS", "腕"), ("EUC-KR", "팔"), ("GB18030", "臂"), ("Big5", "臂"), ("ISO-2022-JP", "腕"), ("KOI8-R", "рука"),
    ("windows-1250", "paže"), ("UTF-16", "腕")])
def test_it_reads_other_encodings(tmp_path: Path, encoding: str, word: str) -> None:
    text = (EXAMPLES / "arm.dae").read_text().partition("?>")[2].replace("library_geometries", word)
    (tmp_path / "arm.dae").write_bytes(f'<?xml version="1.0" encoding="{encoding}"?>{text}'.encode(encoding))
    assert word in daekit("validate", tmp_path / "arm.dae", status=1)


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_it_opens_archives(tmp_path: Path, method: int) -> None:
    with zipfile.ZipFile(tmp_path / "arm.zae", "w", method) as archive:
        archive.writestr("manifest.xml", "<dae_root>arm.dae</dae_root>")
        archive.write(EXAMPLES / "arm.dae", "arm.dae")
    daekit("validate", tmp_path / "arm.zae")


@pytest.mark.parametrize("extension", ["dae", "zae", "glb", "obj", "stl", "urdf"])
def test_it_reads_what_it_converts_to(tmp_path: Path, extension: str) -> None:
    daekit("convert", EXAMPLES / "robot.dae", tmp_path / f"robot.{extension}")
    daekit("tree", tmp_path / f"robot.{extension}")


def test_it_has_the_viewer(tmp_path: Path) -> None:
    daekit("convert", EXAMPLES / "four-bar.dae", tmp_path / "page.html")
    assert "This page holds three.js" in (tmp_path / "page.html").read_text("utf-8")


def test_it_finds_contacts() -> None:
    tree = daekit("tree", EXAMPLES / "crane.urdf", "--set", "open=-0.35", "--contacts")
    assert "/left_jaw touches /right_jaw" in tree


def test_it_runs_a_recipe() -> None:
    assert "closure" in daekit("tree", EXAMPLES / "recipes/jansen.entityrecipe")


def test_it_serves(tmp_path: Path) -> None:
    with subprocess.Popen([PROGRAM, "serve", shutil.copy(EXAMPLES / "four-bar.dae", tmp_path)], text=True,
                          stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            client = build_opener(ProxyHandler({}))
            with client.open(url + "objects", timeout=30) as answer:
                assert json.load(answer)["objects"]
            with client.open(url, timeout=30) as answer:
                assert b"three.js" in answer.read()
        finally:
            server.terminate()
