"""Reading and changing the members of a node as its type allows. A change that is refused changes nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import _native
from ._diagnostics import Diagnostic, SchemaError
from ._tree import Node

if TYPE_CHECKING:
    from ._schema import Member, Type
    from ._values import ValueType

COLLADA = "http://www.collada.org/2008/03/COLLADASchema"
XSI = "http://www.w3.org/2001/XMLSchema-instance"
NIL = ("nil", XSI)
LONGEST_CHECKED_LIST = 1024  # A longer one is checked when the document is written.


def path_of(node: Node) -> str:
    way = reversed(list(node.ancestry()))
    return "".join(f"/{each.name}[@id='{each.id}']" if each.id else f"/{each.name}" for each in way)


def fault_at(node: Node, code: str, message: str, hint: str = "") -> list[Diagnostic]:
    line, column = node.source.position() if node.source and node.is_original else (0, 0)
    return [Diagnostic(code, "error", message, [*node.ancestry()][-1].file, line, column, path_of(node), hint)]


def check(node: Node, what: str, kind: ValueType, text: str) -> str:
    if fault := kind.fault_in(text):
        choices = kind.description.choices
        if choices and not kind.is_list:
            hint = f"Choose from {', '.join(choices)}."
            raise SchemaError(fault_at(node, "invalid-enumeration", f"{what} cannot be {text!r}", hint))
        raise SchemaError(fault_at(node, "invalid-value", f"in {what}: {fault}"))
    return text


def converted(node: Node, what: str, convert: Any, value: Any) -> Any:
    try:
        return convert(value)
    except TypeError as wanted:
        raise TypeError(f"{what} takes {wanted}") from None
    except (ValueError, OverflowError) as fault:
        raise SchemaError(fault_at(node, "invalid-value", f"in {what}: {fault}")) from None


def read_text(node: Node, what: str, owner: Type, kind: ValueType, text: str) -> Any:
    """Reading a document has not checked its extras."""
    return kind.read(check(node, what, kind, text) if owner.schema.profile else text)


def read_value(node: Node, own: Type) -> Any:
    """A list of numbers in COLLADA's own elements is a view. One in an extra is read-only, to keep its spelling."""
    kind = own.value
    assert kind
    if node.attributes.get(NIL, "").strip() in ("true", "1"):
        return None
    if not node.numbers or own.schema.profile:
        text = node.content if node.numbers else node.text
        value = read_text(node, f"<{node.name}>", own, kind, text or node.default or "")
        if not kind.dtype or own.schema.profile:
            return value
        node.numbers = _native.Numbers(value)
    return node.numbers.view()


def write_value(node: Node, own: Type, value: Any) -> None:
    kind, what = own.value, f"<{node.name}>"
    assert kind
    if kind.dtype and not own.schema.profile:
        array = converted(node, what, kind.array_of, value)
        if array.size <= LONGEST_CHECKED_LIST:
            check(node, what, kind, kind.spell(array))
        count = array.size
        if node.numbers and node.numbers.view().shape == array.shape:
            node.numbers.view()[:] = array
        else:
            node.numbers = _native.Numbers(array)
    else:
        node.text, node.numbers = check(node, what, kind, converted(node, what, kind.spell, value)), None
        count = len(node.text.split())
    node.attributes.pop(NIL, None)
    if counts_itself(own):
        node.attributes["count", ""] = str(count)


def counts_itself(own: Type) -> bool:
    """Whether its `count` is the length of its list, as in a `<float_array>`."""
    return not own.schema.profile and own.value is not None and own.name.endswith("_array_type")


def read_attribute(node: Node, owner: Type, member: Member) -> Any:
    text = node.attributes.get((member.name, member.uri), member.default)
    if text is None and member.least:
        raise SchemaError(fault_at(node, "missing-attribute", f"<{node.name}> lacks the attribute {member.name}"))
    assert member.type.value
    return None if text is None else read_text(node, f"{member.name} of <{node.name}>", owner, member.type.value, text)


def write_attribute(node: Node, member: Member, value: Any) -> None:
    kind, what = member.type.value, f"{member.name} of <{node.name}>"
    assert kind
    if value is not None:
        node.attributes[member.name, member.uri] = check(node, what, kind, converted(node, what, kind.spell, value))
        node.announce([node] if member.name == "id" else [])
    elif member.least:
        raise SchemaError(fault_at(node, "missing-attribute", f"<{node.name}> must have the attribute {member.name}"))
    else:
        node.attributes.pop((member.name, member.uri), None)


def check_room(node: Node, owner: Type, member: Member, count: int) -> None:
    """Refuses `count` children of the member if no valid content has them beside the others."""
    if count > member.most:
        message = f"<{node.name}> can have at most {member.most} <{member.name}>"
        raise SchemaError(fault_at(node, "surplus-element", message))
    for name in node.by_name if count else ():
        other = owner.children.get(name, member)
        if other is not member and name not in member.followers and member.name not in other.followers:
            message = f"<{node.name}> cannot have <{member.name}> beside <{name}>"
            raise SchemaError(fault_at(node, "surplus-element", message, f"Remove the <{name}> first."))


def append_child(node: Node, owner: Type, member: Member, child: Node) -> None:
    """Adds it after the last child that it may follow."""
    place = len(node.children)
    while place:
        name = node.children[place - 1].name
        before = owner.children.get(name) or owner.children.get("")
        if not before or member.name in before.followers:
            break
        place -= 1
    node.insert(place, child)
