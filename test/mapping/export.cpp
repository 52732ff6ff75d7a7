// Exporting, and files that must always load.
#include <daekit/document/validate.hpp>
#include <daekit/document/write.hpp>
#include <daekit/mapping/export.hpp>
#include <daekit/pipeline/convert.hpp>

#include "test/mapping/documents.hpp"
#include "test/mapping/state.hpp"
#include "test/support/files.hpp"

namespace test {
namespace {

using daekit::Linkage;
using daekit::LinkId;

std::string exported(const Linkage& linkage, LinkId root = {}) {
  auto text = daekit::to_xml(daekit::export_linkage(linkage, root));
  INFO(listing(text.diagnostics()));
  REQUIRE(text);
  return *std::move(text);
}

std::size_t occurrences(Text text, Text piece) {
  std::size_t count = 0;
  for (std::size_t at = text.find(piece); at != std::string::npos; at = text.find(piece, at + 1)) ++count;
  return count;
}

TEST_CASE("random linkages come back from a file with every field") {
  const ScratchFolder folder;
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random(seed);
    const Linkage linkage = random_linkage(random);
    const auto path = folder / (seed % 2 == 0 ? "out.dae" : "out.zae");
    const auto written = daekit::write_document(daekit::export_linkage(linkage), path);
    const auto loaded = daekit::load_file(path, {.strict = true, .external_files = true});
    INFO("seed " << seed << '\n' << listing(written.diagnostics()) << listing(loaded.diagnostics()));
    REQUIRE((written && loaded));
    REQUIRE_THAT(first_difference(linkage, *loaded), Catch::Equals(""));
  }
}

TEST_CASE("random linkages with a shared mesh and plain links come back from 1.4.1") {
  const ScratchFolder folder;
  const auto bolt = daekit::box_mesh({1, 2, 3});
  for (unsigned seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    Linkage linkage = random_linkage(random);
    for (int count = 0; count < 4; ++count) {
      const auto number = [&] { return static_cast<double>(random() % 5) - 1.5; };
      LinkId link{static_cast<std::uint32_t>(random() % linkage.links().size())};
      if (count % 2 == 0)
        link = linkage.add_link(
            {.parent = link, .joint = daekit::Joint{.mobility_to_parent = pose(1, 2, 3, number())}});
      Eigen::Affine3d place(Eigen::Scaling(number(), number(), number()));
      if (random() % 2 == 0) place = pose(number(), 0, 1, number()) * place;
      linkage.add_widget(link, {.name = "a bolt", .mesh = bolt, .link_from_mesh = place});
    }
    const auto path = folder / "out.dae";
    const auto written = daekit::write_linkage(linkage, path, {.collada = daekit::ColladaVersion::v1_4});
    const auto loaded = daekit::load_file(path, {}, {.strict = true, .external_files = true});
    INFO("seed " << seed << '\n' << listing(written.diagnostics()) << listing(loaded.diagnostics()));
    REQUIRE((written && loaded));
    REQUIRE_THAT(first_difference(linkage, *loaded), Catch::Equals(""));
  }
}

TEST_CASE("a plain linkage needs no extra on its nodes, and a model made in code converts to 1.4.1") {
  Linkage linkage;
  linkage.add_link({.name = "lid", .parent = linkage.add_link({.name = "box"}), .joint = daekit::Joint{}});
  CHECK_THAT(exported(linkage), Catch::Contains("version=\"1.5.0\"") && !Catch::Contains("msim_link"));
  CHECK_THAT(daekit::write_linkage_to_memory(linkage, "a.dae")->front().bytes,
             Catch::Contains("version=\"1.4.1\""));
  const auto refused = daekit::write_linkage_to_memory(
      linkage, "a.dae", {.kinematics = true, .collada = daekit::ColladaVersion::v1_4});
  CHECK_THAT(listing(refused.diagnostics()), Catch::Contains("1.4.1 has no kinematics"));
  linkage.rename(linkage.find_joint("lid_joint"), "glue");
  CHECK(load(exported(linkage)).find_joint("glue"));
}

TEST_CASE("the comparison of linkages sees a small change") {
  const Linkage linkage = load(read_bytes(project_path("examples/four-bar.dae")));
  Linkage changed = linkage;
  changed[changed.find_joint("drive")].soft_goal_weight += 1e-7;
  CHECK_THAT(first_difference(linkage, changed), Catch::StartsWith("joint /drive"));
  changed = linkage;
  changed.gravity.reset();
  CHECK(first_difference(linkage, changed) == "gravity is missing");
}

TEST_CASE("an exported document loads without being written, and is the same every time") {
  const std::string xml = read_bytes(project_path("examples/walker.dae"));
  const Linkage linkage = load(xml);
  CHECK_THAT(first_difference(linkage, *daekit::load_linkage(daekit::export_linkage(linkage))),
             Catch::Equals(""));
  CHECK(exported(linkage) == exported(load(xml)));
}

TEST_CASE("a viewer that ignores the extras shows the same pose") {
  std::mt19937 random(7);
  for (int round = 0; round < 10; ++round) {
    const Linkage linkage = random_linkage(random);
    std::string xml = exported(linkage);
    for (std::size_t at = 0; (at = xml.find("\"MSim\"", at)) != std::string::npos;) xml[++at] = 'X';
    const Linkage plain = *try_load(xml);
    const daekit::Summary before = daekit::summarise(linkage, daekit::world_poses(linkage));
    const daekit::Summary after = daekit::summarise(plain, daekit::world_poses(plain));
    CHECK(after.triangles == before.triangles);
    CHECK(after.bounds.isApprox(before.bounds, 1e-6));
  }
}

TEST_CASE("additions are written only where they are needed, and shared meshes once") {
  Linkage linkage =
      load(scene(named("a", turn_z(30) + triangle + link_extra(joint("revolute"), "explicitly_visible='1'")) +
                 named("b", triangle) + named("c", scale("2 2 2") + triangle + triangle) +
                 named("loose", link_extra())));
  const std::string xml = exported(linkage);
  for (const char* absent : {"dof_values", "property", "msim_linkage", "msim_world", "msim_widget",
                             "coupling", "dof_limits", "explicitly_", "library_materials"}) {
    CHECK_THAT(xml, !Catch::Contains(absent));
  }
  CHECK_THAT(xml, Catch::Contains("explictly_visible") && Catch::Contains("urn:daekit:msim-extra:1"));
  CHECK(occurrences(xml, "<geometry ") == 1);
  linkage[daekit::DofId{linkage.find_joint("a_joint"), 0}].value = 20;
  CHECK(occurrences(exported(linkage), "<dof_values>20<") == 1);
}

TEST_CASE("text that XML cannot hold is replaced") {
  Linkage linkage;
  linkage[linkage.add_link({.name = "a\xFF"})].properties["k"] = std::string("x\0\x01y", 4);
  const Linkage loaded = load(exported(linkage));
  CHECK(loaded.name(LinkId{0}) == "a\uFFFD");
  CHECK(loaded[LinkId{0}].properties.at("k") == "x\uFFFD\uFFFDy");
}

TEST_CASE("a long chain stays under 256 levels of nesting") {
  Linkage linkage;
  LinkId last;
  for (int index = 0; index < 600; ++index) {
    last = linkage.add_link({.parent = last, .joint = daekit::Joint{.mobility_to_parent = pose(1, 0, 0)}});
    linkage.add_link({.name = "twig", .parent = last, .joint = daekit::Joint{daekit::JointType::revolute}});
  }
  linkage.add_closure("loop", last, LinkId{0}, {daekit::JointType::general});
  daekit::settle(linkage);
  const auto loaded = daekit::load_file(daekit::Input::memory(exported(linkage)), {}, {.max_depth = 120});
  REQUIRE(loaded);
  CHECK_THAT(first_difference(linkage, *loaded), Catch::Equals(""));
}

TEST_CASE("a subtree is exported with paths as seen from its root, and without what reaches outside") {
  const std::string outside = coupling("<term op='dof' joint='/post_joint'/>");
  const std::string arm =
      named("arm", translate("1 0 0") + turn_z(30) + named("x", closure("/robot/y") + closure("/post")) +
                       named("y", link_extra(joint("revolute", outside))) +
                       link_extra(joint("revolute", "", "pivot")));
  const Linkage linkage =
      load(scene(named("post") + named("body", translate("0 0 9") + subframe("pivot", translate("1 0 0")) +
                                                   arm + ground("robot"))));

  const std::string xml = exported(linkage, linkage.find_link("arm"));
  CHECK_THAT(xml, Catch::Contains(">/y</child_link>"));
  const Linkage part = load(xml);
  CHECK(paths(part, part.joints()) == Names{"/arm_joint", "/x_joint", "/y_joint", "/closure"});
  CHECK(part.coupled_dofs().empty());
  CHECK(joint_of(part, "arm_joint").mobility[0].value == Approx(half_turn / 6));
  CHECK(near(pose_of(part, "arm"), pose(1, 0, 0, half_turn / 6)));

  const Linkage robot = load(exported(linkage, linkage.find_link("body")));
  CHECK(robot.path(robot.child(robot.closures()[0])) == "/robot/y");
  CHECK_THROWS_AS(daekit::export_linkage(linkage, LinkId{99}), std::out_of_range);
}

TEST_CASE("the examples are sound, shut, and have the freedoms that they claim") {
  const std::tuple<std::string, std::size_t, std::size_t> examples[] = {
      {"four-bar", 1, 1}, {"stewart-platform", 6, 6}, {"walker", 12, 4}};
  for (const auto& [name, closures, freedoms] : examples) {
    INFO(name);
    const auto path = project_path("examples/" + name + ".dae");
    CHECK_THAT(listing(daekit::validate(path).diagnostics), Catch::Equals(""));
    const Linkage linkage = load_strictly(read_bytes(path));
    CHECK(linkage.closures().size() == closures);
    CHECK(daekit::count_freedoms(linkage) == freedoms);
  }
}

// version-1.dae stands for the files that users have. Never change it.
TEST_CASE("a version 1 file with every field loads as it always has") {
  const Linkage linkage = load_strictly(read_bytes(project_path("test/mapping/version-1.dae")));
  CHECK(paths(linkage, linkage.links()) == Names{"/rig/base", "/rig/crank", "/rig/slider"});
  CHECK(linkage.gravity == Eigen::Vector3d(0, 0, -1.62));
  CHECK(linkage.properties == daekit::Properties{{"site", "moon"}});
  CHECK(linkage[daekit::SublinkageId{0}].disposition == daekit::Disposition::driven);
  CHECK(linkage[daekit::SublinkageId{0}].properties.at("role") == "test rig");
  CHECK(linkage.widgets(LinkId{0})[0].properties.at("layer") == "visual");

  const daekit::Subframe& pivot = linkage.subframes(LinkId{0})[0];
  CHECK((pivot.type == "socket" && pivot.connectable_subframe_types == Names{"plug", "peg"}));
  CHECK(pivot.connectable_joint_types.size() == 11);

  const daekit::Link& crank = linkage[linkage.find_link("crank")];
  const daekit::MassProperties& mass = *crank.mass_properties;
  CHECK((crank.flags == daekit::Flags{true, true, true, true} && crank.properties.at("part") == "C-1"));
  CHECK((mass.mass == 0.4 && mass.com == Eigen::Vector3d(0.05, 0, 0) && mass.com_widget_scale == 2));
  CHECK((mass.com_widget_enabled && mass.subtree_com_widget_enabled));
  CHECK(mass.inertia == Eigen::Matrix3d{{4, 0.1, 0.2}, {0.1, 5, 0.3}, {0.2, 0.3, 6}});

  const daekit::Joint& drive = joint_of(linkage, "drive");
  const daekit::Dof& angle = drive.mobility[0];
  CHECK(
      (drive.inverted && drive.positioning_transforms_locked && drive.springs == daekit::Springs::disabled));
  CHECK((drive.soft_goal_priority == -2 && drive.soft_goal_weight == 0.5 &&
         drive.properties.at("motor") == "M1"));
  CHECK((drive.flags == daekit::Flags{.visible = true} && drive.parent_subframe == "pivot"));
  CHECK(std::vector{angle.value, angle.lower, angle.upper, angle.target, angle.posture, angle.lock,
                    angle.stiffness,
                    angle.rest} == std::vector<double>{2.5 * half_turn, -10, 10, 0.3, 0.2, 0.1, 7, 0.4});

  const daekit::Joint& screw = joint_of(linkage, "screw");
  CHECK((screw.springs == daekit::Springs::enabled && screw.soft_goal_weight == 1 &&
         screw.soft_goal_priority == 0));
  CHECK((screw.mobility[1].stiffness == 3 && screw.mobility[1].rest == 0));
  CHECK(screw.mobility[0].value == Approx(0.25 * half_turn));
  CHECK(paths(linkage, linkage.closures(LinkId{})) == Names{"/probe"});
  CHECK_THAT(first_difference(linkage, load(exported(linkage))), Catch::Equals(""));
}

}  // namespace
}  // namespace test
