"""Validating URDF files, and the packages that hold them."""

import json
import os
from typing import Any
from unittest import mock

from models import model
from robots import LIMIT, joint, link, mass, robot, showing, solid, text_stl
from support import ROOT, ProgramTest, codes, run

CUBE = solid('<box size="0.2 0.2 0.2"/>')
MANIFEST = "<package><name>arm</name></package>"


def limit(lower: float, upper: float) -> str:
    return f'<limit lower="{lower}" upper="{upper}" effort="1" velocity="1"/>'


def inertial(xx: float, yy: float, zz: float) -> str:
    tensor = f'<inertia ixx="{xx}" iyy="{yy}" izz="{zz}" ixy="0" ixz="0" iyz="0"/>'
    return f'<inertial><mass value="1"/>{tensor}</inertial>'


class ValidationTest(ProgramTest):
    def verdict(self, text: str, *options: str, status: int = 0) -> Any:
        return self.report("validate", self.write("r.urdf", text), *options, status=status)["files"][0]

    def found(self, text: str, *options: str, status: int = 0) -> list[tuple[str, int]]:
        return [(one["code"], one["line"]) for one in self.verdict(text, *options, status=status)["diagnostics"]]


class Robots(ValidationTest):
    def test_the_example_passes_the_last_gate(self) -> None:
        (verdict,) = self.report("validate", ROOT / "examples/crane.urdf", "--werror")["files"]
        self.assertEqual((verdict["schema_valid"], verdict["collada_version"], codes(verdict)), (True, None, []))

    def test_all_faults_are_found_at_once(self) -> None:
        text = robot(
            link("a", solid('<mesh filename="gone.stl"/>')),
            link("b", mass(1), solid('<sphere radius="big"/>')),
            link("c", inertial(1, 1, 3)),
            joint("j", "nowhere", "b"),
            joint("k", "a", "c", "revolute", more=limit(1, -1)),
            link("d", mass(1)) + joint("m", "a", "d", "hinge"),
            link("e", mass(1)) + joint("n", "a", "e", axis="0 0 0"),
            link("f", mass(1)) + joint("o", "a", "f", more='<mimic joint="m"/>'),
        )
        wanted = "missing-mesh invalid-urdf impossible-inertia invalid-urdf reversed-limits invalid-urdf zero-axis"
        self.assertEqual(self.found(text, status=1), list(zip(wanted.split(), range(2, 9))))
        self.assertEqual(self.found(text, "--schema-only", status=1), [("invalid-urdf", line) for line in (3, 5, 7)])
        self.verdict(text, "--ignore=invalid-urdf", "--ignore=missing-mesh")

    def test_what_loading_gets_past_fails_only_the_stricter_gates(self) -> None:
        sloppy = robot(link("a"), link("b", mass(1)), joint("j", "a", "b", "revolute", more='<limit upper="1"/>'))
        for text, code, fits in (
            (sloppy, "invalid-urdf", False),
            (showing("gone.stl"), "missing-mesh", True),
            (robot(link("a")).replace('name="r"', 'name="r" version="2.0"'), "unknown-urdf-version", False),
        ):
            for options, status in (((), 1), (("--loadable",), 0)):
                verdict = self.verdict(text, *options, status=status)
                self.assertEqual((codes(verdict), verdict["schema_valid"]), ([code], fits))

    def test_limits_must_hold_the_start_and_the_mimic(self) -> None:
        def gripper(leader: str, follower: str, mimic: str, kind: str = "revolute") -> str:
            return robot(
                link("a") + link("b", mass(1)) + link("c", mass(1)),
                joint("j", "a", "b", kind, more=leader),
                joint("k", "a", "c", "revolute", more=f'{follower}<mimic joint="j" {mimic}/>'),
            )

        outside = [("mimic-outside-limits", 4)]
        for text, wanted in (
            (gripper(limit(0, 1), limit(-2, 0), 'multiplier="-2"'), []),
            (gripper(limit(0, 1.5708), limit(1, 2.57), 'offset="1"'), []),
            (gripper(limit(0, 1), limit(0, 1), 'multiplier="-1"'), outside),
            (gripper(limit(0, 1), limit(0, 1), 'offset="0.5"'), outside),
            (gripper("", limit(0, 1), "", "continuous"), outside),
            (gripper(limit(1, 2), LIMIT, ""), [("axis-value-outside-limits", 3)]),
        ):
            with self.subTest(text):
                self.assertEqual(self.found(text), wanted)
                self.verdict(text, "--werror", status=int(bool(wanted)))

    def test_masses_and_inertias(self) -> None:
        tip = link("tip", mass(1)) + joint("t", "b", "tip", "fixed")
        cases: tuple[tuple[str, str, list[str]], ...] = (
            (mass(1, moment=0.0067), "", []),
            (inertial(0.005, 0.005, 0.01), "", []),
            (inertial(0.004, 0.005, 0.01), "", ["impossible-inertia"]),
            (inertial(-0.01, 0.01, 0.01), tip, ["impossible-inertia"]),
            (inertial(0, 0, 0), "", ["impossible-inertia"]),
            (inertial(0, 0, 0), tip, []),
            (mass(1, moment=1), "", ["implausible-inertia"]),
            (mass(1, moment=1e-8), "", ["implausible-inertia"]),
            (mass(1, "50 0 0"), "", ["implausible-inertia"]),
            ("", "", ["massless-link"]),
            (mass(0), "", ["massless-link"]),
            ("", tip, []),
        )
        for content, more, wanted in cases:
            with self.subTest(content, more=more):
                text = robot(link("a", mass(1)), link("b", content, CUBE), joint("j", "a", "b"), more)
                self.assertEqual(self.found(text), [(code, 3) for code in wanted])

    def test_a_robot_without_any_mass_is_told_once(self) -> None:
        text = robot(link("a"), link("b"), link("c"), joint("j", "a", "b"), joint("k", "b", "c"))
        self.assertEqual(self.found(text), [("massless-link", 3)])

    def test_materials_are_checked_even_where_nothing_shows_them(self) -> None:
        text = robot(
            '<material name="wood"><texture filename="gone.png"/></material>',
            '<material name="red"><color rgba="255 0 0 1"/></material>',
            link("a", solid('<sphere radius="1"/>', kind="visual", more='<material name="steel"/>')),
        )
        wanted = [("missing-image", 2), ("invalid-urdf", 3), ("unbound-material", 4)]
        self.assertEqual(self.found(text, status=1), wanted)

    def test_a_baseline_knows_a_fault_by_its_link(self) -> None:
        def heavy(*names: str) -> str:
            parts = (link(name, inertial(1, 1, 3)) + joint(name + "_j", "a", name) for name in names)
            return robot(link("a"), *parts)

        self.daekit("validate", self.write("r.urdf", heavy("b")), "--werror", "--write-baseline=known.json")
        self.assertEqual(self.found(heavy("c", "b"), "--werror", "--baseline=known.json", status=1)[0][1], 3)
        self.assertEqual(self.found(heavy("b"), "--werror", "--baseline=known.json"), [])

    def test_sarif_has_the_line(self) -> None:
        done = self.daekit("validate", self.write("r.urdf", showing("gone.stl")), "--format=sarif", status=1)
        (result,) = json.loads(done.stdout)["runs"][0]["results"]
        line = result["locations"][0]["physicalLocation"]["region"]["startLine"]
        self.assertEqual((result["ruleId"], line), ("missing-mesh", 2))


class Packages(ValidationTest):
    def test_a_folder_is_searched_for_urdf_only_by_validate(self) -> None:
        self.write("arm/package.xml", MANIFEST)
        self.write("arm/urdf/r.URDF", showing("package://arm/meshes/gone.stl"))
        self.write("arm/urdf/r.urdf.xacro", showing("${name}"))
        report = self.report("validate", "arm", status=1)
        (verdict,) = report["files"]
        self.assertEqual((verdict["path"], codes(verdict)), ("arm/urdf/r.URDF", ["missing-mesh"]))
        for words in (("fix",), ("condition", "--weld"), ("convert", "--to=glb")):
            self.assertIn("found no", self.daekit(*words, "arm", "--out-dir=out", status=2).stderr)

    def test_a_fault_in_a_mesh_is_reported_there_and_once(self) -> None:
        self.write("arm/package.xml", MANIFEST)
        self.write("arm/meshes/m.dae", model(shader="<lambert/>").replace("</asset>", "</asset><library_lights/>", 1))
        self.write("arm/urdf/r.urdf", showing("package://arm/meshes/m.dae"))
        (alone,) = self.report("validate", "arm/urdf/r.urdf")["files"][0]["diagnostics"]
        self.assertEqual((alone["code"], os.path.basename(alone["file"])), ("empty-library", "m.dae"))
        self.assertEqual(self.report("validate", "arm", status=1)["totals"], {"empty-library": 1})
        self.daekit("validate", "arm", "--ignore=empty-library", "--werror")

    def test_a_mesh_that_cannot_be_loaded_fails_the_folder_once(self) -> None:
        self.write("arm/r.urdf", showing("m.dae"))
        sound = model(shader="<lambert/>")
        bare = sound[: sound.index("</asset>")] + "</asset></COLLADA>"
        for text, code, valid in ((sound[:-40], "truncated", [False, True]), (bare, "no-scene", [True, False])):
            self.write("arm/m.dae", text)
            report = self.report("validate", "arm", status=1)
            self.assertEqual((report["totals"], [one["valid"] for one in report["files"]]), ({code: 1}, valid))

    def test_a_fault_in_an_obj_file_is_an_error_at_its_line(self) -> None:
        self.write("o.obj", "v 0 0 0\nv 1,5 0 0\nv 0 1 0\nf 1 2 3\n")
        first = self.verdict(showing("o.obj"), status=1)["diagnostics"]
        self.assertIn(("o.obj", 2, "error"), [(os.path.basename(f["file"]), f["line"], f["severity"]) for f in first])

    def test_standard_input_finds_its_packages(self) -> None:
        for package in ("work/src/arm", "install/share/arm"):
            self.write(package + "/package.xml", MANIFEST)
            self.write(package + "/meshes/t.stl", text_stl())
        self.write("away/private.stl", text_stl())
        named = "package://arm/meshes/t.stl"
        installed = {"AMENT_PREFIX_PATH": f"{self.folder}/install"}
        for folder, url, environment, options, status in (
            ("work/src/arm/meshes", named, {}, (), 0),
            ("work", named, {}, (), 0),
            ("away", named, {"ROS_PACKAGE_PATH": f"{self.folder}/work"}, (), 0),
            ("away", named, installed, (), 0),
            ("away", f"file://{self.folder}/install/share/arm/meshes/t.stl", installed, (), 0),
            ("away", named, {}, (), 1),
            ("away", "private.stl", {}, (), 1),
            ("work", named, {}, ("--confine",), 1),
        ):
            for words in (("validate", "-"), ("convert", "-", self.folder / "out.xml", "--force")):
                with self.subTest(folder, url=url, words=words), mock.patch.dict(os.environ, environment):
                    done = run(*words, *options, cwd=self.folder / folder, stdin=showing(url))
                    self.assertEqual(done.returncode, status, done.stdout + done.stderr)
                    self.assertEqual("[missing-mesh]" in done.stdout + done.stderr, status == 1)
