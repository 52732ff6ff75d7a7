"""What becomes of a whole material in glTF, OBJ and COLLADA."""

import re
from typing import Any

from models import PAINTED, TEXTURE, gltf, model, png, put
from support import ProgramTest, codes

PLACEMENT = (
    '<extra><technique profile="MAYA"><repeatU>2</repeatU><repeatV>3</repeatV><offsetV>0.5</offsetV>'
    "</technique></extra>"
)
WHOLE = (
    f'<phong><emission>{TEXTURE}</emission><ambient><texture texture="s1" texcoord="B"/></ambient>'
    f'<diffuse>{TEXTURE}</diffuse><specular><texture texture="s1" texcoord="A">{PLACEMENT}</texture></specular>'
    f"<reflective>{TEXTURE}</reflective><transparent>{TEXTURE}</transparent></phong>"
    f'<extra><technique profile="FCOLLADA"><bump bumptype="NORMALMAP">{TEXTURE}</bump></technique></extra>'
)


def see_through(transparency: float) -> str:
    return (
        "<lambert><transparent><color>1 1 1 1</color></transparent>"
        f"<transparency><float>{transparency}</float></transparency></lambert>"
    )


class Materials(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        put(self.folder / "a.png", png(1))
        put(self.folder / "b.png", png(2))

    def material(self, text: str, *flags: str) -> Any:
        self.daekit("convert", self.write("a.dae", text), "a.glb", *flags)
        return gltf(self.folder / "a.glb")["materials"][0]

    def test_every_texture_reaches_gltf_and_the_rest_is_counted(self) -> None:
        states = "<minfilter>NEAREST</minfilter><magfilter>NEAREST</magfilter><mipfilter>NONE</mipfilter>"
        material = self.material(model("a.png", "b.png", shader=WHOLE, states=states))
        whole = gltf(self.folder / "a.glb")
        self.assertEqual(material["alphaMode"], "MASK")
        self.assertEqual((material["emissiveTexture"], material["normalTexture"]), ({"index": 0}, {"index": 0}))
        self.assertEqual(material["occlusionTexture"], {"index": 1, "texCoord": 1})
        specular = material["extensions"]["KHR_materials_specular"]["specularColorTexture"]
        self.assertEqual(specular["extensions"]["KHR_texture_transform"], {"scale": [2, 3], "offset": [0, -2.5]})
        self.assertEqual([(s["minFilter"], s["magFilter"]) for s in whole["samplers"]], [(9728, 9728)])
        self.assertIn("TEXCOORD_1", whole["meshes"][0]["primitives"][0]["attributes"])
        self.assertIn("textures for reflection", self.daekit("tree", "a.dae").stderr)

        self.daekit("convert", "a.dae", "b.zae")
        self.daekit("validate", "b.zae", "--werror")
        self.daekit("convert", "b.zae", "b.glb")
        again = gltf(self.folder / "b.glb")
        self.assertEqual((again["materials"], again["samplers"]), (whole["materials"], whole["samplers"]))

    def test_collada_names_each_sampler_after_its_image_and_keeps_their_states(self) -> None:
        text = model("a.png", "a.png", shader=WHOLE).replace('url="#i1"/>', 'url="#i1"/><wrap_s>CLAMP</wrap_s>')
        self.daekit("convert", self.write("a.dae", text), "b.dae")
        written = (self.folder / "b.dae").read_text()
        self.assertEqual(codes(self.report("validate", "b.dae")["files"][0]), [])
        self.assertEqual(
            re.findall('<newparam sid="(.*)">', written.split("<profile_COMMON>")[0]), ["i0", "i0-sampler"]
        )
        self.assertRegex(written, r"<init_from[^>]*><ref>[^<]*</ref></init_from>")
        self.assertEqual(self.material(written), self.material(text))

    def test_obj_has_a_map_for_each_texture_on_the_first_coordinates(self) -> None:
        done = self.daekit("convert", self.write("a.dae", model("a.png", "b.png", shader=WHOLE)), "m.obj")
        self.assertIn("1 texture on a second set of coordinates", done.stderr)
        self.assertEqual(
            [line for line in (self.folder / "m.mtl").read_text().splitlines() if line.endswith(".png")],
            [
                "map_Kd m_i0.png",
                "map_Ks -s 2 3 1 -o 0 0.5 0 m_i1.png",
                "map_Ke m_i0.png",
                "map_d m_i0_opacity.png",
                "norm m_i0.png",
            ],
        )

    def test_an_unlit_material_shows_its_texture(self) -> None:
        material = self.material(model("a.png", shader=f"<constant><emission>{TEXTURE}</emission></constant>"))
        self.assertEqual(material["pbrMetallicRoughness"]["baseColorTexture"], {"index": 0})
        self.assertEqual(material["pbrMetallicRoughness"].get("baseColorFactor", [1] * 4), [1] * 4)

    def test_shininess_makes_no_surface_smooth_without_a_highlight(self) -> None:
        for specular, roughness in ("0 0 0", 1), ("1 1 1", (2 / 32) ** 0.25):
            shine = f"<specular><color>{specular} 1</color></specular><shininess><float>30</float></shininess>"
            surface = self.material(model(shader=f"<phong>{shine}</phong>"))["pbrMetallicRoughness"]
            self.assertAlmostEqual(surface.get("roughnessFactor", 1), roughness)

    def test_a_specular_level_is_the_specular_texture_of_a_shader_that_shines(self) -> None:
        level = f'<extra><technique profile="FCOLLADA"><specularLevel>{TEXTURE}</specularLevel></technique></extra>'
        for shader, shines in ("phong", True), ("blinn", True), ("lambert", False):
            self.daekit("convert", self.write("a.dae", model("a.png", shader=f"<{shader}/>{level}")), "a.obj")
            self.assertEqual("map_Ks" in (self.folder / "a.mtl").read_text(), shines)

    def test_emission_shines_through_the_diffuse_texture(self) -> None:
        shader = PAINTED.replace("<lambert>", "<lambert><emission><color>1 1 1 1</color></emission>")
        self.assertEqual(self.material(model("a.png", shader=shader))["emissiveTexture"], {"index": 0})

    def test_transparency_that_counts_backwards_is_recognised(self) -> None:
        old = "Google SketchUp 6.0.515"
        for tool, value, flag, opacity, warns in (
            (old, 0.25, "auto", 0.75, True),
            (old, 1, "auto", 1, False),
            (old, 0.25, "spec", 0.25, True),
            ("Google SketchUp 8.0", 0.25, "auto", 0.25, False),
            ("", 0, "auto", 1, True),
            ("", 0.25, "inverted", 0.75, False),
        ):
            with self.subTest((tool, value, flag)):
                material = self.material(model(shader=see_through(value), tool=tool), "--transparency", flag)
                self.assertEqual(material["pbrMetallicRoughness"]["baseColorFactor"][3], opacity)
                self.assertEqual(codes(self.report("validate", "a.dae")["files"][0]), ["inverted-transparency"] * warns)
