"""Small robots as URDF, and meshes for them."""

import struct

TETRAHEDRON = [
    ((0, 0, 0), (0, 1, 0), (1, 0, 0)),
    ((0, 0, 0), (1, 0, 0), (0, 0, 1)),
    ((0, 0, 0), (0, 0, 1), (0, 1, 0)),
    ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
]
LIMIT = '<limit lower="-3" upper="3" effort="50" velocity="2"/>'


def robot(*parts: str) -> str:
    """Each part is on a line of its own, from line 2."""
    return '<robot name="r">\n' + "\n".join(parts) + "\n</robot>\n"


def link(name: str, *content: str) -> str:
    return f'<link name="{name}">{"".join(content)}</link>'


def joint(
    name: str, parent: str, child: str, kind: str = "continuous", at: str = "0 0 0", axis: str = "0 1 0", more: str = ""
) -> str:
    return (
        f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>'
        f'<origin xyz="{at}"/><axis xyz="{axis}"/>{more}</joint>'
    )


def mass(kilograms: float, at: str = "0 0 0", moment: float = 0.01) -> str:
    inertia = f'<inertia ixx="{moment}" iyy="{moment}" izz="{moment}" ixy="0" ixz="0" iyz="0"/>'
    return f'<inertial><origin xyz="{at}"/><mass value="{kilograms}"/>{inertia}</inertial>'


def solid(geometry: str, at: str = "0 0 0", kind: str = "collision", more: str = "") -> str:
    return f'<{kind}><origin xyz="{at}"/><geometry>{geometry}</geometry>{more}</{kind}>'


def showing(url: str, scale: str = "1 1 1", more: str = "") -> str:
    return robot(link("a", solid(f'<mesh filename="{url}" scale="{scale}"/>', kind="visual", more=more)))


def boxes_obj(*corners: str, size: float = 1) -> str:
    """Cubes of this size, each from its least corner."""
    quads = ((1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4))
    text = ""
    for k, corner in enumerate(corners):
        x, y, z = map(float, corner.split())
        text += "".join(f"v {x + a} {y + b} {z + c}\n" for a in (0, size) for b in (0, size) for c in (0, size))
        text += "".join("f " + " ".join(str(8 * k + index) for index in quad) + "\n" for quad in quads)
    return text


def text_stl() -> str:
    facets = ("".join(f"vertex {x} {y} {z}\n" for x, y, z in face) for face in TETRAHEDRON)
    return (
        "solid t\n"
        + "".join(f"facet normal 0 0 0\nouter loop\n{corners}endloop\nendfacet\n" for corners in facets)
        + "endsolid t\n"
    )


def binary_stl() -> bytes:
    faces = (
        struct.pack("<12fH", 0, 0, 0, *(number for corner in face for number in corner), 0) for face in TETRAHEDRON
    )
    return b"solid, as some exporters say".ljust(80) + struct.pack("<I", 4) + b"".join(faces)


# A parallelogram in the xz plane, cut between `coupler_end` and `rocker_end`. Its cranks are 1 long and point along x.
PARALLELOGRAM = robot(
    link("ground"),
    link("crank", mass(2, "0.5 0 0")),
    link("coupler", mass(3, "0 0 0.5")),
    link("rocker", mass(2, "0.5 0 0")),
    link("coupler_end"),
    link("rocker_end"),
    joint("drive", "ground", "crank"),
    joint("elbow", "crank", "coupler", at="1 0 0"),
    joint("follow", "ground", "rocker", at="0 0 1"),
    joint("a", "coupler", "coupler_end", "fixed", "0 0 1"),
    joint("b", "rocker", "rocker_end", "fixed", "1 0 0"),
)
CLOSE = "--close=coupler_end=rocker_end"
