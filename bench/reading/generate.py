"""Writes COLLADA files of any size for the benchmark."""

import math
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

NAMESPACES = {"1.4.1": "2005/11", "1.5.0": "2008/03"}
SHAPE = '<instance_geometry url="#shape"/>'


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


def array_source(name: str, kind: str, values: list[str], width: int = 1) -> str:
    """`kind` is the type of one item, which takes `width` of the values' words."""
    array = "Name_array" if kind == "name" else "float_array"
    return (f'<source id="{name}"><{array} id="{name}-array" count="{len(values) * width}">{" ".join(values)}</{array}>'
            f'<technique_common><accessor source="#{name}-array" count="{len(values)}" stride="{width}">'
            f'<param name="X" type="{kind}"/></accessor></technique_common></source>\n')


def skin(vertices: int, bones: int) -> Iterator[str]:
    """Each vertex of the grid hangs on two bones."""
    joints = '<input semantic="JOINT" source="#joints"'
    yield '<library_controllers><controller id="skin"><skin source="#grid">'
    yield array_source("joints", "name", [f"bone{n}" for n in range(bones)])
    yield array_source("binds", "float4x4", ["1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1"] * bones, 16)
    yield array_source("weights", "float", ["0.75", "0.25"])
    yield (f'<joints>{joints}/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>'
           f'<vertex_weights count="{vertices}">{joints} offset="0"/>'
           f'<input semantic="WEIGHT" source="#weights" offset="1"/><vcount>{"2 " * vertices}</vcount><v>')
    yield from (f"{n % bones} 0 {(n + 1) % bones} 1\n" for n in range(vertices))
    yield "</v></vertex_weights></skin></controller></library_controllers>\n"


def swings(bones: int, keys: int) -> Iterator[str]:
    """Each bone swings along a cubic curve, which has to be resampled for glTF."""
    yield "<library_animations><animation>"
    yield array_source("times", "float", [f"{key / 30:.5f}" for key in range(keys)])
    yield array_source("kinds", "name", ["CARDINAL"] * keys)
    for n in range(bones):
        yield array_source(f"angles{n}", "float", [f"{20 * math.sin(n + key / 2):.4f}" for key in range(keys)])
        yield (f'<sampler id="swing{n}"><input semantic="INPUT" source="#times"/><input semantic="OUTPUT" '
               f'source="#angles{n}"/><input semantic="INTERPOLATION" source="#kinds"/></sampler>'
               f'<channel source="#swing{n}" target="bone{n}/turn.ANGLE"/>\n')
    yield "</animation></library_animations>\n"


def character(path: Path, vertices: int = 2500, bones: int = 20, keys: int = 30) -> Path:
    """A skinned grid, on limbs of five bones each."""
    side = round(math.sqrt(vertices))
    bone = '<node id="bone{0}" sid="bone{0}" type="JOINT">'
    bone += '<translate>0.1 0 0</translate><rotate sid="turn">0 0 1 0</rotate>'
    limbs = ("".join(bone.format(n + k) for k in range(5)) + "</node>" * 5 for n in range(0, bones, 5))
    return write(path, [*grid(side), *skin(side * side, bones), *swings(bones, keys)],
                 [*limbs, '<node><instance_controller url="#skin"/></node>\n'])


def shape(path: Path, points: Iterable[tuple[float, float, float]], faces: list[tuple[int, ...]],
          nodes: Iterable[str] = (f"<node>{SHAPE}</node>\n",)) -> Path:
    numbers = [f"{number:.7g}" for point in points for number in point]
    geometry = ('<library_geometries><geometry id="shape"><mesh><source id="points">'
                f'<float_array id="array" count="{len(numbers)}">{" ".join(numbers)}</float_array><technique_common>'
                f'<accessor source="#array" count="{len(numbers) // 3}" stride="3">'
                + "".join(f'<param name="{axis}" type="float"/>' for axis in "XYZ")
                + '</accessor></technique_common></source><vertices id="vertices">'
                f'<input semantic="POSITION" source="#points"/></vertices><polylist count="{len(faces)}">'
                '<input semantic="VERTEX" source="#vertices" offset="0"/>'
                f'<vcount>{" ".join(str(len(face)) for face in faces)}</vcount>'
                f'<p>{" ".join(str(corner) for face in faces for corner in face)}</p>'
                "</polylist></mesh></geometry></library_geometries>\n")
    return write(path, [geometry], nodes)


def circle(count: int, step: float = 1) -> list[tuple[float, float, float]]:
    return [(math.cos(math.tau * n * step / count), math.sin(math.tau * n * step / count), 0) for n in range(count)]


def double_cone(path: Path, triangles: int) -> Path:
    rim = triangles // 2
    faces: list[tuple[int, ...]] = [(n, (n + 1) % rim, rim + tip) for n in range(rim) for tip in (0, 1)]
    return shape(path, [*circle(rim), (0, 0, 1), (0, 0, -1)], faces)


def repeated_triangles(path: Path, count: int) -> Path:
    """Every other one is collapsed to a point."""
    return shape(path, circle(3), [(0, 1, 2), (0, 0, 0)] * (count // 2))


def star(path: Path, corners: int) -> Path:
    """One polygon, in which most edges cross."""
    return shape(path, circle(corners, 0.381966 * corners), [tuple(range(corners))])


def names(path: Path, count: int) -> Path:
    content = "".join(f'<p{n}:e{n} xmlns:p{n}="urn:{n}"/>' for n in range(count // 4))
    return write(path, [], [f'<node><extra><technique profile="other">{content}</technique></extra></node>'])


def instance_chain(path: Path, count: int) -> Path:
    """From each node of a chain of instances, a channel looks for a sid halfway to the end."""
    nodes = (f'<node id="n{n}"><translate sid="t{n}">0 0 0</translate>'
             + f'<instance_node url="#n{n + 1}"/>' * (n + 1 < count) + "</node>\n" for n in range(count))
    inputs = '<input semantic="INPUT" source="#keys"/><input semantic="OUTPUT" source="#keys"/>'
    channels = (f'<channel source="#move" target="n{n}/t{(n + count) // 2}.X"/>\n' for n in range(count))
    return write(path, ["<library_animations><animation>", array_source("keys", "float", ["0", "1"]),
                        array_source("kinds", "name", ["LINEAR"] * 2),
                        f'<sampler id="move">{inputs}<input semantic="INTERPOLATION" source="#kinds"/></sampler>',
                        *channels, "</animation></library_animations><library_nodes>", *nodes, "</library_nodes>"],
                 ['<node><instance_node url="#n0"/></node>'])


def bare_materials(path: Path, count: int) -> Path:
    materials = (f'<material id="m{n}"/>\n' for n in range(count))
    return write(path, ["<library_materials>", *materials, "</library_materials>"], ["<node/>"])


def balls(path: Path, triangles: int, nodes: Iterable[str] = ()) -> Path:
    """A ball on each of the nodes, or else two that overlap."""
    side = round(math.sqrt(triangles / 2))
    heights = [math.cos(math.pi * ring / side) for ring in range(side + 1)]
    points = [(x * math.sqrt(1 - z * z), y * math.sqrt(1 - z * z), z) for z in heights for x, y, _ in circle(side)]
    faces: list[tuple[int, ...]] = [(n, n + side, n - n % side + side + (n + 1) % side, n - n % side + (n + 1) % side)
                                    for n in range(side * side)]
    pair = [f"<node><translate>{x} 0 0</translate>{SHAPE}</node>" for x in (0, 0.5)]
    return shape(path, points, faces, nodes or pair)


def crowd(action: str) -> Callable[[Path, int], Path]:
    """Objects that hear collisions, and that each do something in Lua once, at a time of their own."""
    def make(path: Path, count: int) -> Path:
        balls(path.with_name("part.dae"), 32)
        events = {"WORLD_IN": "wait", "TIMEOUT": "act", "COLLISION_IN": "meet"}
        handlers = "".join(f'<handler event="{event}" function="{name}"/>' for event, name in events.items())
        script = f"function wait(it) it:after(0.01 + math.random() / 2) end function act(it) {action} end"
        extra = (f'<extra><technique profile="Behaviour"><behaviour>{handlers}<script>{script} function meet() end'
                 "</script></behaviour></technique></extra>")
        return balls(path, 32, [f"<node><translate>{n % 100 * 3} 0 {n // 100 * 3}</translate>{SHAPE}{extra}</node>\n"
                                for n in range(count)])

    return make
