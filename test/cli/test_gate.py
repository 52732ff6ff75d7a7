"""`validate` as a gate for a project with old faults."""

import json

from models import pack
from support import DANGLING, VALID, ProgramTest, codes, document


class Gate(ProgramTest):
    def test_old_findings_pass_wherever_they_move_and_new_ones_fail(self) -> None:
        self.write("meshes/a.dae", DANGLING)
        self.daekit("validate", "meshes", "--write-baseline", "known.json")
        self.write("meshes/a.dae", DANGLING.replace("<node>", "<node/>\n\n<node>"))
        self.daekit("validate", self.folder / "meshes", "--baseline", "known.json")
        again = '<node><instance_geometry url="#nothing"/></node></visual_scene>'
        for name, text in (
            ("a", DANGLING.replace("#nothing", "#other")),
            ("a", DANGLING.replace("</visual_scene>", again)),
            ("b", DANGLING),
        ):
            report = self.report(
                "validate", self.write(f"meshes/{name}.dae", text), "--baseline", "known.json", status=1
            )
            self.assertEqual(codes(report["files"][0]), ["unresolved-reference"])

    def test_a_new_finding_among_those_that_are_only_counted_fails(self) -> None:
        node = '<node><instance_geometry url="#nothing"/></node>'
        self.daekit("validate", self.write("a.dae", document(1005 * node)), "--write-baseline", "known.json")
        self.daekit("validate", "a.dae", "--baseline", "known.json")
        self.daekit("validate", self.write("a.dae", document(1006 * node)), "--baseline", "known.json", status=1)

    def test_a_baseline_of_version_1_is_read_and_any_other_file_is_refused(self) -> None:
        element = "/COLLADA/library_visual_scenes/visual_scene[@id='scene']/node/instance_geometry"
        entry = {"file": "a.dae", "code": "unresolved-reference", "element": element, "subject": "#nothing", "count": 1}
        for codec in ("utf-8-sig", "utf-16"):
            (self.folder / "known.json").write_text(json.dumps({"baseline_version": 1, "findings": [entry]}), codec)
            self.daekit("validate", self.write("a.dae", DANGLING), "--baseline", "known.json")
        for name in ("gone.json", self.write("list.json", "[]"), "a.dae"):
            self.assertIn(
                "cannot read the baseline", self.daekit("validate", "a.dae", "--baseline", name, status=2).stderr
            )
        self.daekit("validate", "a.dae", "--write-baseline", "a.dae", status=2)

    def test_exclude_takes_names_folders_and_paths(self) -> None:
        self.write("meshes/a.dae", VALID)
        self.write("meshes/vendor/old/b.dae", DANGLING)
        for pattern in ("b.dae", "vendor", "vendor/", "vendor/**", "**/old/*.dae", "meshes/vendor", "./meshes/*/old"):
            self.assertEqual(len(self.report("validate", "meshes", "--exclude", pattern)["files"]), 1, pattern)
        self.daekit("validate", "meshes/vendor/old/b.dae", "--exclude", "vendor")
        self.daekit("validate", "meshes", "--exclude", "*", status=2)

    def test_totals_by_code_end_the_report(self) -> None:
        for name in "ab":
            self.write(f"{name}.dae", DANGLING)
        self.assertEqual(
            self.daekit("validate", ".", status=1).stdout.splitlines()[-2].split()[:2], ["2", "unresolved-reference"]
        )
        self.assertEqual(self.report("validate", ".", status=1)["totals"], {"unresolved-reference": 2})

    def test_sarif_escapes_messages_and_gives_an_archive_no_lines(self) -> None:
        pack(self.folder / "a.bin", {"a.dae": DANGLING.replace("#nothing", "#{0}[x](1)")})
        run = json.loads(self.daekit("validate", "a.bin", "--format", "sarif", status=1).stdout)["runs"][0]
        self.assertIn(r"#{{0}}\[x\](1)", run["results"][0]["message"]["text"])
        self.assertEqual(run["results"][0]["locations"][0]["physicalLocation"], {"artifactLocation": {"uri": "a.bin"}})
        self.assertTrue(all(rule["fullDescription"]["text"] for rule in run["tool"]["driver"]["rules"]))
