"""Elements with the names and the types of their schema."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, overload

from . import _members
from ._diagnostics import MemberError, SchemaError
from ._members import COLLADA, XSI, fault_at
from ._options import suggestion
from ._tree import Node

if TYPE_CHECKING:
    from ._schema import Member, Type

T = TypeVar("T")
E = TypeVar("E", bound="Element")
XMLNS = "http://www.w3.org/2000/xmlns/"


class Element:
    """The base of the classes in `daekit.collada` and in a `Profile`.

    Each attribute and each kind of child is a property. One that is absent is None, or has its default, and children
    that may repeat are a list. An element's own text is `value`, or `values` if it is a list, or `content` if it is any
    XML. Two objects are equal if they stand for the same element; `copy.copy` makes another element.
    """

    __slots__ = ("_node",)
    _type: ClassVar[Type]
    _node: Node

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Element) and other._node is self._node

    def __hash__(self) -> int:
        return hash(self._node)

    def __repr__(self) -> str:
        attributes = self._node.attributes.items()
        return f"<{self._node.name}" + "".join(f" {name}={text!r}" for (name, uri), text in attributes if not uri) + ">"

    def __copy__(self: E) -> E:
        return wrap(self._node.copy(), type(self))

    def __deepcopy__(self: E, memo: object) -> E:
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("an element cannot be pickled; pass on the text of its document")

    if not TYPE_CHECKING:  # A type checker would take any name for a member.

        def __getattr__(self, name):
            if name.startswith("_"):
                raise AttributeError(name)
            raise unknown_member(self, name)

        def __setattr__(self, name, value):
            if not hasattr(type(self), name):
                raise unknown_member(self, name)
            object.__setattr__(self, name, value)


def wrap(node: Node, element_class: type[E]) -> E:
    element = object.__new__(element_class)
    object.__setattr__(element, "_node", node)
    node.element_class = element_class
    return element


def names_in(own: Type) -> list[str]:
    """Those of the properties of its class."""
    return list(filter(None, (own.content_name, *(member.identifier for member in own.members))))


def unknown_member(element: Element, name: str) -> MemberError:
    known = names_in(element._type)
    hint = suggestion(name, known) or f"It has {', '.join(known) or 'none'}."
    message = f"<{element._node.name}> has no attribute or child {name!r}"
    return MemberError(fault_at(element._node, "unknown-element", message, hint))


def edit(element: Element) -> Node:
    element._node.edited_by = element._type.schema
    return element._node


def read_child(child: Node, member: Member) -> Any:
    own, child.default = member.type, member.default
    if not own.is_complex:
        return _members.read_value(child, own)
    if named := child.attributes.get(("type", XSI)):
        own = own.schema.derived_type(named.strip().rpartition(":")[2], own)
    return wrap(child, own.element_class)


def node_for(owner: Element, member: Member, value: Any, leaving: Sequence[Node] = ()) -> Node:
    """The node that would hold the value. An element must have no parent, unless it is `leaving` this one."""
    if not member.type.is_complex:
        node = Node(member.name, member.uri)
        if value is None and member.is_nillable:
            node.attributes[_members.NIL] = "true"
        else:
            _members.write_value(node, member.type, value)
        return node
    may_be_derived = member.type.schema.profile and isinstance(value, member.type.element_class)
    if not isinstance(value, Element) or not (may_be_derived or type(value) is member.type.element_class):
        wanted = f"{member.type.schema.module}.{member.type.class_name}"
        raise TypeError(f"{member.identifier} of <{owner._node.name}> takes {wanted}, not {type(value).__name__}")
    node = value._node
    if node.parent and node not in leaving:
        hint = "Remove it from there first, or add a copy.copy of it."
        raise SchemaError(fault_at(node, "invalid-request", f"{value!r} is in <{node.parent.name}> already", hint))
    if node is owner._node or (node.children and node in owner._node.ancestry()):
        raise SchemaError(fault_at(node, "invalid-request", f"{value!r} cannot hold itself"))
    return node


def is_extra(value: Any) -> bool:
    return isinstance(value, Element) and value._type.schema.profile is not None


def christen(owner: Element, member: Member, node: Node, value: Any) -> Node:
    """Gives a node the member's name. Inside an extra that inherits COLLADA's namespace, so does the node."""
    inherits = member.uri == owner._type.uri and owner._node.uri == COLLADA
    old, node.name, node.uri = node.uri, member.name, COLLADA if inherits else member.uri
    pending = list(node.children) if old != node.uri and COLLADA in (old, node.uri) and is_extra(value) else []
    for inner in pending:
        if inner.uri == old:
            inner.uri = node.uri
            pending += inner.children
    if isinstance(value, Element) and value._type is not member.type:
        node.attributes["type", XSI] = f"t:{value._type.name}" if value._type.uri else value._type.name
        if value._type.uri:
            node.attributes["t", XMLNS] = value._type.uri
    return node


def set_children(owner: Element, member: Member, values: list[Any]) -> None:
    parent, old = owner._node, list(owner._node.by_name.get(member.name, ()))
    leaving: Any = set(old)
    new = [node_for(owner, member, value, leaving) for value in values]
    if len(set(new)) < len(new):
        raise SchemaError(fault_at(parent, "invalid-request", "an element is given twice", "Add a copy.copy of it."))
    _members.check_room(parent, owner._type, member, len(new))
    for node, value in zip(new, values):
        if node not in leaving:
            christen(owner, member, node, value)
    for node, earlier in zip(new, () if member.type.is_complex else old):
        node.source = earlier.source  # For its comments, and the prefixes that its value may use.
    edit(owner).replace(old, new[: len(old)])
    for node in new[len(old) :]:
        _members.append_child(parent, owner._type, member, node)


class Children(MutableSequence[T]):
    """The children of an element that have one name, as a list. Changing it changes the element."""

    __slots__ = ("_owner", "_member")

    def __init__(self, owner: Element, member: Member) -> None:
        self._owner = owner
        self._member = member

    @property
    def _nodes(self) -> list[Node]:
        return self._owner._node.by_name.get(self._member.name, [])

    def __len__(self) -> int:
        return len(self._nodes)

    def __iter__(self) -> Iterator[T]:
        """Over those that there are now, so that a loop may remove some."""
        return (read_child(node, self._member) for node in list(self._nodes))

    @overload
    def __getitem__(self, index: int) -> T:
        ...

    @overload
    def __getitem__(self, index: slice) -> list[T]:
        ...

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return [read_child(node, self._member) for node in self._nodes[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"{self._owner!r} has {len(self)} <{self._member.name}>, so none at {index}")
        return read_child(self._nodes[index], self._member)

    @overload
    def __setitem__(self, index: int, value: T) -> None:
        ...

    @overload
    def __setitem__(self, index: slice, value: Iterable[T]) -> None:
        ...

    def __setitem__(self, index: Any, value: Any) -> None:
        if not self._member.type.is_complex and not isinstance(index, slice):
            return write_simple_child(self._owner, self._member, self._nodes[index], value)
        values = list(self)
        values[index] = value
        set_children(self._owner, self._member, values)

    def __delitem__(self, index: int | slice) -> None:
        if isinstance(index, slice):
            edit(self._owner).replace(self._nodes[index], [])
        else:
            edit(self._owner).remove(self._nodes[index])

    def insert(self, index: int, value: T) -> None:
        """Adds a child before the one at `index`. One at the end goes after all children that it may follow."""
        owner, member = self._owner, self._member
        node = node_for(owner, member, value)
        _members.check_room(owner._node, owner._type, member, len(self) + 1)
        christen(owner, member, node, value)
        if later := self._nodes[index:]:
            edit(owner).insert(owner._node.children.index(later[0]), node)
        else:
            _members.append_child(edit(owner), owner._type, member, node)

    def index(self, value: Any, start: int = 0, stop: int = sys.maxsize) -> int:
        """The place of the first child that is, or has, the value."""
        if isinstance(value, Element):
            return self._nodes.index(value._node, start, stop)
        return list(self).index(value, start, stop)

    def clear(self) -> None:
        """Removes them all."""
        del self[:]

    def reverse(self) -> None:
        """Turns their order round."""
        self[:] = self[::-1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (Children, list)) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


def write_simple_child(owner: Element, member: Member, child: Node, value: Any) -> None:
    if value is None and member.is_nillable:
        child.text, child.numbers, child.attributes[_members.NIL] = "", None, "true"
    else:
        _members.write_value(child, member.type, value)
    edit(owner)


def typed_children(element: Element) -> Iterator[tuple[Member, Node]]:
    members = element._type.children
    return ((members[child.name], child) for child in element._node.children if child.name in members)


def children_in_order(element: Element) -> list[tuple[str, Any]]:
    """The name and the value of each child, in the order of the file, which matters among a node's transforms."""
    return [(member.identifier, read_child(child, member)) for member, child in typed_children(element)]


def element_at(top: Element, way: list[Node]) -> Element | None:
    """At the end of a way down from `top`. None if that leads into content that has no classes."""
    for node in way[1:]:
        member = top._type.children.get(node.name)
        if not member or not member.type.is_complex:
            return None
        top = read_child(node, member)
    return top


def descendants(top: Element) -> Iterator[Element]:
    """Itself and all elements with a class below it, in the order of the file."""
    pending = [top]
    while pending:
        element = pending.pop()
        yield element
        below = [read_child(child, member) for member, child in typed_children(element) if member.type.is_complex]
        pending += reversed(below)


def element_name(element: Element) -> str:
    """The name in its tag, such as "node"."""
    return element._node.name


def source_line(element: Element) -> int | None:
    """The line on which it starts in the file that it was read from, or None if it was made in code."""
    node = element._node
    return (node.source.position()[0] or None) if node.source and node.is_original else None


def parent_of(element: Element) -> Element | None:
    """The element that holds it, or None for a root and for one that is in no tree."""
    parent = element._node.parent
    return wrap(parent, parent.element_class) if parent and parent.element_class else None
