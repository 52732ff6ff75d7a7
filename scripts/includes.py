#!/usr/bin/env python3
"""Checks that each file of a Meson build folder includes what it needs: includes.py CLANG BUILD

A unity build lets a source lean on the includes of those before it, and a plain build then fails.

Nearly all of the time would go on reading the same headers again. So each header is precompiled, and each file starts
from the largest one that it includes. That hides no fault, as every header is checked by itself too.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from units import ROOT, clang_flags, find_units, generate_headers

# A header from outside the project is precompiled if this many files include it.
MIN_USERS = 4

# A path in the project, or the name of a header from outside it.
File = Path | str


class Precompiled(NamedTuple):
    size: int  # With those that it starts from.
    flags: list[str]


NOTHING = Precompiled(0, [])


def leading_includes(path: Path) -> list[File]:
    """Those before any other code, which therefore cannot depend on it."""
    found: list[File] = []
    for line in path.read_text().splitlines():
        if include := re.match(r'#include [<"](.+?)[>"]', line):
            places = [folder / include[1] for folder in (path.parent, ROOT / "src", ROOT / "include", ROOT)]
            found.append(next((place.resolve() for place in places if place.is_file()), include[1]))
        elif not re.match(r"\s*(//|$)|#pragma once", line):
            break
    return found


def include_graph(sources: list[Path]) -> dict[File, list[File]]:
    graph: dict[File, list[File]] = {}
    waiting = list(sources)
    while waiting:
        if (path := waiting.pop()) not in graph:
            graph[path] = leading_includes(path)
            waiting += [header for header in graph[path] if isinstance(header, Path)]
    users = Counter(header for headers in graph.values() for header in headers)
    graph.update({name: [] for name, count in users.items() if isinstance(name, str) and count >= MIN_USERS})
    return {file: [header for header in headers if header in graph] for file, headers in graph.items()}


def count_faulty(graph: dict[File, list[File]], compiler: list[str], scratch: Path) -> int:
    precompiled: dict[File, Precompiled] = {}
    numbers = {file: number for number, file in enumerate(graph)}

    def run(*arguments: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([*compiler, *arguments], capture_output=True, text=True, errors="replace")

    def parses_alone(file: File) -> bool:
        bases = [precompiled[header] for header in graph[file] if header in precompiled]
        base = max(bases, default=NOTHING)
        output = scratch / f"{numbers[file]}.pch"
        if isinstance(file, Path) and file.suffix == ".cpp":
            action = ["-fsyntax-only", *clang_flags(file), str(file)]
        else:
            output.with_suffix(".hpp").write_text(f"#include <{file}>\n")
            action = ["-fpch-instantiate-templates", str(output.with_suffix(".hpp")), "-o", str(output)]
        done = run(*base.flags, *action)
        if done.returncode != 0 and base.flags:
            # Clang can misread a chain of precompiled headers, so only a plain reading finds a file faulty.
            base = NOTHING
            done = run(*action)
        if done.returncode != 0:
            print(f"{file} does not parse alone:\n{done.stderr}", flush=True)
        elif output.exists():
            precompiled[file] = Precompiled(base.size + output.stat().st_size, ["-include-pch", str(output)])
        return done.returncode == 0

    order = TopologicalSorter(graph)
    order.prepare()
    faulty = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        while ready := order.get_ready():
            faulty += list(pool.map(parses_alone, ready)).count(False)
            order.done(*ready)
    return faulty


def main(clang: str, folder: str) -> int:
    build = Path(folder).resolve()
    generate_headers(build)
    shared = [unit for unit in find_units(build).values() if len(unit.sources) > 1]
    # A precompiled header needs the same flags wherever it is used.
    flags = dict.fromkeys(flag for unit in shared for flag in unit.flags)
    graph = include_graph([source for unit in shared for source in unit.sources])
    with tempfile.TemporaryDirectory(dir=build) as scratch:
        faulty = count_faulty(graph, [clang, "-w", "-ferror-limit=5", "-fno-crash-diagnostics", *flags], Path(scratch))
    print(f"{len(graph) - faulty} of {len(graph)} files parse alone")
    return 0 if graph and not faulty else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
