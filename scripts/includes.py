#!/usr/bin/env python3
"""Checks that each source of a Meson build folder includes what it needs: includes.py BUILD

A unity build lets a source lean on the includes of those before it, and a plain build then fails.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from units import find_units, generate_headers


def parses_alone(source: Path, flags: list[str]) -> bool:
    done = subprocess.run(["g++", "-fsyntax-only", *flags, source], capture_output=True, text=True, errors="replace")
    print(done.stderr, end="", flush=True)
    return done.returncode == 0


def main(folder: str) -> int:
    build = Path(folder).resolve()
    generate_headers(build)
    shared = [unit for unit in find_units(build).values() if len(unit.sources) > 1]
    flags = {source: unit.flags for unit in shared for source in unit.sources}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        sound = list(pool.map(parses_alone, flags.keys(), flags.values()))
    print(f"{sum(sound)} of {len(sound)} sources parse alone")
    return 0 if sound and all(sound) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
