"""Reading URDF."""

import json
import math
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

from models import geometry, gltf, model, png, put
from robots import CLOSE, LIMIT, PARALLELOGRAM, binary_stl, joint, link, mass, robot, showing, solid, text_stl
from support import PROGRAM, ROOT, ProgramTest, codes, document, run

CRANE = ROOT / "examples/crane.urdf"


class UrdfTest(ProgramTest):
    def tree(self, text: str, *options: str, name: str = "r.urdf", status: int = 0) -> Any:
        return self.report("tree", self.write(name, text), *options, status=status)


class Structure(UrdfTest):
    def test_each_type_of_joint(self) -> None:
        kinds = ["revolute", "continuous", "prismatic", "fixed", "planar", "floating"]
        parts = [link(kind) + joint(kind + "_j", "root", kind, kind, "1 2 3", "1 0 0", LIMIT) for kind in kinds]
        tree = self.tree(robot(link("root"), *parts), "--set=prismatic_j=0.5", "--set=planar_j=0.6,0.8,0")
        self.assertEqual([entry["name"] for entry in tree["links"]], ["root", *kinds])
        self.assertEqual(
            [entry["type"] for entry in tree["joints"]], "revolute revolute prismatic general planar general".split()
        )
        self.assertEqual(tree["summary"]["freedoms"], 12)
        self.assertEqual([entry["limits"] for entry in tree["joints"][:2]], [[[-3, 3]], [[None, None]]])
        self.assertEqual((tree["joints"][0]["effort_limit"], tree["joints"][0]["velocity_limit"]), ([50], [2]))
        self.assertAlmostEqual(tree["links"][3]["pose"][0], 1.5)
        self.assertAlmostEqual(tree["links"][5]["pose"][0], 1)  # It moves across its axis.

    def test_a_mimic_follows_and_an_inertia_turns(self) -> None:
        tensor = '<inertia ixx="1" iyy="2" izz="3" ixy="0" ixz="0" iyz="0"/>'
        inertial = f'<inertial><origin rpy="0 0 1.5707963267948966"/><mass value="1"/>{tensor}</inertial>'
        mimic = '<mimic joint="j" multiplier="2" offset="0.1"/>'
        tree = self.tree(
            robot(link("a", inertial), link("b"), link("c"), joint("k", "a", "c", more=mimic), joint("j", "a", "b")),
            "--set=j=0.3",
        )
        self.assertAlmostEqual(tree["joints"][0]["q"][0], 0.7)
        self.assertEqual([round(entry, 12) for entry in tree["links"][0]["inertia"]], [2, 0, 0, 1, 0, 3])

    def test_the_content_decides_and_clear_faults_are_mended(self) -> None:
        text = "<!-- a -- b -->\n<?xml version='1.0'?>" + robot(link("a", mass(2)), "<gazebo><sensor:camera/></gazebo>")
        tree = self.tree(text, name="r.dae")
        self.assertEqual((tree["summary"]["mass"], set(codes(tree))), (2, {"not-well-formed", "left-out"}))
        self.assertEqual(self.report("tree", "-", stdin=CRANE.read_text())["summary"]["shapes"], 7)

    def test_each_fault_is_named_at_its_line(self) -> None:
        pair = link("a") + link("b")
        for parts, code, words in (
            ((pair, joint("j", "a", "b", "revolute")), "invalid-urdf", "limits"),
            ((pair, joint("j", "a", "b", at="1,5 0 0")), "invalid-urdf", "1,5"),
            ((pair, joint("j", "a", "b", at="%n %s 0")), "invalid-urdf", "xyz='%n %s 0'"),
            ((pair, joint("j", "a", "b", at="nan 0 0")), "invalid-urdf", "3 finite numbers"),
            ((pair, joint("j", "a", "b", axis="0 1")), "invalid-urdf", "<axis> of joint 'j'"),
            ((pair, joint("j", "a", "b", "hinge")), "invalid-urdf", "unknown type 'hinge'"),
            ((link("a"), link("a")), "invalid-urdf", "already a link"),
            (("", link("a", "<collision/>")), "invalid-urdf", "no <geometry>"),
            ((pair, joint("j", "a", "c")), "invalid-urdf", "'c', which is no link"),
            ((pair + joint("j", "a", "b"), joint("k", "a", "b")), "invalid-urdf", "second parent"),
            ((link("a"), link("b")), "invalid-urdf", "both have no parent"),
            ((link("r") + link("b"), link("a") + joint("j", "a", "b") + joint("k", "b", "a")), "invalid-urdf", "ring"),
            (("", link("a", solid("<cone/>"))), "invalid-urdf", "cone"),
            ((link("a"), '<xacro:include filename="arm.xacro"/>'), "unexpanded-xacro", "<xacro:include>"),
            ((pair, joint("j", "a", "b", at="${width} 0 0")), "unexpanded-xacro", "${width}"),
        ):
            with self.subTest(words):
                (error,) = [
                    found for found in self.tree(robot(*parts), status=1)["diagnostics"] if found["severity"] == "error"
                ]
                self.assertEqual((error["code"], error["line"]), (code, 3))
                self.assertIn(words, error["message"])

    def test_a_faulty_part_costs_only_itself(self) -> None:
        text = robot(link("a", mass(2), solid("<cone/>"), solid('<sphere radius="1"/>')))
        summary = self.tree(text, "--keep-going")["summary"]
        self.assertEqual((summary["shapes"], summary["mass"]), (1, 2))

    def test_a_quaternion_turns_an_origin(self) -> None:
        def turned(version: str, rotation: str) -> str:
            fixed = joint("j", "a", "b", "fixed").replace("<origin", f"<origin {rotation}")
            return robot(link("a"), link("b"), fixed).replace('name="r"', f'name="r" version="{version}"')

        for version, rotation, wanted, found in (
            ("1.1", 'quat_xyzw="0 0.6 0 0.8"', [0.8, 0, 0.6, 0], []),
            ("1.2", 'quat_xyzw="3 0 0 4"', [0.8, 0.6, 0, 0], []),
            ("1.0", 'quat_xyzw="0 0 0.6 0.8"', [0.8, 0, 0, 0.6], ["invalid-urdf"]),
            ("1.0", 'quat_xyzw="0 0 0.6 0.8" rpy="0 0 0"', [1, 0, 0, 0], ["invalid-urdf"]),
            ("7.0", 'quat_xyzw="0 0 0.6 0.8"', [0.8, 0, 0, 0.6], ["unknown-urdf-version"]),
        ):
            tree = self.tree(turned(version, rotation))
            self.assertEqual(([round(x, 9) for x in tree["links"][1]["pose"][3:]], codes(tree)), (wanted, found))
        for rotation in ('quat_xyzw="0 0 0 1" rpy="0 0 0"', 'quat_xyzw="0 0 0 0"', 'quat_xyzw="0 0 1"'):
            self.assertEqual(codes(self.tree(turned("1.1", rotation), status=1)), ["invalid-urdf"])

    def test_the_limits_of_version_1_2(self) -> None:
        def limited(attributes: str) -> str:
            text = robot(link("a"), link("b"), joint("j", "a", "b", "revolute", more=f"<limit {attributes}/>"))
            return text.replace('name="r"', 'name="r" version="1.2"')

        tree = self.tree(limited('lower="-1" upper="2" jerk="9"'), "--strict")
        self.assertEqual((tree["joints"][0]["limits"], codes(tree)), ([[-1, 2]], ["left-out"]))
        self.assertIn("<limit jerk> (1)", tree["diagnostics"][0]["message"])
        self.assertIn("no upper", self.tree(limited('lower="-1"'), status=1)["diagnostics"][0]["message"])

    def test_slips_are_reported_and_extensions_are_not(self) -> None:
        for more, code, hint in (
            ('<dynamics dampng="1"/>', "unknown-attribute", "Did you mean 'damping'?"),
            ('<dynamic damping="1"/>', "unknown-element", "Did you mean <dynamics>?"),
            ('<origin xyz="1 0 0"/>', "surplus-element", "Only the first"),
            ('<dynamics xmlns:d="urn:d" d:gear="9" mu_viscous="1"/><d:mimic xmlns:d="urn:d"/>', "left-out", "daekit"),
        ):
            (found,) = self.tree(robot(link("a"), link("b"), joint("j", "a", "b", more=more)))["diagnostics"]
            self.assertEqual(found["code"], code)
            self.assertIn(hint, found["hint"])

    def test_a_long_chain_is_bounded_only_by_the_option(self) -> None:
        text = robot(link("0"), *(link(str(n + 1)) + joint(f"j{n}", str(n), str(n + 1)) for n in range(20_000)))
        self.daekit("validate", self.write("r.urdf", text))
        self.assertEqual(codes(self.tree(text, "--max-links=20000", status=1)), ["too-many-links"])

    def test_what_simulators_add_is_read(self) -> None:
        floor = link("a", solid('<plane normal="0 2 0"/>', "0 1 0"), "<contact/>")
        ball = link("b", solid('<sphere radius="0.5"/>'))
        parts = floor, ball, joint("j", "a", "b", "spherical", "0 1.4 0", more='<limit twist="0.3"/>')
        tree = self.tree(robot(*parts))
        self.assertEqual((tree["joints"][0]["type"], tree["links"][0]["shapes"][0]["type"]), ("spherical", "plane"))
        self.assertIn("<contact> (1), <limit> (1)", tree["diagnostics"][0]["message"])
        falling = robot(floor, ball, joint("j", "a", "b", "floating", "0 1.4 0"))
        self.assertAlmostEqual(self.tree(falling, "--contacts")["contacts"][0]["depth"], 0.1)
        self.assertEqual(codes(self.tree(robot(link("a", solid('<plane normal="0 0 0"/>'))))), ["invalid-shape"])

    def test_limits_as_people_type_them(self) -> None:
        for more, limits, effort, found in (
            ('<limit lower="-1" upper="2"/>', [-1, 2], None, ["invalid-urdf"]),
            ('<limit lower=" -1 " upper="2" effort="3" velocity="1"/><dynamics/>', [-1, 2], 3, []),
            ('<limit lower="-inf" upper="2" effort="inf" velocity="inf"/>', [None, 2], None, []),
            (LIMIT + "<safety_controller/>", [-3, 3], 50, ["left-out"]),
        ):
            with self.subTest(more):
                text = robot(link("a"), link("b"), joint("j", "a", "b", "revolute", more=more))
                tree = self.tree(text)
                (read,) = tree["joints"]
                self.assertEqual((read["limits"], read.get("effort_limit", [None])), ([limits], [effort]))
                self.assertEqual(codes(tree), found)
                self.tree(text, "--strict", status=int(found == ["invalid-urdf"]))

    def test_an_inertial_may_lack_parts(self) -> None:
        for content, kilograms, inertia in (
            ("", None, None),
            ('<mass value="2"/>', 2, None),
            ('<mass value="2"/><inertia ixx="1" iyy="2" izz="3"/>', 2, [1, 0, 0, 2, 0, 3]),
        ):
            tree = self.tree(robot(link("a", f"<inertial>{content}</inertial>")))
            self.assertEqual((tree["links"][0].get("mass"), tree["links"][0].get("inertia")), (kilograms, inertia))
            self.assertEqual(codes(tree), ["invalid-urdf"])

    def test_a_material_needs_no_name(self) -> None:
        red = '<material><color rgba="1 0 0 1"/></material>'
        tree = self.tree(robot(link("a", solid('<sphere radius="1"/>', kind="visual", more=red))))
        self.assertEqual(tree["links"][0]["widgets"][0]["materials"][0]["diffuse"], [1, 0, 0, 1])

    def test_loops_are_closed_and_read_back(self) -> None:
        self.assertEqual(self.tree(PARALLELOGRAM, CLOSE)["summary"]["freedoms"], 1)
        self.assertEqual(self.tree(PARALLELOGRAM, CLOSE + ":fixed")["summary"]["freedoms"], 0)
        self.assertIn("revolute", self.tree(PARALLELOGRAM, CLOSE + ":hinge", status=2)["diagnostics"][-1]["hint"])
        self.assertEqual(codes(self.tree(PARALLELOGRAM, "--close=crank=rocker")), ["open-loop"])
        self.tree(PARALLELOGRAM, "--close=crank=crank", status=2)
        for name in ("four-bar.dae", "walker.dae", "stewart-platform.dae"):
            self.daekit("convert", ROOT / "examples" / name, "once.urdf")
            self.daekit("convert", "once.urdf", "twice.urdf")
            wanted, once, twice = (
                self.report("tree", path) for path in (ROOT / "examples" / name, "once.urdf", "twice.urdf")
            )
            self.assertEqual((codes(twice), twice["summary"]["links"]), ([], once["summary"]["links"]))
            for key in ("closures", "freedoms", "area"):
                self.assertAlmostEqual(twice["summary"][key], wanted["summary"][key], 5)

    def test_shapes_and_limits_survive_each_way_of_writing(self) -> None:
        def kept(tree: Any) -> Any:
            shapes = [
                (shape["type"], [round(x, 9) for x in shape["pose"][:3]], shape.get("radius"))
                for entry in tree["links"]
                for shape in entry["shapes"]
            ]
            return shapes, [
                (entry["name"], entry["effort_limit"], entry["velocity_limit"])
                for entry in tree["joints"]
                if entry["limits"][0][0]
            ]

        wanted = kept(self.report("tree", CRANE))
        for name, writing, reading in (
            ("a.dae", "", "auto"),
            ("a.urdf", "", "auto"),
            ("a.zae", "--kinematics", "kinematics"),
        ):
            self.daekit("convert", CRANE, name, *writing.split())
            self.assertEqual(kept(self.report("tree", name, "--from", reading)), wanted)
        self.daekit("validate", "a.dae", "a.zae", "--werror")


class Meshes(UrdfTest):
    def test_each_kind_of_mesh(self) -> None:
        self.write("t.stl", text_stl())
        (self.folder / "b.STL").write_bytes(binary_stl())
        self.write("o.obj", "mtllib o.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\nusemtl red\nf 1 2 3 4\n")
        self.write("o.mtl", "newmtl red\nKd 1 0 0\n")
        blue = '<material name="blue"><color rgba="0 0 1 1"/></material>'
        for name, triangles, colour in (("t.stl", 4, "blue"), ("b.STL", 4, "blue"), ("o.obj", 2, "red")):
            tree = self.tree(showing(name, "2 3 -4", blue))
            self.assertEqual(
                (tree["summary"]["triangles"], tree["summary"]["bounds"]), (triangles, [[0, 0, -4], [2, 3, 0]])
            )
            self.assertEqual(tree["links"][0]["widgets"][0]["materials"][0]["name"], colour)

    def test_the_names_of_material_libraries(self) -> None:
        self.write("my paints/base link.mtl", "newmtl red\nKd 1 0 0\n")
        self.write("b.mtl", "newmtl blue\nKd 0 0 1\n")
        for names in ("my paints/base link.mtl ", r".\my paints\base link.mtl", r"b.mtl  my\ paints/base\ link.mtl"):
            self.write("o.obj", f"mtllib {names}\r\nv 0 0 0\nv 1 0 0\nv 1 1 0\nusemtl red\nf 1 2 3\n")
            tree = self.tree(showing("o.obj"))
            self.assertEqual((codes(tree), tree["links"][0]["widgets"][0]["materials"][0]["name"]), ([], "red"))

    def test_an_image_of_several_meshes_is_written_once(self) -> None:
        put(self.folder / "paint.png", png())
        meshes = [solid(f'<mesh filename="{self.write(name, model("paint.png"))}"/>', kind="visual") for name in "ab"]
        self.daekit("convert", self.write("r.urdf", robot(link("a", *meshes))), "r.glb")
        self.assertEqual(len(gltf(self.folder / "r.glb")["images"]), 1)

    def test_a_texture_on_a_primitive_is_kept(self) -> None:
        put(self.folder / "paint.png", png())
        paint = '<material name="m"><texture filename="paint.png"/></material>'

        def around(x: float, y: float) -> float:
            return math.atan2(y, x) / math.tau

        # A shape, the normals of one of its sides, and the u and v of a vertex there.
        cases: tuple[tuple[str, Callable[[list[float]], bool], Callable[..., tuple[float, float]]], ...] = (
            ('<box size="2 4 6"/>', lambda n: n[0] > 0.9, lambda x, y, z: (y / 4 + 0.5, z / 6 + 0.5)),
            ('<cylinder radius="1" length="4"/>', lambda n: n[1] > 0.1, lambda x, y, z: (around(x, y), z / 4 + 0.5)),
            ('<sphere radius="1"/>', lambda n: n[1] > 0.1, lambda x, y, z: (around(x, y), math.acos(-z) / math.pi)),
        )
        for shape, on_side, wanted in cases:
            self.write("r.urdf", robot(link("a", solid(shape, kind="visual", more=paint))))
            self.daekit("convert", "r.urdf", "r.obj")
            self.assertIn("map_Kd", (self.folder / "r.mtl").read_text())
            rows = [line.split() for line in (self.folder / "r.obj").read_text().splitlines() if line]
            lists = [[[float(x) for x in row[1:]] for row in rows if row[0] == key] for key in ("v", "vt", "vn")]
            corners = [
                [items[int(index) - 1] for items, index in zip(lists, corner.split("/"))]
                for row in rows
                if row[0] == "f"
                for corner in row[1:]
            ]
            side = [(position, texcoord) for position, texcoord, normal in corners if on_side(normal)]
            self.assertGreater(len(side), 5)
            for position, texcoord in side:
                self.assertLess(math.dist(texcoord, wanted(*position)), 1e-4)
        self.write("t.stl", text_stl())
        self.assertEqual(codes(self.tree(showing("t.stl", more=paint))), ["unbound-texcoord"])

    def test_a_flat_mesh_collides_as_its_hull(self) -> None:
        self.write("flat.obj", "v 0 0 0\nv 1 0 1\nv 0 1 0\nv 1 1 1\nf 1 2 4 3\n")
        for kind in ("visual", "collision"):
            text = robot(link("a", solid('<mesh filename="flat.obj"/>', kind=kind)))
            self.daekit("convert", self.write("r.urdf", text), f"{kind}.urdf")
            lines = (self.folder / f"{kind}_a_shape.obj").read_text().splitlines()
            heights = [float(line.split()[3]) - float(line.split()[1]) for line in lines if line.startswith("v ")]
            self.assertAlmostEqual(max(heights) - min(heights), 0.001 * 3**0.5, 5)

    def test_a_path_that_leads_to_nothing_is_searched_for(self) -> None:
        self.write("arm/package.xml", "<package><name>arm</name></package>")
        self.write("arm/meshes/visual/t.stl", text_stl())
        self.write("arm/meshes/collision/t.stl", text_stl().replace("1", "2"))
        self.write("other/meshes/visual/t.stl", text_stl())
        for url in (
            "meshes/visual/t.stl",
            "package://arm/Meshes/visual/T.STL",
            "file:///home/nobody/work/src/arm/meshes/visual/t.stl",
            r"C:\work\arm\meshes\visual\t.stl",
        ):
            with self.subTest(url):
                tree = self.tree(showing(url), name="arm/urdf/r.urdf")
                self.assertEqual(tree["summary"]["bounds"], [[0, 0, 0], [1, 1, 1]])
                self.assertIn("taken from '../meshes/visual/t.stl'", tree["diagnostics"][0]["message"])
                self.tree(showing(url), "--strict", name="arm/urdf/r.urdf", status=1)
        for url in (f"{self.folder}/other/meshes/visual/t.stl", "package://hand/visual/t.stl"):
            self.tree(showing(url), name="arm/urdf/r.urdf", status=1)
        self.assertEqual(codes(self.tree(showing("package:///arm/meshes/visual/t.stl"), name="arm/urdf/r.urdf")), [])

    def test_collada_has_its_unit_and_not_its_up_axis(self) -> None:
        self.write(
            "m.dae",
            model(shader="<lambert/>").replace("</asset>", '<unit meter="0.5"/><up_axis>Y_UP</up_axis></asset>', 1),
        )
        self.assertEqual(self.tree(showing("m.dae"))["summary"]["bounds"], [[0, 0, 0], [0.5, 1, 0]])

    def test_damaged_meshes_are_errors_and_absent_ones_warnings(self) -> None:
        (self.folder / "cut.stl").write_bytes(binary_stl()[:-9])
        self.write("bad.obj", "\nv 0 0 0\nv 1 0 0\nf 1 2 9\n")
        self.write("lfs.stl", "version https://git-lfs.github.com/spec/v1\n")
        for name, words, code in (
            ("cut.stl", "cut short", "truncated"),
            ("bad.obj", "OBJ", "index-range"),
            ("lfs.stl", "Git LFS", "invalid-mesh"),
        ):
            self.assertIn(words, self.tree(showing(name), status=1)["diagnostics"][0]["message"])
            self.assertIn(code, codes(self.tree(showing(name), "--keep-going")))
            self.assertEqual(codes(self.tree(showing(name), "--no-geometry")), [])
        self.assertEqual(codes(self.tree(showing("gone.stl"))), ["missing-mesh"])
        self.tree(showing("gone.stl"), "--strict", status=1)

    def test_where_packages_are_found(self) -> None:
        text = showing("package://arm/meshes/t.stl")
        for folder in ("arm", "work/src/checkout", "install/share/arm"):
            self.write(folder + "/meshes/t.stl", text_stl())
        manifest = "<package><!-- <name>old</name> --><name >\n&#97;rm</name></package>"
        self.write("work/src/checkout/package.xml", manifest)
        for name, options, environment in (
            ("arm/urdf/r.urdf", "", {}),
            ("work/src/checkout/deep/urdf/r.urdf", "", {}),
            ("away/r.urdf", "--search-path arm", {}),
            ("away/r.urdf", "", {"ROS_PACKAGE_PATH": f"/nowhere:{self.folder}/work"}),
            ("away/r.urdf", "", {"AMENT_PREFIX_PATH": f"{self.folder}/install"}),
        ):
            with self.subTest(name, environment=environment), mock.patch.dict(os.environ, environment):
                self.assertEqual(self.tree(text, *options.split(), name=name)["summary"]["triangles"], 4)
        self.assertIn("not found", self.tree(text, name="away/r.urdf", status=1)["diagnostics"][0]["message"])
        self.tree(text, "--confine", name="work/src/checkout/deep/urdf/r.urdf", status=1)

    def test_a_name_alone_makes_no_package(self) -> None:
        self.write("home/private/t.stl", text_stl())
        name = "home/downloads/robot/r.urdf"
        self.tree(showing("package://home/private/t.stl"), name=name, status=1)
        with mock.patch.dict(os.environ, {"ROS_PACKAGE_PATH": f"{self.folder}/home"}):
            for url in ("package://private/t.stl", f"file://{self.folder}/home/private/t.stl"):
                self.tree(showing(url), name=name, status=1)
        self.write("home/package.xml", "<package/>")
        self.assertEqual(self.tree(showing("package://home/private/t.stl"), name=name)["summary"]["triangles"], 4)

    def test_no_spelling_leads_out_of_a_package_that_the_user_named(self) -> None:
        secret = str(self.folder / self.write("secret/t.stl", text_stl()))
        self.write("work/arm/package.xml", "<package><name>arm</name></package>")
        for path in (secret.replace("/", "%2F"), secret.replace("/", "\\"), "file://" + secret, r"..\..\secret\t.stl"):
            with self.subTest(path), mock.patch.dict(os.environ, {"ROS_PACKAGE_PATH": f"{self.folder}/work"}):
                found = self.tree(showing(f"package://arm/{path}"), name="away/r.urdf", status=1)["diagnostics"]
                self.assertIn("leads out of its package", found[0]["message"])

    def test_no_path_leads_out(self) -> None:
        self.write("secret/t.stl", text_stl())
        self.write("arm/package.xml", "<package><name>arm</name></package>")
        (self.folder / "arm/out").symlink_to(self.folder / "secret")
        for url in (
            "../../secret/t.stl",
            f"file://{self.folder}/secret/t.stl",
            "package://arm/../secret/t.stl",
            "package://secret/t.stl",
            "package://arm/out/t.stl",
        ):
            with self.subTest(url):
                self.assertEqual(
                    self.tree(showing(url), "--keep-going", name="arm/urdf/r.urdf")["summary"]["triangles"], 0
                )

    def test_a_program_without_its_modules_says_so(self) -> None:
        if not list(PROGRAM.parent.glob("startup/libdaekit-*.so")):
            self.skipTest("this build has no modules")
        alone = Path(shutil.copy(PROGRAM, self.folder))
        self.assertIn("[feature-not-built]", run("tree", CRANE, "--contacts", cwd=self.folder, program=alone).stderr)
        self.assertEqual(run("tree", CRANE, cwd=self.folder, program=alone).returncode, 0)


class RareMeshes(UrdfTest):
    def test_a_collision_mesh_of_several_nodes_is_one_shape_with_each_in_place(self) -> None:
        nodes = '<node><translate>{} 0 0</translate><instance_geometry url="#g"/></node>'
        self.write("two.dae", document(nodes.format(0) + nodes.format(5), geometry()))
        tree = self.tree(robot(link("a", solid('<mesh filename="two.dae"/>'))))
        self.assertEqual([(shape["type"], shape["triangles"]) for shape in tree["links"][0]["shapes"]], [("mesh", 2)])
        lods = json.loads(self.daekit("tree", "r.urdf", "--format", "lods").stdout)
        self.assertEqual(lods["objects"][1]["interfaces"]["physicsbox"]["extents"], [6, 2, 0])

    def test_each_fault_of_the_tree_or_of_a_closure_is_named(self) -> None:
        pair = link("a") + link("b") + joint("j", "a", "b")
        closure = '<daekit_closure name="c" type="revolute" parent="a" child="{}" {}/>'
        for text, words in (
            ("<link/>", "has no name"),
            (link("a") + link("b") + '<joint name="j" type="fixed"><parent link="a"/></joint>', "has no <child"),
            (link("a", solid("<mesh/>")), "has no filename"),
            (link("a", solid('<sphere radius="-1"/>')), "negative size"),
            (link("a", mass(-1)), "is negative"),
            (pair.replace("</joint>", '<mimic joint="gone"/></joint>'), "is no joint"),
            (pair.replace("</joint>", '<mimic joint="j"/></joint>'), "would mimic itself"),
            (pair + '<daekit_value joint="j" value="nan"/>', "no finite number"),
            (pair + closure.format("a", ""), "must be two links"),
            (pair + closure.format("b", 'lock="1 2"'), "one number for each DoF"),
        ):
            self.assertIn(words, self.daekit("validate", self.write("r.urdf", robot(text)), status=1).stdout)
