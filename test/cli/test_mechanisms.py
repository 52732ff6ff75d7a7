"""Recipes that describe linkages, against closed forms."""

import csv
import math
from typing import Any

from recipes import RecipeTest, linkage, recipe
from robots import text_stl
from support import ROOT, codes

EXAMPLES = ROOT / "examples/recipes"
TURN = "0:6.283185307179586:"
DYAD = """ground = { points = { O = { 0, 0 }, P = { 8, 0 } } },
    left = { lengths = { ['O-B'] = 5 } }, right = { lengths = { ['P-B'] = 5 } }"""
PENDULUM = "ground = { points = { O = { 0, 0 } } }, bar = { lengths = { ['O-A'] = 2 } }"


def column(rows: list[dict[str, str]], name: str) -> list[float]:
    return [float(row[name]) for row in rows]


def named(tree: Any, kind: str, path: str) -> Any:
    return next(item for item in tree[kind] if item["path"] == path)


class Mechanisms(RecipeTest):
    def tree(self, table: str, *options: str, status: int = 0) -> Any:
        return self.report("tree", self.save(linkage(table)), *options, status=status)

    def assert_at(self, file: Any, joint: str, value: float, frame: str, wanted: tuple[float, ...]) -> None:
        row = self.rows(file, f"--vary={joint}={value}:{value}:1", "--track", frame)[0]
        for axis, number in zip("xyz", wanted):
            self.assertAlmostEqual(float(row[f"/{frame}.{axis}"]), number, 6)

    def test_jansens_foot_takes_the_published_path(self) -> None:
        self.assertNotRegex((EXAMPLES / "jansen.entityrecipe").read_text(), r"math\.")
        rows = self.rows(EXAMPLES / "jansen.entityrecipe", f"--vary=drive={TURN}360", "--track=foot:F")
        x, y = column(rows, "/foot:F.x"), column(rows, "/foot:F.y")
        self.assertEqual((round(max(x) - min(x), 1), round(max(y) - min(y), 1)), (67.9, 22.5))

    def test_a_tower_settles_in_a_few_steps_however_tall_it_is(self) -> None:
        for stages in (120, 400):
            tree = self.report("tree", EXAMPLES / "tower.entityrecipe", f"--with=stages={stages}", "--settle")
            self.assertAlmostEqual(named(tree, "joints", "/slider")["q"][0], 97, 9)
            self.assertLess(tree["solve"]["iterations"], 30)

    def test_a_fault_in_a_table_has_the_line_of_its_key(self) -> None:
        lines = [
            "links = { ground = { points = { O = { 0, 0 } } },",
            "  bar = {",
            "    lengths = { ['O-A'] = 2 },",
            "    width = 0.5,",
            "  } },",
            "joints = { ['j' .. 1] = { at = 'O' } },",
            "width = 0.25,",
        ]
        for old, new, line in (
            ("= 2 ", "= -2 ", 8),
            ("0.5", "-1", 9),
            ("width = 0.5", "widht = 0.5", 9),
            ("at = 'O'", "at = 'Q'", 11),
            ("0.25", "'wide'", 12),
        ):
            with self.subTest(new):
                report = self.tree("\n" + "\n".join(lines).replace(old, new), status=1)
                self.assert_error(report, "invalid-linkage", "", line)

    def test_every_leg_of_the_walker_is_on_the_branch_of_the_single_one(self) -> None:
        single = self.rows(EXAMPLES / "jansen.entityrecipe", f"--vary=drive={TURN}5", "--track=foot:F")
        for n in range(1, 6):
            x, y = (float(single[n][f"/foot:F.{axis}"]) for axis in "xy")
            walker = self.rows(
                EXAMPLES / "walker.entityrecipe", "--with=legs=5", "--vary=shaft=0:0:1", f"--track=leg{n}/foot:F"
            )[0]
            found = [float(walker[f"/leg{n}/foot:F.{axis}"]) for axis in "xyz"]
            self.assertLess(math.dist(found, (x if n % 2 else -x, y, 30 * n)), 1e-6)

    def test_the_delta_stays_level_and_matches_the_closed_form(self) -> None:
        options = ("--vary=shoulder1=-0.5:1.2:17", "--set=shoulder2=0.4", "--set=shoulder3=-0.2", "--track=platform")
        for row in self.rows(EXAMPLES / "delta.entityrecipe", *options):
            x, y, z = (float(row[f"/platform.{axis}"]) for axis in "xyz")
            self.assertLess(max(abs(float(row[f"/platform.q{axis}"])) for axis in "xyz"), 1e-9)
            for n in range(3):
                c, s = math.cos(n * math.tau / 3), math.sin(n * math.tau / 3)
                outward, sideways = c * x + s * y + 50 - 150, c * y - s * x
                span = math.hypot(outward, z)
                angle = math.atan2(-z, outward) - math.acos(
                    (200**2 + span**2 + sideways**2 - 480**2) / (2 * 200 * span)
                )
                self.assertAlmostEqual(float(row[f"/shoulder{n + 1}"]), angle, 8)

    def test_the_stewart_platform_and_the_tower_have_their_heights(self) -> None:
        span = 200**2 + 130**2 - 2 * 200 * 130 * math.cos(math.radians(36))
        stewart = self.report("tree", EXAMPLES / "stewart.entityrecipe")
        self.assertLess(
            math.dist(named(stewart, "links", "/platform")["pose"], (0, 0, math.sqrt(300**2 - span), 1, 0, 0, 0)),
            1e-6,
        )
        self.assertIn("6 freedoms", self.daekit("tree", EXAMPLES / "stewart.entityrecipe").stdout)
        options = ("--with=stages=90", "--no-geometry")
        self.assertIn(
            "270 joints (90 closures), 1 freedom", self.daekit("tree", EXAMPLES / "tower.entityrecipe", *options).stdout
        )
        top = self.rows(EXAMPLES / "tower.entityrecipe", *options, "--vary=slider:tx=80:60:1", "--track=falling90:L90")
        self.assertEqual([round(y, 4) for y in column(top, "/falling90:L90.y")], [90 * 60, 90 * 80])

    def test_each_example_converts_to_a_valid_document_that_loads_the_same(self) -> None:
        for file in sorted(set(EXAMPLES.iterdir()) - {EXAMPLES / "orchard.entityrecipe"}):
            with self.subTest(file.name):
                self.assertEqual(codes(self.report("convert", file, "out.dae")["files"][0]), [])
                self.daekit("validate", "out.dae", file, "--werror")
                before, after = self.report("tree", file), self.report("tree", "out.dae", "--strict")
                self.assertEqual(before["summary"]["triangles"], after["summary"]["triangles"])
                for link in before["links"]:
                    self.assertLess(math.dist(link["pose"][:3], named(after, "links", link["path"])["pose"][:3]), 1e-6)

    def test_near_chooses_the_branch_and_the_mirror_image(self) -> None:
        for side in (1, -1):
            tree = self.tree(f"links = {{ {DYAD} }}, near = {{ B = {{ 2, {side * 7} }} }}")
            self.assertAlmostEqual(named(tree, "joints", "/O")["q"][0], side * math.atan2(3, 4), 9)
            plate = "ground = { points = { A = { 0, 0 } } }, "
            plate += "plate = { lengths = { ['A-B'] = 4, ['A-C'] = 3, ['B-C'] = 5 } }"
            self.tree(f"links = {{ {plate} }}, near = {{ B = {{ 1, 0 }}, C = {{ 0, {side} }} }}")
            self.assert_at("a.entityrecipe", "A", 0, "plate:C", (0, 3 * side, 0))
        self.assertIn("position-guessed", codes(self.tree(f"links = {{ {plate} }}")))

    def test_lengths_make_a_solid_between_ball_joints(self) -> None:
        lengths = "['A-B'] = 3, ['A-C'] = 4, ['B-C'] = 5, ['A-D'] = 12, ['B-D'] = 153 ^ 0.5, ['C-D'] = 160 ^ 0.5"
        for side in (1, -1):
            self.tree(
                f"""joint = {{ type = 'spherical' }}, near = {{ D = {{ 1, 1, {side * 9} }} }}, links = {{
                ground = {{ points = {{ A = {{ 0, 0 }}, B = {{ 0, 3 }}, C = {{ 4, 0 }}, O = {{ 9, 9 }} }} }},
                solid = {{ lengths = {{ {lengths} }} }}, idle = {{ points = {{ O = {{ 0, 0 }} }} }} }}"""
            )
            self.assert_at("a.entityrecipe", "O:ez", 0, "solid:D", (0, 0, 12 * side))

    def test_a_slider_crank(self) -> None:
        self.tree(
            """links = { ground = { points = { O = { 0, 0 }, B = { 0, 1 } } }, crank = { lengths = { ['O-A'] = 2 } },
              rod = { lengths = { ['A-B'] = 7 } }, piston = { points = { B = { 0, 0 } } } }, near = { B = { -5, 1 } },
            joints = { drive = { at = 'O', value = 1 },
              slide = { at = 'B', between = { 'ground', 'piston' }, type = 'prismatic', axis = 'x' } }"""
        )
        x = 2 * math.cos(2.5) - math.sqrt(49 - (2 * math.sin(2.5) - 1) ** 2)
        self.assert_at("a.entityrecipe", "drive", 2.5, "piston:B", (x, 1, 0))

    def test_a_value_is_that_of_the_farther_link_whatever_the_names(self) -> None:
        arm = """ground = { points = { S = { 0, 0 } } }, upper = { points = { S = { 0, 0 }, E = { 2, 0 } } },
            forearm = { points = { E = { 0, 0 }, H = { 1, 0 } } }"""
        for between, sign in (("", 1), ("between = { 'forearm', 'upper' },", -1)):
            self.tree(f"links = {{ {arm} }}, joints = {{ elbow = {{ at = 'E', {between} axis = '-y', value = 0.5 }} }}")
            self.assert_at("a.entityrecipe", "S", 0, "forearm:H", (2 + math.cos(0.5), 0, sign * math.sin(0.5)))

    def test_a_joint_may_be_named_after_its_point(self) -> None:
        tree = self.tree(f"links = {{ {PENDULUM} }}, joints = {{ O = {{ value = 0.5 }} }}")
        self.assertEqual([(joint["path"], joint["q"]) for joint in tree["joints"]], [("/O", [0.5])])

    def test_a_ram_in_a_plane(self) -> None:
        tree = self.tree(
            """links = { ground = { points = { O = { 0, 0 }, P = { 3, 0 } } }, boom = { lengths = { ['O-A'] = 4 } } },
            joints = { lift = { ram = { 'P', 'A' }, value = 5 } }, near = { A = { 2, 3 } }"""
        )
        self.assertAlmostEqual(named(tree, "joints", "/O")["q"][0], math.pi / 2, 9)

    def test_limits_springs_couplings_and_sublinkages(self) -> None:
        tree = self.tree(
            """links = { ground = { points = { A = { 0, 0 }, B = { 5, 0 } } }, one = { points = { A = { 0, 0 } } },
              two = { points = { B = { 0, 0 } }, sublinkage = 'driven' } },
            joints = { first = { at = 'A', value = 0.25, limits = { -1, 2 }, spring = { stiffness = 3, rest = 1 } },
              second = { at = 'B', follows = { first = -2 }, offset = 0.1 } }""",
        )
        self.assertAlmostEqual(named(tree, "joints", "/second")["q"][0], -0.4)
        self.assertEqual(named(tree, "linkages", "/two")["disposition"], "driven")
        self.assertIn("0.25 rad in [-1, 2]", self.daekit("tree", "a.entityrecipe").stdout)
        rested = self.report("tree", "a.entityrecipe", "--settle")
        self.assertAlmostEqual(named(rested, "joints", "/first")["q"][0], 1, 6)

    def test_masses_come_from_a_density_and_never_from_nothing(self) -> None:
        def mass(keys: str, bar: str = "") -> Any:
            links = PENDULUM.replace("bar = {", f"bar = {{ {bar}")
            return self.tree(f"unit = 'cm', width = 0.5, thickness = 0.2, links = {{ {links} }}, {keys}")

        self.assertNotIn("kg", self.daekit("tree", self.save(linkage(f"links = {{ {PENDULUM} }}"))).stdout)
        self.write("part.stl", text_stl())
        for keys, bar, wanted in [
            ("density = 8000", "", 8000e-6 * 0.2 * (2 * 0.5 + math.pi * 0.25**2)),
            (
                "density = 8000",
                "shapes = { { box = { 1, 2, 3 } }, { sphere = 1, at = { 9, 0 } } },",
                8000e-6 * (6 + 4 * math.pi / 3),
            ),
            ("", "density = 6e6, mesh = 'part.stl',", 1),
            ("density = 1", "mass = 4,", 4),
        ]:
            self.assertAlmostEqual(named(mass(keys, bar), "links", "/bar")["mass"] / wanted, 1, 2)

    def test_a_fifth_of_a_plate_lies_between_two_layers(self) -> None:
        links = PENDULUM.replace("bar = {", "bar = { layer = 2, mass = 1,")
        bar = named(self.tree(f"thickness = 0.5, links = {{ {links} }}"), "links", "/bar")
        self.assertAlmostEqual(bar["com"][2], 2 * (0.5 + 0.1))

    def test_a_linkage_needs_no_lua(self) -> None:
        values = """<map name="links"><map name="ground"><map name="points"><string name="O">1 1</string></map></map>
            <map name="bar"><map name="lengths"><float name="O-A">$length</float></map></map></map>"""
        text = recipe(
            values, '<adapter name="l" type="number" default="3"/>', '<bind name="length"><adapter name="l"/></bind>'
        )
        self.assert_at(self.save(text.replace("thing", "linkage")), "O", 0, "bar:A", (4, 1, 0))

    def test_parts_join_at_subframes_that_agree(self) -> None:
        part = linkage(
            """unit = 'mm', links = { ground = { points = { O = { 0, 0 } },
              subframes = { plug = { at = { 0, 0, -500 },
                type = 'plug', connects = 'socket', joint_types = 'fixed' } } },
              bar = { lengths = { ['O-A'] = size } } }, joints = { swing = { at = 'O', value = 0 } }""",
            "part",
            '<adapter name="size" type="number" default="1"/>',
        )
        whole = """links = { ground = { subframes = { top = { at = { 1, 0, 0 }, axis = 'y', type = 'socket' } } } },
            parts = { arm = { recipe = 'part', with = { size = 2000 }, disposition = 'driving' } },
            joints = { mount = { between = { 'ground:top', 'arm/ground:plug' } } }"""
        file = self.save(linkage(whole), part)
        self.assert_at(file, "swing", 0, "arm/bar:A", (3, 0.5, 0))
        for old, new, code, words in [
            ("'socket'", "'hook'", "unconnectable", "connects to 'socket', to 'ground:top', which has the type 'hook'"),
            ("between", "type = 'revolute', between", "unconnectable", "joint_types"),
            (
                "size = 2000",
                "sise = 2",
                "invalid-linkage",
                "'parts.arm' cannot be made: the recipe 'part' has no input 'sise'",
            ),
            ("'part', with = { size = 2000 }", "'r'", "invalid-linkage", "16 parts deep"),
            ("recipe = 'part'", "file = '../b.entityrecipe'", "invalid-linkage", "outside the allowed folders"),
            (
                "mount = { between = { 'ground:top', 'arm/ground:plug' } }",
                "",
                "invalid-linkage",
                "'parts.arm' is not joined",
            ),
        ]:
            self.assert_error(
                self.report("tree", self.save(linkage(whole.replace(old, new)), part), status=1), code, words
            )

    def test_lengths_that_cannot_assemble_name_the_loop(self) -> None:
        text = (EXAMPLES / "jansen.entityrecipe").read_text()
        report = self.report("tree", self.write("b.entityrecipe", text.replace("= 39.4", "= 394")), status=1)
        self.assert_error(report, "cannot-assemble", "with these lengths")
        self.assertRegex(report["diagnostics"][0]["message"], r"^the loop of 'ground', .*'back'")
        self.assertNotIn("upper", report["diagnostics"][0]["message"])
        report = self.report("tree", EXAMPLES / "four-bar.entityrecipe", "--with=crank=95", status=1)
        self.assert_error(report, "cannot-assemble", "with the values")

    def test_the_loop_that_is_named_is_the_shortest(self) -> None:
        text = (EXAMPLES / "tower.entityrecipe").read_text()
        text = text.replace(
            "(foot, middle, head)", "(foot, middle, head) local length = foot == 'L3' and 900 or length"
        )
        report = self.report("tree", self.write("b.entityrecipe", text), status=1)
        self.assert_error(
            report, "cannot-assemble", "the loop of 'falling3', 'rising4', 'falling4' and 'rising3' cannot"
        )

    def test_a_faulty_description_names_its_key(self) -> None:
        for table, words in {
            "": "'links' needs a link named 'ground'",
            f"links = {{ {PENDULUM} }}, joins = {{}}": "'joins' is not a known key",
            f"links = {{ {PENDULUM.replace('2', '-2')} }}": "'links.bar.lengths.O-A' must be positive",
            f"links = {{ {PENDULUM.replace('O-A', 'OA')} }}": "two points",
            f"links = {{ {PENDULUM.replace('O-A', 'Q-A')} }}": "'links.bar' is not joined to the ground",
            "links = { ground = { lengths = { ['A-B'] = 1, ['B-C'] = 1 } } }": "do not fix the point C",
            "links = { ground = { lengths = { ['A-B'] = 1, ['A-C'] = 1, ['B-C'] = 3 } } }": "no triangle of A, B and C",
            "links = { ground = { lengths = { ['A-B'] = 1, ['B-A'] = 2 } } }": "make B-A 1 long",
            f"links = {{ {PENDULUM} }}, near = {{ Z = {{ 0, 0 }} }}": "'near.Z' is no point",
            f"links = {{ {PENDULUM} }}, joints = {{ j = {{ at = 'A' }} }}": "those with 'A' are 'bar'",
            f"links = {{ {PENDULUM} }}, joints = {{ j = {{ at = 'O', type = 'hinge' }} }}": "no type of joint",
            f"links = {{ {PENDULUM} }}, joints = {{ j = {{ at = 'O', axis = {{ 0, 0 }} }} }}": "no direction",
            f"links = {{ {PENDULUM} }}, joints = {{ O = {{ value = 2, limits = {{ 0, 1 }} }} }}": "outside its limits",
            f"links = {{ {PENDULUM} }}, joints = {{ j = {{ at = 'O', follows = {{ j = 1 }} }} }}": "follows itself",
            f"links = {{ {PENDULUM} }}, unit = 'yard'": "'unit' must be",
        }.items():
            with self.subTest(table):
                self.assert_error(self.tree(table, status=1), "invalid-linkage", words, 5)
        self.assert_error(self.tree(f"links = {{ {DYAD} }}", "--max-links=2", status=1), "too-many-links")

    def test_a_plot_overlays_the_values_of_an_input(self) -> None:
        options = (EXAMPLES / "jansen.entityrecipe", f"--vary=drive={TURN}4", "--track=crank:A", "--plot=p.svg")
        rows = list(csv.DictReader(self.daekit("sweep", *options, "--overlay=crank=13,14").stdout.splitlines()))
        self.assertEqual(
            [(row["variant"], row["/crank:A.x"]) for row in rows[::5]], [("crank=13", "13"), ("crank=14", "14")]
        )
        plot = (self.folder / "p.svg").read_text()
        self.assertEqual((plot.count('class="track"'), plot.count("/crank:A, crank=14")), (2, 1))
        failed = self.daekit("sweep", *options, "--overlay=crank=13,400", status=1)
        self.assertEqual((failed.stdout, (self.folder / "p.svg").read_text()), ("", plot))
        self.assertIn("with crank=400, the loop", failed.stderr)
