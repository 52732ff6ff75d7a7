"""--set, --reach and --solve, and `daekit sweep`."""

import csv
import math
from typing import Any
from xml.etree import ElementTree

from support import FOUR_BAR, ProgramTest, codes, document, link, msim, subframe

ARM = document(
    link("upper", "0 0 0", link("fore", "1 0 0", subframe("tip", "1 0 0"), more="<dof_limits>0 3</dof_limits>"))
    + link("my slide", "0 0 5", joint_type="planar")
)


def leg(name: str) -> str:
    return f'<node name="{name}">{link("shin", "0 0 0")}{msim("<msim_link><ground_link/></msim_link>")}</node>'


class Posing(ProgramTest):
    def tree(self, text: str, line: str, status: int = 0) -> Any:
        report = self.report("tree", "-", *line.split(), stdin=text, status=status)
        report["q"] = {joint["path"]: joint["q"] for joint in report.get("joints", [])}
        return report

    def test_set_by_name_path_and_component(self) -> None:
        q = self.tree(
            ARM, "--set upper_joint=9 --set /upper_joint=-0.5 --set my_slide_joint=1,2,3 " "--set my_slide_joint:ty=7"
        )["q"]
        self.assertEqual((q["/upper_joint"], q["/my_slide_joint"]), ([-0.5], [1, 7, 3]))

    def test_a_name_may_be_spelt_as_in_the_file(self) -> None:
        self.write("a.dae", document(link("rig:left arm", "0 0 0")))
        self.assertEqual(self.report("tree", "a.dae", "--set", "rig:left arm_joint=1")["joints"][0]["q"], [1])

    def test_a_value_outside_the_limits_is_kept(self) -> None:
        tree = self.tree(ARM, "--set fore_joint=90")
        self.assertEqual((tree["q"]["/fore_joint"], codes(tree)), ([90], ["setting-outside-limits"]))

    def test_wrong_requests(self) -> None:
        for line, code, hint in [
            ("--set fore=1", "unknown-name", "/fore_joint"),
            ("--set fore_joint:tx=1", "unknown-name", "ez"),
            ("--reach fore:top=1,1,0", "unknown-name", "tip"),
            ("--set my_slide_joint=1", "invalid-request", "tx, ty, ez"),
            ("--reach fore=1,0,0,0,0,0,0", "invalid-request", "quaternion"),
        ]:
            with self.subTest(line):
                (found,) = self.tree(ARM, line, status=2)["diagnostics"]
                self.assertEqual(found["code"], code)
                self.assertIn(hint, found["hint"])

    def test_an_unknown_name_is_quoted_without_its_part(self) -> None:
        (found,) = self.tree(ARM, "--set elbow:ez=1", status=2)["diagnostics"]
        self.assertEqual(found["message"], "there is no joint 'elbow'")

    def test_a_name_in_two_sublinkages_needs_its_path(self) -> None:
        legs = document(leg("left") + leg("right"))
        (found,) = self.tree(legs, "--set shin_joint=1", status=2)["diagnostics"]
        self.assertEqual(found["code"], "ambiguous-name")
        self.assertIn("/left/shin_joint, /right/shin_joint", found["hint"])
        q = self.tree(legs, "--set /right/shin_joint=1")["q"]
        self.assertEqual((q["/left/shin_joint"], q["/right/shin_joint"]), ([0], [1]))

    def test_set_opens_a_loop_and_solve_shuts_it(self) -> None:
        self.assertEqual(codes(self.tree(FOUR_BAR, "--set crank_joint=1")), ["setting-opens-loop"])
        self.assertEqual(codes(self.tree(FOUR_BAR, "--set pin=0.1")), ["setting-overridden"])
        solved = self.tree(FOUR_BAR, "--set crank_joint=1 --solve")
        self.assertEqual(codes(solved), [])
        (rocker,) = solved["q"]["/rocker_joint"]
        ends = (-math.sin(1), math.cos(1)), (4 - 3 * math.sin(rocker), 3 * math.cos(rocker))
        self.assertAlmostEqual(math.dist(*ends), math.hypot(4, 2))

    def test_a_loop_that_was_stored_open_gives_no_warning_once_it_is_solved(self) -> None:
        stored_open = FOUR_BAR.replace("0 -3 0 0 0 0", "0 -3.1 0 0 0 0")
        self.assertEqual(codes(self.tree(stored_open, "")), ["open-loop"])
        self.assertEqual(codes(self.tree(stored_open, "--solve")), [])

    def test_a_loop_that_cannot_be_shut_exits_1_and_is_named(self) -> None:
        (found,) = self.tree(FOUR_BAR, "--set rocker_joint=-1.5 --solve", status=1)["diagnostics"]
        self.assertEqual(found["code"], "cannot-assemble")
        self.assertIn("/pin", found["message"])

    def test_reach(self) -> None:
        reached = self.tree(ARM, "--reach fore:tip=1,1,0")
        self.assertEqual(codes(reached), [])
        self.assertAlmostEqual(reached["q"]["/fore_joint"][0], math.pi / 2, places=5)
        turned = self.tree(ARM, f"--reach my_slide=1,2,5,{math.cos(0.25)},0,0,{math.sin(0.25)}")
        self.assertLess(math.dist(turned["q"]["/my_slide_joint"], (1, 2, 0.5)), 1e-5)
        self.assertEqual(codes(self.tree(ARM, "--reach fore:tip=3,0,0")), ["target-missed"])

    def test_text_and_dot(self) -> None:
        self.assertIn("crank_joint", self.daekit("tree", "-", stdin=FOUR_BAR).stdout)
        self.assertRegex(self.daekit("tree", "-", "--format", "dot", stdin=FOUR_BAR).stdout, r"^digraph")


class Sweep(ProgramTest):
    def test_the_coupler_end_stays_on_the_rockers_circle(self) -> None:
        done = self.daekit(
            "sweep", "-", "--vary", "crank_joint=-3:3:12", "--track", "coupler:end", "--plot", "p.svg", stdin=FOUR_BAR
        )
        rows = list(csv.DictReader(done.stdout.splitlines()))
        self.assertEqual([round(float(row["/crank_joint"]), 9) for row in rows], [n / 2 for n in range(-6, 7)])
        for row in rows:
            self.assertAlmostEqual(math.hypot(float(row["/coupler:end.x"]) - 4, float(row["/coupler:end.y"])), 3)
        self.assertTrue(ElementTree.parse(self.folder / "p.svg").getroot().tag.endswith("svg"))

    def test_steps_that_do_not_assemble_are_marked(self) -> None:
        done = self.daekit("sweep", "-", "--vary", "rocker_joint=0.1:1.5:2", stdin=FOUR_BAR)
        self.assertEqual([row["assembled"] for row in csv.DictReader(done.stdout.splitlines())], ["1", "0", "0"])
        self.assertIn("2 of 3 samples", done.stderr)

    def test_it_exits_1_if_no_step_assembles(self) -> None:
        done = self.daekit("sweep", "-", "--vary", "rocker_joint=1:1.5:1", stdin=FOUR_BAR, status=1)
        self.assertEqual([row["assembled"] for row in csv.DictReader(done.stdout.splitlines())], ["0", "0"])

    def test_a_joint_with_several_freedoms_needs_a_component(self) -> None:
        self.assertIn(
            "tx, ty, ez", self.daekit("sweep", "-", "--vary", "my_slide_joint=0:1:2", stdin=ARM, status=2).stderr
        )
        self.assertEqual(
            self.daekit("sweep", "-", "--vary", "my_slide_joint:ty=0:1:2", stdin=ARM).stdout.count("\n"), 4
        )

    def test_a_sweep_that_fails_leaves_no_plot(self) -> None:
        self.daekit("sweep", "-", "--vary", "elbow=0:1:2", "--track", "fore", "--plot", "p.svg", stdin=ARM, status=2)
        self.assertEqual(self.files(), [])

    def test_a_plot_that_cannot_be_written_exits_2(self) -> None:
        self.daekit(
            "sweep", "-", "--vary", "upper_joint=0:1:2", "--track", "fore", "--plot", "gone/p.svg", stdin=ARM, status=2
        )
