"""Gets the tools of a build from conda-forge, and runs them."""

import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Optional

MESON = "meson=1.12.0"


def run(*command: object, environment: Optional[Mapping[str, str]] = None) -> None:
    subprocess.run([str(word) for word in command], env=environment, check=True)


def with_path(prefix: Path, environment: Mapping[str, str]) -> dict[str, str]:
    return {**environment, "PATH": f"{prefix}/bin{os.pathsep}{environment['PATH']}"}


def conda_environment(prefix: Path, packages: Sequence[str]) -> Path:
    """Keeps one that was made here from the same list."""
    stamp, wanted = prefix / "stamp", repr([prefix, packages])
    if not stamp.exists() or stamp.read_text() != wanted:
        shutil.rmtree(prefix, ignore_errors=True)
        run("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel",
            "conda-forge", *packages)
        stamp.write_text(wanted)
    return prefix
