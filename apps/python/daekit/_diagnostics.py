"""Findings, and the ways in which they reach the caller."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from . import _native

T = TypeVar("T")


@dataclass(frozen=True)
class Diagnostic:
    """One finding. Match on `code`, which is stable; the wording of `message` and `hint` is not.

    `line` and `column` count from 1, and are 0 if unknown. `element` is an XPath, and `excerpt` the source line.
    """

    code: str
    severity: Literal["note", "warning", "error"]
    message: str
    file: str = ""
    line: int = 0
    column: int = 0
    element: str = field(default="", repr=False)
    hint: str = field(default="", repr=False)
    excerpt: str = field(default="", repr=False)
    excerpt_column: int = field(default=0, repr=False)

    def __str__(self) -> str:
        return _native.render_line(self)


Diagnostics = tuple[Diagnostic, ...]


def render(diagnostics: Iterable[Diagnostic], *, fold: bool = False) -> str:
    """The findings as the command prints them. `fold` lists the first three of each code, and counts the rest."""
    return _native.render_text(diagnostics, fold).rstrip("\n")


@dataclass(frozen=True)
class Verdict:
    """What validation found. It is true if it is `valid`, and prints as the command's report."""

    collada_version: str
    well_formed: bool
    schema_valid: bool
    diagnostics: Diagnostics

    @property
    def valid(self) -> bool:
        """Whether there is no error of any kind."""
        return all(found.severity != "error" for found in self.diagnostics)

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return render(self.diagnostics) or "valid"

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))


class Reported(Exception):
    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics: Diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)


class Error(Reported):
    """A call has failed. Its text names the errors, and `diagnostics` holds all that was found."""

    def __str__(self) -> str:
        return render((found for found in self.diagnostics if found.severity == "error"), fold=True)


class SchemaError(Error, ValueError):
    """The schema forbids a value or a child, which was then not stored."""


class MemberError(Error, AttributeError):
    """The schema gives an element no attribute or child of this name."""

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args


class DiagnosticWarning(Reported, UserWarning):
    """A call has got past faults that may change its result. `diagnostics` holds them."""

    def __str__(self) -> str:
        return "\n" + render(self.diagnostics, fold=True)


def diagnostics_of(fields: Iterable[tuple[Any, ...]]) -> Diagnostics:
    return tuple(Diagnostic(*found) for found in fields)


def verdict_of(fields: _native._VerdictFields) -> Verdict:
    version, well_formed, schema_valid, found = fields
    return Verdict(version, well_formed, schema_valid, diagnostics_of(found))


def value_of(outcome: _native._Outcome[T], earlier: Diagnostics = ()) -> tuple[T, Diagnostics]:
    """The value, and all findings. Raises `Error` if one of those is an error."""
    value, found = outcome[0], earlier + diagnostics_of(outcome[1])
    if value is None or any(each.severity == "error" for each in found):
        raise Error(found)
    return value, found


def warn_of(diagnostics: Diagnostics, *, of_repairs: bool = False) -> None:
    """Issues one warning, at the caller's line. Repairs that cannot change a model count only with `of_repairs`."""
    if diagnostics and not of_repairs:
        diagnostics = diagnostics_of(_native.without_harmless_repairs(diagnostics))
    grave = [found for found in diagnostics if found.severity == "warning"]
    if not grave:
        return
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(DiagnosticWarning(grave), stacklevel=level)


def accept(outcome: _native._Outcome[T], *, of_repairs: bool = False) -> tuple[T, Diagnostics]:
    """As `value_of`, and issues the warnings."""
    value, found = value_of(outcome)
    warn_of(found, of_repairs=of_repairs)
    return value, found
