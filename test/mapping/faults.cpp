// What each fault does to validating and to the three ways of loading.
#include <daekit/document/validate.hpp>

#include "test/mapping/documents.hpp"

namespace test {
namespace {

std::string with_joint(Text type, Text lists, Text to_parent = origin) {
  return scene(named("a", link_extra(joint(type, lists, to_parent))));
}

daekit::Diagnostics verdict_on(Text xml) { return daekit::validate(daekit::Input::memory(xml)).diagnostics; }

TEST_CASE("missing or ambiguous data is an error with a position, and a warning when going on") {
  const std::string self = "<term op='dof' joint='/a_joint'/>";
  const std::string one = "<term op='constant' value='1'/>";
  const std::pair<const char*, std::string> cases[] = {
      {"invalid-extra", with_joint("hinge", "")},
      {"invalid-extra", with_joint("revolute", "", "0 0 0 0 0")},
      {"invalid-extra",
       scene(node("", link_extra("<mass_props mass='-1'><link_com>0 0 0</link_com></mass_props>")))},
      {"msim-list-length", with_joint("revolute", "<dof_limits>0 1 0 1</dof_limits>")},
      {"msim-list-length", with_joint("planar", "<dof_lock>0</dof_lock>")},
      {"msim-list-length", with_joint("planar", "<stiffness_props stiffness='1 2'/>")},
      {"msim-invalid-value", with_joint("revolute", "<dof_limits>1 -1</dof_limits>")},
      {"msim-invalid-value", with_joint("revolute", "<dof_target>INF</dof_target>")},
      {"msim-invalid-value", with_joint("revolute", "<stiffness_props stiffness='-1'/>")},
      {"msim-invalid-value", with_joint("revolute", "", "0 0 NaN 0 0 0")},
      {"msim-invalid-value", with_joint("revolute", "<property name='k'/><property name='k'/>")},
      {"msim-unknown-subframe", with_joint("revolute", "", "nowhere")},
      {"msim-unknown-subframe", scene(named("a") + closure("/a", "general", origin, "nowhere"))},
      {"msim-unknown-link", scene(closure("/nobody"))},
      {"msim-unknown-link", scene(closure("/"))},
      {"msim-self-closure", scene(named("a", closure("/a")))},
      {"msim-invalid-coupling", with_joint("revolute", coupling(self))},
      {"msim-invalid-coupling", with_joint("revolute", coupling(one, "dof='1'"))},
      {"msim-invalid-coupling", with_joint("revolute", coupling(one) + coupling(one))},
      {"msim-invalid-coupling", with_joint("revolute", coupling("<term op='dof' joint='/nobody'/>"))},
      {"msim-invalid-coupling",
       with_joint("revolute", coupling("<term op='dof' joint='/a_joint' dof='3'/>"))},
      {"msim-invalid-coupling", with_joint("revolute", coupling("<term op='sin'/>"))},
      {"msim-invalid-coupling", scene(named("a") + closure("/a", "general", origin, origin, coupling(one)))},
      {"unresolved-sid", scene(node("", skip("scene/nobody")))},
      {"unresolved-sid", scene(node("", skip("triangle")))},
      {"unresolved-reference", scene(node("", instance("nobody")))},
      {"wrong-target", scene(node("", instance("triangle")))},
      {"instance-cycle", scene(node("id='a'", node("", instance("a"))))},
      {"instance-cycle", scene(node("id='a'", skip("b")) + node("id='b'", skip("a")))},
      {"instance-cycle", scene(node("id='a'", node("", skip("a"))))},
  };
  for (const auto& [code, xml] : cases) {
    const daekit::Diagnostics found = try_load(xml).diagnostics();
    INFO(xml.substr(xml.find("<visual_scene")) << '\n' << listing(found));
    REQUIRE(errors(found) == Codes{code});
    CHECK(found.back().location.line == 3);
    CHECK(errors(verdict_on(xml)) == Codes{code});
    CHECK_FALSE(try_load(xml, {.keep_going = true}, {.strict = true}));
    CHECK(load(xml, {.keep_going = true}, {code}).find_link("scene"));
  }
}

TEST_CASE("a transform that gives no matrix is an error, unless it is a turn about nothing") {
  CHECK(errors(try_load(scene(node("", translate("0 NaN 0")))).diagnostics()) == Codes{"not-finite"});
  CHECK(errors(try_load(scene(node("", scale("1e200 1 1") + scale("1e200 1 1")))).diagnostics()) ==
        Codes{"not-finite"});
  CHECK(errors(try_load(scene(node("", "<lookat>1 1 1 1 1 1 0 0 1</lookat>"))).diagnostics()) ==
        Codes{"invalid-transform"});
  CHECK(near(pose_of(load(scene(named("a", "<rotate>0 0 0 90</rotate>")), {}, {"zero-axis"}), "a"),
             pose(0, 0, 0)));
}

TEST_CASE("all faults are found in one run, each once however often it is instanced") {
  const std::string part =
      node("id='part'", closure("/nobody") + link_extra(joint("planar", "<dof_lock>0</dof_lock>")));
  CHECK_THAT(errors(verdict_on(scene(node("", instance("part") + instance("part")), part))),
             Catch::UnorderedEquals(Codes{"msim-list-length", "msim-unknown-link"}));
}

TEST_CASE("a fault in a node that is not loaded fails validation only") {
  const std::string xml =
      scene(node(""), node("id='spare'", link_extra(joint("planar", "<dof_lock>0</dof_lock>"))));
  CHECK(errors(verdict_on(xml)) == Codes{"msim-list-length"});
  CHECK(try_load(xml));
}

TEST_CASE("validation warns of what is only suspicious") {
  CHECK(warnings(verdict_on(with_joint("revolute", "<dof_limits>1 2</dof_limits>"))) ==
        Codes{"msim-outside-limits"});
  CHECK(warnings(verdict_on(with_joint("revolute", "<dof_limits>0 2</dof_limits><dof_lock>3</dof_lock>"))) ==
        Codes{"msim-outside-limits"});
  CHECK(warnings(verdict_on(scene(named("a", translate("1 0 0")) + closure("/a", "revolute")))) ==
        Codes{"open-loop"});
  CHECK(warnings(verdict_on(scene(node("", msim("<msim_world/>"))))) == Codes{"msim-misplaced"});
}

TEST_CASE("without <scene>, only a single visual scene is a clear intent") {
  const auto scenes = [](int count) {
    std::string list;
    for (int index = 0; index < count; ++index) list += "<visual_scene><node/></visual_scene>";
    return collada(count > 0 ? "<library_visual_scenes>" + list + "</library_visual_scenes>" : "");
  };
  CHECK(load(scenes(1), {}, {"no-scene"}).links().size() == 2);
  CHECK(errors(try_load(scenes(1), {}, {.strict = true}).diagnostics()) == Codes{"no-scene"});
  CHECK(errors(try_load(scenes(0), {.keep_going = true}).diagnostics()) == Codes{"no-scene"});
  CHECK(errors(try_load(scenes(2), {.keep_going = true}).diagnostics()) == Codes{"no-scene"});
  CHECK(errors(try_load(scene(node("")), {.from = daekit::LoadFrom::kinematics}).diagnostics()) ==
        Codes{"no-scene"});
}

TEST_CASE("a root that is missing or no link is an error, also behind a skip") {
  const std::string xml =
      scene(node("id='frame'", msim("<msim_user_subframe name='f'/>")) + node("id='to'", skip("frame")));
  for (const char* root : {"nobody", "scene/nobody", "./nobody", "triangle", "frame", "to", "/", "."}) {
    INFO(root);
    CHECK(errors(try_load(xml, {.root = root, .keep_going = true}).diagnostics()) == Codes{"invalid-root"});
  }
}

}  // namespace
}  // namespace test
