"""Curves that repeat, and motion that would need too many keys."""

from assets import Asset
from models import geometry, put
from rigs import TRIANGLE, animation, continued, controlled, library, mesh, morph, moving, second
from scenes import SceneTest
from support import codes, document

SHIFT = '<translate sid="t">0 0 0</translate>'
LONG = animation("n/t.Z", "0 4", "0 0", name="long")


class Repeats(SceneTest):
    def test_a_clip_that_starts_after_many_rounds_keeps_a_short_pulse(self) -> None:
        pulse = continued(animation("n/t.X", "0 0.0625 0.125 1", "0 5 0 0"))
        clip = '<animation_clip start="1000000" end="1000001"><instance_animation url="#k"/></animation_clip>'
        text = moving(SHIFT, pulse, more=library("animation_clips", clip))
        self.assert_poses(text, {0.0625: [[x + 5, y, z] for x, y, z in TRIANGLE], 0.5: TRIANGLE})

    def test_a_curve_that_repeats_too_often_is_not_sampled(self) -> None:
        for behaviour, period in [("CYCLE", "1e-9"), ("OSCILLATE", "1e-320"), ("CYCLE_RELATIVE", "1e-30")]:
            with self.subTest(behaviour):
                name = self.write(
                    "a.dae", moving(SHIFT, continued(animation("n/t.X", f"0 {period}", "0 1"), behaviour), LONG)
                )
                self.assertIn("left out 1 motion", self.daekit("convert", name, "a.glb").stderr)
                refusal = self.daekit("convert", name, "old.dae", "--collada", "1.4", status=1)
                self.assertIn("too wildly", refusal.stderr)
                self.daekit("convert", name, "new.dae", "--collada", "1.5")

    def test_each_key_of_a_node_with_many_transforms_counts_as_several(self) -> None:
        keys = continued(animation("n/t.X", "0 4e-5", "0 1"))
        name = self.write("a.dae", moving(SHIFT + "<scale>1 1 1</scale>" * 4000, keys, LONG))
        for output in (["a.glb"], ["old.dae", "--collada", "1.4"]):
            self.assertIn("[output-too-large]", self.daekit("convert", name, *output, status=1).stderr)
        self.assertEqual(self.files(), [name])

    def test_chained_weights_that_repeat_too_often_are_left_out_on_each_instance(self) -> None:
        targets = library("geometries", mesh("target", "0 0 2 1 0 0 0 2 0"))
        controllers = library("controllers", morph("NORMALIZED", 0), second(morph("NORMALIZED", 0, "morph")))
        keys = continued(animation("blend2", "0 1e-9", "0 1")) + animation("blend", "0 4", "0 1", name="j")
        text = document(2 * controlled("morph2"), geometry() + targets + controllers + library("animations", keys))
        name = self.write("a.dae", text)
        self.assertEqual(codes(self.report("tree", name)).count("not-finite"), 1)
        self.assert_same_points(self.still(name, "--time", 2), TRIANGLE, 1e-6)

    def test_a_spline_that_is_no_rotation_is_refused(self) -> None:
        asset = Asset()
        asset.animate("rotation", [0, 1], [[0, 0, 0, 0]] * 6, "CUBICSPLINE")
        put(self.folder / "a.glb", asset.glb())
        self.assertIn("turns too wildly", self.daekit("tree", "a.glb", status=1).stderr)
