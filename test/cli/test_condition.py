"""daekit condition."""

import re

from rigs import controlled, library, mesh, skin
from scenes import SceneTest
from support import ROOT, codes, document

SAPLING = ROOT / "examples/sapling.dae"
SHOWN = '<node><instance_geometry url="#g"/></node>'


def sheet(size: int) -> str:
    """A flat square whose triangles share no position, and come in a bad order."""
    cells = sorted(((x, y) for x in range(size) for y in range(size)), key=lambda at: (at[0] * 7 + at[1] * 11) % 13)
    corners = [(x + u, y + v) for x, y in cells for u, v in ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))]
    faces = " ".join(map(str, range(len(corners))))
    return document(SHOWN, library("geometries", mesh("g", " ".join(f"{x} {y} 0" for x, y in corners), faces)))


class Condition(SceneTest):
    def counts(self, name: object, *steps: object) -> dict[str, tuple[int, int]]:
        told = self.daekit("condition", name, "out.dae", *steps).stdout
        self.daekit("validate", "out.dae", "--werror")
        return {what: (int(a), int(b)) for what, a, b in re.findall(r"(\w[a-z ]+) (\d+) -> (\d+)", told)}

    def test_each_step_keeps_a_characters_motion(self) -> None:
        poses = [("--clip", "sway", "--time", 0.5), ("--clip", "grow", "--time", 0.5)]
        wanted = [self.still(str(SAPLING), *pose) for pose in poses]
        area = self.report("tree", SAPLING)["summary"]["area"]
        for step in ("--triangulate", "--weld", "--normals", "--reorder", "--strips"):
            with self.subTest(step):
                self.assertEqual(self.counts(SAPLING, step)["triangles"], (42, 42))
                self.assertAlmostEqual(self.report("tree", "out.dae")["summary"]["area"], area, 6)
                for pose, points in zip(poses, wanted):
                    self.assert_same_points(self.still("out.dae", *pose), points, 1e-6)

    def test_all_other_text_stays(self) -> None:
        self.assertEqual(self.counts(SAPLING, "--triangulate")["faces"], (29, 42))
        texts = [path.read_text() for path in (SAPLING, self.folder / "out.dae")]
        self.assertEqual(*(re.sub("<library_geometries>.*</library_geometries>", "", t, flags=re.S) for t in texts))

    def test_each_step_does_its_work(self) -> None:
        name = self.write("sheet.dae", sheet(12))
        welded = self.counts(name, "--weld")
        self.assertEqual(welded["positions"], (864, 169))
        self.assertLess(self.counts(name, "--weld", "--reorder")["cache misses"][1], 0.6 * welded["cache misses"][1])
        self.assertLess(self.counts(name, "--weld", "--strips")["faces"][1], 144)
        self.assertLessEqual(self.counts(name, "--simplify", 0.25)["triangles"][1], 72)
        self.assertAlmostEqual(self.report("tree", "out.dae")["summary"]["area"], 144)
        self.counts(name, "--normals")
        self.still("out.dae")
        self.assertEqual(set(re.findall("vn .*", (self.folder / "still.obj").read_text())), {"vn 0 0 1"})

    def test_the_normals_that_are_written_have_their_faces_direction(self) -> None:
        nodes = '<node><instance_geometry url="#g"/></node>'
        name = self.write("a.dae", document(nodes, library("geometries", mesh("g", "0 0 0 1 0 0 0 1 1", "0 1 2"))))
        self.counts(name, "--normals")
        self.assertIn(">0 -0.707107 0.707107<", (self.folder / "out.dae").read_text())

    def test_positions_with_other_weights_are_not_welded(self) -> None:
        shape = mesh("g", "0 0 0 1 0 0 0 1 0 " * 2, "0 1 2 3 4 5")
        controller = skin("a b", "1 1 1 1 1 1", "0 0 0 0 0 0  0 0 0 0 1 0")
        nodes = '<node sid="a"/><node sid="b"><translate>0 0 1</translate></node>' + controlled("skin")
        name = self.write("a.dae", document(nodes, library("geometries", shape) + library("controllers", controller)))
        self.assertEqual(self.counts(name, "--weld")["positions"], (6, 4))
        self.assert_same_points(self.still("out.dae"), self.still(name), 0)

    def test_an_array_that_another_mesh_names_by_an_encoded_url_is_not_welded(self) -> None:
        points = "0 0 0 1 0 0 0 1 0 " * 2 + "0 0 1"
        borrower, urls = re.subn('(<accessor[^>]* source="#)h', r"\1%67", mesh("h", points, "3 4 6"))
        self.assertEqual(urls, 1)
        nodes = SHOWN + SHOWN.replace("#g", "#h")
        name = self.write("a.dae", document(nodes, library("geometries", mesh("g", points, "0 1 2 3 4 6") + borrower)))
        self.daekit("condition", name, "out.dae", "--weld")
        self.assert_same_points(self.still("out.dae"), self.still(name), 0)

    def test_wrong_usage_writes_nothing(self) -> None:
        name = self.write("a.dae", sheet(1))
        self.assertIn("no step", self.daekit("condition", name, "b.dae", status=2).stderr)
        self.assertIn("above 0", self.daekit("condition", name, "b.dae", "--simplify", "25%", status=2).stderr)
        self.daekit("condition", name, name, "--weld", status=2)
        self.assertEqual(self.files(), ["a.dae"])
        self.assertEqual(codes(self.report("condition", name, "b.dae", "--weld")["files"][0]), ["conditioned"])
