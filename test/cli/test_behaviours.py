"""The profile Behaviour, and what a handler can do."""

import json
import math

from behaviours import CUBE, PlayTest, behaviour, click, messages, node, objects_of, scene
from recipes import linkage
from support import FOUR_BAR, ROOT, codes, link

ROBOT = ROOT / "examples/robot.dae"


class Profile(PlayTest):
    def test_validate_names_each_fault_and_its_line(self) -> None:
        for more, code, words in (
            ('<script type="TCL">proc f {} {}</script>', "unknown-script-type", "'TCL'"),
            ('<handler event="CLICK" function="f"/>', "invalid-behaviour", "GRAB, RELEASE"),
            ('<handler event="GRAB"/>', "invalid-behaviour", "function"),
            ('<state name="n">many</state>', "invalid-behaviour", "'many'"),
            ('<state name="n">INF</state>', "invalid-behaviour", "'INF'"),
            ('<state name="n"/><state name="n"/>', "invalid-behaviour", "twice"),
            ("<script>x = = 1</script>", "script-syntax", "near"),
        ):
            file = self.write("a.dae", scene(node("a", behaviour(more="\n\n" + more))))
            self.assert_error(self.report("validate", file, status=1)["files"][0], code, words, 6)
            self.assertIn(f"[{code}]", self.daekit("play", file, "--for=1", status=1).stderr)
            self.daekit("tree", file)

    def test_a_misspelt_function_is_a_warning_and_then_a_failure(self) -> None:
        nodes = node("a", behaviour("function paint() end", '<handler event="GRAB" function="piant"/>'))
        self.assert_error(self.play(nodes, click("a"), status=1), "script-error", "'piant'", 4)
        self.assertEqual(codes(self.report("validate", "a.dae")["files"][0]), ["unknown-function"])

    def test_only_play_runs_a_script(self) -> None:
        file = self.write("a.dae", scene(node("a", behaviour("print('ran')"))))
        for command in ("validate", "tree", "tree --format=lods", "convert OUT.glb", "fix OUT.dae"):
            verb, *rest = command.split()
            done = self.daekit(verb, file, *rest)
            self.assertNotIn("[script-output]", done.stdout + done.stderr)
        self.assertEqual(codes(self.play_file(file)), ["script-output"])

    def test_fix_and_convert_keep_behaviours(self) -> None:
        for command in ("fix --upgrade --reformat", "convert", "convert --kinematics"):
            self.daekit(*command.split(), ROBOT, "out.dae")
            self.assertEqual(codes(self.report("validate", "out.dae")["files"][0]), [])
            self.assertEqual(messages(self.play_file("out.dae", click("head"))), ["You clicked my head."])
        self.assertIn("behaviour", self.daekit("convert", ROBOT, "out.glb").stderr)

    def test_a_recipe_attaches_behaviours_and_convert_keeps_them(self) -> None:
        table = "links = { ground = { points = { O = { 0, 0 } } }, arm = { lengths = { ['O-A'] = 1 }, "
        table += "behaviour = 'bell', state = { word = 'dong' } } }"
        bell = (
            '<behaviours><behaviour name="bell"><state name="word" type="string">ding</state>'
            '<handler event="GRAB" function="ring"/><script>function ring(self)\n'
            "message(self.state.word) error('cracked') end</script></behaviour></behaviours></entityrecipe>"
        )
        text = linkage(table).replace("</entityrecipe>", bell)
        report = self.play_file(self.save(text), click("arm"), status=1)
        self.assertEqual(messages(report), ["dong"])
        self.assert_error(report, "script-error", "cracked", 6)
        self.daekit("convert", "a.entityrecipe", "out.dae")
        self.assertEqual(messages(self.play_file("out.dae", click("arm"), status=1)), ["dong"])
        unknown = self.report("tree", self.save(text.replace("'bell'", "'gong'")), status=1)
        self.assert_error(unknown, "invalid-linkage", "'bell'")


class Handlers(PlayTest):
    def test_a_pose_carries_the_children(self) -> None:
        report = self.start(
            "self:set_pose(1, 0, 0) self:turn({0, 0, 1}, math.pi / 2) self:move(0, 0, 5) "
            "message(self.children[1]:pose()[1], self.children[1].parent == self)",
            node("b", at="2 0 0"),
        )
        self.assert_near(objects_of(report)["/b"]["root"]["pos"], [1, 2, 5])
        self.assertEqual(messages(report), ["2.0 true"])

    def test_a_joint_moves_with_its_loop_shut(self) -> None:
        turn = behaviour(WORLD_IN="message(scene:set_joint('crank_joint', math.pi / 2), scene:find('crank'):joint())")
        report = self.play_file(self.write("a.dae", FOUR_BAR.replace("</visual_scene>", turn + "</visual_scene>")))
        self.assertEqual(messages(report), [f"true {math.pi / 2:.14g}"])
        # The coupler is √20 long, from (-1, 0) to the end of the rocker.
        swing = objects_of(report)["/rocker"]["articulation"]["values"][0]
        self.assertAlmostEqual(math.dist((-1, 0), (4 - 3 * math.sin(swing), 3 * math.cos(swing))), math.sqrt(20), 6)

    def test_a_joint_stops_at_its_limit(self) -> None:
        tell = behaviour(WORLD_IN="message(scene:set_joint('waist', 9), math.deg(scene:joint('waist')))")
        arm = (ROOT / "examples/arm.dae").read_text().replace("</visual_scene>", tell + "</visual_scene>")
        self.assertEqual(messages(self.play_file(self.write("a.dae", arm))), ["false 170.0"])

    def test_materials_and_shapes_change(self) -> None:
        report = self.start(
            "self:set_material { diffuse = '#ff0000', opacity = 0.5 } self:set_shape { size = { 1, 2, 3 } } "
            "message(self:material().opacity, self:shape().size[3])"
        )
        self.assertEqual(messages(report), ["0.5 3.0"])
        described = objects_of(report)["/a"]
        self.assertEqual(described["displaymaterial"]["diffuse"], [1, 0, 0])
        self.assert_near(described["physicsbox"]["extents"], [1, 2, 3])

    def test_a_file_is_loaded_as_an_object_and_deleted(self) -> None:
        tell = "message(event.type, self.path)"
        part = scene(link("arm", "100 0 0", CUBE + behaviour(WORLD_IN=tell, WORLD_OUT=tell)))
        self.write("parts/arm.dae", part.replace("</asset>", '<unit meter="0.01"/></asset>'))
        handlers = behaviour(
            WORLD_IN="first = self:load('parts/arm.dae') self:load('parts/arm.dae', { 0, 5, 0 })",
            GRAB="first:delete()",
            RELEASE="message(first.exists)",
        )
        report = self.play(node("a", handlers), click("a"), {"type": "RELEASE", "object": "a"})
        self.assertEqual(
            messages(report),
            ["WORLD_IN /arm/arm", "WORLD_IN /arm_2/arm", "WORLD_OUT /arm/arm", "false", "WORLD_OUT /arm_2/arm"],
        )
        self.assertNotIn("/arm/arm", objects_of(report))
        self.assert_near(objects_of(report)["/arm_2/arm"]["root"]["pos"], [1, 5, 0])

    def test_only_files_in_the_allowed_folders_are_loaded(self) -> None:
        secret = self.folder / self.write("secret.dae", scene(node("secret")))
        for path in ("../secret.dae", secret):
            file = self.write("in/a.dae", scene(node("a", behaviour(WORLD_IN=f"self:load('{path}')"))))
            self.assert_error(self.play_file(file, status=1), "script-error", "outside the allowed folders", 4)
            self.daekit("play", file, "--for=0", "--search-path=.")

    def test_a_mistake_names_its_line_and_cause(self) -> None:
        for body, words in {
            "self:paint('mauve')": "'mauve' is no colour",
            "self.paint('red')": "colon",
            "self:set_joint('knee', 1)": "'knee'",
            "self:set_pose(0 / 0, 0, 0)": "",
            "self:move(1, 2)": "3 numbers",
            "self:every(0)": "",
            "self:set_shape { radius = 1 }": "only a size",
            "self:load('gone.dae')": "does not exist",
            "self.speed = 1": "object.state",
            "scene:delete()": "scene",
            "io.open('a.dae')": "io",
        }.items():
            with self.subTest(body):
                self.assert_error(self.start("\n" + body, status=1), "script-error", words, 5)

    def test_the_world_goes_on_after_a_failure(self) -> None:
        failing = node("a", behaviour(WORLD_IN="self:every(0.25)", TIMEOUT="message('a')\nerror('broken')"))
        endless = node("b", behaviour(GRAB="while true do end"))
        sound = node("c", behaviour(GRAB="message('c')"))
        report = self.play(failing + endless + sound, click("b"), click("b"), click("c", 1), status=1)
        self.assertEqual(messages(report), ["a"] * 4 + ["c"])
        self.assertEqual(sorted(codes(report)), ["script-error", "script-limit"])

    def test_a_file_that_loads_itself_comes_to_an_end(self) -> None:
        self.assert_error(self.start("scene:load('a.dae')", "", status=1), "script-error", "1,000 loads")

    def test_a_message_stays_text(self) -> None:
        self.assertEqual(messages(self.start(r"message('\27[2J\n\255')")), ["\ufffd[2J \ufffd"])
        self.assertNotIn("\x1b", self.daekit("play", "a.dae", "--for=0").stdout)
        self.assertTrue(json.loads(self.daekit("play", "a.dae", "--for=0", "--format=json").stdout))


class Placing(PlayTest):
    def test_a_jointed_object_takes_the_part_of_a_pose_that_its_joint_allows(self) -> None:
        half = math.sqrt(0.5)
        script = f"message(self:set_pose({{1, 0, 0, {half}, 0, 0, {half}}})) message(math.deg(self:joint()))"
        script += " message(self:set_pose({1, 5, 0, 1, 0, 0, 0})) message(self:pose()[2])"
        report = self.play(link("arm", "1 0 0", behaviour(WORLD_IN=script)))
        whole, angle, lifted, height = messages(report)
        self.assertEqual((whole, lifted), ("true", "false"))
        self.assert_near([float(angle), float(height)], [90, 0])

    def test_a_value_of_a_joint_with_several_is_named(self) -> None:
        script = "self:set_joint('ball_joint:ez', 0.5) message(self:joint('ball_joint:ez')) self:joint()"
        report = self.play(link("ball", "0 0 0", behaviour(WORLD_IN=script), "spherical"), status=1)
        self.assert_near([float(messages(report)[0])], [0.5])
        self.assert_error(report, "script-error", "several values", 4)

    def test_moving_a_pivot_keeps_the_loop_shut_or_is_refused(self) -> None:
        script = "for _, x in ipairs({0.5, 50}) do message(self:move(x, 0, 0)) end"
        rocker = link("rocker", "4 0 0")
        text = FOUR_BAR.replace(rocker, node("pivot", rocker + behaviour(WORLD_IN=script)))
        report = self.play_file(self.write("a.dae", text))
        self.assertEqual(messages(report), ["true", "false"])
        poses = {name: one["root"] for name, one in objects_of(report).items()}
        self.assert_near(poses["/rocker"]["pos"], [4.5, 0, 0])
