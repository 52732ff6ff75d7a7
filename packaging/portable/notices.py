"""Gathers the licence notices of all that a package holds, from where the build took it."""

import json
import os
import re
import tempfile
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import debian
from builders import Library
from fetch import output_of

LINK_MAP = "-Wl,-Map=%.link-map"  # Has GNU ld list the inputs of each binary.


class MissingNotice(Exception):
    """Something would be given out without its notice."""


class Component(NamedTuple):
    name: str
    origin: str  # Its version, and where its source is to be had.
    licence: str  # An SPDX expression.
    notices: Mapping[str, bytes]  # By file name.
    folders: Sequence[Path] = ()  # Where a compiler or linker finds it.


def contents(files: Iterable[Path]) -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in sorted(files)}


def of_library(library: Library, prefix: Path) -> Component:
    origin = f"Debian's {library.pin.package} {library.pin.version}"
    return Component(library.name, origin, library.licence, contents(prefix.glob("notices/*")), [prefix])


def of_installed(name: str, package: str, licence: str, *folders: Path) -> Component:
    """For a Debian package of this system."""
    version = output_of("dpkg-query", "--show", "--showformat", "${Version}", package).decode()
    with tempfile.TemporaryDirectory() as scratch:
        debian.copy_copyright(package, Path("/"), Path(scratch))
        return Component(name, f"Debian's {package} {version}", licence, contents(Path(scratch).iterdir()), folders)


def of_project(root: Path, build: Path) -> list[Component]:
    """daekit, with the schemas and the viewer that a build has put in it."""
    folders = [build, *(root / name for name in ("apps", "include", "packaging", "src"))]
    return [Component("daekit", "This project", "MIT", contents([root / "LICENSE"]), folders),
            of_schemas(build.glob("subprojects/collada-schema/*.xsd")), *of_viewer(root / "apps/viewer")]


def of_npm(app: Path) -> list[Component]:
    """The packages that go into an app's scripts, which are those that it does not only develop with."""
    components = []
    for path, package in json.loads((app / "package-lock.json").read_text())["packages"].items():
        if path and not package.get("dev") and not package.get("optional"):
            name = path.rpartition("node_modules/")[2]
            components.append(Component(name.rpartition("/")[2], f"npm's {name} {package['version']}",
                                        package["license"], contents((app / path).glob("[Ll][Ii][Cc]*")), [app / path]))
    return components


def of_viewer(viewer: Path) -> list[Component]:
    """The npm packages that make its script, and the runtime of its WebAssembly."""
    llvm = output_of("clang++", "-dumpversion").decode().partition(".")[0]
    headers = Path("/usr/include/wasm32-wasi")
    return of_npm(viewer) + [
        of_installed("wasi-libc", "wasi-libc", "MIT AND BSD-2-Clause AND CC0-1.0", headers),
        of_installed("llvm-runtime", f"libc++-{llvm}-dev-wasm32", "Apache-2.0 WITH LLVM-exception",
                     headers / "c++", Path(f"/usr/lib/llvm-{llvm}"))]


def of_schemas(schemas: Iterable[Path]) -> Component:
    """Each of Khronos's schemas has its notice in its first annotation."""
    notices = {}
    for schema in schemas:
        text = ElementTree.parse(schema).findtext("{*}annotation/{*}documentation", "")
        if "Copyright" not in text:
            raise MissingNotice(f"{schema} does not start with a copyright notice.")
        notices[f"{schema.stem}.txt"] = re.sub(r"(?m)^[ \t]+", "", text.strip() + "\n").encode()
    return Component("collada-schemas", "The Khronos Group", "LicenseRef-Khronos-COLLADA-schemas", notices)


def inputs_of(build: Path, ninja: Path) -> set[Path]:
    """Every header that a finished build has read, and every file that it has linked, given LINK_MAP."""
    headers = re.findall(r"^ +(\S.*)$", output_of(ninja, "-C", build, "-t", "deps").decode(), re.M)
    maps = [file for file in build.rglob("*.link-map") if "meson-private" not in file.parts]
    # The second form is wasm-ld's.
    linked = ["".join(names) for file in maps
              for names in re.findall(r"(?m)^LOAD (.*)$|^[ 0-9a-f-]+ (\S+\.a)\(", file.read_text())]
    if not headers or not linked:
        raise MissingNotice(f"There is no record of what went into {build}.")
    return {Path(os.path.realpath(build / name)) for name in {*headers, *linked}}


def check_covered(inputs: Iterable[Path], components: Sequence[Component], exempt: Iterable[Path]) -> None:
    """Raises MissingNotice for an input that is neither a component's nor in an exempt folder."""
    folders = {folder.resolve() for folder in [*exempt, *(f for component in components for f in component.folders)]}
    if strays := sorted(str(file) for file in inputs if folders.isdisjoint(file.parents)):
        raise MissingNotice(f"No notice covers {len(strays)} of the build's inputs:\n  " + "\n  ".join(strays[:20]))


def write(components: Sequence[Component], folder: Path) -> list[str]:
    """Writes the notices and an index, and returns their paths in the folder. Raises MissingNotice if one is empty."""
    files = {}
    index = "This package holds the following. The folder of each has its licence notices.\n"
    for component in sorted(components, key=lambda component: component.name):
        if not component.notices or not all(text.strip() for text in component.notices.values()):
            raise MissingNotice(f"A notice of {component.name} is missing or empty.")
        files.update({f"{component.name}/{name}": text for name, text in component.notices.items()})
        index += f"\n{component.name}\n" + textwrap.indent(f"{component.licence}\n{component.origin}\n", "  ")
    files["README"] = index.encode()
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)
    return sorted(files)


def expression(components: Iterable[Component]) -> str:
    """The SPDX expression of the whole. A component with a choice of licences must name one."""
    return " AND ".join(sorted({term for component in components for term in component.licence.split(" AND ")}))
