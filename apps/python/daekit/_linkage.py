"""The links and joints of a scene. They show it as it is posed now, and keep it alive."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ._meshes import Floats, Shape, Widget, shape_of
from ._options import suggestion

if TYPE_CHECKING:
    from ._scene import Scene


class Part:
    def __init__(self, scene: Scene, index: int) -> None:
        self._scene = scene
        self.index: int = index
        """Its place among the scene's links, or its joints."""

    @cached_property
    def _fields(self) -> dict[str, Any]:
        native = self._scene._current
        return native.link(self.index) if isinstance(self, Link) else native.joint(self.index)

    @property
    def name(self) -> str:
        """It is unique within its sublinkage."""
        return str(self._fields["name"])

    @property
    def path(self) -> str:
        """Such as `/leg/foot`, which is unique in the scene."""
        return str(self._fields["path"])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and isinstance(other, Part) and other._key == self._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.path!r}>"

    @property
    def _key(self) -> tuple[int, int]:
        return id(self._scene), self.index

    @property
    def parent(self) -> Link | None:
        """The link that it hangs from, or None for the world."""
        index: int | None = self._fields["parent"]
        return None if index is None else self._scene.links[index]


class Link(Part):
    """A rigid body. Lengths are in the scene's unit, and a pose is a 4 × 4 matrix for column vectors."""

    @property
    def _mass_properties(self) -> tuple[float | None, Floats | None, Floats | None]:
        return self._fields["mass_properties"] or (None, None, None)

    @property
    def mass(self) -> float | None:
        """In kilograms."""
        return self._mass_properties[0]

    @property
    def centre_of_mass(self) -> Floats | None:
        """In the link."""
        return self._mass_properties[1]

    @property
    def inertia(self) -> Floats | None:
        """About the centre of mass, along the link's axes."""
        return self._mass_properties[2]

    @property
    def subframes(self) -> dict[str, Floats]:
        """The pose in the link of each named frame."""
        return dict(self._fields["subframes"])

    @property
    def joint(self) -> Joint | None:
        """The joint to its parent, if it has one."""
        index: int | None = self._fields["joint"]
        return None if index is None else self._scene.joints[index]

    @property
    def children(self) -> tuple[Link, ...]:
        """The links that hang from it."""
        indices: list[int] = self._fields["children"]
        return tuple(self._scene.links[index] for index in indices)

    @property
    def pose(self) -> Floats:
        """Its pose in the world."""
        pose: Floats = self._scene.poses[self.index]
        return pose

    @property
    def widgets(self) -> tuple[Widget, ...]:
        """Its meshes. Those that are skinned or morphed are as they are in the present pose."""
        return tuple([Widget(*fields) for fields in self._scene._current.widgets(self.index)])

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """What it collides with."""
        return tuple(map(shape_of, self._scene._current.shapes(self.index)))


@dataclass(frozen=True)
class Dof:
    """One degree of freedom of a joint, in radians or the scene's unit. A limit that is not given is infinite.

    `name` is what `Scene.pose` knows it by, and `component` is one of tx, ty, tz, ex, ey and ez.
    """

    name: str
    component: str
    lower: float
    upper: float
    effort_limit: float = field(repr=False)
    velocity_limit: float = field(repr=False)
    is_locked: bool = field(repr=False)
    is_coupled: bool = field(repr=False)


class Joint(Part):
    """A joint of the tree, or a closure, which closes a loop."""

    @property
    def is_closure(self) -> bool:
        """Whether it closes a loop."""
        return bool(self._fields["is_closure"])

    @property
    def type(self) -> str:
        """Such as "revolute", "prismatic" or "spherical". It is "fixed" if all six components are locked."""
        name: str = self._fields["type"]
        return "fixed" if name == "general" and all(dof.is_locked for dof in self.dofs) else name

    @property
    def child(self) -> Link:
        """The link that it moves, or that it closes a loop at."""
        index: int = self._fields["child"]
        return self._scene.links[index]

    @cached_property
    def dofs(self) -> tuple[Dof, ...]:
        """Its degrees of freedom, locked and coupled ones too."""
        label = self.name if len(self._scene._current.find_joints(self.name)) == 1 else self.path
        return tuple(
            Dof(
                label if len(self._fields["dofs"]) == 1 else f"{label}:{component}",
                component,
                -given_or_infinite(-lower),
                given_or_infinite(upper),
                given_or_infinite(effort),
                given_or_infinite(velocity),
                is_locked,
                is_coupled,
            )
            for component, lower, upper, effort, velocity, is_locked, is_coupled in self._fields["dofs"]
        )

    @property
    def values(self) -> Floats:
        """One for each of `dofs`. `Scene.pose` changes them."""
        offsets = self._scene._offsets
        return self._scene._state.values[offsets[self.index] : offsets[self.index + 1]]


def given_or_infinite(limit: float) -> float:
    return math.inf if math.isnan(limit) else limit


P = TypeVar("P", bound=Part)


class Named(Sequence[P]):
    """Links or joints, by their index, their path, or their name where that is unique."""

    def __init__(self, count: int, make: Callable[[int], P], find: Callable[[str], list[int]]) -> None:
        self._indices = range(count)
        self._make = make
        self._find = find

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, key: int | str) -> P:
        ...

    @overload
    def __getitem__(self, key: slice) -> list[P]:
        ...

    def __getitem__(self, key: int | str | slice) -> P | list[P]:
        if isinstance(key, slice):
            return [self._make(index) for index in self._indices[key]]
        if not isinstance(key, str):
            return self._make(self._indices[key])
        found = [self._make(index) for index in self._find(key)]
        if len(found) > 1:
            raise KeyError(f"{key} is ambiguous. Choose from {', '.join(part.path for part in found[:10])}.")
        if not found:
            raise KeyError(f"there is no {key}. {suggestion(key, (part.name for part in self))}".rstrip())
        return found[0]

    def __iter__(self) -> Iterator[P]:
        return map(self._make, self._indices)

    def __contains__(self, key: object) -> bool:
        return bool(self._find(key)) if isinstance(key, str) else super().__contains__(key)

    def __repr__(self) -> str:
        return "[" + ", ".join([*map(repr, self[:50]), *["..."] * (len(self) > 50)]) + "]"
