"""Writes COLLADA files of any size for the benchmark."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

NAMESPACES = {"1.4.1": "2005/11", "1.5.0": "2008/03"}


def write(path: Path, libraries: Iterable[str], nodes: Iterable[str], version: str = "1.5.0") -> Path:
    with path.open("w") as out:
        out.write(f'<?xml version="1.0"?>\n<COLLADA xmlns="http://www.collada.org/{NAMESPACES[version]}/COLLADASchema"'
                  f' version="{version}">\n<asset><created>2026-01-01T00:00:00Z</created>'
                  "<modified>2026-01-01T00:00:00Z</modified></asset>\n")
        out.writelines(libraries)
        out.write('<library_visual_scenes><visual_scene id="scene">\n')
        out.writelines(nodes)
        out.write('</visual_scene></library_visual_scenes>\n'
                  '<scene><instance_visual_scene url="#scene"/></scene></COLLADA>\n')
    return path


def source(name: str, side: int, scale: float) -> Iterator[str]:
    yield f'<source id="{name}"><float_array id="{name}-array" count="{3 * side * side}">'
    for y in range(side):
        yield " ".join(f"{x * scale:.6f} {y * scale:.6f} {math.sin(x * y):.6f}" for x in range(side)) + "\n"
    yield (f'</float_array><technique_common><accessor source="#{name}-array" count="{side * side}" stride="3">'
           + "".join(f'<param name="{axis}" type="float"/>' for axis in "XYZ")
           + "</accessor></technique_common></source>\n")


def grid(side: int) -> Iterator[str]:
    """A height field whose positions and normals have separate indices, as most exporters write them."""
    yield '<library_geometries><geometry id="grid"><mesh>'
    yield from source("positions", side, 0.01)
    yield from source("normals", side, 1 / side)
    yield ('<vertices id="vertices"><input semantic="POSITION" source="#positions"/></vertices>'
           f'<triangles count="{2 * (side - 1) ** 2}"><input semantic="VERTEX" source="#vertices" offset="0"/>'
           '<input semantic="NORMAL" source="#normals" offset="1"/><p>')
    last = side * side - 1
    for row in range(0, side * (side - 1), side):
        yield " ".join(f"{at + step} {last - at - step}" for at in range(row, row + side - 1)
                       for step in (0, 1, side, 1, side + 1, side)) + "\n"
    yield "</p></triangles></mesh></geometry></library_geometries>\n"


def mesh(path: Path, triangles: int, version: str = "1.5.0", faulty: bool = False) -> Path:
    """About 80 bytes a triangle. A faulty file has an empty library, which loading repairs."""
    def libraries() -> Iterator[str]:
        yield "<library_images/>" if faulty else ""
        yield from grid(round(math.sqrt(triangles / 2)) + 1)

    return write(path, libraries(), ['<node><instance_geometry url="#grid"/></node>\n'], version)


def links(path: Path, count: int) -> Path:
    return write(path, [], (f'<node name="part"><translate>{n} 0 0</translate></node>\n' for n in range(count)))


def closures(path: Path, count: int) -> Path:
    """Hinged links, each pinned to the one before it."""
    def node(extra: str, content: str = "") -> str:
        return f'<node>{content}<extra><technique profile="MSim">{extra}</technique></extra></node>'

    frames = "<child_to_mobility>0 0 0 0 0 0</child_to_mobility><mobility_to_parent>0 0 0 0 0 0</mobility_to_parent>"

    def link(n: int) -> str:
        pin = f'<msim_closure joint_type="revolute">{frames}<child_link>/link{n - 1}</child_link></msim_closure>'
        joint = f'<parent_joint joint_type="revolute">{frames}</parent_joint>'
        return node(f'<msim_link name="link{n}">{joint}</msim_link>', node(pin) if n > 0 else "") + "\n"

    return write(path, [], map(link, range(count + 1)))
