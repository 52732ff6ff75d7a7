#!/usr/bin/env python3
"""Checks every include and namespace against the layers of docs/reference/architecture.md: layers.py [ROOT]"""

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
    "transforms",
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
# The folders of src/mapping, lowest first, in one column for each direction. A folder may use itself and the
# rows before its own.
MAPPING_COLUMNS = (
    ("common", "export"),
    (
        "common",
        "import/common",
        "import/geometry",
        "import/nodes import/rig import/visual",
        "import/physics",
        "import/kinematics",
        "import",
    ),
)
MAPPING_MAY_USE = {
    f"mapping/{folder}": {f"mapping/{used}" for used in " ".join((*rows[:rank], folder)).split()}
    for rows in MAPPING_COLUMNS
    for rank, row in enumerate(rows)
    for folder in row.split()
}
# These may use less than their place allows.
ONLY: dict[str, set[str]] = {
    "transforms": set(),
    "linkage": set(),
    "scene": {"transforms", "linkage"},
    "contact": {"linkage"},
    "formats": {"support", "diagnostics", "io", "xml", "transforms", "linkage", "scene", "contact", "posing"},
}
# Libraries that a layer must do without.
FOREIGN: dict[str, tuple[str, ...]] = {
    "linkage": ("xercesc/", "xsd/", "fmt/"),
    "scene": ("xercesc/", "xsd/", "fmt/"),
    "contact": ("xercesc/", "xsd/", "fmt/"),
    "formats": ("xercesc/", "xsd/"),
}
# Of these layers' private headers, other layers may include only those in this folder.
INTERNAL = {"linkage": "linkage/internal/"}
# Namespaces that any layer may open: the library's own, and those of the generated classes.
SHARED_NAMESPACES = {"daekit", "collada", "xs"}
# A keyword cannot name a namespace.
NAMESPACE_OF_FOLDER = {"export": "exporting"}
NAMESPACE = re.compile(r"^[ \t]*(?:inline )?namespace ([\w:]+)\s*\{", re.MULTILINE)
USING_NAMESPACE = re.compile(r"^[ \t]*using namespace\b", re.MULTILINE)
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])([^>"]+)')


def includes_in(path: Path) -> Iterator[tuple[int, bool, str]]:
    """The line of each include, whether it is in quotes, and its name."""
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if found := INCLUDE.match(line):
            yield number, found[1] == '"', found[2]


def namespaces_in(path: Path) -> set[str]:
    """Each part of the name of each namespace that the file opens."""
    return {part for name in NAMESPACE.findall(path.read_text(encoding="utf-8")) for part in name.split("::")}


def fault_in_layer(layer: str, is_public: bool, quoted: bool, name: str) -> str | None:
    if name.startswith(FOREIGN.get(layer, ())):
        return f"{layer} must do without this library"
    if is_public and quoted:
        return "a public header may include only public headers"
    is_generated = name.endswith(".inc") and "/" not in name
    if not (quoted or name.startswith("daekit/")) or name in ("daekit/api.hpp", "daekit/eigen.hpp") or is_generated:
        return None
    used = name.removeprefix("daekit/").split("/")[0]
    if used not in RANK:
        return "the header is in no layer"
    if used != layer and (RANK[used] > RANK[layer] or used not in ONLY.get(layer, RANK)):
        return f"{layer} may not use {used}"
    return None


def fault_in_reach(source: Path, name: str) -> str | None:
    """Whether `source`, a path below src/, includes a private header past a layer's internal interface."""
    used = name.split("/")[0]
    folder = INTERNAL.get(used)
    if folder and not name.startswith(folder):
        is_interface = source.suffix == ".hpp" and source.is_relative_to(folder)
        if source.parts[0] != used or is_interface:
            return f"the header is private to {used}, which shares only {folder}"
    return None


def mapping_faults(root: Path) -> Iterator[str]:
    for path in sorted((root / "src/mapping").glob("**/*.[ch]pp")):
        folder = path.parent.relative_to(root / "src").as_posix()
        if folder not in MAPPING_MAY_USE:
            yield f"{path}: {folder} has no place among the folders of mapping"
            continue
        for line, _, name in includes_in(path):
            used = name.rpartition("/")[0]
            if name.startswith("mapping/") and used not in MAPPING_MAY_USE[folder]:
                yield f"{path}:{line}: {name}: {folder} may not use {used}"


def namespace_faults(root: Path) -> Iterator[str]:
    """A namespace is named like its folder or one above it. `detail` serves a layer's public headers."""
    public = root / "include/daekit"
    with_detail = {path.parent.name for path in public.glob("*/*.hpp") if "detail" in namespaces_in(path)}
    for top in (root / "src", public):
        for path in sorted(top.glob("*/**/*.[ch]pp")):
            folders = path.relative_to(top).parts[:-1]
            allowed = SHARED_NAMESPACES | ({"detail"} if folders[0] in with_detail else set())
            if top != public:
                allowed |= {NAMESPACE_OF_FOLDER.get(folder, folder) for folder in folders}
            for name in sorted(namespaces_in(path) - allowed):
                rule = "is not public" if top == public else "is not named like a folder that holds the file"
                yield f"{path}: the namespace {name} {rule}"
            if path.suffix == ".hpp" and USING_NAMESPACE.search(path.read_text(encoding="utf-8")):
                yield f"{path}: a header may not have `using namespace`"


def faults_in(root: Path) -> Iterator[str]:
    for top in ("src", "include/daekit"):
        for path in sorted((root / top).glob("*/**/*.[ch]pp")):
            layer = path.relative_to(root / top).parts[0]
            if layer not in RANK and layer != "pch":
                yield f"{path}: {layer} is no layer"
            for line, quoted, name in includes_in(path) if layer in RANK else ():
                fault = fault_in_layer(layer, top != "src", quoted, name)
                if fault := fault or fault_in_reach(path.relative_to(root / top), name):
                    yield f"{path}:{line}: {name}: {fault}"
    for path in sorted(root.glob("apps/*/*.[ch]pp")):
        for line, quoted, name in includes_in(path):
            if name.split("/")[0] in RANK or ".." in name or (quoted and not (path.parent / name).exists()):
                yield f"{path}:{line}: {name}: the program may include only public headers"
    umbrella = root / "include/daekit/daekit.hpp"
    reached = {name for top in umbrella.parent.glob("*.hpp") for _, _, name in includes_in(top)}
    for path in sorted((root / "include/daekit").glob("*/*.hpp")):
        if path.parent.name != "bindings" and str(path.relative_to(root / "include")) not in reached:
            yield f"{umbrella}: it leaves out {path.name}"


def main(root: str = str(Path(__file__).resolve().parent.parent)) -> int:
    faults = [*faults_in(Path(root)), *mapping_faults(Path(root)), *namespace_faults(Path(root))]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
