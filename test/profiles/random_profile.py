#!/usr/bin/env python3
"""Makes up a profile's schemas and a document of its extras: random_profile.py SEED FOLDER

random.dae has one node for each extra, and spells its values in odd ways. random.txt has one line for each, which
says what its class must hold, in the form of `listing` in test_random_profile.cpp.
"""

import random
import sys
from dataclasses import dataclass, field
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

XSI = "http://www.w3.org/2001/XMLSchema-instance"
NAMESPACES = {"m": "urn:test:main", "i": "urn:test:imported", "o": "urn:test:open", "": ""}
COMPLEX_TYPES = {"imported": 4, "included": 4, "main": 16}

# For each simple type, spellings and the values that they stand for.
VALUES = {
    "xs:string": [("plain", "plain"), (" a <&> b ", " a <&> b "), ("é中", "é中")],
    "xs:token": [(" a   b ", "a b"), ("one", "one")],
    "xs:boolean": [("1", "true"), (" false ", "false")],
    "xs:int": [("+007", "7"), ("-2147483648", "-2147483648")],
    "xs:unsignedByte": [("255", "255"), ("00", "0")],
    "xs:unsignedLong": [("18446744073709551615", "18446744073709551615"), ("+1", "1")],
    "xs:float": [("0.10", "0.1"), ("-INF", "-INF"), ("16777216.0", "16777216")],
    "xs:double": [("0.30000000000000004", "0.30000000000000004"), ("2.50E0", "2.5"), ("NaN", "NaN")],
    "xs:decimal": [("+1.50", "1.5"), ("0.00000000000000000001", "0.00000000000000000001"), ("100000.", "100000")],
    "xs:date": [("2024-02-29-00:30", "2024-02-29-00:30"), ("-0044-03-15+00:00", "-0044-03-15Z")],
    "xs:time": [("09:05:01.1234567890Z", "09:05:01.123456789Z"), ("23:59:59", "23:59:59")],
    "xs:dateTime": [("2001-10-26T21:32:02.50+02:00", "2001-10-26T21:32:02.5+02:00")],
    "xs:duration": [("P0Y14M1DT0.0000001S", "P14M1DT0.0000001S"), ("-PT36H", "-PT36H"), ("P0D", "PT0S")],
    "xs:gYearMonth": [("0999-12", "0999-12")],
    "xs:gMonthDay": [("--02-29", "--02-29")],
    "xs:hexBinary": [("0fb7", "0FB7")],
    "xs:anyURI": [("a%20b.png", "a%20b.png")],
    "xs:NMTOKENS": [(" a  b ", "a b")],
    "xs:QName": [("o:thing", "{urn:test:open}thing"), ("m:own", "{urn:test:main}own")],
    "i:colour": [(" red ", "red"), ("deep blue", "deep blue")],
    "i:ratio": [("0.50", "0.5"), ("1e0", "1")],
    "i:numbers": [(" 1.0  0.1 -3 ", "1 0.1 -3"), ("5e-1", "0.5")],
    "i:prices": [("1.10 0.00000001", "1.1 0.00000001")],
    "i:names": [("o:a i:b", "{urn:test:open}a {urn:test:imported}b")],
    "i:size": [("auto", "auto"), ("12", "12")],
}
SIMPLE_TYPES = """
<xs:simpleType name="colour"><xs:restriction base="xs:string"><xs:whiteSpace value="collapse"/>
  <xs:enumeration value="red"/><xs:enumeration value="deep blue"/></xs:restriction></xs:simpleType>
<xs:simpleType name="ratio"><xs:restriction base="xs:float"><xs:maxInclusive value="1"/></xs:restriction>
</xs:simpleType>
<xs:simpleType name="numbers"><xs:list itemType="xs:double"/></xs:simpleType>
<xs:simpleType name="prices"><xs:list itemType="xs:decimal"/></xs:simpleType>
<xs:simpleType name="names"><xs:list itemType="xs:QName"/></xs:simpleType>
<xs:simpleType name="size"><xs:union memberTypes="xs:int"><xs:simpleType><xs:restriction base="xs:token">
  <xs:enumeration value="auto"/></xs:restriction></xs:simpleType></xs:union></xs:simpleType>
"""
WITH_DEFAULTS = ("xs:string", "xs:boolean", "xs:int", "xs:float", "xs:decimal", "xs:time", "i:colour", "i:size")
OCCURS = [(1, 1), (1, 1), (0, 1), (0, 3), (1, 9), (2, 3)]  # 9 stands for unbounded.


@dataclass
class Attribute:
    name: str
    type: str
    is_required: bool
    default: tuple[str, str] | None


@dataclass(eq=False)
class Complex:
    name: str  # With its prefix; empty if it is anonymous.
    base: "Complex | None" = None
    text: str = ""  # The type of simple content.
    is_mixed: bool = False
    particle: "Particle | None" = None
    attributes: list[Attribute] = field(default_factory=list)
    takes_any_attribute: bool = False
    derived: list["Complex"] = field(default_factory=list)


@dataclass(eq=False)
class Element:
    prefix: str
    name: str
    type: str | Complex
    is_nillable: bool = False
    default: tuple[str, str] | None = None
    is_global: bool = False
    is_abstract: bool = False
    substitutes: list["Element"] = field(default_factory=list)


@dataclass
class Particle:
    kind: str
    occurs: tuple[int, int] = (1, 1)
    parts: list["Particle"] = field(default_factory=list)
    element: Element | None = None


class Schemas:
    """Each type uses only earlier ones, and nearly each name is used once, so no content model is ambiguous."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.count = 0
        self.types: list[Complex] = []
        self.heads: list[Element] = []
        self.roots: list[Element] = []
        self.texts = {"imported": SIMPLE_TYPES, "included": "", "main": ""}
        for self.file, count in COMPLEX_TYPES.items():
            self.prefix = "i" if self.file == "imported" else "m"
            for number in range(count):
                self.add_named_type()
                if number % 4 == 1:
                    self.add_substitution_group()

    def fresh(self, stem: str) -> str:
        self.count += 1
        return f"{stem}{self.count}"

    def sometimes(self, share: float) -> bool:
        return self.chance.random() < share

    def define(self, text: str) -> None:
        self.texts[self.file] += text + "\n"

    def default_for(self, simple: str) -> tuple[str, str] | None:
        return self.chance.choice(VALUES[simple]) if simple in WITH_DEFAULTS and self.sometimes(0.5) else None

    def add_named_type(self) -> None:
        bases = [it for it in self.types if not it.particle or it.particle.kind != "all"]
        base = self.chance.choice(bases) if bases and self.sometimes(0.4) else None
        made = self.complex(f"{self.prefix}:{self.fresh('type')}", base)
        self.define(self.spell_type(made))
        self.types.append(made)
        while base:
            base.derived.append(made)
            base = base.base
        self.roots.append(self.add_global(made))

    def add_global(self, its_type: str | Complex, head: Element | None = None, is_abstract: bool = False) -> Element:
        made = Element(self.prefix, self.fresh("global"), its_type, self.sometimes(0.2), None, True, is_abstract)
        group = f' substitutionGroup="{head.prefix}:{head.name}"' if head else ""
        self.define(self.spell_element(made, group + (' abstract="true"' if is_abstract else "")))
        return made

    def add_substitution_group(self) -> None:
        simple = self.chance.choice(["xs:int", "xs:string"])
        its_type: str | Complex = simple if self.sometimes(0.3) else self.chance.choice(self.types)
        head = self.add_global(its_type, is_abstract=self.sometimes(0.5))
        for _ in range(2):
            choices: list[str | Complex] = [its_type, *(its_type.derived if isinstance(its_type, Complex) else [])]
            head.substitutes.append(self.add_global(self.chance.choice(choices), head))
        head.substitutes.append(self.add_global(head.substitutes[0].type, head.substitutes[0]))
        self.heads.append(head)
        holder = Complex("", particle=Particle("sequence", parts=[Particle("element", (1, 9), element=head)]))
        self.roots.append(self.add_global(holder))

    def complex(self, name: str, base: Complex | None = None) -> Complex:
        made = Complex(name, base, base.text if base else "", base.is_mixed if base else self.sometimes(0.2))
        if not base and not made.is_mixed and self.sometimes(0.15):
            made.text = self.chance.choice(list(VALUES))
        if not made.text:
            unused = [] if base else self.chance.sample(self.heads, min(len(self.heads), 1))
            if not base and self.sometimes(0.1):
                made.particle = Particle("all", parts=[self.local((self.chance.randint(0, 1), 1)) for _ in range(3)])
            else:
                made.particle = self.compositor(2 if name else 1, unused, bool(name))
        for simple in self.chance.sample(list(VALUES), self.chance.randint(0, 2)):
            default = self.default_for(simple)
            made.attributes.append(Attribute(self.fresh("a"), simple, not default and self.sometimes(0.5), default))
        made.takes_any_attribute = not base and self.sometimes(0.2)
        return made

    def local(self, occurs: tuple[int, int], may_nest: bool = False) -> Particle:
        its_type: str | Complex = self.chance.choice(list(VALUES))
        if self.types and self.sometimes(0.25):
            its_type = self.chance.choice(self.types)
        elif may_nest and self.sometimes(0.1):
            its_type = self.complex("")
        default = self.default_for(its_type) if isinstance(its_type, str) else None
        prefix = "" if self.sometimes(0.1) else self.prefix
        element = Element(prefix, self.fresh("e"), its_type, self.sometimes(0.15), default)
        return Particle("element", occurs, element=element)

    def compositor(self, depth: int, heads: list[Element], may_nest: bool) -> Particle:
        if self.sometimes(0.15):
            a, b, c = (self.local((1, 1)) for _ in range(3))
            if self.sometimes(0.5) and isinstance(a.element and a.element.type, str):
                return Particle("sequence", parts=[a, b, a])
            assert c.element
            c.element.type = "xs:int" if c.element.default is None else c.element.type
            shared = c if isinstance(c.element.type, str) else b
            return Particle("choice", parts=[Particle("sequence", parts=[first, shared]) for first in (a, b)])
        parts = []
        for _ in range(self.chance.randint(1, 3)):
            occurs = self.chance.choice(OCCURS)
            if depth > 1 and self.sometimes(0.25):
                parts.append(self.compositor(depth - 1, heads, may_nest))
            elif heads and self.sometimes(0.3):
                parts.append(Particle("element", occurs, element=heads.pop()))
            elif self.sometimes(0.12):
                parts.append(Particle(self.fresh("any"), occurs))
            else:
                parts.append(self.local(occurs, may_nest))
        occurs = self.chance.choice([(1, 1), (1, 1), (0, 1), (1, 9)])
        return Particle(self.chance.choice(["sequence", "choice"]), occurs, parts)

    def spell_element(self, element: Element, more: str) -> str:
        more += ' nillable="true"' if element.is_nillable else ""
        more += f" default={quoteattr(element.default[0])}" if element.default else ""
        more += "" if element.prefix else ' form="unqualified"'
        if isinstance(element.type, Complex) and not element.type.name:
            return f'<xs:element name="{element.name}"{more}>{self.spell_type(element.type)}</xs:element>'
        type_name = element.type if isinstance(element.type, str) else element.type.name
        return f'<xs:element name="{element.name}" type="{type_name}"{more}/>'

    def spell_particle(self, particle: Particle) -> str:
        least, most = particle.occurs
        occurs = f' minOccurs="{least}" maxOccurs="{"unbounded" if most == 9 else most}"'
        if element := particle.element:
            if element.is_global:
                return f'<xs:element ref="{element.prefix}:{element.name}"{occurs}/>'
            return self.spell_element(element, occurs)
        if particle.kind.startswith("any"):
            return f'<xs:any namespace="urn:test:{particle.kind}" processContents="skip"{occurs}/>'
        content = "".join(map(self.spell_particle, particle.parts))
        if particle.kind == "all" or not self.sometimes(0.2):
            return f"<xs:{particle.kind}{occurs}>{content}</xs:{particle.kind}>"
        name = self.fresh("group")
        self.define(f'<xs:group name="{name}"><xs:{particle.kind}>{content}</xs:{particle.kind}></xs:group>')
        return f'<xs:group ref="{self.prefix}:{name}"{occurs}/>'

    def spell_type(self, made: Complex) -> str:
        content = self.spell_particle(made.particle) if made.particle else ""
        for attribute in made.attributes:
            more = ' use="required"' if attribute.is_required else ""
            more += f" default={quoteattr(attribute.default[0])}" if attribute.default else ""
            content += f'<xs:attribute name="{attribute.name}" type="{attribute.type}"{more}/>'
        if made.takes_any_attribute:
            content += f'<xs:anyAttribute namespace="{NAMESPACES["o"]}" processContents="skip"/>'
        if made.base or made.text:
            kind = "simpleContent" if made.text else "complexContent"
            base = made.base.name if made.base else made.text
            content = f'<xs:{kind}><xs:extension base="{base}">{content}</xs:extension></xs:{kind}>'
        name = f' name="{made.name[2:]}"' if made.name else ""
        return f'<xs:complexType{name} mixed="{str(made.is_mixed).lower()}">{content}</xs:complexType>'

    def document(self, file: str) -> str:
        """The included one has no namespace of its own."""
        target = {"main": "m", "imported": "i"}.get(file)
        links = f'<xs:import namespace="{NAMESPACES["i"]}" schemaLocation="random_imported.xsd"/>' * (target != "i")
        links += '<xs:include schemaLocation="random_included.xsd"/>' * (target == "m")
        text = self.texts[file] if target else self.texts[file].replace('"m:', '"')
        return (
            f'<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:m="{NAMESPACES["m"]}"'
            f' xmlns:i="{NAMESPACES["i"]}" elementFormDefault="qualified"'
            + (f' targetNamespace="{NAMESPACES[target]}"' if target else "")
            + f">{links}\n{text}</xs:schema>\n"
        )


def expanded(name: str) -> str:
    prefix, _, local = name.rpartition(":")
    return f"{{{NAMESPACES[prefix]}}}{local}"


class Instances:
    """Each method gives XML, and the listing of what it means."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance

    def element(self, declared: Element, depth: int) -> tuple[str, str]:
        element = self.chance.choice(declared.substitutes + [declared] * (not declared.is_abstract))
        tag = f"{element.prefix}:{element.name}" if element.prefix else element.name
        start = tag if element.prefix else f'{tag} xmlns=""'
        meant: list[str] = []
        actual = element.type
        if isinstance(actual, Complex) and actual.derived and 0 < depth < 3 and self.chance.random() < 0.4:
            actual = self.chance.choice(actual.derived)
            start += f' xsi:type="{actual.name}"'
            meant.append(f"type={expanded(actual.name)}")
        levels: list[Complex] = []
        while isinstance(actual, Complex) and (level := levels[0].base if levels else actual):
            levels.insert(0, level)
        for attribute in (attribute for level in levels for attribute in level.attributes):
            value = attribute.default
            if attribute.is_required or self.chance.random() < 0.5:
                value = self.chance.choice(VALUES[attribute.type])
                start += f" {attribute.name}={quoteattr(value[0])}"
            meant += [f"{attribute.name}={value[1]}"] if value else []
        if levels and levels[0].takes_any_attribute:
            start += ' o:free="i:x"'
            meant.append("free=i:x")

        simple = actual if isinstance(actual, str) else actual.text
        if element.is_nillable and self.chance.random() < 0.3:
            start, content, listing = start + ' xsi:nil="true"', "", "nil"
        elif element.default and self.chance.random() < 0.5:
            content, listing = "", element.default[1]
        elif simple:
            spelling, listing = self.chance.choice(VALUES[simple])
            content = escape(spelling)
        else:
            content, listing = self.content(levels, depth)
        return f"<{start}>{content}</{tag}>", f"{expanded(tag)}[{';'.join(sorted(meant))}]({listing})"

    def content(self, levels: list[Complex], depth: int) -> tuple[str, str]:
        children = [child for level in levels if level.particle for child in self.children(level.particle, depth)]
        content = listing = ""
        for text, meaning in [*children, ("", "")]:
            if levels[0].is_mixed:
                between = self.chance.choice(["", " ", "some & text"])
                content, listing = content + escape(between), listing + between
            else:
                content += self.chance.choice(["", "\n  ", "<!-- note -->"])
            content, listing = content + text, listing + meaning
        return content, listing

    def children(self, particle: Particle, depth: int) -> list[tuple[str, str]]:
        least, most = particle.occurs
        found = []
        for _ in range(self.chance.randint(least, max(least, min(most, 3 - depth)))):
            if particle.element:
                found.append(self.element(particle.element, depth + 1))
            elif particle.kind.startswith("any"):
                uri = f"urn:test:{particle.kind}"
                text = f'<w:open xmlns:w="{uri}" ref="o:y">a<w:in> 01 </w:in> </w:open>'
                found.append((text, f"{{{uri}}}open[ref=o:y](a{{{uri}}}in[]( 01 ) )"))
            else:
                counts = {"choice": 1, "all": len(particle.parts)}
                parts = self.chance.sample(particle.parts, counts[particle.kind]) if particle.kind in counts else None
                for part in parts or particle.parts:
                    found += self.children(part, depth)
        return found


def main(seed: str, folder: str) -> None:
    chance = random.Random(int(seed))
    schemas = Schemas(chance)
    for file in COMPLEX_TYPES:
        Path(folder, f"random_{file}.xsd").write_text(schemas.document(file), encoding="utf-8")
    extras = [Instances(chance).element(root, 0) for root in schemas.roots for _ in range(12)]
    declarations = "".join(f' xmlns:{prefix}="{uri}"' for prefix, uri in (NAMESPACES | {"xsi": XSI}).items() if prefix)
    Path(folder, "random.dae").write_text(
        f'<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"{declarations}>\n'
        "<asset><created>2020-01-01T00:00:00Z</created><modified>2020-01-01T00:00:00Z</modified></asset>\n"
        "<library_nodes>\n"
        + "".join(f'<node><extra><technique profile="Random">{text}</technique></extra></node>\n' for text, _ in extras)
        + "</library_nodes></COLLADA>\n",
        encoding="utf-8",
    )
    Path(folder, "random.txt").write_text("".join(f"{listing}\n" for _, listing in extras), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
