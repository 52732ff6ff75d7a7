#!/usr/bin/env python3
"""Generates C++ bindings for the schema of a <technique profile="...">, on top of daekit's.

NAME.xsd gives NAME.hpp and NAME.cpp. A schema that includes or imports others of your own needs their
bindings too: name them all. Options after -- go to xsdcxx.
"""

import argparse
import re
import sys
from pathlib import Path


def data_folder() -> Path | None:
    """daekit's modules, schemas and options lie beside this script in a build folder, and in share/ once installed."""
    here = Path(__file__).resolve().parent
    return next((folder for folder in (here, here / "@DATA_FROM_BIN@") if (folder / "common.options").is_file()), None)


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="daekit-bindgen", description=__doc__)
    parser.add_argument("schemas", nargs="+", type=Path, metavar="XSD")
    parser.add_argument("--namespace", required=True, help="the C++ namespace of the classes, such as acme::paint")
    parser.add_argument("--profile", help="also define NAMESPACE::extra_name(element) for this profile")
    parser.add_argument("--output-dir", type=Path, default=Path(), metavar="DIR")
    own = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:own])
    if not re.fullmatch(r"[A-Za-z_]\w*(::[A-Za-z_]\w*)*", options.namespace):
        parser.error(f"{options.namespace!r} is not a C++ namespace")
    data = data_folder()
    if not data:
        parser.exit(1, "daekit-bindgen: error: daekit's data files are missing\n")
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(data))
    from profile_bindings import Failure, bindings_for

    try:
        files = bindings_for(options.schemas, options.namespace, options.profile, words[own + 1 :])
        options.output_dir.mkdir(parents=True, exist_ok=True)
        for name, code in files.items():
            (options.output_dir / name).write_text(code, encoding="utf-8")
    except (Failure, OSError) as failure:
        print(f"daekit-bindgen: error: {failure}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
