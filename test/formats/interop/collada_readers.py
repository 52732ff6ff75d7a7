"""What assimp, pycollada and three.js find in a COLLADA file, in metres and with y up."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import collada
import numpy as np
from mjcf import matrix_of
from subject import ROOT, Array, Json, Mismatch, require, run, turn

Moment = tuple[int, float]  # A clip, and seconds from its start.


@dataclass
class Reading:
    poses: list[Array]  # The corners of each triangle: in the stored pose, and then at each moment that is played.
    texcoords: Array  # Beside the corners; NaN without a colour texture.
    images: list[str]


def unpainted(corners: int) -> Array:
    return np.full((corners, 2), np.nan)


def moved(matrix: Array, points: Array) -> Array:
    return np.array(points @ matrix[:3, :3].T + matrix[:3, 3])


def read_with_three(path: Path, moments: list[Moment], picture: Path | None = None) -> Reading:
    script = ROOT / "apps/viewer/test/play-collada.js"
    found = json.loads(run("node", script, path, json.dumps(moments), *([picture] if picture else [])))
    return Reading(
        [np.array(pose, dtype=float).reshape(-1, 3) for pose in found["poses"]],
        np.array([pair or [np.nan] * 2 for pair in found["texcoords"]], dtype=float).reshape(-1, 2),
        found["images"],
    )


def keyed(keys: list[Any], ticks: float, is_rotation: bool = False) -> Array:
    after = min(int(np.searchsorted([key[0] for key in keys], ticks, side="right")), len(keys) - 1)
    (start, first), (end, last) = keys[max(after - 1, 0)], keys[after]
    part = np.clip((ticks - start) / (end - start), 0, 1) if end > start else 1
    shares = [1 - part, part]
    if is_rotation:
        dot = np.dot(first, last)
        angle = max(np.arccos(min(abs(dot), 1)), 1e-9)
        shares = [np.sin(angle * shares[0]), np.copysign(np.sin(angle * shares[1]), dot)]
    blend = shares[0] * np.array(first) + shares[1] * np.array(last)
    return np.array(blend / np.linalg.norm(blend) if is_rotation else blend)


def assimp_nodes(scene: Json, moment: Moment | None) -> Iterator[tuple[Json, Array]]:
    """Each node with its matrix in the world."""
    require(not moment or moment[0] < len(scene.get("animations", [])), "assimp misses a clip")
    animation = scene["animations"][moment[0]] if moment else {"channels": []}
    channels = {channel["name"]: channel for channel in animation["channels"]}
    waiting = [(scene["rootnode"], np.eye(4))]
    while waiting:
        node, above = waiting.pop()
        own = np.array(node["transformation"], dtype=float).reshape(4, 4)
        if moment and (channel := channels.get(node["name"])):
            ticks = moment[1] * animation["tickspersecond"]
            rotation = matrix_of(keyed(channel["rotationkeys"], ticks, True))
            own[:3, :3] = rotation * keyed(channel["scalingkeys"], ticks)
            own[:3, 3] = keyed(channel["positionkeys"], ticks)
        yield node, above @ own
        waiting += [(child, above @ own) for child in node.get("children", [])]


def assimp_corners(mesh: Json) -> list[int]:
    return [vertex for face in mesh["faces"] if len(face) == 3 for vertex in face]


def assimp_pose(scene: Json, moment: Moment | None) -> Array:
    nodes = list(assimp_nodes(scene, moment))
    worlds = {node["name"]: world for node, world in nodes}
    pieces = [np.empty((0, 3))]
    for node, world in nodes:
        for mesh in (scene["meshes"][index] for index in node.get("meshes", [])):
            points = np.array(mesh["vertices"], dtype=float).reshape(-1, 3)
            placed = np.zeros_like(points) if mesh.get("bones") else moved(world, points)
            for bone in mesh.get("bones", []):
                matrix = worlds[bone["name"]] @ np.array(bone["offsetmatrix"]).reshape(4, 4)
                vertices, weights = np.array(bone["weights"]).reshape(-1, 2).T
                np.add.at(placed, vertices.astype(int), weights[:, None] * moved(matrix, points[vertices.astype(int)]))
            pieces.append(placed[assimp_corners(mesh)])
    return np.concatenate(pieces)


def read_with_assimp(path: Path, moments: list[Moment]) -> Reading:
    dump = path.with_name("assimp.json")
    run("assimp", "export", path, dump, "-fassjson", "-tri")
    scene = json.loads(dump.read_text("utf-8", "replace"))
    diffuse = 1
    files = [
        {entry["semantic"]: entry["value"] for entry in material["properties"] if entry["key"] == "$tex.file"}
        for material in scene["materials"]
    ]
    texcoords = [unpainted(0)]
    for node, _ in assimp_nodes(scene, None):
        for mesh in (scene["meshes"][index] for index in node.get("meshes", [])):
            corners = assimp_corners(mesh)
            if diffuse in files[mesh["materialindex"]] and mesh.get("texturecoords"):
                texcoords.append(np.reshape(mesh["texturecoords"][0], (-1, mesh["numuvcomponents"][0]))[corners, :2])
            else:
                texcoords.append(unpainted(len(corners)))
    poses = [assimp_pose(scene, moment) for moment in [None, *moments]]
    return Reading(poses, np.concatenate(texcoords), [name for names in files for name in names.values()])


def pycollada_joints(nodes: list[Any], above: Array) -> Iterator[tuple[str, Array]]:
    for node in nodes:
        if isinstance(node, collada.scene.Node):
            yield node.xmlnode.get("sid"), above @ node.matrix
            yield from pycollada_joints(node.children, above @ node.matrix)


def pycollada_skinned(skin: Any, joints: dict[str, Array], faces: Any) -> Array:
    """pycollada gives the parts of a skin, but does not apply them."""
    names = list(skin.weight_joints)
    matrices = np.array([joints[name] @ skin.joint_matrices[name] @ skin.bind_shape_matrix for name in names])
    blends = [
        np.tensordot(skin.weights.data[weights].ravel(), matrices[bones], 1)
        for bones, weights in zip(skin.joint_index, skin.weight_index)
    ]
    return np.array([moved(blends[vertex], faces.vertex[vertex]) for vertex in faces.vertex_index.ravel()])


def pycollada_meshes(document: Any) -> Iterator[tuple[Any, Any]]:
    """Each bound geometry, with its skin or None."""
    for geometry in document.scene.objects("geometry"):
        yield geometry, None
    for controller in document.scene.objects("controller"):
        skin = getattr(controller, "skin", None)
        base = skin.geometry if skin else controller.original.source_geometry
        yield base.bind(np.eye(4) if skin else controller.matrix, controller.materialnodebysymbol), skin


def read_with_pycollada(path: Path) -> Reading:
    try:
        document = collada.Collada(str(path))
    except collada.common.DaeError as error:
        raise Mismatch(f"pycollada: {error}") from error
    joints = dict(pycollada_joints(document.scene.nodes, np.eye(4)))
    corners, texcoords = [np.empty((0, 3))], [unpainted(0)]
    for geometry, skin in pycollada_meshes(document):
        for primitive in geometry.primitives():
            if isinstance(primitive, collada.lineset.BoundLineSet) or len(primitive) == 0:
                continue
            faces = primitive.triangleset() if hasattr(primitive, "triangleset") else primitive
            corners.append(pycollada_skinned(skin, joints, faces) if skin else faces.vertex[faces.vertex_index.ravel()])
            is_painted = faces.material and isinstance(faces.material.effect.diffuse, collada.material.Map)
            has_texcoords = is_painted and faces.texcoordset
            texcoords.append(
                faces.texcoordset[0][faces.texcoord_indexset[0].ravel()] if has_texcoords else unpainted(3 * len(faces))
            )
    upright = turn({"up_axis": document.assetInfo.upaxis}, "Y_UP") * (document.assetInfo.unitmeter or 1)
    images = [image.path for image in document.images]
    return Reading([np.concatenate(corners) @ upright.T], np.concatenate(texcoords), images)
