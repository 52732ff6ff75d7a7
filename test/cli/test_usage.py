"""Help, wrong usage, exit status, and what goes to which stream."""

import json
import os
import pty
import re
import subprocess
from pathlib import Path
from unittest import skipUnless

from support import DANGLING, FOUR_BAR, PROGRAM, ROOT, VALID, ProgramTest, codes, document, is_sanitized

COMMANDS = ("validate", "tree", "convert", "fix", "condition", "sweep", "recipe", "play", "serve", "explain")


class Usage(ProgramTest):
    def test_version_and_help(self) -> None:
        self.assertRegex(self.daekit("--version").stdout, r"^daekit \d+\.\d+\.\d+\n$")
        for command in COMMANDS:
            self.assertIn(command, self.daekit("--help").stdout)
            self.assertIn(f"Examples:\n  daekit {command} ", self.daekit(command, "--help").stdout)

    def test_every_option_is_in_the_manuals(self) -> None:
        helps = "".join(self.daekit(command, "--help").stdout for command in COMMANDS)
        for page in ("apps/cli/daekit.1", "docs/reference/command-line.md"):
            text = (ROOT / page).read_text().replace("\\-", "-")
            self.assertEqual([flag for flag in set(re.findall(r"--[a-z-]+", helps)) if flag not in text], [], page)

    def test_wrong_usage_exits_2_and_says_why(self) -> None:
        self.write("a.dae", FOUR_BAR)
        for line, cause in {
            "": "no command",
            "a.dae": "'a.dae' is not a command",
            "validate": "PATH",
            "validate a.dae --nonsense": "--nonsense",
            "validate a.dae --format dot": "text|json|sarif",
            "validate a.dae --ignore unresolved": "unresolved-reference",
            "validate a.dae --profile Paint": "NAME=XSD",
            "validate a.dae -j -1": "--jobs",
            "validate a.dae --max-bytes 99999999999999G": "--max-bytes",
            "tree a.dae a.dae": "not expected",
            "tree a.dae --strict --keep-going": "excludes",
            "tree a.dae --set crank_joint": "JOINT=V",
            "tree a.dae --set crank_joint=NaN": "finite",
            "tree a.dae --reach crank=1,2": "LINK=X,Y,Z",
            "convert a.dae": "IN and OUT",
            "convert a.dae a.fbx": "'.fbx'",
            "convert a.dae --out-dir out": "--to",
            "fix a.dae a.glb": ".dae or .zae",
            "fix a.dae -": "must be a file",
            "fix - --out-dir out": "standard input",
            "sweep a.dae": "--vary",
            "sweep a.dae --vary crank_joint=0:1:2.5": "FROM:TO:STEPS",
            "sweep a.dae --vary crank_joint=0:1:2 --track crank --plot a.dae": "overwrite",
            "explain": "CODE",
            "explain no-such-thing": "no code",
        }.items():
            with self.subTest(line):
                done = self.daekit(*line.split(), status=2)
                self.assertIn(cause, done.stderr)
                self.assertEqual(done.stdout, "")
        self.assertEqual(self.files(), ["a.dae"])

    def test_a_failure_is_one_json_document(self) -> None:
        self.write("bad.dae", DANGLING)
        for line, status, code in [
            ("validate bad.dae --nonsense", 2, "wrong-usage"),
            ("tree", 2, "wrong-usage"),
            ("tree gone.dae", 2, "cannot-read"),
            ("tree bad.dae", 1, "unresolved-reference"),
            ("convert bad.dae bad.fbx", 2, "unknown-format"),
        ]:
            with self.subTest(line):
                report = self.report(*line.split(), status=status)
                self.assertEqual(report["format_version"], 1)
                self.assertIn(code, codes(report))
        (run,) = json.loads(self.daekit("validate", "--format=sarif", status=2).stdout)["runs"]
        self.assertFalse(run["invocations"][0]["executionSuccessful"])

    def test_standard_input(self) -> None:
        self.assertTrue(self.report("validate", "-", stdin=VALID)["files"][0]["valid"])
        self.assertEqual(self.report("tree", "-", stdin=FOUR_BAR)["summary"]["closures"], 1)
        self.assertIn("<stdin>:4:", self.daekit("tree", "-", stdin=DANGLING, status=1).stderr)
        self.daekit("fix", "-", "out.dae", stdin=VALID)
        self.daekit("validate", "out.dae")

    def test_the_limits_are_options(self) -> None:
        self.write("deep.dae", document("<node>" * 200 + "</node>" * 200))
        self.daekit("tree", "deep.dae", "--max-bytes", "1M", "--max-depth", 203, "--max-links", 201)
        for limit in (("--max-bytes", "1K"), ("--max-depth", 100), ("--max-links", 200)):
            self.daekit("tree", "deep.dae", *limit, status=1)

    def test_a_file_may_be_just_as_large_as_the_limit(self) -> None:
        for size in 1000, 1 << 20:
            self.daekit("validate", self.write("a.dae", VALID.ljust(size)), "--max-bytes", size)
            self.daekit("validate", "a.dae", "--max-bytes", size - 1, status=1)

    def test_running_out_of_memory_is_a_diagnostic(self) -> None:
        def run_in_little_memory(name: str) -> subprocess.CompletedProcess[bytes]:
            # Node itself needs more than 64 MiB, so there only the memory of WebAssembly is bounded.
            in_node = PROGRAM.read_bytes().startswith(b"#!/usr/bin/env node")
            limit = ["node", "--wasm-max-mem-pages=1024"] if in_node else ["prlimit", f"--data={64 << 20}"]
            line = [*limit, str(PROGRAM), "tree", name, "-j", "1", "--format", "json"]
            return subprocess.run(line, cwd=self.folder, capture_output=True)

        if is_sanitized():
            self.skipTest("a sanitizer cannot start in little memory")
        self.assertEqual(run_in_little_memory(self.write("small.dae", VALID)).returncode, 0)
        doubling = "".join(f'<node id="n{k}">' + f'<instance_node url="#n{k + 1}"/>' * 2 + "</node>" for k in range(18))
        library = f'<library_nodes>{doubling}<node id="n18"/></library_nodes>'
        done = run_in_little_memory(self.write("big.dae", document('<node><instance_node url="#n0"/></node>', library)))
        self.assertEqual((done.returncode, codes(json.loads(done.stdout))), (1, ["out-of-memory"]))

    @skipUnless(Path("/dev/full").exists(), "needs /dev/full")
    def test_a_failed_write_to_standard_output_is_noticed(self) -> None:
        self.write("a.dae", VALID)
        for line in ("tree a.dae", "validate a.dae --format json", "explain --list", "--help"):
            with self.subTest(line), open("/dev/full", "w") as full:
                done = subprocess.run([PROGRAM, *line.split()], cwd=self.folder, stdout=full, stderr=subprocess.PIPE)
                self.assertEqual(done.returncode, 2)
                self.assertIn(b"cannot write to standard output", done.stderr)

    def on_terminal(self, *args: str, **environment: str) -> str:
        reader, terminal = pty.openpty()
        subprocess.run(
            [PROGRAM, *args],
            cwd=self.folder,
            stdout=terminal,
            stderr=terminal,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment,
        )
        os.write(terminal, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += os.read(reader, 4096)
        os.close(terminal)
        os.close(reader)
        return shown.decode()

    def test_colour_and_progress_are_for_terminals(self) -> None:
        self.write("a.dae", VALID)
        self.write("b.dae", DANGLING)
        shown = self.on_terminal("validate", ".")
        self.assertIn("\x1b[1;31merror:", shown)
        self.assertIn("1 of 2 files\r\x1b[K", shown)
        self.assertNotIn("\x1b[1;31m", self.on_terminal("validate", ".", NO_COLOR="1"))
        piped = self.daekit("validate", ".", status=1)
        self.assertNotIn("\x1b", piped.stdout)
        self.assertEqual(piped.stderr, "")

    def test_explain(self) -> None:
        (entry,) = self.report("explain", "cannot-read")["codes"]
        self.assertEqual(
            self.daekit("explain", "cannot-read").stdout,
            f"cannot-read (error)\n  {entry['summary']}\n  hint: {entry['hint']}\n",
        )
