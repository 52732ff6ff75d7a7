"""What a conversion prints, and in which order."""

import os
import signal
import subprocess

from models import model
from support import PROGRAM, ProgramTest, document


class Report(ProgramTest):
    SLOPPY = document('<node id="left arm"/><node id="2nd"/>', "<library_lights/>")

    def headlines(self, *arguments: str, status: int = 0) -> list[str]:
        lines = self.daekit("convert", *arguments, status=status).stderr.splitlines()
        return [line for line in lines if not line.startswith(" ")]

    def test_harmless_repairs_are_one_line_unless_all_is_asked_for(self) -> None:
        name = self.write("a.dae", self.SLOPPY)
        line = "a.dae: note: harmless repairs: empty-library (1), illegal-name (2); --verbose lists them"
        self.assertEqual(self.headlines(name, "a.glb"), [line + " [harmless-repairs]"])
        self.assertEqual(len(self.headlines(name, "a.glb", "-v")), 3)
        self.assertEqual(len(self.report("convert", name, "a.glb")["files"][0]["diagnostics"]), 3)
        self.assertEqual(self.headlines(name, "a.glb", "-q"), [])
        self.assertIn("error", self.headlines(name, "a.glb", "--strict", status=1)[0])

    def test_in_a_batch_what_changes_a_result_comes_last(self) -> None:
        self.write("in/a.dae", model("lost.png"))
        for name in "bcd":
            self.write(f"in/{name}.dae", self.SLOPPY)
        lines = self.headlines("in", "--out-dir", "out", "--to", "glb")
        self.assertIn("harmless repairs in 3 files: empty-library (3), illegal-name (6)", lines[0])
        self.assertEqual([line.split()[-1] for line in lines[1:3]], ["[missing-image]", "[texture-left-out]"])
        self.assertEqual(lines[3:], ["4 files: 4 written; 0 errors, 2 warnings"])

    def test_an_interrupted_batch_prints_the_warnings_of_the_files_that_it_wrote(self) -> None:
        names = [self.write(f"{name}.dae", model(f"{name}-lost.png")) for name in "ab"]
        os.mkfifo(self.folder / "c.dae")
        with subprocess.Popen(
            [PROGRAM, "convert", *names, "c.dae", "--out-dir", "out", "--to", "glb", "-j", "1"],
            cwd=self.folder,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            with open(self.folder / "c.dae", "w"):  # This returns once the program has got to the pipe.
                process.terminate()
                printed = process.communicate()[1]
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["a.glb", "b.glb"])
        self.assertRegex(printed, r"(?s)a-lost.png.*b-lost.png")
        self.assertEqual(printed.count("[missing-image]"), 2)
