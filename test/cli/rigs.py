"""Pieces of documents that move."""

import re

from models import geometry
from support import document

IDENTITY = "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1"
# What `geometry` holds.
TRIANGLE: list[list[float]] = [[0, 0, 0], [1, 0, 0], [0, 2, 0]]


def table(name: str, words: str, width: int = 1, array: str = "float") -> str:
    count = len(words.split())
    kind = {"float": "float", "Name": "name"}.get(array, array)
    params = '<param name="M" type="float4x4"/>' if width == 16 else f'<param name="P" type="{kind}"/>' * width
    return (
        f'<source id="{name}"><{array}_array id="{name}-a" count="{count}">{words}</{array}_array><technique_common>'
        f'<accessor source="#{name}-a" count="{count // width}" stride="{width}">{params}</accessor>'
        "</technique_common></source>"
    )


def animation(target: str, times: str, values: str, curves: str = "LINEAR", name: str = "k", **tangents: str) -> str:
    """One word in `curves` holds for all keys. The tangents are IN_TANGENT and OUT_TANGENT."""
    keys = len(times.split())
    curves = " ".join(curves.split() * (keys // len(curves.split())))
    lists = {"INPUT": times, "OUTPUT": values, "INTERPOLATION": curves, **tangents}
    sources = "".join(
        table(name + semantic, words, len(words.split()) // keys, "Name" if words is curves else "float")
        for semantic, words in lists.items()
    )
    inputs = "".join(f'<input semantic="{semantic}" source="#{name}{semantic}"/>' for semantic in lists)
    return (
        f'<animation id="{name}">{sources}<sampler id="{name}-s">{inputs}</sampler>'
        f'<channel source="#{name}-s" target="{target}"/></animation>'
    )


def continued(keys: str, behaviour: str = "CYCLE") -> str:
    return keys.replace("<sampler ", f'<sampler post_behavior="{behaviour}" ')


def library(kind: str, *items: str) -> str:
    return f"<library_{kind}>{''.join(items)}</library_{kind}>" if items else ""


def moving(transforms: str, *animations: str, more: str = "") -> str:
    """The triangle, on the node `n`."""
    node = f'<node id="n">{transforms}<instance_geometry url="#g"/></node>'
    return document(node, geometry().replace(' material="face"', "") + library("animations", *animations) + more)


def skin(
    joints: str, vcount: str, v: str, weights: str = "1", array: str = "Name", base: str = "g", shape: str = IDENTITY
) -> str:
    """The controller `skin`. All of its inverse bind matrices are the identity."""
    return (
        f'<controller id="skin"><skin source="#{base}"><bind_shape_matrix>{shape}</bind_shape_matrix>'
        + table("joints", joints, array=array)
        + table("binds", " ".join([IDENTITY] * len(joints.split())), 16)
        + table("weights", weights)
        + '<joints><input semantic="JOINT" source="#joints"/><input semantic="INV_BIND_MATRIX" source="#binds"/>'
        f'</joints><vertex_weights count="{len(vcount.split())}"><input semantic="JOINT" source="#joints" offset="0"/>'
        f'<input semantic="WEIGHT" source="#weights" offset="1"/><vcount>{vcount}</vcount><v>{v}</v>'
        "</vertex_weights></skin></controller>"
    )


def mesh(name: str, positions: str, faces: str = "0 1 2", normals: str = "") -> str:
    normal = f'<input semantic="NORMAL" source="#{name}-n"/>' if normals else ""
    return (
        f'<geometry id="{name}"><mesh>{table(name + "-p", positions, 3)}{normals and table(name + "-n", normals, 3)}'
        f'<vertices id="{name}-v"><input semantic="POSITION" source="#{name}-p"/>{normal}</vertices>'
        f'<triangles count="{len(faces.split()) // 3}"><input semantic="VERTEX" source="#{name}-v" offset="0"/>'
        f"<p>{faces}</p></triangles></mesh></geometry>"
    )


def morph(method: str, weight: float, base: str = "g") -> str:
    """The controller `morph`, whose one target is the geometry `target`."""
    return (
        f'<controller id="morph"><morph source="#{base}" method="{method}">{table("targets", "target", array="IDREF")}'
        f'{table("blend", str(weight))}<targets><input semantic="MORPH_TARGET" source="#targets"/>'
        '<input semantic="MORPH_WEIGHT" source="#blend"/></targets></morph></controller>'
    )


def second(controller: str) -> str:
    """The same with other ids. Its base stays."""
    return re.sub(r'((?:id="|<(?:input|accessor) [^>]*?source="#)[\w-]+?)(-a)?"', r'\g<1>2\2"', controller)


def controlled(name: str, *skeletons: str, transforms: str = "") -> str:
    roots = "".join(f"<skeleton>#{root}</skeleton>" for root in skeletons)
    return f'<node name="body">{transforms}<instance_controller url="#{name}">{roots}</instance_controller></node>'
