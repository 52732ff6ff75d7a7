"""The calls that go from file to file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _native
from ._calls import input_of, is_small, run
from ._diagnostics import Diagnostics, Verdict, accept, value_of, verdict_of, warn_of
from ._options import ConvertOptions, FixOptions, Path, Source, ValidateOptions, checked, path_of
from ._profile import compile_profiles
from ._scene import load_quietly

if TYPE_CHECKING:
    from typing_extensions import Unpack


def validate(source: Source, **options: Unpack[ValidateOptions]) -> Verdict:
    """Judges a COLLADA or URDF file, or a recipe, and repairs nothing.

    There is always a verdict: a file that cannot be read is not valid, and an error says why.
    """
    how, given = compile_profiles(checked(options, ValidateOptions)), input_of(source)
    return verdict_of(run(lambda call: _native.validate(call, given, how), how, is_quick=is_small(given)))


def fix(source: Source, output: Path, **options: Unpack[FixOptions]) -> Diagnostics:
    """Writes a COLLADA file, made valid, to `output`, which may be its own path. Returns a finding for each change.

    Raises `Error`, and changes no file, if a fault has no clear repair.
    """
    how, given, path = checked(options, FixOptions), input_of(source), path_of(output)
    return accept(run(lambda call: _native.fix(call, given, path, how), how))[1]


def fix_to_memory(source: Source, name: Path = "fixed.dae", **options: Unpack[FixOptions]) -> dict[str, bytes]:
    """The files that `fix` would put in an empty folder for this name, the main one first. It warns of each change."""
    how, given, path = checked(options, FixOptions), input_of(source), path_of(name)
    return accept(run(lambda call: _native.fix_to_memory(call, given, path, how), how), of_repairs=True)[0]


def fix_diff(source: Source, **options: Unpack[FixOptions]) -> str:
    """What `fix` would change, as a unified diff, which is empty for a sound file. Nothing is written."""
    how, given = checked(options, FixOptions), input_of(source)
    return accept(run(lambda call: _native.fix_to_diff(call, given, how), how))[0]


def convert(source: Source, output: Path, **options: Unpack[ConvertOptions]) -> Diagnostics:
    """Does `load` and then `Scene.write`, with the options of both. Returns the findings of both."""
    how, path = checked(options, ConvertOptions), path_of(output)
    value_of(_native.check_output_format(path))
    scene = load_quietly(source, how)
    found = value_of(scene._write(path, how), scene.diagnostics)[1]
    warn_of(found)
    return found
