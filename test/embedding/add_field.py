#!/usr/bin/env python3
"""Gives <msim_link> an attribute `serial_number` in a copy of the MSim schema: add_field.py XSD."""

import sys
from pathlib import Path
from xml.dom import minidom

path = Path(sys.argv[1])
schema = minidom.parseString(path.read_bytes())
(link_type,) = [
    node for node in schema.getElementsByTagName("xs:complexType") if node.getAttribute("name") == "link_type"
]
field = schema.createElement("xs:attribute")
field.setAttribute("name", "serial_number")
field.setAttribute("type", "xs:unsignedInt")
[*link_type.getElementsByTagName("xs:extension"), link_type][0].appendChild(field)
path.write_bytes(schema.toxml(encoding="utf-8"))
