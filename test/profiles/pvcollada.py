#!/usr/bin/env python3
"""Binds PVCollada's schemas, and gets and sets every extra of its examples: pvcollada.py BUILD COMPILER...

They are not part of daekit. DAEKIT_PVCOLLADA names a folder with the two schemas and the .pvc2 files, and
without it the test is skipped.
"""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SKIPPED = 77
PROFILES = {
    "pv": ("PVCollada-2.0", "pvcollada_schema_2.0"),
    "pvsyst": ("PVCollada-2.0-PVsyst", "pvcollada_2.0_pvsyst_schema_1.0"),
}
NAME_IN = """
inline daekit::ExtraName name_in(const std::string& profile, const std::string& element) {
  return profile == pv::extra_name(element).profile ? pv::extra_name(element) : pvsyst::extra_name(element);
}
"""


def main(build: str, *compiler: str) -> int:
    if not (folder := os.environ.get("DAEKIT_PVCOLLADA")):
        print("skipped: DAEKIT_PVCOLLADA names no folder with PVCollada's schemas and examples")
        return SKIPPED
    with tempfile.TemporaryDirectory() as scratch:
        for namespace, (profile, stem) in PROFILES.items():
            options = ["--namespace", namespace, "--profile", profile, "--output-dir", scratch]
            subprocess.run([f"{build}/packaging/daekit-bindgen", *options, f"{folder}/{stem}.xsd"], check=True)
        program = Path(scratch, "round_trip.cpp")
        includes = "".join(f'#include "{stem}.cpp"\n' for _, stem in PROFILES.values())
        program.write_text(includes + NAME_IN + Path(__file__).with_name("round_trip.cpp.in").read_text())
        flags = subprocess.check_output(
            ["pkg-config", "--cflags", "--libs", f"{build}/meson-uninstalled/daekit-document-uninstalled.pc"], text=True
        )
        folders = [f"-I{path}" for path in (scratch, ROOT, ROOT / "include", ROOT / "src", f"{build}/generated")]
        command = [*compiler, "-std=c++20", "-w", *folders, str(program), *shlex.split(flags)]
        subprocess.run([*command, "-o", f"{scratch}/round_trip"], check=True)
        examples = sorted(Path(folder).glob("*.pvc2"))
        return subprocess.run([f"{scratch}/round_trip", *examples]).returncode if examples else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
