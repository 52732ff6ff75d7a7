"""The check of the layers finds each kind of wrong include."""

import sys
from pathlib import Path

from support import ROOT, ProgramTest, run


class Layers(ProgramTest):
    def faults(self, name: str, text: str) -> str:
        self.write("include/daekit/daekit.hpp", "")
        self.write(name, text)
        done = run(ROOT / "scripts/layers.py", self.folder, cwd=self.folder, program=Path(sys.executable))
        (self.folder / name).unlink()
        self.assertEqual(done.returncode, 1 if done.stderr else 0)
        return done.stderr

    def test_an_include_that_points_down_passes(self) -> None:
        self.assertEqual(self.faults("src/xml/parser/a.cpp", '#include "io/a.hpp"\n#include <vector>'), "")

    def test_each_wrong_include_is_named(self) -> None:
        for name, text, fault in (
            ("src/io/a.cpp", '#include "xml/a.hpp"', "io may not use xml"),
            ("src/rules/a.cpp", "#include <daekit/document/a.hpp>", "rules may not use document"),
            ("src/linkage/a.cpp", '#include "support/a.hpp"', "linkage may not use support"),
            ("src/formats/obj/a.cpp", "#include <daekit/bindings/a.hpp>", "formats may not use bindings"),
            ("src/linkage/a.cpp", "#include <xercesc/a.hpp>", "must do without"),
            ("src/misc/a.cpp", "", "misc is no layer"),
            ("include/daekit/io/a.hpp", '#include "support/a.hpp"', "only public headers"),
            ("include/daekit/io/a.hpp", "", "leaves out a.hpp"),
            ("apps/cli/a.cpp", '#include "support/a.hpp"', "only public headers"),
        ):
            with self.subTest(name):
                self.assertIn(fault, self.faults(name, text))
