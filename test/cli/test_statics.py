"""--settle, --efforts and --gravity, against closed forms."""

import math
import random
from typing import Any

from robots import CLOSE, PARALLELOGRAM, joint, link, mass, robot
from support import ROOT, ProgramTest, codes, document, msim

G = 9.81


def pendulum(at: str = "1 0 0", kind: str = "continuous", more: str = "") -> str:
    return robot(link("a"), link("b", mass(2, at)), joint("j", "a", "b", kind, more=more))


def random_tree(dice: random.Random) -> str:
    """As in real robots, axes and offsets mostly run along x, y and z, so that many joints bear no load."""

    def offset() -> str:
        return " ".join(dice.choice(["0", "0", "0.001", "-0.1", "0.3"]) for _ in range(3))

    parts = [link("b0")]
    for k in range(1, dice.randint(3, 16)):
        kind = dice.choice(["revolute", "revolute", "revolute", "continuous", "prismatic"])
        limit = f'<limit lower="{dice.choice([0, -0.5, -2])}" upper="{dice.choice([0.3, 2])}" effort="1" velocity="1"/>'
        axis = dice.choice(["1 0 0", "0 1 0", "0 0 1"])
        parts.append(link(f"b{k}", mass(dice.choice([0, 0.01, 1, 30]), offset())))
        parts.append(joint(f"j{k}", f"b{max(0, k - dice.randint(1, 2))}", f"b{k}", kind, offset(), axis, limit))
    return robot(*parts)


class Statics(ProgramTest):
    def joints(self, text: str, key: str, *options: str) -> dict[str, Any]:
        return {
            entry["name"]: entry[key][0] for entry in self.report("tree", self.write("r", text), *options)["joints"]
        }

    def assert_at_rest(self, tree: Any) -> None:
        """A joint exerts no effort, unless its stop does so for it."""
        for entry in tree["joints"]:
            if len(entry["q"]) != 1 or entry["effort"][0] is None:
                continue
            at_lower, at_upper = (end is not None and abs(end - entry["q"][0]) < 1e-9 for end in entry["limits"][0])
            self.assertLess(entry["effort"][0], math.inf if at_lower else 5e-6, entry["path"])
            self.assertGreater(entry["effort"][0], -math.inf if at_upper else -5e-6, entry["path"])

    def test_a_pendulum_hangs_from_any_start(self) -> None:
        self.assertAlmostEqual(self.joints(pendulum(), "q", "--settle")["j"], math.pi / 2, 8)
        self.assertAlmostEqual(abs(self.joints(pendulum("0 0 1"), "q", "--settle")["j"]), math.pi, 8)
        self.assertAlmostEqual(self.joints(pendulum(), "q", "--settle", "--gravity=1,0,1")["j"], -math.pi / 4, 8)
        self.assertEqual(self.joints(pendulum("0 1 0"), "q", "--settle")["j"], 0)
        stop = '<limit lower="-1" upper="0.4" effort="1" velocity="1"/>'
        self.assertAlmostEqual(self.joints(pendulum(kind="revolute", more=stop), "q", "--settle")["j"], 0.4, 12)

    def test_a_spring_in_millimetres_is_in_newtons_per_metre(self) -> None:
        frames = "".join(f"<{name}>0 0 0 0 0 0</{name}>" for name in ("child_to_mobility", "mobility_to_parent"))
        spring = '<stiffness_props stiffness="100" stiffness_rest="50"/>'
        slide = f'<parent_joint name="j" joint_type="prismatic">{frames}{spring}</parent_joint>'
        node = msim(f'<msim_link><mass_props mass="2"><link_com>0 0 0</link_com></mass_props>{slide}</msim_link>')
        text = document(f"<node>{node}</node>").replace(
            "</asset>", '<unit meter="0.001"/><up_axis>Z_UP</up_axis></asset>'
        )
        self.assertAlmostEqual(self.joints(text, "q", "--settle")["j"], 50 - 2 * G / 100 * 1000, 6)
        self.assertAlmostEqual(self.joints(text, "effort", "--efforts")["j"], 2 * G - 5)

    def test_a_leader_bears_its_followers_share(self) -> None:
        follower = link("c", mass(1, "1 0 0")) + joint("k", "a", "c", more='<mimic joint="j" multiplier="3"/>')
        efforts = self.joints(
            pendulum().replace("</robot>", follower + "</robot>"), "effort", "--efforts", "--set=j=0.2"
        )
        self.assertAlmostEqual(efforts["j"], -G * (2 * math.cos(0.2) + 3 * math.cos(0.6)))
        self.assertIsNone(efforts["k"])

    def test_the_set_joints_of_a_loop_bear_its_load(self) -> None:
        whole = -5 * G * math.cos(0.3)
        efforts = self.joints(PARALLELOGRAM, "effort", CLOSE, "--set=follow=0.3", "--solve", "--efforts")
        self.assertEqual((round(efforts["follow"] - whole, 7), efforts["drive"]), (0, 0))
        efforts = self.joints(
            PARALLELOGRAM, "effort", CLOSE, "--set=follow=0.3", "--set=drive=0.3", "--solve", "--efforts"
        )
        self.assertEqual([round(efforts[name] - whole / 2, 7) for name in ("drive", "follow")], [0, 0])
        self.assertEqual(codes(self.report("tree", "r", CLOSE, "--efforts")), ["load-bearer-chosen"])

    def test_a_chain_hangs_with_one_horizontal_tension(self) -> None:
        bars = 12
        parts = [
            link(f"b{k}", mass(1, "0.5 0 0")) + joint(f"j{k}", f"b{k - 1}", f"b{k}", at=f"{min(k, 1)} 0 0")
            for k in range(bars)
        ]
        parts += [
            link("end"),
            joint("e", f"b{bars - 1}", "end", "fixed", "1 0 0"),
            link("hook"),
            joint("h", "b-1", "hook", "fixed", "8 0 0"),
        ]
        values = self.joints(robot(link("b-1"), *parts), "q", "--close=hook=end", "--settle")
        slopes = [math.tan(sum(values[f"j{k}"] for k in range(last + 1))) for last in range(bars)]
        self.assertGreater(slopes[0], 0)
        for first, second in zip(slopes, slopes[1:]):
            self.assertAlmostEqual(first - second, slopes[0] - slopes[1], 7)

    def test_every_example_rests_without_effort_off_its_stops(self) -> None:
        for name in ("arm.dae", "crane.urdf", "four-bar.dae", "walker.dae"):
            before, after = (
                self.report("tree", ROOT / "examples" / name, "--gravity=1,-9,-3", "--efforts", *more.split())
                for more in ("", "--settle")
            )
            self.assertLessEqual(after["energy"], before["energy"])
            self.assert_at_rest(after)

    def test_random_trees_of_heavy_and_light_links_come_to_rest_on_their_stops(self) -> None:
        for seed in range(60):
            with self.subTest(seed=seed):
                text = random_tree(random.Random(seed))
                self.assert_at_rest(self.report("tree", self.write("r", text), "--settle", "--efforts"))

    def test_what_cannot_settle_says_why(self) -> None:
        report = self.report("tree", self.write("r", pendulum(kind="floating")), "--settle", status=1)
        self.assertEqual(codes(report), ["cannot-settle"])
        self.assertIn("/j:tz", report["diagnostics"][0]["message"])
        chain = [link(f"b{k + 1}", mass(1)) + joint(f"j{k}", f"b{k}", f"b{k + 1}") for k in range(1001)]
        self.assertEqual(
            codes(self.report("tree", self.write("r", robot(link("b0"), *chain)), "--settle", status=1)),
            ["too-many-dofs"],
        )
        self.daekit("tree", "r", "--efforts")
        self.daekit("tree", "r", "--settle", "--reach=b1=0,0,0", status=2)
        self.daekit("tree", "r", "--gravity=9.81", status=2)

    def test_a_sweep_settles_and_gives_efforts(self) -> None:
        text = pendulum().replace(
            "</robot>", link("c", mass(1, "1 0 0")) + joint("k", "b", "c", at="1 0 0") + "</robot>"
        )
        rows = self.rows(self.write("r", text), "--vary=j=0:1:4", "--settle", "--efforts")
        self.assertEqual(len(rows), 5)
        for row in rows:
            self.assertAlmostEqual(float(row["/j"]) + float(row["/k"]), math.pi / 2, 7)
            self.assertAlmostEqual(float(row["/j.effort"]), -3 * G * math.cos(float(row["/j"])), 6)
