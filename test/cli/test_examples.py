"""The programs in examples/programs, from the build folder that DAEKIT_BUILD_ROOT names, and daekit-bindgen."""

import os
import re
from pathlib import Path

from support import ROOT, ProgramTest, document, run

BUILD = Path(os.environ.get("DAEKIT_BUILD_ROOT", ROOT / "build"))
PAINT = ROOT / "examples/programs/paint"


def schema(attributes: str, content: str) -> str:
    return f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" {attributes}>{content}</xs:schema>'


class Examples(ProgramTest):
    def example(self, name: str, *args: object) -> str:
        done = run(*args, cwd=self.folder, program=BUILD / "examples/programs" / name)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def test_build_mechanism_then_list_geometries(self) -> None:
        self.example("build-mechanism", "pendulum.dae")
        tree = self.report("tree", "pendulum.dae", "--strict")
        self.assertEqual(
            [widget["name"] for link in tree["links"] for widget in link["widgets"]], ["bracket", "rod", "bob"]
        )
        self.assertAlmostEqual(tree["joints"][0]["q"][0], 0.5)
        listing = self.example("list-geometries", "pendulum.dae")
        self.assertEqual(listing.count(" at line "), 3)
        self.assertIn("POSITION: 8 x 3", listing)

    def test_edit_document(self) -> None:
        self.example("edit-document", PAINT / "door.dae", "marked.dae")
        marker = self.report("tree", "marked.dae", "--strict")["links"][-1]
        self.assertEqual(
            (marker["name"], [round(x, 3) for x in marker["pose"]]), ("marker", [0, 0, 1, 0.707, 0, 0, 0.707])
        )
        self.assertIn("0.25 0.5 0.125", (self.folder / "marked.dae").read_text())

    def test_reach(self) -> None:
        self.assertEqual(self.example("reach"), "elbow 1.571\n")

    def test_repaint(self) -> None:
        self.assertEqual(self.example("repaint", PAINT / "door.dae", "once.dae"), "2 coats of moss, green 0.5\n")
        self.daekit("validate", "once.dae", "--profile", f"Paint={PAINT / 'paint.xsd'}")
        self.assertEqual(self.example("repaint", "once.dae", "twice.dae"), "3 coats of moss, green 0.5\n")

    def test_textured_mesh_then_retarget_textures(self) -> None:
        self.write("image.png", "pixels")
        self.example("textured-mesh", "image.png", "square.zae")
        self.daekit("validate", "square.zae", "--werror")
        self.example("retarget-textures", "square.zae", "square.dae")
        self.assertEqual(self.files(), ["image.png", "square.dae", "square.zae", "textures/picture.png"])
        self.assertEqual((self.folder / "textures/picture.png").read_text(), "pixels")
        self.daekit("validate", "square.dae", "--werror")
        self.assertAlmostEqual(self.report("tree", "square.dae", "--strict")["summary"]["area"], 1)

    def test_camera_and_light(self) -> None:
        self.example("camera-and-light", ROOT / "examples/four-bar.dae", "lit.dae")
        self.daekit("validate", "lit.dae", "--werror")
        self.assertIn("cameras (1), lights (1)", self.daekit("tree", "lit.dae").stderr)  # They are beside its root.
        self.example("camera-and-light", ROOT / "examples/arm.dae", "lit.dae")
        self.assertIn("1 camera, 1 light", self.daekit("tree", "lit.dae").stdout)

    def test_list_channels(self) -> None:
        source = (
            '<source id="{0}"><float_array id="{0}-a" count="2">0.5 2</float_array><technique_common>'
            '<accessor source="#{0}-a" count="2"><param type="float"/></accessor></technique_common></source>'
        )
        animation = (
            f'<library_animations><animation><animation>{source.format("t")}{source.format("y")}<sampler id="s">'
            '<input semantic="INPUT" source="#t"/><input semantic="OUTPUT" source="#y"/></sampler>'
            '<channel source="#s" target="lift/move.Y"/></animation></animation></library_animations>'
        )
        self.write("a.dae", document('<node id="lift"><translate sid="move">0 0 0</translate></node>', animation))
        self.assertEqual(
            self.example("list-channels", "a.dae"), "lift/move.Y: value 1 on line 4, 2 keys from 0.5 s to 2 s\n"
        )

    def test_snap_vertices(self) -> None:
        self.write("image.png", "pixels")
        self.example("textured-mesh", "image.png", "square.dae")
        self.example("snap-vertices", "square.dae", "0.75", "snapped.dae")
        self.assertAlmostEqual(self.report("tree", "snapped.dae", "--strict")["summary"]["area"], 0.75**2)

    def test_recolour(self) -> None:
        self.write("image.png", "pixels")
        self.example("textured-mesh", "image.png", "square.dae")
        self.example("recolour", "square.dae", "print", "1", "0.5", "0", "orange.dae")
        self.daekit("convert", "orange.dae", "orange.obj")
        self.assertIn("Kd 1 0.5 0\n", (self.folder / "orange.mtl").read_text())

    def test_delete_nodes(self) -> None:
        self.example("camera-and-light", ROOT / "examples/arm.dae", "lit.dae")
        program = BUILD / "examples/programs/delete-nodes"
        done = run("lit.dae", "viewpoint", "dark.dae", cwd=self.folder, program=program)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("the <library_cameras> is removed too", done.stderr)
        self.daekit("validate", "dark.dae", "--werror")
        original = self.report("tree", ROOT / "examples/arm.dae")
        self.assertEqual(self.report("tree", "dark.dae")["links"], original["links"])

    def test_merge(self) -> None:
        room = document('<node id="lamp"><translate>1 0 0</translate></node>')
        self.write("room.dae", room)
        self.write("small.dae", room.replace("</modified>", '</modified><unit meter="0.5"/>'))
        listing = self.example("merge", "room.dae", "small.dae", "both.dae")
        self.assertRegex(listing, r"^lamp is at 1 0 0\n.*\nlamp_2 is at 0.5 +0 +0\n$")
        self.daekit("validate", "both.dae", "--werror")

    def test_the_cookbook_quotes_its_programs(self) -> None:
        quoted = set()
        for section in (ROOT / "docs/reference/cookbook.md").read_text().split("\n## ")[1:]:
            program = ROOT / re.findall(r"\(\.\./\.\./(examples/\S+\.cpp)\)", section)[0]
            quoted.add(program)
            for block in re.findall(r"```cpp\n(.*?)```", section, re.S):
                self.assertIn(" ".join(block.split()), " ".join(program.read_text().split()))
        self.assertEqual(quoted, set((ROOT / "examples/programs/cookbook").iterdir()))


class Bindgen(ProgramTest):
    def bindgen(self, *args: str, status: int = 0) -> str:
        done = run("--namespace", "a::b", *args, cwd=self.folder, program=BUILD / "packaging/daekit-bindgen")
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr

    def test_several_schemas_and_an_import_without_a_location(self) -> None:
        self.write(
            "parts/base.xsd",
            schema(
                'xmlns:c="http://www.collada.org/2008/03/COLLADASchema"',
                (
                    '<xs:import namespace="http://www.collada.org/2008/03/COLLADASchema"/>'
                    '<xs:complexType name="spot"><xs:attribute name="at" type="c:float3_type"/></xs:complexType>'
                ),
            ),
        )
        self.write(
            "top.xsd", schema("", '<xs:include schemaLocation="parts/base.xsd"/><xs:element name="e" type="spot"/>')
        )
        self.bindgen("top.xsd", "parts/base.xsd", "--output-dir", "out")
        self.assertEqual(self.files("out"), ["base.cpp", "base.hpp", "top.cpp", "top.hpp"])
        header = (self.folder / "out/base.hpp").read_text()
        for text in ("namespace b", "#include <daekit/bindings/collada.hpp>", "::daekit::collada::float3_type"):
            self.assertIn(text, header)

    def test_a_fault_is_reported_on_its_line_in_the_users_file(self) -> None:
        self.write("bad.xsd", schema('\nversion="1"\n', '\n<xs:element name="e" type="missing"/>'))
        self.assertIn("bad.xsd:4:", self.bindgen("bad.xsd", status=1))

    def test_what_the_classes_would_misread_is_refused_at_its_place(self) -> None:
        collada = "http://www.collada.org/2008/03/COLLADASchema"
        repeated = '<xs:choice maxOccurs="9"><xs:element name="a"/><xs:element name="b"/></xs:choice>'

        def extension(base: str, content: str = "") -> str:
            derivation = f'<xs:extension base="{base}">{content}</xs:extension>'
            return f'<xs:complexType name="t"><xs:complexContent>{derivation}</xs:complexContent></xs:complexType>'

        self.write("other.xsd", schema("", ""))
        for words, content in {
            "<xs:redefine>": '<xs:redefine schemaLocation="other.xsd"/>',
            "xs:anyType": extension("xs:anyType"),
            "COLLADA's instance_with_extra_type": extension("c:instance_with_extra_type", repeated),
            "a substitute for COLLADA's <COLLADA>": '<xs:element name="e" substitutionGroup="c:COLLADA"/>',
            "the later <a>": (
                '<xs:complexType name="b"><xs:sequence><xs:element name="a" maxOccurs="2"/><xs:element name="z"/>'
                "</xs:sequence></xs:complexType>"
                + extension("b", '<xs:sequence><xs:element name="a" minOccurs="0"/></xs:sequence>')
            ),
            "the later <last>": (
                '<xs:complexType name="t"><xs:sequence><xs:any minOccurs="2" maxOccurs="2"/>'
                '<xs:element name="last"/></xs:sequence></xs:complexType>'
            ),
        }.items():
            with self.subTest(words):
                imported = f'<xs:import namespace="{collada}"/>' if "c:" in content else ""
                self.write("odd.xsd", schema(f'xmlns:c="{collada}"', f"{imported}\n{content}"))
                said = self.bindgen("odd.xsd", "--output-dir", "out", status=1)
                self.assertRegex(said, rf"odd\.xsd:2:\d+: .*{words}.* is not supported")
                self.assertFalse((self.folder / "out").exists())

    def test_a_space_in_a_file_name_changes_no_class(self) -> None:
        element = '<xs:element name="e"><xs:complexType/></xs:element>'
        self.write("a b.xsd", schema('targetNamespace="urn:a/b"', element))
        self.bindgen("a b.xsd")
        self.assertIn("class e;", (self.folder / "a b.hpp").read_text())

    def test_options_for_polymorphism_change_nothing(self) -> None:
        self.write("a.xsd", schema("", '<xs:complexType name="t"/>'))
        self.bindgen("a.xsd", "--output-dir", "plain")
        self.bindgen("a.xsd", "--output-dir", "given", "--", "--generate-polymorphic", "--polymorphic-type", "t")
        self.assertEqual(*((self.folder / folder / "a.cpp").read_text() for folder in ("plain", "given")))

    def test_an_import_by_url_is_refused(self) -> None:
        self.write("far.xsd", schema("", '<xs:import namespace="urn:far" schemaLocation="file:///far/away.xsd"/>'))
        self.assertIn("nothing is fetched", self.bindgen("far.xsd", status=1))
