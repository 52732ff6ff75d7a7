"""The checks that keep an unfit package from being given out."""

import subprocess
import tempfile
import unittest
import zipfile
from email import message_from_string
from pathlib import Path
from typing import Optional

import notices
import wheels
from notices import Component, MissingNotice


class InScratch(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.zip = Component("zip", "1.0", "Zlib AND MIT", {"LICENSE": b"Terms"}, [self.scratch / "zip"])


class Notices(InScratch):
    def test_an_input_needs_a_component_or_an_exemption(self) -> None:
        inputs = [self.scratch / "zip/include/zip.h", self.scratch / "zipper/libzipper.a"]
        notices.check_covered(inputs, [self.zip], [self.scratch / "zipper"])
        with self.assertRaisesRegex(MissingNotice, r"covers 1 .*\n.*libzipper"):
            notices.check_covered(inputs, [self.zip], [])

    def test_a_component_needs_a_notice_with_text(self) -> None:
        for texts in ({}, {"LICENSE": b"Terms", "NOTICE": b"\n"}):
            with self.assertRaisesRegex(MissingNotice, "zip"):
                notices.write([self.zip._replace(notices=texts)], self.scratch)

    def test_a_schema_needs_its_notice(self) -> None:
        (self.scratch / "bare.xsd").write_text("<schema/>")
        with self.assertRaisesRegex(MissingNotice, "bare.xsd"):
            notices.of_schemas([self.scratch / "bare.xsd"])

    def test_the_metadata_gets_the_licences_of_the_whole(self) -> None:
        file = self.scratch / "METADATA"
        file.write_text("Metadata-Version: 2.1\nName: daekit\nLicense: Own\n \n terms\nVersion: 1\n\nLicense: text\n")
        wheels.add_notices(self.scratch, [self.zip, Component("own", "", "MIT", {"COPYING": b"Own terms"})])
        metadata = message_from_string(file.read_text())
        self.assertEqual(metadata.items(), [
            ("Metadata-Version", "2.4"), ("Name", "daekit"), ("Version", "1"), ("License-Expression", "MIT AND Zlib"),
            ("License-File", "README"), ("License-File", "own/COPYING"), ("License-File", "zip/LICENSE")])
        self.assertEqual(metadata.get_payload(), "License: text\n")
        self.assertEqual((self.scratch / "licenses/zip/LICENSE").read_text(), "Terms")


class Wheels(InScratch):
    def faults(self, changes: dict[str, Optional[bytes]]) -> list[str]:
        files: dict[str, Optional[bytes]] = {
            "daekit-1.dist-info/METADATA": b"License-File: zip/LICENSE\n", "daekit/__init__.py": b"",
            "daekit-1.dist-info/licenses/zip/LICENSE": b"Terms", "daekit-1.data/scripts/daekit": b"\x7fELF", **changes}
        with zipfile.ZipFile(self.scratch / "daekit.whl", "w") as archive:
            for name, content in files.items():
                if content is not None:
                    archive.writestr(name, content)
        return list(wheels.faults_of(self.scratch / "daekit.whl", [Path("/home/builder")]))

    def module(self, source: str) -> dict[str, Optional[bytes]]:
        file = self.scratch / "module.so"
        subprocess.run(["c++", "-shared", "-x", "c", "-", "-o", file], input=source, text=True, check=True)
        return {"daekit/_native.abi.so": file.read_bytes()}

    def test_a_sound_one_has_no_fault(self) -> None:
        self.assertEqual(self.faults(self.module("void PyInit__native(void) {}")), [])

    def test_each_fault_is_named(self) -> None:
        cases: dict[str, dict[str, Optional[bytes]]] = {
            "lacks the notice zip/LICENSE": {"daekit-1.dist-info/licenses/zip/LICENSE": None},
            "lacks the native program": {"daekit-1.data/scripts/daekit": b"#!python"},
            "libzip.a does not belong": {"daekit/libzip.a": b""},
            "holds the path /home/builder": {"daekit/__init__.py": b"/home/builder/daekit"},
            "exports 2 symbols": self.module("void PyInit__native(void) {} void other(void) {}"),
            "bytes, over": {"daekit/__init__.py": bytes(wheels.MOST_BYTES)}}
        for words, changes in cases.items():
            with self.subTest(words):
                (fault,) = self.faults(changes)
                self.assertIn(words, fault)
