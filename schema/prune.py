#!/usr/bin/env python3
"""Makes a smaller schema that is quicker to load: prune.py IN OUT.xsd OUT.inc ELEMENT...

Each ELEMENT loses its type, and what no element needs any more is removed. OUT.inc lists, as C strings in
sorted order, the elements that OUT.xsd judges differently from IN. For a document that has none of them, and
no xsi:type, the two schemas agree.
"""

import sys
from pathlib import Path
from xml.dom.minidom import Element, parse

Key = tuple[str, str]


def children(element: Element) -> list[Element]:
    return [child for child in element.childNodes if isinstance(child, Element)]


def remove(parent: Element, parts: list[Element]) -> None:
    for part in parts:
        parent.childNodes.remove(part)


def key_of(definition: Element) -> Key:
    kind = str(definition.localName)
    return ("type" if kind.endswith("Type") else kind, definition.getAttribute("name"))


def references(definition: Element) -> set[Key]:
    found: set[Key] = set()
    for part in [definition, *definition.getElementsByTagName("*")]:
        found.add((str(part.localName), part.getAttribute("ref")))
        found.add(("element", part.getAttribute("substitutionGroup")))
        for attribute in ("type", "base", "itemType", "memberTypes"):
            found.update(("type", name) for name in part.getAttribute(attribute).split())
    return found


def main(source: str, target: str, listing: str, *opaque: str) -> None:
    document = parse(source)
    schema = next(child for child in document.childNodes if isinstance(child, Element))
    for element in schema.getElementsByTagName("xs:element"):
        if element.getAttribute("name") in opaque:
            remove(element, children(element))
            if element.hasAttribute("type"):
                element.removeAttribute("type")

    definitions = {key_of(child): child for child in children(schema) if child.hasAttribute("name")}
    pending = [("element", "COLLADA")]
    pending += [key for key, definition in definitions.items() if definition.hasAttribute("substitutionGroup")]
    needed: set[Key] = set()
    while pending:
        key = pending.pop()
        if key in definitions and key not in needed:
            needed.add(key)
            pending.extend(references(definitions[key]))

    unneeded = definitions.keys() - needed
    remove(schema, [definitions[key] for key in unneeded])
    Path(target).write_bytes(document.toxml("utf-8"))
    differing = {*opaque, *(name for kind, name in unneeded if kind == "element")}
    Path(listing).write_text("".join(f'"{name}",\n' for name in sorted(differing)))


if __name__ == "__main__":
    main(*sys.argv[1:])
