"""Reads the subset of XML Schema that COLLADA uses. Anything else raises an error."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from automata import Particle


@dataclass(frozen=True)
class Value:
    """A simple type, as `schema::ValueType` describes it."""

    primitive: str
    low: float = -math.inf
    high: float = math.inf
    choices: tuple[str, ...] = ()
    is_list: bool = False
    min_length: int = 0
    max_length: int = 0xFFFF
    keeps_space: bool = False


@dataclass(frozen=True)
class Attribute:
    name: str
    value: Value
    default: str = ""
    required: bool = False
    in_xml_namespace: bool = False


@dataclass(eq=False)
class Type:
    content: str
    name: str = ""
    value: Value = Value("text")
    attributes: tuple[Attribute, ...] = ()
    model: Particle = Particle()
    children: dict[str, Element] = field(default_factory=dict)


BUILT_IN = {
    "string": Value("text", keeps_space=True),
    "token": Value("text"),
    "boolean": Value("boolean"),
    "float": Value("real"),
    "double": Value("real"),
    "integer": Value("integer"),
    "nonNegativeInteger": Value("integer", 0),
    "positiveInteger": Value("integer", 1),
    "long": Value("int64"),
    "int": Value("int64", -(2**31), 2**31 - 1),
    "short": Value("int64", -(2**15), 2**15 - 1),
    "byte": Value("int64", -128, 127),
    "unsignedLong": Value("uint64", 0),
    "unsignedInt": Value("uint64", 0, 2**32 - 1),
    "unsignedByte": Value("uint64", 0, 255),
    "dateTime": Value("date_time"),
    "hexBinary": Value("hex"),
    "anyURI": Value("uri"),
    "NMTOKEN": Value("name_token"),
    "Name": Value("name"),
    "NCName": Value("nc_name"),
    "ID": Value("id"),
    "IDREF": Value("idref"),
    "IDREFS": Value("idref", is_list=True, min_length=1),
}

# The patterns are matched by code in values.cpp. Each is known here by its start.
PATTERNS = {"(#(.*))": "fragment", "(([\\i-[:]]": "sidref", "[A-Za-z0-9!#": "email"}
MATH = Element("element", name="math")


def parts(node: Element) -> list[Element]:
    return [child for child in node if child.tag != "annotation"]


def restrict(base: Value, facets: list[Element]) -> Value:
    choices = tuple(facet.attrib["value"] for facet in facets if facet.tag == "enumeration")
    value = replace(base, primitive="choice", choices=choices) if choices else base
    for facet in facets:
        text = facet.attrib["value"]
        if facet.tag == "minInclusive":
            value = replace(value, low=float(text))
        elif facet.tag == "maxInclusive":
            value = replace(value, high=float(text))
        elif facet.tag == "maxExclusive" and value.primitive != "real":
            value = replace(value, high=int(text) - 1)
        elif facet.tag == "minLength" and value.is_list:
            value = replace(value, min_length=int(text))
        elif facet.tag == "maxLength" and value.is_list:
            value = replace(value, max_length=int(text))
        elif facet.tag == "pattern":
            (primitive,) = (name for start, name in PATTERNS.items() if text.startswith(start))
            value = replace(value, primitive=primitive)
        elif facet.tag != "enumeration":
            raise ValueError(f"unsupported facet {facet.tag}")
    return value


class Schema:
    def __init__(self, path: str) -> None:
        root = ElementTree.parse(path).getroot()
        for node in root.iter():
            node.tag = node.tag.rpartition("}")[2]
        self.named = {(node.tag, node.attrib["name"]): node for node in root if "name" in node.attrib}
        self.globals = {node.attrib["name"]: node for node in root.findall("element") if not node.get("abstract")}
        self.types: dict[Element | Value, Type] = {MATH: Type("unchecked")}
        self.any_type = Type("anything")

    def value(self, name: str) -> Value:
        return BUILT_IN[name[3:]] if name.startswith("xs:") else self.simple_type(self.named["simpleType", name])

    def simple_type(self, node: Element) -> Value:
        (body,) = parts(node)
        if body.tag == "list":
            return replace(self.value(body.attrib["itemType"]), is_list=True, keeps_space=False)
        if body.tag == "union":
            members = [self.value(name) for name in body.attrib["memberTypes"].split()]
            return replace(members[0], choices=tuple(dict.fromkeys(c for member in members for c in member.choices)))
        return restrict(self.value(body.attrib["base"]), parts(body))

    def value_type(self, value: Value) -> Type:
        return self.types.setdefault(value, Type("value", value=value))

    def named_type(self, name: str) -> Type:
        node = self.named.get(("complexType", name))
        return self.value_type(self.value(name)) if node is None else self.complex_type(node)

    def type_of(self, element: Element) -> Type:
        if element is MATH:
            return self.types[MATH]
        if "type" in element.attrib:
            return self.named_type(element.attrib["type"])
        for node in parts(element):
            return self.complex_type(node) if node.tag == "complexType" else self.value_type(self.simple_type(node))
        return self.any_type

    def attribute(self, node: Element) -> Attribute:
        if node.get("ref") == "xml:base":
            return Attribute("base", BUILT_IN["anyURI"], in_xml_namespace=True)
        value = self.value(node.attrib["type"])
        return Attribute(node.attrib["name"], value, node.get("default", ""), node.get("use") == "required")

    def complex_type(self, node: Element) -> Type:
        if node in self.types:
            return self.types[node]
        result, body = Type("empty"), parts(node)
        if body and body[0].tag in ("simpleContent", "complexContent"):
            (derivation,) = parts(body[0])
            base = self.named_type(derivation.attrib["base"])
            if derivation.tag == "extension" or body[0].tag == "simpleContent":
                result = replace(base, children=dict(base.children))
            result.attributes, body = base.attributes, parts(derivation)
        result.name = node.get("name", "")
        for part in body:
            if part.tag == "attribute":
                result.attributes += (self.attribute(part),)
            elif part.find("any") is not None:
                result.content = "open"
            else:
                result.model = Particle(parts=(result.model, self.particle(part, result.children)))
                result.content = "elements"
        self.types[node] = result
        return result

    def particle(self, node: Element, children: dict[str, Element]) -> Particle:
        """Also adds each element that the particle names to `children`."""
        most = node.get("maxOccurs", "1")
        counted = Particle(least=int(node.get("minOccurs", "1")), most=None if most == "unbounded" else int(most))
        if node.tag == "element":
            members = {member.attrib["name"]: member for member in self.candidates(node)}
            children.update(members)
            return replace(counted, parts=tuple(map(Particle, members)), is_choice=True)
        if node.tag not in ("group", "sequence", "choice"):
            raise ValueError(f"unsupported particle {node.tag}")
        inner = parts(self.named["group", node.attrib["ref"]] if node.tag == "group" else node)
        return replace(counted, parts=tuple(self.particle(p, children) for p in inner), is_choice=node.tag == "choice")

    def candidates(self, element: Element) -> list[Element]:
        """The declarations that may stand where this one is written."""
        ref = element.get("ref")
        if ref is None:
            return [element]
        if ref.endswith(":math"):
            return [MATH]
        return [node for name, node in self.globals.items() if ref in (name, node.get("substitutionGroup"))]
