"""What a script can do, and what it cannot."""

import statistics
from typing import Any

from recipes import RecipeTest, recipe
from support import ROOT


class Sandbox(RecipeTest):
    def outcome(self, body: str, *options: str, status: int = 0) -> Any:
        """The body is on line 6. It gets x, a position2d."""
        text = recipe(
            '<list name="v">$v</list>',
            '<adapter name="x" type="position2d" default="3 4"/>',
            '<bind name="v" func="f"><adapter name="x"/></bind>',
            f"function f(x)\n{body}\nend",
        )
        return self.report("recipe", self.save(text), *options, status=status)

    def value(self, body: str, *options: str) -> Any:
        return self.outcome(body, *options)["entity"]["attributes"]["v"]

    def test_the_atlas_api(self) -> None:
        for body, wanted in {
            "return { x:isList(), x:isNum(), x:asList():size(), x:getType(), tolua.type(x), tolua.type(1) }": [
                1,
                0,
                2,
                6,
                "Atlas::Message::Element",
                "number",
            ],
            "local t = {} for k, v in x:asList():pairs() do t[k + 1] = k .. '=' .. v:asInt() end return t": [
                "0=3",
                "1=4",
            ],
            "return { x:asList()[1]:asNum(), E(1):isFloat(), E('a'):asString(), E(2) == E(2) }": [4, 1, "a", 1],
            "local l = L() l:push_back(E(1)) l:push_back('a') l:push_back_float(2) l:push_back_int(-2.7) return E(l)": [
                1,
                "a",
                2,
                -2,
            ],
            "local l, m = L(), L() m:push_back(1) l:push_back(E(m)) m:clear() return { l, m }": [[[1]], []],
            "local m = M() m.a = 1 m:set('size', x) m.b = 2 m.b = nil return { E(m), m:size(), M() }": [
                {"a": 1, "size": [3, 4]},
                2,
                {},
            ],
            "local t = {} for k, v in E({ b = 1, a = { 2 } }):asMap():pairs() do t[#t + 1] = k .. "
            "v:getType() end return t": [
                "a6",
                "b1",
            ],
            "return { name = 'n', flags = { true, false }, nested = { x } }": {
                "flags": [1, 0],
                "name": "n",
                "nested": [[3, 4]],
            },
        }.items():
            with self.subTest(body):
                names = "local E, L, M = Atlas.Message.Element, Atlas.Message.ListType, Atlas.Message.MapType "
                self.assertEqual(self.value(names + body), wanted)

    def test_an_input_is_a_number_and_an_element(self) -> None:
        body = """local n, count = x:asList()[0], 0 for _ = 1, n do count = count + 1 end
            return { n * 2.5, -n, n == 3, n < 4, math.max(n, 1), ('%d'):format(n), count, n:asInt(), tolua.type(n),
                tolua.type(0.5), (pcall(function() return n.size end)) }"""
        self.assertEqual(self.value(body), [7.5, -3, 1, 1, 3, "3", 3, 3, "Atlas::Message::Element", "number", 0])
        orchard = self.report("recipe", ROOT / "examples/recipes/orchard.entityrecipe", "--with=rows=3")["entity"]
        self.assertEqual((orchard["attributes"]["area"], len(orchard["attributes"]["trees"])), (13.5**2, 9))

    def test_next_takes_cleared_fields_and_drains_a_large_table(self) -> None:
        fill = "local t, n = {}, 0 for i = 1, 30000 do t['k' .. i] = i end "
        for body, wanted in {
            "for k in next, t do t[k] = nil n = n + 1 if next(t) == nil then return n end end": 30000,
            "while next(t) do t[next(t)] = nil n = n + 1 end return n": 30000,
            "for k, v in next, t do if v % 2 == 0 then t[k] = nil end n = n + (next(t) and 1) end return n": 30000,
            "while next(t) do local k, v = next(t) t[k] = nil n = n + 1 t[-v] = v > 0 and 0 or nil end return n": 60000,
        }.items():
            with self.subTest(body):
                self.assertEqual(self.value(fill + body), wanted)

    def test_next_visits_each_key_once_whatever_came_before(self) -> None:
        body = """local t, faults = {}, 0
            for round = 1, 400 do
              for _ = 1, math.random(40) do t[math.random(round < 200 and 20 or 900)] = 1 next(t) end
              local left, last = {}, 0
              for k in pairs(t) do left[k] = true end
              for k in next, t do
                if not left[k] or round < 200 and k < last then faults = faults + 1 end
                left[k], last = nil, k
                if math.random(round < 200 and 3 or 30) == 1 then t[k] = nil end
                if math.random(9) == 1 then next(t) end
              end
              for _ in pairs(left) do faults = faults + 1 end
            end
            return faults"""
        self.assertEqual(self.value(body), 0)

    def test_the_replaced_functions_keep_their_meaning(self) -> None:
        for body, wanted in {
            "local t = { 1, 2 } table.insert(t, 3) table.insert(t, 1, 0) table.insert(t, 5, 4) return t": [
                0,
                1,
                2,
                3,
                4,
            ],
            "local t = { 1, 2, 3 } return { table.remove(t, 1), table.remove(t), t, table.remove({}) }": [1, 3, [2]],
            "local t = { 'b1', 'a', 'b0', 'c' } table.sort(t, function(a, b) return a:byte() > "
            "b:byte() end) return t": [
                "c",
                "b1",
                "b0",
                "a",
            ],
            "local t = { 3, 1, 2 } table.sort(t) return table.move(t, 1, 3, 2)": [1, 1, 2, 3],
            "local t, s = { z = 1, 7, a = 2, [false] = 0 }, '' for k in pairs(t) do s = s .. "
            "tostring(k) t[k] = nil end return { s, next(t) }": ["false1az"],
            "local s = '' for k, v in next, { b = 1, a = 2 } do s = s .. k .. v end return s": "a2b1",
            "return { ('a,b'):gsub(',', ';'), ('x12'):match('%d+'), ('^a'):gmatch('^a')(), "
            "('a.b'):find('.', -3, true) }": [
                "a;b",
                "12",
                "^a",
                2,
                2,
            ],
            "local c = coroutine.wrap(function(a) return 2 * coroutine.yield(a + 1) end) return { c(1), c(5) }": [
                2,
                10,
            ],
            "return { xpcall(error, function(e) return e .. '!' end, 'no', 0) }": [0, "no!"],
            "return #(('word '):rep(1e5):gsub('(%w+)%s*', '%1'))": 400_000,
        }.items():
            with self.subTest(body):
                self.assertEqual(self.value(body), wanted)

    def test_random_numbers(self) -> None:
        body = "local t = {} for n = 1, 4000 do t[n] = math.randn(10, 2) end return t"
        drawn = self.value(body, "--seed=7")
        self.assertAlmostEqual(statistics.mean(drawn), 10, delta=0.1)
        self.assertAlmostEqual(statistics.stdev(drawn), 2, delta=0.1)
        self.assertAlmostEqual(drawn[0], 12.6481923267175, 12)
        self.assertNotEqual(drawn, self.value(body, "--seed=8"))
        body = "math.randomseed() local t = {} "
        body += "for n = 1, 50 do t[n] = math.randelem({ 'a', b = 'b', c = 'c' }) end return t"
        self.assertEqual((set(self.value(body)), self.value(body)), ({"a", "b", "c"}, self.value(body)))

    def test_nothing_reaches_outside(self) -> None:
        names = "io os debug package require load loadfile dofile collectgarbage string.dump ('').dump"
        self.assertEqual(
            self.value("return {" + ", ".join(f"type({name})" for name in names.split()) + "}"), ["nil"] * 11
        )

    def test_print_gives_notes(self) -> None:
        notes = self.outcome("print('a\\27[31m', 1, nil) return 0")["diagnostics"]
        self.assertEqual(
            [(note["code"], note["message"], note["line"]) for note in notes],
            [("script-output", "a\ufffd[31m 1 nil", 6)],
        )
        self.assertLess(len(self.outcome("for n = 1, 5000 do print(n) end return 0")["diagnostics"]), 1010)

    def test_an_error_has_its_line(self) -> None:
        for body, words, line in [
            ("return os.time()", "global 'os'", 6),
            ("return x:asNum()", "asNum is called on an element of the type list", 6),
            ("return x.asList()", "with a colon", 6),
            ("return Atlas.Message.Element(print)", "cannot hold a function", 6),
            ("return ('a'):find('%')", "malformed pattern", 6),
            ("error({})", "a table", 6),
            ("coroutine.wrap(function()\nerror('inner') end)()", "inner", 7),
            ("local function g() return 1 + g() end return g()", "stack overflow", 6),
            ("setmetatable({}, { __gc = function() while true do end end })", "__gc", 6),
            ("return nil", "the result of 'f' is nil", 4),
            ("return { a = { 1, print } }", "'a[2]' in the result of 'f' is a function", 4),
            ("return { 1, a = 2 }", "neither a map nor a list", 4),
            ("return { 1, nil, 3 }", "without an item 2", 4),
            ("return 0 / 0", "not finite", 4),
            ("end f = nil function g()", "no function 'f'", 4),
        ]:
            with self.subTest(body):
                self.assert_error(self.outcome(body, status=1), "script-error", words, line)

    def test_no_script_outlasts_its_limits(self) -> None:
        # Most of the steps are spent at once, so that the loops end soon.
        hurry = "pcall(string.rep, nil, 99e6 * 16) "
        spin = "function() while true do end end"
        for body, words in [
            ("while true do end", "steps"),
            (f"while true do pcall({spin}) end", "steps"),
            (f"xpcall({spin}, {spin})", "steps"),
            (f"while true do coroutine.resume(coroutine.create({spin})) end", "steps"),
            (
                f"coroutine.wrap(function() local c <close> = setmetatable({{}}, {{ __close = "
                f"{spin} }}) while true do end end)()",
                "steps",
            ),
            (f"local c <close> = setmetatable({{}}, {{ __close = {spin} }}) while true do end", "steps"),
            ("pcall(string.find, ('a'):rep(300), ('a*'):rep(20) .. 'b')", "steps"),
            ("local m = ('a'):rep(300):match(('.-'):rep(20) .. 'b')", "steps"),
            ("string.gsub(('a'):rep(40), ('a?'):rep(40) .. ('a'):rep(40), '')", "steps"),
            ("for _ in string.gmatch(('('):rep(1e6), '%b()') do end", "steps"),
            ("string.find(('a'):rep(2e6), ('a'):rep(1e6) .. 'b', 1, true)", "steps"),
            ("string.rep('', 1e18)", "steps"),
            ("table.move({}, 1, 1e18, 2)", "steps"),
            ("table.insert(setmetatable({}, { __len = function() return 1 << 62 end }), 1, 0)", "steps"),
        ]:
            with self.subTest(body):
                self.assert_error(self.outcome(hurry + body, status=1), "script-limit", words, 6)
        for body, words in [
            ("local s = 'x' while true do pcall(function() s = s .. s end) end", "memory"),
            ("pcall(string.rep, ('x'):rep(1e6), 1e3) return 0", "memory"),
            ("local t = {} t[1] = t return t", "64 levels"),
            ("local t = { 1 } for n = 1, 40 do t = { t, t } end return t", "a million values"),
            ("local s = ('x'):rep(1e7) return { s, s }", "16 MiB"),
        ]:
            with self.subTest(body):
                self.assert_error(self.outcome(body, status=1), "script-limit", words)
