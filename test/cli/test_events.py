"""Which handler gets an event, and what the event holds."""

import json

from behaviours import CUBE, PlayTest, behaviour, click, messages, node, objects_of, scene
from support import ROOT, codes


class Contents(PlayTest):
    def test_a_click_has_its_button_modifiers_point_and_time(self) -> None:
        tell = "message(event.type, event.time, event.button, event.modifiers.shift, event.modifiers.alt, "
        tell += "table.concat(event.point, ' '), data)"
        pressed = {**click("a", 0.25), "button": 3, "modifiers": ["shift"], "point": [1, 2, 3]}
        let_go = {"time": 0.5, "type": "RELEASE", "object": "/a"}
        report = self.play(node("a", behaviour(GRAB=tell, RELEASE=tell), "7 0 0"), let_go, pressed)
        self.assertEqual(
            messages(report),
            ["GRAB 0.25 3 true false 1.0 2.0 3.0 mine", "RELEASE 0.5 1 false false 7.0 0.0 0.0 mine"],
        )

    def test_a_key_without_an_object_goes_to_all_that_listen(self) -> None:
        tell = "message(self.name, event.type, event.key, event.modifiers.control)"
        nodes = node("a", behaviour(KEY_DOWN=tell, KEY_UP=tell)) + node("b", behaviour(KEY_DOWN=tell))
        report = self.play(
            nodes,
            {"type": "KEY_DOWN", "key": "x", "modifiers": ["control"]},
            {"type": "KEY_UP", "key": "x"},
            {"type": "KEY_DOWN", "key": "ArrowLeft", "object": "b"},
        )
        self.assertEqual(
            messages(report),
            ["a KEY_DOWN x true", "b KEY_DOWN x true", "a KEY_UP x false", "b KEY_DOWN ArrowLeft false"],
        )

    def test_the_world_begins_and_ends(self) -> None:
        tell = "message(event.type, event.time, event.world)"
        report = self.play(node("a", node("b") + behaviour(WORLD_IN=tell, WORLD_OUT=tell)), seconds=2)
        self.assertEqual(messages(report), ["WORLD_IN 0.0 a.dae", "WORLD_OUT 2.0 a.dae"])

    def test_timers_run_out_in_their_order(self) -> None:
        start = "self:every(0.3, 'beat') self:after(0.5, 'once') self:after(0.7, 'never')"
        tick = "message(event.timer, now()) if event.timer == 'once' then self:cancel('never') end"
        report = self.play(node("a", behaviour(WORLD_IN=start, TIMEOUT=tick)))
        self.assertEqual(messages(report), ["beat 0.3", "once 0.5", "beat 0.6", "beat 0.9"])

    def test_collisions_come_once_as_a_body_passes_through_another(self) -> None:
        tell = "message(event.type, event.object.name, event.other.name, now(), #event.point)"
        mover = behaviour(WORLD_IN="self:every(0.1)", TIMEOUT="self:move(1, 0, 0)")
        nodes = node("ball", CUBE + mover, "-4.5 0.5 0.5") + node(
            "wall", CUBE + behaviour(COLLISION_IN=tell, COLLISION_OUT=tell)
        )
        self.assertEqual(messages(self.play(nodes)), ["COLLISION_IN wall ball 0.3 3", "COLLISION_OUT wall ball 0.7 3"])


class Bubbling(PlayTest):
    def test_the_nearest_ancestor_with_a_handler_for_the_type_gets_it(self) -> None:
        tell = "message(self.path, event.object.path)"
        arm = node("arm", node("hand") + behaviour(RELEASE=tell))
        head = node("head", node("nose") + behaviour(GRAB=tell))
        nodes = node("robot", arm + head + behaviour(GRAB=tell)) + node("stone") + behaviour(RELEASE=tell)
        releases = [{"type": "RELEASE", "object": name} for name in ("hand", "nose")]
        report = self.play(nodes, click("hand"), click("nose"), click("robot"), click("stone"), *releases)
        self.assertEqual(messages(report), ["/robot /hand", "/head /nose", "/robot /robot", "/arm /hand", "/ /nose"])
        self.assertEqual(
            [entry["object"] for entry in report["log"] if entry["kind"] == "event" and "handler" not in entry],
            ["/stone"],
        )

    def test_several_handlers_run_in_their_order(self) -> None:
        handlers = "".join(f'<handler event="GRAB" function="say" user_data="{word}"/>' for word in ("one", "two"))
        parent = behaviour("function say(_, _, word) message(word) end")
        report = self.play(node("a", node("b", behaviour(more=handlers)) + parent), click("b"))
        self.assertEqual(messages(report), ["one", "two"])

    def test_two_instances_of_a_node_are_independent(self) -> None:
        count = "own = (own or 0) + 1 self.state.n = self.state.n + 1 event.object:paint(1, 0, 0) message(own)"
        lamp = (
            f'<node id="lamp">{node("bulb", CUBE)}{behaviour(more="<state name=%r>5</state>" % "n", GRAB=count)}</node>'
        )
        nodes = "".join(node(name, '<instance_node url="#lamp"/>') for name in ("left", "right"))
        file = self.write("a.dae", scene(nodes, f"<library_nodes>{lamp}</library_nodes>"))
        report = self.play_file(file, click("bulb_2"), click("bulb_2"))
        objects = objects_of(report)
        self.assertEqual(objects["/bulb_2"]["displaymaterial"]["diffuse"], [1, 0, 0])
        self.assertNotEqual(objects["/bulb"]["displaymaterial"]["diffuse"], [1, 0, 0])
        self.assertEqual([objects[name]["scripting"]["state"][0]["value"] for name in ("/lamp", "/lamp_2")], [5, 7])
        self.assertEqual(messages(self.play_file(file, click("bulb"), click("bulb_2"), click("bulb"))), ["1", "1", "2"])


class Logs(PlayTest):
    def test_the_robot_says_which_part_was_clicked_and_paints_it(self) -> None:
        log = self.daekit(
            "play", ROOT / "examples/robot.dae", "--for=2", "--events=-", stdin=json.dumps(click("left_hand", 1))
        ).stdout
        self.assertEqual(
            [line.strip() for line in log.splitlines()],
            [
                "1.000  GRAB /left_hand, handled by /robot",
                "1.000  message: You clicked my left hand.",
                "1.000  paint /left_hand",
            ],
        )

    def test_the_walker_stops_at_a_wall_and_turns_round_on_a_key(self) -> None:
        file = ROOT / "examples/recipes/patrol.entityrecipe"
        stopped = self.play_file(file, seconds=4)
        self.assertRegex(messages(stopped)[-1], "touched the east wall")
        x = objects_of(stopped)["/walker/ground"]["root"]["pos"][0]
        self.assertTrue(120 < x < 200, x)
        back = self.play_file(file, {"time": 4, "type": "KEY_DOWN", "key": "t"}, seconds=11)
        self.assertRegex(messages(back)[-1], "touched the west wall")
        self.assertTrue(-200 < objects_of(back)["/walker/ground"]["root"]["pos"][0] < -120)

    def test_a_seed_gives_the_same_log_each_time(self) -> None:
        nodes = node("a", behaviour(WORLD_IN="self:every(0.25)", TIMEOUT="message(math.random(1e9), self)"))
        file = self.write("a.dae", scene(nodes))
        logs = [self.daekit("play", file, "--for=1", "--skip-timeouts", f"--seed={n}").stdout for n in (1, 1, 2)]
        self.assertEqual(logs[0], logs[1])
        self.assertNotEqual(logs[0], logs[2])
        self.assertEqual(logs[0].count("message"), 4)

    def test_the_motion_is_written_as_a_clip(self) -> None:
        nodes = node("a", CUBE + behaviour(WORLD_IN="self:every(0.1)", TIMEOUT="self:move(1, 0, 0)"))
        self.daekit("play", self.write("a.dae", scene(nodes)), "--for=1", "--animate=out.dae")
        described = json.loads(self.daekit("tree", "out.dae", "--time=0.5", "--format=lods").stdout)
        self.assert_near(objects_of(described)["/a"]["root"]["pos"], [5, 0, 0])
        self.daekit("play", "a.dae", "--for=1", "--animate=a.dae", status=2)
        self.daekit("play", "a.dae", "--for=1", "--animate=a.stl", status=2)

    def test_a_faulty_line_of_events_is_named_before_anything_runs(self) -> None:
        file = self.write("a.dae", scene(node("a", behaviour(WORLD_IN="message('in')"))))
        for line, words in {
            '{"type": "GRAB"': "not JSON",
            '{"type": "CLICK"}': "GRAB, RELEASE",
            '{"type": "KEY_DOWN"}': "needs 'key'",
            '{"type": "GRAB", "object": "a", "time": -1}': "'time'",
            '{"type": "GRAB", "objcet": "a"}': "'objcet'",
            '{"type": "GRAB", "object": "a", "modifiers": ["ctrl"]}': "shift, control, alt and meta",
            "[" * 100_000: "not JSON",
        }.items():
            self.write("e.jsonl", "\ufeff" + json.dumps(click("a")) + "\r\n\r\n" + line)
            report = self.report("play", file, "--for=1", "--events=e.jsonl", status=1)
            self.assert_error(report, "invalid-event", words, 3)
            self.assertEqual(report["log"], [])
        self.assert_error(self.play_file(file, click("b"), status=1), "invalid-event", "no object 'b'", 1)
        self.assertEqual(codes(self.play_file(file, click("a", 2))), ["invalid-event"])
        for seconds in ("-1", "nan", "1e9", "soon"):
            self.daekit("play", file, f"--for={seconds}", status=2)

    def test_the_animation_never_replaces_the_events(self) -> None:
        events = json.dumps(click("left_hand"))
        words = ("--for=1", "--events", self.write("e.dae", events), "--animate", "e.dae", "--force")
        self.assertIn("[would-overwrite]", self.daekit("play", ROOT / "examples/robot.dae", *words, status=2).stderr)
        self.assertEqual((self.folder / "e.dae").read_text(), events)
