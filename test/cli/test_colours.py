"""Colour spaces, vertex colours, turned textures and DDS images."""

import math
import re
import struct
from typing import Any

from assets import Asset, texels
from models import PAINTED, TEXTURE, gltf, model, put
from player import Player
from support import ProgramTest

ORANGE_SRGB = [1, 0.5, 0.02]
ORANGE_LINEAR = [1, 0.2140411, 0.0015480]
ORANGE = model(shader="<lambert><diffuse><color>1 0.5 0.02 1</color></diffuse></lambert>")


def robot(geometry: str, material: str = "") -> str:
    return f'<robot name="r"><link name="a"><visual><geometry>{geometry}</geometry>{material}</visual></link></robot>'


def with_vertex_colours(text: str) -> str:
    return text.replace("<p>", '<input semantic="COLOR" source="#xyz" offset="0"/><p>')


class Colours(ProgramTest):
    def colour(self, name: str, output: str, *options: str) -> list[float]:
        """Of the first material of a GLB, an MJCF file or a URDF file's mesh."""
        self.daekit("convert", name, output, *options)
        if output.endswith(".glb"):
            surface = gltf(self.folder / output)["materials"][0]["pbrMetallicRoughness"]
            return list(surface.get("baseColorFactor", [1] * 4)[:3])
        path = next(self.folder.glob("out*.mtl")) if output.endswith(".urdf") else self.folder / output
        found = re.findall(r'(?:Kd |<material .*?rgba=")(\S+) (\S+) (\S+)', path.read_text())
        return [float(word) for word in found[0]]

    def assert_colour(self, found: list[float], wanted: list[float]) -> None:
        self.assertLess(math.dist(found, wanted), 1e-3, found)

    def test_a_robot_and_its_meshes_are_srgb_also_by_way_of_collada(self) -> None:
        self.write("mesh.dae", ORANGE)
        self.write("mesh.mtl", "newmtl m\nKd 1 0.5 0.02\n")
        self.write("mesh.obj", "mtllib mesh.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        asset = Asset()
        asset.paint(pbrMetallicRoughness={"baseColorFactor": [*ORANGE_LINEAR, 1]})
        put(self.folder / "mesh.glb", asset.glb())
        own = robot('<box size="1 1 1"/>', '<material name="m"><color rgba="1 0.5 0.02 1"/></material>')
        for text in [own] + [robot(f'<mesh filename="mesh.{kind}"/>') for kind in ("dae", "obj", "glb")]:
            with self.subTest(text):
                name = self.write("a.urdf", text)
                self.assert_colour(self.colour(name, "out.glb"), ORANGE_LINEAR)
                self.assert_colour(self.colour(name, "out.xml"), ORANGE_SRGB)
                for option in ("--collada=1.4", "--kinematics"):
                    self.daekit("convert", name, "out.dae", option)
                    self.assert_colour(self.colour("out.dae", "out.glb", "--from", "scene"), ORANGE_LINEAR)

    def test_collada_keeps_its_numbers_unless_the_option_says_what_they_are(self) -> None:
        name = self.write("a.dae", ORANGE)
        for output in ("out.glb", "out.xml", "out.urdf"):
            self.assert_colour(self.colour(name, output), ORANGE_SRGB)
        self.assert_colour(self.colour(name, "out.glb", "--colours", "srgb"), ORANGE_LINEAR)
        self.assert_colour(self.colour(name, "out.xml", "--colours", "srgb"), ORANGE_SRGB)
        self.assert_colour(self.colour(name, "out.urdf", "--colours", "linear"), [1, 0.7354, 0.1517])
        in_robot = self.write("a.urdf", robot('<mesh filename="a.dae"/>'))
        self.assert_colour(self.colour(in_robot, "out.glb", "--colours", "linear"), ORANGE_SRGB)

    def test_the_option_converts_collada_output_with_its_vertex_colours(self) -> None:
        asset = Asset()
        asset.attributes["COLOR_0"] = asset.accessor([ORANGE_LINEAR] * 3)
        self.daekit("convert", self.write("a.gltf", asset.text()), "a.dae", "--colours", "srgb")
        self.assertRegex((self.folder / "a.dae").read_text(), r">1 0\.(5|49999)\d* 0\.0(2|19999)\d*[ <]")
        self.daekit("convert", "a.dae", "a.glb")
        player = Player(self.folder / "a.glb")
        self.assert_colour(
            player.rows(player.json["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"])[0][:3], ORANGE_LINEAR
        )

    def test_no_default_grey_dims_vertex_colours(self) -> None:
        unbound = re.sub("<bind_material>.*</bind_material>", "", ORANGE)
        for text in (unbound, model(shader="<lambert/>")):
            self.assert_colour(self.colour(self.write("a.dae", text), "out.glb"), [0.8] * 3)
            name = self.write("a.dae", with_vertex_colours(text))
            self.daekit("convert", name, "copy.dae")
            for arguments in (
                [name, "out.glb"],
                [name, "out.glb", "--flatten"],
                ["copy.dae", "out.glb"],
                [name, "out.urdf"],
            ):
                self.assert_colour(self.colour(*arguments), [1] * 3)
        self.assert_colour(self.colour(self.write("a.dae", with_vertex_colours(ORANGE)), "out.glb"), ORANGE_SRGB)


def dds(data: bytes, code: bytes = b"", masks: tuple[int, ...] = (0,) * 5, flags: int = 4, width: int = 2) -> bytes:
    """One row. `masks` start with the bits of a texel."""
    return struct.pack("<4s4I56x2I4s5I20x", b"DDS ", 124, 0x1007, 1, width, 32, flags, code, *masks) + data


class Textures(ProgramTest):
    def convert(self, image: bytes, shader: str = PAINTED) -> tuple[Any, str]:
        put(self.folder / "a.dds", image)
        said = self.daekit("convert", self.write("a.dae", model("a.dds", shader=shader)), "a.glb").stderr
        return Player(self.folder / "a.glb"), said

    def test_dds_is_decoded(self) -> None:
        red_and_blue = struct.pack("<2HI", 0xF800, 0x001F, 0b0100)
        ramp = bytes([255, 0, 0b001000]) + bytes(5)
        red, blue = [255, 0, 0, 255], [0, 0, 255, 255]
        for image, wanted in [
            (dds(red_and_blue, b"DXT1"), [red, blue]),
            (dds(struct.pack("<2HI", 0x001F, 0xF800, 0b1100), b"DXT1"), [blue, [0, 0, 0, 0]]),
            (dds(b"\x1f" + bytes(7) + red_and_blue, b"DXT3"), [red, [0, 0, 255, 17]]),
            (dds(ramp + red_and_blue, b"DXT5"), [red, [0, 0, 255, 0]]),
            (dds(ramp, b"ATI1"), [[255] * 4, [0, 0, 0, 255]]),
            (
                dds(bytes([128, 255, 0b001000]) + bytes(5) + bytes([128]) + bytes(7), b"ATI2"),
                [[128, 128, 255, 255], [255, 128, 128, 255]],
            ),
            (dds(struct.pack("<I16x", 72) + red_and_blue, b"DX10"), [red, blue]),
            (dds(struct.pack("<I16x", 87) + bytes(range(8)), b"DX10"), [[2, 1, 0, 3], [6, 5, 4, 7]]),
            (dds(bytes(range(6)), masks=(24, 0xFF0000, 0xFF00, 0xFF, 0), flags=0x40), [[2, 1, 0, 255], [5, 4, 3, 255]]),
            (dds(red_and_blue, masks=(16, 0xF800, 0x7E0, 0x1F, 0), flags=0x40), [red, blue]),
            (dds(bytes([9, 8, 7, 6]), masks=(16, 0xFF, 0, 0, 0xFF00), flags=0x20001), [[9, 9, 9, 8], [7, 7, 7, 6]]),
        ]:
            with self.subTest(image[76:96]):
                player, said = self.convert(image)
                self.assertEqual((said, texels(player.binary[player.binary.index(b"\x89PNG") :])), ("", wanted))

    def test_a_dds_that_cannot_be_decoded_says_why(self) -> None:
        for image, cause in [
            (dds(bytes(8), b"DXT1", width=5), "is damaged or cut short"),
            (dds(bytes(8), b"DXT1", width=2**31), "is damaged or cut short"),
            (dds(b"", b"DXT1")[:90], "is damaged or cut short"),
            (dds(struct.pack("<I32x", 98), b"DX10"), "has the format 'BC7'"),
        ]:
            self.assertIn(f"is a DDS image that {cause}", self.convert(image)[1])

    def test_a_texture_turns_about_its_middle(self) -> None:
        placement = '<extra><technique profile="MAYA"><repeatU>2</repeatU><rotateUV>90</rotateUV></technique></extra>'
        shader = PAINTED.replace(TEXTURE, TEXTURE[:-2] + f">{placement}</texture>")
        player, _ = self.convert(dds(bytes(8), b"DXT1"), shader)
        texture = player.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
        transform = texture["extensions"]["KHR_texture_transform"]
        cos, sin = math.cos(transform["rotation"]), math.sin(transform["rotation"])
        for s, t in ((0, 0), (1, 0), (0, 1)):
            u, v = (a * b for a, b in zip((s, 1 - t), transform["scale"]))
            found = (cos * u + sin * v + transform["offset"][0], 1 - (cos * v - sin * u + transform["offset"][1]))
            self.assertLess(math.dist(found, (1 - t, 2 * s)), 1e-9)
        self.assertIn("cannot hold the turn of 1 texture", self.daekit("convert", "a.dae", "a.obj").stderr)
