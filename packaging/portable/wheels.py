"""Builds manylinux wheels with conda-forge's tools: wheels.py CACHE OUTPUT"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from email import message_from_bytes
from pathlib import Path

import builders
import debian
import notices
from conda import MESON, conda_environment, run, with_path
from fetch import output_of
from libraries import LIBRARIES
from notices import Component

ROOT = Path(__file__).resolve().parents[2]
PLATFORM = "manylinux_2_28_x86_64"
TRIPLET = "x86_64-conda-linux-gnu"
GCC = "14.4.0"
PYBIND11 = "3.1.0"
COMPILER = [f"gxx_impl_linux-64={GCC}", "binutils_impl_linux-64=2.46.1", "sysroot_linux-64=2.28"]
WHEEL_TOOLS = ["python=3.11", "auditwheel=6.6.0", "patchelf=0.19.2", "wheel=0.48.0"]
BUILD_TOOLS = [MESON, "meson-python=0.20.0", f"pybind11={PYBIND11}", "pip"]
PYTHONS = {"3.11": ["python=3.11", "numpy=2.4"], "3.15": ["python=3.15", "python_abi=3.15=*_cp315", "numpy=2.5"]}
MOST_BYTES = 25_000_000


def toolchain(tools: Path) -> builders.Toolchain:
    flags = ["-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-fdata-sections", "-fstack-protector-strong",
             f"-ffile-prefix-map={ROOT}=."]
    cc, cxx, ar = (f"{tools}/bin/{TRIPLET}-{name}" for name in ("gcc", "g++", "ar"))
    return builders.Toolchain(cc, cxx, ar, flags)


def build_environment(tools: Path, prefixes: Sequence[Path]) -> dict[str, str]:
    environment = toolchain(tools).environment(prefixes)
    # conda-forge's GCC would give every binary a run path into its own prefix.
    specs = tools / "no-run-path.specs"
    specs.write_text(re.sub(r"%\{!static:-rpath [^}]*\}", "", (tools / f"lib/gcc/{TRIPLET}/{GCC}/specs").read_text()))
    # manylinux allows no libstdc++ that is new enough. libgcc stays the system's: a process has one unwinder.
    environment["LDFLAGS"] += f" -specs={specs} -static-libstdc++ -Wl,--gc-sections,-z,relro,-z,now,-z,noexecstack -s"
    environment["LDFLAGS"] += f" {notices.LINK_MAP}"
    # With a C++ runtime of its own, the module must not share pybind11's state with other modules.
    environment["CXXFLAGS"] += """ '-DPYBIND11_STDLIB="_daekit_libstdcpp"'"""
    return environment


def components_of(build: Path, tools: Path, python: Path, prefixes: Sequence[Path]) -> list[Component]:
    """All that a finished build has put in its binaries."""
    gcc_licences = [tools / "share/licenses/gcc/RUNTIME.LIBRARY.EXCEPTION", debian.COMMON_LICENCES / "GPL-3"]
    (packages,) = {folder.resolve() for folder in python.glob("lib/python3*/site-packages")}
    components = [
        *notices.of_project(ROOT, build),
        Component("gcc-runtime", f"conda-forge's GCC {GCC}", "GPL-3.0-or-later WITH GCC-exception-3.1",
                  notices.contents(gcc_licences), [tools / "lib/gcc"]),
        Component("pybind11", f"conda-forge's pybind11 {PYBIND11}", "BSD-3-Clause",
                  notices.contents(packages.glob("pybind11-*.dist-info/licenses/*")),
                  [packages / "pybind11", python / "include/pybind11"]),
        *map(notices.of_library, LIBRARIES, prefixes)]
    # The C library and Python are the user's own.
    exempt = [tools / TRIPLET / "sysroot", *python.glob("include/python3*")]
    notices.check_covered(notices.inputs_of(build, python / "bin/ninja"), components, exempt)
    return components


def add_notices(dist_info: Path, components: Sequence[Component]) -> None:
    """As PEP 639 has them. pyproject.toml cannot say this, as the files come from the build."""
    for own in dist_info.glob("LICENSE*"):
        own.unlink()
    shutil.rmtree(dist_info / "licenses", ignore_errors=True)
    files = notices.write(components, dist_info / "licenses")
    metadata = dist_info / "METADATA"
    head, _, description = metadata.read_text("utf-8").partition("\n\n")
    kept = re.sub(r"(?m)^(?:Metadata-Version|License[\w-]*):.*\n(?:[ \t].*\n)*", "", head + "\n")
    added = [f"License-Expression: {notices.expression(components)}", *(f"License-File: {name}" for name in files)]
    metadata.write_text("\n".join(["Metadata-Version: 2.4", kept.rstrip(), *added, "", description]), "utf-8")


def exports_of(binary: bytes) -> list[str]:
    with tempfile.NamedTemporaryFile() as file:
        file.write(binary)
        file.flush()
        return str(output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", file.name).decode()).split()


def faults_of(wheel: Path, private_paths: Sequence[Path]) -> Iterator[str]:
    if wheel.stat().st_size > MOST_BYTES:
        yield f"it has {wheel.stat().st_size} bytes, over {MOST_BYTES}"
    with zipfile.ZipFile(wheel) as archive:
        files = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
    (dist_info,) = (name.removesuffix("/METADATA") for name in files if name.endswith(".dist-info/METADATA"))
    program = dist_info.removesuffix("dist-info") + "data/scripts/daekit"
    if not files.get(program, b"").startswith(b"\x7fELF"):
        yield "it lacks the native program"
    for name in message_from_bytes(files[f"{dist_info}/METADATA"]).get_all("License-File", ["README"]):
        if not files.get(f"{dist_info}/licenses/{name}"):
            yield f"it lacks the notice {name}"
    for name, content in files.items():
        is_module = re.fullmatch(r"daekit/_native\.[\w-]+\.so", name)
        is_python = re.fullmatch(r"daekit/.*\.(py|pyi|typed|xsd)", name)
        if not (is_module or is_python or name == program or name.startswith(f"{dist_info}/")):
            yield f"{name} does not belong in it"
        if is_module and (exports := exports_of(content)) != ["PyInit__native"]:
            yield f"{name} exports {len(exports)} symbols: {' '.join(exports[:10])}"
        yield from (f"{name} holds the path {path}" for path in private_paths if os.fsencode(f"{path}/") in content)


def only(folder: Path, pattern: str) -> Path:
    (found,) = folder.glob(pattern)
    return found


def build_wheel(python: Path, tools: Path, prefixes: Sequence[Path], work: Path) -> Path:
    """Every Python is built in the same folder, so that ccache has all but the module for the second."""
    shutil.rmtree(work, ignore_errors=True)
    run(python / "bin/python", "-m", "pip", "wheel", "--verbose", "--no-index", "--no-deps", "--no-build-isolation",
        f"--wheel-dir={work}/built", f"-Cbuild-dir={work}/build", "-Csetup-args=-Db_pie=true", ROOT,
        environment=with_path(python, build_environment(tools, prefixes)))
    run(tools / "bin/wheel", "unpack", "--dest", work / "unpacked", only(work, "built/*.whl"))
    add_notices(only(work, "unpacked/*/*.dist-info"), components_of(work / "build", tools, python, prefixes))
    run(tools / "bin/wheel", "pack", "--dest-dir", work, only(work, "unpacked/*"))
    run(tools / "bin/auditwheel", "repair", "--plat", PLATFORM, "--only-plat", "--wheel-dir", work / "audited",
        only(work, "*.whl"), environment=with_path(tools, os.environ))
    return only(work, "audited/*.whl")


def main(cache: Path, output: Path) -> None:
    # Another checkout then finds this one's objects.
    os.environ.update(CCACHE_BASEDIR=str(ROOT), CCACHE_COMPILERCHECK="string:" + " ".join(COMPILER))
    output.mkdir(exist_ok=True)
    for old in output.glob("daekit-*.whl"):
        old.unlink()
    tools = conda_environment(cache / "tools", COMPILER + WHEEL_TOOLS)
    prefixes = builders.build(LIBRARIES, toolchain(tools), cache / "libraries", cache / "downloads")
    for version, packages in PYTHONS.items():
        python = conda_environment(cache / f"python{version}", packages + BUILD_TOOLS)
        wheel = build_wheel(python, tools, prefixes, cache / "wheel")
        if faults := list(faults_of(wheel, [ROOT, cache])):
            sys.exit(f"{wheel} is not fit to give out:\n  " + "\n  ".join(faults))
        shutil.copyfile(wheel, output / wheel.name)
        print(f"Wrote {output / wheel.name}, {wheel.stat().st_size / 1e6:.1f} MB", flush=True)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])) if len(sys.argv) == 3 else sys.exit(__doc__)
    except (OSError, subprocess.CalledProcessError, notices.MissingNotice) as failure:
        sys.exit(str(failure))
