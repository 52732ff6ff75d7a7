"""No file is harmed, and an output is whole or absent."""

import os
import signal
import subprocess
import time

from models import model, png, put
from support import FOUR_BAR, PROGRAM, ProgramTest


class Safety(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        put(self.folder / "oak.png", png(1))
        self.write("a.dae", model("oak.png"))

    def test_a_side_file_replaces_only_that_of_the_same_output(self) -> None:
        strangers = {"m.mtl": b"mine", "m_i0.png": png(9), "m_n.obj": b"mine"}
        for name, content in strangers.items():
            put(self.folder / name, content)
        for output in ("m.obj", "m.urdf"):
            self.daekit("convert", "a.dae", output)
            first = self.files()
            put(self.folder / "oak.png", png(len(output)))
            self.daekit("convert", "a.dae", output)
            self.assertEqual(self.files(), first)
        self.assertEqual({name: (self.folder / name).read_bytes() for name in strangers}, strangers)
        self.assertEqual((self.folder / "m_i0_2.png").read_bytes(), png(len("m.obj")))

    def test_an_image_of_the_input_is_spared_though_an_earlier_run_wrote_it(self) -> None:
        self.daekit("convert", "a.dae", "m.obj")
        self.daekit("convert", self.write("a.dae", model("m_i0.png")), "m.obj")
        self.assertIn("m_i0_2.png", self.files())

    def test_an_edited_copy_of_an_image_is_not_replaced(self) -> None:
        self.daekit("convert", "a.dae", "b.dae")
        copy = next(self.folder.glob("oak-*.png"))
        copy.write_bytes(png(2))
        self.daekit("convert", "a.dae", "c.dae")
        self.assertEqual(copy.read_bytes(), png(2))
        self.daekit("convert", "c.dae", "c.glb")
        self.assertIn(png(1), (self.folder / "c.glb").read_bytes())

    def test_names_that_are_alike_share_no_file(self) -> None:
        for name in ("left arm", "left_arm"):
            self.write(f"{name}.dae", model("oak.png"))
        self.daekit("convert", "left arm.dae", "left_arm.dae", "--out-dir", "out", "--to", "obj")
        self.assertEqual(len(self.files("out")), 6)

    def test_a_name_that_is_too_long_leaves_nothing(self) -> None:
        self.daekit("convert", "a.dae", 250 * "m" + ".obj", status=2)
        self.assertEqual(self.files(), ["a.dae", "oak.png"])

    def test_an_interrupt_leaves_no_temporary_file(self) -> None:
        os.mkfifo(self.folder / "m.obj")  # The program waits here, with its side files under temporary names.
        for number in (signal.SIGINT, signal.SIGTERM):
            with subprocess.Popen(
                [PROGRAM, "convert", "a.dae", "m.obj"],
                cwd=self.folder,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process:
                while len(self.files()) < 4 and process.poll() is None:
                    time.sleep(0.01)
                while process.poll() is None:
                    process.send_signal(number)
                    time.sleep(0.05)
            self.assertEqual((process.returncode, self.files()), (-number, ["a.dae", "oak.png"]))

    def test_a_file_of_another_kind_is_named_as_such(self) -> None:
        sweep = ("sweep", self.write("bar.dae", FOUR_BAR), "--vary", "crank_joint=0:1:2", "--track", "crank")
        self.assertIn("a glTF file", self.daekit(*sweep, "--plot", "x.glb", status=2).stderr)
        self.daekit("fix", "a.dae", "x.png", status=2)
        self.assertEqual(self.files(), ["a.dae", "bar.dae", "oak.png"])
        for name, kind in (
            ("m.glb", "a glTF file"),
            ("m.stl", "an STL file"),
            ("m.obj", "an OBJ file"),
        ):
            self.daekit("convert", "a.dae", name)
            self.assertIn(f"this is {kind}", self.daekit("fix", name, "m.dae", status=1).stderr)
        self.daekit("convert", "a.dae", "m.urdf")
        self.assertIn("this is a URDF", self.daekit("fix", "m.urdf", "m.dae", status=1).stderr)
