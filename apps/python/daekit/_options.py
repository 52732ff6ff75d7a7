"""The keyword arguments of the calls. Each is named after the command's option, and has its default."""

from __future__ import annotations

import difflib
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, TypedDict

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from ._profile import Profile

Path = str | os.PathLike[str]
Source = Path | bytes | bytearray | memoryview | BinaryIO
Progress = Callable[[str, float], object]


class CallOptions(TypedDict, total=False):
    threads: int
    """How many to use; by default one for each core."""
    progress: Progress | None
    """Is told a stage and how much of it is done, from 0 to 1. An exception from it stops the call."""


class ReadOptions(CallOptions, total=False):
    strict: bool
    """Refuse a faulty file, and repair nothing."""
    confine: bool
    """Allow only the file's own folder and `search_paths`."""
    search_paths: Iterable[Path]
    """Allow these folders too, and look for images and packages in them."""
    package_paths: Iterable[Path]
    """Where to find ROS packages; by default in `ROS_PACKAGE_PATH` and `AMENT_PREFIX_PATH`."""
    max_bytes: int
    max_depth: int


class Judging(TypedDict, total=False):
    schema_only: bool
    pedantic: bool
    """Use the 1.5 schema by the letter, without its errata."""
    loadable: bool
    """Fail only on what loading cannot repair."""
    werror: bool
    ignore: Iterable[str]
    """The codes to leave out."""
    profiles: Iterable[Profile[Any]] | Mapping[str, Path]
    """The schemas of extras to check: profiles, or XSD files by the names of theirs."""


class JudgeOptions(Judging, CallOptions, total=False):
    pass


class ValidateOptions(Judging, ReadOptions, total=False):
    pass


class FixOptions(ReadOptions, total=False):
    upgrade: bool
    """Write COLLADA 1.5."""
    reformat: bool
    """Indent afresh, where the default changes only the text of the faults."""


class RecipeOptions(ReadOptions, total=False):
    recipe: str
    """Which of a file's recipes to take; by default the first."""
    inputs: Mapping[str, str | float | Sequence[float]]
    seed: int


class Colours(TypedDict, total=False):
    colours: Literal["srgb", "linear"]
    """What the colours in COLLADA files are; by default the numbers are kept."""


class Choosing(Colours, total=False):
    root: str
    """The sidref of a node, to load in place of the whole scene."""
    load_from: Literal["auto", "scene", "kinematics", "physics"]
    geometry: bool
    keep_going: bool
    """Leave out what cannot be loaded, with a warning."""
    non_rigid: Literal["bake", "identity"]
    transparency: Literal["auto", "spec", "inverted"]
    max_links: int


class MapOptions(Choosing, CallOptions, total=False):
    pass


class LoadOptions(Choosing, RecipeOptions, total=False):
    animations: Iterable[Path]
    """Files whose clips are added."""
    close: Iterable[tuple[str, str] | tuple[str, str, str]]
    """Closures to add: two links, and a joint type if it is not spherical."""
    gravity: ArrayLike


class Version(TypedDict, total=False):
    collada: Literal["1.4", "1.5"]
    """The version of a `.dae` or `.zae`; by default that of the input, or else 1.4."""


class VersionOptions(Version, CallOptions, total=False):
    pass


class Writing(Version, total=False):
    up_axis: Literal["keep", "x", "y", "z"]
    flatten: bool
    title: str
    kinematics: bool
    base: Literal["fixed", "free"]
    floor: bool
    actuators: Literal["position", "motor", "none"]
    passive: Iterable[str]
    gains: float | tuple[float, float] | Mapping[str, float | tuple[float, float]]
    """kp, or kp and kv: for all position actuators, or by joint, where "" stands for the others."""


class WriteOptions(Writing, Colours, CallOptions, total=False):
    pass


class ConvertOptions(LoadOptions, Writing, total=False):
    pass


class SolveOptions(CallOptions, total=False):
    reach: Mapping[str, ArrayLike]
    """Places in the world, by `LINK` or `LINK:SUBFRAME`: x, y, z, and perhaps qw, qx, qy, qz."""
    settle: bool
    """Let the joints that are not held come to rest under gravity and springs."""
    restarts: int


class PoseOptions(SolveOptions, total=False):
    solve: bool
    """Hold the joints that are set, and move the others to shut all loops."""
    clip: str
    time: float
    """Start from the pose at this many seconds into `clip`, which by default is the first."""


class SweepOptions(SolveOptions, total=False):
    track: str | Iterable[str]
    """The frames whose poses to record, each `LINK` or `LINK:SUBFRAME`."""
    hold: Mapping[str, ArrayLike]
    """Values at which to hold other joints."""
    efforts: bool


def path_of(path: Path | bytes) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("a path cannot have a null character")
    return encoded


def paths_of(paths: Iterable[Path]) -> list[bytes]:
    return [path_of(paths)] if isinstance(paths, (str, os.PathLike)) else [path_of(path) for path in paths]


def suggestion(word: str, words: Iterable[str]) -> str:
    return "".join(f"Did you mean {close}?" for close in difflib.get_close_matches(word, list(words), 1))


def as_typed(value: Any) -> str:
    """A recipe's input as a person would type it."""
    return value if isinstance(value, str) else ", ".join(map(str, value)) if hasattr(value, "__iter__") else str(value)


def checked(options: Mapping[str, Any], kind: type) -> dict[str, Any]:
    """The options in the form that the library takes. Raises TypeError for one that `kind` does not have."""
    known = kind.__annotations__
    for name in options:
        if name not in known:
            raise TypeError(f"unexpected keyword argument {name!r}. {suggestion(name, known)}".rstrip())
    own = {name: value for name, value in options.items() if value is not None}
    if "package_paths" in known and "package_paths" not in own and not own.get("confine"):
        lists = (os.environ.get(name, "") for name in ("ROS_PACKAGE_PATH", "AMENT_PREFIX_PATH"))
        own["package_paths"] = filter(None, os.pathsep.join(lists).split(os.pathsep))
    for name in own.keys() & {"search_paths", "package_paths", "animations"}:
        own[name] = paths_of(own[name])
    if "inputs" in own:
        own["inputs"] = {name: as_typed(value) for name, value in own["inputs"].items()}
    if "gains" in own and not isinstance(own["gains"], Mapping):
        own["gains"] = {"": own["gains"]}
    return own
