#!/usr/bin/env python3
"""Checks the direction of every include against the table in docs/architecture.md: layers.py [ROOT]"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# Lowest first. A layer may use those in its own row and in the rows before it.
ROWS = (
    "support",
    "diagnostics",
    "io",
    "xml",
    "schema",
    "semantics",
    "rules",
    "repair versions",
    "bindings",
    "document",
    "linkage",
    "scene",
    "contact",
    "posing",
    "conditioning",
    "mapping",
    "formats",
    "pipeline",
    "script",
    "behaviour",
    "recipe",
    "lods",
    "live",
)
RANK = {layer: rank for rank, row in enumerate(ROWS) for layer in row.split()}
# These may use less than their place allows.
ONLY: dict[str, set[str]] = {
    "linkage": set(),
    "scene": {"linkage"},
    "contact": {"linkage"},
    "formats": {"support", "diagnostics", "io", "xml", "linkage", "scene", "contact", "posing"},
}
# Libraries that a layer must do without.
FOREIGN: dict[str, tuple[str, ...]] = {
    "linkage": ("xercesc/", "xsd/", "fmt/"),
    "scene": ("xercesc/", "xsd/", "fmt/"),
    "contact": ("xercesc/", "xsd/", "fmt/"),
    "formats": ("xercesc/", "xsd/"),
}
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')


def includes_in(path: Path) -> Iterator[tuple[int, bool, str]]:
    """The line of each include, whether it is in quotes, and its name."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if found := INCLUDE.match(line):
            yield number, found[1] == '"', found[2]


def fault_in_layer(layer: str, is_public: bool, quoted: bool, name: str) -> str | None:
    if name.startswith(FOREIGN.get(layer, ())):
        return f"{layer} must do without this library"
    if is_public and quoted:
        return "a public header may include only public headers"
    is_generated = name.endswith(".inc") and "/" not in name
    if not (quoted or name.startswith("daekit/")) or name == "daekit/api.hpp" or is_generated:
        return None
    used = name.removeprefix("daekit/").split("/")[0]
    if used not in RANK:
        return "the header is in no layer"
    if used != layer and (RANK[used] > RANK[layer] or used not in ONLY.get(layer, RANK)):
        return f"{layer} may not use {used}"
    return None


def faults_in(root: Path) -> Iterator[str]:
    for top in ("src", "include/daekit"):
        for path in sorted((root / top).glob("*/**/*.[ch]pp")):
            layer = path.relative_to(root / top).parts[0]
            if layer not in RANK and layer != "pch":
                yield f"{path}: {layer} is no layer"
            for line, quoted, name in includes_in(path) if layer in RANK else ():
                if fault := fault_in_layer(layer, top != "src", quoted, name):
                    yield f"{path}:{line}: {name}: {fault}"
    for path in sorted(root.glob("apps/*/*.[ch]pp")):
        for line, quoted, name in includes_in(path):
            if name.split("/")[0] in RANK or ".." in name or (quoted and not (path.parent / name).exists()):
                yield f"{path}:{line}: {name}: the program may include only public headers"
    umbrella = root / "include/daekit/daekit.hpp"
    reached = {name for _, _, name in includes_in(umbrella)}
    for path in sorted((root / "include/daekit").glob("*/*.hpp")):
        if path.parent.name != "bindings" and str(path.relative_to(root / "include")) not in reached:
            yield f"{umbrella}: it leaves out {path.name}"


def main(root: str = str(Path(__file__).resolve().parent.parent)) -> int:
    faults = list(faults_in(Path(root)))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
