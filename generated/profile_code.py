"""Completes the code that xsdcxx writes for a profile, with what <daekit/bindings/profile_runtime.hpp> offers.

xsdcxx does not say which class stands for which part of a schema. So it is first run on a *probe*: a copy of the
schema with a mark in the documentation of each complex type, and with a class that holds each global element.
"""

import re
from dataclasses import dataclass, field
from xml.sax.saxutils import quoteattr

from profile_schema import XSD, Content, Document, Failure, Name, Node, Schemas, Slot

RUNTIME = "::daekit::xs::detail"
LITERAL = r'(?:"(?:[^"\\]|\\.)*"\s*)+'
CLASS = r"(?ms)^(?P<indent> *)class (?:\w+ )?(?P<name>\w+): public (?P<base>[^\n]+?),?\n.*?^(?P=indent)\};"
PARSER = r"(?ms)^(?P<indent> *)void (?P<name>\w+)::\n *parse \(.*?^(?P=indent)\}"
SERIALISER = r"(?ms)^(?P<indent> *)operator<< \(::xercesc::DOMElement& e, const (?P<name>\w+)& i\)\n.*?^(?P=indent)\}"
READ_CHILD = (
    rf"(?s)if \((?P<test>n\.name \(\) == (?P<local>{LITERAL})"
    rf"&& n\.namespace_ \(\)(?:\.empty \(\)| == (?P<uri>{LITERAL})))\)"
    rf"(?P<between>.*?)(?:{RUNTIME}::create< (?P<one>\w+) > |(?P<other>\w+)::create )\(i, f, this\)"
)
WRITE_CHILD = (
    rf"::xercesc::DOMElement& s \(\s*{RUNTIME}::create_element \(\s*(?P<local>{LITERAL}),\s*"
    rf"(?:(?P<uri>{LITERAL}),\s*)?e\)\);\s*(?:{RUNTIME}::write \(s, (?P<value>.+)\)|s << (?P<other>.+));"
)
FUNDAMENTAL = r"::daekit::xs::(?:boolean|decimal|double_|float_|byte|short_|int_|long_|unsigned_\w+|\w*integer)"
ANY_TYPE = "::daekit::xs::type"


def literal(text: str | bytes) -> str:
    data = text.encode() if isinstance(text, str) else text
    plain = {byte: chr(byte) for byte in range(32, 127) if chr(byte) not in '"\\?'} | {10: '\\n"\n"'}
    return '"' + "".join(plain.get(byte) or f"\\{byte:03o}" for byte in data) + '"'


def name_in(match: re.Match[str]) -> Name:
    def text_of(spelling: str | None) -> str:
        escaped = "".join(re.findall(r'"((?:[^"\\]|\\.)*)"', spelling or ""))
        return escaped.encode().decode("unicode_escape").encode("latin-1").decode()

    return text_of(match["uri"]), text_of(match["local"])


def unexpected(what: str) -> Failure:
    return Failure(f"xsdcxx wrote {what} in an unknown form; options that change names or characters cannot be used")


def as_object(cpp_type: str) -> str:
    """The class that holds an element of this type and can remember its source."""
    if cpp_type == ANY_TYPE:
        return "::daekit::AnyContent"
    if not re.fullmatch(FUNDAMENTAL, cpp_type):
        return cpp_type
    kind = {"decimal": "decimal", "double_": "double_"}.get(cpp_type.rpartition(":")[2], "other")
    return f"::daekit::Boxed< {cpp_type}, ::xsd::cxx::tree::schema_type::{kind} >"


@dataclass
class Class:
    name: str
    schema_name: str  # That of its type, or the one that xsdcxx gave to an anonymous type.
    complex_type: Node


class Probe:
    def __init__(self, schemas: Schemas) -> None:
        self.schemas = schemas
        self.classes: dict[str, Class] = {}
        self.element_types: dict[Node, str] = {}
        self.class_files: dict[str, Document] = {}

    def text_of(self, document: Document) -> bytes:
        def with_content(node: Node, content: str) -> bytes:
            tag = node.start_tag()
            added = content.encode("ascii", "xmlcharrefreplace")
            return tag[0][:-2] + b">" + added + b"</" + tag[1] + b">" if tag[0].endswith(b"/>") else tag[0] + added

        tags = {}
        for number, node in enumerate(self.schemas.complex_types):
            mark = f'<documentation xmlns="{XSD}">daekit_type_{number}</documentation>'
            if node.document is not document:
                continue
            if annotation := node.child("annotation"):
                tags[annotation] = with_content(annotation, mark)
            else:
                tags[node] = with_content(node, f'<annotation xmlns="{XSD}">{mark}</annotation>')
        holders = "".join(
            f'<x:complexType xmlns:x="{XSD}" xmlns={quoteattr(document.uri)} name="daekit_element_{number}">'
            f'<x:sequence><x:element ref="{node.get("name")}"/></x:sequence></x:complexType>'
            for number, node in enumerate(self.schemas.elements)
            if node.document is document
        )
        text = document.changed(tags)
        end = text.rfind(b"</" + document.root.start_tag()[1])
        return text[:end] + holders.encode("ascii", "xmlcharrefreplace") + text[end:] if holders else text

    def read(self, document: Document, header: str) -> None:
        marked = r"(?s)%(\S+) schema type\.[\s*]*daekit_type_(\d+)\s.*?\*/\s*class (?:\w+ )?(\w+):"
        for schema_name, number, name in re.findall(marked, header):
            self.classes[name] = Class(name, schema_name, self.schemas.complex_types[int(number)])
        for match in re.finditer(CLASS, header):
            name = match["name"]
            if holder := re.fullmatch(r"daekit_element_(\d+)", name):
                member = re.search(r"typedef (\S+) \w+;", match[0])
                if not member:
                    raise unexpected("a member")
                self.element_types[self.schemas.elements[int(holder[1])]] = member[1]
            elif self.class_files.setdefault(name, document) is not document:
                raise Failure(
                    f"{document.path} and {self.class_files[name].path} both give a class {name}. "
                    "Rename one of the types."
                )


@dataclass
class Completion:
    """Rewrites the files of one run, and then gives the tables that describe them."""

    probe: Probe
    namespace: str
    bindings: str  # The C++ name of the ProfileBindings.
    objects: dict[str, set[str]] = field(default_factory=dict)  # By class, the traits of members to be objects.
    heads: dict[str, set[str]] = field(default_factory=dict)
    bases: dict[str, str] = field(default_factory=dict)
    child_lists: dict[str, list[str]] = field(default_factory=dict)

    @property
    def schemas(self) -> Schemas:
        return self.probe.schemas

    def content_of(self, name: str) -> Content:
        return self.schemas.content_of(self.probe.classes[name].complex_type)

    def slot_of(self, class_name: str, match: re.Match[str]) -> Slot:
        if slot := self.content_of(class_name).named(name_in(match)):
            return slot
        raise unexpected(f"the member {match['local']} of {class_name}")

    def is_head(self, slot: Slot) -> bool:
        return slot.declaration.is_global and bool(self.schemas.substitutes_for(slot.declaration))

    def is_object(self, slot: Slot) -> bool:
        """A plain number cannot tell its name, that it is nil, or where it stood."""
        repeats_among_others = slot.interleaves and not slot.is_in_all
        return self.is_head(slot) or slot.declaration.says("nillable") or repeats_among_others

    def child_name(self, slot: Slot) -> str:
        uri, local = slot.declaration.name
        return f"{{{literal(local)}, {literal(uri)}, {str(self.is_head(slot)).lower()}}}"

    def parser(self, function: re.Match[str]) -> str:
        name = function["name"]
        if name not in self.probe.classes:
            return function[0]

        def read(match: re.Match[str]) -> str:
            slot, traits = self.slot_of(name, match), match["one"] or match["other"]
            if self.is_object(slot):
                self.objects.setdefault(name, set()).add(traits)
            test = match["test"]
            if self.is_head(slot):
                self.heads.setdefault(name, set()).add(traits)
                test = f"{RUNTIME}::stands_for ({self.bindings}, n, {self.child_name(slot)})"
            nil = literal(self.schemas.stand_in(slot.declaration)) if slot.declaration.says("nillable") else "nullptr"
            arguments = f"{self.bindings}, {str(self.is_head(slot)).lower()}, {nil}, i, f, this"
            return f"if ({test}){match['between']}{RUNTIME}::read_child< {traits} > ({arguments})"

        children, separator, attributes = function[0].partition("while (p.more_attributes ())")
        children, count = re.subn(READ_CHILD, read, children)
        if count != sum(not slot.is_wildcard for slot in self.content_of(name).slots):
            raise unexpected(f"the parser of {name}")
        if self.schemas.has_nillable:
            absent = r"if \((!\w+\.present \(\))\)(?=\s*\{\s*throw ::xsd::cxx::tree::expected_element)"
            children = re.sub(absent, r"if (\1 && !::daekit::is_nil (*this))", children)
        return children + separator + attributes

    def if_present(self, statement: str) -> str:
        return f"{RUNTIME}::if_present ([&] {{ {statement} }});" if self.schemas.has_nillable else statement

    def serialiser(self, function: re.Match[str]) -> str:
        name = function["name"]
        if name not in self.probe.classes:
            return function[0]

        def write(match: re.Match[str]) -> str:
            slot, value = self.slot_of(name, match), match["value"] or match["other"]
            if self.is_object(slot):
                value = re.sub(r"^::daekit::xs::as_(?:double|decimal) ?", "", value)
            statement = f"{RUNTIME}::write_child ({self.bindings}, e, {self.child_name(slot)}, {value});"
            return self.if_present(statement) if slot.is_once else statement

        if "content_order" in function[0]:
            self.list_children(name, function[0])
        code, count = re.subn(WRITE_CHILD, write, function[0])
        if count != sum(not slot.is_wildcard for slot in self.content_of(name).slots):
            raise unexpected(f"the serialiser of {name}")
        return code

    def list_children(self, name: str, serialiser: str) -> None:
        content = self.content_of(name)
        bases = self.schemas.lineage(self.probe.classes[name].complex_type)[:-1]
        first_rank = sum(len(self.schemas.content_of(base).slots) for base in bases)
        wildcards = [slot for slot in content.slots if slot.is_wildcard]
        rows = self.child_lists[name] = []
        for case in re.finditer(r"(?s)case \w+::(\w+):.*?\bi\.(\w+) \(\).*?continue;", serialiser):
            element = re.search(WRITE_CHILD, case[0])
            if "createTextNode" in case[0]:
                if any(self.schemas.is_mixed(base) for base in bases):
                    continue
                rank, takes_turns = f"{RUNTIME}::ChildList::any_rank", False
            else:
                if not element and not wildcards:
                    raise unexpected(f"a wildcard of {name}")
                slot = self.slot_of(name, element) if element else wildcards.pop(0)
                rank, takes_turns = str(first_rank + content.rank(slot)), slot.interleaves and slot.takes_turns
            rows.append(f"lists.push_back ({{x.{case[1]}, {rank}, {str(takes_turns).lower()}}});")
            rows.append(self.if_present(f"lists.back ().hold (x.{case[2]} ());"))

    def declaration(self, match: re.Match[str]) -> str:
        name, code = match["name"], match[0]
        self.bases[name] = match["base"]
        for member, traits in re.findall(r"typedef ::xsd::cxx::tree::traits< (\w+), char[^>]*> (\w+);", code):
            typedef = re.search(rf"typedef (\S+) {member};", code)
            if not typedef:
                continue
            is_any = typedef[1] == ANY_TYPE
            if traits not in self.heads.get(name, ()) if is_any else traits in self.objects.get(name, ()):
                code = code.replace(typedef[0], f"typedef {as_object(typedef[1])} {member};")
        # The constructor that takes the one required wildcard would have the same arguments as the one that reads.
        if re.search(rf"\b{name} \(const ::xercesc::DOMElement&\);", code):
            code = re.sub(rf"(\b{name} \(const ::xercesc::DOMElement& e,\s*::daekit::xs::flags f) = 0", r"\1", code)
        return code

    def complete(self, files: dict[str, str]) -> dict[str, str]:
        """The files of one schema, by their names."""
        done = {}
        for name, code in files.items():
            code = re.sub(SERIALISER, self.serialiser, re.sub(PARSER, self.parser, code))
            code = code.replace("::xsd::cxx::xml::dom::create_document< char > ()", f"{RUNTIME}::create_document ()")
            # Only a class that extends xs:anySimpleType has this as its one base, and it must keep the text.
            code = re.sub(
                r"(: ::daekit::xs::simple_type \((?:e|a|s, e), f)(?=(?: \| ::daekit::xs::flags::base)?, c\)(?!,\s*::))",
                r"\1 | ::daekit::xs::flags::extract_content",
                code,
            )
            if self.schemas.has_nillable:
                code = re.sub(r"return (this->\w+)\.get \(\);", rf"return {RUNTIME}::required (\1);", code)
            done[name] = code
        return {name: re.sub(CLASS, self.declaration, code) for name, code in done.items()}

    def class_row(self, found: Class) -> str:
        node, cpp_type = found.complex_type, f"::{self.namespace}::{found.name}"
        uri, local = node.name if node.is_global else ("", "")
        row = f"{{&handle_of< {cpp_type} >, {literal(local)}, {literal(uri)}, &typeid ({self.bases[found.name]})"
        if found.name not in self.child_lists:
            return row + "}"
        own = f"static_cast< const {cpp_type}& > (object)"
        return (
            f"{row},\n   [] (const type& object) -> const auto& {{ return {own}.content_order (); }},\n"
            f"   [] (const type& object, ::std::vector< ChildList >& lists) {{\n     const auto& x ({own});\n"
            + "".join(f"     {line}\n" for line in self.child_lists[found.name])
            + "   }}"
        )

    def element_row(self, node: Node) -> str:
        head = next((head.name for head in self.schemas.heads_of(node)), ("", ""))
        names = ", ".join(literal(part) for part in (*reversed(node.name), *reversed(head)))
        cpp_type = as_object(self.probe.element_types[node])
        stand_in = literal(self.schemas.stand_in(node))
        return f"{{&handle_of< {cpp_type} >, {names}, {str(node.says('abstract')).lower()}, {stand_in}}}"

    def tables(
        self, texts: dict[str, bytes], roots: dict[str, bytes], imports_built_in: bool, written: list[Document]
    ) -> str:
        """The definition of the ProfileBindings, whose elements are those of the documents that were `written`."""
        files = [(name, text, "nullptr") for name, text in texts.items()]
        files += [(f"daekit_root_{at}.xsd", text, literal(uri)) for at, (uri, text) in enumerate(roots.items())]
        arrays = {
            "SchemaFile": [f"{{{literal(name)}, {{{literal(it)}, {len(it)}}}, {uri}}}" for name, it, uri in files],
            "ProfileClass": [self.class_row(it) for it in self.probe.classes.values() if it.name in self.bases],
            "ProfileElement": [self.element_row(node) for node in self.schemas.elements if node.document in written],
        }
        scope, _, name = self.bindings.rpartition("::")
        return (
            "\nnamespace daekit::xs::detail {\nnamespace {\n"
            + "".join(
                f"constexpr ::std::array< {kind}, {len(rows)} > {name}_{kind}{{{{\n"
                + "".join(f"  {row},\n" for row in rows)
                + "}};\n"
                for kind, rows in arrays.items()
            )
            + f"}}\n}}\n\n[[gnu::init_priority (200)]] const {RUNTIME}::ProfileBindings {scope[2:]}::{name} ({{\n"
            f"  {RUNTIME}::{name}_SchemaFile, {str(imports_built_in).lower()},\n"
            f"  {RUNTIME}::{name}_ProfileClass, {RUNTIME}::{name}_ProfileElement}});\n"
        )
