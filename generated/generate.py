#!/usr/bin/env python3
"""Runs xsdcxx, and points the code that it writes at daekit's runtime: generate.py OUTPUT-DIR XSDCXX ARGUMENT...

libxsd writes 15 digits of a double, reads "abc" as 0 and follows the process's locale. Replacing its functions
would change them for every other user of libxsd in the program, so the generated calls are redirected instead,
to <daekit/bindings/exact_numbers.hpp> and <daekit/bindings/quick_runtime.hpp>.

A small schema may rightly give a redirection nothing to match. So each run first binds a sample schema that needs
them all, and fails if one matches nothing there, as this xsdcxx then writes code that would escape it.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

NUMBER = r"::daekit::xs::(?:double_|float_|byte|short_|int_|long_|unsigned_\w+|\w*integer)"
REDIRECTIONS = [
    # Values of attributes and of simple elements.
    (r"(\.set|\.push_back) \((\w+_traits)::create \(", r"\1 (::daekit::xs::detail::create< \2 > ("),
    (
        rf"(::xsd::cxx::tree::list< {NUMBER}, char[^>]*>) \((e|a|s)(?:, e)?, f, this\)",
        r"\1 (::daekit::xs::detail::read_list< \1 > (\2), f, this)",
    ),
    (
        r"(?m)^( *)([aels]) << (?!static_cast< const ::daekit::xs::type& >)(.+);$",
        r"\1::daekit::xs::detail::write (\2, \3);",
    ),
    # Names and new nodes.
    (
        r"::xsd::cxx::xml::qualified_name< char > n \(\s*::xsd::cxx::xml::dom::name< char > \(i\)\)",
        "::daekit::xs::detail::NodeName n (i)",
    ),
    (r"::xsd::cxx::xml::dom::(create_element|create_attribute) \(", r"::daekit::xs::detail::\1 ("),
    # Children are written in the order that they have now, which the record may not show.
    (
        r"for \((\S+::content_order_const_iterator\s+)b \(i\.content_order \(\)\.begin \(\)\), "
        r"n \(i\.content_order \(\)\.end \(\)\);",
        r"const auto order (::daekit::xs::detail::order_to_write (i, i.content_order ()));\n"
        r"      for (\1b (order.begin ()), n (order.end ());",
    ),
    # The exception for a value that is not in an enumeration names both.
    (
        r"(_xsd_(\w+)_literals_\[\*i\] != \*this\)\s+\{\s+)throw [^;]+;",
        r'\1::daekit::xs::detail::refuse_enumerator (*this, "\2", _xsd_\2_literals_, _xsd_\2_indexes_);',
    ),
    # Default values are made before the program's own globals, and outlive them.
    (r"(?m)^( *)(const \S+ \S+_default_value_ \()", r"\1[[gnu::init_priority (200)]] \2"),
]
SAMPLE_SCHEMA = """<schema xmlns="http://www.w3.org/2001/XMLSchema">
  <simpleType name="numbers"><list itemType="double"/></simpleType>
  <simpleType name="choice"><restriction base="string"><enumeration value="one"/></restriction></simpleType>
  <complexType name="sample">
    <choice maxOccurs="unbounded"><element name="one" type="double"/><element name="other" type="int"/></choice>
    <attribute name="label" type="string" default="none"/>
  </complexType>
</schema>
"""


def run_xsdcxx(xsdcxx: str, *arguments: str) -> dict[str, str]:
    """The code that it writes, by the file's name. Raises CalledProcessError if it fails."""
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run([xsdcxx, "cxx-tree", "--output-dir", scratch, *arguments], check=True)
        return {path.name: path.read_text(encoding="utf-8") for path in Path(scratch).iterdir()}


def unmatched_patterns(xsdcxx: str) -> list[str]:
    options = ["--options-file", str(Path(__file__).with_name("common.options")), "--ordered-type", "sample"]
    with tempfile.TemporaryDirectory() as scratch:
        schema = Path(scratch, "sample.xsd")
        schema.write_text(SAMPLE_SCHEMA)
        code = "".join(run_xsdcxx(xsdcxx, *options, str(schema)).values())
    return [pattern for pattern, _ in REDIRECTIONS if not re.search(pattern, code)]


def redirect(code: str) -> str:
    for pattern, replacement in REDIRECTIONS:
        code = re.sub(pattern, replacement, code)
    return code


def main(output_dir: str, xsdcxx: str, *arguments: str) -> int:
    try:
        if unmatched := unmatched_patterns(xsdcxx):
            heading = f"error: {xsdcxx} writes other code than XSD 4.0, which daekit needs. Nothing in it matches:"
            print(heading, *unmatched, sep="\n  ", file=sys.stderr)
            return 1
        for name, code in run_xsdcxx(xsdcxx, *arguments).items():
            Path(output_dir, name).write_text(redirect(code), encoding="utf-8")
    except subprocess.CalledProcessError as failure:
        return failure.returncode
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
