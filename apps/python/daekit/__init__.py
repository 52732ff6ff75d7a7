"""Validate, repair, load, pose and convert COLLADA files, and the robots and scenes that other formats hold.

    verdict = daekit.validate("arm.dae")
    scene = daekit.load("robot.urdf")
    scene.write("robot.xml", base="free", floor=True)
    document = daekit.read_document("arm.dae")

A file is given by its path, as a `str` or a `PathLike`, or by its content, as `bytes` or a binary file object. A call
that fails raises `Error`. One that gets past a fault issues a `DiagnosticWarning`. The classes of COLLADA's elements
are in `daekit.collada`, and those of the MSim extras in `daekit.msim`.
"""

import importlib
from typing import TYPE_CHECKING

from . import _native, collada
from ._diagnostics import Diagnostic, DiagnosticWarning, Error, MemberError, SchemaError, Verdict, render
from ._document import Document, read_document
from ._element import Children, Element, children_in_order, element_name, parent_of, source_line
from ._files import convert, fix, fix_diff, fix_to_memory, validate
from ._linkage import Dof, Joint, Link, Named
from ._meshes import Image, Material, Mesh, MeshPart, Shape, Widget
from ._profile import Profile
from ._recipes import Adapter, Entity, Recipe, list_recipes, run_recipe
from ._scene import Clip, Contact, Posed, Scene, load
from ._sweep import Sweep

__version__: str = _native.version

__all__ = [
    "Adapter",
    "Children",
    "Clip",
    "Contact",
    "Diagnostic",
    "DiagnosticWarning",
    "Document",
    "Dof",
    "Element",
    "Entity",
    "Error",
    "Image",
    "Joint",
    "Link",
    "Material",
    "MemberError",
    "Mesh",
    "MeshPart",
    "Named",
    "Posed",
    "Profile",
    "Recipe",
    "Scene",
    "SchemaError",
    "Shape",
    "Sweep",
    "Verdict",
    "Widget",
    "children_in_order",
    "collada",
    "convert",
    "element_name",
    "fix",
    "fix_diff",
    "fix_to_memory",
    "list_recipes",
    "load",
    "msim",
    "parent_of",
    "read_document",
    "render",
    "run_recipe",
    "source_line",
    "validate",
]

for _error in Error, SchemaError, MemberError, DiagnosticWarning:
    _error.__module__ = __name__  # For tracebacks.

if TYPE_CHECKING:
    from . import msim
else:

    def __getattr__(name):
        """`msim` compiles its schema, so it is imported only when it is used."""
        if name != "msim":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}", name=name)
        return importlib.import_module(".msim", __name__)
