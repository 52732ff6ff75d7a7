"""Usage: assimp_reads_exports.py DAEKIT FILE...

Exports each file with daekit, and checks that assimp finds the same triangles and bounds in the export.
"""
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SKIPPED = 77


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def numbers_after(label: str, text: str) -> list[float]:
    line = re.search(rf"^{label}[\s(]+([^)\n]+)", text, re.MULTILINE)
    if not line:
        raise ValueError(f"assimp prints no '{label}'")
    return [float(word) for word in line.group(1).split()]


def agrees(daekit: str, source: str, exported: str) -> bool:
    tree = json.loads(output_of(daekit, "tree", source, "--format", "json"))
    if tree["up_axis"] != "Z_UP":
        raise ValueError(f"{source} is not Z_UP")
    low, high = tree["summary"]["bounds"]
    # assimp turns a scene so that y is up, and converts it to metres.
    expected = [tree["meter"] * value for value in (low[0], low[2], -high[1], high[0], high[2], -low[1])]

    output_of(daekit, "convert", source, exported)
    info = output_of("assimp", "info", exported, "-ptv")
    triangles = numbers_after("Faces:", info)[0]
    bounds = numbers_after("Minimum point", info) + numbers_after("Maximum point", info)
    print(f"{source}: {triangles:.0f} triangles in {bounds}; expected {tree['summary']['triangles']} in {expected}")
    return triangles == tree["summary"]["triangles"] and all(abs(a - b) < 1e-5 for a, b in zip(bounds, expected))


def main(daekit: str, *sources: str) -> int:
    if not shutil.which("assimp"):
        print("assimp is not installed (Debian: assimp-utils)")
        return SKIPPED
    with tempfile.TemporaryDirectory() as folder:
        verdicts = [agrees(daekit, source, str(Path(folder) / "exported.dae")) for source in sources]
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
