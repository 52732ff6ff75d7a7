"""Worlds in which many objects come, move and go."""

from behaviours import CUBE, PlayTest, behaviour, messages, node, objects_of, scene
from support import FOUR_BAR


class Crowds(PlayTest):
    def test_what_is_deleted_is_gone_at_once_and_leaves_its_name(self) -> None:
        self.write("ball.dae", scene(node("skin", CUBE)))
        handlers = behaviour(
            WORLD_IN="ball = self:load('ball.dae') ball:delete() self:find('n3'):delete() self:after(0.1)",
            TIMEOUT="message(#self.children, self:find('n3'), self:find('skin'), self:load('ball.dae').path)",
        )
        report = self.play(node("a", "".join(node(f"n{n}") for n in range(20)) + handlers))
        self.assertEqual(messages(report), ["19 nil nil /ball/ball"])
        self.assertEqual({"/n3", "/ball/skin"} & set(objects_of(report)), {"/ball/skin"})

    def test_each_copy_finds_its_own_part_and_moves_its_own_loop(self) -> None:
        self.write("bars.dae", FOUR_BAR)
        start = """for n = 1, 40 do copies[n] = self:load('bars.dae', 9 * n, 0, 0) end
            copies[1]:delete() copies[2]:find('coupler'):delete() self:after(0.1)"""
        turn = """for n = 2, 40 do copies[n]:find('crank'):set_joint(n == 40 and 0 or 1) end
            for _, n in ipairs { 2, 3, 39, 40 } do
              message(('%.3f'):format(math.abs(copies[n]:find('rocker'):joint())))
            end"""
        report = self.play(node("a", behaviour("copies = {}", WORLD_IN=start, TIMEOUT=turn)))
        tree = self.report("tree", "bars.dae", "--set=crank_joint=1", "--solve")
        rocker = next(f"{abs(joint['q'][0]):.3f}" for joint in tree["joints"] if joint["path"] == "/rocker_joint")
        self.assertEqual(messages(report), ["0.000", rocker, rocker, "0.000"])

    def test_the_pairs_that_touch_are_those_that_overlap_after_any_edits(self) -> None:
        self.write("box.dae", scene(node("skin", CUBE)))
        script = """touching, boxes, checks = {}, {}, 0
            function pair(a, b) return a.path .. ' ' .. b.path end
            function spot() return math.random(9) * 1.3, math.random(4) * 1.3, 0 end"""
        edit = """for _, a in pairs(boxes) do for _, b in pairs(boxes) do
              local p, q = a:world_pose(), b:world_pose()
              local overlap = a ~= b and math.abs(p[1] - q[1]) < 2 and math.abs(p[2] - q[2]) < 2
              if overlap ~= (touching[pair(a, b)] or false) then message('wrong', pair(a, b)) end
              if overlap then checks = checks + 1 end
            end end
            local n = math.random(12)
            if not boxes[n] then boxes[n] = self:load('box.dae', spot()):find('skin')
            elseif math.random(3) > 1 then boxes[n].parent:set_pose(spot())
            else (math.random(2) == 1 and boxes[n] or boxes[n].parent):delete() boxes[n] = nil end"""
        handlers = behaviour(
            script,
            WORLD_IN="self:every(0.005)",
            TIMEOUT=edit,
            COLLISION_IN="touching[pair(event.object, event.other)] = true",
            COLLISION_OUT="touching[pair(event.object, event.other)] = nil",
            WORLD_OUT="message(checks > 1000)",
        )
        self.assertEqual(messages(self.play(node("a", handlers), seconds=2)), ["true"])
