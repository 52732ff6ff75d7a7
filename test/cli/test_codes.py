"""The catalogue's page, and the fixture of each code. With DAEKIT_UPDATE=1, both are stored and not compared.

test/fixtures/codes/CODE.dae, or CODE.urdf, must give CODE, and the report in CODE.txt. A comment in the fixture such as
<!-- daekit: convert FILE OUT.urdf --> names the command (XML forbids two hyphens there, so
an option is spelt -\\-root); without one it is the first of `validate`, `tree` and
`fix` that gives the code.
"""

import re
import shlex
from pathlib import Path

from support import ROOT, UPDATE, ProgramTest, run

FIXTURES = ROOT / "test/fixtures/codes"
PAGE_HEAD = """# Diagnostic codes

<!-- Generated from the catalogue: DAEKIT_UPDATE=1 meson test -C build cli-codes -->

Codes are stable; messages and hints are not. `daekit explain CODE` prints an entry, and `daekit validate --ignore CODE`
leaves a code out. The severity is the usual one: a fault that loading or `fix` gets past is lowered to a warning.

| Code | Severity | Meaning | Hint |
|---|---|---|---|
"""


def cell(text: str) -> str:
    return re.sub(r"([\\|<*_\[])", r"\\\1", text)


class Codes(ProgramTest):
    def compare(self, path: Path, text: str) -> None:
        if UPDATE:
            path.write_text(text, encoding="utf-8")
        stored = path.read_text(encoding="utf-8") if path.exists() else ""
        self.assertEqual(stored, text, f"{path.name} is stale. If the change is right, run again with DAEKIT_UPDATE=1.")

    def test_each_code_is_declared_once(self) -> None:
        names = [entry["code"] for entry in self.report("explain", "--list")["codes"]]
        self.assertEqual(names, sorted(set(names)))
        self.assertEqual([name for name in names if not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name)], [])

    def test_each_code_has_a_fixture_or_is_named_in_a_test(self) -> None:
        tests = "".join(path.read_text() for kind in ("*.cpp", "*.py") for path in (ROOT / "test").rglob(kind))
        known = set(re.findall(r"[a-z0-9-]+", tests)) | {path.stem for path in FIXTURES.glob("*.?ae")}
        known.add("internal-error")  # Only a bug gives it.
        names = [entry["code"] for entry in self.report("explain", "--list")["codes"]]
        self.assertEqual([name for name in names if name not in known], [])

    def test_the_page_of_codes_is_current(self) -> None:
        rows = [
            f"| `{entry['code']}` | {entry['severity']} | {cell(entry['summary'])} | {cell(entry['hint'])} |\n"
            for entry in self.report("explain", "--list")["codes"]
        ]
        self.compare(ROOT / "docs/codes.md", PAGE_HEAD + "".join(rows))

    def transcript(self, command: str, fixture: Path) -> str:
        line = re.sub(r"\bFILE\b", fixture.name, command)
        words = [re.sub(r"^OUT\b", str(self.folder / "OUT"), word) for word in shlex.split(line)]
        done = run(*words, cwd=FIXTURES)
        findings = done.stderr + (done.stdout if words[0] in ("validate", "condition") else "")
        findings = findings.replace(f"{self.folder}/", "").replace(f"{FIXTURES}/", "")
        return f"$ daekit {line}\n{findings}exit {done.returncode}\n"

    def test_each_fixture_gives_its_code_and_its_report(self) -> None:
        fixtures = sorted(path for kind in ("dae", "zae", "urdf", "obj") for path in FIXTURES.glob(f"*.{kind}"))
        self.assertTrue(fixtures)
        for fixture in fixtures:
            with self.subTest(fixture.name):
                named = re.findall(r"<!-- daekit: (.*?) -->", fixture.read_text(encoding="latin-1").replace("\0", ""))
                for command in named or ("validate FILE", "tree FILE", "fix FILE OUT.dae"):
                    report = self.transcript(command.replace("\\-", "-"), fixture)
                    if f" [{fixture.stem}]\n" in report:
                        break
                self.assertIn(f" [{fixture.stem}]\n", report)
                self.compare(fixture.with_suffix(".txt"), report)
