"""Reading glTF, and what becomes of it in COLLADA and in glTF again."""

import copy
import json
import math
import struct
from collections.abc import Callable
from typing import Any

from assets import Asset, about_z, character, data_uri, texels
from models import gltf, png, put
from player import Numbers, Player
from rigs import TRIANGLE
from scenes import SceneTest
from support import codes

SQUARE: list[Numbers] = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]


class GltfTest(SceneTest):
    def save(self, asset: Asset) -> str:
        put(self.folder / "in.glb", asset.glb())
        return "in.glb"

    def again(self, asset: Asset, *way: str) -> Player:
        """The GLB after it has passed through files of these names."""
        name = self.save(asset)
        for step in way:
            self.daekit("convert", name, step)
            name = step
        return self.player(name)

    def messages(self, name: str, *options: str, status: int = 0) -> str:
        return self.daekit("tree", name, *options, status=status).stderr


class Files(GltfTest):
    def test_binary_embedded_and_outside_buffers_give_the_same(self) -> None:
        asset = Asset()
        put(self.folder / "my data.bin", asset.binary + b"spare")
        put(self.folder / "wide.gltf", asset.text().encode("utf-16"))
        marked = self.write("marked.txt", "\ufeff" + asset.text().replace("\n", "\r\n"))
        for name in (self.save(asset), "wide.gltf", marked, self.write("a.gltf", asset.text("my%20data.bin"))):
            with self.subTest(name):
                self.assert_same_points(self.still(name), TRIANGLE, 0)
        self.assertEqual(self.report("tree", "-", stdin=asset.text())["summary"]["triangles"], 1)

    def test_a_buffer_or_an_image_outside_the_allowed_folders_is_not_read(self) -> None:
        asset = Asset()
        asset.paint(pbrMetallicRoughness={"baseColorTexture": asset.texture()})
        asset.json["images"] = [{"uri": "../private/a.png"}]
        put(self.folder / "private/a.png", png())
        put(self.folder / "private/a.bin", asset.binary)
        name = self.write("in/a.gltf", asset.text("../private/a.bin"))
        self.assertIn("is outside the allowed folders [missing-buffer]", self.messages(name, status=1))
        self.assertIn("outside-reference", self.daekit("convert", self.write(name, asset.text()), "a.glb").stderr)
        self.assertNotIn("images", gltf(self.folder / "a.glb"))
        self.daekit("convert", self.write(name, asset.text("../private/a.bin")), "a.glb", "--search-path", "private")
        self.assertIn(png(), (self.folder / "a.glb").read_bytes())

    def test_embedded_bytes_that_are_no_image_are_not_copied(self) -> None:
        asset = Asset()
        asset.paint(pbrMetallicRoughness={"baseColorTexture": asset.texture()})
        asset.json["images"] = [{"uri": data_uri(b"some secret", "image/png")}]
        self.assertIn("not-an-image", self.daekit("convert", self.save(asset), "out.dae").stderr)
        self.assertEqual(self.files(), ["in.glb", "out.dae"])

    def test_a_robot_takes_it_for_a_mesh_with_z_up(self) -> None:
        asset = Asset()
        asset.node["translation"] = [0, 0, 3]
        mesh = f'<mesh filename="{self.save(asset)}" scale="2 2 2"/>'
        name = self.write(
            "a.urdf", f'<robot name="r"><link name="a"><visual><geometry>{mesh}</geometry></visual></link></robot>'
        )
        self.assert_same_points(self.still(name), [[0, -6, 0], [2, -6, 0], [0, -6, 4]], 0)

    def test_the_default_scene_is_loaded_and_a_root_picks_another(self) -> None:
        asset = Asset()
        asset.add("scenes", name="far", nodes=[asset.add("nodes", name="m", mesh=0, translation=[5, 0, 0])])
        asset.json["scene"] = 1
        name = self.save(asset)
        for root, left in [("", 5), ("0", 0), ("far", 5), ("n", 0)]:
            self.assertEqual(
                self.report("tree", name, "--root", root)["summary"]["bounds"], [[left, 0, 0], [left + 1, 2, 0]]
            )
        self.assertIn("other scenes, which --root NAME loads (1)", self.messages(name))
        self.assertIn("a scene: 0, 'far'", self.messages(name, "--root=near", status=1))
        del asset.json["scenes"], asset.json["scene"]
        self.assertEqual(self.report("tree", self.save(asset))["summary"]["triangles"], 2)

    def test_a_required_extension_is_refused_by_name_and_others_are_counted(self) -> None:
        asset = Asset()
        asset.primitive["extensions"] = {"KHR_draco_mesh_compression": {}}
        self.assertIn("uses of 'KHR_draco_mesh_compression' (1)", self.messages(self.save(asset)))
        asset.json["extensionsRequired"] = ["KHR_mesh_quantization", "KHR_draco_mesh_compression"]
        del asset.json["accessors"][0]["bufferView"]
        found = self.report("tree", self.save(asset), status=1)
        self.assertEqual(codes(found), ["unsupported-gltf"])
        self.assertIn("'KHR_draco_mesh_compression'", found["diagnostics"][0]["message"])


class Meshes(GltfTest):
    def test_strips_fans_and_lines_keep_their_winding(self) -> None:
        for mode, order, wanted in [
            (5, [0, 1, 2, 3], ["f", "f"]),
            (6, [0, 1, 3, 2], ["f", "f"]),
            (1, [0, 1, 3, 2], ["l"] * 2),
            (3, [0, 1, 3, 2], ["l"] * 3),
            (2, [0, 1, 3, 2], ["l"] * 4),
        ]:
            with self.subTest(mode=mode):
                asset = Asset()
                asset.attributes["POSITION"] = asset.accessor(SQUARE)
                asset.primitive |= {"mode": mode, "indices": asset.accessor(order, "B")}
                points = self.still(self.save(asset))
                rows = [line.split() for line in (self.folder / "still.obj").read_text().splitlines()]
                self.assertEqual([row[0] for row in rows if row[:1] in (["f"], ["l"])], wanted)
                for a, b, c in ([points[int(word) - 1] for word in row[1:]] for row in rows if row[:1] == ["f"]):
                    self.assertEqual((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), 1)

    def test_points_are_left_out_with_a_warning(self) -> None:
        asset = Asset()
        asset.primitive["mode"] = 0
        self.assertIn("warning: /meshes/0/primitives/0 draws 3 points", self.messages(self.save(asset)))

    def test_sparse_normalised_and_interleaved_accessors(self) -> None:
        asset = Asset()
        rows = [(7, 7, 0, 0, 0), (7, 7, 32767, 0, 0), (7, 7, 9, 9, 9)]
        view = asset.view(b"".join(struct.pack("<5hxx", *row) for row in rows), byteStride=12)
        sparse = {
            "count": 1,
            "indices": {"bufferView": asset.view(bytes([2])), "componentType": 5121},
            "values": {"bufferView": asset.view(struct.pack("<3h", 0, -32768, 0))},
        }
        shape = {"count": 3.0, "type": "VEC3", "componentType": 5122, "normalized": True, "sparse": sparse}
        asset.attributes["POSITION"] = asset.add("accessors", bufferView=view, byteOffset=4, **shape)
        asset.primitive["targets"] = [{"POSITION": asset.add("accessors", **shape)}]
        asset.node["weights"] = [2]
        self.assert_same_points(self.still(self.save(asset)), [[0, 0, 0], [1, 0, 0], [0, -3, 0]], 0)

    def test_nodes_keep_their_transforms_and_share_a_mesh(self) -> None:
        asset = Asset()
        asset.node |= {"scale": [2, 1, 1], "rotation": about_z(90), "children": [1]}
        asset.add("nodes", name="left arm", mesh=0, matrix=[-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1])
        wanted: list[Numbers] = [[0, 0, 0], [0, 2, 0], [-2, 0, 0], [0, 0, 5], [0, -2, 5], [-2, 0, 5]]
        self.assert_same_points(self.again(asset, "a.dae").points(), wanted, 1e-6)
        self.assertEqual((self.folder / "a.dae").read_text().count("<geometry "), 1)

    def test_primitives_become_parts_with_their_own_attributes(self) -> None:
        asset = Asset()
        asset.paint(name="red", pbrMetallicRoughness={"baseColorFactor": [1, 0, 0, 1]})
        colours = asset.accessor([[255, 0, 255, 255]] * 4, "B", normalized=True)
        attributes = {"POSITION": asset.accessor(SQUARE), "COLOR_0": colours}
        asset.json["meshes"][0]["primitives"].append(
            {"attributes": attributes, "indices": asset.accessor([1, 3, 2], "H")}
        )
        player = self.again(asset, "a.dae")
        shown = [m["pbrMetallicRoughness"].get("baseColorFactor", [1] * 4) for m in player.json["materials"]]
        self.assertEqual(shown, [[1, 0, 0, 1], [1, 1, 1, 1]])
        painted = player.rows(player.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"])
        self.assertEqual(sorted(painted), [[1, 0, 1, 1]] * 3 + [[1, 1, 1, 1]] * 3)


class Motion(GltfTest):
    def assert_plays_alike(self, asset: Asset) -> None:
        """Directly and through both versions of COLLADA, to 0.1% of the model's size."""
        original = Player(self.folder / self.save(asset))
        self.daekit("convert", "in.glb", "new.dae", "--collada", "1.5")
        self.daekit("convert", "in.glb", "old.dae")
        self.daekit("validate", "old.dae", "new.dae")
        for name in ("in.glb", "old.dae", "new.dae"):
            player = self.player(name)
            self.assert_same_points(player.points(), original.points(), 1e-6)
            for clip in range(len(asset.json["animations"])):
                self.assertEqual(player.times(clip)[-1], original.times(clip)[-1])
                for time in (step * 0.0625 + 0.01 for step in range(50)):
                    with self.subTest(name=name, clip=clip, time=time):
                        self.assert_same_points(player.points(time, clip), original.points(time, clip), 2.2e-3)

    def test_steps_lines_slerp_and_splines(self) -> None:
        asset = Asset()
        asset.node |= {"translation": [1, 0, 0], "rotation": about_z(30)}
        level, slope = [0, 0, 0, 0], [1, 0, 2, -1]
        asset.animate("translation", [0.5, 1, 2], [[0, 0, 0], [1, 0, 0], [1, 3, 0]], "STEP")
        asset.animate("rotation", [0, 1, 2, 3], [about_z(0), about_z(179.9), about_z(350), [0.6, 0, 0, 0.8]])
        asset.animate("rotation", [0, 1], [about_z(0), about_z(180)], "STEP")
        asset.animate("scale", [0, 2], [[1, 1, 1], [-1, 0.5, 1]])
        asset.animate(
            "translation", [0, 2], [[0, 0, 0], [0, 0, 0], [3, 0, 1], [0, -2, 0], [1, 1, 0], [0, 0, 0]], "CUBICSPLINE"
        )
        asset.animate("rotation", [1, 3], [level, about_z(0), slope, slope, about_z(120), level], "CUBICSPLINE")
        self.assert_plays_alike(asset)

    def test_a_character_keeps_its_skin_morph_and_clips_with_their_names(self) -> None:
        self.assert_plays_alike(character())
        tree = self.report("tree", "old.dae")
        self.assertEqual([(clip["name"], clip["end"]) for clip in tree["clips"]], [("bow", 2), ("grin", 1)])
        (widget,) = (widget for link in tree["links"] for widget in link["widgets"])
        self.assertEqual((widget["bones"], widget["morph_targets"][0]["name"]), (["/hip", "/tip"], "smile"))

    def test_clips_without_names_take_the_files(self) -> None:
        asset = Asset()
        for _ in range(2):
            asset.animate("scale", [0, 1], [[1, 1, 1], [2, 2, 2]])
        self.assertEqual([clip["name"] for clip in self.report("tree", self.save(asset))["clips"]], ["in", "in_2"])


class Materials(GltfTest):
    def assert_near(self, found: Any, wanted: Any) -> None:
        def rounded(value: Any) -> Any:
            return json.loads(json.dumps(value), parse_float=lambda word: round(float(word), 6))

        self.assertEqual(rounded(found), rounded(wanted))

    def base_texels(self, player: Player) -> list[list[int]]:
        texture = player.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        image = player.json["images"][player.json["textures"][texture["index"]]["source"]]
        return texels(player.binary[player.json["bufferViews"][image["bufferView"]].get("byteOffset", 0) :])

    def test_gltf_to_gltf_keeps_a_whole_material(self) -> None:
        asset = Asset()
        surface = {"baseColorFactor": [0.5, 0.25, 1, 0.75], "metallicFactor": 0.3, "roughnessFactor": 0.05}
        surface |= {"baseColorTexture": asset.texture(1)}
        whole = {"name": "m", "alphaMode": "MASK", "alphaCutoff": 0.2, "doubleSided": True}
        whole |= {"emissiveFactor": [0.5, 0, 1], "emissiveTexture": asset.texture(2)}
        whole |= {"normalTexture": asset.texture(3) | {"scale": 2}}
        whole |= {"occlusionTexture": asset.texture(4) | {"strength": 0.5}}
        asset.paint(**whole, pbrMetallicRoughness=surface | {"metallicRoughnessTexture": asset.texture(5)})
        self.assert_near(self.again(asset).json["materials"], asset.json["materials"])
        self.assertIn("cannot hold the metalness", self.daekit("convert", "in.glb", "a.dae").stderr)

    def test_collada_keeps_what_profile_common_can_say(self) -> None:
        specular = {"KHR_materials_specular": {"specularColorFactor": [1, 0.5, 0]}}
        cases: list[tuple[dict[str, Any], dict[str, Any]]] = [
            ({"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "roughnessFactor": 0.5}, {"alphaMode": "BLEND"}),
            ({"roughnessFactor": 0.25}, {"extensions": specular, "doubleSided": True, "emissiveFactor": [1, 0, 0]}),
            ({"baseColorFactor": [0, 0.5, 0, 1]}, {"extensions": {"KHR_materials_unlit": {}}}),
        ]
        for surface, more in cases:
            with self.subTest(more=more):
                asset = Asset()
                asset.paint(name="m", pbrMetallicRoughness=surface | {"metallicFactor": 0}, **more)
                (found,) = self.again(asset, "a.dae").json["materials"]
                self.assert_near(
                    {"emissiveFactor": [0] * 3} | found, {"emissiveFactor": [0] * 3} | asset.json["materials"][0]
                )

    def test_samplers_and_transforms_come_back_from_collada(self) -> None:
        asset = Asset()
        sampler = {"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9985}
        transform = {"KHR_texture_transform": {"offset": [0.25, 0.5], "rotation": 0.3, "scale": [2, 3]}}
        texture = asset.texture(sampler=asset.add("samplers", **sampler)) | {"extensions": transform, "texCoord": 1}
        asset.attributes["TEXCOORD_1"] = asset.accessor([[0, 0.25], [3, 0], [0, 4]])
        asset.paint(pbrMetallicRoughness={"baseColorTexture": texture})
        player = self.again(asset, "a.dae")
        found = player.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        self.assert_near([found["extensions"], player.json["samplers"]], [transform, [sampler]])
        coordinates = player.json["meshes"][0]["primitives"][0]["attributes"][f"TEXCOORD_{found.get('texCoord', 0)}"]
        self.assert_same_points(player.rows(coordinates), [[0, 0.25], [3, 0], [0, 4]], 1e-6)

    def test_collada_gets_a_tint_and_a_cutoff_in_its_image(self) -> None:
        for mode, alpha, wanted_mode, wanted in [
            ("OPAQUE", 0.4, "OPAQUE", [188, 0, 0, 255]),
            ("MASK", 0.6, "MASK", [188, 0, 0, 255]),
            ("MASK", 0.4, "MASK", [188, 0, 0, 0]),
            ("BLEND", 0.4, "BLEND", [188, 0, 0, 255]),
        ]:
            with self.subTest(mode=mode, alpha=alpha):
                asset = Asset()
                surface = {"baseColorTexture": asset.texture(), "baseColorFactor": [0.5, 1, 1, alpha]}
                asset.paint(pbrMetallicRoughness=surface, alphaMode=mode)
                player = self.again(asset, "a.dae")
                self.assertEqual(player.json["materials"][0].get("alphaMode", "OPAQUE"), wanted_mode)
                self.assertEqual(self.base_texels(player)[0], wanted)

    def test_collada_gets_the_strength_of_normals_and_occlusion_in_their_images(self) -> None:
        asset = Asset()
        asset.paint(
            normalTexture=asset.texture(1) | {"scale": 0}, occlusionTexture=asset.texture(55) | {"strength": 0.5}
        )
        self.daekit("convert", self.save(asset), "a.dae")
        for label, wanted in (("scaled", [128, 128, 0, 255]), ("occlusion", [155, 155, 155, 255])):
            self.assertEqual(texels(next(self.folder.glob(f"*_{label}-*.png")).read_bytes())[0], wanted)

    def test_the_older_specular_and_glossiness_give_the_colours(self) -> None:
        asset = Asset()
        glossy = {"diffuseFactor": [0, 1, 0, 1], "glossinessFactor": 0.75}
        asset.paint(extensions={"KHR_materials_pbrSpecularGlossiness": glossy})
        asset.json["extensionsRequired"] = ["KHR_materials_pbrSpecularGlossiness"]
        wanted = {"baseColorFactor": [0, 1, 0, 1], "metallicFactor": 0, "roughnessFactor": 0.25}
        self.assert_near(self.again(asset).json["materials"][0]["pbrMetallicRoughness"], wanted)

    def test_cameras_and_lights_come_back_from_collada(self) -> None:
        asset = Asset()
        cameras = [
            {"type": "perspective", "perspective": {"yfov": 0.5, "aspectRatio": 2, "znear": 0.25, "zfar": 9}},
            {"type": "orthographic", "orthographic": {"xmag": 2, "ymag": 1, "znear": 0.5, "zfar": 8}},
        ]
        lights = [
            {"type": "directional", "intensity": 3},
            {"type": "point", "intensity": 40},
            {"type": "spot", "intensity": 7, "spot": {"innerConeAngle": 0.2, "outerConeAngle": 0.6}},
        ]
        asset.json["cameras"] = [camera | {"name": "c"} for camera in cameras]
        lights = [light | {"name": "l", "color": [1, 0.5, 0]} for light in lights]
        asset.json["extensions"] = {"KHR_lights_punctual": {"lights": lights}}
        asset.node["children"] = [asset.add("nodes", camera=k) for k in range(2)]
        asset.node["children"] += [
            asset.add("nodes", extensions={"KHR_lights_punctual": {"light": k}}) for k in range(3)
        ]
        found = self.again(asset, "a.dae").json
        self.assert_near([found["cameras"], found["extensions"]], [asset.json["cameras"], asset.json["extensions"]])


class Faults(GltfTest):
    def test_each_names_its_place_and_writes_nothing(self) -> None:
        def change(pointer: str, value: Any) -> Callable[[Asset], None]:
            def apply(asset: Asset) -> None:
                *steps, last = (int(step) if step.isdigit() else step for step in pointer.split("/"))
                owner: Any = asset.json
                for step in steps:
                    owner = owner[step]
                owner[last] = value(asset) if callable(value) else value

            return apply

        primitive = "meshes/0/primitives/0"
        for edit, message in [
            (change("nodes/0/mesh", 1), "/nodes/0/mesh is 1, but /meshes has 1 item"),
            (change("nodes/0/mesh", "0"), "/nodes/0/mesh must be a whole number"),
            (change("nodes/0/mesh", 2**32), "/nodes/0/mesh is 4294967296"),
            (change("nodes/0/scale", [1, 1]), "/nodes/0/scale must be a list of 3"),
            (change("nodes/2/children", [1]), "/nodes/1 has two parents, or lies within itself"),
            (change("accessors/0/count", 4), "/accessors/0 ends at byte 48, but its buffer view has 36"),
            (change("accessors/0/byteOffset", -4), "/accessors/0/byteOffset must be a whole number from 0 up"),
            (change("accessors/0/type", "VEC2"), "POSITION names /accessors/0, whose type does not fit"),
            (change("accessors/1/count", 2), "TEXCOORD_0 has 2 rows, but there are 3 positions"),
            (change("bufferViews/0/byteOffset", 2**40), "/bufferViews/0 ends at byte"),
            (change("bufferViews/0/byteStride", 4), "/accessors/0 has rows of 12 bytes, but a stride of 4"),
            (change("buffers", [{"byteLength": 10**6}]), "but its byteLength is 1000000"),
            (change("skins/0/joints", [1]), "names the joint 1, but its skin has 1 joint"),
            (change("skins/0/joints", [1, 2, 0]), "has no finite matrix for the joint 2"),
            (
                change(f"{primitive}/indices", lambda a: a.accessor([0, 1, 3], "B")),
                "holds 3, but there are 3 positions",
            ),
            (change("animations/0/channels/0/sampler", 1), "/animations/0/samplers/1 is named by a channel"),
            (change("animations/0/samplers/0/input", lambda a: a.accessor([1, 0])), "has times that do not rise"),
            (change("animations/0/samplers/0/input", lambda a: a.accessor([0, math.nan])), "is not finite"),
            (change("animations/0/samplers/0/input", lambda a: a.accessor([0])), "has 1 time and 2 values"),
            (change("textures/0/source", 5), "/textures/0/source is 5"),
            (change("asset/version", "1.0"), "this is glTF '1.0', not 2.0"),
        ]:
            with self.subTest(message):
                asset = character()
                edit(asset)
                self.assertIn(message, self.daekit("convert", self.save(asset), "out.dae", status=1).stderr)
                self.assertEqual(self.files(), ["in.glb"])

    def test_keep_going_leaves_out_only_the_faulty_primitive(self) -> None:
        asset = Asset()
        asset.json["meshes"][0]["primitives"].append(asset.primitive | {"indices": asset.accessor([0, 1, 9], "B")})
        found = self.report("tree", self.save(asset), "--keep-going")
        self.assertEqual((codes(found), found["summary"]["triangles"]), (["invalid-gltf"], 1))

    def test_bad_json_has_its_line_and_deep_json_is_refused(self) -> None:
        self.assertIn("a.gltf:2:11: error", self.messages(self.write("a.gltf", '{\n "asset": ]'), status=1))
        deep = Asset().text()[:-1] + ', "extras": ' + "[" * 200_000 + "]" * 200_000 + "}"
        self.assertIn("more than 64 levels", self.messages(self.write("a.gltf", deep), status=1))

    def test_a_count_that_no_bytes_bear_out_is_refused(self) -> None:
        asset = Asset()
        asset.json["accessors"][0] = {"count": 2**31 - 2, "type": "VEC3", "componentType": 5126}
        self.assertEqual(codes(self.report("tree", self.save(asset), status=1)), ["too-large"])

    def test_every_cut_and_every_wrong_value_gets_a_verdict(self) -> None:
        """Copies of the character, with each value of its JSON replaced in turn, are judged in one batch."""
        asset = character()
        whole, sound = asset.glb(), copy.deepcopy(asset.json)
        damaged = [whole[:size] for size in range(4, len(whole), 97)]
        waiting: list[Any] = [asset.json]
        while waiting:
            owner = waiting.pop()
            for key in range(len(owner)) if isinstance(owner, list) else list(owner):
                kept = owner[key]
                for owner[key] in (None, -1, 0, 2, 1e30, "x", [], {}, [[]]):
                    damaged.append(asset.glb())
                owner[key] = kept
                waiting += [kept] if isinstance(kept, list | dict) else []
        self.assertEqual(asset.json, sound)
        for number, content in enumerate(damaged):
            put(self.folder / f"in/{number}.glb", content)
        files = self.report("convert", "in", "--include=*.glb", "--out-dir=out", "--to=dae", status=1)["files"]
        refusals = {d["code"] for file in files for d in file["diagnostics"] if d["severity"] == "error"}
        self.assertEqual((len(files), refusals), (len(damaged), {"invalid-gltf", "truncated", "unsupported-gltf"}))
        self.daekit("validate", "out", "-q")
