"""Times the npm package beside the native program on one thread: webassembly.py PROGRAM PACKAGE FOLDER..."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import collect
from timing import costs, describe, duration

RUNS = 5
# Prints the median seconds of a call, once a first one has had the code compiled.
REPEAT = f"""
const {{ run }} = await import(process.argv[1]);
const times = [];
for (let turn = 0; turn <= {RUNS}; turn++) {{
  const start = performance.now();
  await run(process.argv.slice(2));
  times.push((performance.now() - start) / 1000);
}}
console.log(times.slice(1).sort((a, b) => a - b)[{RUNS // 2}]);
"""


def print_row(work: str, words: list[str], program: Path, package: Path) -> None:
    native, command = costs([[program, *words, "-j1"], [package / "command.js", *words]], RUNS)
    if native.status != command.status:
        sys.exit(f"The two end differently: {' '.join(words)}")
    call = float(subprocess.check_output(["node", "--input-type=module", "-e", REPEAT, package / "node.js", *words]))
    cells = [f"{duration(seconds)}, {native.seconds / seconds:.2f}×" for seconds in (command.seconds, call)]
    print(f"| {work} | {duration(native.seconds)} | {' | '.join(cells)} |", flush=True)


def main(program: Path, package: Path, *folders: Path) -> None:
    print("| Work | Native, one thread | The command | A later call of the API |\n|---|---|---|---|")
    for folder in folders:
        with tempfile.TemporaryDirectory() as scratch:
            files = collect(folder, Path(scratch))
            (inputs := Path(scratch, "inputs")).mkdir()
            for number, file in enumerate(files):
                shutil.copyfile(file, inputs / f"{number}.dae")
            print_row(f"`validate` ({describe(files)})", ["validate", str(inputs)], program, package)
            print_row("`convert` them to `.glb`", ["convert", str(inputs), f"--out-dir={scratch}/out", "--to=glb"],
                      program, package)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
