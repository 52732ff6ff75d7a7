#!/usr/bin/env python3
"""Writes the COLLADA 1.5 schema with its errata applied: apply_errata.py IN OUT.

The official schema declares six sampler types and six instance types as empty restrictions of a base
type. By the letter they may then have no children, against the specification's text and Khronos's own
test files. Read as empty extensions, they have their base's content.
"""

import re
import sys
from pathlib import Path

EMPTY_RESTRICTION = re.compile(rb'<xs:restriction( base="(?:fx_sampler_type|instance_with_extra_type)"\s*/>)')
EXPECTED = 12


def main(source: str, target: str) -> None:
    corrected, count = EMPTY_RESTRICTION.subn(rb"<xs:extension\1", Path(source).read_bytes())
    if count != EXPECTED:
        print(f"warning: {source}: corrected {count} types, not {EXPECTED}", file=sys.stderr)
    Path(target).write_bytes(corrected)


if __name__ == "__main__":
    main(*sys.argv[1:])
