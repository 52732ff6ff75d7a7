"""A profile's XML Schemas as daekit-bindgen needs them: their types, and the children that each may have."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

XSD = "http://www.w3.org/2001/XMLSchema"
START_TAG = re.compile(rb"""<([^\s/>]+)(?:[^"'>]|"[^"]*"|'[^']*')*>""")
COMPOSITORS = ("sequence", "choice", "all")

# A value of each built-in type whose class cannot be read from an empty text.
NUMBERS = "boolean float double decimal integer long int short byte nonNegativeInteger positiveInteger"
NUMBERS += " nonPositiveInteger negativeInteger unsignedLong unsignedInt unsignedShort unsignedByte"
STAND_INS = {
    **dict.fromkeys(NUMBERS.split(), "0"),
    "dateTime": "0001-01-01T00:00:00",
    "date": "0001-01-01",
    "time": "00:00:00",
    "duration": "PT0S",
    "gYear": "0001",
    "gYearMonth": "0001-01",
    "gMonth": "--01",
    "gMonthDay": "--01-01",
    "gDay": "---01",
    "QName": "nil",
}

Name = tuple[str, str]  # A namespace and a local name.


class Failure(Exception):
    """A fault in the user's input or installation."""


@dataclass(eq=False)
class Node:
    """An element of a schema's document. `tag` is empty unless it is one of XML Schema's own."""

    document: Document
    parent: Node | None
    tag: str
    attributes: dict[str, str]
    prefixes: dict[str, str]
    offset: int
    place: str
    children: list[Node] = field(default_factory=list)

    def get(self, attribute: str, default: str = "") -> str:
        return self.attributes.get(attribute, default).strip()

    def says(self, attribute: str) -> bool:
        return self.get(attribute) in ("true", "1")

    def child(self, *tags: str) -> Node | None:
        return next((child for child in self.children if child.tag in tags), None)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            if child.tag not in ("", "annotation"):
                yield from child.walk()

    def reference(self, attribute: str) -> Name:
        prefix, _, local = self.get(attribute).rpartition(":")
        return self.prefixes.get(prefix, ""), local

    @property
    def is_global(self) -> bool:
        return self.parent is self.document.root

    @property
    def name(self) -> Name:
        """As instances know it."""
        form = self.get("form", self.document.root.get("elementFormDefault"))
        return self.document.uri if self.is_global or form == "qualified" else "", self.get("name")

    def start_tag(self) -> re.Match[bytes]:
        match = START_TAG.match(self.document.text, self.offset)
        if not match:
            raise self.refusal(f"an <xs:{self.tag}> that comes from an entity", "Write it out.")
        return match

    def refusal(self, construct: str, hint: str) -> Failure:
        return Failure(f"{self.place}: {construct} is not supported. {hint}")


class Document:
    """One XSD. Changes are made to its text and not to a tree, so that xsdcxx's messages have the user's lines."""

    def __init__(self, path: Path, text: bytes) -> None:
        if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = re.sub(r"""encoding=["']utf-16["']""", "", text.decode("utf-16"), count=1, flags=re.I).encode()
        self.path = path
        self.text = text
        self.root = self.parse()
        if self.root.tag != "schema":
            raise Failure(f"{path} is not an XML Schema")
        self.uri = self.root.get("targetNamespace")

    def parse(self) -> Node:
        parser = expat.ParserCreate(namespace_separator=" ")
        declared: dict[str, str] = {}
        open_nodes: list[Node] = []
        closed: list[Node] = []

        def declare(prefix: str | None, uri: str | None) -> None:
            declared[prefix or ""] = uri or ""

        def start(name: str, attributes: dict[str, str]) -> None:
            parent = open_nodes[-1] if open_nodes else None
            uri, _, tag = name.rpartition(" ")
            prefixes = {**(parent.prefixes if parent else {}), **declared}
            place = f"{self.path}:{parser.CurrentLineNumber}:{parser.CurrentColumnNumber + 1}"
            node = Node(self, parent, tag if uri == XSD else "", attributes, prefixes, parser.CurrentByteIndex, place)
            declared.clear()
            open_nodes.append(node)
            if parent:
                parent.children.append(node)

        parser.StartNamespaceDeclHandler = declare
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda _: closed.append(open_nodes.pop())
        try:
            parser.Parse(self.text, True)
        except (expat.ExpatError, ValueError) as error:
            raise Failure(f"{self.path}: {error}") from error
        return closed[-1]

    def changed(self, tags: dict[Node, bytes]) -> bytes:
        """The text with these in place of the start tags of those nodes."""
        text = self.text
        for node in sorted(tags, key=lambda node: -node.offset):
            text = text[: node.offset] + tags[node] + text[node.start_tag().end() :]
        return text


@dataclass(eq=False)
class Slot:
    """What one member of a class holds: the children of one name, or those of one wildcard."""

    declaration: Node
    is_once: bool  # It is required, and cannot repeat.
    followers: set[Slot] = field(default_factory=set)  # Those whose children may come later.
    takes_turns: bool = True  # No repeated choice holds it.
    is_in_all: bool = False

    @property
    def is_wildcard(self) -> bool:
        return self.declaration.tag == "any"

    @property
    def interleaves(self) -> bool:
        return any(other is not self and self in other.followers for other in self.followers)


class Content:
    """The children that a complex type adds to those of its base, in the order of xsdcxx's members."""

    def __init__(self, schemas: Schemas, particle: Node | None) -> None:
        self.schemas = schemas
        self.slots: list[Slot] = []
        if particle:
            self.add(particle, True, ())
        for middle in self.slots:
            for slot in self.slots:
                if middle in slot.followers:
                    slot.followers |= middle.followers

    def add(self, particle: Node, is_once: bool, groups: tuple[Node, ...]) -> list[Slot]:
        if particle.get("maxOccurs") == "0":
            return []
        repeats = particle.get("maxOccurs", "1") != "1"
        is_once = is_once and not repeats and particle.get("minOccurs", "1") == "1"
        if particle.tag in ("element", "any"):
            return [self.slot_for(self.schemas.declaration_of(particle), is_once)]
        if particle.tag == "group":
            group = self.schemas.find("group", particle, "ref")
            if group in groups:
                raise Failure(f"{particle.place}: the group {group.get('name')} holds itself")
            groups += (group,)
            particle = group.child(*COMPOSITORS) or group
        parts = [child for child in particle.children if child.tag in (*COMPOSITORS, "element", "any", "group")]
        is_choice = particle.tag == "choice" and len(parts) > 1
        slots: list[Slot] = []
        for part in parts:
            later = self.add(part, is_once and not is_choice, groups)
            for slot in [] if is_choice else slots:
                slot.followers.update(later)
            slots += later
        for slot in slots if repeats or particle.tag == "all" else []:
            slot.followers.update(slots)
            slot.takes_turns &= not is_choice
            slot.is_in_all = particle.tag == "all"
        return slots

    def slot_for(self, declaration: Node, is_once: bool) -> Slot:
        slot = self.named(declaration.name) if declaration.tag == "element" else None
        if slot:
            slot.is_once = False
            if declaration.says("nillable"):
                slot.declaration = declaration
            return slot
        self.slots.append(Slot(declaration, is_once))
        return self.slots[-1]

    def named(self, name: Name) -> Slot | None:
        return next((slot for slot in self.slots if not slot.is_wildcard and slot.declaration.name == name), None)

    def rank(self, slot: Slot) -> int:
        """Less than the number of slots, and higher than that of any that must come earlier."""
        return sum(slot in other.followers and other not in slot.followers for other in self.slots)

    @property
    def can_be_out_of_order(self) -> bool:
        return any(not slot.followers.isdisjoint(self.slots[:at]) for at, slot in enumerate(self.slots))


def wildcard_takes(wildcard: Node, uri: str) -> bool:
    own = wildcard.document.uri
    allowed = wildcard.get("namespace", "##any").split()
    if allowed == ["##other"]:
        return uri not in ("", own)
    return allowed == ["##any"] or uri in [{"##targetNamespace": own, "##local": ""}.get(it, it) for it in allowed]


class Schemas:
    """The user's documents, with the built-in ones that they import."""

    def __init__(self, own: list[Document], built_in: list[Document]) -> None:
        self.own = own
        self.globals = {
            ("type" if node.tag.endswith("Type") else node.tag, node.name): node
            for document in built_in + own
            for node in document.root.children
        }
        self.complex_types = [node for document in own for node in document.root.walk() if node.tag == "complexType"]
        self.elements = [node for document in own for node in document.root.children if node.tag == "element"]
        self.has_nillable = any(node.says("nillable") for document in own for node in document.root.walk())
        self.contents: dict[Node, Content] = {}

    def find(self, kind: str, user: Node, attribute: str) -> Node:
        if found := self.globals.get((kind, user.reference(attribute))):
            return found
        raise Failure(f"{user.place}: there is no {kind} {user.get(attribute)}")

    def declaration_of(self, particle: Node) -> Node:
        return self.find("element", particle, "ref") if particle.get("ref") else particle

    def heads_of(self, element: Node) -> list[Node]:
        """Of its substitution group, and of that one's, and so on."""
        if not element.get("substitutionGroup"):
            return []
        head = self.find("element", element, "substitutionGroup")
        return [head, *self.heads_of(head)]

    def substitutes_for(self, head: Node) -> list[Node]:
        return [element for element in self.elements if head in self.heads_of(element)]

    @staticmethod
    def derivation_of(complex_type: Node) -> Node | None:
        content = complex_type.child("complexContent", "simpleContent")
        return content.child("extension", "restriction") if content else None

    def lineage(self, complex_type: Node) -> list[Node]:
        """The type and its complex bases, the last base first."""
        derivation = self.derivation_of(complex_type)
        base = self.globals.get(("type", derivation.reference("base"))) if derivation else None
        return [*(self.lineage(base) if base and base.tag == "complexType" else []), complex_type]

    def content_of(self, complex_type: Node) -> Content:
        """A restriction has the members of its base, and none of its own."""
        if complex_type not in self.contents:
            holder = self.derivation_of(complex_type) or complex_type
            adds = holder.tag != "restriction" or holder.reference("base") == (XSD, "anyType")
            self.contents[complex_type] = Content(self, holder.child(*COMPOSITORS, "group") if adds else None)
        return self.contents[complex_type]

    @staticmethod
    def is_mixed(complex_type: Node) -> bool:
        content = complex_type.child("complexContent")
        return (content if content and content.get("mixed") else complex_type).says("mixed")

    def stand_in(self, declaration: Node) -> str:
        """A text that the class of an element or a simple type can read."""
        inner = declaration.child("simpleType", "complexType", "simpleContent", "restriction", "extension")
        if enumeration := declaration.child("enumeration"):
            return enumeration.attributes.get("value", "")
        for attribute in ("type", "base"):
            if declaration.get(attribute):
                uri, local = declaration.reference(attribute)
                if uri == XSD:
                    return STAND_INS.get(local, "")
                return self.stand_in(self.find("type", declaration, attribute))
        inner = inner or next(iter(self.heads_of(declaration)), None)
        return self.stand_in(inner) if inner else ""

    def ordered_types(self) -> set[Node]:
        """Those whose classes must record the order of their children. xsdcxx wants that of whole families."""
        roots = set()
        for complex_type in self.complex_types:
            content = self.content_of(complex_type)
            needs_order = self.is_mixed(complex_type) or content.can_be_out_of_order
            root = self.lineage(complex_type)[0]
            if root.document in self.own:
                if needs_order or self.has_overlapping_slots(complex_type):
                    roots.add(root)
            elif needs_order:
                raise complex_type.refusal(
                    f"text or children in any order, in a type that is derived from COLLADA's {root.get('name')},",
                    "Put them in an element of their own.",
                )
        return {complex_type for complex_type in self.complex_types if self.lineage(complex_type)[0] in roots}

    def refuse_unsupported(self) -> None:
        for element in self.elements:
            for head in self.heads_of(element):
                if head.document not in self.own:
                    raise element.refusal(f"a substitute for COLLADA's <{head.get('name')}>", "Use its type instead.")
        for complex_type in self.complex_types:
            derivation = self.derivation_of(complex_type)
            if derivation and derivation.tag == "extension" and derivation.reference("base") == (XSD, "anyType"):
                raise derivation.refusal("an extension of xs:anyType", "Use a mixed type with an <xs:any>.")
            self.refuse_greedy_slots(complex_type)

    def slots_of(self, complex_type: Node) -> list[Slot]:
        """With those of its bases."""
        return [slot for level in self.lineage(complex_type) for slot in self.content_of(level).slots]

    def takes(self, slot: Slot, element: Node) -> bool:
        if slot.is_wildcard:
            return wildcard_takes(slot.declaration, element.name[0])
        return slot.declaration.name == element.name or slot.declaration in self.heads_of(element)

    def has_overlapping_slots(self, complex_type: Node) -> bool:
        """Whether a child may end up in another member than that of its place."""
        slots = self.slots_of(complex_type)
        return any(
            slot.is_wildcard or (other is not slot and not other.is_wildcard and self.takes(slot, other.declaration))
            for slot in slots
            for other in slots
        )

    def refuse_greedy_slots(self, complex_type: Node) -> None:
        """A class gives each child to the first member that has room for it, wherever the child stands."""
        own = self.content_of(complex_type).slots
        # A base is done with its members once a child has come that it does not know.
        inherited = [slot for slot in self.slots_of(complex_type) if slot not in own]
        for at, later in enumerate(own):
            for slot in [] if later.is_wildcard else inherited + own[:at]:
                if not slot.is_once and self.takes(slot, later.declaration):
                    what = "a wildcard" if slot.is_wildcard else f"<{slot.declaration.get('name')}>"
                    raise complex_type.refusal(
                        f"{what} that is optional or repeats, and would also take the later "
                        f"<{later.declaration.get('name')}>,",
                        "Put it last, or in an element of its own.",
                    )
            if later.is_once:
                inherited = []
