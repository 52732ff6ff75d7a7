"""Times daekit beside other COLLADA readers, and prints Markdown tables. `run` builds them and calls this."""

import argparse
import statistics
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

import generate
import growth
import library
from timing import Command, costs, describe, duration

Reader = Callable[[Path], Command]
STATUS_OF_INVALID = {"validate": 1, "Xerces": 1, "opencolladavalidator": 255}


def time_each(readers: dict[str, Reader], files: list[Path], runs: int) -> dict[str, list[float]]:
    seconds: dict[str, list[float]] = {name: [] for name in readers}
    for file in files:
        for name, cost in zip(readers, costs([reader(file) for reader in readers.values()], runs)):
            seconds[name].append(cost.seconds)
            if cost.status not in (0, STATUS_OF_INVALID.get(name)):
                print(f"<!-- {name} ended with status {cost.status} on {file.name} -->")
    return seconds


def collect(folder: Path, scratch: Path) -> list[Path]:
    """The .dae files below a folder, and those in its .zae archives, unzipped."""
    files = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() == ".dae"]
    for packed in sorted(folder.rglob("*.zae")):
        with zipfile.ZipFile(packed) as archive:
            documents = [name for name in archive.namelist() if name.lower().endswith(".dae")]
            files += [Path(archive.extract(name, tempfile.mkdtemp(dir=scratch))) for name in documents]
    return files


def compare(work: str, seconds: dict[str, list[float]], ours: str, peer: str, target: float,
            combine: Callable[[list[float]], float] = sum) -> None:
    mine, theirs, bytes_only = (combine(seconds[name]) for name in (ours, peer, "bytes"))
    print(f"| {work} | {duration(mine)} | {peer} {duration(theirs)} | {theirs / mine:.2f}× | {target:g}× "
          f"| {duration(bytes_only)} |", flush=True)


def compare_robots(readers: dict[str, Reader], robots: list[Path], runs: int) -> None:
    seconds = time_each(readers, robots, runs)
    together = readers["validate"](robots[0]) + list(robots[1:])
    seconds["together"] = [costs([together], runs)[0].seconds]
    is_large = [file.stat().st_size > 5e6 for file in robots]
    large = {name: [s for s, keep in zip(column, is_large) if keep] for name, column in seconds.items()}
    compare(f"`validate`, one process a file ({describe(robots)})", seconds, "validate", "Xerces", 10)
    compare("`validate`, all in one process", seconds, "together", "opencolladavalidator", 4)
    compare("`tree`, one process a file", seconds, "tree", "collada-dom", 3)
    compare("`tree`, one process a file", seconds, "tree", "assimp", 1.4)
    if any(is_large):
        subset = f"the {sum(is_large)} over 5 MB, geometric mean"
        compare(f"`validate`, {subset}", large, "validate", "opencolladavalidator", 1.5, statistics.geometric_mean)
        compare(f"`tree`, {subset}", large, "tree", "assimp", 2, statistics.geometric_mean)


def compare_converting(daekit: Path, files: list[Path], extension: str, target: float, scratch: Path) -> None:
    converters: dict[str, Reader] = {
        "convert": lambda file: [daekit, "convert", file, scratch / f"ours{extension}"],
        "assimp export": lambda file: ["assimp", "export", file, scratch / f"theirs{extension}"],
        "bytes": lambda file: ["cat", file]}
    seconds = time_each(converters, files, 3)
    compare(f"`convert` to `{extension}` ({describe(files)})", seconds, "convert", "assimp export", target)


def compare_links(daekit: Path, scratch: Path, runs: int) -> None:
    file = generate.links(scratch / "links.dae", 20_000)
    converters: dict[str, Reader] = {
        "convert": lambda file: [daekit, "convert", file, scratch / "ours.dae"],
        "`tree`": lambda file: [daekit, "tree", file],
        "bytes": lambda file: ["cat", file]}
    compare("`convert` of 20,000 links to `.dae`", time_each(converters, [file], runs), "convert", "`tree`", 0.5)


def compare_huge(readers: dict[str, Reader], file: Path) -> None:
    names = ("tree", "assimp", "bytes")
    found = dict(zip(names, costs([readers[name](file) for name in names], 3)))
    ours, theirs = found["tree"], found["assimp"]
    if ours.status != 0:
        raise SystemExit(f"daekit did not load {file}")
    seconds = {name: [cost.seconds] for name, cost in found.items()}
    compare(f"`tree`, a generated mesh of {file.stat().st_size / 1e6:.0f} MB", seconds, "tree", "assimp", 3)
    print(f"| the same, peak memory | {ours.megabytes:.0f} MiB | assimp {theirs.megabytes:.0f} MiB "
          f"| {theirs.megabytes / ours.megabytes:.2f}× | 1× | |")


def make_readers(daekit: Path, peers: Path, schemas: Path) -> dict[str, Reader]:
    def xerces(file: Path) -> Command:
        with file.open("rb") as text:
            version = "1_4_1" if b"2005/11/COLLADASchema" in text.read(4096) else "1_5"
        stand_ins = Path(__file__).resolve().parents[2] / "schema"
        return [peers / "xerces_validate", stand_ins / "xml.xsd", stand_ins / "mathml.xsd",
                schemas / f"collada_schema_{version}.xsd", file]

    return {
        "validate": lambda file: [daekit, "validate", file],
        "tree": lambda file: [daekit, "tree", file],
        "Xerces": xerces,
        "opencolladavalidator": lambda file: ["opencolladavalidator", file],
        "collada-dom": lambda file: [peers / "dom_read", file],
        "assimp": lambda file: [peers / "assimp_read", file],
        "bytes": lambda file: ["cat", file],
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/reading/run", description="Times daekit beside other readers.")
    parser.add_argument("robots", nargs="?", type=Path, help="a folder of .dae or .zae files (default: generate some)")
    parser.add_argument("--meshes", type=Path, action="append", help="a folder of small files (default: generate some)")
    parser.add_argument("--character", type=Path, help="an animated file (default: generate one)")
    parser.add_argument("--runs", type=int, default=7, help="runs of each command; the median counts")
    parser.add_argument("--quick", action="store_true", help="leave out the 300 MB mesh and the scaling")
    parser.add_argument("--daekit", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--peers", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--schemas", type=Path, default=Path("/usr/lib/opencollada"), help="the official XSDs")
    options = parser.parse_args()
    readers = make_readers(options.daekit, options.peers, options.schemas)

    def only(*names: str) -> dict[str, Reader]:
        return {name: readers[name] for name in (*names, "bytes")}

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        robots = (collect(options.robots, scratch) if options.robots else
                  [generate.mesh(scratch / f"robot-{n}.dae", 4000 << n) for n in range(7)])
        meshes = ([file for given in options.meshes for file in collect(given, scratch)] if options.meshes else
                  [generate.mesh(scratch / f"mesh-{n}.dae", 250 << n, "1.4.1", faulty=True) for n in range(7)])
        if not robots or not meshes:
            parser.error("a folder holds no .dae or .zae file")
        library.compare(options.peers / "library", robots, meshes, scratch, options.runs)
        print("\n| The program | daekit | Peer | Speed-up | Target | Reading the bytes |\n|---|---|---|---|---|---|")
        compare_robots(readers, robots, options.runs)
        seconds = time_each(only("assimp"), meshes, options.runs)
        seconds["together"] = [costs([[options.daekit, "validate", "--loadable", *meshes]], options.runs)[0].seconds]
        compare(f"`validate --loadable`, meshes in one process ({describe(meshes)})", seconds, "together", "assimp", 1)
        small = generate.mesh(scratch / "small.dae", 32)
        seconds = time_each(only("validate", "opencolladavalidator"), [small], 15 * options.runs)
        compare(f"`validate`, {small.stat().st_size / 1000:.0f} KB", seconds, "validate", "opencolladavalidator", 0.5)
        for files, extension, target in ((robots, ".dae", 6), (robots, ".obj", 4), (meshes, ".glb", 1.5)):
            compare_converting(options.daekit, files, extension, target, scratch)
        character = options.character or generate.character(scratch / "character.dae")
        compare_converting(options.daekit, [character], ".glb", 2, scratch)
        compare_links(options.daekit, scratch, options.runs)
        if not options.quick:
            compare_huge(readers, generate.mesh(scratch / "huge.dae", 4_000_000))
            growth.compare(options.daekit, scratch)


if __name__ == "__main__":
    main()
