"""COLLADA physics, and contacts."""

import math
import re
from typing import Any
from xml.etree import ElementTree

from rigs import library, mesh
from robots import boxes_obj, joint, link, robot, solid
from support import ROOT, ProgramTest, codes, document

BOX = "<box><half_extents>1 1 1</half_extents></box>"
CORNERS = " ".join(f"{x} {y} {z}" for x in (-1, 1) for y in (-1, 1) for z in (-1, 1))
CUBE = "0 1 3 0 3 2 4 6 7 4 7 5 0 4 5 0 5 1 2 3 7 2 7 6 0 2 6 0 6 4 1 5 7 1 7 3"
GEOMETRIES = library(
    "geometries", mesh("cube", CORNERS, CUBE), '<geometry id="hull"><convex_mesh convex_hull_of="#cube"/></geometry>'
)
SHAPES = {
    "box": BOX,
    "sphere": "<sphere><radius>1</radius></sphere>",
    "cylinder": "<cylinder><height>2</height><radius>1 1</radius></cylinder>",
    "capsule": "<capsule><height>2</height><radius>1 1 1</radius></capsule>",
    "hull": '<instance_geometry url="#hull"/>',
    "mesh": '<instance_geometry url="#cube"/>',
}


def common(content: str = "") -> str:
    return f"<technique_common>{content}</technique_common>"


def shapes(*contents: str) -> str:
    return "".join(f"<shape>{content}</shape>" for content in contents)


def physics(bodies: dict[str, str], constraints: str = "") -> str:
    """Each key is a node's transforms, and its value the content of the body on it. They are named n0, n1, ..."""
    nodes = model = used = ""
    for k, (transforms, body) in enumerate(bodies.items()):
        nodes += f'<node id="n{k}">{transforms}</node>'
        model += f'<rigid_body sid="b{k}">{common(body)}</rigid_body>'
        used += f'<instance_rigid_body body="b{k}" target="#n{k}">{common()}</instance_rigid_body>'
    scene = f'<instance_physics_model url="#m">{used}</instance_physics_model>' + common("<gravity>0 -3 0</gravity>")
    libraries = library("physics_models", f'<physics_model id="m">{model}{constraints}</physics_model>')
    libraries += library("physics_scenes", f'<physics_scene id="p">{scene}</physics_scene>')
    return document(nodes, GEOMETRIES + libraries).replace("<scene>", '<scene><instance_physics_scene url="#p"/>')


def at(x: float) -> str:
    return f"<translate>{x} 0 0</translate>"


def constraint(reference: str, attached: str, limits: str) -> str:
    return (
        f'<rigid_constraint sid="{reference}-{attached}">'
        f'<ref_attachment rigid_body="{reference}">{at(1)}</ref_attachment>'
        f'<attachment rigid_body="{attached}">{at(-1)}</attachment>'
        f"{common(f'<limits>{limits}</limits>')}</rigid_constraint>"
    )


class Bodies(ProgramTest):
    def tree(self, text: str, *options: str) -> Any:
        return self.report("tree", self.write("a.dae", text), *options)

    def test_mass_and_inertia_come_from_a_density(self) -> None:
        ball = 4 * math.pi / 3
        cube = (8, 16 / 3, 16 / 3)
        wanted = {
            "box": cube,
            "hull": cube,
            "mesh": cube,
            "sphere": (ball, 0.4 * ball, 0.4 * ball),
            "cylinder": (2 * math.pi, 7 * math.pi / 6, math.pi),
            "capsule": (2 * math.pi + ball, 7 * math.pi / 6 + 2.15 * ball, math.pi + 0.4 * ball),
        }
        for kind, shape in SHAPES.items():
            for options in ("", "--no-geometry"):
                tree = self.tree(physics({"": shapes(f"<density>3</density>{shape}{at(5)}")}), *options.split())
                body = tree["links"][-1]
                self.assertEqual(
                    [entry["type"] for entry in body["shapes"]], [] if options and kind in ("hull", "mesh") else [kind]
                )
                for found, number in zip(
                    (body["mass"], body["inertia"][0], body["inertia"][3], body["com"][0]), (*wanted[kind], 5 / 3)
                ):
                    self.assertAlmostEqual(found, 3 * number, 6, kind)
        self.assertEqual(tree["gravity"], [0, -3, 0])

    def test_scale_materials_and_planes_survive_collada(self) -> None:
        material = common("<dynamic_friction>0.3</dynamic_friction><restitution>0.5</restitution>")
        parts = shapes(BOX, SHAPES["sphere"], SHAPES["mesh"], "<plane><equation>0 0 2 4</equation></plane>")
        wanted = self.tree(
            physics({"<scale>1 2 3</scale>": f"<physics_material>{material}</physics_material>{parts}"})
        )["links"][-1]["shapes"]
        self.assertEqual([shape["type"] for shape in wanted], ["box", "hull", "mesh", "plane"])
        self.assertEqual(
            (wanted[0]["size"], wanted[3]["pose"][:3], wanted[2]["friction"], wanted[2]["restitution"]),
            ([2, 4, 6], [0, 0, -6], 0.3, 0.5),
        )
        self.daekit("convert", "a.dae", "b.dae", "--kinematics")
        self.daekit("validate", "b.dae", "--werror")
        for source in ("scene", "kinematics", "physics"):
            self.assertEqual(self.report("tree", "b.dae", "--from", source)["links"][-1]["shapes"], wanted)

    def test_a_hull_may_list_only_vertices_and_loses_those_that_are_not_finite(self) -> None:
        text = physics({"": shapes(f"<density>3</density>{SHAPES['hull']}")})
        points = re.sub("<triangles.*</triangles>", "", mesh("cube", CORNERS + " 0 INF 0", CUBE))
        tree = self.tree(text.replace(mesh("cube", CORNERS, CUBE), points))
        self.assertAlmostEqual(tree["links"][-1]["mass"], 24)
        self.daekit("convert", "a.dae", "b.dae")
        self.daekit("validate", "b.dae", "--werror")

    def test_a_fault_in_physics_does_not_stop_a_scene(self) -> None:
        tree = self.tree(physics({"": shapes('<instance_geometry url="#gone"/>', BOX.replace("1 1 1", "1 -1 1"), BOX)}))
        self.assertEqual(tree["summary"]["shapes"], 1)
        self.assertLessEqual({"unresolved-reference", "invalid-shape"}, set(codes(tree)))

    def test_constraints_become_joints(self) -> None:
        body = "<mass>1</mass>" + shapes(BOX)
        hinge = "<swing_cone_and_twist><min>0 -90 0</min><max>0 45 0</max></swing_cone_and_twist>"
        slide = "<linear><min>-INF 0 0</min><max>INF 0 0</max></linear>"
        bodies = {at(0): "<dynamic>false</dynamic>" + shapes(BOX), at(2): body, at(-2.5): body, at(9): body}
        text = physics(bodies, constraint("b0", "b1", hinge) + constraint("b2", "b0", slide))
        tree = self.tree(text, "--from=physics", f"--set=b0-b1={-math.pi / 2}")
        self.assertEqual(
            [(entry["type"], entry["inverted"]) for entry in tree["joints"]],
            [("revolute", False), ("prismatic", True), ("general", False)],
        )
        self.assertEqual((tree["joints"][0]["limits"], tree["joints"][1]["q"]), ([[-math.pi / 2, math.pi / 4]], [0.5]))
        self.assertEqual([round(x, 9) for x in tree["links"][1]["pose"][:3]], [1, 0, 1])
        self.assertEqual(codes(self.tree(text.replace(at(2), at(3)), "--from=physics")), ["constraint-unmet"])
        self.assertEqual(
            codes(self.report("tree", self.write("a.dae", document()), "--from=physics", status=1)), ["no-physics"]
        )

    def test_an_angular_spring_is_stated_for_each_degree(self) -> None:
        def spring_in(name: str) -> list[float]:
            self.daekit("convert", name, "a.xml", "--from=physics")
            (hinge,) = ElementTree.parse(self.folder / "a.xml").iterfind(".//body/joint")
            return [round(float(hinge.attrib[name]), 4) for name in ("stiffness", "damping")]

        hinge = constraint(
            "b0", "b1", "<swing_cone_and_twist><min>0 0 -90</min><max>0 0 90</max></swing_cone_and_twist>"
        )
        spring = "</limits><spring><angular><stiffness>2</stiffness><damping>1</damping></angular></spring>"
        bodies = {at(0): "<dynamic>false</dynamic>" + shapes(BOX), at(2): "<mass>1</mass>" + shapes(BOX)}
        self.assertEqual(
            spring_in(self.write("a.dae", physics(bodies, hinge.replace("</limits>", spring)))), [114.5916, 57.2958]
        )
        self.daekit("convert", "a.dae", "b.dae", "--from=physics", "--kinematics")
        self.assertEqual(spring_in("b.dae"), [114.5916, 57.2958])
        # daekit 0.1.0 wrote the same without the sid, and meant radians.
        stored = (self.folder / "b.dae").read_text(encoding="utf-8").replace(' sid="per-degree"', "")
        self.assertEqual(spring_in(self.write("c.dae", stored)), [2, 1])

    def test_a_body_that_is_hinged_on_the_world_is_no_base_to_free(self) -> None:
        hinge = constraint("", "b0", "<swing_cone_and_twist><min>0 0 -90</min><max>0 0 90</max></swing_cone_and_twist>")
        name = self.write("a.dae", physics({at(2): "<mass>1</mass>" + shapes(BOX)}, hinge.replace('"-b0"', '"h"')))
        done = self.daekit("convert", name, "a.xml", "--from=physics", "--base=free", status=2)
        self.assertIn("there is no base to free, as joint 'h'", done.stderr)

    def test_a_flat_shape_is_kept_and_one_without_extent_is_counted(self) -> None:
        disc = SHAPES["cylinder"].replace("<height>2", "<height>0")
        tree = self.tree(physics({"": shapes(BOX.replace("1 1 1", "2 1 0"), disc)}))
        self.assertEqual((tree["summary"]["shapes"], codes(tree)), (2, []))
        for empty in (BOX.replace("1 1 1", "1 0 0"), SHAPES["sphere"].replace("1", "0")):
            self.assertEqual(codes(self.tree(physics({"": shapes(empty)}))), ["left-out"])
        name = self.write(
            "r.urdf", robot(link("a", solid('<cylinder radius="1" length="0"/>'), solid('<sphere radius="0"/>')))
        )
        tree = self.report("tree", name)
        self.assertEqual((tree["summary"]["shapes"], codes(tree)), (1, ["invalid-shape"]))

    def test_leaving_kinematics_out_is_said(self) -> None:
        for options, wanted in (("", ["left-out"]), ("--kinematics", [])):
            self.assertEqual(
                codes(self.report("convert", ROOT / "examples/arm.dae", "a.dae", *options.split())["files"][0]), wanted
            )


class Contacts(ProgramTest):
    def depths(self, name: str, *options: str) -> dict[str, float]:
        return {
            " ".join(entry["links"]): entry["depth"]
            for entry in self.report("tree", name, "--contacts", *options)["contacts"]
        }

    def test_each_pair_of_kinds(self) -> None:
        for kind, first in (SHAPES | {"plane": "<plane><equation>1 0 0 -1</equation></plane>"}).items():
            for other, second in SHAPES.items():
                with self.subTest(kind=kind, other=other):
                    bodies = {
                        at(0): shapes(first),
                        at(1.9): shapes(second),
                        at(4): shapes(BOX if kind == "plane" else first),
                    }
                    depths = self.depths(self.write("a.dae", physics(bodies)))
                    self.assertEqual(list(depths), ["/n0 /n1"])
                    self.assertAlmostEqual(depths["/n0 /n1"], 0.1, 3)

    def test_a_hollow_in_a_mesh_is_no_contact(self) -> None:
        walls = mesh("walls", "-3 -3 -3 -3 3 -3 -3 0 3 3 -3 -3 3 3 -3 3 0 3", "0 1 2 3 4 5")
        for x, count in ((0, 0), (2.5, 1)):
            nodes = (
                f'<node><instance_geometry url="#walls"/></node><node>{at(x)}<instance_geometry url="#cube"/></node>'
            )
            self.assertEqual(
                len(self.depths(self.write("a.dae", document(nodes, GEOMETRIES + library("geometries", walls))))), count
            )

    def test_a_shape_wholly_inside_a_mesh_is_a_contact(self) -> None:
        self.write("towers.obj", boxes_obj("0 0 0", "2 0 0"))
        self.write("pair.obj", boxes_obj("-0.1 0 0", "0.1 0 0", size=0.1))
        for inner in ('<sphere radius="0.1"/>', '<mesh filename="pair.obj"/>'):
            for x, count in ((0.5, 1), (1.5, 0)):
                parts = link("a", solid('<mesh filename="towers.obj"/>')), link("b", solid(inner))
                name = self.write("r.urdf", robot(*parts, joint("j", "a", "b", "floating", f"{x} 0.5 0.5")))
                self.assertEqual(len(self.depths(name)), count)

    def test_neighbours_are_left_out_and_a_sweep_marks_the_rest(self) -> None:
        bar = solid('<box size="1.2 0.1 0.1"/>', "0.5 0 0")
        parts = [link("a", bar), link("plate", bar), link("cross"), link("b", bar), link("c", bar)]
        joints = [
            joint("f", "a", "plate", "fixed"),
            joint("j", "a", "cross", at="1 0 0"),
            joint("k", "cross", "b"),
            joint("l", "b", "c", at="1 0 0"),
        ]
        name = self.write("r.urdf", robot(*parts, *joints))
        self.assertEqual(self.depths(name), {})
        rows = self.rows(name, "--set=j=2.2", "--vary=l=0:2.2:2", "--contacts")
        self.assertEqual([row["contacts"] for row in rows], ["0", "0", "2"])
        self.assertIn(" /c", rows[2]["contact_links"])
