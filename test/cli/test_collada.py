"""The COLLADA that `daekit convert` writes: its version, its ids, its shared data, and the extras that it keeps."""

import re
from typing import Any
from xml.etree import ElementTree

from awkward import AWKWARD, BANNER, IMAGES, as_1_4, triangle
from models import gltf, model, png, put
from rigs import animation, library, moving
from scenes import SceneTest
from support import CLOSURE, FOUR_BAR, ROOT, VALID, codes, document, link, msim, subframe

TRIANGLE_OBJ = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3\n"
DRAWN = '<instance_geometry url="#g"/>'


def extra(content: str, attributes: str = "") -> str:
    return f'<extra{attributes}><technique profile="Game">{content}</technique></extra>'


class ColladaTest(SceneTest):
    def converted(self, name: Any, *options: str) -> ElementTree.Element:
        """The output is `out.dae`. It must be valid, and load with the same links and joints."""
        self.daekit("convert", name, "out.dae", *options)
        self.daekit("validate", "out.dae")
        before, after = self.report("tree", name), self.report("tree", "out.dae")
        for table in ("links", "joints"):
            self.assertEqual([item["path"] for item in after[table]], [item["path"] for item in before[table]])
        self.assertEqual(*([link["widgets"] for link in tree["links"]] for tree in (before, after)))
        return ElementTree.parse(self.folder / "out.dae").getroot()

    def text(self) -> str:
        return (self.folder / "out.dae").read_text()


class Versions(ColladaTest):
    def test_the_version_is_the_input_s_and_else_1_4(self) -> None:
        inputs = {
            self.write("old.dae", as_1_4(FOUR_BAR)): "1.4.1",
            self.write("new.dae", FOUR_BAR): "1.5.0",
            self.write("a.obj", TRIANGLE_OBJ): "1.4.1",
            str(ROOT / "examples/crane.urdf"): "1.4.1",
        }
        for name, version in inputs.items():
            for options, wanted in {"": version, "--collada 1.4": "1.4.1", "--collada 1.5": "1.5.0"}.items():
                with self.subTest(name=name, options=options):
                    self.assertEqual(self.converted(name, *options.split()).get("version"), wanted)
        self.assertEqual(self.converted("old.dae", "--kinematics").get("version"), "1.5.0")

    def test_batches_archives_and_sweeps_follow_the_same_rule(self) -> None:
        self.write("in/old.dae", as_1_4(FOUR_BAR))
        self.write("in/new.dae", FOUR_BAR)
        self.daekit("convert", "in", "--out-dir", "out", "--to", "zae")
        sweep = ["sweep", "in/new.dae", "--vary", "crank_joint=0:1:4", "--animate"]
        self.daekit(*sweep, "out/swept.dae")
        self.daekit(*sweep, "out/swept_old.dae", "--collada", "1.4")
        versions = [file["collada_version"] for file in self.report("validate", "out")["files"]]
        self.assertEqual(versions, ["1.5.0", "1.4.1", "1.5.0", "1.4.1"])

    def test_a_wrong_choice_is_refused(self) -> None:
        self.write("a.dae", VALID)
        for line, cause in {
            "convert a.dae b.dae --collada 1.3": "takes 1.4|1.5, not '1.3'",
            "convert a.dae b.dae --collada 1.4 --kinematics": "1.4.1 has no kinematics",
            "sweep a.dae --vary x=0:1:1 --collada 1.4": "needs --animate",
        }.items():
            self.assertIn(cause, self.daekit(*line.split(), status=2).stderr)
        self.assertEqual(self.files(), ["a.dae"])
        self.assertIn("option-unused", codes(self.report("convert", "a.dae", "a.glb", "--collada", "1.4")["files"][0]))

    def test_names_that_1_4_forbids_come_back(self) -> None:
        put(self.folder / "a.png", png())
        text = model("a.png").replace('<node id="n"', '<node id="n" name="Left arm"')
        self.converted(self.write("a.dae", text.replace('id="m"', 'id="m" name="7 red: dark"')), "--collada", "1.4")
        self.daekit("convert", "out.dae", "back.dae", "--collada", "1.5")
        self.assertRegex((self.folder / "back.dae").read_text(), '(?s)name="7 red: dark".*name="Left arm"')

    def test_a_grey_opacity_map_becomes_alpha(self) -> None:
        self.write("a.mtl", "newmtl paint\nmap_d grey.ppm\n")
        self.write("grey.ppm", "P6 2 1 255 000zzz")
        root = self.converted(self.write("a.obj", "mtllib a.mtl\n" + TRIANGLE_OBJ))
        self.assertEqual(root.get("version"), "1.4.1")
        self.daekit("convert", "a.obj", "direct.glb")
        self.daekit("convert", "out.dae", "through.glb")
        direct, through = (self.folder / name for name in ("direct.glb", "through.glb"))
        self.assertEqual(gltf(through)["materials"][0]["alphaMode"], "BLEND")
        self.assertEqual(*(re.findall(b"(?s)IDAT.*?IEND", path.read_bytes()) for path in (direct, through)))


class Structure(ColladaTest):
    def test_a_plain_file_keeps_its_ids_and_gets_no_extras(self) -> None:
        put(self.folder / "cloth.png", IMAGES["cloth.png"])
        root = self.converted(self.write("a.dae", BANNER))
        self.assertNotIn("MSim", self.text())
        for kind, id in {"image": "cloth", "material": "paint", "geometry": "g", "visual_scene": "scene"}.items():
            self.assertEqual([element.get("id") for element in root.iterfind(".//{*}" + kind)], [id])
        nodes = [(node.get("id"), node.get("sid")) for node in root.iterfind(".//{*}node")]
        self.assertEqual(nodes, [("pole", "a"), ("tip", "b"), ("body", None)])
        self.assertEqual(root.findtext(".//{*}skin//{*}Name_array"), "a b")
        self.assertEqual([url.text for url in root.iterfind(".//{*}skeleton")], ["#pole"])

    def test_made_up_ids_give_way_to_those_of_the_file(self) -> None:
        taken = ["g-positions", "g-positions_2-array", "g-vertices", "first", "model"]
        nodes = f'<node name="first">{DRAWN}</node>' + "".join(f'<node id="{id}" name="n{id}"/>' for id in taken)
        name = self.write("a.dae", document(nodes, library("geometries", triangle())))
        self.assertEqual([node.get("id") for node in self.converted(name).iterfind(".//{*}node")], ["first_2", *taken])
        self.converted(name, "--kinematics")

    def test_only_a_node_that_says_more_has_an_extra(self) -> None:
        root = self.converted(self.write("a.dae", document(link("arm", "1 0 0", '<node name="sticker"/>'))))
        marked = [node.get("name") for node in root.iterfind(".//{*}node") if node.find("{*}extra") is not None]
        self.assertEqual(marked, ["arm"])

    def test_a_position_is_written_once_and_a_mesh_too(self) -> None:
        faces = "vn 0 0 1\nvn 1 0 0\nf 1//1 2//1 3//1\nf 1//2 3//2 4//2\n"
        self.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n" + faces)
        visuals = "".join(
            f'<visual><origin xyz="{x} 0 0" rpy="0 0 {x}"/><geometry><mesh filename="a.obj" scale="{scale}"/>'
            "</geometry></visual>"
            for x, scale in ((1, "1 1 1"), (0, "1 1 1"), (2, "1 -2 3"))
        )
        mass = '<inertial><mass value="1"/><inertia ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="1"/></inertial>'
        root = self.converted(self.write("a.urdf", f'<robot name="r"><link name="a">{mass}{visuals}</link></robot>'))
        self.assertEqual([array.get("count") for array in root.iterfind(".//{*}float_array")], ["12", "6"])
        self.assert_same_points(self.still("out.dae"), self.still("a.urdf"), 1e-6)

    def test_scaled_instances_share_their_mesh_without_extras(self) -> None:
        nodes = "".join(f"<node><rotate>1 1 0 30</rotate><scale>{k} {k} {2 * k}</scale>{DRAWN}</node>" for k in (2, -3))
        root = self.converted(self.write("a.dae", document(nodes, library("geometries", triangle()))))
        self.assertEqual((len(root.findall(".//{*}geometry")), "MSim" in self.text()), (1, False))
        self.assert_same_points(self.still("out.dae"), self.still("a.dae"), 1e-6)

    def test_a_faulty_widget_frame_or_morph_is_named(self) -> None:
        for content, cause in {
            DRAWN + msim('<msim_widget_frame link="#g"/>'): "link '#g' is no link",
            '<instance_geometry url="#g">' + msim('<msim_widget morph="#g"/>') + "</instance_geometry>": "morph '#g'",
        }.items():
            name = self.write("a.dae", document(f"<node>{content}</node>", library("geometries", triangle())))
            self.assertIn(cause, self.daekit("tree", name, status=1).stderr)


class Motion(ColladaTest):
    def test_reshaped_scenes_move_as_before(self) -> None:
        for name, text in AWKWARD.items():
            self.daekit("convert", self.write("a.dae", text), "out.dae")
            self.assertEqual(self.report("validate", "out.dae")["files"][0]["collada_version"], "1.4.1")
            for clip in self.report("tree", "a.dae")["clips"]:
                for time in (0, 0.37, 0.89, 0.9, 1.41):
                    with self.subTest(name, time=time):
                        moment = ("--clip", clip["name"], "--time", time)
                        self.assert_same_points(self.still("out.dae", *moment), self.still("a.dae", *moment), 2e-3)

    def test_no_skeleton_holds_its_own_skin(self) -> None:
        for version in ("1.4", "1.5"):
            root = self.converted(self.write("a.dae", AWKWARD["skin-in-its-skeleton"]), "--collada", version)
            self.assertEqual([url.text for url in root.iterfind(".//{*}skeleton")], ["#a"])
            self.assertEqual(root.findall(".//{*}node[@id='a']//{*}instance_controller"), [])

    def test_curves_are_sampled_only_for_1_4_and_with_a_note(self) -> None:
        self.write("a.dae", AWKWARD["eased-stack"])
        self.assertEqual(codes(self.report("convert", "a.dae", "out.dae")["files"][0]), ["clip-sampled"])
        self.assertEqual(re.findall('target="(.*?)"', self.text()), ["n/transform-1"])
        self.assertEqual(codes(self.report("convert", "out.dae", "again.dae")["files"][0]), [])
        self.assertEqual(codes(self.report("convert", "a.dae", "out.dae", "--collada", "1.5")["files"][0]), [])
        self.assertIn("BEZIER", self.text())

    def test_a_morph_keeps_its_usual_form_only_in_1_5(self) -> None:
        self.write("a.dae", AWKWARD["skin-of-a-morph"])
        self.assertIn("only the base of 1 morph", self.daekit("convert", "a.dae", "out.dae").stderr)
        for version, base in {"1.4": "#g", "1.5": "#g-morph"}.items():
            root = self.converted("a.dae", "--collada", version)
            self.assertEqual([skin.get("source") for skin in root.iterfind(".//{*}controller/{*}skin")], [base])

    def test_a_motion_that_cannot_be_sampled_is_refused(self) -> None:
        self.write("a.dae", as_1_4(moving('<rotate sid="r">0 0 1 0</rotate>', animation("n/r.ANGLE", "0 1", "0 1e9"))))
        self.assertIn("--collada 1.5", self.daekit("convert", "a.dae", "out.dae", status=1).stderr)
        self.assertEqual(self.files(), ["a.dae"])


class ForeignExtras(ColladaTest):
    def marked(self) -> str:
        text = model(shader="<lambert/>")
        for kind in ("node", "mesh", "geometry", "material", "visual_scene"):
            text = text.replace(f"</{kind}>", extra(f'<on a="&lt;">{kind}</on>', ' type="mark"') + f"</{kind}>")
        return text

    def test_each_stays_on_its_element(self) -> None:
        for text in (self.marked(), as_1_4(self.marked())):
            for options in ("--collada 1.4", "--collada 1.5", "--kinematics"):
                root = self.converted(self.write("a.dae", text), *options.split())
                for kind in ("node", "mesh", "geometry", "material", "visual_scene"):
                    found = root.findall(f".//{{*}}{kind}/{{*}}extra[@type='mark']/{{*}}technique/{{*}}on")
                    self.assertEqual([(mark.text, mark.get("a")) for mark in found], [(kind, "<")])

    def test_they_stay_beside_msim_extras_and_through_kinematics(self) -> None:
        text = FOUR_BAR.replace("</node>", extra("<mark/>") + "</node>")
        self.assertIn(CLOSURE[:-7], text)
        self.assertIn(subframe("end", "4 2 0")[:-7], text)
        self.converted(self.write("a.dae", text))
        self.assertEqual((self.text().count("<mark"), self.text().count("<msim_link")), (5, 3))
        arm = (ROOT / "examples/arm.dae").read_text().replace("</node>", extra("<mark/>") + "</node>")
        self.converted(self.write("arm.dae", arm))
        self.assertGreaterEqual(self.text().count("<mark"), arm.count("<mark"))

    def test_instances_repeat_no_id(self) -> None:
        inner = '<item id="3"/><node id="ghost"/><see url="#ghost"/>'
        shared = library("nodes", '<node id="shared">' + extra(inner, ' id="x"') + "</node>")
        text = as_1_4(document('<node><instance_node url="#shared"/></node>' * 2, shared))
        self.assertEqual(self.converted(self.write("a.dae", text)).get("version"), "1.4.1")
        found = re.findall('<(?:extra|item) id="(.*?)"|<see url="(.*?)"', self.text())
        self.assertEqual(["".join(pair) for pair in found], ["x", "3", "#ghost", "x_2", "3", "#ghost_2"])

    def test_those_that_are_not_kept_are_counted(self) -> None:
        text = model(shader="<lambert/>" + extra("<double_sided>1</double_sided>"))
        for quiet in (text, AWKWARD["skin-of-a-morph"]):
            self.assertNotIn("extras", self.daekit("convert", self.write("a.dae", quiet), "out.dae").stderr)
            self.assertNotIn("extras", self.daekit("convert", "out.dae", "again.dae").stderr)
        for kind in ("effect", "instance_geometry", "COLLADA"):
            text = text.replace(f"</{kind}>", extra("<mark/>") + f"</{kind}>")
        self.assertIn("foreign extras (3)", self.daekit("convert", self.write("a.dae", text), "out.dae").stderr)

    def test_other_formats_count_them(self) -> None:
        self.write("a.dae", self.marked())
        for extension in ("glb", "obj", "stl", "urdf", "mjcf"):
            self.assertIn("5 foreign extras", self.daekit("convert", "a.dae", "b." + extension).stderr)
