"""Curves, channels and clips, and sweeps as animations."""

import math
import random
import subprocess

from player import Numbers, Player
from rigs import TRIANGLE, animation, library, moving
from scenes import SceneTest
from support import FOUR_BAR, PROGRAM, ROOT, codes

SLIDE = '<translate sid="t">0 0 0</translate>'
TURN = '<rotate sid="r">0 0 1 0</rotate>'
MATRIX = '<matrix sid="m">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>'


def lifted(height: float) -> list[Numbers]:
    return [[x, y, height] for x, y, _ in TRIANGLE]


def turned(degrees: float, scale: float = 1) -> list[Numbers]:
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return [[cos * x - sin * y, sin * x + cos * y, 0] for x, y, _ in TRIANGLE]


class Curves(SceneTest):
    def assert_heights(self, heights: dict[float, float], times: str, values: str, curves: str, **more: str) -> Player:
        text = moving(SLIDE, animation("n/t.Z", times, values, curves, **more))
        return self.assert_poses(text, {time: lifted(height) for time, height in heights.items()})

    def test_steps_and_lines_in_one_curve(self) -> None:
        self.assert_heights({0.9: 1, 1.5: 2.5, 2.5: 3, 3: 0}, "0 1 2 3", "1 2 3 0", "STEP LINEAR STEP STEP")

    def test_bezier_tangents_without_times(self) -> None:
        self.assert_heights({0.5: 0.875, 0.25: 0.578125}, "0 1", "0 1", "BEZIER", IN_TANGENT="0 1", OUT_TANGENT="1 1")

    def test_bezier_tangents_with_times(self) -> None:
        # Halfway along the curve, the time is 3/8 * 0.8 + 3/8 * 1 + 1/8.
        self.assert_heights({0.8: 0.5}, "0 1", "0 1", "BEZIER", IN_TANGENT="0 0 1 1", OUT_TANGENT="0.8 0 1 1")

    def test_hermite(self) -> None:
        self.assert_heights({0.5: 1}, "0 1", "0 1", "HERMITE", IN_TANGENT="0 0", OUT_TANGENT="4 0")

    def test_cardinal_and_bspline(self) -> None:
        self.assert_heights({1.5: 9 / 8}, "0 1 2 3", "0 1 1 0", "CARDINAL")
        self.assert_heights({1: 5 / 6, 1.5: 23 / 24}, "0 1 2 3", "0 1 1 0", "BSPLINE")

    def test_needless_keys_are_dropped(self) -> None:
        for steps in 2, 3, 100:
            keys = " ".join(str(2 * k / steps) for k in range(steps + 1))
            self.assertEqual(self.assert_heights({0.7: 0.7}, keys, keys, "LINEAR").times(), [0, 2])


class Channels(SceneTest):
    def test_a_whole_transform_a_member_and_a_cell(self) -> None:
        for transform, target, values in [
            (SLIDE, "n/t", "0 0 0 0 0 2"),
            (SLIDE, "n/t(2)", "0 2"),
            (MATRIX, "n/m(11)", "0 2"),
        ]:
            self.assert_poses(moving(transform, animation(target, "0 1", values)), {None: lifted(0), 0.5: lifted(1)})

    def test_a_full_turn_stays_one(self) -> None:
        text = moving(TURN, animation("n/r.ANGLE", "0 1", "0 720"))
        self.assert_poses(text, {time: turned(720 * time) for time in (0.1, 0.25, 0.6, 0.95)})

    def test_matrices_blend_as_turn_and_scale(self) -> None:
        keys = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1  0 -3 0 0 3 0 0 0 0 0 3 0 0 0 0 1"
        self.assert_poses(moving(MATRIX, animation("n/m", "0 1", keys)), {0.5: turned(45, 2)})

    def test_a_channel_that_leads_nowhere_is_a_warning(self) -> None:
        text = moving(SLIDE, animation("n/t.Z", "0 1", "0 2"), animation("n/gone.Z", "0 1", "0 2", name="lost"))
        self.assert_poses(text, {0.5: lifted(1)})
        self.assertEqual(codes(self.report("tree", "scene.dae")), ["unresolved-sid"])

    def test_random_stacks_play_in_gltf_as_they_do_in_daekit(self) -> None:
        dice = random.Random(5)
        stack = '<translate sid="t">0 0 0</translate><rotate sid="r">1 2 2 0</rotate><scale sid="s">1 1 1</scale>'
        stack += '<rotate sid="q">0 1 0 0</rotate>'
        spans = {"t.X": (-1, 1), "r.ANGLE": (-200, 200), "s.Y": (0.5, 1.5), "q.ANGLE": (-90, 90)}
        for _ in range(3):
            curves = [
                animation(
                    f"n/{target}",
                    "0 1 2",
                    " ".join(str(dice.uniform(*span)) for _ in range(3)),
                    dice.choice(["LINEAR", "STEP", "CARDINAL", "BSPLINE"]),
                    name=f"k{target[0]}",
                )
                for target, span in spans.items()
            ]
            name = self.write("a.dae", moving(stack, *curves))
            player = self.player(name)
            for time in (dice.uniform(0, 2) for _ in range(3)):
                self.assert_same_points(player.points(time), self.still(name, "--time", time), 3e-3)

    def test_a_channel_on_a_kinematics_axis_moves_its_joint(self) -> None:
        arm = (ROOT / "examples/arm.dae").read_text()
        turning = library("animations", animation("arm/elbow/axis", "0 2", "0 60"))
        name = self.write("arm.dae", arm.replace("<scene>", turning + "<scene>"))
        values = {joint["name"]: joint["q"] for joint in self.report("tree", name, "--time", 1)["joints"]}
        self.assertAlmostEqual(values["elbow"][0], math.radians(30))
        self.assert_same_points(self.player(name).points(1), self.still(name, "--time", 1), 1e-3)


class Clips(SceneTest):
    RISING = animation("n/t.Z", "2 4", "0 2")

    def test_without_clips_the_files_own_times_hold(self) -> None:
        player = self.assert_poses(moving(SLIDE, self.RISING), {1: lifted(0), 3: lifted(1)})
        self.assertEqual(player.times()[-2:], [2, 4])

    def test_each_clip_starts_at_zero(self) -> None:
        clips = [
            f'<animation_clip id="{name}" start="{start}" end="{start + 1}"><instance_animation url="#k"/>'
            "</animation_clip>"
            for name, start in (("early", 2), ("late", 3))
        ]
        player = self.assert_poses(moving(SLIDE, self.RISING, more=library("animation_clips", *clips)), {1: lifted(1)})
        self.assertEqual([clip["name"] for clip in player.json["animations"]], ["early", "late"])
        self.assertEqual(player.times(1), [0, 1])
        self.assert_same_points(player.points(0.5, 1), lifted(1.5), 1e-6)
        self.assert_same_points(self.still("copy.dae", "--clip", "late", "--time", 0.5), lifted(1.5), 1e-6)
        self.assertIn("'early', 'late'", self.daekit("tree", "scene.dae", "--clip", "never", status=2).stderr)
        self.assertEqual(codes(self.report("tree", "scene.dae", "--time", 9)), ["setting-outside-limits"])
        self.assertIn("--time takes", self.daekit("tree", "scene.dae", "--time", "soon", status=2).stderr)


class Sweeps(SceneTest):
    def test_a_sweep_plays_as_glb_and_dae(self) -> None:
        name = ROOT / "examples/four-bar.dae"
        for output in ("turn.dae", "turn.glb"):
            self.daekit("sweep", name, "--vary", "drive=1:7:60", "--animate", output)
        wanted = self.still(str(name), "--set", "drive=2.5", "--solve")[::40]
        upright = [[x, -z, y] for x, y, z in Player(self.folder / "turn.glb").points(1)]
        for found in (upright, self.still("turn.dae", "--time", 1)):
            self.assertLess(max(min(math.dist(point, other) for other in found) for point in wanted), 5e-4)

    def test_a_still_format_is_refused_before_any_row(self) -> None:
        name = self.write("a.dae", FOUR_BAR)
        done = self.daekit("sweep", name, "--vary", "crank_joint=0:1:2", "--animate", "a.obj", status=2)
        self.assertEqual((done.stdout, self.files()), ("", ["a.dae"]))

    def test_rows_come_before_the_sweep_ends(self) -> None:
        command = [str(PROGRAM), "sweep", str(ROOT / "examples/walker.dae"), "--vary", "leg/drive=0:1000:1000000"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            assert process.stdout
            rows = [process.stdout.readline() for _ in range(3)]
            process.kill()
        self.assertTrue(rows[2].startswith(b"1,1,0.001,"), rows[2][:40])
