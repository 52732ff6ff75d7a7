#!/usr/bin/env python3
"""Runs clang-tidy on the hand-written C++ of a Meson build folder: tidy.py BUILD [PART OF A TARGET'S NAME]...

Each target is read as one translation unit, as nearly all of the time goes on the headers. A source that is
in no target is read by itself, with the flags of the program and of the benchmarks' peers.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from units import ROOT, Unit, find_units, generate_headers


def tidy(name: str, unit: Unit, build: Path) -> bool:
    whole = build / "tidy" / (name.replace("/", "-") + ".cpp")
    whole.parent.mkdir(exist_ok=True)
    whole.write_text("".join(f'#include "{path}"  // NOLINT(bugprone-suspicious-include)\n' for path in unit.sources))
    command = ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", "--header-filter=.*", str(whole)]
    done = subprocess.run([*command, "--", *unit.flags], capture_output=True, text=True, errors="replace")
    print(f"clang-tidy {name}: " + ("clean" if done.returncode == 0 else f"\n{done.stdout}{done.stderr}"), flush=True)
    return done.returncode == 0


def main(folder: str, *only: str) -> int:
    build = Path(folder).resolve()
    generate_headers(build)
    units = {name: unit for name, unit in find_units(build).items() if not only or any(part in name for part in only)}
    largest_first = sorted(units, key=lambda name: -sum(path.stat().st_size for path in units[name].sources))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda name: tidy(name, units[name], build), largest_first))
    return 0 if clean and all(clean) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
