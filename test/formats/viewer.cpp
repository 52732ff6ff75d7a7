#include <daekit/pipeline/convert.hpp>
#include <daekit/pipeline/load.hpp>

#include "formats/html/findings.hpp"
#include "formats/html/packing.hpp"
#include "formats/html/sliders.hpp"
#include "samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

using namespace daekit;

TEST_CASE("packed kinematics move as the original does") {
  std::mt19937 dice(3);
  Linkage linkage;
  for (std::uint32_t i = 0; i < 40; ++i) {
    NewLink link{.parent = i == 0 ? LinkId{} : LinkId{static_cast<std::uint32_t>(dice() % i)},
                 .ground_from_link = test::random_pose(dice)};
    if (i % 7 != 3)
      link.joint = Joint{static_cast<JointType>(i % 11), test::random_pose(dice), test::random_pose(dice)};
    if (i % 9 == 8 && link.joint) link.joint->mobility = {};
    if (link.joint) link.joint->inverted = i % 2 == 0;
    if (i % 10 == 5) link.sublinkage = Sublinkage{Disposition::driving};
    linkage.add_link(link);
    if (i == 20) linkage.add_closure("", LinkId{3}, LinkId{20}, test::hinge_at(1, 2));
  }
  const DofId leader{linkage.parent_joint(LinkId{22})};
  REQUIRE(linkage.couple({linkage.parent_joint(LinkId{2}), 1}, Expression(leader) * Expression(leader) - 1));

  const PackingOrder order(linkage);
  Linkage copy = unpack_kinematics(pack_kinematics(linkage, {}, order)).linkage;
  set_values(linkage, std::array{Setting{leader, 0.4}});
  set_values(copy,
             std::array{Setting{{JointId{static_cast<std::uint32_t>(order.place(leader.joint))}}, 0.4}});
  const Poses wanted = world_poses(linkage);
  const Poses found = world_poses(copy);
  for (const LinkId link : copy.links()) CHECK(found[link].isApprox(wanted[order.links[link.index]], 1e-12));
  CHECK(copy.sublinkages().size() == 4);
  CHECK(joint_error(copy, found, copy.closures()[0]).translation ==
        Approx(joint_error(linkage, wanted, linkage.closures()[0]).translation));
}

TEST_CASE("sliders keep a loop shut, and stop where the mechanism does") {
  Sliders sliders(test::parallelogram());
  const Linkage& linkage = sliders.linkage();
  const DofId drive{linkage.find_joint("drive")};
  const DofId follow{linkage.find_joint("follow")};
  CHECK(sliders.move(drive, 0.5) == MoveOutcome::arrived);
  CHECK(linkage[follow].value == Approx(0.5));
  CHECK(sliders.move(follow, -0.25) == MoveOutcome::arrived);
  CHECK(linkage[drive].value == Approx(-0.25));
  CHECK(sliders.move(follow, 1.4) == MoveOutcome::blocked);
  CHECK(linkage[follow].value == Approx(1).margin(0.02));
  CHECK(joint_error(linkage, world_poses(linkage), linkage.closures()[0]).translation < 1e-6);
  sliders.reset();
  CHECK(linkage[drive].value == 0);
}

TEST_CASE("a slider leaves the other actuators still where it can") {
  Linkage five_bar;
  const LinkId ground = five_bar.add_link({});
  const auto add_arm = [&](double x, const char* name) {
    Joint motor = test::hinge_at(x, 0);
    motor.mobility[0] = {.lower = -1, .upper = 1};
    return five_bar.add_link({"", five_bar.add_link({"", ground, motor, name}), test::hinge_at(0, 1)});
  };
  const LinkId left = add_arm(-1, "left");
  const LinkId right = add_arm(1, "right");
  Joint pin = test::hinge_at(1, 1);
  pin.child_to_mobility = test::shifted(1, -1, 0);
  five_bar.add_closure("pin", left, right, pin);
  Sliders sliders(five_bar);
  CHECK(sliders.move({five_bar.find_joint("left")}, 0.3) == MoveOutcome::arrived);
  CHECK(sliders.linkage()[DofId{five_bar.find_joint("right")}].value == 0);
}

TEST_CASE("no order of moves takes a Stewart platform through a singular pose") {
  Sliders sliders(*load_file(DAEKIT_SOURCE_DIR "/examples/stewart-platform.dae"));
  const Linkage& linkage = sliders.linkage();
  // The lines of the legs are dependent just at such a pose.
  const auto side = [&] {
    const Poses poses = world_poses(linkage);
    Eigen::Matrix<double, 6, 6> lines;
    for (int k = 0; k < 6; ++k) {
      const Pose& leg = poses[linkage.find_link("piston" + std::to_string(k + 1))];
      lines.col(k) << leg.linear().col(2), leg.translation().cross(leg.linear().col(2));
    }
    return lines.determinant() > 0;
  };
  const bool first = side();
  std::mt19937 dice(1);
  const auto share = [&] { return static_cast<double>(dice()) * 0x1p-32; };
  int stops = 0;
  for (int move = 0; move < 60; ++move) {
    const auto axis = static_cast<std::uint32_t>(dice() % 6);
    const MoveOutcome outcome =
        move % 3 == 0
            ? sliders.move({linkage.find_joint("float"), axis}, (share() - 0.5) * (axis < 3 ? 0.7 : 6))
            : sliders.move({linkage.find_joint("stroke" + std::to_string(axis + 1))}, 0.12 * share() - 0.08);
    stops += outcome == MoveOutcome::singular ? 1 : 0;
    REQUIRE(side() == first);
  }
  CHECK(stops > 3);
}

TEST_CASE("a page's findings name files without their folders, and keep the paths of links") {
  Linkage linkage;
  linkage.add_link({"base", {}, Joint(), "hinge"});
  const auto [given, wanted] = GENERATE(table<std::string, std::string>({
      {"cannot read '/home/o'neil/my robot/a.png': gone", "cannot read 'a.png': gone"},
      {"see /home/me/my robot/a.dae:4:2: error", "see a.dae:4:2: error"},
      {R"(the image 'C:\Users\me\a.png' or 'file:///Users/me/b.png')", "the image 'a.png' or 'b.png'"},
      {"looked in /opt/ros, /home/me/src and /srv/x", "looked in ros, src and x"},
      {"'/home/me/very/lo…' is missing", "'…' is missing"},
      {"'/base' and '/hinge.ex' have 1 / 2 of 'meshes/a.stl'",
       "'/base' and '/hinge.ex' have 1 / 2 of 'meshes/a.stl'"},
  }));
  const Diagnostic found = without_folders({{.message = given, .hint = given}}, linkage).front();
  CHECK(found.message == wanted);
  CHECK(found.hint == (given == wanted ? given : ""));
}

TEST_CASE("text stays text in the page, if there is a viewer") {
  const test::ScratchFolder folder;
  const Diagnostics listed{{"code", Severity::warning, "</script><b>bold", {.file = "/private/a.dae"}}};
  const Result<void> result =
      write_linkage(test::parallelogram(), folder / "a.html", {.title = "<b>bold", .diagnostics = listed});
  if (!has_viewer()) {
    CHECK(test::errors(result.diagnostics()) == test::Codes{"viewer-not-built"});
    CHECK(std::filesystem::is_empty(folder.path()));
    return;
  }
  const std::string page = test::read_bytes(folder / "a.html");
  CHECK(page.find("<title>&lt;b&gt;bold</title>") != std::string::npos);
  CHECK(page.find("<b>bold") == std::string::npos);
  CHECK(page.find("/private") == std::string::npos);
}
