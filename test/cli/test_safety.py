"""No file is harmed, and an output is whole or absent."""

import json
import os
import pty
import shutil
import signal
import subprocess
import time
from zipfile import ZipFile, is_zipfile

from models import model, png, put
from rigs import library
from robots import link, robot
from support import FOUR_BAR, PROGRAM, ROOT, ProgramTest, document, run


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


SECRET = "password=hunter2, and enough more to make a triangle of\n"
TRIANGLE = json.loads((ROOT / "test/fuzz/inputs/gltf/triangle.gltf").read_text())


def models_that_name(path: str) -> dict[str, str]:
    shader = f'<profile_GLSL><include sid="s" url="{path}"/><technique sid="t"><pass/></technique></profile_GLSL>'
    return {
        "document.dae": document(libraries=library("nodes", f'<node><instance_node url="{path}#a"/></node>')),
        "image.dae": model(path),
        "shader.dae": document(libraries=library("effects", f'<effect id="e">{shader}</effect>')),
        "library.obj": f"mtllib {path}\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        "mesh.urdf": robot(link("a", f'<visual><geometry><mesh filename="{path}"/></geometry></visual>')),
        "buffer.gltf": json.dumps(TRIANGLE | {"buffers": [{"byteLength": 36, "uri": path}]}),
    }


class PrivateFiles(ProgramTest):
    """A model gets nothing out of a file beside it that is no asset."""

    def shown_by(self, *args: str) -> bytes:
        """All that a command prints and writes."""
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        (self.folder / "out").mkdir()
        done = run(*args, cwd=self.folder)
        shown = (done.stdout + done.stderr).encode()
        for path in (self.folder / "out").iterdir():
            shown += path.read_bytes()
            if is_zipfile(path):
                with ZipFile(path) as archive:
                    shown += b"".join(map(archive.read, archive.namelist()))
        return shown

    def test_by_any_reference_and_command(self) -> None:
        self.write("notes.txt", SECRET)
        self.write("settings.xml", f"<settings>{SECRET}</settings>")
        for disguise in ("a.bin", "a.mtl", "a.png", "a.dae", "a.glsl"):
            (self.folder / disguise).symlink_to("notes.txt")
        for path in ("notes.txt", "settings.xml", "a.bin", "a.mtl", "a.png", "a.dae", "a.glsl"):
            for name, text in models_that_name(path).items():
                self.write(name, text)
                commands = [("validate", name), ("convert", name, "out/a.glb", "--keep-going")]
                for command in commands + [("fix", name, "out/a.zae")] * name.endswith(".dae"):
                    self.assertNotIn(b"hunter2", self.shown_by(*command), (path, command))

    def test_an_asset_of_one_kind_is_not_copied_as_another(self) -> None:
        self.write("wallet.bin", SECRET)
        models = models_that_name("wallet.bin")
        self.assertIn(b"hunter2", self.shown_by("convert", self.write("a.gltf", models["buffer.gltf"]), "out/a.glb"))
        for name in ("document.dae", "image.dae", "shader.dae"):
            shown = self.shown_by("fix", self.write(name, models[name]), "out/a.zae")
            self.assertEqual((b"hunter2" in shown, b"[path-changed]" in shown), (False, True), name)

    def test_the_content_tells_an_asset_whatever_its_name(self) -> None:
        self.write("part.xml", document('<node id="a"/>'))
        self.write("paints", "# Paints\nnewmtl a\nKd 1 0 0\n")
        self.daekit("tree", self.write("a.dae", document('<node><instance_node url="part.xml#a"/></node>')), "--strict")
        tree = self.report("tree", self.write("a.obj", models_that_name("paints")["library.obj"]))
        self.assertEqual(tree["links"][0]["widgets"][0]["materials"][0]["diffuse"][:3], [1, 0, 0])


class Terminal(ProgramTest):
    def test_a_diff_gives_a_terminal_no_control_character(self) -> None:
        self.write("a.dae", document('<node name="\x1b[2J \x9b1m"/>'))
        ours, theirs = pty.openpty()
        with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
            subprocess.run([PROGRAM, "fix", "--diff", "-q", "a.dae"], cwd=self.folder, stdout=terminal, check=True)
            shown = b""
            while b"</visual_scene>" not in shown:
                shown += screen.read(4096)
        self.assertIn(b'-<node name="?[2J ?1m"/>', shown)
