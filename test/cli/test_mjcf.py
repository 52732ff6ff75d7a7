"""What MJCF says. test/formats/interop has MuJoCo simulate it."""

from typing import Any
from xml.etree import ElementTree

from robots import CLOSE, LIMIT, PARALLELOGRAM, joint, link, mass, robot, solid
from support import ROOT, ProgramTest, codes


class Mjcf(ProgramTest):
    def convert(self, text: str, *options: str, to: str = "r.xml") -> tuple[Any, list[str]]:
        report = self.report("convert", self.write("in.urdf", text), to, *options)
        return ElementTree.parse(self.folder / to).getroot(), codes(report["files"][0])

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

    def test_the_keyframe_is_the_pose_within_limits(self) -> None:
        root, found = self.convert(PARALLELOGRAM, CLOSE, "--set=drive=0.25", "--solve")
        self.assertEqual(
            [round(float(word), 9) for word in root.find("keyframe/key").get("qpos").split()], [0.25, -0.25, 0.25]
        )
        self.assertEqual(
            ([entry.get("joint") for entry in root.iter("position")], len(root.find("equality"))), (["drive"], 1)
        )
        root, found = self.convert(
            robot(link("a"), link("b", mass(1)), joint("j", "a", "b", "revolute", more=LIMIT.replace("-3", "1")))
        )
        self.assertEqual((root.find("keyframe/key").get("qpos"), "mjcf-approximation" in found), ("1", True))

    def test_names_stay_text_and_writing_again_adds_no_file(self) -> None:
        for _ in range(2):
            self.daekit("convert", ROOT / "examples/crane.urdf", "--out-dir=out", "--to=mjcf")
            self.assertEqual([name for name in self.files("out") if "crane_base" in name], ["crane_base.obj"])
        for file, attribute in (("a&b<c>.xml", "model"), ("a&b<c>.urdf", "name")):
            self.daekit("convert", ROOT / "examples/crane.urdf", file)
            self.assertEqual(ElementTree.parse(self.folder / file).getroot().get(attribute), "a&b<c>")
