"""The check of the layers finds each kind of wrong include and namespace."""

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

    def test_a_folder_of_mapping_uses_itself_and_the_rows_before_it(self) -> None:
        for folder, used in (
            ("export", "common"),
            ("import/rig", "import/rig"),
            ("import/kinematics", "import/physics"),
            ("import/physics", "common"),
            ("import", "import/nodes"),
        ):
            with self.subTest(folder):
                self.assertEqual(self.faults(f"src/mapping/{folder}/a.cpp", f'#include "mapping/{used}/b.hpp"'), "")

    def test_each_wrong_include_in_mapping_is_named(self) -> None:
        for folder, used in (
            ("export", "import/common"),
            ("import", "export"),
            ("common", "import/common"),
            ("import/physics", "import/kinematics"),
            ("import/rig", "import/nodes"),
            ("import/geometry", "import"),
        ):
            with self.subTest(folder):
                faults = self.faults(f"src/mapping/{folder}/a.cpp", f'#include "mapping/{used}/b.hpp"')
                self.assertIn(f"mapping/{folder} may not use mapping/{used}", faults)
        self.assertIn("mapping/import/misc has no place", self.faults("src/mapping/import/misc/a.cpp", ""))

    def test_other_layers_use_only_the_internal_interface_of_linkage(self) -> None:
        self.assertEqual(self.faults("src/scene/a.cpp", '#include "linkage/internal/a.hpp"'), "")
        for name in ("src/linkage/a.hpp", "src/linkage/internal/a.cpp"):
            self.assertEqual(self.faults(name, '#include "linkage/solver/a.hpp"'), "")
        for name in ("src/scene/a.cpp", "src/linkage/internal/a.hpp"):
            self.assertIn("private to linkage", self.faults(name, '#include "linkage/solver/a.hpp"'))

    def test_a_namespace_named_like_a_folder_passes(self) -> None:
        for name, text in (
            ("src/repair/conform/a.cpp", "namespace daekit::repair {\nnamespace conform {\nnamespace {"),
            ("src/mapping/export/a.hpp", "namespace daekit::exporting {"),
            ("src/document/a.hpp", "namespace daekit {\nnamespace collada {\nnamespace fs = std::filesystem;"),
        ):
            with self.subTest(name):
                self.assertEqual(self.faults(name, text), "")

    def test_each_wrong_namespace_is_named(self) -> None:
        for name, text, fault in (
            ("src/schema/a.hpp", "namespace daekit::model {", "namespace model is not named like"),
            ("src/versions/a.cpp", "namespace daekit {\nnamespace repair {", "namespace repair is not named like"),
            ("src/repair/a.cpp", "namespace daekit::conform {", "namespace conform is not named like"),
            ("src/linkage/a.cpp", "namespace daekit::detail {", "namespace detail is not named like"),
            ("include/daekit/bindings/a.hpp", "namespace daekit::bindings {", "namespace bindings is not public"),
            ("src/schema/a.hpp", "using namespace std;", "may not have `using namespace`"),
        ):
            with self.subTest(name):
                self.assertIn(fault, self.faults(name, text))

    def test_a_layer_defines_the_details_of_its_public_headers(self) -> None:
        self.write("include/daekit/bindings/a.hpp", "namespace daekit::detail {")
        self.assertEqual(self.faults("src/bindings/a.cpp", "namespace daekit::detail {"), "")
