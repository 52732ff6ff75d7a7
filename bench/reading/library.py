"""Times daekit's library beside assimp's, inside one process, with the driver library.cpp."""

import subprocess
from collections import defaultdict
from pathlib import Path

from timing import Command, describe, duration

Seconds = dict[str, list[float]]  # By task, for each file.


def measure(driver: Path, files: list[Path], scratch: Path, runs: int, only: str = "all") -> tuple[Seconds, Seconds]:
    """CPU time, and wall time."""
    cpu: Seconds = defaultdict(list)
    wall: Seconds = defaultdict(list)
    command: Command = [driver, only, str(runs), scratch / "written.dae", *files]
    for line in subprocess.check_output(command, text=True).splitlines():
        task, cpu_seconds, wall_seconds = line.split()
        cpu[task].append(float(cpu_seconds))
        wall[task].append(float(wall_seconds))
    return cpu, wall


def row(work: str, ours: float, peer: str, theirs: float, target: float) -> None:
    print(f"| {work} | {duration(ours)} | {peer} {duration(theirs)} | {theirs / ours:.2f}× | {target:g}× |", flush=True)


def compare(driver: Path, robots: list[Path], meshes: list[Path], scratch: Path, runs: int) -> None:
    print("| The library | daekit | Peer | Speed-up | Target |\n|---|---|---|---|---|")
    cpu, wall = measure(driver, robots, scratch, runs)
    alone = "`load_file`, one thread, CPU time"
    row(f"{alone} ({describe(robots)})", sum(cpu["load-alone"]), "assimp", sum(cpu["assimp"]), 1.25)
    ours, theirs, file = max(zip(cpu["load-alone"], cpu["assimp"], robots), key=lambda one: one[0] / one[1])
    row(f"the same, where daekit is furthest behind ({file.name})", ours, "assimp", theirs, 0.6)
    ours, theirs, file = max(zip(cpu["load-alone"], cpu["assimp"], robots), key=lambda one: one[1] / one[0])
    row(f"the same, where it is furthest ahead ({file.name})", ours, "assimp", theirs, 1.25)
    row("`load_file`, wall time", sum(wall["load"]), "assimp", sum(wall["assimp"]), 1.75)
    row("`write_document`, CPU time", sum(cpu["write"]), "`read_document`", sum(cpu["read"]), 1)
    cpu, _ = measure(driver, meshes, scratch, runs)
    row(f"{alone}, meshes ({describe(meshes)})", sum(cpu["load-alone"]), "assimp", sum(cpu["assimp"]), 1.25)
