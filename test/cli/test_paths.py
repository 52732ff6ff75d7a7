"""sweep --follow, and the residuals of a solve."""

from robots import joint, link, robot
from support import FOUR_BAR, ProgramTest, codes

ARM = robot(
    *(link(name) for name in ("base", "a", "b", "c", "hand")),
    joint("j0", "base", "a", axis="0 0 1"),
    joint("j1", "a", "b", at="0 0 1"),
    joint("j2", "b", "c", at="1 0 0"),
    joint("j3", "c", "hand", "fixed", "0 0 -1"),
)


class Paths(ProgramTest):
    def follow(self, table: bytes, *options: str) -> list[dict[str, str]]:
        (self.folder / "points.csv").write_bytes(table)
        return self.rows(self.write("arm.urdf", ARM), "--follow=hand=points.csv", *options)

    def test_a_line_is_followed_without_leaps_and_misses_are_marked(self) -> None:
        ys = [k / 20 for k in (*range(-20, 45), *range(45, 0, -1))]
        rows = self.follow("".join(f"1,{y},0.5\n" for y in ys).encode(), "--plot=path.svg", "--animate=path.glb")
        self.assertEqual([row["reached"] for row in rows], ["1" if 1.25 + y * y < 4 else "0" for y in ys])
        for y, row, after in zip(ys, rows, rows[1:]):
            self.assertAlmostEqual(float(row["miss_translation"]), max(0, (1.25 + y * y) ** 0.5 - 2), 4)
            self.assertLess(max(abs(float(row[name]) - float(after[name])) for name in ("/j0", "/j1", "/j2")), 0.6)
        self.assertEqual(self.files(), ["arm.urdf", "path.glb", "path.svg", "points.csv"])

    def test_tables_as_spreadsheets_save_them(self) -> None:
        wanted = self.follow(b"1,0.5,0.25\n1,0.75,0.25")
        for table in (
            "\ufeffx,y,z\r\n1,0.5,0.25\r\n1,0.75,0.25\r\n,,\r\n".encode(),
            "sep=;\nX (m);Y (m);Z (m)\n1;0,5;0,25\n1;0,75;2,5E-01\n".encode(),
            "x\ty\tz\r\n1\t0.5\t0.25\r\n1\t0.75\t0.25\r\n".encode("utf-16"),
            '"Höhe","z","y","x",\r"a, b","0,25","0,5","1",\r"c","0,25","0,75","1",\r'.encode("cp1252"),
            b"# by hand\n1  0.5 0.25\n\n1 +0.75 .25\n",
            b"1, 0.5, 0.25\n1, 0.75, 0.25\n",
            b"Path of the hand,,\n,,\nPosition,,\nx,y,z\n1,0.5,0.25\n1,0.75,0.25\n",
        ):
            self.assertEqual(self.follow(table), wanted, table)
        self.assertEqual(self.follow("1;\u22120,5;0".encode()), self.follow(b"1,-0.5,0"))

    def test_a_bad_table_is_named_at_its_line(self) -> None:
        self.write("arm.urdf", ARM)
        for table, words in (
            ("1,2,3\n1,2\n", "csv:2:1: error: the row has 2 cells"),
            ("1,2,3\n1,#REF!,3", "cell 2 is '#REF!'"),
            ("1,2,3\n#DIV/0!,2,3", "cell 1 is '#DIV/0!'"),
            ("a,b,c\nNaN,NaN,NaN\n1,2,3", "none names the columns"),
            ("x,y,z\n", "no points"),
            ("1,2,3,0,0,0,0", "quaternion"),
            ("PK\3\4", "workbook"),
        ):
            done = self.daekit("sweep", "arm.urdf", "--follow", "hand=" + self.write("p.csv", table), status=1)
            self.assertEqual(
                (done.stdout, words in done.stderr, "[invalid-points]" in done.stderr), ("", True, True), done.stderr
            )
        self.daekit("sweep", "arm.urdf", "--follow=hand=gone.csv", status=2)
        self.daekit("sweep", "arm.urdf", status=2)

    def test_residuals_are_numbers(self) -> None:
        name = self.write("arm.urdf", ARM)
        few, many = (
            self.report("tree", name, "--reach=hand=3,0,1", f"--restarts={count}")["solve"] for count in (0, 5)
        )
        self.assertEqual((few["converged"], few["reach"][0]["path"], few["reach"][0]["met"]), (True, "/hand", False))
        self.assertAlmostEqual(few["reach"][0]["translation"], 1, 6)
        self.assertLess(few["iterations"], many["iterations"])
        failed = self.report("tree", self.write("a.dae", FOUR_BAR), "--set=rocker_joint=-1.5", "--solve", status=1)
        self.assertEqual((codes(failed), failed["solve"]["converged"]), (["cannot-assemble"], False))
        self.assertGreater(failed["solve"]["closures"][0]["translation"], 0.1)
