"""Builds libraries as static archives with a given toolchain, each into a prefix of its own."""

import hashlib
import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import debian


class Toolchain(NamedTuple):
    cc: str
    cxx: str
    ar: str
    flags: Sequence[str]  # For every compilation.
    variables: Mapping[str, str] = {}  # What else its environment needs.

    def environment(self, prefixes: Sequence[Path]) -> dict[str, str]:
        """Makes Meson and CMake compile through ccache, and find these libraries in place of the system's."""
        flags = " ".join([*self.flags, *(f"-isystem {prefix}/include" for prefix in prefixes)])
        return {
            **os.environ,
            "CC": f"ccache {self.cc}", "CXX": f"ccache {self.cxx}", "AR": self.ar,
            "CPPFLAGS": "", "CFLAGS": flags, "CXXFLAGS": flags,
            "LDFLAGS": " ".join(f"-L{prefix}/lib" for prefix in prefixes),
            "PKG_CONFIG_PATH": "",
            "PKG_CONFIG_LIBDIR": os.pathsep.join(f"{prefix}/lib/pkgconfig" for prefix in prefixes),
            "CMAKE_PREFIX_PATH": os.pathsep.join(map(str, prefixes)),
            **self.variables,
        }


class Job(NamedTuple):
    """The build of one library. It may write in its source folder."""

    source: Path
    prefix: Path
    environment: Mapping[str, str]

    def run(self, *command: object) -> None:
        done = subprocess.run([str(word) for word in command], cwd=self.source, env=self.environment,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
        if done.returncode != 0:
            raise OSError(f"{command[0]} failed in {self.source}:\n{done.stdout[-8000:]}")

    def files(self, patterns: str) -> list[Path]:
        """Each of the words must match."""
        matches = {pattern: sorted(self.source.glob(pattern)) for pattern in patterns.split()}
        if missing := [pattern for pattern, files in matches.items() if not files]:
            raise OSError(f"{self.source} has no {' '.join(missing)}")
        return [file for files in matches.values() for file in files]

    def copy(self, patterns: str, folder: str) -> None:
        target = self.prefix / folder
        target.mkdir(parents=True, exist_ok=True)
        for file in self.files(patterns):
            if file.is_dir():
                shutil.copytree(file, target / file.name)
            else:
                shutil.copyfile(file, target / file.name)


@dataclass(frozen=True)
class Copy:
    patterns: str
    folder: str = "include"

    def __call__(self, job: Job) -> None:
        job.copy(self.patterns, self.folder)


@dataclass(frozen=True)
class Archive:
    """Compiles sources that need no configuring into libNAME.a."""

    name: str
    patterns: str
    flags: str = ""
    compiler: str = "CC"

    def __call__(self, job: Job) -> None:
        command = " ".join([job.environment[self.compiler], job.environment["CFLAGS"], "-O2 -DNDEBUG", self.flags])
        sources = job.files(self.patterns)
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(lambda source: job.run(*command.split(), "-c", source, "-o", f"{source}.o"), sources))
        (job.prefix / "lib").mkdir(parents=True, exist_ok=True)
        job.run(job.environment["AR"], "qcsD", job.prefix / f"lib/lib{self.name}.a", *(f"{file}.o" for file in sources))


@dataclass(frozen=True)
class CMake:
    """Builds one target, and installs what one folder's CMakeLists.txt lists."""

    target: str
    definitions: str
    folder: str = "."

    def __call__(self, job: Job) -> None:
        definitions = ["CMAKE_BUILD_TYPE=Release", "CMAKE_C_FLAGS_RELEASE=-O2 -DNDEBUG",
                       "CMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG -w", "BUILD_SHARED_LIBS=OFF", "BUILD_TESTING=OFF",
                       f"CMAKE_INSTALL_PREFIX={job.prefix}", "CMAKE_INSTALL_LIBDIR=lib",
                       f"CMAKE_AR={job.environment['AR']}", *self.definitions.split()]
        job.run("cmake", "-G", "Ninja", "-B", "built", *(f"-D{definition}" for definition in definitions))
        job.run("cmake", "--build", "built", "--target", self.target)
        job.run("cmake", "--install", Path("built", self.folder))


@dataclass(frozen=True)
class Autotools:
    """Runs `configure` and `make install`."""

    options: str

    def __call__(self, job: Job) -> None:
        job.run("./configure", f"--prefix={job.prefix}", "--disable-shared", "--disable-dependency-tracking",
                f"CFLAGS={job.environment['CFLAGS']} -O2", *self.options.split())
        job.run("make", f"-j{len(os.sched_getaffinity(0))}", "install")


@dataclass(frozen=True)
class PkgConfig:
    """Writes NAME.pc. Its `libs` name all that a static link needs, of this library and of earlier ones."""

    name: str
    libs: str = ""
    cflags: str = ""

    def __call__(self, job: Job) -> None:
        file = job.prefix / f"lib/pkgconfig/{self.name}.pc"
        file.parent.mkdir(parents=True, exist_ok=True)
        earlier = job.environment["LDFLAGS"]
        file.write_text(f"prefix={job.prefix}\nName: {self.name}\nDescription:\nVersion: 0\n"
                        f"Libs: -L${{prefix}}/lib {earlier} {self.libs}\nCflags: {self.cflags}\n")


class Library(NamedTuple):
    name: str
    licence: str  # An SPDX expression.
    pin: debian.Pin
    notices: str  # Files of a source package. A binary package has Debian's.
    steps: Sequence[Callable[[Job], None]]  # Each raises OSError if it fails.


def build_one(library: Library, job: Job, downloads: Path) -> None:
    for folder in (job.source, job.prefix):
        shutil.rmtree(folder, ignore_errors=True)
    debian.unpack(library.pin, downloads, job.source)
    if library.pin.is_source:
        job.copy(library.notices, "notices")
    else:
        debian.copy_copyright(library.pin.package, job.source, job.prefix / "notices")
    for step in library.steps:
        step(job)
    shutil.rmtree(job.source)


def build(libraries: Iterable[Library], toolchain: Toolchain, folder: Path, downloads: Path) -> list[Path]:
    """Returns the prefixes, folder/NAME, whose `notices` hold the licences. A library may use those before it.

    What was built with the same toolchain, by the same scripts, is kept.
    """
    scripts = [Path(__file__).with_name(name).read_text() for name in ("builders.py", "debian.py", "libraries.py")]
    stamp = hashlib.sha256(repr([toolchain, folder, scripts]).encode()).hexdigest()
    folder.mkdir(parents=True, exist_ok=True)
    prefixes: list[Path] = []
    for library in libraries:
        prefix = folder / library.name
        stamp_file = prefix / "stamp"
        if not stamp_file.exists() or stamp_file.read_text() != stamp:
            started = time.monotonic()
            job = Job(folder / f"{library.name}.source", prefix, toolchain.environment(prefixes))
            build_one(library, job, downloads)
            stamp_file.write_text(stamp)
            print(f"Built {library.name} {library.pin.version} in {time.monotonic() - started:.0f} s", flush=True)
        prefixes.append(prefix)
    return prefixes
