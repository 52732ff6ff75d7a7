#!/usr/bin/env python3
"""Prints a generated header as Doxygen is to see it: reference_filter.py HEADER

The generator declares up to eleven names and overloads for each child and attribute, the same for all. One accessor
stays, with its types spelt out and the schema's annotation. docs/reference/api.md describes the rest once.
"""

import re
import sys
from pathlib import Path

COMMENT = r"/\*\*(?:(?!\*/).)*\*/\s*"
CLASS = re.compile(r"^( +)class (?:DAEKIT_API )?(\w+): .*?^\1\};", re.S | re.M)
MEMBER = re.compile(
    r"/\*\*\s+\* @name \w+\s+\*\s+\* @brief Accessor and modifier functions for(.*?)\*/(.*?)//@\}", re.S
)
DECLARATION = re.compile(COMMENT + r"([^;{}/]*\([^;{}]*;)", re.S)
PLUMBING = re.compile(r"xercesc::|xs::flags|unique_ptr|~|operator= \(const")


def condense_member(found: re.Match[str], parameters: dict[str, str]) -> str:
    comment, body = found.groups()
    if "content order" in comment:
        return ""
    alias = re.search(r"typedef ([^;]+) (\w+_type\d*);", body)
    accessor = re.search(r"(\w+) \(\) const;", body)
    if not alias or not accessor:
        return found[0]
    name, value = accessor[1], alias[1]
    parameters[alias[2]] = f"const {value}& {name}"
    if container := re.search(r"tree::(optional|sequence)<", body):
        value = f"{container[1]}< {value} >"
    role, _, annotation = re.sub(r"\n *\* ?", "\n", comment).partition("\n\n")
    default = " It has a default value." if "default" in role and "default" not in annotation else ""
    return f"/** {' '.join(annotation.split())}{default} */\n{value}& {name} ();"


def condense_class(found: re.Match[str]) -> str:
    parameters: dict[str, str] = {}
    text = MEMBER.sub(lambda member: condense_member(member, parameters), found[0])
    text = DECLARATION.sub(lambda declared: "" if PLUMBING.search(declared[1]) else declared[0], text)
    text = re.sub(r"/\*\*\s+\* @name Constructors\s+\*/|//@[{}]", "", text)
    # A constructor's parameters are nameless, and their types are aliases that are now hidden.
    text = re.sub(r"const (\w+)&(?=[,)])", lambda nameless: parameters.get(nameless[1], nameless[0]), text)
    text = text.replace("::daekit::collada::", "").replace("::daekit::", "")
    return re.sub(r"from the \w+ base and\s+\* initializers for", "from its", text)


def condense(header: str) -> str:
    text = CLASS.sub(condense_class, header)
    text = re.sub(r"(?:DAEKIT_API\s+)?void\s+operator<< \([^;]*;", "", text)
    text = re.sub(r"@brief [\w ]+ corresponding to the\s[^.]*\.[\s*]*(?=\w)", "@brief ", text)
    # Doxygen takes "::std::" and "#define" in comments for links.
    return text.replace("(::std::", "(std::").replace("a #define", "a macro")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.stdout.buffer.write(condense(Path(sys.argv[1]).read_text(encoding="utf-8")).encode())
