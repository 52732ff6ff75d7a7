#!/usr/bin/env python3
"""Takes each robot of a ROS package to MuJoCo, and steps it there: ros_to_mujoco.py PACKAGE OUTPUT [fixed|free]"""

import sys
from pathlib import Path

import mujoco

import daekit


def simulate(file: Path, seconds: float) -> float:
    """Holds the pose that the model was written in. Returns the farthest that a body has moved, in metres."""
    model = mujoco.MjModel.from_xml_path(str(file))
    data = mujoco.MjData(model)
    if model.nkey:
        mujoco.mj_resetDataKeyframe(model, data, 0)
    mujoco.mj_forward(model, data)
    start = data.xpos.copy()
    mujoco.mj_step(model, data, round(seconds / model.opt.timestep))
    if data.warning.number.any():
        raise RuntimeError(f"MuJoCo found {file} unstable")
    return float(((data.xpos - start) ** 2).sum(axis=1).max() ** 0.5)


def main(package: str, output: str, base: str = "fixed") -> None:
    robots = sorted(Path(package).rglob("*.urdf"))
    if not robots or base not in ("fixed", "free"):
        sys.exit(__doc__ if robots else f"{package} has no .urdf file")
    Path(output).mkdir(parents=True, exist_ok=True)
    for urdf in robots:
        scene = daekit.load(urdf)
        file = Path(output, urdf.stem + ".xml")
        scene.write(file, base="free" if base == "free" else "fixed", floor=base == "free")
        print(f"{file}: {len(scene.dofs)} DoF; after 2 s no body has moved more than {simulate(file, 2):.3f} m")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else sys.exit(__doc__)
