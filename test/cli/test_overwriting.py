"""Which existing files an output replaces, and what a replaced file keeps."""

import os
import struct
import subprocess
import zipfile
from typing import Any

from models import model, pack, png, put
from robots import showing, text_stl
from support import FOUR_BAR, PROGRAM, REPAIRABLE, VALID, ProgramTest, codes, document

SWEEP = ("sweep", "bar.dae", "--track", "crank", "--vary")
SCHEMA = '<schema xmlns="http://www.w3.org/2001/XMLSchema">{}</schema>'
TRIANGLE = "mtllib {}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"


class OverwritingTest(ProgramTest):
    def contents(self) -> dict[str, bytes]:
        return {name: (self.folder / name).read_bytes() for name in self.files()}

    def refused(self, code: str, *args: Any) -> str:
        """Nothing changes on disk. Returns the message."""
        before = self.contents()
        said = self.daekit(*args, status=2).stderr
        self.assertIn(f"[{code}]", said)
        self.assertEqual(self.contents(), before)
        return said


class Inputs(OverwritingTest):
    def test_a_mesh_is_kept_under_any_of_its_names(self) -> None:
        self.write("arm.stl", text_stl())
        self.write("arm.urdf", showing("arm.stl"))
        self.refused("would-overwrite", "convert", "arm.urdf", "--out-dir", ".", "--to", "stl")
        os.symlink("arm.stl", self.folder / "soft.stl")
        os.link(self.folder / "arm.stl", self.folder / "hard.stl")
        for name in ("arm.stl", "soft.stl", "hard.stl"):
            self.refused("would-overwrite", "convert", "arm.urdf", name, "--force")

    def test_a_material_library_and_an_image_are_kept(self) -> None:
        self.write("arm.urdf", showing("arm.obj"))
        self.write("arm.obj", TRIANGLE.format("paints.mtl"))
        self.write("paints.mtl", "newmtl m\nmap_Kd oak.png\n")
        put(self.folder / "oak.png", png())
        for number, target in enumerate(("paints.mtl", "oak.png")):
            os.symlink(target, self.folder / f"{number}.glb")
            self.refused("would-overwrite", "convert", "arm.urdf", f"{number}.glb", "--force")

    def test_another_document_is_kept(self) -> None:
        self.write("part.dae", document('<node id="part"/>'))
        self.write("a.dae", document('<node><instance_node url="part.dae#part"/></node>'))
        for command in (["convert"], ["fix"], ["condition", "--weld"]):
            self.refused("would-overwrite", *command, "a.dae", "part.dae", "--force")

    def test_points_are_kept(self) -> None:
        self.write("bar.dae", FOUR_BAR)
        self.write("p.txt", "0,1,0\n")
        self.refused("would-overwrite", "sweep", "bar.dae", "--follow", "coupler=p.txt", "--plot", "p.txt", "--force")

    def test_an_included_schema_is_kept(self) -> None:
        self.write("p.xsd", SCHEMA.format('<include schemaLocation="more"/>'))
        self.write("more", SCHEMA.format('<element name="e"/>'))
        words = ("--profile", "P=p.xsd", "--write-baseline", "more", "--force")
        self.refused("would-overwrite", "validate", self.write("a.dae", VALID), *words)

    def test_the_mesh_of_a_later_input_is_kept(self) -> None:
        mesh = text_stl()
        self.write("a.stl", mesh)
        self.write("b.urdf", showing("a.stl"))
        words = ("convert", self.write("a.dae", model()), "b.urdf", "--out-dir", ".", "--to", "stl", "-j1")
        self.assertEqual([file["written"] for file in self.report(*words, status=2)["files"]], [False, True])
        self.assertEqual((self.folder / "a.stl").read_text(), mesh)

    def test_a_side_file_of_an_earlier_run_is_spared_when_it_is_an_input(self) -> None:
        self.daekit("convert", self.write("a.dae", model()), "m.urdf")
        mesh = next(self.folder.glob("m_*.obj"))
        before = mesh.read_bytes()
        self.daekit("convert", self.write("b.urdf", showing(mesh.name, scale="2 2 2").replace('"a"', '"n"')), "m.urdf")
        self.assertEqual(mesh.read_bytes(), before)
        self.assertNotIn(f'"{mesh.name}"', (self.folder / "m.urdf").read_text())


class NamedOutputs(OverwritingTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("bar.dae", FOUR_BAR)

    def test_a_pattern_that_matches_two_files_destroys_neither(self) -> None:
        self.write("a.dae", REPAIRABLE)
        for command, flag in ((["fix"], "--in-place"), (["convert"], "--to"), (["condition", "--weld"], "--out-dir")):
            self.write("b.dae", FOUR_BAR)
            said = self.refused("output-exists", *command, "a.dae", "b.dae")
            self.assertIn("--force", said)
            self.assertIn(flag, said)
            self.daekit(*command, "a.dae", "b.dae", "--force")
            self.assertNotIn("crank", (self.folder / "b.dae").read_text())

    def test_an_unrelated_file_needs_force(self) -> None:
        for *words, name in (
            ("convert", "bar.dae", "package.xml"),
            ("validate", "bar.dae", "--write-baseline", "package.json"),
            (*SWEEP, "crank_joint=0:1:2", "--plot", "logo.svg"),
            (*SWEEP, "crank_joint=0:1:2", "--animate", "hero.glb"),
        ):
            self.write(name, "My notes on the words\nWritten by daekit")
            self.assertNotIn("--out-dir", self.refused("output-exists", *words, name))
            self.daekit(*words, name, "--force")
            self.assertNotIn(b"My notes", self.contents()[name])

    def test_an_earlier_output_of_any_format_is_replaced(self) -> None:
        self.write("a.dae", model())
        self.write("b.dae", model().replace("0 2 0", "0 3 0"))
        self.write("c.dae", REPAIRABLE)
        runs: list[list[tuple[str, ...]]] = [
            [("convert", source, f"out.{extension}") for source in ("a.dae", "b.dae")]
            for extension in ("dae", "zae", "glb", "obj", "stl", "urdf", "xml", "html")
        ]
        runs.append([(*SWEEP, f"crank_joint=0:{end}:2", "--plot", "out.svg") for end in (1, 2)])
        runs.append([("validate", source, "--write-baseline", "out.json") for source in ("a.dae", "c.dae")])
        for first, second in runs:
            if "[viewer-not-built]" in subprocess.getoutput(f"cd '{self.folder}' && '{PROGRAM}' {' '.join(first)}"):
                continue
            before = self.contents()
            self.assertIn(first[-1], before)
            self.daekit(*second)
            self.assertNotEqual(self.contents(), before, second)

    def test_an_output_of_fix_is_replaced_until_it_is_edited(self) -> None:
        self.daekit("fix", "bar.dae", "out.dae")
        self.daekit("fix", self.write("a.dae", REPAIRABLE), "out.dae")
        self.write("out.dae", (self.folder / "out.dae").read_text().replace("2026", "2025"))
        self.refused("output-exists", "fix", "bar.dae", "out.dae")
        self.daekit("fix", "a.dae", "--in-place")
        self.refused("output-exists", "fix", "bar.dae", "a.dae")

    def test_a_huge_file_is_judged_by_its_mark(self) -> None:
        self.write("a.dae", model())
        for name in ("out.obj", "out.glb"):
            self.daekit("convert", "a.dae", name)
            size = (self.folder / name).stat().st_size
            os.truncate(self.folder / name, 5 << 30)
            self.daekit("convert", "a.dae", name)
            self.assertEqual((self.folder / name).stat().st_size, size)
        os.truncate(self.folder / self.write("mine.obj", "v 0 0 0"), 5 << 30)
        self.assertIn("[output-exists]", self.daekit("convert", "a.dae", "mine.obj", status=2).stderr)

    def test_a_glb_file_is_known_by_a_mark_far_from_its_start(self) -> None:
        self.daekit("convert", "bar.dae", "out.glb")
        glb = (self.folder / "out.glb").read_bytes()
        (json_size,) = struct.unpack_from("<I", glb, 12)
        padded = glb[:12] + struct.pack("<I", json_size + 8000) + glb[16:21] + b" " * 8000 + glb[21:]
        (self.folder / "out.glb").write_bytes(padded.replace(b'"daekit"', b'"others"'))
        self.refused("output-exists", "convert", "bar.dae", "out.glb")
        (self.folder / "out.glb").write_bytes(padded)
        self.daekit("convert", "bar.dae", "out.glb")

    def test_an_empty_file_and_one_with_the_same_bytes_are_replaced(self) -> None:
        self.write("out.dae", "")
        for _ in range(2):
            self.daekit("fix", "bar.dae", "out.dae")
            self.assertEqual((self.folder / "out.dae").read_text(), FOUR_BAR)

    def test_a_read_only_output_is_kept(self) -> None:
        self.daekit("convert", self.write("a.dae", model()), "a.obj")
        for name in ("a.mtl", "a.obj"):
            (self.folder / name).chmod(0o444)
            for words in (("a.obj", "--force"), ("--out-dir", ".", "--to", "obj")):
                self.assertIn(
                    f"{name}: error: the file is read-only", self.refused("would-overwrite", "convert", "a.dae", *words)
                )

    def test_out_dir_replaces_any_file_but_follows_no_link_out(self) -> None:
        self.write("out/bar.glb", "old")
        self.daekit("convert", "bar.dae", "--out-dir", "out", "--to", "glb")
        self.assertEqual(self.contents()["out/bar.glb"][:4], b"glTF")
        os.symlink("../" + self.write("notes", "mine"), self.folder / "out/bar.urdf")
        self.refused("would-overwrite", "convert", "bar.dae", "--out-dir", "out", "--to", "urdf")


class InPlace(OverwritingTest):
    def setUp(self) -> None:
        super().setUp()
        self.file = self.folder / self.write("in/a.dae", REPAIRABLE)

    def test_a_link_is_followed_only_inside_the_folder_or_when_it_is_named(self) -> None:
        os.symlink("a.dae", self.folder / "in/0.dae")
        os.symlink("../" + self.write("outside.dae", REPAIRABLE), self.folder / "in/out.dae")
        files = self.report("fix", "in", "--in-place", status=2)["files"]
        self.assertEqual(
            [(file["path"], file["written"]) for file in files], [("in/a.dae", True), ("in/out.dae", False)]
        )
        self.assertIn("would-overwrite", codes(files[1]))
        self.assertEqual((self.folder / "outside.dae").read_text(), REPAIRABLE)
        self.daekit("fix", "in/out.dae", "--in-place")
        self.daekit("validate", "in")
        self.assertTrue((self.folder / "in/0.dae").is_symlink() and (self.folder / "in/out.dae").is_symlink())

    def test_hard_links_are_not_split(self) -> None:
        os.link(self.file, self.folder / "twin.dae")
        self.assertIn("2 hard links", self.refused("would-overwrite", "fix", "in", "--in-place"))
        self.refused("would-overwrite", "fix", "in/a.dae", "twin.dae", "--force")

    def test_a_read_only_file_is_an_error_only_if_it_is_faulty(self) -> None:
        self.file.chmod(0o444)
        self.refused("would-overwrite", "fix", "in", "--in-place")
        (self.folder / self.write("sound.dae", VALID)).chmod(0o444)
        self.daekit("fix", "sound.dae", "--in-place")

    def test_permissions_and_attributes_stay(self) -> None:
        # Version 2, and then the owner, user 7, the group, the mask and others.
        entries = ((1, 6, -1), (2, 4, 7), (4, 0, -1), (16, 4, -1), (32, 0, -1))
        access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
        attributes = {"user.origin": b"scan\0 7", "system.posix_acl_access": access}
        try:
            for name, value in attributes.items():
                os.setxattr(self.file, name, value)
        except OSError:
            self.skipTest("the file system has no extended attributes")
        self.daekit("fix", "in", "--in-place")
        self.assertNotEqual(self.file.read_text(), REPAIRABLE)
        self.assertEqual({name: os.getxattr(self.file, name) for name in attributes}, attributes)
        self.assertEqual(self.file.stat().st_mode & 0o7777, 0o640)

    def test_the_owner_stays_or_else_the_file_does(self) -> None:
        if os.geteuid() != 0:
            self.skipTest("only root can give a file away")
        os.chown(self.file, 1234, 5678)
        words = ["setpriv", "--bounding-set=-chown", "--inh-caps=-chown", str(PROGRAM), "fix", "in", "--in-place"]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True)
        self.assertIn("cannot be kept", done.stderr)
        self.assertEqual((done.returncode, self.contents()), (2, {"in/a.dae": REPAIRABLE.encode()}))
        self.daekit("fix", "in", "--in-place")
        self.assertNotEqual(self.file.read_text(), REPAIRABLE)
        self.assertEqual((self.file.stat().st_uid, self.file.stat().st_gid), (1234, 5678))

    def test_an_archive_keeps_its_comments_folders_and_times(self) -> None:
        script = zipfile.ZipInfo("tools/make.sh", (2011, 3, 4, 5, 6, 8))
        script.external_attr = 0o100755 << 16
        script.comment = b"run me"
        with zipfile.ZipFile(self.folder / "a.zae", "w") as archive:
            archive.writestr("a.dae", REPAIRABLE)
            archive.writestr("空/", "")
            archive.writestr(script, "true")
            archive.comment = "© 2011\r\nAll mine".encode()
        self.daekit("fix", "a.zae", "--in-place")
        self.daekit("validate", "a.zae")
        with zipfile.ZipFile(self.folder / "a.zae") as archive:
            self.assertEqual(archive.comment.decode(), "© 2011\r\nAll mine")
            self.assertTrue(archive.getinfo("空/").is_dir())
            kept = archive.getinfo(script.filename)
        for field in ("date_time", "external_attr", "comment"):
            self.assertEqual(getattr(kept, field), getattr(script, field))

    def test_an_archive_keeps_its_manifest_and_loses_no_entry(self) -> None:
        manifest = b"<!-- For the plant. -->\r\n<dae_root>a.dae</dae_root>"
        pack(self.folder / "a.zae", {"manifest.xml": manifest, "a.dae": REPAIRABLE})
        self.daekit("fix", "a.zae", "--in-place")
        self.daekit("validate", "a.zae", "--werror")
        with zipfile.ZipFile(self.folder / "a.zae") as archive:
            self.assertEqual(archive.read("manifest.xml"), manifest)
        for stray in ("../notes", "./a.dae"):
            pack(self.folder / "a.zae", {"a.dae": REPAIRABLE, stray: "mine"})
            self.refused("would-overwrite", "fix", "a.zae", "--in-place")
            self.assertIn("[file-left-behind]", self.daekit("fix", "a.zae", "b.zae", "--force").stderr)


class SideNames(ProgramTest):
    def test_they_keep_the_letters_of_any_script(self) -> None:
        names = ("左前腿", "Ärm", "ärm", "a\u3000b", 30 * "腿")
        nodes = "".join(
            f'<node name="{name}"><scale>{k + 2} 1 1</scale><instance_geometry url="#g"/></node>'
            for k, name in enumerate(names)
        )
        text = model()
        self.write("a.dae", text[: text.index("<node")] + nodes + text[text.index("</visual_scene>") :])
        self.daekit("convert", "a.dae", "go.urdf")
        wanted = {"go_左前腿_shape", "go_Ärm_shape", "go_ärm_shape_2", "go_a_b_shape", "go_" + 20 * "腿"}
        self.assertEqual({path.stem for path in self.folder.glob("go_[!g]*.obj")}, wanted)
        self.assertEqual(self.report("tree", "go.urdf", "--strict")["summary"]["triangles"], 5)

    def test_so_does_the_copy_of_an_image(self) -> None:
        put(self.folder / "橡木.png", png())
        self.daekit("convert", self.write("a.dae", model("橡木.png")), "--out-dir", "out", "--to", "dae")
        self.assertRegex(self.files("out")[-1], r"^橡木-[0-9a-f]{8}\.png$")
        self.daekit("validate", "out", "--werror")
