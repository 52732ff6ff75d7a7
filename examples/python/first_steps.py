#!/usr/bin/env python3
"""Validates, loads, converts and edits the examples, and writes in the current folder: first_steps.py EXAMPLES"""

import sys
from pathlib import Path

import daekit


def main(examples: Path) -> None:
    verdict = daekit.validate(examples / "arm.dae")
    print("arm.dae is", verdict)

    daekit.convert(examples / "robots_description/urdf/quadruped.urdf", "robot.zae")
    scene = daekit.load("robot.zae")
    print("robot.zae has", len(scene.links), "links and", len(scene.dofs), "degrees of freedom")
    scene.write("robot.xml", base="free", floor=True)

    document = daekit.read_document(examples / "arm.dae")
    mesh = document.root.library_geometries[0].geometry[0].mesh
    assert mesh and mesh.source[0].float_array
    mesh.source[0].float_array.values[:] *= 2
    document.write("twice.dae")
    files = examples / "arm.dae", Path("twice.dae")
    before, after = (daekit.load(file).links["base"].widgets[0].mesh for file in files)
    print("The base's mesh reached", before.positions.max(), "and now reaches", after.positions.max())


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
