#include <numbers>

#include "test/kinematics/robots.hpp"

using daekit::Linkage;
using std::numbers::pi;
using test::attach;
using test::bind_axis;
using test::dof;
using test::joint;
using test::near;
using test::pose;
using test::RobotFile;

namespace {

std::string articulated(const std::string& axis_infos) {
  return R"(<library_articulated_systems><articulated_system id="sys"><kinematics>
      <instance_kinematics_model sid="i" url="#m">
        <newparam sid="axis"><SIDREF>sys/i/a/axis</SIDREF></newparam><newparam sid="value"><float>10</float></newparam>
      </instance_kinematics_model><technique_common>)" +
         axis_infos +
         R"(<frame_origin link="m/base"/><frame_tip link="m/base"/></technique_common></kinematics>
      </articulated_system><articulated_system id="drive"><motion><instance_articulated_system url="#sys">
        <newparam sid="drive.axis"><SIDREF>sys/axis</SIDREF></newparam>
      </instance_articulated_system><technique_common/></motion></articulated_system></library_articulated_systems>)";
}

}  // namespace

TEST_CASE("a child is at parent, attachment, motion about the attachment's axis, then its own transforms") {
  Linkage robot = RobotFile{.joints = joint("a", "revolute", "0 2 0"),
                            .base = R"(<translate>0 0 5</translate><attachment_full joint="m/a">
      <rotate>1 0 0 90</rotate><translate>1 0 0</translate><link name="arm"><translate>3 0 0</translate></link>
      </attachment_full>)"}
                      .load();
  CHECK(near(pose(robot, "arm").translation(), {4, 0, 5}));
  test::set(robot, "a", pi / 2);
  CHECK(near(pose(robot, "arm").translation(), {1, 3, 5}));
  CHECK_FALSE(robot.parent_joint(robot.find_link("base")));
}

TEST_CASE("limits and initial values are degrees or lengths, and nothing is clamped") {
  const Linkage robot =
      RobotFile{.joints = joint("a", "revolute", "0 0 1", "<limits><min>-45</min><max>45</max></limits>") +
                          joint("b", "prismatic", "1 0 0", "<limits><max>7</max></limits>"),
                .bindings = bind_axis("none", "k/i/a/axis", "90") + bind_axis("none", "/i/b/axis", "3")}
          .load();
  CHECK(dof(robot, "a").lower == Approx(-pi / 4));
  CHECK_FALSE(daekit::is_set(dof(robot, "b").lower));
  CHECK(dof(robot, "b").upper == 7);
  CHECK(near(pose(robot, "b_link").translation(), {1, 5, 0}));
}

TEST_CASE("each instance of a library joint is a joint of its own") {
  const Linkage robot =
      RobotFile{.joints = R"(<instance_joint sid="a" url="#hinge"/><instance_joint sid="b" url="#hinge"/>)",
                .libraries = R"(<library_joints><joint id="hinge"><revolute sid="axis">
                                                  <axis>0 0 1</axis></revolute></joint></library_joints>)",
                .bindings = bind_axis("none", "k/i/b/axis", "90")}
          .load();
  CHECK(dof(robot, "a").value == 0);
  CHECK(dof(robot, "b").value == Approx(pi / 2));
}

TEST_CASE("a compound joint becomes a chain in the order of its axes") {
  Linkage robot = RobotFile{.joints = R"(<joint sid="a"><revolute><axis>0 0 1</axis></revolute>
                                         <prismatic><axis>1 0 0</axis></prismatic></joint>)",
                            .base = attach("a", "1 0 0")}
                      .load();
  test::set(robot, "a.axis0", pi / 2);
  test::set(robot, "a.axis1", 2);
  CHECK(near(pose(robot, "a_link").translation(), {1, 2, 0}));
}

TEST_CASE("attachment_start and attachment_end close a loop") {
  const std::string start =
      R"(<attachment_start joint="m/b"><translate>2 0 0</translate></attachment_start>)";
  const std::string end = R"(<attachment_end joint="m/b"><translate>3 0 0</translate></attachment_end>)";
  Linkage robot = RobotFile{.base = attach("a", "1 0 0", start) + end}.load();
  REQUIRE(robot.closures().size() == 1);
  const daekit::JointId closure = robot.closures()[0];
  CHECK(robot.name(robot.parent(closure)) == "a_link");
  CHECK(daekit::joint_error(robot, daekit::world_poses(robot), closure).translation ==
        Approx(0).margin(1e-12));
  test::set(robot, "a", pi);
  CHECK(daekit::joint_error(robot, daekit::world_poses(robot), closure).translation == Approx(4));

  const RobotFile without_transforms{.base = attach("a", "0 0 0", R"(<attachment_start joint="m/b"/>)") +
                                             R"(<attachment_end joint="m/b"/>)"};
  CHECK(without_transforms.load().closures().size() == 1);

  for (const std::string& base : {attach("a", "1 0 0", start), start + end}) {
    CHECK(test::errors(RobotFile{.base = base}.try_load().diagnostics()) ==
          test::Codes{"unpaired-attachment"});
    CHECK(RobotFile{.base = base}.load({.keep_going = true}).closures().empty());
  }
}

TEST_CASE("an attachment without its joint is an error, or is fixed when going on") {
  const RobotFile file{.joints = joint("a")};
  CHECK(test::errors(file.try_load().diagnostics()) == test::Codes{"unresolved-sid"});
  CHECK(near(pose(file.load({.keep_going = true}), "b_link").translation(), {3, 0, 0}));
}

TEST_CASE("an axis without a direction is locked, and reversed limits are swapped") {
  const Linkage robot =
      RobotFile{.joints = joint("a", "revolute", "0 0 0") +
                          joint("b", "prismatic", "1 0 0", "<limits><min>2</min><max>1</max></limits>")}
          .load();
  CHECK(dof(robot, "a").lock == 0);
  CHECK(dof(robot, "b").lower == 1);
}

TEST_CASE("articulated systems pass on parameters, limits and locks, for each instance") {
  const RobotFile file{
      .libraries = articulated(R"(<axis_info axis="m/a/axis"><newparam sid="stop"><float>90</float></newparam>
          <locked><bool>1</bool></locked><limits><min><float>-180</float></min><max><param>stop</param></max></limits>
          </axis_info>)"),
      .instances = R"(<instance_articulated_system sid="left" url="#drive"/>
          <instance_articulated_system sid="right" url="#drive"><setparam ref="value"><float>45</float></setparam>
          <setparam ref="stop"><connect_param ref="value"/></setparam></instance_articulated_system>)",
      .bindings = R"(<bind_joint_axis target="none"><axis><param>k/right/drive.axis</param></axis>
          <value><param>k/right/value</param></value></bind_joint_axis>)"};
  const Linkage robots = file.load();
  CHECK(dof(robots, "a").lower == Approx(-pi));
  CHECK(dof(robots, "a").upper == Approx(pi / 2));
  CHECK(dof(robots, "a").lock == 0);
  CHECK(dof(robots, "a_2").upper == Approx(pi / 4));
  CHECK(dof(robots, "a_2").lock == Approx(pi / 4));
  CHECK_FALSE(daekit::is_set(dof(robots, "b").lock));
  CHECK(test::errors(file.try_load({.max_links = 5}).diagnostics()) == test::Codes{"too-many-links"});
}

TEST_CASE("cycles of parameters and of systems end") {
  const RobotFile parameters{.instances = R"(<instance_kinematics_model sid="i" url="#m">
      <newparam sid="x"><SIDREF>k/y</SIDREF></newparam><newparam sid="y"><SIDREF>k/x</SIDREF></newparam>
      </instance_kinematics_model>)",
                             .bindings = bind_axis("none", "k/x", "90")};
  CHECK(dof(parameters.load(), "a").value == 0);
  const RobotFile systems{.libraries = R"(<library_articulated_systems><articulated_system id="sys"><motion>
      <instance_articulated_system url="#sys"/><technique_common/></motion></articulated_system>
      </library_articulated_systems>)",
                          .instances = R"(<instance_articulated_system url="#sys"/>)"};
  CHECK(test::errors(systems.try_load().diagnostics()) == test::Codes{"instance-cycle"});
}
