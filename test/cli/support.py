"""Runs the program under test, which the environment variable DAEKIT names, and writes small documents."""

import csv
import json
import os
import re
import subprocess
import tempfile
import unittest
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("DAEKIT", ROOT / "build/apps/daekit")).resolve()
UPDATE = os.environ.get("DAEKIT_UPDATE") == "1"


def is_sanitized() -> bool:
    """A sanitizer cannot start under a limit on memory, nor after a preloaded library."""
    return re.search(rb"__[at]san_init", PROGRAM.read_bytes()) is not None


def keep_as_seeds(paths: Iterable[Path]) -> None:
    """Copies the small files to the folder that DAEKIT_SEEDS names, if any, for test/fuzz/run."""
    if folder := os.environ.get("DAEKIT_SEEDS"):
        for path in paths:
            if os.path.isfile(path) and path.stat().st_size < 20_000 and os.access(path, os.R_OK):
                content = path.read_bytes()
                (Path(folder) / f"{zlib.crc32(content):08x}{path.suffix.lower()}").write_bytes(content)


def run(*args: Any, cwd: Path, program: Path = PROGRAM, stdin: str = "") -> subprocess.CompletedProcess[str]:
    keep_as_seeds(cwd / str(word) for word in args)
    return subprocess.run([program, *map(str, args)], cwd=cwd, input=stdin, capture_output=True, encoding="utf-8")


class ProgramTest(unittest.TestCase):
    """Each test works in an empty folder."""

    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.addCleanup(keep_as_seeds, self.folder.glob("*"))

    def write(self, name: str, text: str) -> str:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")
        return name

    def files(self, name: str = "") -> list[str]:
        folder = self.folder / name
        return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())

    def daekit(self, *args: Any, status: int = 0, stdin: str = "") -> subprocess.CompletedProcess[str]:
        done = run(*args, cwd=self.folder, stdin=stdin)
        self.assertEqual(done.returncode, status, f"{args}\n{done.stdout[:2000]}{done.stderr[:2000]}")
        return done

    def report(self, *args: Any, status: int = 0, stdin: str = "") -> Any:
        return json.loads(self.daekit(*args, "--format", "json", status=status, stdin=stdin).stdout)

    def rows(self, *args: Any) -> list[dict[str, str]]:
        """Of a sweep."""
        return list(csv.DictReader(self.daekit("sweep", *args).stdout.splitlines()))


def codes(report: Any) -> list[str]:
    return [diagnostic["code"] for diagnostic in report["diagnostics"]]


def document(nodes: str = "<node/>", libraries: str = "") -> str:
    """`nodes` start on line 4."""
    return (
        '<COLLADA xmlns="http://www.collada.org/2008/03/COLLADASchema" version="1.5.0">\n'
        "<asset><created>2026-01-01T00:00:00Z</created><modified>2026-01-01T00:00:00Z</modified></asset>\n"
        f'{libraries}<library_visual_scenes><visual_scene id="scene">\n{nodes}\n'
        '</visual_scene></library_visual_scenes><scene><instance_visual_scene url="#scene"/></scene></COLLADA>\n'
    )


def msim(element: str) -> str:
    return f'<extra><technique profile="MSim">{element}</technique></extra>'


def link(name: str, at: str, children: str = "", joint_type: str = "revolute", more: str = "") -> str:
    """A link on the joint NAME_joint. `more` goes inside the joint."""
    joint = (
        f'<parent_joint joint_type="{joint_type}"><child_to_mobility>0 0 0 0 0 0</child_to_mobility>'
        f"<mobility_to_parent>{at} 0 0 0</mobility_to_parent>{more}</parent_joint>"
    )
    return f'<node name="{name}"><translate>{at}</translate>{children}{msim(f"<msim_link>{joint}</msim_link>")}</node>'


def subframe(name: str, at: str) -> str:
    return f"<node><translate>{at}</translate>" + msim(f'<msim_user_subframe name="{name}"/>') + "</node>"


CLOSURE = (
    '<node name="pin">'
    + msim(
        '<msim_closure joint_type="revolute"><child_to_mobility>0 -3 0 0 0 0</child_to_mobility>'
        "<mobility_to_parent>4 2 0 0 0 0</mobility_to_parent><child_link>/rocker</child_link></msim_closure>"
    )
    + "</node>"
)

# The crank turns about (0, 0) and the rocker about (4, 0). They are 1 and 3 long, and both point along y.
FOUR_BAR = document(
    link("crank", "0 0 0", link("coupler", "0 1 0", subframe("end", "4 2 0") + CLOSURE)) + link("rocker", "4 0 0")
)
VALID = document()
DANGLING = document('<node><instance_geometry url="#nothing"/></node>')
REPAIRABLE = document(libraries="<library_lights/>")
WITH_WARNING = document(
    libraries='<library_images><image id="i"><init_from><ref>gone.png</ref></init_from></image>' "</library_images>"
)
