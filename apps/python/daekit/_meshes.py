"""What a link looks like, and what it collides with. The arrays are read-only views of the scene's own memory."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class MeshPart:
    """The primitives of one material slot, as rows of indices. Triangles turn counter-clockwise seen from outside."""

    slot: str
    triangles: NDArray[np.uint32] = field(repr=False)
    lines: NDArray[np.uint32] = field(repr=False)


@dataclass(frozen=True, eq=False, repr=False)
class Mesh:
    """One row for each vertex. Colours are RGBA, and the texture coordinate (0, 0) is an image's lower left corner."""

    name: str
    positions: NDArray[np.float32]
    normals: NDArray[np.float32] | None
    texcoords: NDArray[np.float32] | None
    colours: NDArray[np.float32] | None
    parts: tuple[MeshPart, ...]

    @cached_property
    def triangles(self) -> NDArray[np.uint32]:
        """Those of all parts."""
        if len(self.parts) == 1:
            return self.parts[0].triangles
        rows = [np.empty((0, 3), np.uint32), *(part.triangles for part in self.parts)]
        joined: NDArray[np.uint32] = np.concatenate(rows)
        joined.flags.writeable = False
        return joined

    def __repr__(self) -> str:
        return f"<Mesh {self.name!r}: {len(self.positions)} vertices, {len(self.triangles)} triangles>"


@dataclass(frozen=True, eq=False)
class Image:
    """`data` is the encoded file, such as a PNG, and is empty if that was not found."""

    name: str
    url: str
    data: NDArray[np.uint8] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Material:
    """Colours are RGBA. `textures` has an image for each slot that shows one, such as "diffuse" or "normal"."""

    name: str
    diffuse: Floats
    emission: Floats = field(repr=False)
    ambient: Floats = field(repr=False)
    specular: Floats = field(repr=False)
    shininess: float = field(repr=False)
    opacity: float
    double_sided: bool = field(repr=False)
    textures: dict[str, Image]


@dataclass(frozen=True, eq=False)
class Widget:
    """A mesh on a link, with a material for each of its parts. `link_from_mesh` may scale, shear and mirror."""

    name: str
    mesh: Mesh
    materials: tuple[Material, ...] = field(repr=False)
    link_from_mesh: Floats = field(repr=False)


@dataclass(frozen=True, eq=False)
class Shape:
    """A collision shape, centred on the origin of its frame. A cylinder or a capsule lies along z."""

    kind: Literal["box", "sphere", "cylinder", "capsule", "plane", "hull", "mesh"]
    link_from_shape: Floats = field(repr=False)
    size: Floats
    radius: float
    length: float
    mesh: Mesh | None


def mesh_of(fields: dict[str, Any]) -> Mesh:
    fields["parts"] = tuple(MeshPart(*part) for part in fields["parts"])
    return Mesh(**fields)


def material_of(fields: dict[str, Any]) -> Material:
    fields["textures"] = {slot: Image(*image) for slot, image in fields["textures"].items()}
    return Material(**fields)


def widget_of(fields: dict[str, Any]) -> Widget:
    fields.update(mesh=mesh_of(fields["mesh"]), materials=tuple(map(material_of, fields["materials"])))
    return Widget(**fields)


def shape_of(fields: dict[str, Any]) -> Shape:
    fields["mesh"] = fields["mesh"] and mesh_of(fields["mesh"])
    return Shape(**fields)
