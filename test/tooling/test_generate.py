"""generate.py binds any schema, and refuses an xsdcxx whose code it cannot redirect. XSDCXX names the real one."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

GENERATED = Path(__file__).resolve().parents[2] / "generated"
XSDCXX = os.environ.get("XSDCXX", "xsdcxx")
# Stands in for another release of xsdcxx, which spells one thing differently.
CHANGED_XSDCXX = """#!{python}
import pathlib, subprocess, sys
subprocess.run([{xsdcxx!r}, *sys.argv[1:]], check=True)
for path in pathlib.Path(sys.argv[sys.argv.index("--output-dir") + 1]).iterdir():
    path.write_text(path.read_text().replace({old!r}, {new!r}))
"""


class Generate(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.output = self.folder / "output"
        self.output.mkdir()

    def generate(self, types: str, xsdcxx: str = XSDCXX) -> subprocess.CompletedProcess[str]:
        schema = self.folder / "small.xsd"
        schema.write_text(f'<schema xmlns="http://www.w3.org/2001/XMLSchema">{types}</schema>')
        script = [sys.executable, str(GENERATED / "generate.py"), str(self.output), xsdcxx]
        options = ["--options-file", str(GENERATED / "common.options")]
        return subprocess.run([*script, *options, str(schema)], capture_output=True, text=True)

    def test_a_schema_that_needs_no_redirection_is_bound(self) -> None:
        done = self.generate('<complexType name="marker"/>')
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertEqual(sorted(path.name for path in self.output.iterdir()), ["small.cpp", "small.hpp"])
        self.assertNotIn("::daekit::xs::detail", (self.output / "small.cpp").read_text())

    def test_a_number_is_read_and_written_by_daekit(self) -> None:
        self.generate('<complexType name="coat"><attribute name="depth" type="double"/></complexType>')
        code = (self.output / "small.cpp").read_text()
        self.assertIn("::daekit::xs::detail::create< depth_traits > (", code)
        self.assertIn("::daekit::xs::detail::write (a, ", code)

    def test_a_faulty_schema_fails_and_writes_nothing(self) -> None:
        done = self.generate('<element name="coat" type="nothing"/>')
        self.assertEqual(done.returncode, 1)
        self.assertIn("small.xsd:1:", done.stderr)
        self.assertEqual(list(self.output.iterdir()), [])

    def test_each_change_of_the_generator_is_caught_though_the_schema_would_not_show_it(self) -> None:
        changed = self.folder / "xsdcxx"
        for old, new, pattern in (
            ("_traits::create (", "_traits::make (", "_traits)::create"),
            (", f, this)", ", flags, this)", "tree::list<"),
            (" << ", "<<", "[aels]"),
            ("qualified_name< char >", "qualified_name<char>", "qualified_name"),
            ("dom::create_", "dom::new_", "create_element"),
            ("content_order ().begin ()", "content_order ().cbegin ()", "content_order"),
            ("_default_value_ (", "_default_ (", "_default_value_"),
        ):
            with self.subTest(old):
                changed.write_text(CHANGED_XSDCXX.format(python=sys.executable, xsdcxx=XSDCXX, old=old, new=new))
                changed.chmod(0o755)
                done = self.generate('<complexType name="marker"/>', str(changed))
                self.assertEqual(done.returncode, 1)
                _, unmatched = done.stderr.splitlines()
                self.assertIn(pattern, unmatched)
                self.assertEqual(list(self.output.iterdir()), [])
