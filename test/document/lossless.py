#!/usr/bin/env python3
"""Reads and writes each COLLADA 1.4 file below some folders, and compares the trees: lossless.py DAEKIT REWRITE FOLDER…

A sound file must come back with the same elements, attributes and values, in the same order. A faulty one is repaired
as it is read, so it must come back as 1.4, and the file that `daekit fix` makes of it must come back the same. The
last line counts both kinds.
"""

import re
import subprocess
import sys
import xml.etree.ElementTree as ET
import zipfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal, InvalidOperation
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

NAMESPACE = "http://www.collada.org/2005/11/COLLADASchema"
TRUTH = {"true": "1", "false": "0"}


def same_word(a: str, b: str) -> bool:
    try:
        left, right = Decimal(TRUTH.get(a, a)), Decimal(TRUTH.get(b, b))
        return left == right if "." not in a + b and "e" not in (a + b).lower() else float(left) == float(right)
    except InvalidOperation:
        return False


def same_value(a: str | None, b: str | None) -> bool:
    """Only white space and the spelling of numbers and booleans may differ."""
    left, right = (a or "").split(), (b or "").split()
    return len(left) == len(right) and all(x == y or same_word(x, y) for x, y in zip(left, right))


def text_of(element: ET.Element) -> str:
    """In one spelling for bytes, for times, and for the default of an empty element."""
    name, text = element.tag.rpartition("}")[2], element.text or ""
    if name in ("created", "modified"):
        return re.sub(r"(\.\d*?)0+(?!\d)", lambda seconds: seconds[1].rstrip("."), text).replace("+00:00", "Z")
    return text.upper() if name == "data" else text or ("Y_UP" if name == "up_axis" else "")


def difference(before: ET.Element, after: ET.Element) -> str:
    for old, new in zip_longest(before.iter(), after.iter()):
        if old is None or new is None:
            return "the number of elements differs"
        name = old.tag.rpartition("}")[2]
        if old.tag != new.tag or [child.tag for child in old] != [child.tag for child in new]:
            return f"the children of <{name}> {old.attrib} differ"
        if set(old.attrib) != set(new.attrib) or not all(same_value(old.get(key), new.get(key)) for key in old.attrib):
            return f"<{name}> had {old.attrib}, and has {new.attrib}"
        if not same_value(text_of(old), text_of(new)) or not same_value(old.tail, new.tail):
            return f"<{name}> held {(old.text or '')[:60]!r}, and holds {(new.text or '')[:60]!r}"
    return ""


def run(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def judge(daekit: str, rewrite: str, content: bytes) -> tuple[str, str]:
    """The kind of the file, and what went wrong. The files that it names stay behind, so no path changes."""
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "alone")
        folder.mkdir()
        given, fixed, written = (folder / f"{name}.dae" for name in ("given", "fixed", "written"))
        given.write_bytes(content)
        if not run(rewrite, given, written, "1.5"):
            return "unreadable", ""
        if not run(rewrite, given, written):
            return "faulty", "it is not written"
        is_fixed = run(daekit, "fix", given, fixed)
        kind = "sound" if is_fixed and fixed.read_bytes() == content else "faulty"
        if is_fixed and NAMESPACE not in ET.parse(fixed).getroot().tag:
            return "of 1.5", ""
        if NAMESPACE not in ET.parse(written).getroot().tag:
            return kind, "it is written as 1.5"
        if kind == "faulty":
            given.write_bytes((fixed if is_fixed else written).read_bytes())
            if not run(rewrite, given, written):
                return kind, "it is not written once it is repaired"
        return kind, difference(ET.parse(given).getroot(), ET.parse(written).getroot())


def documents_in(folder: str) -> Iterator[tuple[str, bytes]]:
    for path in sorted(Path(folder).rglob("*")):
        if path.suffix.lower() not in (".dae", ".zae", ".kmz") or not path.is_file():
            continue
        try:
            with zipfile.ZipFile(path) as archive:
                for name in archive.namelist():
                    if name.lower().endswith(".dae"):
                        yield f"{path}/{name}", archive.read(name)
        except zipfile.BadZipFile:
            yield str(path), path.read_bytes()


def main(daekit: str, rewrite: str, *folders: str) -> int:
    documents = {name: content for folder in folders for name, content in documents_in(folder)
                 if NAMESPACE.encode() in content[:8000].replace(b"\0", b"")}
    with ThreadPoolExecutor(2) as pool:
        verdicts = list(pool.map(lambda content: judge(daekit, rewrite, content), documents.values()))
    for path, (_, fault) in zip(documents, verdicts):
        if fault:
            print(f"{path}: {fault}")
    total = Counter(kind for kind, _ in verdicts)
    passed = Counter(kind for kind, fault in verdicts if not fault)
    print(f"Left out: {total['unreadable']} that cannot be read, and {total['of 1.5']} that turn out to be 1.5.")
    print("  ".join(f"{kind} {passed[kind]}/{total[kind]}" for kind in ("sound", "faulty") if total[kind]))
    return int(passed != total or not total["sound"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
