"""Times daekit on files of one size and of ten times that."""

from collections.abc import Callable
from pathlib import Path

import generate
from timing import Command, costs, duration

# The command, the extension of its output, what grows, the file for a count, and the lesser count.
CASES: list[tuple[str, str, str, Callable[[Path, int], Path], int]] = [
    ("tree", "", "triangles", generate.mesh, 200_000),
    ("tree", "", "links", generate.links, 20_000),
    ("tree", "", "closures", generate.closures, 2000),
    ("tree", "", "sids down a chain of instances", generate.instance_chain, 2000),
    ("validate", "", "names and prefixes in an extra", generate.names, 8000),
    ("fix", ".dae", "materials without an effect", generate.bare_materials, 2000),
    ("convert", ".glb", "triangles of a double cone", generate.double_cone, 100_000),
    ("convert", ".html", "triangles of a double cone", generate.double_cone, 100_000),
    ("convert", ".glb", "repeated and collapsed triangles", generate.repeated_triangles, 100_000),
    ("convert", ".glb", "corners of a polygon that crosses itself", generate.star, 30_000),
    ("convert", ".glb", "keys of cubic curves", lambda path, count: generate.character(path, keys=count), 200),
    ("convert", ".glb", "bones", lambda path, count: generate.character(path, bones=count), 100),
    ("convert", ".glb", "skinned vertices", lambda path, count: generate.character(path, vertices=count), 100_000),
    ("tree --contacts", "", "triangles of two balls", generate.balls, 100_000),
    ("convert", ".mjcf", "triangles of two balls", generate.balls, 100_000),
    ("play --for 1", "", "objects that move", generate.crowd("it:move(1.5, 0, 0)"), 500),
    ("play --for 1", "", "objects that are deleted", generate.crowd("it:delete()"), 500),
    ("play --for 1", "", "objects that load a file", generate.crowd("scene:load('part.dae', it:pose())"), 500),
]


def compare(daekit: Path, scratch: Path) -> None:
    print("\n| Command | Ten times the | Time (target: at most 12×) |\n|---|---|---|")
    for verb, extension, grows, make, count in CASES:
        output = [scratch / f"output{extension}"] if extension else []
        commands: list[Command] = [[daekit, *verb.split(), make(scratch / f"{n}.dae", n), *output]
                                   for n in (count, 10 * count)]
        few, many = costs(commands, 5)
        if few.status != 0 or (many.status != 0 and make != generate.names):
            raise SystemExit(f"daekit {verb} fails on the generated {grows}")
        time = "refused" if many.status != 0 else f"{many.seconds / few.seconds:.1f}×"
        work = f"`{verb}` to `{extension}`" if verb == "convert" else f"`{verb}`"
        print(f"| {work} | {grows} ({count:,} to {10 * count:,}) | {time} ({duration(many.seconds)}) |", flush=True)
