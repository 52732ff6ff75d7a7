"""Cameras, lights and shaders."""

import math
from typing import Any

from models import DATES, gltf, model
from rigs import library, moving
from support import ProgramTest, codes

GLSL = (
    '<profile_GLSL><code sid="head">uniform vec4 tint;</code><include sid="body" url="body.frag"/>'
    '<newparam sid="tint"><float4>1 1 1 1</float4></newparam><technique sid="flat"><pass sid="only">'
    '<states><depth_func value="LESS"/></states><program><shader stage="FRAGMENT"><sources><import ref="head"/>'
    '<import ref="body"/></sources></shader><bind_uniform symbol="tint"><param ref="tint"/></bind_uniform>'
    "</program></pass></technique></profile_GLSL>"
)


def lit(kind: str, content: str) -> str:
    item = f'<{kind} id="o" name="it">{content}</{kind}>'
    return moving("", more=library(kind + "s", item)).replace(
        "</visual_scene>", f'<node><translate>0 0 5</translate><instance_{kind} url="#o"/></node></visual_scene>'
    )


def camera(kind: str, sizes: str) -> str:
    lens = f"<{kind}>{sizes}<znear>10</znear><zfar>500</zfar></{kind}>"
    return lit("camera", f"<optics><technique_common>{lens}</technique_common></optics>")


class Optics(ProgramTest):
    def converted(self, text: str, key: str) -> tuple[Any, Any]:
        """The JSON of the GLB, and the list in the tree, which a copy as COLLADA must have too."""
        name = self.write("a.dae", text)
        self.daekit("convert", name, "a.glb")
        self.daekit("convert", name, "copy.dae")
        self.daekit("validate", "copy.dae")
        listed = self.report("tree", name)[key]
        self.assertEqual(self.report("tree", "copy.dae")[key], listed)
        return gltf(self.folder / "a.glb"), listed

    def test_a_camera_by_its_width_and_in_centimetres(self) -> None:
        text = camera("perspective", "<xfov>90</xfov><aspect_ratio>2</aspect_ratio>")
        glb, _ = self.converted(text.replace("</asset>", '<unit meter="0.01"/></asset>'), "cameras")
        wanted = {"aspectRatio": 2, "yfov": 2 * math.atan(0.5), "znear": 0.1, "zfar": 5}
        for key, value in wanted.items():
            self.assertAlmostEqual(glb["cameras"][0]["perspective"][key], value)
        self.assertAlmostEqual(next(node for node in glb["nodes"] if "camera" in node)["translation"][2], 0.05)

    def test_a_camera_without_a_size_gets_one_in_collada(self) -> None:
        for kind, size, wanted in [("perspective", "yfov", math.radians(45)), ("orthographic", "ymag", 1)]:
            self.daekit("convert", self.write("a.dae", camera(kind, f"<{size}>NaN</{size}>")), f"{kind}.dae")
            self.assertEqual(codes(self.report("validate", f"{kind}.dae")["files"][0]), [])
            self.assertAlmostEqual(self.report("tree", f"{kind}.dae")["cameras"][0]["vertical"], wanted)

    def test_a_number_that_overflows_in_the_files_unit_is_refused(self) -> None:
        def unit(meter: float) -> str:
            return f'<asset>{DATES}<unit meter="{meter}"/></asset>'

        point = "<point><color>1 1 1</color><linear_attenuation>1e308</linear_attenuation></point>"
        for kind, text in [
            ("camera", camera("orthographic", "<ymag>1e308</ymag>").replace("<optics>", unit(1000) + "<optics>")),
            ("light", lit("light", f"{unit(0.001)}<technique_common>{point}</technique_common>")),
        ]:
            done = self.daekit("convert", self.write("a.dae", text), "b.dae", status=1)
            self.assertIn(f"the {kind} 'it' has a number that is not finite", done.stderr)
            self.assertEqual(self.files(), ["a.dae"])

    def test_a_spot_light(self) -> None:
        spot = "<spot><color>4 2 0</color><falloff_angle>60</falloff_angle></spot>"
        glb, _ = self.converted(lit("light", f"<technique_common>{spot}</technique_common>"), "lights")
        light = glb["extensions"]["KHR_lights_punctual"]["lights"][0]
        self.assertEqual((light["type"], light["color"]), ("spot", [1, 0.5, 0]))
        self.assertAlmostEqual(light["spot"]["outerConeAngle"], math.radians(30))
        (holder,) = (node for node in glb["nodes"] if "extensions" in node)
        self.assertEqual(holder["extensions"], {"KHR_lights_punctual": {"light": 0}})
        self.assertEqual(holder["translation"], [0, 0, 5])

    def test_gltf_counts_the_ambient_light_that_it_lacks(self) -> None:
        ambient = "<technique_common><ambient><color>1 1 1</color></ambient></technique_common>"
        report = self.report("convert", self.write("a.dae", lit("light", ambient)), "a.glb")
        self.assertEqual(codes(report["files"][0]), ["not-in-format"])

    def test_a_shader_has_its_code_and_the_materials_values(self) -> None:
        self.write("body.frag", 'void main() { /* "</script>" */ }')
        text = model(shader="<lambert/>").replace("</profile_COMMON>", "</profile_COMMON>" + GLSL)
        setting = '<setparam ref="tint"><float4>1 0 0 1</float4></setparam></instance_effect>'
        glb, listed = self.converted(text.replace('url="#e"/>', 'url="#e">' + setting), "shaders")
        only = listed[0][0]["techniques"][0]["passes"][0]
        in_glb = glb["materials"][0]["extras"]["shaders"][0]["techniques"][0]["passes"][0]
        self.assertEqual(
            (in_glb["uniforms"], in_glb["stages"][0]["code"]), (only["uniforms"], only["stages"][0]["code"])
        )
        self.assertEqual(only["states"], {"depth_func": "LESS"})
        self.assertEqual(only["uniforms"], [{"name": "tint", "type": "float4", "value": [1, 0, 0, 1]}])
        self.assertRegex(only["stages"][0]["code"], r'^uniform vec4 tint;\s*void main.*"</script>"')

    def test_the_first_of_a_shaders_parameters_with_one_sid_counts(self) -> None:
        self.write("body.frag", "void main() {}")
        twice = GLSL.replace("</newparam>", '</newparam><newparam sid="tint"><float4>0 0 0 0</float4></newparam>')
        self.write("a.dae", model(shader="<lambert/>").replace("</profile_COMMON>", "</profile_COMMON>" + twice))
        self.daekit("convert", "a.dae", "b.dae")
        self.assertEqual(codes(self.report("validate", "b.dae")["files"][0]), [])
        for name in ("a.dae", "b.dae"):
            only = self.report("tree", name)["shaders"][0][0]["techniques"][0]["passes"][0]
            self.assertEqual(only["uniforms"][0]["value"], [1, 1, 1, 1])
