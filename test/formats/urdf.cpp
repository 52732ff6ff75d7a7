#include <daekit/pipeline/convert.hpp>
#include <numbers>

#include "formats/robots/chain_length.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

using namespace daekit;
using Catch::Contains;

namespace {

struct WrittenUrdf {
  test::ScratchFolder folder;
  test::Codes warnings;
  std::string text;

  explicit WrittenUrdf(const Linkage& linkage)
      : warnings(test::warnings(write_linkage(linkage, folder / "robot.urdf").diagnostics())),
        text(test::read_bytes(folder / "robot.urdf")) {}
};

Pose chain_pose(const Linkage& linkage, const AxisChain& chain) {
  Pose pose = Pose::Identity();
  for (const AxisStep& step : chain.steps) {
    Vector6d motion = Vector6d::Zero();
    motion.segment<3>(step.revolute ? 3 : 0) = step.axis * linkage[step.dof].value;
    pose = pose * step.origin * to_pose(motion);
  }
  return pose * chain.tail.value_or(Pose::Identity());
}

}  // namespace

TEST_CASE("a chain of single axes moves as the joint does") {
  std::mt19937 dice(7);
  for (int trial = 0; trial < 440; ++trial) {
    Joint joint{static_cast<JointType>(trial % 11), test::random_pose(dice), test::random_pose(dice)};
    if (dice() % 2 == 0) joint.child_to_mobility.translation().setZero();
    joint.inverted = dice() % 2 == 0;
    // NOLINTNEXTLINE(modernize-loop-convert): a Mobility's iterators are const.
    for (std::size_t i = 0; i < joint.mobility.size(); ++i) {
      Dof& dof = joint.mobility[i];
      dof.value = dice() % 3 == 0 ? 0 : std::uniform_real_distribution(-1.0, 1.0)(dice);
      if (dice() % 2 == 0) dof.lock = dof.value;
    }
    Linkage linkage;
    const JointId id = linkage.parent_joint(linkage.add_link({.joint = joint}));
    const AxisChain chain = axis_chain(linkage, id, LinearCouplings(linkage));
    const bool one_turn = (joint.mobility.six_values().tail<3>().array() != 0).count() <= 1;
    INFO("trial " << trial);
    CHECK(chain_pose(linkage, chain).isApprox(child_to_parent(joint), 1e-12) == (chain.exact || one_turn));
  }
}

TEST_CASE("the longest chain in links need not be the longest in axes") {
  Linkage linkage;
  CHECK(longest_chain(linkage, ChainUnit::links) == 0);
  const LinkId base = linkage.add_link({});
  linkage.add_link({.parent = base, .joint = Joint{JointType::spherical}});
  const LinkId arm = linkage.add_link({.parent = base, .joint = Joint{JointType::revolute}});
  linkage.add_link({.parent = arm, .joint = Joint{JointType::revolute}});
  CHECK(longest_chain(linkage, ChainUnit::links) == 3);
  CHECK(longest_chain(linkage, ChainUnit::axes) == 4);
}

TEST_CASE("roll, pitch and yaw give the rotation back, near a right angle of pitch too") {
  const auto rotation = [](const Eigen::Vector3d& angles) {
    Pose pose = Pose::Identity();
    for (const int axis : {2, 1, 0}) pose = pose * to_pose(Vector6d::Unit(3 + axis) * angles[axis]);
    return Eigen::Matrix3d(pose.linear());
  };
  constexpr double right = std::numbers::pi / 2;
  for (const double pitch : {0.3, right, -right, right - 1e-9, 1e-13 - right, 2.5}) {
    const Eigen::Matrix3d wanted = rotation({0.7, pitch, -2});
    CHECK(rotation(roll_pitch_yaw(wanted)).isApprox(wanted, 1e-13));
  }
}

TEST_CASE("a closure becomes two frames and a warning") {
  const WrittenUrdf urdf(test::parallelogram());
  CHECK(urdf.warnings ==
        test::Codes{"inertia-estimated", "inertia-estimated", "inertia-estimated", "urdf-open-loop"});
  CHECK_THAT(urdf.text, Contains("<child link=\"pin_parent\"/>\n    <origin xyz=\"2 0 0\"") &&
                            Contains("<child link=\"pin_child\"/>\n    <origin xyz=\"0 1 0\"") &&
                            Contains("<joint name=\"elbow\" type=\"continuous\">") &&
                            Contains("<limit lower=\"-1\" upper=\"1\"") && !Contains("world"));
}

TEST_CASE("URDF is in metres, and linear couplings become mimics of a free joint") {
  Linkage linkage;
  linkage.meter = 0.001;
  const auto add = [&](const char* name, JointType type) {
    Joint joint{type};
    joint.mobility[0] = {.lower = -20, .upper = 20};
    return DofId{linkage.parent_joint(linkage.add_link({.name = name, .joint = joint, .joint_name = name}))};
  };
  const DofId pinion = add("pinion", JointType::revolute);
  const DofId rack = add("rack", JointType::prismatic);
  const DofId held = add("held", JointType::revolute);
  linkage[held].lock = 0;
  REQUIRE(linkage.couple(rack, Expression(pinion) * 10 + 4));
  REQUIRE(linkage.couple(add("gear", JointType::revolute), Expression(rack) / 2));
  REQUIRE(linkage.couple(add("idle", JointType::revolute), Expression(held) + 1));
  REQUIRE(linkage.couple(add("cam", JointType::revolute), Expression(pinion) * Expression(pinion)));
  linkage[LinkId{0}].mass_properties = MassProperties{2, {5, 0, 0}, Eigen::Matrix3d::Identity() * 3e6};

  const WrittenUrdf urdf(linkage);
  CHECK(urdf.warnings ==
        test::Codes{"inertia-estimated", "inertia-estimated", "inertia-estimated", "urdf-approximation"});
  for (const char* part :
       {R"(<mimic joint="pinion" multiplier="0.01" offset="0.004"/>)",
        R"(<mimic joint="pinion" multiplier="5" offset="2"/>)", R"(lower="-0.02" upper="0.02")",
        R"(<joint name="held" type="fixed">)", R"(<joint name="idle" type="fixed">)",
        R"(<origin xyz="0.005 0 0")", R"(<inertia ixx="3" ixy="0")", R"(<link name="world"/>)"}) {
    CHECK_THAT(urdf.text, Contains(part));
  }
}

TEST_CASE("URDF names are unique, and a shared mesh is written once") {
  Linkage linkage;
  const auto box = box_mesh({1, 1, 1});
  for (const char* leg : {"left", "right"}) {
    linkage.add_widget(linkage.add_link({.name = "hip", .sublinkage = Sublinkage{}, .sublinkage_name = leg}),
                       {"box", box});
  }
  linkage.add_widget(linkage.add_link({.name = "left_hip"}), {"BOX", box_mesh({2, 2, 2})});
  const WrittenUrdf urdf(linkage);
  for (const char* name : {"left_hip", "left_hip_2", "right_hip"}) {
    CHECK_THAT(urdf.text, Contains(std::string("<link name=\"") + name + "\">"));
  }
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator(urdf.folder.path()))
    files.insert(entry.path().filename());
  CHECK(files == std::set<std::string>{"robot.mtl", "robot.urdf", "robot_BOX_2.obj", "robot_box.obj"});
}
