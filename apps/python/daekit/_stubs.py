"""The type stubs of a schema's classes."""

from __future__ import annotations

from ._classes import required_in
from ._schema import Member, Schema, Type
from ._values import ValueType

MARK = "# Written by daekit from an XML Schema. Do not edit.\n"

# No member's name starts with an underscore, so none can hide these.
HEAD = """
import builtins as _py
import typing as _t

import daekit as _daekit
import numpy as _np
import numpy.typing as _npt
"""

# A property that takes more kinds of value than it gives. The stubs of profiles import it from COLLADA's.
MEMBER = """
_Get = _t.TypeVar("_Get")
_Set = _t.TypeVar("_Set")

class _Member(_t.Generic[_Get, _Set]):
    def __get__(self, instance: object, owner: object = ...) -> _Get: ...
    def __set__(self, instance: object, value: _Set) -> None: ...
    def __delete__(self, instance: object) -> None: ...
"""
IMPORTS = "from daekit import collada as _collada\nfrom daekit.collada import _Member\n"

MODULE = """import pathlib

import daekit

profile = daekit.Profile({name!r}, pathlib.Path(__file__).parent / {xsd!r}, __name__)
globals().update(vars(profile.types))
"""

Annotations = tuple[str, str]  # What a property gives, and what it takes.


def of_value(value: ValueType) -> Annotations:
    if value.dtype:
        return f"_npt.NDArray[_np.{value.dtype.__name__}]", "_npt.ArrayLike"
    choices = value.description.choices
    item = f"_t.Literal[{', '.join(map(repr, choices))}]" if choices and value.scalar is str else ""
    item = item or ("_py.str" if value.scalar is str else value.scalar.__name__)
    return (f"_py.tuple[{item}, ...]", f"_t.Iterable[{item}]") if value.is_list else (item, item)


def of_class(own: Type, user: Type) -> str:
    if own.schema is not user.schema:
        return f"_collada.{own.class_name}"
    return f"_{own.class_name}_class" if is_hidden(own, user) else own.class_name


def is_hidden(own: Type, user: Type) -> bool:
    return any(own.class_name == member.identifier for member in user.members)


def of_member(member: Member, owner: Type) -> Annotations:
    own = member.type
    given, taken = (of_class(own, owner),) * 2 if own.is_complex or not own.value else of_value(own.value)
    is_optional = member.most == 1 and not member.least
    if is_optional or (member.is_nillable and not own.is_complex):
        has_default = member.is_attribute and member.default is not None
        given, taken = given if has_default else f"{given} | None", f"{taken} | None"
    return (f"_daekit.Children[{given}]", f"_t.Iterable[{taken}]") if member.most > 1 else (given, taken)


def class_stub(own: Type) -> str:
    content = of_value(own.value) if own.value else ("_py.str", "_py.str")
    members = {member.identifier: of_member(member, own) for member in own.members if member.name}
    properties = {own.content_name: content, **members} if own.content_name else members
    required = required_in(own)
    parameters = [
        f"{name}: {taken}" if name in required else f"{name}: {taken.removesuffix(' | None')} | None = ..."
        for name, (_, taken) in properties.items()
    ]
    if members:
        parameters.insert(len(properties) - len(members), "*")
    lines = [f"class {own.class_name}({of_class(own.base, own) if own.base else '_daekit.Element'}):"]
    base = own.base.members if own.base else []
    inherited = {member.identifier: of_member(member, own) for member in base if member.name}
    for name, (given, taken) in properties.items():
        annotation = given if given == taken else f"_Member[{given}, {taken}]"
        if inherited.get(name) != (given, taken):
            lines.append(f"    {name}: {annotation}" + "  # type: ignore" * (name in inherited))
    return "\n".join([*lines, f"    def __init__({', '.join(['self', *parameters])}) -> None: ...\n"])


def stubs_of(schema: Schema) -> str:
    classes = sorted(schema.classes.values(), key=lambda own: own.class_name)
    used = [(own.type, user) for user in classes for own in user.members if own.name and own.type.is_complex]
    used += [(user.base, user) for user in classes if user.base]
    hidden = sorted({own.class_name for own, user in used if own.schema is schema and is_hidden(own, user)})
    parts = [MARK + HEAD + (IMPORTS if schema.profile else MEMBER)]
    parts += map(class_stub, classes)
    parts += (f"_{name}_class = {name}" for name in hidden)
    parts += ["profile: _daekit.Profile[technique]"] if schema.profile else []
    return "\n".join(parts) + "\n"


def module_of(name: str, xsd: str) -> str:
    return MARK + MODULE.format(name=name, xsd=xsd)
