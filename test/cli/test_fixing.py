"""`fix` changes the text of the faults and nothing else, and makes nothing up."""

import subprocess

from models import geometry, model, pack, png, put
from support import PROGRAM, ROOT, ProgramTest, codes, document

SOUND = "<?xml version='1.0' encoding='{}'?>\r\n<!-- Gr\u00fc\u00dfe -->\r\n" + document(
    "\t<node   id='n' >\n\t\t<!-- up -->\n\t\t<translate>0e-016  1.0\t.5</translate>\n"
    '\t\t<instance_geometry url="#g" />\n\t</node >',
    geometry().replace("0 0 0 1 0 0", "0 0.0  0 1.00 0 0"),
).replace("\n", "\r\n")
SHOWN = '<node><instance_geometry url="#g"/></node>'


class Fixing(ProgramTest):
    def fixed(self, content: bytes) -> bytes:
        put(self.folder / "a.dae", content)
        self.daekit("fix", "a.dae", "--in-place")
        return (self.folder / "a.dae").read_bytes()

    def test_only_the_text_of_each_fault_changes_in_any_encoding(self) -> None:
        faults = (
            ("id='n'", "id='left arm'", "id='left_arm'"),
            ('count="9"', 'count="7"', 'count="9"'),
            ("1.00 0 0", "1,5 0 0", "1.5 0 0"),
            ("  1.0\t", "  1,5\t", "  1.5\t"),
            ("<library_geometries>", "<library_lights/><library_geometries>", "<library_geometries>"),
            ("<!-- up -->", "<!-- up --><instance_light/>x", None),
        )
        for name, codec in (
            ("UTF-8", "utf-8"),
            ("UTF-8", "utf-8-sig"),
            ("ISO-8859-1", "latin-1"),
            ("UTF-16", "utf-16"),
        ):
            text = SOUND.format(name)
            self.assertEqual(self.fixed(text.encode(codec)), text.encode(codec))
            for sound, faulty, mended in faults:
                with self.subTest((codec, faulty)):
                    result = self.fixed(text.replace(sound, faulty).encode(codec))
                    if mended:
                        self.assertEqual(result, text.replace(sound, mended).encode(codec))
                    self.assertNotIn("\n", result.decode(codec).replace("\r\n", ""))
                    self.assertIn("<!-- up -->", result.decode(codec))

    def test_a_moved_child_takes_its_line_along(self) -> None:
        first, second = "\n  <scale>1 1 1</scale>", "\n  <node/>"
        self.assertEqual(
            self.fixed(document(f"<node>{second}{first}\n</node>").encode()).decode(),
            document(f"<node>{first}{second}\n</node>"),
        )

    def test_a_sound_file_or_archive_is_not_touched(self) -> None:
        self.write("in/a.dae", document())
        archive = pack(self.folder / "in/b.kmz", {"doc.kml": "<kml/>", "b.dae": document()})
        before = [path.stat().st_ino for path in sorted(self.folder.glob("in/*"))]
        self.daekit("fix", "in", "--in-place")
        self.assertEqual([path.stat().st_ino for path in sorted(self.folder.glob("in/*"))], before)
        self.daekit("fix", "in", "--out-dir", "out")
        self.assertEqual((self.folder / "out/b.kmz").read_bytes(), archive)

    def test_the_diff_writes_nothing_and_patch_gives_the_fixed_file(self) -> None:
        faulty = (
            SOUND.format("UTF-8").replace("id='n'", "id='a b'").rstrip().replace("<scene>", "<library_nodes/><scene>")
        )
        put(self.folder / "in/my part.dae", faulty.encode())
        self.write("in/sound.dae", document())
        diff = subprocess.run([PROGRAM, "fix", "in", "--diff"], cwd=self.folder, capture_output=True, check=True).stdout
        self.assertEqual((self.folder / "in/my part.dae").read_bytes(), faulty.encode())
        self.assertEqual(sum(line.startswith(b"+") for line in diff.splitlines()), 3)
        subprocess.run(["patch", "-p0", "--binary", "--quiet"], cwd=self.folder, input=diff, check=True)
        self.assertEqual((self.folder / "in/my part.dae").read_bytes(), self.fixed(faulty.encode()))

    def test_a_copied_tree_refers_to_itself(self) -> None:
        text = model("../materials/textures/oak.png", "pine.png")
        self.write("db/cart/meshes/a.dae", text)
        for name in ("oak", "pine"):
            put(self.folder / f"db/cart/materials/textures/{name}.png", png())
        self.daekit("fix", "db", "--out-dir", "out")
        self.assertEqual(self.files("out"), self.files("db"))
        self.assertEqual((self.folder / "out/cart/meshes/a.dae").read_text(), text)

    def test_a_document_that_is_there_already_is_used_as_it_is(self) -> None:
        self.write("in/part.dae", document('<node id="n"/>'))
        there = self.write("out/part.dae", document('<node id="n" name="mended"/>'))
        text = document('<node><instance_node url="part.dae#n"/></node>')
        self.daekit("fix", self.write("in/a.dae", text), "out/a.dae")
        self.assertEqual(self.files("out"), ["a.dae", "part.dae"])
        self.assertEqual((self.folder / "out/a.dae").read_text(), text)
        self.assertIn("mended", (self.folder / there).read_text())

    def test_no_axis_or_position_is_made_up(self) -> None:
        junk = geometry().replace("1 0 0 0 2 0", "1 junk 0 0 2 0")
        self.write("other.dae", document('<node id="n"/>'))
        for text in (
            (ROOT / "examples/arm.dae").read_text().replace("<axis>0 0 1<", "<axis>junk<"),
            document(SHOWN + '<node><instance_node url="other.dae#n"/></node>', junk),
            document(SHOWN + '<node><instance_node url="gone.dae#n"/></node>', junk),
            document(libraries=junk).split("<library_visual_scenes>")[0] + "</COLLADA>",
        ):
            report = self.report("fix", self.write("a.dae", text), "b.dae", status=1)
            self.assertEqual(codes(report["files"][0])[-1], "fix-failed")
            self.assertNotIn("b.dae", self.files())

    def test_an_unused_part_that_lacks_data_is_set_aside_as_it_is(self) -> None:
        for library, kept in (
            (geometry().replace("1 0 0 0 2 0", "1 junk 0 0 2 0"), "1 junk 0 0 2 0"),
            ('<library_geometries><geometry id="g"><mesh/></geometry></library_geometries>', "<mesh/>"),
        ):
            self.assertIn(kept, self.fixed(document(libraries=library).encode()).decode().split("set_aside")[1])
            self.daekit("validate", "a.dae", "--werror")

    def test_an_error_that_stays_is_named(self) -> None:
        self.write("a.dae", document('<node><instance_geometry url="gone.dae#g"/></node>'))
        self.assertEqual(codes(self.report("fix", "a.dae", "b.dae")["files"][0]), ["missing-document"])
