"""A document's elements without their types. A node is made from the library's tree when its parent is first read."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING

from . import _native
from ._diagnostics import Diagnostic, Error, value_of

if TYPE_CHECKING:
    from ._element import Element
    from ._schema import Schema

DEEPEST_NESTING = 4000
FIRST_READING = threading.RLock()  # Threads that read one document must get the same nodes.


class Node:
    """An element. The keys of `attributes` are local names with their namespaces, and `numbers` stand for `text`."""

    def __init__(self, name: str, uri: str) -> None:
        self.name = name
        self.uri = uri
        self.attributes: dict[tuple[str, str], str] = {}
        self.text = ""
        self.tail = ""
        self.numbers: _native.Numbers | None = None
        self.source: _native.Markup | None = None
        self.is_original = False
        self.parent: Node | None = None
        self.file = ""
        """Of a document's root."""
        self.edited_by: Schema | None = None
        self.element_class: type[Element] | None = None
        """As which it was last read, and the next is what its declaration says for an empty text."""
        self.default: str | None = None
        self._ids: dict[str, list[Node]] | None = None
        self._order: list[Node] | None = None
        self._by_name: dict[str, list[Node]] = {}

    @staticmethod
    def read(source: _native.Markup, parent: Node | None, is_original: bool) -> Node:
        """An original keeps its place in the file, by which the document knows how it was read."""
        name, uri, attributes, text, tail, numbers = source.fields()
        node = Node(name, uri)
        node.attributes, node.text, node.tail, node.numbers = attributes, text, tail, numbers
        node.source, node.parent, node.is_original = source, parent, is_original
        return node

    @property
    def children(self) -> list[Node]:
        if self._order is None:
            sources = self.source.children() if self.source else []
            children = [Node.read(source, self, self.is_original) for source in sources]
            with FIRST_READING:
                if self._order is None:
                    self._hold(children)
        assert self._order is not None
        return self._order

    @property
    def by_name(self) -> dict[str, list[Node]]:
        """The children of each local name, in their order."""
        return self._by_name if self.children else {}

    def _hold(self, children: list[Node]) -> None:
        by_name: dict[str, list[Node]] = {}
        for child in children:
            child.parent = self
            by_name.setdefault(child.name, []).append(child)
        self._by_name, self._order = by_name, children

    def insert(self, place: int, child: Node) -> None:
        later = sum(sibling.name == child.name for sibling in self.children[place:])
        self.children.insert(place, child)
        namesakes = self._by_name.setdefault(child.name, [])
        namesakes.insert(len(namesakes) - later, child)
        child.parent = self
        child.announce(child.subtree())

    def remove(self, child: Node) -> None:
        """The text after it stays."""
        place = len(self.children) - 1 if self.children[-1] is child else self.children.index(child)
        del self.children[place]
        namesakes = self._by_name[child.name]
        del namesakes[-1 if namesakes[-1] is child else namesakes.index(child)]
        if not namesakes:
            del self._by_name[child.name]
        self._keep_text(child.tail, self.children[place - 1] if place else None)
        child.parent, child.tail = None, ""

    def _keep_text(self, text: str, after: Node | None) -> None:
        if text.strip() and after:
            after.tail += text
        elif text.strip():
            self.text += text

    def replace(self, old: list[Node], new: list[Node]) -> None:
        """Puts each new child in the place of an old one, and drops the old ones that are left. Text stays."""
        successors = dict(zip(old, [*new, *[None] * (len(old) - len(new))]))
        slots = [(successors.get(child, child), child.tail) for child in self.children]
        for child in old:
            child.parent, child.tail = None, ""
        order: list[Node] = []
        for successor, tail in slots:
            if successor:
                successor.tail = tail
                order.append(successor)
            else:
                self._keep_text(tail, order[-1] if order else None)
        self._hold(order)
        self.announce([node for child in set(new).difference(old) for node in child.subtree()])

    def subtree(self) -> list[Node]:
        """Itself and all below it, level by level."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes

    @property
    def id(self) -> str:
        return self.attributes.get(("id", ""), "")

    def announce(self, nodes: list[Node]) -> None:
        """Tells its root of nodes that have come into the tree, or have got another id."""
        named = [node for node in nodes if node.id]
        if named and (index := [*self.ancestry()][-1]._ids) is not None:
            add_ids(index, named)

    def with_id(self, id: str) -> Iterator[list[Node]]:
        """For a root: the way down to each node that has the id."""
        if self._ids is None:
            self._ids = add_ids({}, [node for node in self.subtree() if node.id])
        ways = ([*node.ancestry()][::-1] for node in self._ids.get(id, ()) if node.id == id)
        return (way for way in ways if way[0] is self)

    def ancestry(self) -> Iterator[Node]:
        """Itself, its parent, and so on."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def copy(self) -> Node:
        """A deep copy, which has no parent and no place in a file."""
        top = self._copy_alone()
        pending = [(self, top)]
        while pending:
            original, twin = pending.pop()
            twin._hold([child._copy_alone() for child in original.children])
            pending += zip(original.children, twin.children)
        top.tail = ""
        return top

    def _copy_alone(self) -> Node:
        twin = Node(self.name, self.uri)
        twin.attributes, twin.text, twin.tail = dict(self.attributes), self.text, self.tail
        twin.numbers = self.numbers and _native.Numbers(self.numbers.view())
        twin.source, twin.edited_by = self.source, self.edited_by
        return twin

    def freeze(self) -> tuple[_native.Markup, set[Schema]]:
        """The library's form of all that it holds now, and the schemas through which any of that was edited."""
        nodes, depths = [self], {self: 0}
        for node in nodes:
            if depths[node] >= DEEPEST_NESTING:
                message = f"the elements are nested more than {DEEPEST_NESTING} deep"
                raise Error([Diagnostic("too-deep", "error", message)])
            nodes += node._order or ()
            depths.update(dict.fromkeys(node._order or (), depths[node] + 1))
        frozen: dict[Node, _native.Markup] = {}
        for node in reversed(nodes):
            frozen[node] = _native.Markup(node, None if node._order is None else [frozen[c] for c in node._order])
        return frozen[self], {node.edited_by for node in nodes if node.edited_by}

    @property
    def content(self) -> str:
        """The XML between its tags."""
        return self.freeze()[0].content()

    @content.setter
    def content(self, xml: str) -> None:
        markup = value_of(_native.parse_content(self.uri, xml.encode(errors="surrogatepass")))[0]
        parsed = Node.read(markup, None, is_original=False)
        for child in self.children:
            child.parent = None
        self.text = parsed.text
        self._hold(parsed.children)


def add_ids(index: dict[str, list[Node]], nodes: list[Node]) -> dict[str, list[Node]]:
    for node in nodes:
        index.setdefault(node.id, []).append(node)
    return index
