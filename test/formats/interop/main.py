"""Runs the checks on each file, and ends with the line `N passed, N failed`. Start it through `run`."""

from __future__ import annotations

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from meshes import check_glb, check_mesh
from closures import write_closures
from collada_outputs import check_convert, check_rewrite, write_models
from gltf_inputs import check_lights, check_way_back, write_character
from kinematics import check_kinematics, write_painted
from mjcf import check_mjcf
from page import check_page
from simulation import SCENARIOS
from subject import ROOT, Mismatch, Subject
from urdf import check_urdf

CHECKS = {
    "glb": check_glb,
    "gltf": check_way_back,
    "mesh": check_mesh,
    "urdf": check_urdf,
    "mjcf": check_mjcf,
    "kinematics": check_kinematics,
    "page": check_page,
    "collada": check_convert,
    "rewrite": check_rewrite,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("daekit")
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--only", default=",".join(CHECKS), help="checks to run (default: %(default)s)")
    options = parser.parse_intermixed_args()
    daekit = str(Path(shutil.which(options.daekit) or options.daekit).absolute())
    checks = CHECKS | SCENARIOS | {"lights": check_lights}
    passed = failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        paths = options.files or sorted([*ROOT.glob("examples/*.dae"), *ROOT.glob("examples/**/*.urdf")])
        cases = [(name, path) for path in paths for name in options.only.split(",")]
        if not options.files:  # The examples are COLLADA 1.5, which `write_document` keeps.
            models = write_models(Path(scratch))
            cases = [(name, path) for name, path in cases if name != "rewrite"]
            cases += [("collada", path) for path in models if "collada" in options.only]
            cases += [("rewrite", models[0])] if "rewrite" in options.only else []
        if not options.files and "mjcf" in options.only:
            cases += [("mjcf", path) for path in write_closures(Path(scratch))]
            cases += [(name, Path("in MuJoCo")) for name in SCENARIOS]
        if not options.files and "gltf" in options.only:
            cases += [("gltf", write_character(Path(scratch))), ("lights", Path("in three.js"))]
        if not options.files:
            painted = write_painted(Path(scratch))
            cases += [(name, painted) for name in ("kinematics", "collada") if name in options.only]
        for name, path in cases:
            print(name, path.name, flush=True)
            try:
                checks[name](Subject(daekit, path, Path(tempfile.mkdtemp(dir=scratch))))
                passed += 1
            except (Mismatch, ValueError) as error:  # MuJoCo and Pinocchio refuse a file with ValueError.
                print(f"FAILED {name} {path}: {error}", flush=True)
                failed += 1
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
