"""LODS: vocabularies, objects, and scenes as objects."""

import json
import math
import re
from typing import Any

from behaviours import CUBE, PlayTest, node, objects_of, scene
from support import FOUR_BAR, ROOT, link

OWN = ROOT / "schema/scene_vocabulary.xml"

LAMPS = """<vocabulary>
  <typedef def="colour" type="vec(3, float(32))"/>
  <typedef def="mode" type="int"><value label="Off">0</value><value label="On">1</value></typedef>
  <interface iid="1" meaning="thing"><required><property pid="1" meaning="name" type="str"/></required></interface>
  <interface iid="2" meaning="lamp" inherit="thing">
    <optional>
      <property pid="2" meaning="mode" type="mode"/>
      <list pid="3" meaning="parts" type="thing"/>
      <required>
        <property pid="4" meaning="glow" type="colour"/><property pid="5" meaning="level" type="uint(0,9)"/>
      </required>
    </optional>
    <switch>
      <case><property pid="6" meaning="volts" type="float(64)"/></case>
      <case><property pid="7" meaning="oil" type="bool"/></case>
    </switch>
  </interface>
</vocabulary>"""


class Vocabularies(PlayTest):
    def test_sound_ones_pass_under_any_name(self) -> None:
        for file in (OWN, self.write("lamps.dae", LAMPS)):
            self.assertEqual(self.report("validate", file)["files"][0]["diagnostics"], [])
        self.assert_error(self.report("tree", OWN, status=1), "not-collada", "vocabulary")

    def test_hyphens_in_a_comment_are_the_only_excused_markup(self) -> None:
        loose = "<!-- one -- two -->" + LAMPS
        self.assertEqual(self.report("validate", self.write("a.xml", loose))["files"][0]["diagnostics"], [])
        for text in (loose.replace("Off", "&"), scene("<!-- one -- two -->")):
            self.assertIn("[not-well-formed]", self.daekit("validate", self.write("a.xml", text), status=1).stdout)

    def test_each_fault_is_found_once_on_its_line(self) -> None:
        for old, new, code, words, line in (
            ('type="colour"', 'type="vec(2,color)"', "undefined-type", "'color'", 10),
            ('inherit="thing"', 'inherit="colour"', "undefined-type", "'colour'", 5),
            ('iid="2"', 'iid="1"', "duplicate-iid", "line 4", 5),
            ('pid="7"', 'pid="2"', "duplicate-pid", "line 7", 15),
            ('pid="7"', 'pid="1"', "duplicate-pid", "line 4", 15),
            ('meaning="thing"', 'meaning="thing" inherit="lamp"', "definition-cycle", "thing → lamp → thing", 4),
            ("float(32))", "colour)", "definition-cycle", "colour → colour", 2),
            ("float(32))", "float(32)", "type-syntax", "bracket", 2),
            ("float(64)", "float(63)", "type-syntax", "32 or 64", 14),
            ("vec(3,", "vec(0,", "type-syntax", "above 0", 2),
            ("uint(0,9)", "uint(9,0)", "type-syntax", "lowest", 10),
            (">1</value>", ">on</value>", "invalid-vocabulary", "'on'", 3),
            ('pid="6"', 'pid="six"', "invalid-vocabulary", "six", 14),
        ):
            with self.subTest(new):
                report = self.report("validate", self.write("v.xml", LAMPS.replace(old, new)), status=1)
                self.assert_error(report["files"][0], code, words, line)

    def test_a_second_interface_of_a_name_inherits_nothing_from_the_first(self) -> None:
        second = '<interface iid="3" meaning="lamp"><optional><property pid="1" meaning="size" type="int"/></optional>'
        text = LAMPS.replace("</vocabulary>", f"{second}</interface></vocabulary>")
        (found,) = self.report("validate", self.write("v.xml", text), status=1)["files"][0]["diagnostics"]
        self.assertIn("'lamp' is already defined on line 5", found["message"])

    def check(self, lamp: dict[str, Any], status: int) -> Any:
        self.write("lamp.json", json.dumps({"oid": 1, "interfaces": {"lamp": {"name": "a", "oil": True, **lamp}}}))
        return self.report("validate", "lamp.json", "--vocabulary", self.write("v.xml", LAMPS), status=status)["files"][
            0
        ]

    def test_an_object_is_checked(self) -> None:
        inherits = {"@type": "lamp", "name": "b", "volts": 12}
        self.check({"mode": 1, "glow": [1, 0.5, 0], "level": 9, "parts": [{"name": "wick"}, inherits]}, 0)
        faulty: list[tuple[dict[str, Any], str]] = [
            ({"name": 3}, "/interfaces/lamp/name must be a string"),
            ({"glow": [1, 0, 0]}, "lacks 'level', which goes with 'glow'"),
            ({"glow": [1, 0], "level": 1}, "a list of 3"),
            ({"glow": [1, 0, 0], "level": 10}, "from 0 to 9"),
            ({"mode": 2}, "one of the values"),
            ({"volts": 230}, "exclude each other"),
            ({"parts": [{}]}, "/parts/0 lacks 'name'"),
            ({"parts": [{"@type": "lamp", "name": "b"}]}, "needs 'volts' or 'oil'"),
            ({"shade": 1}, "no property"),
        ]
        for lamp, words in faulty:
            with self.subTest(words):
                self.assert_error(self.check(lamp, 1), "invalid-object", words)


class Descriptions(PlayTest):
    def describe(self, file: Any) -> dict[str, Any]:
        text = self.daekit("tree", file, "--format=lods").stdout
        self.daekit("validate", self.write("objects.json", text), "--vocabulary", OWN)
        return objects_of(json.loads(text))

    def test_each_example_is_described_validly(self) -> None:
        files = [*(ROOT / "examples").glob("*.*"), *(ROOT / "examples/recipes").iterdir()]
        files.remove(ROOT / "examples/recipes/orchard.entityrecipe")
        self.assertGreater(len(files), 12)
        for file in files:
            with self.subTest(file.name):
                self.assertGreater(len(self.describe(file)), 1)

    def test_a_link_has_its_pose_mesh_and_proxy(self) -> None:
        turned = node("b c", "<rotate>0 0 1 90</rotate><scale>1 2 3</scale>" + CUBE, "0 1 0")
        described = self.describe(self.write("a b.dae", scene(node("a", turned, "5 0 0"))))["/b_c"]
        self.assert_near(described["root"]["pos"] + described["root"]["ori"], [5, 1, 0, 0.5**0.5, 0, 0, 0.5**0.5])
        self.assertEqual(described["display"]["mesh"], "a%20b.dae#/b_c")
        self.assert_near(described["physicsbox"]["extents"], [2, 4, 6])
        self.assertEqual(described["physics"]["lvel"], [0, 0, 0])

    def test_masses_limits_and_tweakers_are_those_of_the_file(self) -> None:
        self.assertEqual(self.describe(ROOT / "examples/four-bar.dae")["/coupler"]["physicsbox"]["weight"], 0.24)
        tweakers = {
            one["label"]: one["propref"]
            for described in self.describe(ROOT / "examples/arm.dae").values()
            for one in described["root"].get("interactions", [])
        }
        self.assertEqual(len(tweakers), 4)
        self.assertAlmostEqual(tweakers["/waist"]["max"], math.radians(170))
        joints = self.describe(self.write("a.dae", FOUR_BAR))["/rocker"]["physics"]["link"]
        self.assertEqual(
            [(one["joint"]["@type"], "closure" in one["joint"]) for one in joints],
            [("hingejoint", False), ("hingejoint", True)],
        )

    def test_each_joint_type_has_an_interface_and_a_tweaker_for_each_freedom(self) -> None:
        schema = (ROOT / "schema/msim_extra.xsd").read_text()
        types = re.findall(r'enumeration value="(\w+)"', schema[schema.index('value="revolute"') - 20 :])[:11]
        nodes = "".join(link(name, "1 0 0", joint_type=name) for name in types)
        described = self.describe(self.write("a.dae", scene(nodes)))
        links = [described["/" + name] for name in types]
        self.assertEqual(len({one["physics"]["link"][0]["joint"]["@type"] for one in links}), 11)
        self.assertEqual(sorted(len(one["root"]["interactions"]) for one in links), [1, 1, 2, 2, 2, 3, 3, 3, 4, 5, 6])
