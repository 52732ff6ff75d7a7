"""All of a character's motion: clips that no file names, shape keys, chains of controllers, and other files."""

import math
from typing import Any

from assets import character
from models import geometry, put
from player import Numbers
from rigs import TRIANGLE, animation, continued, controlled, library, mesh, morph, moving, second, skin
from scenes import SceneTest
from support import codes, document, link

SHIFT = '<translate sid="t">0 0 0</translate><translate sid="u">0 0 0</translate>'
MATRIX = '<matrix sid="m">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>'


def shifted(x: float, y: float = 0, z: float = 0) -> list[Numbers]:
    return [[a + x, b + y, c + z] for a, b, c in TRIANGLE]


def matrix(x: float = 0, cos: float = 1, sin: float = 0) -> str:
    return f"{cos} {-sin} 0 {x} {sin} {cos} 0 0 0 0 1 0 0 0 0 1 "


def named(name: str, text: str) -> str:
    return text.replace("<animation ", f'<animation name="{name}" ', 1)


def slide(target: str, key: str, name: str = "") -> str:
    text = animation(target, "0 1", "0 4", name=key)
    return named(name, text) if name else text


class Clips(SceneTest):
    def clips(self, text: str, *options: str) -> list[Any]:
        found = self.report("tree", self.write("hero.dae", text), *options)
        self.assertEqual(codes(found), [])
        return [(clip["name"], clip["channels"]) for clip in found["clips"]]

    def test_a_clip_takes_its_animations_name_or_else_the_files(self) -> None:
        for animations, wanted in [
            ([slide("n/t.X", "p")], "hero"),
            ([slide("n/t.X", "p", "walk"), slide("n/t.Y", "q", "walk")], "walk"),
            ([slide("n/t.X", "p", "hip"), slide("n/t.Y", "q", "knee")], "hero"),
            ([f'<animation name="Armature">{slide("n/t.X", "p", "walk")}</animation>'], "walk"),
            ([f'<animation name="walk">{slide("n/t.X", "p", "hip")}{slide("n/t.Y", "q", "knee")}</animation>'], "walk"),
        ]:
            self.assertEqual([name for name, _ in self.clips(moving(SHIFT, *animations))], [wanted])
            self.daekit("convert", "hero.dae", "other.dae")
            self.assertEqual(self.report("tree", "other.dae")["clips"][0]["name"], wanted)

    def test_two_animations_of_one_target_are_two_clips(self) -> None:
        whole = animation("n/t", "0 1", "0 0 0 0 0 5", name="q")
        self.assertEqual(self.clips(moving(SHIFT, slide("n/t.X", "p"), whole)), [("p", 1), ("q", 1)])
        player = self.player("hero.dae")
        self.assert_same_points(player.points(1, 0), shifted(4), 1e-6)
        self.assert_same_points(player.points(1, 1), shifted(0, 0, 5), 1e-6)

    def test_the_parts_of_an_action_stay_together(self) -> None:
        parts = [("n/t.X", "walk"), ("n/u.X", "run"), ("n/t.X", "run"), ("n/t.Y", "walk"), ("n/u.Z", "run")]
        flat = "".join(slide(target, f"k{k}", name) for k, (target, name) in enumerate(parts))
        for animations in (flat, f'<animation name="Armature">{flat}</animation>'):
            self.assertEqual(self.clips(moving(SHIFT, animations)), [("walk", 2), ("run", 3)])

    def test_animations_in_no_clip_are_a_clip(self) -> None:
        clip = library("animation_clips", '<animation_clip id="c"><instance_animation url="#p"/></animation_clip>')
        text = moving(SHIFT, slide("n/t.X", "p"), slide("n/t.Y", "q"), slide("n/t.Z", "d"), more=clip)
        self.assertEqual(self.clips(text), [("c", 1), ("hero", 2)])

    def test_a_channel_without_effect_is_a_warning(self) -> None:
        both = '<instance_animation url="#p"/><instance_animation url="#q"/>'
        clip = library("animation_clips", f"<animation_clip>{both}</animation_clip>")
        for text, wanted in [
            (moving(SHIFT, slide("n/t.X", "p"), slide("n/t.X", "q"), more=clip), ["idle-channel"]),
            (moving(MATRIX, slide("n/m(0)(3)", "p")), ["idle-channel"]),
            (moving(MATRIX, slide("n/m(3)(0)", "p"), animation("n/m(0)(3)", "0 1", "0 0")), []),
        ]:
            self.assertEqual(codes(self.report("tree", self.write("a.dae", text))), wanted)


class Matrices(SceneTest):
    def beyond(self, behaviour: str) -> str:
        """In a second it moves by 1 and turns by 90 degrees. Another channel makes the clip longer."""
        keys = continued(animation("n/m", "0 1", matrix() + matrix(1, 0, 1)), behaviour)
        return moving(MATRIX + SHIFT, keys, animation("n/t.Z", "0 4", "0 0", name="long"))

    def test_a_gradient_and_a_relative_cycle_go_on_moving_and_turning(self) -> None:
        for behaviour in ("GRADIENT", "CYCLE_RELATIVE"):
            with self.subTest(behaviour):
                half = 0.5**0.5
                later = [[2.5, 0, 0], [2.5 - half, -half, 0], [2.5 + 2 * half, -2 * half, 0]]
                self.assert_poses(self.beyond(behaviour), {2.5: later, 3: [[3, 0, 0], [3, -1, 0], [5, 0, 0]]})

    def test_a_cubic_eases_the_shift_and_the_turn_and_keeps_lengths(self) -> None:
        level = "0 " * 32
        keys = animation("n/m", "0 1", matrix() + matrix(4, 0, 1), "HERMITE", IN_TANGENT=level, OUT_TANGENT=level)
        cos, sin = 0.9700312531945440, 0.2429801799032639  # Of 90 degrees times 5/32.
        eased = [[0.625, 0, 0], [0.625 + cos, sin, 0], [0.625 - 2 * sin, 2 * cos, 0]]
        self.assert_poses(moving(MATRIX, keys), {0.25: eased})


class Controllers(SceneTest):
    def morphed(self, nodes: str, *controllers: str, more: str = "") -> str:
        targets = library("geometries", mesh("target", "0 0 2 1 0 0 0 2 0"), mesh("other", "0 0 0 3 0 0 0 2 0"))
        return document(nodes, geometry() + targets + library("controllers", *controllers) + more)

    def test_a_morph_that_nothing_instances_deforms_its_mesh(self) -> None:
        rising = library("animations", animation("blend(0)", "0 1", "0 1"))
        for nodes, skins in [
            ('<node><instance_geometry url="#g"/></node>', ""),
            ('<node sid="b"/>' + controlled("skin"), skin("b", "1 1 1", "0 0 0 0 0 0")),
        ]:
            text = self.morphed(nodes, morph("NORMALIZED", 0), skins, more=rising)
            self.assert_poses(text, {None: TRIANGLE, 0.5: [[0, 0, 1], *TRIANGLE[1:]]})

    def test_a_morph_that_is_instanced_leaves_other_instances_of_its_mesh(self) -> None:
        nodes = controlled("morph") + '<node><translate>5 0 0</translate><instance_geometry url="#g"/></node>'
        text = self.morphed(nodes, morph("NORMALIZED", 1))
        self.assert_poses(text, {None: [[0, 0, 2], *TRIANGLE[1:], *shifted(5)]})

    def test_a_morph_of_a_morph(self) -> None:
        rising = library("animations", animation("blend2", "0 1", "0 1"), animation("blend(0)", "0 1", "0 1", name="j"))
        cases: list[tuple[str, list[Numbers], list[Numbers]]] = [
            ("NORMALIZED", [[0, 0, 1.5], [1.5, 0, 0], [0, 2, 0]], [[0, 0, 0.5], [2, 0, 0], [0, 2, 0]]),
            ("RELATIVE", [[0, 0, 2], [1.75, 0, 0], [0, 2.5, 0]], [[0, 0, 1], [2.5, 0, 0], [0, 3, 0]]),
        ]
        for method, stored, halfway in cases:
            outer = second(morph(method, 0.25, "morph")).replace(">target<", ">other<")
            text = self.morphed(controlled("morph2"), morph("NORMALIZED", 1), outer, more=rising)
            self.assert_poses(text, {None: stored, 0.5: halfway})

    def test_a_morph_that_a_scene_cannot_hold_is_a_warning(self) -> None:
        nodes = '<node sid="b"/>' + controlled("morph")
        for base, target, wanted in [("skin", "target", 1), ("g", "skin", 1), ("g", "target", 0)]:
            outer = morph("NORMALIZED", 1, base).replace(">target<", f">{target}<")
            name = self.write("a.dae", self.morphed(nodes, skin("b", "1 1 1", "0 0 0 0 0 0"), outer))
            self.assertEqual(codes(self.report("tree", name)).count("morph-approximated"), wanted)

    def test_a_skin_of_a_skin(self) -> None:
        bones = (
            '<node><translate>0 0 1</translate><node id="a" sid="a"><translate sid="t">0 0 0</translate></node></node>'
        )
        bones += '<node id="b" sid="b"><rotate sid="r">0 0 1 0</rotate></node>'
        inner = skin("a", "1 1 2", "0 0 0 0 0 0 -1 0", shape="2 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1")
        outer = second(skin("b", "1 1 1", "0 0 0 0 0 0", base="skin", shape="1 0 0 0 0 1 0 1 0 0 1 0 0 0 0 1"))
        motion = library("animations", slide("a/t.X", "j"), animation("b/r.ANGLE", "0 1", "0 90"))
        text = self.morphed(bones + controlled("skin2"), inner, outer, more=motion)
        self.assert_poses(text, {None: [[0, 1, 1], [2, 1, 1], [0, 3, 0.5]], 1: [[-1, 4, 1], [-1, 6, 1], [-3, 2, 0.5]]})

    def test_a_singular_bind_shape_over_a_skin_without_joints(self) -> None:
        nodes = '<node id="b" sid="b"><translate>1 0 0</translate></node>' + controlled("skin2")
        inner = skin("gone", "1 1 1", "0 0 0 0 0 0")
        for last_joint, last_x in [(0, 1), (-1, 0)]:
            flat = "1 0 0 0 0 2 0 0 0 0 0 0 0 0 0 1"
            outer = second(skin("b", "1 1 1", f"0 0 0 0 {last_joint} 0", base="skin", shape=flat))
            name = self.write("flat.dae", self.morphed(nodes, inner, outer))
            for version in ("1.4", "1.5"):
                self.daekit("convert", name, "copy.dae", "--collada", version)
                self.assert_same_points(self.still("copy.dae"), [[1, 0, 0], [2, 0, 0], [last_x, 4, 0]], 1e-5)


class OtherFiles(SceneTest):
    HERO = moving(SHIFT).replace('id="n"', 'id="n" sid="bone" name="Left arm"')

    def motion(self, node: str, target: str = "x/m", unit: str = "") -> str:
        keys = library("animations", animation(target, "0 1", matrix() + matrix(4)))
        return document(f"<node {node}>{MATRIX}</node>", keys).replace("</asset>", unit + "</asset>")

    def alone(self, *animations: str) -> str:
        text = document(libraries=library("animations", *animations))
        return text[: text.index("<library_visual_scenes")] + "</COLLADA>"

    def assert_moves(self, motion: str, wanted: list[Numbers]) -> None:
        files = [self.write("hero.dae", self.HERO), "out.glb", "--animations", self.write("walk.dae", motion)]
        self.assertEqual(self.daekit("convert", *files).stderr, "")
        player = self.player("out.glb")
        self.assert_same_points(player.points(), TRIANGLE, 1e-6)
        self.assert_same_points(player.points(1), wanted, 1e-5)

    def test_nodes_are_matched_by_id_sid_or_name(self) -> None:
        self.assert_moves(self.motion('id="n"', "n/m"), shifted(4))
        for node in ('id="x" sid="bone"', 'id="x" name="Left arm"', 'id="x" name="bone"'):
            self.assert_moves(self.motion(node), shifted(4))

    def test_a_file_without_nodes_names_the_characters_transforms(self) -> None:
        self.assert_moves(self.alone(slide("n/u.Y", "p"), slide("bone/t.Z", "q")), shifted(0, 4, 4))
        self.assert_moves(self.alone(animation("n/transform", "0 1", matrix() + matrix(4))), shifted(4))

    def test_another_unit_and_up_axis_are_converted(self) -> None:
        self.assert_moves(self.motion('id="n"', "n/m", '<unit meter="0.5"/>'), shifted(2))
        upright = self.motion('id="n"', "n/m", "<up_axis>X_UP</up_axis>")
        self.assert_moves(upright, [[0, 4, 0], [0, 5, 0], [-2, 4, 0]])

    def test_each_channel_without_a_node_is_named(self) -> None:
        alone = self.write("a.dae", self.alone(slide("tail/t.X", "p"), slide("n/other.X", "q"), slide("n/t.X", "c")))
        files = [alone, self.write("b.dae", self.motion('id="x"'))]
        found = self.report("tree", self.write("hero.dae", self.HERO), "--animations", *files)
        wanted = [
            "the channel 'tail/t.X' finds no node in the character",
            "the channel 'n/other.X' finds no such transform in the character",
            "the channel 'x/m' finds no node in the character",
            "the file has no clip that moves the character",
        ]
        self.assertEqual([finding["message"] for finding in found["diagnostics"]], wanted)
        self.assertEqual([(clip["name"], clip["channels"]) for clip in found["clips"]], [("a", 1)])

    def test_clips_of_one_name_take_their_files_and_the_character_keeps_its_own(self) -> None:
        self.write("hero.dae", moving(SHIFT, slide("n/t.Z", "p", "idle")))
        for name, axis in (("walk", "X"), ("run", "Y")):
            self.write(f"{name}.dae", self.alone(slide(f"n/t.{axis}", "a", "Armature")))
        self.daekit("convert", "hero.dae", "all.glb", "--animations", "hero.dae", "run.dae", "walk.dae")
        player = self.player("all.glb")
        self.assertEqual([clip["name"] for clip in player.json["animations"]], ["idle", "run", "walk"])
        for clip, wanted in enumerate((shifted(0, 0, 2), shifted(0, 2), shifted(2))):
            self.assert_same_points(player.points(0.5, clip), wanted, 1e-5)

    def test_a_gltf_file_gives_its_bones_and_morphs_to_collada(self) -> None:
        asset = character()
        put(self.folder / "moves.glb", asset.glb())
        del asset.json["animations"]
        self.daekit("convert", self.write("still.gltf", asset.text()), "hero.dae")
        self.daekit("convert", "hero.dae", "all.glb", "--animations", "moves.glb")
        player, original = self.player("all.glb"), self.player("moves.glb")
        for clip in range(2):
            self.assert_same_points(player.points(0.7, clip), original.points(0.7, clip), 2e-3)

    def test_a_morph_on_another_node_is_found_by_its_targets(self) -> None:
        asset = character()
        del asset.json["animations"][0]
        put(self.folder / "moves.glb", asset.glb())
        del asset.json["animations"]
        asset.node["name"] = "body"
        self.daekit("convert", self.write("hero.gltf", asset.text()), "all.glb", "--animations", "moves.glb")
        self.assert_same_points(self.player("all.glb").points(0.5), [[0, 0, 0.5], *TRIANGLE[1:]], 1e-6)

    def test_a_file_that_cannot_be_read_fails_the_conversion(self) -> None:
        done = self.daekit("convert", self.write("hero.dae", self.HERO), "a.glb", "--animations", "gone.dae", status=2)
        self.assertIn("gone.dae: error", done.stderr)
        self.assertEqual(self.files(), ["hero.dae"])


class RareMotions(SceneTest):
    def test_a_morph_plays_the_clip_of_another_file(self) -> None:
        def face(*animations: str) -> str:
            shapes = mesh("g", "0 0 0 1 0 0 0 2 0") + mesh("target", "4 0 0 5 0 0 4 2 0")
            libraries = library("geometries", shapes) + library("controllers", morph("NORMALIZED", 0))
            return document(controlled("morph"), libraries + library("animations", *animations))

        self.write("smile.dae", face(animation("blend(0)", "0 1", "0 1")))
        found = self.still(self.write("hero.dae", face()), "--time", 0.25, "--animations", "smile.dae")
        self.assert_same_points(found, shifted(1), 1e-5)

    def test_a_sweep_of_a_ball_joint_turns_its_node(self) -> None:
        body = link("ball", "0 0 0", '<instance_geometry url="#g"/>', "spherical")
        self.write("a.dae", document(body, geometry().replace(' material="face"', "")))
        turned: list[Numbers] = [[0, 0, 0], [0, 1, 0], [-2, 0, 0]]
        for output in ("turn.dae", "turn.glb"):
            self.daekit("sweep", "a.dae", "--vary", f"ball_joint:ez=0:{math.pi}:4", "--animate", output)
            self.assert_same_points(self.still(output, "--time", 2), turned, 2e-3)
