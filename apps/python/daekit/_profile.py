"""Typed access to the extras of a profile, from its schema alone."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Mapping
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _native
from ._calls import run
from ._diagnostics import accept
from ._element import Element, descendants, wrap
from ._options import Path, path_of
from ._schema import Schema, collada_schema
from ._stubs import module_of, stubs_of

if TYPE_CHECKING:
    from ._document import Document

T = TypeVar("T", bound=Element)


def load_profiles(schemas: list[tuple[str, Path]]) -> _native.Profiles:
    named = [(name, path_of(xsd)) for name, xsd in schemas]
    return accept(run(lambda call: _native.load_profiles(call, named), {}))[0]


def compile_profiles(options: dict[str, Any]) -> dict[str, Any]:
    """The options, with `profiles` in the library's form."""
    given = options.pop("profiles", ())
    if isinstance(given, Mapping):
        return {**options, "profiles": load_profiles(list(given.items()))}
    profiles = [given] if isinstance(given, Profile) else list(given)
    if len(profiles) > 1:
        return {**options, "profiles": load_profiles([(profile.name, profile.xsd) for profile in profiles])}
    return {**options, "profiles": profiles[0]._native} if profiles else options


class Profile(Generic[T]):
    """The content of each `<technique profile="NAME">`, whose children are the global elements of an XML Schema.

        paint = daekit.Profile("Paint", "paint.xsd")
        paint.ensure(node).finish.append(paint.types.finish(coats=2, paint="moss"))
        for technique in paint.find_all(document):
            print([finish.coats for finish in technique.finish])

    Raises `Error` if the schema is missing or faulty. `module` is the name that its classes are known under.
    """

    def __init__(self: Profile[Any], name: str, xsd: Path, module: str = "") -> None:
        self.name: str = name
        self.xsd: pathlib.Path = pathlib.Path(xsd).absolute()
        self._native = load_profiles([(name, xsd)])
        self._schema = Schema(self._native.describe(name), module or name, self)
        classes = {name: own.element_class for name, own in self._schema.classes.items()}
        self.types: Any = SimpleNamespace(**classes)
        """The class of each complex type, as an attribute."""

    def __repr__(self) -> str:
        return f"<Profile {self.name!r}>"

    def _typed(self, techniques: list[Any]) -> list[T]:
        return [wrap(each._node, self.types.technique) for each in techniques if each.profile == self.name]

    def find(self, owner: Element) -> T | None:
        """The first technique of the profile in the element's own `<extra>`s, or None."""
        found = self._typed([technique for extra in getattr(owner, "extra") for technique in extra.technique])
        return found[0] if found else None

    def find_all(self, within: Document | Element) -> list[T]:
        """Every technique of the profile in a document, or at any depth in an element."""
        technique = collada_schema().class_named("technique_type")
        elements = descendants(within if isinstance(within, Element) else within.root)
        return self._typed([element for element in elements if isinstance(element, technique)])

    def ensure(self, owner: Element) -> T:
        """As `find`, but it adds an `<extra>` with an empty technique if there is none."""
        if found := self.find(owner):
            return found
        classes: Any = collada_schema().class_named
        technique = classes("technique_type")(profile=self.name)
        getattr(owner, "extra").append(classes("extra_type")(technique=[technique]))
        return self._typed([technique])[0]

    def write_module(self, path: Path) -> None:
        """Writes a module that has the classes and `profile`, and beside it the stubs with which editors complete them.

        The module finds the schema by its relative path. Raises FileExistsError for a file that it did not write.
        """
        source = pathlib.Path(path).absolute()
        texts = {
            source: module_of(self.name, os.path.relpath(self.xsd, source.parent)),
            source.with_suffix(".pyi"): stubs_of(self._schema),
        }
        if source.suffix != ".py":
            raise ValueError(f"the name of a module ends in .py, unlike {source.name}")
        for file, text in texts.items():
            if file.exists() and not file.read_bytes().startswith(text.encode().partition(b"\n")[0]):
                raise FileExistsError(f"{file} exists, and was not written by daekit")
        for file, text in texts.items():
            file.write_text(text, encoding="utf-8")
