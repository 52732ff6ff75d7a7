"""`daekit serve`, through its HTTP interface. Each test talks only to the server that it has started."""

import http.client
import io
import json
import math
import shutil
import signal
import socket
import subprocess
import zipfile
from pathlib import Path
from typing import Any, Optional
from urllib.parse import unquote, urlsplit

from behaviours import CUBE, PlayTest, behaviour, click, node, objects_of, scene
from recipes import recipe
from support import FOUR_BAR, PROGRAM, ROOT

ROBOT = ROOT / "examples/robot.dae"


class ServeTest(PlayTest):
    def serve(self, file: Any, *options: str) -> None:
        server = self.server = subprocess.Popen(
            [PROGRAM, "serve", file, *options], cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        assert server.stdout
        self.url = urlsplit(server.stdout.readline().decode().strip())
        self.assertEqual(self.url.hostname, "127.0.0.1")

    def open(self, path: str, body: Any = None, headers: Optional[dict[str, str]] = None) -> http.client.HTTPResponse:
        connection = http.client.HTTPConnection(self.url.netloc, timeout=60)
        self.addCleanup(connection.close)
        text = body if body is None or isinstance(body, str) else json.dumps(body)
        target = path if path.startswith("/") else self.url.path + path
        connection.request("GET" if body is None else "POST", target, text, headers or {})
        response = connection.getresponse()
        self.addCleanup(response.close)
        return response

    def ask(self, path: str, body: Any = None, status: int = 200, **headers: str) -> Any:
        response = self.open(path, body, headers)
        answer = json.loads(response.read())
        self.assertEqual(response.status, status, answer)
        return answer

    def next_event(self, stream: http.client.HTTPResponse, name: str) -> Any:
        for _ in range(100):
            if stream.readline() == f"event: {name}\n".encode():
                return json.loads(stream.readline().removeprefix(b"data: "))
        self.fail(f"no {name} comes")


class Interface(ServeTest):
    def test_the_objects_fit_the_vocabulary(self) -> None:
        self.serve(ROBOT)
        self.write("v.xml", self.open("vocabulary").read().decode())
        report = self.ask("objects")
        self.daekit("validate", self.write("o.json", json.dumps(report)), "--vocabulary=v.xml")
        self.assertEqual(self.open(objects_of(report)["/head"]["display"]["mesh"]).read(4), b"glTF")
        chosen = self.ask("objects?select=articulation,physicsproxy.weight")["objects"]
        self.assertEqual(
            {json.dumps(one["interfaces"]) for one in chosen},
            {'{"physicsbox": {"weight": 0}}', '{"articulation": {"values": [0]}}'},
        )

    def test_subscribers_get_the_changes_of_what_they_chose(self) -> None:
        self.serve(ROBOT)
        poses, paints = self.open("subscribe?select=root.pos"), self.open("subscribe?select=displaymaterial")
        oids = {one["interfaces"]["root"]["label"]: one["oid"] for one in self.ask("objects")["objects"]}
        self.assertEqual(len(self.next_event(poses, "update")["objects"]), len(oids))
        self.next_event(paints, "update")
        self.assertEqual(self.ask("events", click("head")), {"handled": True})
        self.assertTrue(self.ask("tweak", {"label": "left_shoulder_joint", "value": math.pi / 2})["arrived"])
        painted = {"oid": oids["/head"], "interfaces": {"displaymaterial": {"diffuse": [1, 0, 0]}}}
        self.assertEqual(self.next_event(paints, "update")["objects"], [painted])
        self.assertEqual(self.next_event(paints, "message")["text"], "You clicked my head.")
        moved = {one["oid"]: one["interfaces"] for one in self.next_event(poses, "update")["objects"]}
        self.assertEqual(set(moved), {oids["/left_arm"], oids["/left_hand"]})
        self.assert_near(moved[oids["/left_hand"]]["root"]["pos"], [0.85, 1.32, 0])

    def test_a_tweaker_is_set_by_its_path_and_keeps_the_loop_shut(self) -> None:
        self.serve(self.write("a.dae", FOUR_BAR))
        rocker = next(one for one in self.ask("objects")["objects"] if one["interfaces"]["root"]["label"] == "/rocker")
        path = rocker["interfaces"]["root"]["interactions"][0]["propref"]["path"]
        answer = self.ask("tweak", {"oid": rocker["oid"], "path": path, "value": 3})
        self.assertFalse(answer["arrived"])
        # The crank and the coupler fold up, and the rocker's end is √20 - 1 from the crank's axle.
        self.assertAlmostEqual(math.sin(answer["value"]), (25 - (20**0.5 - 1) ** 2) / 24, 2)
        self.ask("reset", "")
        self.assertEqual(objects_of(self.ask("objects"))["/rocker"]["articulation"]["values"], [0, 0])

    def test_timers_run_and_objects_go(self) -> None:
        handlers = behaviour(WORLD_IN="self:every(0.02)", TIMEOUT="self:move(0.1, 0, 0)", GRAB="self:delete()")
        self.serve(self.write("a.dae", scene(node("a", CUBE + handlers))))
        stream = self.open("subscribe?select=physics.lvel")
        while not (speed := self.next_event(stream, "update")["objects"][0]["interfaces"]["physics"]["lvel"][0]):
            pass
        self.assertAlmostEqual(speed, 5)
        self.ask("events", click("a"))
        self.assertEqual(self.next_event(stream, "model")["revision"], 2)
        self.assertEqual(self.next_event(stream, "update")["objects"], [{"oid": 2, "interfaces": None}])

    def test_an_interrupt_sends_world_out(self) -> None:
        self.serve(self.write("a.dae", scene(node("a", behaviour(WORLD_OUT="message('bye')")))))
        stream = self.open("subscribe")
        self.next_event(stream, "diagnostics")
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.next_event(stream, "message")["text"], "bye")
        self.assertEqual(self.server.wait(), -signal.SIGINT)

    def test_a_slow_timer_lets_each_request_in_after_one_call(self) -> None:
        slow = "for _ = 1, 1e7 do end self.state.calls = self.state.calls + 1"
        handlers = behaviour(more='<state name="calls">0</state>', WORLD_IN="self:every(0.001)", TIMEOUT=slow)
        self.serve(self.write("a.dae", scene(node("a", handlers))))
        calls = [objects_of(self.ask("objects"))["/a"]["scripting"]["state"][0]["value"] for _ in range(30)]
        # A tick holds from 16 to 66 of them.
        self.assertLess(max(later - earlier for earlier, later in zip(calls, calls[1:])), 16)

    def test_a_range_gets_the_whole(self) -> None:
        self.serve(ROBOT)
        response = self.open("vocabulary", headers={"Range": "bytes=5-9"})
        self.assertEqual((response.status, response.read()), (200, self.open("vocabulary").read()))

    def test_a_misspelt_handler_leaves_the_last_good_model(self) -> None:
        self.serve(self.write("a.dae", ROBOT.read_text()))
        stream = self.open("subscribe?select=root.label")
        self.next_event(stream, "diagnostics")
        for old in ('function="on_click', 'event="GRAB'):
            text = ROBOT.read_text().replace(old, old + "k")
            self.write("a.dae", text)
            fault = self.next_event(stream, "diagnostics")[0]
            self.assertEqual((fault["severity"], fault["line"]), ("error", text[: text.index(old)].count("\n") + 1))
            self.assertEqual((self.ask("objects")["world"], self.ask("events", click("head"))), (1, {"handled": True}))

    def test_the_files_that_the_model_refers_to_are_watched(self) -> None:
        self.write("part.dae", scene('<node id="part" name="old"/>'))
        self.write("loaded.dae", scene(node("first")))
        content = '<instance_node url="part.dae#part"/>' + behaviour(WORLD_IN="self:load('loaded.dae')")
        self.serve(self.write("a.dae", scene(node("a", content))))
        stream = self.open("subscribe?select=root.label")
        self.next_event(stream, "model")
        for file, name in (("part.dae", "new"), ("loaded.dae", "second")):
            self.write(file, scene(f'<node id="part" name="{name}"/>'))
            self.next_event(stream, "model")
            self.assertIn(name, [path.split("/")[-1] for path in objects_of(self.ask("objects"))])

    def test_a_faulty_request_is_told_why(self) -> None:
        self.serve(ROBOT)
        for path, body, status, words in (
            ("tweak", {"label": "knee", "value": 1}, 400, "'knee'"),
            ("tweak", {"oid": 1, "path": [30, 1, 0], "value": 1}, 400, "no such tweaker"),
            ("tweak", {"label": "left_shoulder_joint", "value": "1"}, 400, "number"),
            ("tweak", "[" * 4000 + "]" * 4000, 400, "nesting"),
            ("events", "{", 400, "not JSON"),
            ("events", click("tail"), 400, "'tail'"),
            ("recipe", {}, 400, "no recipe"),
            ("objects?select=root.colour", None, 400, "'root.colour'"),
            ("subscribe?interface=root", None, 400, "'select'"),
            ("download?format=fbx", None, 422, ".fbx"),
            ("meshes/99.glb", None, 404, "no such object"),
        ):
            with self.subTest(words):
                self.assertIn(words, self.ask(path, body, status)["error"])


class Recipes(ServeTest):
    def crank(self) -> float:
        return float(round(math.hypot(*objects_of(self.ask("objects"))["/upper"]["root"]["pos"][:2]), 6))

    def test_a_change_rebuilds_and_a_fault_leaves_the_last_good_model(self) -> None:
        self.serve(ROOT / "examples/recipes/jansen.entityrecipe", "--with=crank=14")
        self.assertEqual((self.ask("recipe")["with"], self.crank()), ({"crank": "14"}, 14))
        self.ask("tweak", {"label": "drive", "value": 2})
        self.ask("recipe", {"with": {"crank": 13, "hip": [-38, -8]}})
        self.assertEqual((self.crank(), objects_of(self.ask("objects"))["/crank"]["articulation"]["values"]), (13, [2]))
        self.assertEqual(self.ask("recipe", {"with": {"crank": 99}}, 422)["diagnostics"][0]["code"], "cannot-assemble")
        self.assertEqual(self.crank(), 13)
        self.ask("recipe", {"with": {"crank": None}})
        self.assertEqual(self.crank(), 15)

    def test_saving_reloads_and_a_fault_has_its_line(self) -> None:
        text = (ROOT / "examples/recipes/jansen.entityrecipe").read_text()
        self.serve(self.write("leg.entityrecipe", text), "--with=crank=14")
        stream = self.open("subscribe?select=root.label")
        self.assertEqual(self.next_event(stream, "diagnostics"), [])
        self.write("leg.entityrecipe", text.replace("return {", "return {{"))
        self.assertEqual(self.next_event(stream, "diagnostics")[0]["code"], "script-syntax")
        self.assertEqual(self.crank(), 14)
        self.write("new", text.replace('name="crank"', 'name="arm"').replace('"15"', '"12"'))
        shutil.move(self.folder / "new", self.folder / "leg.entityrecipe")
        self.assertEqual(self.next_event(stream, "model")["world"], 2)
        self.assertEqual((self.next_event(stream, "diagnostics"), self.crank()), ([], 12))

    def test_the_model_is_downloaded_in_any_format(self) -> None:
        self.serve(self.write('a"\r\nX: y.dae', ROBOT.read_text()))
        for name in ("dae", "zae", "glb", "obj", "stl", "urdf", "mjcf"):
            response = self.open("download?format=" + name)
            data, header = response.read(), response.headers["Content-Disposition"]
            self.assertRegex(header, rf'^attachment; filename="a%22%0D%0AX%3A%20y\.{name}(\.zip)?"$')
            if header.endswith('.zip"'):
                self.assertGreater(len(zipfile.ZipFile(io.BytesIO(data)).namelist()), 1)
            elif name in ("dae", "zae"):
                (self.folder / f"got.{name}").write_bytes(data)
                self.daekit("validate", f"got.{name}")

    def test_a_download_has_its_findings_in_a_header(self) -> None:
        self.serve(ROOT / "examples/four-bar.dae")
        findings = json.loads(unquote(self.open("download?format=urdf").headers["Daekit-Findings"]))
        self.assertEqual(findings["more"], 0)
        self.assertTrue(any("closure" in one["message"] for one in findings["diagnostics"]), findings)

    def test_an_entity_that_is_no_linkage_has_a_form_too(self) -> None:
        items = "".join(f'<item value="{n}">{n}</item>' for n in range(50))
        adapter = f'<adapter name="v" type="string" allowrandom="yes">{items}</adapter>'
        self.serve(
            self.save(recipe('<string name="v">$v</string>', adapter, '<bind name="v"><adapter name="v"/></bind>'))
        )
        drawn = set()
        for seed in range(4):
            self.ask("recipe", {"with": {"v": "Random"}, "seed": seed})
            drawn.add(self.ask("download?format=json")["entity"]["attributes"]["v"])
        self.assertGreater(len(drawn), 1)
        self.assertIn('<string name="v">', self.ask("recipe")["entity"])


class Guards(ServeTest):
    def test_a_request_needs_the_token_the_host_and_the_origin(self) -> None:
        self.serve(ROBOT)
        self.assertRegex(self.url.path, "^/[0-9a-f]{32}/$")
        for path in ("/", "/objects", f"/{'0' * 32}/objects", self.url.path[:-2] + "/objects"):
            self.assertIn("token", self.ask(path, status=403)["error"])
        for host in ("example.org", f"example.org:{self.url.port}", "127.0.0.1", f"localhost.x:{self.url.port}"):
            self.assertIn("Host", self.ask("objects", status=403, Host=host)["error"])
        for origin in ("null", "http://example.org", "http://127.0.0.1:1", f"https://{self.url.netloc}"):
            self.assertIn("Origin", self.ask("events", click("head"), 403, Origin=origin)["error"])
        self.assertEqual(objects_of(self.ask("objects"))["/robot"]["scripting"]["state"][0]["value"], 0)
        own = f"localhost:{self.url.port}"
        self.ask("objects", Host=own, Origin="http://" + own)
        first = self.url.path
        self.serve(ROBOT)
        self.assertNotEqual(self.url.path, first)

    def test_no_path_of_the_disk_is_served(self) -> None:
        self.serve(self.write("a.dae", FOUR_BAR))
        for path in ("a.dae", "../a.dae", "meshes/../a.dae", "%2e%2e/a.dae", f"{self.folder}/a.dae"[1:], "x" * 8000):
            self.ask(path, status=404)
        self.ask("download?format=../a.dae", status=400)

    def test_a_large_or_encoded_body_is_refused_unread(self) -> None:
        self.serve(ROBOT)
        self.ask("events", "", 413, **{"Content-Length": str(10**12)})
        self.ask("events", "", 411, **{"Transfer-Encoding": "chunked"})
        self.ask("events", "", 411, **{"Content-Encoding": "gzip"})

    def test_long_headers_are_refused(self) -> None:
        self.serve(ROBOT)
        with socket.create_connection(("127.0.0.1", self.url.port or 80)) as client:
            lines = "".join(f"X-{n}: {'x' * 1000}\r\n" for n in range(70))
            client.sendall(f"GET {self.url.path}objects HTTP/1.1\r\nHost: {self.url.netloc}\r\n{lines}\r\n".encode())
            self.assertIn(b" 431 ", client.recv(100))
        self.ask("objects")

    def test_clients_cost_no_threads(self) -> None:
        self.serve(ROBOT)
        for _ in range(32):
            self.next_event(self.open("subscribe"), "update")
        self.assertLess(len(list(Path(f"/proc/{self.server.pid}/task").iterdir())), 12)

    def test_a_browser_is_refused_in_a_sentence(self) -> None:
        self.serve(ROBOT)
        response = self.open("/old/", headers={"Accept": "text/html,*/*"})
        self.assertEqual((response.status, response.headers.get_content_type()), (403, "text/plain"))
        self.assertRegex(response.read().decode(), "^daekit cannot show this page: .* new at each start")

    def test_stalled_clients_hold_nobody_up_and_subscribers_are_limited(self) -> None:
        many = "".join(node(f"n{n}") for n in range(300))
        self.serve(self.write("a.dae", scene(node("a", many + behaviour(GRAB="self:move(1, 0, 0)")))))
        for _ in range(20):
            halting = socket.create_connection(("127.0.0.1", self.url.port or 80))
            self.addCleanup(halting.close)
            halting.sendall(b"GET /")
        reader, *_ = [self.open("subscribe?select=root.pos")] + [self.open("subscribe") for _ in range(31)]
        self.assertIn("32 subscribers", self.ask("subscribe", status=503)["error"])
        self.next_event(reader, "update")
        for count in range(1, 6):
            self.ask("events", click("a"))
            self.assertEqual(self.next_event(reader, "update")["objects"][0]["interfaces"]["root"]["pos"][0], count)

    def test_a_taken_port_and_a_faulty_file_are_named(self) -> None:
        self.serve(ROBOT)
        self.assertIn("[cannot-listen]", self.daekit("serve", ROBOT, f"--port={self.url.port}", status=2).stderr)
        self.assertIn("[cannot-read]", self.daekit("serve", "gone.dae", status=2).stderr)
        self.assertEqual(self.daekit("serve", self.write("a.dae", "<COLLADA"), status=1).stdout, "")
