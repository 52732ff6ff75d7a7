#!/usr/bin/env python3
"""Runs mypy and stubtest on the importable package, on a profile's module, and on programs that use them."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import daekit

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PACKAGE = Path(daekit.__file__).parent
# Before 1.7, mypy has to be told of typed keyword arguments.
CONFIGURATION = "[mypy]\nstrict = True\n{}[mypy-mujoco]\nignore_missing_imports = True\n"


def main() -> int:
    from mypy.version import __version__

    is_old = tuple(map(int, __version__.split(".")[:2])) < (1, 7)
    with TemporaryDirectory() as folder:
        Path(folder, "mypy.ini").write_text(CONFIGURATION.format("enable_incomplete_feature = Unpack\n" * is_old))
        daekit.Profile("Stage", ROOT / "test/profiles/stage.xsd").write_module(Path(folder, "stage.py"))
        path = os.pathsep.join([str(PACKAGE.parent), folder])
        programs = [HERE / "typed_program.py", *ROOT.glob("examples/python/*.py"), PACKAGE, "stage.pyi"]
        modules = ["daekit._native", "daekit.collada", "daekit.msim", "stage"]
        failures = 0
        for command in ["mypy", *programs], ["mypy.stubtest", "--mypy-config-file", "mypy.ini", *modules]:
            environment = {**os.environ, "MYPYPATH": path, "PYTHONPATH": path}
            failures += subprocess.run([sys.executable, "-B", "-m", *command], cwd=folder, env=environment).returncode
        return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
