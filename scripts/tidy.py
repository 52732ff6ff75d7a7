#!/usr/bin/env python3
"""Lints the hand-written C++ of a Meson build folder: tidy.py CLANG-TIDY BUILD [PART OF A TARGET'S NAME]...

Each target is read as one translation unit, as nearly all of the time goes on the headers. A source that is
in no target is read by itself, with the flags of the program and of the benchmarks' peers.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from units import ROOT, Unit, clang_flags, find_units, generate_headers

# readability-redundant-member-init also flags a member's default `{}`, which spares a designated initialiser from
# naming it. This query is that check for constructors alone. It is not in .clang-tidy, which older versions read too.
CUSTOM_CHECKS = """
CustomChecks:
  - Name: redundant-member-init
    Query: >-
      match cxxConstructorDecl(forEachConstructorInitializer(cxxCtorInitializer(isWritten(),
      withInitializer(ignoringImplicit(cxxConstructExpr(argumentCountIs(0),
      hasDeclaration(cxxConstructorDecl(anyOf(isUserProvided(), ofClass(isInStdNamespace()))))).bind("call"))))))
    Diagnostic:
      - {BindName: call, Message: this initialiser is redundant, Level: Warning}
"""


def tidy(program: str, name: str, unit: Unit, build: Path) -> bool:
    whole = build / "tidy" / (name.replace("/", "-") + ".cpp")
    whole.parent.mkdir(exist_ok=True)
    whole.write_text("".join(f'#include "{path}"  // NOLINT(bugprone-suspicious-include)\n' for path in unit.sources))
    command = [program, "--quiet", "--config=" + (ROOT / ".clang-tidy").read_text() + CUSTOM_CHECKS, str(whole)]
    command += ["--experimental-custom-checks", "--checks=custom-*", "--header-filter=.*"]
    command += ["--", *unit.flags, *clang_flags(*unit.sources)]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    print(f"clang-tidy {name}: " + ("clean" if done.returncode == 0 else f"\n{done.stdout}{done.stderr}"), flush=True)
    return done.returncode == 0


def main(program: str, folder: str, *only: str) -> int:
    build = Path(folder).resolve()
    generate_headers(build)
    units = {name: unit for name, unit in find_units(build).items() if not only or any(part in name for part in only)}
    largest_first = sorted(units, key=lambda name: -sum(path.stat().st_size for path in units[name].sources))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda name: tidy(program, name, units[name], build), largest_first))
    return 0 if clean and all(clean) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
