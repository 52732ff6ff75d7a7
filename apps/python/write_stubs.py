#!/usr/bin/env python3
"""Writes the stubs of the built-in schemas' classes into the package that has been built: write_stubs.py PACKAGE"""

import importlib
import sys
from pathlib import Path


def main(package: str) -> None:
    sys.path.insert(0, str(Path(package).resolve().parent))
    stubs, schemas, msim = (importlib.import_module(f"daekit.{name}") for name in ("_stubs", "_schema", "msim"))
    for name, schema in ("collada", schemas.collada_schema()), ("msim", msim.profile._schema):
        Path(package, f"{name}.pyi").write_text(stubs.stubs_of(schema), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
