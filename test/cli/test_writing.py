"""`daekit convert` and `daekit fix`: which files they write, and which they refuse to."""

from support import DANGLING, FOUR_BAR, REPAIRABLE, ROOT, VALID, ProgramTest, codes

EXAMPLE = ROOT / "examples/four-bar.dae"


class Convert(ProgramTest):
    def test_the_extension_picks_the_format(self) -> None:
        for name, mark in {
            "a.dae": b"<COLLADA",
            "a.ZAE": b"PK\3\4",
            "a.glb": b"glTF",
            "a.obj": b"\nf ",
            "a.urdf": b"<robot",
        }.items():
            with self.subTest(name):
                self.assertEqual(self.daekit("convert", EXAMPLE, name).stdout, "")
                self.assertIn(mark, (self.folder / name).read_bytes())
        self.daekit("convert", EXAMPLE, "a.stl")
        self.assertEqual(
            (self.folder / "a.stl").stat().st_size, 84 + 50 * self.report("tree", EXAMPLE)["summary"]["triangles"]
        )

    def test_a_formula_is_written_as_it_was_read(self) -> None:
        grip = '<csymbol encoding="COLLADA">arm/grip</csymbol>'
        formula = (
            f"<piecewise><piece><apply><root/><degree><cn>3</cn></degree>{grip}</apply>"
            f"<apply><gt/>{grip}<cn>0.25</cn></apply></piece>"
            "<otherwise><apply><log/><logbase><cn>2</cn></logbase><cn>1</cn></apply></otherwise></piecewise>"
        )
        arm = (ROOT / "examples/arm.dae").read_text()
        self.write("a.dae", arm.replace(f"<apply><minus/>{grip}</apply>", formula))
        self.daekit("convert", "a.dae", "b.dae", "--kinematics")
        self.assertIn(formula.replace("arm/", "model/") + "</math>", (self.folder / "b.dae").read_text())

    def test_the_pose_is_written(self) -> None:
        self.daekit("convert", self.write("a.dae", FOUR_BAR), "b.dae", "--set", "crank_joint=1", "--solve")
        tree = self.report("tree", "b.dae", "--strict")
        self.assertEqual(codes(tree), [])
        self.assertAlmostEqual(tree["joints"][0]["q"][0], 1)

    def test_format_options_reach_the_writer(self) -> None:
        written = set()
        for options in ((), ("--flatten",), ("--up-axis", "x")):
            self.daekit("convert", EXAMPLE, "a.glb", *options)
            written.add((self.folder / "a.glb").read_bytes())
        self.assertEqual(len(written), 3)
        (file,) = self.report("convert", EXAMPLE, "a.dae", "--flatten", "--up-axis", "x")["files"]
        self.assertEqual(codes(file).count("option-unused"), 2)

    def test_a_folder_keeps_its_layout_and_one_failure_stops_nothing(self) -> None:
        for name, text in {"in/a.dae": VALID, "in/bad.dae": DANGLING, "in/sub/a.v2.dae": VALID}.items():
            self.write(name, text)
        done = self.daekit("convert", "in", "--out-dir", "out", "--to", ".zae", status=1)
        self.assertIn("3 files: 2 written, 1 failed", done.stderr)
        self.assertEqual(self.files("out"), ["a.zae", "sub/a.v2.zae"])

    def test_a_path_that_cannot_be_written_exits_2(self) -> None:
        self.write("a.dae", VALID)
        self.daekit("convert", "a.dae", "gone/a.dae", status=2)
        self.daekit("convert", "a.dae", "--out-dir", "a.dae/out", "--to", "dae", status=2)
        self.assertEqual(self.files(), ["a.dae"])


class Fix(ProgramTest):
    def test_each_change_is_listed(self) -> None:
        self.write("a.dae", REPAIRABLE.replace("<library_lights/>", "<library_lights/>\n" * 9))
        self.assertEqual(self.daekit("fix", "a.dae", "b.dae").stderr.count(": warning: "), 9)
        self.daekit("validate", "b.dae")

    def test_upgrade(self) -> None:
        self.write("a.dae", VALID.replace("2008/03", "2005/11").replace("1.5.0", "1.4.1"))
        self.daekit("fix", "a.dae", "b.dae")
        self.daekit("fix", "a.dae", "c.dae", "--upgrade")
        files = self.report("validate", "b.dae", "c.dae")["files"]
        self.assertEqual([file["collada_version"] for file in files], ["1.4.1", "1.5.0"])

    def test_an_output_folder_inside_the_input_is_not_read_again(self) -> None:
        self.write("a.dae", REPAIRABLE)
        for _ in range(2):
            (file,) = self.report("fix", ".", "--out-dir", "fixed")["files"]
            self.assertEqual((file["output"], file["written"]), ("fixed/a.dae", True))
        self.assertEqual(self.files(), ["a.dae", "fixed/a.dae"])

    def test_outputs_never_collide_or_overwrite_an_input(self) -> None:
        names = [self.write(name, REPAIRABLE) for name in ("a/x.dae", "a/x.zae", "b/x.dae")]
        (self.folder / "alias").symlink_to("a")
        for line, cause in {
            "fix a/x.dae b/../a/x.dae": "overwrite",
            "fix a/x.dae alias/x.dae": "overwrite",
            "fix a --out-dir a": "overwrite",
            "fix a b --out-dir out": "both be written",
            "convert a --out-dir out --to glb": "both be written",
        }.items():
            with self.subTest(line):
                self.assertIn(cause, self.daekit(*line.split(), status=2).stderr)
        self.assertEqual(
            {name: (self.folder / name).read_text() for name in self.files()}, dict.fromkeys(names, REPAIRABLE)
        )
