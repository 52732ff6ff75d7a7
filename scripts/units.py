"""The hand-written C++ of a Meson build folder, by target, with the flags that it is read with."""

import json
import re
import shlex
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("apps", "bench", "examples", "include", "src", "test")
# Pinocchio is not in Debian, and its templates alone would take longer than all of daekit.
LEFT_OUT = {ROOT / "bench/kinematics/peer.cpp"}
# Clang can read dtl 1.20 only if it passes over the templates that are not used; see src/support/meson.build.
USES_DTL = ROOT / "src/support/unified_diff.cpp"


@dataclass
class Unit:
    flags: list[str]
    sources: list[Path] = field(default_factory=list)


def hand_written() -> set[Path]:
    return {path for folder in FOLDERS for path in (ROOT / folder).rglob("*.cpp")} - LEFT_OUT


def parsing_flags(command: str, build: Path) -> list[str]:
    """The flags that decide what a file means, with headers from outside the sources as system headers."""
    flags = []
    for word in shlex.split(command.replace("-isystem ", "-isystem")):
        if folder := re.fullmatch(r"(-I|-isystem)(.+)", word):
            path = (build / folder[2]).resolve()
            is_ours = path.is_relative_to(ROOT) and not path.is_relative_to(build)
            flags.append(f"{'-I' if is_ours else '-isystem'}{path}")
        elif word.startswith(("-D", "-std=", "-pthread")):
            flags.append(word)
    return flags


def clang_flags(*sources: Path | str) -> list[str]:
    """What Clang needs for these, beyond the flags of a build with any compiler."""
    return ["-fdelayed-template-parsing"] if USES_DTL in sources else []


def find_units(build: Path) -> dict[str, Unit]:
    ours = hand_written()
    units: dict[str, Unit] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = (build / entry["file"]).resolve()
        sources = [source]
        if re.search(r"-unity\d+\.cpp$", source.name):
            sources = [Path(name).resolve() for name in re.findall(r"#include *<(.+)>", source.read_text())]
        if own := [path for path in sources if path in ours]:
            target = entry["output"].split(".p/")[0]
            units.setdefault(target, Unit(parsing_flags(entry["command"], build))).sources += own
    peers = subprocess.check_output(["pkg-config", "--cflags", "assimp", "collada-dom"], text=True)
    stray_flags = [*units["apps/daekit"].flags, f"-I{ROOT}", f"-I{ROOT}/src", *parsing_flags(peers, build)]
    for stray in ours.difference(*(unit.sources for unit in units.values())):
        units[str(stray.relative_to(ROOT))] = Unit(stray_flags, [stray])
    return units


def generate_headers(build: Path) -> None:
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "targets", "all"], text=True)
    headers = re.findall(r"^(\S+\.(?:hpp|hxx|h|inc)): CUSTOM_COMMAND", listing, re.M)
    subprocess.run(["ninja", "-C", str(build), *headers], check=True, stdout=subprocess.DEVNULL)
