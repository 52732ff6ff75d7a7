"""Units and up axes below the document's, faults that loading can do without, and numbers that overflow."""

import re
from typing import Any

from models import DATES, geometry, model, png, put
from rigs import controlled, library, mesh, skin
from support import FOUR_BAR, ROOT, ProgramTest, codes, document

MILLIMETRES = f'<asset>{DATES}<unit meter="0.001"/></asset>'
Z_UP = f"<asset>{DATES}<up_axis>Z_UP</up_axis></asset>"
SHOWN = '<instance_geometry url="#g"/>'


def rounded(numbers: Any) -> list[float]:
    return [round(number, 9) for number in numbers]


class Units(ProgramTest):
    def tree(self, text: str, *flags: str, status: int = 0) -> Any:
        return self.report("tree", self.write("a.dae", text), *flags, status=status)

    def corner(self, text: str) -> list[float]:
        return rounded(self.tree(text)["summary"]["bounds"][1])

    def test_an_asset_holds_for_all_below_it_until_another_says_otherwise(self) -> None:
        moved = f"<node>{MILLIMETRES}<translate>1000 0 0</translate>{SHOWN}</node>"
        self.assertEqual(self.corner(document(moved, geometry())), [1.001, 0.002, 0])
        self.assertEqual(self.corner(document(moved, geometry(MILLIMETRES.replace("0.001", "1")))), [2, 2, 0])
        self.assertEqual(self.corner(document(f"<node>{SHOWN}</node>", geometry(Z_UP))), [1, 0, 0])

    def test_another_document_starts_from_its_own_root(self) -> None:
        self.write("part.dae", document(libraries=geometry()).replace("</asset>", '<unit meter="10"/></asset>'))
        node = f'<node>{MILLIMETRES}<instance_geometry url="part.dae#g"/></node>'
        self.assertEqual(self.corner(document(node)), [10, 20, 0])

    def test_a_mechanism_in_other_units_and_axes_still_closes(self) -> None:
        both = MILLIMETRES.replace("</asset>", "<up_axis>Z_UP</up_axis></asset>")
        for text in (
            FOUR_BAR.replace('<visual_scene id="scene">', f'<visual_scene id="scene">{both}'),
            re.sub(r'(<node name="(crank|rocker)">)', rf"\1{both}", FOUR_BAR),
        ):
            tree = self.tree(text, "--strict")
            self.assertEqual(codes(tree), [])
            self.assertEqual(
                [rounded(x["pose"][:3]) for x in tree["links"] if x["name"] == "coupler"], [[0, 0, -0.001]]
            )

    def test_a_kinematics_model_has_its_own_unit_for_places_slides_and_formulas(self) -> None:
        text = (ROOT / "examples/arm.dae").read_text()
        text = text.replace("<apply><minus/>", "<apply><minus/><cn>1</cn>")
        tree = self.tree(text.replace('<kinematics_model id="arm">', f'<kinematics_model id="arm">{MILLIMETRES}'))
        joints = {joint["name"]: joint for joint in tree["joints"]}
        self.assertEqual(rounded(joints["grip"]["q"] + joints["grip_follower"]["q"]), [0.00002, 0.00098])
        self.assertEqual([rounded(x["pose"][:3]) for x in tree["links"] if x["name"] == "turret"], [[0, 0, 0.0001]])

    def test_a_fault_that_loading_can_do_without_stops_nothing(self) -> None:
        light = '<light id="l"><technique_common><ambient><color>{} 0 0</color></ambient></technique_common></light>'
        lights = f"<library_lights>{light.format(0)}{light.format(1)}</library_lights>"
        vertex = '<input semantic="VERTEX" source="#v" offset="0"/>'
        for text in (
            document(f'<node>{SHOWN}<instance_light url="#l"/></node>', lights + geometry()),
            document(f"<node/>{SHOWN}", geometry()),
            document(f"<node>{SHOWN}</node>", geometry().replace(vertex, 2 * vertex)),
        ):
            self.assertEqual(self.tree(text)["summary"]["triangles"], 1)
            self.daekit("fix", "a.dae", "b.dae")
            self.assertEqual(self.report("tree", "b.dae", "--strict")["summary"]["triangles"], 1)

    def test_numbers_that_overflow_reach_no_output(self) -> None:
        far = "<translate>1.5e308 0 0</translate>"
        self.assertEqual(codes(self.tree(document(f"<node>{far}<node>{far}</node></node>"), status=1)), ["not-finite"])
        self.write("a.dae", document(f"<node><scale>1e39 1 1</scale>{SHOWN}</node>", geometry()))
        self.assertIn("output-too-large", self.daekit("convert", "a.dae", "b.dae", status=1).stderr)
        self.daekit("convert", self.write("a.dae", FOUR_BAR.replace("4 0 0 0 0 0<", "4 0 0 0 0 1e155<")), "b.dae")
        self.daekit("validate", "b.dae")

    def test_a_principal_moment_that_overflows_is_refused(self) -> None:
        inertia = '<inertia ixx="1.7e308" iyy="1.7e308" izz="1.7e308" ixy="1e308" ixz="0" iyz="0"/>'
        link = f'<link name="a"><inertial><mass value="1"/>{inertia}</inertial></link>'
        self.write("a.urdf", f'<robot name="r">{link}</robot>')
        done = self.daekit("convert", "a.urdf", "b.dae", "--kinematics", status=1)
        self.assertIn("the rigid_body 'a' has a number that is not finite, in <inertia>", done.stderr)
        self.assertEqual(self.files(), ["a.urdf"])

    def test_a_word_that_reads_as_no_finite_number_is_written(self) -> None:
        put(self.folder / "INF.png", png())
        libraries = library("geometries", mesh("g", "0 0 0 1 0 0 0 1 0"))
        libraries += library("controllers", skin("NaN", "1 1 1", "0 0 0 0 0 0"))
        glsl = '<profile_GLSL><code sid="c">#define INFLUENCES 4</code><technique sid="g">'
        glsl += '<pass><states><depth_mask value="true"/></states></pass></technique></profile_GLSL>'
        mimic = '<mimic joint="INF"/>'
        joints = "".join(
            f'<link name="{name}"/><joint name="{name}" type="continuous"><parent link="a"/><child link="{name}"/>'
            f"{more}</joint>"
            for name, more in [("INF", ""), ("NaN", mimic)]
        )
        for name, text in [
            ("image.dae", model("INF.png").replace('i0"', 'INF"')),
            ("shader.dae", model("INF.png").replace("</effect>", f"{glsl}</effect>")),
            ("skin.dae", document('<node id="INF" sid="NaN" type="JOINT"/>' + controlled("skin", "INF"), libraries)),
            ("robot.urdf", f'<robot name="NaN"><link name="a"/>{joints}</robot>'),
        ]:
            for flag in ("--collada=1.4", "--kinematics"):
                self.daekit("convert", self.write(name, text), "b.dae", flag)
                self.assertRegex((self.folder / "b.dae").read_text(), ">[^<]*(INF|NaN)|name=.NaN")
