"""The catalogue's page, and the stored report of each code. With DAEKIT_UPDATE=1, both are stored and not compared.

test/fixtures/codes/CODE.txt is the transcript of a shell that reports CODE. Its lines that start with "$ " are run
in a folder that holds the fixture: the other files named CODE.*, and the content of the folder CODE. A first line
such as "# needs: scripts contacts" names the REQUIREMENTS without which a build cannot give the report. To add a code,
write its fixture and its "$ " lines, and update.
"""

import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from support import PROGRAM, ROOT, UPDATE, ProgramTest, is_sanitized

FIXTURES = ROOT / "test/fixtures/codes"
HELPERS = Path(os.environ.get("DAEKIT_BUILD_ROOT", ROOT / "build")).resolve() / "test/codes"
FINDING = re.compile(r"^\S.*: (?:error|warning|note): .* \[([a-z0-9-]+)\]$", re.MULTILINE)
PAGE_HEAD = """# Diagnostic codes

<!-- Generated from the catalogue: DAEKIT_UPDATE=1 meson test -C build cli-codes -->

Codes are stable; messages and hints are not. `daekit explain CODE` prints an entry, and `daekit validate --ignore CODE`
leaves a code out. The severity is the usual one: a fault that loading or `fix` gets past is lowered to a warning.

| Code | Severity | Meaning | Hint |
|---|---|---|---|
"""


def cell(text: str) -> str:
    return re.sub(r"([\\|<*_\[])", r"\\\1", text)


def transcript(commands: list[str], fixture: str = "") -> str:
    """Each command with its findings and its exit status. Standard output is left out unless it has a finding.

    Commands find `daekit`, `python3` and `library-call` on their PATH, and have $EXAMPLES, $FAULTY_LIBZIP and
    $BUSY_PORT. That is a port on loopback where the test itself listens.
    """
    with TemporaryDirectory() as scratch, socket.create_server(("127.0.0.1", 0)) as listener:
        programs, folder = (Path(scratch).resolve() / name for name in ("bin", "work"))
        programs.mkdir()
        folder.mkdir()
        (programs / "daekit").symlink_to(PROGRAM)
        (programs / "python3").symlink_to(Path(sys.executable).resolve())
        (programs / "library-call").symlink_to(HELPERS / "library-call")
        for path in FIXTURES.glob(f"{fixture}.*"):
            shutil.copy(path, folder)
        if fixture and (FIXTURES / fixture).is_dir():
            shutil.copytree(FIXTURES / fixture, folder, dirs_exist_ok=True)
        port = str(listener.getsockname()[1])
        environment = os.environ | {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "EXAMPLES": str(ROOT / "examples"),
            "FAULTY_LIBZIP": str(HELPERS / "faulty-libzip.so"),
            "BUSY_PORT": port,
        }
        text = ""
        for command in commands:
            done = subprocess.run(
                command, shell=True, cwd=folder, env=environment, input="", capture_output=True, encoding="utf-8"
            )
            findings = done.stderr + (done.stdout if FINDING.search(done.stdout) else "")
            findings = findings.replace(f"{folder}/", "").replace(f"port {port}", "port $BUSY_PORT")
            text += f"$ {command}\n{findings}"
            if findings or done.returncode != 0:
                text += f"exit {done.returncode}\n"
        return text


def prints(command: str, words: str) -> bool:
    return words in transcript([command])


REQUIREMENTS: dict[str, Callable[[], bool]] = {
    "contacts": lambda: not prints('daekit tree "$EXAMPLES/crane.urdf" --contacts', "[feature-not-built]"),
    "scripts": lambda: not prints("daekit recipe -", "[feature-not-built]"),
    "server": lambda: not prints('daekit serve "$EXAMPLES/arm.dae" --port "$BUSY_PORT"', "[feature-not-built]"),
    "no-viewer": lambda: prints('daekit convert "$EXAMPLES/arm.dae" arm.html', "[viewer-not-built]"),
    "modules": lambda: any(PROGRAM.parent.glob("startup/libdaekit-*.so")),
    "plain-linux": lambda: sys.platform == "linux" and not is_sanitized(),
}


@cache
def is_met(requirement: str) -> bool:
    return REQUIREMENTS[requirement]()


class Codes(ProgramTest):
    def compare(self, path: Path, text: str) -> None:
        if UPDATE:
            path.write_text(text, encoding="utf-8")
        stored = path.read_text(encoding="utf-8") if path.exists() else ""
        self.assertEqual(stored, text, f"{path.name} is stale. If the change is right, run again with DAEKIT_UPDATE=1.")

    def names(self) -> list[str]:
        return [entry["code"] for entry in self.report("explain", "--list")["codes"]]

    def test_each_code_is_declared_once(self) -> None:
        names = self.names()
        self.assertEqual(names, sorted(set(names)))
        self.assertEqual([name for name in names if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name)], [])

    def test_the_page_of_codes_is_current(self) -> None:
        rows = [
            f"| `{entry['code']}` | {entry['severity']} | {cell(entry['summary'])} | {cell(entry['hint'])} |\n"
            for entry in self.report("explain", "--list")["codes"]
        ]
        self.compare(ROOT / "docs/reference/codes.md", PAGE_HEAD + "".join(rows))

    def test_each_fixture_belongs_to_a_code(self) -> None:
        self.assertEqual({path.name.partition(".")[0] for path in FIXTURES.iterdir()} - set(self.names()), set())

    def test_each_code_is_reported_as_stored(self) -> None:
        for code in self.names():
            with self.subTest(code):
                path = FIXTURES / f"{code}.txt"
                self.assertTrue(path.exists(), f"{code} has no stored report")
                report = path.read_text(encoding="utf-8")
                head = "".join(re.findall(r"\A# needs: .*\n", report))
                unmet = [requirement for requirement in head.split()[2:] if not is_met(requirement)]
                if not unmet:
                    report = head + transcript(re.findall(r"^\$ (.*)", report, re.MULTILINE), code)
                self.assertIn(code, FINDING.findall(report), report)
                self.compare(path, report)
                if unmet:
                    self.skipTest(f"{code} needs another build: {', '.join(unmet)}")
