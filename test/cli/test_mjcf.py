"""What MJCF says. test/formats/interop has MuJoCo simulate it."""

from typing import Any
from xml.etree import ElementTree

from robots import CLOSE, LIMIT, PARALLELOGRAM, boxes_obj, joint, link, mass, robot, solid
from support import ROOT, ProgramTest, codes, document
from support import link as msim_link


CUBE = solid('<box size="1 1 1"/>')
ARM = robot(
    link("a", mass(1)),
    link("b", mass(1, "1 0 0")),
    link("c", mass(1, "1 0 0")),
    link("d", mass(1)),
    joint("j", "a", "b", "revolute", more=LIMIT),
    joint("k", "b", "c", "revolute", more=LIMIT),
    joint("m", "c", "d", more='<mimic joint="k"/>'),
)


def limit(lower: float, upper: float) -> str:
    return f'<limit lower="{lower}" upper="{upper}" effort="50" velocity="2"/>'


def values(root: Any, path: str, attribute: str) -> list[str]:
    return [element.get(attribute) for element in root.iterfind(path)]


class MjcfTest(ProgramTest):
    def convert(self, text: str, *options: str, to: str = "r.xml") -> tuple[Any, list[str]]:
        report = self.report("convert", self.write("in.urdf", text), to, *options)
        return ElementTree.parse(self.folder / to).getroot(), codes(report["files"][0])

    def refusal(self, text: str, *options: str, to: str = "r.xml", status: int = 1) -> list[str]:
        report = self.report("convert", self.write("in.urdf", text), to, *options, status=status)
        self.assertFalse((self.folder / to).exists())
        return codes(report["files"][0])


class Mjcf(MjcfTest):
    def test_effort_limits_follow_the_load(self) -> None:
        limits = []
        for kilograms in (1, 1000):
            text = robot(link("a"), link("b", mass(kilograms, "1 0 0", kilograms / 100)), joint("j", "a", "b"))
            root, found = self.convert(text)
            self.assertEqual(found, ["limit-estimated"])
            limits.append(float(root.find("actuator/position").get("forcerange").split()[1]))
            self.assertAlmostEqual(
                float(self.convert(text, to="r.urdf")[0].find("joint/limit").get("effort")) / limits[-1], 1, 4
            )
        self.assertAlmostEqual(limits[1] / limits[0], 1000, 1)
        self.assertTrue(9.81 < limits[0] < 30)

    def test_the_files_limit_holds_unless_the_pose_needs_more(self) -> None:
        for kilograms, wanted in ((1, []), (10, ["mjcf-approximation"])):
            root, found = self.convert(
                robot(link("a"), link("b", mass(kilograms, "1 0 0")), joint("j", "a", "b", "revolute", more=LIMIT))
            )
            self.assertEqual([code for code in found if code != "not-in-format"], wanted)
            self.assertEqual(root.find("actuator/position").get("forcerange") == "-50 50", not wanted)

    def test_an_impossible_inertia_is_that_of_the_geometry(self) -> None:
        body = mass(12, moment=0) + solid('<box size="1 2 3"/>')
        root, found = self.convert(robot(link("a"), link("b", body), joint("j", "a", "b")))
        self.assertIn("inertia-estimated", found)
        self.assertEqual(
            [round(float(word), 9) for word in root.find(".//inertial").get("diaginertia").split()], [5, 10, 13]
        )

    def test_a_weightless_body_with_several_geoms_says_that_it_has_no_mass(self) -> None:
        links = link("a", mass(1)), link("b", CUBE + CUBE)
        root, _ = self.convert(robot(*links, joint("j", "a", "b", "fixed")))
        self.assertEqual(values(root, ".//body[@name='b']/inertial", "mass"), ["0"])

    def test_the_keyframe_is_the_pose_within_limits(self) -> None:
        root, found = self.convert(PARALLELOGRAM, CLOSE, "--set=drive=0.25", "--solve")
        self.assertEqual(
            [round(float(entry.get("ref")), 9) for entry in root.iterfind(".//body/joint")], [0.25, -0.25, 0.25]
        )
        self.assertEqual(root.find("keyframe/key").attrib, {"name": "pose", "ctrl": "0.25"})
        self.assertEqual(
            ([entry.get("joint") for entry in root.iter("position")], len(root.find("equality"))), (["drive"], 1)
        )
        root, found = self.convert(
            robot(link("a"), link("b", mass(1)), joint("j", "a", "b", "revolute", more=LIMIT.replace("-3", "1")))
        )
        self.assertEqual((root.find(".//body/joint").get("ref"), "mjcf-approximation" in found), ("1", True))

    def test_names_stay_text_and_writing_again_adds_no_file(self) -> None:
        for _ in range(2):
            self.daekit("convert", ROOT / "examples/crane.urdf", "--out-dir=out", "--to=mjcf")
            self.assertEqual([name for name in self.files("out") if "crane_base" in name], ["crane_base.obj"])
        for file, attribute in (("a&b<c>.xml", "model"), ("a&b<c>.urdf", "name")):
            self.daekit("convert", ROOT / "examples/crane.urdf", file)
            self.assertEqual(ElementTree.parse(self.folder / file).getroot().get(attribute), "a&b<c>")

    def test_equal_limits_fix_a_joint_at_that_value(self) -> None:
        slide = joint("j", "a", "b", "prismatic", axis="1 0 0", more=limit(0.5, 0.5))
        root, _ = self.convert(robot(link("a"), link("b", mass(1)), slide))
        self.assertEqual((root.find(".//body[@name='b']").get("pos"), root.find(".//body/joint")), ("0.5 0 0", None))

    def test_a_mimic_wins_over_limits_that_contradict_it(self) -> None:
        def gripper(multiplier: float) -> str:
            follows = limit(0, 0.8) + f'<mimic joint="j" multiplier="{multiplier}"/>'
            joints = (
                joint("j", "a", "b", "revolute", more=limit(0, 0.8)),
                joint("k", "b", "c", "revolute", more=follows),
            )
            return robot(link("a"), link("b", mass(1)), link("c", mass(1)), *joints)

        root, found = self.convert(gripper(-1))
        self.assertEqual(
            (values(root, ".//body/joint", "range"), "mimic-outside-limits" in found), (["0 0.8", None], True)
        )
        tree = self.report("tree", "in.urdf", "--set=j=0.7", "--solve")
        self.assertEqual((tree["joints"][1]["q"], codes(tree)), ([-0.7], ["mimic-outside-limits"]))
        # These only narrow the range.
        self.assertEqual(values(self.convert(gripper(4))[0], ".//body/joint", "range"), ["0 0.8", "0 0.8"])
        self.assertEqual(codes(self.report("tree", "in.urdf", "--set=j=0.7", "--solve", status=1)), ["cannot-assemble"])

    def test_no_output_holds_an_infinite_number(self) -> None:
        text = robot(link("infant"), link("b", mass(1, "1e160 0 0")), joint("j", "infant", "b"))
        for name in ("r.xml", "r.urdf"):
            self.assertIn("output-too-large", self.refusal(text, to=name))
        self.convert(text.replace("1e160", "1"))

    def test_emission_keeps_its_colour(self) -> None:
        self.write("lamp.mtl", "newmtl lamp\nKd 0 0 0\nKe 0 0.5 0\n")
        self.daekit("convert", self.write("lamp.obj", "mtllib lamp.mtl\nusemtl lamp\n" + boxes_obj("0 0 0")), "r.xml")
        material = ElementTree.parse(self.folder / "r.xml").findall(".//material")[0]
        self.assertEqual((material.get("rgba"), material.get("emission")), ("0 1 0 1", "0.5"))


class Collisions(MjcfTest):
    def test_only_a_model_without_shapes_collides_by_its_meshes(self) -> None:
        shown = solid('<box size="1 1 1"/>', kind="visual")
        for own, geoms, notes in ((CUBE, ["a"], []), (shown, ["a", "b"], ["meshes-as-shapes"])):
            text = robot(link("a", own), link("b", mass(1), shown), joint("j", "a", "b", "floating"))
            root, found = self.convert(text)
            names = sorted(name for name in values(root, ".//body/geom", "name") if "visual" not in name)
            self.assertEqual((names, found), ([f"{name}_collision" for name in geoms], notes))
            self.assertEqual(values(self.convert(text, to="r.urdf")[0], "link[collision]", "name"), geoms)
            tree = self.report("tree", "in.urdf", "--contacts")
            self.assertEqual((len(tree["contacts"]), codes(tree)), (len(geoms) - 1, notes))

    def test_each_piece_of_a_mesh_is_a_geom(self) -> None:
        corner = boxes_obj("0 0 0", "1 0 0", "0 0 1")
        lines = boxes_obj("0 0 0", "3 0 0").splitlines(keepends=True)
        shuffled = "".join(
            [line for line in lines if line[0] == "v"] + [face for k in range(6) for face in lines[8 + k :: 14]]
        )
        for text, count in ((corner, 3), (shuffled, 2), (boxes_obj("0 0 0", "0 0 0"), 1)):
            self.write("m.obj", text)
            root, found = self.convert(robot(link("a", solid('<mesh filename="m.obj"/>'))))
            self.assertEqual((len(root.findall(".//body/geom")), found), (count, []))
            self.daekit("convert", "in.urdf", "stored.dae")
            self.daekit("convert", "stored.dae", "r.xml")
            self.assertEqual(len(ElementTree.parse(self.folder / "r.xml").findall(".//body/geom")), count)

    def test_open_surfaces_are_apart_at_any_scale(self) -> None:
        for size in 1, 10_000:
            cubes = boxes_obj("0 0 0", f"{1.1 * size} 0 0", size=size)
            self.write("m.obj", cubes.replace("f 1 2 4 3\n", "").replace("f 9 10 12 11\n", ""))
            root, _ = self.convert(robot(link("a", solid('<mesh filename="m.obj"/>'))))
            self.assertEqual(len(root.findall(".//body/geom")), 2)

    def test_only_what_cannot_part_is_excluded(self) -> None:
        for kind, axis, height, excluded in (
            ("floating", "0 0 1", 0.5, False),
            ("prismatic", "0 0 1", 1, False),
            ("prismatic", "1 0 0", 1, True),
            ("prismatic", "0 0 1", 0.5, True),
            ("continuous", "0 0 1", 1, True),
            ("continuous", "0 1 0", 3, False),
        ):
            with self.subTest(kind=kind, axis=axis, height=height):
                tie = joint("j", "a", "b", kind, f"0 0 {height}", axis, LIMIT)
                root, found = self.convert(robot(link("a", CUBE), link("b", mass(1), CUBE), tie))
                self.assertEqual((len(root.findall("contact/exclude")), "contacts-excluded" in found), (excluded,) * 2)


class Options(MjcfTest):
    def test_the_base_is_freed_or_welded(self) -> None:
        body = link("b", mass(1), CUBE)
        root, _ = self.convert(robot(body), "--base=free", "--floor")
        self.assertEqual(values(root, "worldbody/body[freejoint]", "pos"), ["0 0 0.5"])
        self.assertEqual((values(root, "worldbody/geom", "pos"), len(root.findall(".//light"))), ([None], 1))
        floating = robot(link("a"), body, joint("j", "a", "b", "floating"))
        self.assertEqual(values(self.convert(floating)[0], "worldbody/body/freejoint", "name"), ["j"])
        root, _ = self.convert(floating, "--base=fixed", "--floor")
        self.assertEqual((root.find(".//freejoint"), values(root, "worldbody/geom", "pos")), (None, ["0 0 -0.5"]))

    def test_actuators_are_chosen(self) -> None:
        for option, wanted in (
            ("--actuators=position", ["position j", "position k"]),
            ("--actuators=motor", ["motor j", "motor k"]),
            ("--actuators=none", []),
            ("--passive=j", ["position k"]),
        ):
            root, _ = self.convert(ARM, option)
            self.assertEqual([f"{entry.tag} {entry.get('name')}" for entry in root.iterfind("actuator/*")], wanted)
        torques = self.convert(ARM, "--actuators=motor")[0].find("keyframe/key").get("ctrl").split()
        self.assertEqual([round(float(torque), 6) for torque in torques], [-19.62, -9.81])

    def test_gains_are_set_and_listed(self) -> None:
        root, found = self.convert(ARM, "--gain=k=7,0", "--gain=60")
        self.assertEqual((values(root, ".//position", "kp"), values(root, ".//position", "kv")[1]), (["60", "7"], "0"))
        self.assertEqual((found.count("actuator-chosen"), self.convert(ARM, "-v")[1].count("actuator-chosen")), (0, 2))
        self.assertEqual(
            values(self.convert(PARALLELOGRAM, CLOSE, "--gain=follow=9")[0], ".//position", "joint"), ["follow"]
        )

    def test_a_servo_reaches_its_limit_within_a_small_part_of_its_range(self) -> None:
        finger = joint("j", "a", "b", "prismatic", more=limit(0, 0.04))
        root, _ = self.convert(robot(link("a", mass(1)), link("b", mass(0.05)), finger))
        self.assertLess(50 / float(values(root, ".//position", "kp")[0]), 0.04 / 20)

    def test_a_wrong_option_is_named(self) -> None:
        for option, code in (
            ("--passive=x", "unknown-name"),
            ("--gain=x=1", "unknown-name"),
            ("--gain=m=1", "invalid-request"),
        ):
            self.assertIn(code, self.refusal(ARM, option, status=2))
        for gain in ("0", "1,-1", "j=", "=1", "1,2,3", "inf"):
            self.daekit("convert", "in.urdf", "r.xml", f"--gain={gain}", status=2)
        self.assertIn("option-unused", self.convert(ARM, "--floor", to="r.urdf")[1])
        self.assertIn("option-unused", self.convert(ARM, "--gain=1", "--actuators=motor")[1])


class RareParts(MjcfTest):
    def test_a_joint_that_follows_two_gets_a_tendon(self) -> None:
        times = '<term op="times"><term op="constant" value="{}"/><term op="dof" joint="/{}_joint"/></term>'
        coupling = f'<coupling><term op="plus">{times.format(2, "a")}{times.format(3, "b")}</term></coupling>'
        nodes = msim_link("a", "0 0 0") + msim_link("b", "1 0 0") + msim_link("c", "2 0 0", more=coupling)
        self.daekit("convert", self.write("a.dae", document(nodes)), "r.xml")
        root = ElementTree.parse(self.folder / "r.xml").getroot()
        terms = {term.get("joint"): float(term.attrib["coef"]) for term in root.iterfind("tendon/fixed/joint")}
        self.assertEqual(terms, {"c_joint": -1, "a_joint": 2, "b_joint": 3})
        self.assertEqual(values(root, "equality/tendon", "tendon1"), values(root, "tendon/fixed", "name"))

    def test_a_plane_that_moves_becomes_a_slab_below_it(self) -> None:
        text = robot(link("a"), link("b", mass(1), solid('<plane normal="0 0 1"/>')), joint("j", "a", "b"))
        root, found = self.convert(text)
        geom = root.find(".//geom[@name='b_collision']")
        self.assertEqual((geom.get("type"), "mjcf-approximation" in found), ("box", True))
        self.assertEqual(geom.get("pos").split()[2], "-" + geom.get("size").split()[2])

    def test_urdf_has_a_capsule_as_three_shapes_and_a_plane_as_a_slab(self) -> None:
        shapes = solid('<capsule radius="0.5" length="2"/>') + solid('<plane normal="0 0 1"/>', "0 0 -3")
        root, found = self.convert(robot(link("a", shapes)), to="r.urdf")
        placed = [
            (shape.tag, shape.attrib, [float(at.split()[2]) for at in values(collision, "origin", "xyz")] or [0])
            for collision in root.iterfind("link/collision")
            for shape in collision.iterfind("geometry/*")
        ]
        self.assertCountEqual(
            placed,
            [
                ("cylinder", {"radius": "0.5", "length": "2"}, [0]),
                ("sphere", {"radius": "0.5"}, [1]),
                ("sphere", {"radius": "0.5"}, [-1]),
                ("box", {"size": "100 100 1"}, [-3.5]),
            ],
        )
        self.assertIn("urdf-approximation", found)
