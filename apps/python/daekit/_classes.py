"""Makes the class of a complex type, with a property for each member."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from . import _members
from ._diagnostics import SchemaError
from ._element import Children, Element, edit, names_in, read_child, set_children, unknown_member, write_simple_child
from ._members import fault_at
from ._tree import Node

if TYPE_CHECKING:
    from ._schema import Member, Type


def child_property(member: Member) -> property:
    def get(self: Element) -> Any:
        found = self._node.by_name.get(member.name)
        if not found and member.least:
            raise SchemaError(fault_at(self._node, "missing-element", f"<{self._node.name}> lacks <{member.name}>"))
        return read_child(found[0], member) if found else None

    def put(self: Element, value: Any) -> None:
        found = self._node.by_name.get(member.name)
        can_be_nil = member.is_nillable and not member.type.is_complex and (found or member.least)
        if value is None and not can_be_nil:
            remove(self)
        elif found and not member.type.is_complex:
            write_simple_child(self, member, found[0], value)
        else:
            set_children(self, member, [value])

    def remove(self: Element) -> None:
        if member.least:
            raise SchemaError(fault_at(self._node, "missing-element", f"<{self._node.name}> must have <{member.name}>"))
        set_children(self, member, [])

    return property(get, put, remove, f"Its <{member.name}>.")


def children_property(member: Member) -> property:
    def put(self: Element, values: Iterable[Any]) -> None:
        if isinstance(values, (str, Element)) or not isinstance(values, Iterable):
            raise TypeError(f"{member.identifier} of <{self._node.name}> takes a list, not {type(values).__name__}")
        set_children(self, member, list(values))

    return property(lambda self: Children(self, member), put, lambda self: put(self, ()), f"Its <{member.name}>s.")


def attribute_property(member: Member) -> property:
    def put(self: Element, value: Any) -> None:
        _members.write_attribute(edit(self), member, value)

    def get(self: Element) -> Any:
        return _members.read_attribute(self._node, self._type, member)

    return property(get, put, lambda self: put(self, None), f"Its attribute {member.name}.")


def content_property(own: Type) -> property:
    def put(self: Element, value: Any) -> None:
        if not own.is_open:
            return _members.write_value(edit(self), own, value)
        if not isinstance(value, str):
            raise TypeError(f"the content of <{self._node.name}> takes str, not {type(value).__name__}")
        edit(self).content = value

    def get(self: Element) -> Any:
        return self._node.content if own.is_open else _members.read_value(self._node, own)

    return property(get, put, None, "The XML between its tags." if own.is_open else "What its text says.")


def required_in(own: Type) -> list[str]:
    """The arguments that its class cannot do without."""
    members = (member for member in own.members if member.name and member.least and member.most == 1)
    names = [member.identifier for member in members if member.name != "count" or not _members.counts_itself(own)]
    return [own.content_name] * (own.value is not None and bool(own.value.fault_in(""))) + names


def signature_of(own: Type) -> inspect.Signature:
    """That of its class's `__init__`."""
    required, kinds = required_in(own), inspect.Parameter
    members = (
        kinds(
            name,
            kinds.POSITIONAL_OR_KEYWORD if name == own.content_name else kinds.KEYWORD_ONLY,
            default=kinds.empty if name in required else None,
        )
        for name in names_in(own)
    )
    return inspect.Signature([kinds("self", kinds.POSITIONAL_OR_KEYWORD), *members])


def make_initialiser(own: Type) -> Callable[..., None]:
    signature = signature_of(own)

    def __init__(self: Element, *content: Any, **members: Any) -> None:
        self._node = Node(own.name.removesuffix("_type"), own.uri)
        self._node.element_class = type(self)
        if unknown := sorted(members.keys() - signature.parameters.keys()):
            raise unknown_member(self, unknown[0])
        try:
            signature.bind(self, *content, **members)
        except TypeError as fault:
            raise TypeError(f"{own.class_name}(): {fault}") from None
        if _members.counts_itself(own):
            setattr(self, own.content_name, ())
        # Children whose order matters, such as transforms, take that of the arguments.
        for name, value in [*zip([own.content_name], content), *members.items()]:
            if value is not None or signature.parameters[name].default is not None:
                setattr(self, name, value)

    setattr(__init__, "__signature__", signature)
    return __init__


def make_class(own: Type) -> type[Element]:
    body: dict[str, Any] = {
        "__slots__": (),
        "__module__": own.schema.module,
        "__doc__": f"An element of the type {own.name}, which has {', '.join(names_in(own)) or 'no members'}.",
        "__init__": make_initialiser(own),
        "_type": own,
    }
    if own.content_name:
        body[own.content_name] = content_property(own)
    for member in filter(lambda member: member.name, own.members):
        make = attribute_property if member.is_attribute else children_property if member.most > 1 else child_property
        body[member.identifier] = make(member)
    return type(own.class_name, (own.base.element_class if own.base else Element,), body)
