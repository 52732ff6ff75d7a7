"""COLLADA 1.4.1 that other programs misread unless `convert` reshapes it, and one file that they read as it is."""

import math

from models import png, source
from rigs import IDENTITY, animation, controlled, library, mesh, morph, moving, skin, table
from support import document

IMAGES = {"cloth.png": png()}


def as_1_4(text: str) -> str:
    return text.replace("2008/03", "2005/11").replace('version="1.5.0"', 'version="1.4.1"')


def triangle(name: str = "g", positions: str = "0 0 0 1 0 0 0 2 0") -> str:
    return mesh(name, positions).replace('"P" type="float"/><param name="P" type="float"/><param name="P"', XYZ)


def named(controller: str) -> str:
    """pycollada wants the usual names of a skin's params."""
    for kind, name in (("name", "JOINT"), ("float", "WEIGHT")):
        controller = controller.replace(f'name="P" type="{kind}"', f'name="{name}" type="{kind}"')
    return controller


def joint(name: str, content: str = "") -> str:
    return f'<node id="{name}" sid="{name}" type="JOINT"><rotate sid="r">0 0 1 0</rotate>{content}</node>'


def rigged(nodes: str, controllers: str, geometries: str = "", more: str = "") -> str:
    """The joint `b` swings."""
    swing = animation("b/r.ANGLE", "0 1", "0 70")
    return document(
        nodes,
        library("geometries", geometries or triangle())
        + library("controllers", controllers)
        + library("animations", swing, more),
    )


def banner() -> str:
    """A textured triangle on two joints, as Blender would write it."""
    keys = [math.radians(degrees) for degrees in (0, 40, -30)]
    turns = " ".join(f"{math.cos(a)} {-math.sin(a)} 0 0 {math.sin(a)} {math.cos(a)} 0 0 0 0 1 0 0 0 0 1" for a in keys)
    cloth = (
        triangle()
        .replace("<vertices", source("uv", "ST", "0 0 1 0 0.2 1") + "<vertices")
        .replace("<p>", '<input semantic="TEXCOORD" source="#uv" offset="0" set="0"/><p>')
        .replace("<triangles", '<triangles material="face"')
    )
    bound = (
        '<bind_material><technique_common><instance_material symbol="face" target="#paint"/></technique_common>'
        "</bind_material></instance_controller>"
    )
    pole = (
        f'<node id="pole" sid="a" name="pole" type="JOINT"><matrix sid="m">{IDENTITY}</matrix>'
        f'<node id="tip" sid="b" name="tip" type="JOINT"><matrix sid="m">{IDENTITY}</matrix></node></node>'
    )
    return document(
        pole + controlled("skin", "pole").replace("</instance_controller>", bound),
        library("images", '<image id="cloth"><init_from>cloth.png</init_from></image>')
        + library(
            "effects",
            '<effect id="e"><profile_COMMON><newparam sid="surface"><surface type="2D"><init_from>cloth</init_from>'
            '</surface></newparam><newparam sid="s"><sampler2D><source>surface</source></sampler2D></newparam>'
            '<technique sid="t"><lambert><diffuse><texture texture="s" texcoord="UV"/></diffuse></lambert></technique>'
            "</profile_COMMON></effect>",
        )
        + library("materials", '<material id="paint"><instance_effect url="#e"/></material>')
        + library("geometries", cloth)
        + library("controllers", named(skin("a b", "1 2 1", "0 0 0 1 1 1 1 0", "1 0.5")))
        + library("animations", animation("tip/m", "0 1 2", turns)),
    )


def two_parts(name: str, height: int) -> str:
    return (
        f'<geometry id="{name}"><mesh>{table(name + "-p", f"0 0 0 1 0 0 0 {height} 0 1 1 1", 3)}'
        f'<vertices id="{name}-v"><input semantic="POSITION" source="#{name}-p"/></vertices>'
        + "".join(
            f'<triangles count="1" material="{slot}"><input semantic="VERTEX" source="#{name}-v" offset="0"/>'
            f"<p>{corners}</p></triangles>"
            for slot, corners in (("one", "0 1 2"), ("two", "1 3 2"))
        )
        + "</mesh></geometry>"
    )


XYZ = '"X" type="float"/><param name="Y" type="float"/><param name="Z"'
TWO_BONES = skin("a b", "1 1 1", "0 0 0 0 1 0")
STACK = '<rotate sid="z">0 0 1 0</rotate><translate sid="t">1 0 0</translate><rotate sid="x">1 0 0 0</rotate>'
EASED = {"IN_TANGENT": "-0.3 0 0.7 3", "OUT_TANGENT": "0.3 0 1.3 3"}
CLIPS = library(
    "animation_clips",
    '<animation_clip id="early" start="0" end="1"><instance_animation url="#k"/></animation_clip>',
    '<animation_clip id="late" start="1.5" end="3"><instance_animation url="#k"/></animation_clip>',
)
GROWING = animation("blend(0)", "0 1", "0 1", name="w")

BANNER = as_1_4(banner())
AWKWARD = {
    name: as_1_4(text)
    for name, text in {
        "skin-in-its-skeleton": rigged(joint("a", joint("b") + controlled("skin", "a")), TWO_BONES),
        "mesh-on-a-last-bone": rigged(
            joint("a", joint("b", '<instance_geometry url="#g"/>')) + controlled("skin", "a"), TWO_BONES
        ),
        "vertex-in-the-bind-shape": rigged(joint("b") + controlled("skin", "b"), skin("b", "1 0 1", "-1 0 0 0")),
        "skin-of-a-morph": rigged(
            joint("a", joint("b")) + controlled("skin", "a"),
            morph("NORMALIZED", 0) + skin("a b", "1 1 1", "0 0 0 0 1 0", base="morph"),
            triangle() + triangle("target", "0 0 0 1 0 0 0 3 1"),
        ),
        "growing-morph-of-two-parts": rigged(
            joint("b") + controlled("morph"),
            morph("NORMALIZED", 0),
            two_parts("g", 2) + two_parts("target", 3),
            GROWING,
        ),
        "eased-stack": moving(
            STACK,
            animation("n/z.ANGLE", "0 2", "0 400"),
            animation("n/t.Y", "0 1", "0 3", "BEZIER", "k2", **EASED),
            animation("n/x.ANGLE", "0 0.9 2", "0 50 20", "STEP", "k3"),
        ),
        "late-clip": moving(STACK, animation("n/z.ANGLE", "0 3", "0 120"), more=CLIPS),
    }.items()
}
