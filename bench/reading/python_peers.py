"""Times the Python package beside pycollada, trimesh and the C++ library. `run --python` sets them up."""

import argparse
import gc
import logging
import statistics
import tempfile
import timeit
import warnings
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import collada
import library
import trimesh
from measure import collect
from timing import describe, duration

import daekit


def arrays_of(file: Path) -> object:
    links = daekit.load(file).links
    return [(widget.mesh.positions, widget.mesh.triangles) for link in links for widget in link.widgets]


def read_with_pycollada(file: Path) -> Any:
    return collada.Collada(str(file), ignore=[collada.DaeError])


def arrays_by_pycollada(file: Path) -> object:
    geometries = read_with_pycollada(file).scene.objects("geometry")
    parts = [part for geometry in geometries for part in geometry.primitives()]
    parts = [part.triangleset() if hasattr(part, "triangleset") else part for part in parts]
    return [(part.vertex, part.vertex_index) for part in parts]


READERS: dict[str, Callable[[Path], object]] = {
    "load": daekit.load,
    "arrays": arrays_of,
    "alone": lambda file: daekit.load(file, threads=1),
    "document": lambda file: daekit.read_document(file).root,
    "pycollada": read_with_pycollada,
    "pycollada's scene": arrays_by_pycollada,
    "trimesh": lambda file: trimesh.load(file, process=False),
}


def time_in_a_row(reader: Callable[[Path], object], file: Path) -> float:
    """The median of three, as the C++ driver takes it. No reader pays for another's garbage."""
    gc.collect()
    return statistics.median(timeit.repeat(lambda: reader(file), gc.enable, number=1, repeat=3))


def time_file(file: Path, driver: Path, scratch: Path, runs: int) -> dict[str, float]:
    """The median wall time of each reader that can read it. They take turns, after one run that is not timed."""
    seconds: dict[str, list[float]] = {"C++": []}
    for name, reader in READERS.items():
        try:
            reader(file)
            seconds[name] = []
        except Exception as failure:
            print(f"<!-- {name} fails on {file.name}: {type(failure).__name__} -->")
    for _ in range(runs):
        for name in filter(seconds.__contains__, READERS):
            seconds[name].append(time_in_a_row(READERS[name], file))
        seconds["C++"] += library.measure(driver, [file], scratch, 3, only="load-scene")[1]["load-scene"]
    return {name: statistics.median(times) for name, times in seconds.items()}


def compare(files: list[Path], driver: Path, scratch: Path, runs: int) -> None:
    times: dict[str, dict[Path, float]] = defaultdict(dict)
    for file in files:
        for name, seconds in time_file(file, driver, scratch, runs).items():
            times[name][file] = seconds
    for work, ours, peer, target in (
        ("`load`", "load", "C++", 0.9),
        ("`load`, and each mesh's arrays", "arrays", "pycollada's scene", 5),
        ("the same", "arrays", "trimesh", 5),
        ("`load`", "load", "pycollada", 5),
        ("`load`, one thread", "alone", "pycollada", 5),
        ("`read_document`, and its `root`", "document", "pycollada", 5),
    ):
        both = [file for file in times[peer] if file in times[ours]]
        mine, theirs = (sum(times[name][file] for file in both) for name in (ours, peer))
        cells = f"{work} ({describe(both)})", duration(mine), f"{peer} {duration(theirs)}"
        print(f"| {' | '.join(cells)} | {theirs / mine:.2f}× | {target:g}× |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/reading/run --python", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="each has .dae or .zae files, and gets rows of its own")
    parser.add_argument("--runs", type=int, default=3, help="runs of each reader; the median counts")
    parser.add_argument("--peers", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    warnings.showwarning = lambda *_: None
    logging.disable()
    print(f"pycollada {collada.__version__}, trimesh {trimesh.__version__}\n")
    print("| Python | daekit | Peer | Speed-up | Target |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for folder in arguments.folders:
            compare(collect(folder, Path(scratch)), arguments.peers / "library", Path(scratch), arguments.runs)


if __name__ == "__main__":
    main()
