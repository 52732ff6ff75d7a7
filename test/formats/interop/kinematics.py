"""COLLADA kinematics, read back by daekit and posed by three.js's ColladaLoader."""

from __future__ import annotations

import json
import math
import random
from pathlib import Path

import numpy as np
from mjcf import matrix_of
from subject import ROOT, Json, Subject, require, run
from urdf import random_settings, urdf_names

PAINTED = {
    "painted.urdf": """<robot name="painted"><link name="post"/>
  <link name="sign"><visual><geometry><mesh filename="sign.obj"/></geometry></visual></link>
  <joint name="hinge" type="continuous"><parent link="post"/><child link="sign"/></joint>
</robot>""",
    "sign.obj": "mtllib sign.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl paint\nf 1/1 2/2 3/3\n",
    "sign.mtl": "newmtl paint\nmap_Kd paint.ppm\n",
    "paint.ppm": "P6 1 1 255 z00",
}


def write_painted(folder: Path) -> Path:
    """A robot with a texture, which no example has."""
    for name, text in PAINTED.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "painted.urdf"


def poses_by_name(tree: Json) -> dict[str, list[float]]:
    names = urdf_names(tree["links"])
    return {
        names[link["path"]]: [*link["pose"][:3], *map(float, matrix_of(link["pose"][3:]).flat)]
        for link in tree["links"]
    }


def require_poses(found: dict[str, list[float]], tree: Json, tolerance: float) -> None:
    for name, pose in poses_by_name(tree).items():
        require(
            np.allclose(found[name], pose, rtol=0, atol=tolerance / min(tree["meter"], 1)),
            f"{name} is at {found[name]}, not {pose}",
        )


def check_kinematics(subject: Subject) -> None:
    copy = Subject(subject.daekit, subject.convert("robot.dae", "--kinematics"), subject.folder)
    run(subject.daekit, "validate", copy.path)
    loaded = subject.tree()
    for source in ("scene", "kinematics", "physics"):
        tree = copy.tree("--from", source)
        require_poses(poses_by_name(tree), loaded, 1e-6)
        for key in ("shapes", "mass", "area", "closures"):
            require(
                math.isclose(tree["summary"][key], loaded["summary"][key], rel_tol=1e-5),
                f"--from {source}: {key} differs",
            )
        require(
            np.allclose(
                tree["summary"]["bounds"] or 0, loaded["summary"]["bounds"] or 0, rtol=1e-4, atol=1e-5 / loaded["meter"]
            ),
            f"--from {source}: the bounds differ",
        )
        require(
            source == "physics" or tree["summary"]["freedoms"] == loaded["summary"]["freedoms"],
            f"--from {source}: the freedoms differ",
        )

    # three.js poses one axis on each node, and knows no formulas.
    simple = loaded | {"joints": [joint for joint in loaded["joints"] if len(joint["q"]) == 1]}
    posed = subject.tree("--no-geometry", *random_settings(simple, random.Random(2)))
    names = urdf_names(posed["joints"])
    values = {
        names[joint["path"]]: math.degrees(joint["q"][0]) if joint["type"] == "revolute" else joint["q"][0]
        for joint in posed["joints"]
        if len(joint["q"]) == 1 and joint["kind"] == "tree" and joint["lock"] == [None]
    }
    if values:
        shown = json.loads(run("node", ROOT / "apps/viewer/test/pose-collada.js", copy.path, json.dumps(values)))
        require_poses(shown["poses"], posed, 1e-5)
        require(all((copy.folder / url).is_file() for url in shown["images"]), f"three.js asks for {shown['images']}")
        require(shown["images"] or "<texture" not in copy.path.read_text("utf-8"), "three.js shows no texture")
