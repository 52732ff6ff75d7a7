"""Builds the npm package and the page with conda-forge's Emscripten: web.py CACHE OUTPUT"""

import gzip
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import builders
import notices
from conda import MESON, conda_environment, run
from fetch import output_of
from libraries import WEBASSEMBLY_LIBRARIES

ROOT = Path(__file__).resolve().parents[2]
EMSCRIPTEN = "4.0.9"
TOOLS = [f"emscripten={EMSCRIPTEN}", "clang=21.1.8", "python=3.13", MESON]
OPTIONS = ["-Dunity=on", "-Db_pch=false", "-Db_staticpic=false", "-Dviewer=enabled", "-Dscripts=enabled",
           *(f"-D{part}=disabled" for part in ("contacts", "python", "quick_start", "serve", "tests"))]
FEATURES = ["bulk-memory", "exception-handling", "multivalue", "nontrapping-float-to-int", "reference-types"]
MOST_COMPRESSED_BYTES = 5 << 20


def emscripten_in(tools: Path) -> Path:
    return tools / f"lib/emscripten-{EMSCRIPTEN}"


def toolchain(tools: Path) -> builders.Toolchain:
    emscripten = emscripten_in(tools)
    cmake_file = tools / "toolchain.cmake"
    # CMake is to find the earlier libraries, which lie outside Emscripten's root.
    cmake_file.write_text(f'include("{emscripten}/cmake/Modules/Platform/Emscripten.cmake")\n'
                          "list(APPEND CMAKE_FIND_ROOT_PATH /)\n")
    variables = {"CMAKE_TOOLCHAIN_FILE": str(cmake_file), "CMAKE_C_COMPILER_LAUNCHER": "ccache",
                 "CMAKE_CXX_COMPILER_LAUNCHER": "ccache", "EMSDK_PYTHON": str(tools / "bin/python3")}
    cc, cxx, ar = (str(emscripten / name) for name in ("emcc", "em++", "emar"))
    return builders.Toolchain(cc, cxx, ar, ["-fwasm-exceptions", f"-ffile-prefix-map={ROOT}=."], variables)


def build_program(tools: Path, prefixes: Sequence[Path], build: Path) -> None:
    """Leaves daekit.wasm, and Emscripten's script for it, in build/apps/web."""
    chain = toolchain(tools)
    environment = chain.environment(prefixes)
    # The first is for std::stop_token, and the second for libxsd.
    environment["CXXFLAGS"] += " -fexperimental-library -D_LIBCPP_ENABLE_CXX17_REMOVED_AUTO_PTR"
    # conda-forge's Binaryen is too old for its Emscripten, which would call it for a link above -O1.
    environment["LDFLAGS"] += " -fwasm-exceptions -O1"
    cross_file = tools / "cross.ini"
    cross_file.write_text(
        f"[binaries]\ncpp = ['ccache', '{chain.cxx}']\nar = '{chain.ar}'\npkg-config = 'pkg-config'\n"
        f"exe_wrapper = '{tools}/bin/node'\n"
        "[host_machine]\nsystem = 'emscripten'\ncpu_family = 'wasm32'\ncpu = 'wasm32'\nendian = 'little'\n")
    for name in ("CC", "CXX", "AR"):  # Meson would take them for this machine's.
        del environment[name]
    shutil.rmtree(build, ignore_errors=True)
    run(tools / "bin/meson", "setup", build, ROOT, f"--cross-file={cross_file}", *OPTIONS, environment=environment)
    run("ninja", "-C", build, "apps/web/daekit.js", environment=environment)


def components_of(build: Path, tools: Path, prefixes: Sequence[Path]) -> list[notices.Component]:
    emscripten = emscripten_in(tools)
    runtime = {name: f"system/lib/{name}/LICENSE.TXT" for name in ("compiler-rt", "libcxx", "libcxxabi", "libunwind")}
    runtime.update(LICENSE="LICENSE", musl="system/lib/libc/musl/COPYRIGHT")
    texts = {name: (emscripten / path).read_bytes() for name, path in runtime.items()}
    components = [
        *notices.of_project(ROOT, build),
        notices.Component("emscripten", f"conda-forge's Emscripten {EMSCRIPTEN}",
                          "MIT AND Apache-2.0 WITH LLVM-exception", texts, [emscripten, tools / "lib/clang"]),
        *notices.of_npm(ROOT / "apps/web"),
        *map(notices.of_library, WEBASSEMBLY_LIBRARIES, prefixes)]
    notices.check_covered(notices.inputs_of(build, Path("ninja")), components, [])
    return components


def gzipped(content: bytes) -> bytes:
    """This is 4% smaller than zlib's best."""
    return subprocess.run(["libdeflate-gzip", "-12"], input=content, stdout=subprocess.PIPE, check=True).stdout


def shrink(tools: Path, linked: Path, program: Path) -> None:
    """Gives the folder `program` what apps/web/build.js takes."""
    program.mkdir(parents=True)
    shutil.copy(linked / "daekit.js", program)
    run(tools / "bin/wasm-opt", "-Os", "--zero-filled-memory", *(f"--enable-{name}" for name in FEATURES),
        linked / "daekit.wasm", "-o", program / "daekit.wasm")
    (program / "daekit.wasm.gz").write_bytes(gzipped((program / "daekit.wasm").read_bytes()))


def faults_of(files: Mapping[str, bytes], compressed: int, private_paths: Sequence[Path]) -> Iterator[str]:
    if compressed > MOST_COMPRESSED_BYTES:
        yield f"it has {compressed} bytes compressed, over {MOST_COMPRESSED_BYTES}"
    for name, content in files.items():
        yield from (f"{name} holds the path {path}" for path in private_paths if os.fsencode(f"{path}/") in content)


def assemble(components: Sequence[notices.Component], staged: Path, output: Path) -> None:
    npm, web = staged / "npm", staged / "web"
    run("node", ROOT / "apps/web/build.js", staged / "program", staged, notices.expression(components))
    names = notices.write(components, npm / "licenses")
    (web / "licenses.txt").write_bytes(
        b"".join(f"\n==== {name}\n\n".encode() + (npm / "licenses" / name).read_bytes() for name in names))
    archive = staged / output_of("npm", "pack", "--silent", "--pack-destination", staged, npm).decode().strip()
    tar = gzip.decompress(archive.read_bytes())
    archive.write_bytes(gzipped(tar))
    page = {file.name: file.read_bytes() for file in web.iterdir()}
    for files, size, made in (({archive.name: tar}, archive.stat().st_size, archive),
                              (page, sum(len(gzip.compress(content)) for content in page.values()), web)):
        if faults := list(faults_of(files, size, [ROOT, staged.parent])):
            sys.exit(f"{made} is not fit to give out:\n  " + "\n  ".join(faults))
        print(f"{output / made.name} has {size / 1e6:.2f} MB compressed")
    for old in output.glob("daekit-*.tgz"):
        old.unlink()
    shutil.rmtree(output / web.name, ignore_errors=True)
    shutil.copytree(web, output / web.name)
    shutil.copy(archive, output)


def main(cache: Path, output: Path) -> None:
    os.environ.update(CCACHE_BASEDIR=str(ROOT), CCACHE_COMPILERCHECK="string:" + " ".join(TOOLS))
    tools = conda_environment(cache / "emscripten", TOOLS)
    prefixes = builders.build(WEBASSEMBLY_LIBRARIES, toolchain(tools), cache / "wasm-libraries", cache / "downloads")
    build, staged = cache / "wasm", cache / "staged"
    build_program(tools, prefixes, build)
    shutil.rmtree(staged, ignore_errors=True)
    shrink(tools, build / "apps/web", staged / "program")
    assemble(components_of(build, tools, prefixes), staged, output)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2])) if len(sys.argv) == 3 else sys.exit(__doc__)
    except (OSError, subprocess.CalledProcessError, notices.MissingNotice) as failure:
        sys.exit(str(failure))
