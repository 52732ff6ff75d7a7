#!/usr/bin/env python3
"""Keeps the examples in the comments of the public headers true.

header_examples.py HEADERS          fails, naming them, if entry points have no example
header_examples.py HEADERS OUTPUT   writes all examples as one C++ source, for the build to compile

An example is a run of `///` lines that are indented by four spaces. An entry point is an exported, inline or template
function of the namespace daekit, or a class. Declarations with no blank line between them share their examples, and
one of those must call each function.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

EXAMPLE = re.compile(r"(?:^ *///     .*\n)+", re.MULTILINE)
TEMPLATE_ARGUMENTS = re.compile(r"<[^<>\n]*>")
FUNCTION = re.compile(r"(?:^template\s|^inline |DAEKIT_API )[^(){};=]*?(operator\W+?|\w+)\(", re.MULTILINE)
CLASS = re.compile(r"^class (?:DAEKIT_API |\[\[nodiscard\]\] )?(\w+)[^;\n]*\{", re.MULTILINE)


def code_of(text: str) -> str:
    return re.sub(r"//.*", "", text)


def outer_paragraphs(header: str) -> list[str]:
    """The text of the outermost namespace, without the bodies in it, split at blank lines."""
    kept = ""
    depth = 0
    for line in header.splitlines(keepends=True):
        if depth == 1:
            kept += line
        depth += code_of(line).count("{") - code_of(line).count("}")
    return kept.split("\n\n")


def lacking_examples(header: str) -> Iterator[str]:
    for paragraph in outer_paragraphs(header):
        examples = "".join(EXAMPLE.findall(paragraph))
        code = code_of(paragraph)
        while TEMPLATE_ARGUMENTS.search(code):
            code = TEMPLATE_ARGUMENTS.sub("", code)
        if not examples:
            yield from CLASS.findall(code)
        for name in FUNCTION.findall(code):
            call = re.escape(name.removeprefix("operator") + " ") if name.startswith("operator") else rf"\b{name}[(<]"
            if name != "to_string" and not re.search(call, examples):
                yield name


def as_source(headers: dict[Path, str]) -> str:
    """One function for each example. The compiler reports a fault at its place in the header."""
    functions: list[str] = []
    for path, header in headers.items():
        for example in EXAMPLE.finditer(header):
            line = header.count("\n", 0, example.start()) + 1
            body = re.sub(r"^( *)///", r"\1   ", example[0], flags=re.MULTILINE)
            functions.append(f'void example_{len(functions)}() {{\n#line {line} "{path.as_posix()}"\n{body}}}\n')
    return f'#include "header_examples_prelude.hpp"\n\nnamespace examples {{\n{"".join(functions)}}}\n'


def main(folder: Path, output: Path | None = None) -> int:
    # But for order.hpp, the bindings are the plumbing of the generated code.
    plumbing = set(folder.glob("bindings/*.hpp")) - {folder / "bindings/order.hpp"}
    paths = sorted(set(folder.rglob("*.hpp")) - plumbing)
    headers = {path: path.read_text(encoding="utf-8") for path in paths}
    if not headers:
        sys.exit(f"{folder} holds no headers")
    if output is not None:
        source = as_source(headers)
        # A file that keeps its date is not compiled again.
        if not output.exists() or output.read_text(encoding="utf-8") != source:
            output.write_text(source, encoding="utf-8")
        return 0
    lacking = [(path, name) for path, header in headers.items() for name in lacking_examples(header)]
    for path, name in lacking:
        print(f"{path}: {name} has no example", file=sys.stderr)
    return 1 if lacking else 0


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(main(*map(Path, sys.argv[1:])))
