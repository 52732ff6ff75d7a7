"""What a link looks like, and what it collides with. The arrays are read-only views of the scene's own memory."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _native

Floats = NDArray[np.float64]


class MeshPart:
    """The primitives of one material slot."""

    def __init__(self, mesh: _native.Mesh, index: int, slot: str) -> None:
        self._mesh = mesh
        self._index = index
        self.slot: str = slot

    @property
    def triangles(self) -> NDArray[np.uint32]:
        """Rows of three indices, which turn counter-clockwise seen from outside."""
        return self._mesh.indices(self._index, 3)

    @property
    def lines(self) -> NDArray[np.uint32]:
        """Rows of two indices."""
        return self._mesh.indices(self._index, 2)

    def __repr__(self) -> str:
        return f"<MeshPart {self.slot!r}>"


class Mesh:
    """Arrays with a row for each vertex, and the parts that index them."""

    def __init__(self, native: _native.Mesh, name: str, slots: list[str]) -> None:
        self._native = native
        self.name: str = name
        self.parts: tuple[MeshPart, ...] = tuple([MeshPart(native, index, slot) for index, slot in enumerate(slots)])

    def _optional(self, name: str) -> NDArray[np.float32] | None:
        rows = self._native.attribute(name)
        return rows if len(rows) else None

    @property
    def positions(self) -> NDArray[np.float32]:
        """x, y and z."""
        return self._native.attribute("positions")

    @property
    def normals(self) -> NDArray[np.float32] | None:
        """Of unit length, or zero for a vertex that has none."""
        return self._optional("normals")

    @property
    def texcoords(self) -> NDArray[np.float32] | None:
        """(0, 0) is an image's lower left corner."""
        return self._optional("texcoords")

    @property
    def colours(self) -> NDArray[np.float32] | None:
        """RGBA."""
        return self._optional("colours")

    @property
    def triangles(self) -> NDArray[np.uint32]:
        """Those of all parts, which are copied if there are several."""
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


class Widget:
    """A mesh on a link."""

    def __init__(self, name: str, mesh: Any, materials: list[_native.Material], link_from_mesh: Floats) -> None:
        self._materials = materials
        self.name: str = name
        self.mesh: Mesh = Mesh(*mesh)
        self.link_from_mesh: Floats = link_from_mesh
        """A 4 × 4 matrix, which may scale, shear and mirror."""

    @property
    def materials(self) -> tuple[Material, ...]:
        """One for each of the mesh's parts."""
        return tuple(material_of(material.fields()) for material in self._materials)

    def __repr__(self) -> str:
        return f"<Widget {self.name!r}>"


@dataclass(frozen=True, eq=False)
class Shape:
    """A collision shape, centred on the origin of its frame. A cylinder or a capsule lies along z."""

    kind: Literal["box", "sphere", "cylinder", "capsule", "plane", "hull", "mesh"]
    link_from_shape: Floats = field(repr=False)
    size: Floats
    radius: float
    length: float
    mesh: Mesh | None


def material_of(fields: dict[str, Any]) -> Material:
    fields["textures"] = {slot: Image(*image) for slot, image in fields["textures"].items()}
    return Material(**fields)


def shape_of(fields: dict[str, Any]) -> Shape:
    fields["mesh"] = fields["mesh"] and Mesh(*fields["mesh"])
    return Shape(**fields)
