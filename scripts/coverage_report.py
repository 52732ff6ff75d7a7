"""Sums up what scripts/coverage has counted: coverage_report.py LLVM-COV BUILD"""

import json
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from units import ROOT

FOLDERS = [ROOT / name for name in ("apps", "include", "packaging", "src")]


def programs(build: Path) -> list[str]:
    """The arguments that name all that the tests may have run."""
    targets = json.loads(subprocess.check_output(["meson", "introspect", "--targets", build]))
    files = [file for target in targets if target["type"] in ("executable", "shared module")
             for file in target["filename"]]
    return [f"-object={file}" for file in files if Path(file).exists()]


def part_of(source: Path) -> str:
    """A public header counts with its layer."""
    folders = source.relative_to(ROOT).parent.parts
    return "/".join(["src", *folders[2:3]] if folders[0] == "include" else folders[:2])


def shares(counts: Counter[str]) -> str:
    """Rounded down."""
    return ", ".join(f"{1000 * counts['covered ' + kind] // max(counts[kind], 1) / 10}% of {kind}"
                     for kind in ("lines", "branches"))


def main(llvm_cov: str, build: Path) -> None:
    inputs = [f"-instr-profile={build / 'counts.profdata'}", *programs(build), "-sources", *map(str, FOLDERS)]
    subprocess.run([llvm_cov, "show", "-show-branches=count", "-show-instantiations=false",
                    f"-output-dir={build / 'lines'}", *inputs], check=True)
    files = json.loads(subprocess.check_output([llvm_cov, "export", "-summary-only", *inputs]))["data"][0]["files"]
    parts: dict[str, Counter[str]] = defaultdict(Counter)
    for file in files:
        counts = parts[part_of(Path(file["filename"]))]
        for kind in ("lines", "branches"):
            summary = file["summary"][kind]
            counts.update({kind: summary["count"], "covered " + kind: summary["covered"]})

    sources = {path for folder in FOLDERS for path in folder.rglob("*.cpp") if "node_modules" not in path.parts}
    for source in sorted(sources - {Path(file["filename"]) for file in files}):
        print(f"{source.relative_to(ROOT)} has no code in this build, so all its lines count as missed.")
        parts[part_of(source)]["lines"] += len(source.read_text().splitlines())
    for name, counts in sorted(parts.items()):
        print(f"{name:18} {counts['lines']:6} lines  {shares(counts)}")
    print(shares(sum(parts.values(), Counter())))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
