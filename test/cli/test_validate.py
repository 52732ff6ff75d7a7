"""`daekit validate`: its reports, its gates, and many files."""

import json

from support import DANGLING, REPAIRABLE, ROOT, VALID, WITH_WARNING, ProgramTest, codes, document, link

PAINT = ROOT / "examples/programs/paint"


class Reports(ProgramTest):
    def test_text_looks_like_a_compilers(self) -> None:
        lines = self.daekit("validate", self.write("a.dae", DANGLING), status=1).stdout.splitlines()
        self.assertRegex(lines[0], r"^a\.dae:4:7: error: .*nothing.* \[unresolved-reference\]$")
        self.assertEqual(lines[1:3], ['    4 | <node><instance_geometry url="#nothing"/></node>', "      |       ^"])
        self.assertRegex(lines[3], r"^  hint: \S")
        self.assertEqual(lines[4:], ["1 file: 0 valid, 1 invalid; 1 error, 0 warnings"])

    def test_repeats_fold_into_a_count(self) -> None:
        self.write("a.dae", document("\n".join(f'<node><instance_light url="#l{n}"/></node>' for n in range(40))))
        folded = self.daekit("validate", "a.dae", status=1).stdout
        self.assertEqual(folded.count(": error: "), 3)
        self.assertIn("37 more errors", folded)
        self.assertEqual(self.daekit("validate", "-v", "a.dae", status=1).stdout.count(": error: "), 40)
        self.assertEqual(len(self.report("validate", "a.dae", status=1)["files"][0]["diagnostics"]), 40)

    def test_a_faulty_placement_is_told_what_it_may_be(self) -> None:
        done = self.daekit("validate", self.write("a.dae", document(link("a", "1 2"))), status=1)
        self.assertIn("'1 2 0 0 0' is neither six numbers nor the name of a subframe", done.stdout)

    def test_one_finding_is_never_folded(self) -> None:
        self.write("a.dae", document('<node><instance_light url="#gone"/></node>\n' * 4))
        self.assertEqual(self.daekit("validate", "a.dae", status=1).stdout.count(": error: "), 4)

    def test_findings_past_a_thousand_are_counted(self) -> None:
        self.write("a.dae", document('<node><instance_light url="#gone"/></node>\n' * 1005))
        found = codes(self.report("validate", "a.dae", status=1)["files"][0])
        self.assertEqual((found.count("unresolved-reference"), found.count("findings-omitted")), (1000, 1))

    def test_quiet_prints_errors_only(self) -> None:
        self.assertEqual(self.daekit("validate", "-q", self.write("a.dae", WITH_WARNING)).stdout, "")
        self.assertIn("error", self.daekit("validate", "-q", self.write("b.dae", DANGLING), status=1).stdout)

    def test_json(self) -> None:
        names = [self.write("a.dae", DANGLING), self.write("b.dae", REPAIRABLE), self.write("c.dae", "<COLL")]
        files = self.report("validate", *names, status=1)["files"]
        self.assertEqual(
            [
                [file[key] for key in ("path", "collada_version", "well_formed", "schema_valid", "valid")]
                for file in files
            ],
            [
                ["a.dae", "1.5.0", True, True, False],
                ["b.dae", "1.5.0", True, False, False],
                ["c.dae", None, False, False, False],
            ],
        )

    def test_sarif(self) -> None:
        log = json.loads(
            self.daekit("validate", self.write("my arm.dae", DANGLING), "--format", "sarif", status=1).stdout
        )
        self.assertEqual(log["version"], "2.1.0")
        (run,) = log["runs"]
        (result,) = run["results"]
        self.assertEqual((result["ruleId"], result["level"]), ("unresolved-reference", "error"))
        self.assertEqual(
            result["locations"][0]["physicalLocation"],
            {"artifactLocation": {"uri": "my%20arm.dae"}, "region": {"startLine": 4, "startColumn": 7}},
        )
        self.assertEqual([rule["id"] for rule in run["tool"]["driver"]["rules"]], ["unresolved-reference"])
        self.assertTrue(run["invocations"][0]["executionSuccessful"])

    def test_a_finding_has_its_source_line(self) -> None:
        found = self.report("validate", self.write("a.dae", DANGLING), status=1)["files"][0]["diagnostics"][0]
        line = DANGLING.splitlines()[found["line"] - 1]
        self.assertEqual(found["excerpt"][found["excerpt_column"] - 1:][:14], line[found["column"] - 1:][:14])

    def test_a_name_stays_text(self) -> None:
        name = self.write('a\x1b[31m"\udcff.dae', DANGLING)
        self.assertNotIn("\x1b", self.daekit("validate", name, status=1).stdout)
        self.assertEqual(self.report("validate", name, status=1)["files"][0]["path"], 'a\x1b[31m"\ufffd.dae')


class Gates(ProgramTest):
    def test_ignore(self) -> None:
        self.daekit("validate", "--ignore", "unresolved-reference", self.write("a.dae", DANGLING))
        self.daekit("validate", "--ignore", "missing-image,unresolved-reference", "a.dae")
        self.daekit("validate", "--ignore", "missing-image", "a.dae", status=1)

    def test_werror(self) -> None:
        self.daekit("validate", self.write("a.dae", WITH_WARNING))
        self.daekit("validate", "--werror", "a.dae", status=1)
        self.daekit("validate", "--werror", "--ignore", "missing-image", "a.dae")

    def test_loadable(self) -> None:
        self.daekit("validate", self.write("a.dae", REPAIRABLE), status=1)
        self.daekit("validate", "--loadable", "a.dae")
        self.daekit("validate", "--loadable", self.write("b.dae", DANGLING), status=1)

    def test_schema_only(self) -> None:
        self.daekit("validate", "--schema-only", self.write("a.dae", DANGLING))
        self.daekit("validate", "--schema-only", self.write("b.dae", REPAIRABLE), status=1)

    def test_references_to_other_files_are_followed(self) -> None:
        self.write("parts.dae", document('<node id="part"/>'))
        self.write("a.dae", document('<node><instance_node url="parts.dae#part"/></node>'))
        self.assertEqual(codes(self.report("validate", "a.dae")["files"][0]), [])
        self.assertIn("/part", [link["path"] for link in self.report("tree", "a.dae")["links"]])


class Profiles(ProgramTest):
    def judge(self, old: str, new: str) -> list[int]:
        """The lines of the errors in the example, once it is changed."""
        self.write("door.dae", (PAINT / "door.dae").read_text().replace(old, new))
        self.daekit("validate", "door.dae")
        report = self.report(
            "validate", "door.dae", "--profile", f"Paint={PAINT / 'paint.xsd'}", status=int(old != new)
        )
        return sorted({found["line"] for found in report["files"][0]["diagnostics"] if found["severity"] == "error"})

    def test_the_example_is_valid(self) -> None:
        self.assertEqual(self.judge("", ""), [])

    def test_a_wrong_value_is_found_on_its_line(self) -> None:
        self.assertEqual(self.judge("<p:coats>2", "<p:coats>0"), [13])
        self.assertEqual(self.judge("0.25 0.5 0.125", "0.25 0.5"), [26])

    def test_an_undeclared_element_is_an_error(self) -> None:
        self.assertEqual(self.judge("p:finish", "p:finnish"), [12])

    def test_a_dangling_idref_is_an_error(self) -> None:
        self.assertEqual(self.judge('paint="moss"', 'paint="rust"'), [12])

    def test_a_schema_that_cannot_be_used_exits_2(self) -> None:
        self.write("a.dae", VALID)
        self.daekit("validate", "a.dae", "--profile", "P=gone.xsd", status=2)
        self.daekit("validate", "a.dae", "--profile", "P=" + self.write("broken.xsd", "<schema"), status=2)


class ManyFiles(ProgramTest):
    def paths(self, *args: object, status: int = 0) -> list[str]:
        return [file["path"] for file in self.report("validate", *args, status=status)["files"]]

    def test_folders_are_searched_in_sorted_order(self) -> None:
        for name in ("z.dae", "m/b.DAE", "m/a/c.zae", "m/d.xml", "m/a/e.xml", "m/notes.txt"):
            self.write(name, VALID)
        (self.folder / "m/loop").symlink_to(self.folder)
        self.assertEqual(self.paths("z.dae", "m", "./z.dae"), ["z.dae", "m/a/c.zae", "m/b.DAE"])
        self.assertEqual(self.paths("--include", "*.xml", "m"), ["m/a/c.zae", "m/a/e.xml", "m/b.DAE", "m/d.xml"])
        self.assertEqual(self.paths("--include", "a/*.xml", "m"), ["m/a/c.zae", "m/a/e.xml", "m/b.DAE"])

    def test_the_output_does_not_depend_on_the_threads(self) -> None:
        for n in range(24):
            self.write(f"{n}.dae", DANGLING if n % 3 else document("<node/>" * 3000))
        self.write("9.dae", document("<node/>" * 30000))  # It starts first, and is reported last.
        serial = self.daekit("validate", ".", "-j", 1, status=1).stdout
        self.assertEqual(self.daekit("validate", ".", "-j", 8, status=1).stdout, serial)
        self.assertTrue(serial.endswith("24 files: 8 valid, 16 invalid; 16 errors, 0 warnings\n"))

    def test_finding_no_file_exits_2(self) -> None:
        self.assertIn("--include", self.daekit("validate", ".", status=2).stderr)

    def test_an_unreadable_path_does_not_stop_the_others(self) -> None:
        self.assertEqual(self.paths("gone.dae", self.write("a.dae", DANGLING), status=2), ["gone.dae", "a.dae"])
