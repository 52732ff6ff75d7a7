"""What an installed wheel of scripts/package says of all that it holds."""

from importlib.metadata import distribution

import pytest

PACKAGE = distribution("daekit")


@pytest.mark.parametrize("component, words", [
    ("daekit", "Permission is hereby granted"),
    ("xsd", "GNU GENERAL PUBLIC LICENSE"),
    ("xsd", "FLOSS"),
    ("collada-schemas", "2005, 2006 The Khronos Group"),
    ("collada-schemas", "2008 The Khronos Group"),
    ("xerces-c", "The Apache Software Foundation"),
    ("eigen", "Mozilla Public License"),
    ("gcc-runtime", "GCC RUNTIME LIBRARY EXCEPTION"),
    ("pybind11", "Wenzel Jakob"),
    ("three", "three.js authors"),
    ("wasi-libc", "Rich Felker"),
    ("llvm-runtime", "LLVM Exceptions")])
def test_the_metadata_leads_to_the_notice(component: str, words: str) -> None:
    names = [name for name in PACKAGE.metadata.get_all("License-File", []) if name.startswith(f"{component}/")]
    assert any(words in (PACKAGE.read_text(f"licenses/{name}") or "") for name in names)


def test_the_metadata_names_more_than_daekits_own_licence() -> None:
    expression = PACKAGE.metadata["License-Expression"]
    assert all(word in expression for word in ("MIT", "GPL-2.0", "FLOSS", "Khronos"))
