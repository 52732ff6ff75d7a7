// Names, paths, roots, skips and limits.
#include "test/mapping/documents.hpp"

namespace test {
namespace {

using daekit::Linkage;
using daekit::LinkId;

Names closure_children(const Linkage& linkage) {
  Names found;
  for (const daekit::JointId id : linkage.closures()) found.push_back(linkage.path(linkage.child(id)));
  return found;
}

TEST_CASE("a plain node hangs from a locked general joint, and the scene from none") {
  const Linkage linkage = load(scene(named("a", translate("1 2 3") + turn_z(90) + translate("1 0 0"))));
  CHECK_FALSE(linkage.parent_joint(linkage.find_link("scene")));
  const daekit::Joint& fixed = joint_of(linkage, "a_joint");
  CHECK(fixed.mobility.type() == daekit::JointType::general);
  CHECK(near(fixed.mobility_to_parent, pose(1, 3, 3, half_turn / 2)));
  for (const daekit::Dof& dof : fixed.mobility) CHECK((dof.value == 0 && dof.lock == 0));
}

TEST_CASE("names come from the extra, the name, the id or the sid, and are sanitised and made unique") {
  const Linkage linkage = load(scene(
      node("name='n' id='i1'", link_extra(joint("general"), "name='given'")) +
          node("name='n' id='i2' sid='s'") + node("name='' id='i3' sid='t'") +
          node("sid='u'", node("") + node("")) + named("a b/c.d-ä") +
          named("n", "<instance_node name='ignored' url='#part'/>" + named("n_2") + closure("/given")) +
          named("closure", link_extra(joint("general", "", origin, origin, "name='closure'"), "name=''")),
      node("id='part'")));
  CHECK(paths(linkage, linkage.links()) == Names{"/scene", "/given", "/n", "/i3", "/u", "/link", "/link_2",
                                                 "/a_b_c.d-ä", "/n_2", "/part", "/n_2_2", "/closure"});
  CHECK(linkage.name(linkage.parent_joint(linkage.find_link("n_2"))) == "n_2_joint");
  CHECK(paths(linkage, linkage.closures()) == Names{"/closure_2"});
}

TEST_CASE("a ground link starts a sublinkage, and its joint stays outside") {
  const std::string leg = named("hip", named("foot") + link_extra("<ground_link/>" + joint("revolute")));
  const Linkage linkage = load(scene(named("foot") + named("body", leg + leg + ground("robot"))));
  CHECK(paths(linkage, linkage.links()) == Names{"/scene", "/foot", "/robot/body", "/robot/hip/hip",
                                                 "/robot/hip/foot", "/robot/hip_2/hip", "/robot/hip_2/foot"});
  CHECK(paths(linkage, linkage.joints()) == Names{"/foot_joint", "/body_joint", "/robot/hip_joint",
                                                  "/robot/hip/foot_joint", "/robot/hip_joint_2",
                                                  "/robot/hip_2/foot_joint"});
  CHECK(linkage[linkage.find_sublinkage("/robot")].disposition == daekit::Disposition::simultaneous);
}

TEST_CASE("a link without a joint keeps its world pose and rides on the ground around it") {
  const std::string loose =
      named("arm", translate("0 1 0") + named("loose", translate("0 0 1") + link_extra()));
  const Linkage top = load(scene(loose));
  CHECK_FALSE(top.carrier(top.find_link("loose")));
  CHECK(near(pose_of(top, "loose"), pose(0, 1, 1)));

  const Linkage inner = load(scene(named("base", turn_z(90) + loose + ground("sub"))));
  CHECK(inner.carrier(inner.find_link("loose")) == inner.find_link("base"));
  CHECK(near(pose_of(inner, "loose"), pose(-1, 0, 1, half_turn / 2)));
}

TEST_CASE("child_link finds the link that the file means") {
  const std::string leg = node("id='leg'", named("x", closure("/y")) + named("y"));
  const std::string own_leg = node("id='leg'", named("x", closure("/leg/y")) + named("y") + ground("leg"));
  const struct {
    const char* rule;
    std::string xml;
    Names children;
  } cases[] = {
      {"sanitised", scene(named("a b") + closure("/a b")), {"/a_b"}},
      {"before any suffix", scene(named("y") + named("p", named("y") + named("x", closure("/y")))), {"/y_2"}},
      {"the first of equals", scene(named("y") + named("y") + named("x", closure("/y"))), {"/y"}},
      {"exact beats near", scene(named("y") + named("s", named("y") + closure("/y") + ground("s"))), {"/y"}},
      {"a longer path", scene(named("s", named("y") + ground("s")) + closure("y")), {"/s/y"}},
      {"a shorter path", scene(named("y") + closure("/outer/y")), {"/y"}},
      {"whole names only",
       scene(named("a", named("y") + ground("xs")) + named("b", named("y") + ground("s")) +
             closure("/o/s/y")),
       {"/s/y"}},
      {"each copy its own",
       scene(named("y") + named("a", instance("leg") + instance("leg")), leg),
       {"/y_2", "/y_3"}},
      {"the instance beats an exact path outside",
       scene(named("a", instance("leg")) + named("b", instance("leg") + ground("body")), own_leg),
       {"/leg/y", "/body/leg/y"}},
      {"then outward",
       scene(named("y") + named("a", instance("leg") + instance("leg")), node("id='leg'", closure("/y"))),
       {"/y", "/y"}},
  };
  for (const auto& item : cases) {
    INFO(item.rule);
    CHECK(closure_children(load(item.xml)) == item.children);
  }
}

TEST_CASE("a root is a sidref, and keeps its own transform only") {
  const std::string xml =
      scene(node("id='arm' sid='a'", translate("1 0 0") + "<instance_node sid='tool' url='#hand'/>"),
            node("id='hand'", translate("0 2 0") + node("sid='finger'", translate("0 0 3"))));
  const struct {
    const char* root;
    Names links;
    daekit::Pose finger;
  } cases[] = {
      {"./main", {"/scene", "/arm", "/hand", "/finger"}, pose(1, 2, 3)},
      {"./main/a", {"/arm", "/hand", "/finger"}, pose(1, 2, 3)},
      {"arm/tool", {"/hand", "/finger"}, pose(0, 2, 3)},
      {"hand", {"/hand", "/finger"}, pose(0, 2, 3)},
      {"scene/finger", {"/finger"}, pose(0, 0, 3)},
  };
  for (const auto& item : cases) {
    INFO(item.root);
    const Linkage linkage = load(xml, {.root = item.root});
    CHECK(paths(linkage, linkage.links()) == item.links);
    CHECK_FALSE(linkage.parent_joint(LinkId{0}));
    CHECK(near(pose_of(linkage, "finger"), item.finger));
  }
}

TEST_CASE("a root's joint hangs from the world, and a subframe of its parent means q = 0") {
  const std::string arm =
      node("id='arm'", translate("1 0 0") + turn_z(30) + link_extra(joint("revolute", "", "pivot")));
  const Linkage linkage = load(scene(subframe("pivot", translate("1 0 0")) + arm), {.root = "arm"});
  CHECK_FALSE(linkage.parent(linkage.find_joint("arm_joint")));
  CHECK(joint_of(linkage, "arm_joint").mobility[0].value == 0);
  CHECK(joint_of(linkage, "arm_joint").parent_subframe == "pivot");
  CHECK(near(pose_of(linkage, "arm"), pose(1, 0, 0, half_turn / 6)));
}

TEST_CASE("a skip loads another node in its place, with that node's transform only") {
  const std::string real = node("sid='real'", translate("0 1 0"));
  const Linkage relative =
      load(scene(named("wrapper", translate("5 0 0") + named("dropped") + real + skip("./real"))));
  CHECK(paths(relative, relative.links()) == Names{"/scene", "/real"});
  CHECK(near(pose_of(relative, "real"), pose(0, 1, 0)));

  const Linkage chained = load(scene(node("id='first'", real + skip("first/real")) + skip("first")));
  CHECK(paths(chained, chained.links()) == Names{"/real"});
}

TEST_CASE("a scene that is the world has several roots and closures of its own") {
  const Linkage linkage = load(scene(named("a", link_extra(joint("revolute"))) +
                                     named("b", translate("1 0 0")) + closure("/b") + msim("<msim_world/>")));
  CHECK(paths(linkage, linkage.children({})) == Names{"/a", "/b"});
  CHECK(linkage.closures(LinkId{}).size() == 1);
  CHECK(near(pose_of(linkage, "b"), pose(1, 0, 0)));
}

TEST_CASE("the link limit counts instances, exactly") {
  const std::string xml = scene(node("", instance("a") + instance("a")), node("id='a'", node("") + node("")));
  CHECK(load(xml, {.max_links = 8}).links().size() == 8);
  CHECK(errors(try_load(xml, {.keep_going = true, .max_links = 7}).diagnostics()) == Codes{"too-many-links"});

  std::string doubling;
  for (int level = 0; level < 2000; ++level) {
    const std::string next = instance(fmt::format("n{}", level + 1));
    doubling += node(fmt::format("id='n{}'", level), next + next);
  }
  CHECK(errors(try_load(scene(node("", instance("n0")), doubling + node("id='n2000'"))).diagnostics()) ==
        Codes{"too-many-links"});
}

TEST_CASE("a long chain of instances loads, and a closure spans it") {
  constexpr int length = 30'000;
  std::string chain;
  for (int level = 0; level < length; ++level) {
    chain +=
        node(fmt::format("id='n{}'", level), translate("1 0 0") + instance(fmt::format("n{}", level + 1)));
  }
  const Linkage linkage = load(scene(named("start", instance("n0")),
                                     chain + node(fmt::format("id='n{}'", length), closure("/start"))));
  CHECK(linkage.links().size() == length + 3);
  CHECK(joint_of(linkage, "closure").mobility[0].value == -length);
}

TEST_CASE("one note lists what is left out, and geometry can be") {
  std::string xml = scene(named("a", triangle));
  xml.insert(
      xml.find("<library_visual"),
      "<library_lights><light><technique_common><ambient><color>1 1 1</color></ambient></technique_common>"
      "</light></library_lights>");
  const auto loaded = try_load(xml, {}, {.strict = true});
  REQUIRE(codes_of(loaded.diagnostics(), daekit::Severity::note) == Codes{"left-out"});
  CHECK_THAT(listing(loaded.diagnostics()), Catch::Contains("lights (1)"));
  CHECK(loaded->widgets(LinkId{1}).size() == 1);
  CHECK(load(xml, {.geometry = false}).widgets(LinkId{1}).empty());
}

TEST_CASE("a node's own unit and up axis are converted to the document's") {
  const auto with = [](Text units) {
    return scene(
        named("a", "<asset><created>2026-01-01T00:00:00Z</created><modified>2026-01-01T00:00:00Z</modified>" +
                       units + "</asset>" + translate("1 0 0")));
  };
  CHECK(load(with("<unit meter='1'/><up_axis>Y_UP</up_axis>")).up_axis == daekit::UpAxis::y);
  CHECK(near(pose_of(load(with("<unit meter='0.01'/>")), "a"), pose(0.01, 0, 0)));
  CHECK(pose_of(load_strictly(with("<up_axis>X_UP</up_axis>")), "a").translation() ==
        Eigen::Vector3d(0, 1, 0));
}

TEST_CASE("loading onto a link") {
  Linkage linkage = load(scene(named("mount", translate("0 0 5") + subframe("socket")) + named("post")));
  const LinkId mount = linkage.find_link("mount");
  const auto onto = [&](Text content) {
    return daekit::load_onto(linkage, mount, read(scene(node("id='tool'", content))), {.root = "tool"});
  };

  SECTION("keeps its name, joint and pose, and takes the mass, flags and children") {
    REQUIRE(onto(
        translate("9 9 9") + named("post", translate("1 0 0")) + subframe("socket", translate("0 1 0")) +
        named("tip", translate("0 1 0") + link_extra(joint("revolute", "", "socket"))) +
        link_extra("<mass_props mass='2'><link_com>0 0 1</link_com></mass_props>", "explicitly_hidden='1'")));
    CHECK(paths(linkage, linkage.links()) == Names{"/scene", "/mount", "/post", "/post_2", "/tip"});
    CHECK(near(pose_of(linkage, "post_2"), pose(1, 0, 5)));
    CHECK(joint_of(linkage, "tip_joint").parent_subframe == "socket_2");
    CHECK(linkage[mount].mass_properties->mass == 2);
    CHECK(linkage[mount].flags.hidden);
  }
  SECTION("warns of another unit than the linkage's") {
    linkage.meter = 0.001;
    CHECK(warnings(onto("").diagnostics()) == Names{"nested-asset"});
  }
  SECTION("reconfigures its joint if the extra has one") {
    const daekit::JointId before = linkage.parent_joint(mount);
    REQUIRE(onto(translate("0 0 2") + link_extra(joint("prismatic"))));
    CHECK(linkage.parent_joint(mount) == before);
    CHECK(linkage[before].mobility.type() == daekit::JointType::prismatic);
    CHECK(near(pose_of(linkage, "mount"), pose(0, 0, 2)));
  }
  SECTION("closes loops on loaded links first, then on earlier ones") {
    REQUIRE(onto(named("post") + closure("/post") + closure("/scene") + closure("/outer/scene")));
    CHECK(closure_children(linkage) == Names{"/post_2", "/scene", "/scene"});
  }
  SECTION("changes nothing when it fails") {
    CHECK(errors(onto(named("new") + closure("/nobody")).diagnostics()) == Codes{"msim-unknown-link"});
    CHECK(errors(onto(ground("sub")).diagnostics()) == Codes{"invalid-root"});
    CHECK(paths(linkage, linkage.links()) == Names{"/scene", "/mount", "/post"});
    CHECK_THROWS_AS(daekit::load_onto(linkage, LinkId{}, daekit::Document()), std::out_of_range);
  }
}

}  // namespace
}  // namespace test
