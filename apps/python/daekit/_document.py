"""A COLLADA document as a tree of typed elements."""

from __future__ import annotations

import os
import pathlib
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar, overload
from urllib.parse import unquote

from . import _native
from ._calls import input_of, is_small, run
from ._diagnostics import Diagnostics, Error, Verdict, accept, value_of, verdict_of
from ._element import Element, descendants, element_at, wrap
from ._options import JudgeOptions, MapOptions, Path, ReadOptions, Source, VersionOptions, checked, path_of
from ._profile import compile_profiles
from ._scene import Scene
from ._schema import collada_schema
from ._tree import Node

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .collada import COLLADA

T = TypeVar("T")
E = TypeVar("E", bound=Element)


class Document:
    """A COLLADA document, whose tree is of version 1.5 whatever the file's was. `read_document` gives one.

    `Document()` has nothing but an `<asset>`. One thread at a time may change a document.
    """

    def __init__(self) -> None:
        self._held = _native.Document()
        self._inputs = _native.FilesRead()
        self._path = b""
        self._top: Node | None = None
        self._top_lock = threading.Lock()
        self.diagnostics: Diagnostics = ()
        """All that reading found."""

    @property
    def version(self) -> str:
        """That of the file, such as "1.4.1", in which it is also written."""
        return self._held.source_version

    @property
    def root(self) -> COLLADA:
        """The `<COLLADA>` element."""
        with self._top_lock:
            if not self._top:
                self._top = Node.read(value_of(self._held.markup())[0], None, is_original=True)
                self._top.file = os.fsdecode(self._path)
        root: Any = wrap(self._top, collada_schema().class_named("COLLADA"))
        return root  # type: ignore[no-any-return]

    @overload
    def find(self, id: str) -> Any:
        ...

    @overload
    def find(self, id: str, element_class: type[E]) -> E | None:
        ...

    def find(self, id: str, element_class: type[Element] = Element) -> Any:
        """The element with this id, or that a URL such as "#wheel" leads to. None if there is none of the class."""
        root = self.root
        ways = root._node.with_id(unquote(id[1:]) if id.startswith("#") else id)
        return next((found for way in ways if isinstance(found := element_at(root, way), element_class)), None)

    def find_all(self, element_class: type[E], within: Element | None = None) -> list[E]:
        """Every element of a class, in the order of the file. It follows no instance, and enters no `<technique>`."""
        return [element for element in descendants(within or self.root) if isinstance(element, element_class)]

    def _run(
        self,
        work: Callable[[_native.Document, _native.Call], T],
        how: dict[str, Any],
        writes: bool = False,
        in_place: bool = False,
    ) -> T:
        """Gives `work` the library's document, with the tree as it is now."""
        native = self._held
        root, schemas = self._top.freeze() if self._top else (None, set())
        profiles = compile_profiles({"profiles": [schema.profile for schema in schemas if schema.profile and writes]})

        def work_on_edited(call: _native.Call) -> T:
            quiet = call.without_progress()
            edited = value_of(native.with_markup(quiet, root))[0] if root else native
            if profiles:
                found = verdict_of(edited.validate(quiet, {**profiles, "schema_only": True})).diagnostics
                if faults := [fault for fault in found if fault.code == "invalid-extra"]:
                    raise Error(faults)
            return work(edited, call)

        return run(work_on_edited, how, None if in_place else self._inputs)

    def validate(self, **options: Unpack[JudgeOptions]) -> Verdict:
        """Judges the document as it is now. A finding has its element's path, and its line if it was read."""
        how = compile_profiles(checked(options, JudgeOptions))
        try:
            return verdict_of(self._run(lambda native, call: native.validate(call, how), how))
        except Error as failure:
            return Verdict("1.5.0", True, False, failure.diagnostics)

    def write(self, path: Path, **options: Unpack[VersionOptions]) -> Diagnostics:
        """Writes a `.dae`, or a `.zae` archive, with its attachments. The path may be the one that was read.

        Raises `Error`, and changes no file, if the document breaks its schema or that of a profile that has edited it.
        """
        how, encoded = checked(options, VersionOptions), path_of(path)
        in_place = os.path.realpath(encoded) == self._path
        return accept(self._run(lambda native, call: native.write(call, encoded, how), how, True, in_place))[1]

    def to_xml(self, **options: Unpack[VersionOptions]) -> str:
        """The text of the `.dae` alone. It fails as `write` does."""
        how = checked(options, VersionOptions)
        return accept(self._run(lambda native, call: native.to_xml(call, how), how, writes=True))[0]

    def load(self, **options: Unpack[MapOptions]) -> Scene:
        """The scene that it describes now. Later edits do not change that scene."""
        how = checked(options, MapOptions)
        scene, found = accept(self._run(lambda native, call: native.load(call, how), how))
        return Scene(scene, self.diagnostics + found, self._inputs)

    def attachments(self) -> list[str]:
        """The paths of the files that go with it when it is written: its images, shaders and other documents."""
        return self._run(lambda native, _: native.attachments(), {})

    def read_attachment(self, path: str) -> bytes:
        """The content of one of those."""
        return value_of(self._run(lambda native, _: native.read_attachment(path), {}))[0]

    def attach(self, files: Mapping[str, bytes]) -> None:
        """Adds or replaces attachments. Each path is relative to the document, and has forward slashes."""
        self._held = self._held.with_attachments({path: bytes(memoryview(data)) for path, data in files.items()})

    def renamed(self, ids: Mapping[str, str]) -> Document:
        """A copy in which elements have new ids, given by their old ones, and all references follow them."""
        return self._twin(*accept(self._run(lambda native, _: native.renamed(dict(ids)), {})))

    def without(self, ids: str | Iterable[str]) -> Document:
        """A copy without the elements that have these ids, nor what refers to them, which its `diagnostics` name.

        Raises `Error` if something that stays cannot do without one, as a skin needs its joints.
        """
        return self._twin(*accept(self._run(lambda native, _: native.without(ids), {})))

    def _twin(self, native: _native.Document, found: Diagnostics = ()) -> Document:
        twin = Document()
        twin._held, twin._inputs, twin._path = native, self._inputs, self._path
        twin.diagnostics = self.diagnostics + found
        return twin

    def __copy__(self) -> Document:
        return self._twin(self._run(lambda native, _: native, {}))

    def __deepcopy__(self, memo: object) -> Document:
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<Document: COLLADA {self.version}>"


def read_document(source: Source, **options: Unpack[ReadOptions]) -> Document:
    """Reads COLLADA 1.4 or 1.5, validates it, repairs what has a clear intent, and sets other faults aside.

    A warning names each fault. Raises `Error` if the file cannot be read or is damaged beyond repair.
    """
    if isinstance(source, (str, os.PathLike)):
        source = pathlib.Path(os.fsdecode(source)).absolute()  # The working folder may change while it is in use.
    how, given, document = checked(options, ReadOptions), input_of(source), Document()
    outcome = run(lambda call: _native.read_document(call, given), how, document._inputs, is_quick=is_small(given))
    document._held, document.diagnostics = accept(outcome, of_repairs=True)
    document._path = os.path.realpath(given[0]) if given[1] is None else b""
    return document
