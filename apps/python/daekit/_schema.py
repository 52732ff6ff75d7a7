"""The types of a schema, as the library describes them, and the class that each of them gets."""

from __future__ import annotations

import keyword
import re
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._classes import make_class
from ._element import Element
from ._members import COLLADA
from ._values import ValueType

if TYPE_CHECKING:
    from ._profile import Profile

MATHML = "http://www.w3.org/1998/Math/MathML"
UNBOUNDED = sys.maxsize

# The generated C++ classes put an underscore after these too.
CPP_KEYWORDS = frozenset(
    """alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t class compl const
    const_cast constexpr continue decltype default delete do double dynamic_cast else enum explicit export extern false
    float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq
    private protected public register reinterpret_cast return short signed sizeof static static_assert static_cast
    struct switch template this thread_local throw true try typedef typeid typename union unsigned using virtual void
    volatile wchar_t while xor xor_eq""".split()
)


def identifier(name: str, taken: set[str]) -> str:
    """The name in Python, which is added to `taken`. As in C++, a second one gets a number."""
    base = re.sub(r"\W", "_", name)
    base = base.lstrip("_") + "_" * (base.startswith("_") or base in CPP_KEYWORDS or keyword.iskeyword(base))
    base = base if base.isidentifier() and base not in ("_", "self") else f"x{base}"
    free, number = base, 0
    while free in taken:
        number += 1
        free = f"{base}{number}"
    taken.add(free)
    return free


@dataclass(eq=False)
class Member:
    """An attribute, or all the children with one name. `followers` names the children that may come later."""

    identifier: str
    name: str
    uri: str
    type: Type
    is_attribute: bool
    least: int
    most: int
    is_nillable: bool
    default: str | None
    followers: frozenset[str]


class Type:
    def __init__(self, schema: Schema, description: _native.TypeDescription, class_name: str) -> None:
        self.schema = schema
        self.description = description
        self.name = description.name
        self.uri = description.uri
        self.class_name = class_name
        self.is_complex = description.is_complex
        self.is_open = description.is_open or self.uri == MATHML

    @property
    def base(self) -> Type | None:
        return None if self.description.base is None else self.schema.types[self.description.base]

    @cached_property
    def value(self) -> ValueType | None:
        return ValueType(self.description.value) if self.description.value else None

    @cached_property
    def members(self) -> list[Member]:
        """Children come first. A wildcard has no name, and no identifier."""
        return self.members_from(self.description.members)

    def members_from(self, described: list[_native.MemberDescription]) -> list[Member]:
        taken: set[str] = set()
        return [
            Member(
                each.name and identifier(each.name, taken),
                each.name,
                each.uri,
                self.schema.types[each.type],
                each.is_attribute,
                each.least,
                min(each.most, UNBOUNDED),
                each.is_nillable,
                each.default_value,
                frozenset(described[later].name for later in each.followers),
            )
            for each in described
        ]

    @cached_property
    def children(self) -> dict[str, Member]:
        return {member.name: member for member in self.members if not member.is_attribute}

    @cached_property
    def content_name(self) -> str:
        """What the property for its value or its open content is called; empty if it has neither."""
        name = "content" if self.is_open else "" if not self.value else "values" if self.value.is_list else "value"
        return name + "_" * any(name and member.identifier == name for member in self.members)

    @cached_property
    def element_class(self) -> type[Element]:
        return make_class(self)


class TechniqueType(Type):
    """A `<technique>` of one profile, whose children are the global elements of the profile's schema."""

    def __init__(self, schema: Schema, class_name: str) -> None:
        super().__init__(schema, collada_schema().classes["technique_type"].description, class_name)

    @cached_property
    def members(self) -> list[Member]:
        members = self.members_from(self.schema.description.elements)
        anything = frozenset(["", *(member.name for member in members)])
        for member in members:
            member.most, member.followers = UNBOUNDED, anything
        return members


class Schema:
    """`classes` has the complex types by their classes' names, but for those that a profile takes from COLLADA."""

    def __init__(
        self, description: _native.SchemaDescription, module: str, profile: Profile[Any] | None = None
    ) -> None:
        self.description = description
        self.module = module
        self.profile = profile
        self.types: list[Type] = []
        self.classes: dict[str, Type] = {}
        taken = {"profile", "technique"} if profile else set()
        for each in description.types:
            shared = collada_schema().classes.get(each.name) if profile and each.uri in (COLLADA, MATHML) else None
            self.types.append(shared or Type(self, each, identifier(each.name, taken) if each.is_complex else ""))
            if each.is_complex and not shared:
                self.classes[self.types[-1].class_name] = self.types[-1]
        if profile:
            self.classes["technique"] = TechniqueType(self, "technique")

    def derived_type(self, name: str, base: Type) -> Type:
        """The type that an `xsi:type` names, or else `base`."""
        candidates = (each for each in self.types if each.name == name and each.is_complex)
        return next((each for each in candidates if issubclass(each.element_class, base.element_class)), base)

    def class_named(self, name: str) -> type[Element]:
        if name not in self.classes:
            raise AttributeError(f"{self.module} has no class {name!r}", name=name)
        return self.classes[name].element_class


@cache
def collada_schema() -> Schema:
    return Schema(_native.describe_collada(), "daekit.collada")
