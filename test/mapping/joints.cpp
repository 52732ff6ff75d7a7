// Joint values from poses, and transforms that are not rigid.
#include "test/mapping/documents.hpp"

namespace test {
namespace {

using daekit::Linkage;

double value_of(const Linkage& linkage, Text name, std::size_t dof = 0) {
  return joint_of(linkage, name).mobility[dof].value;
}

/// Where the corners of the one widget of a link are, as columns.
Eigen::Matrix3d corners_of(const Linkage& linkage, Text link) {
  const Eigen::Affine3d world =
      pose_of(linkage, link) * linkage.widgets(linkage.find_link(link))[0].link_from_mesh;
  return world.linear().colwise() + world.translation();
}

TEST_CASE("each joint type keeps its components of the node's transform") {
  const std::string slide = translate("1 2 3");
  const std::string tilt = fmt::format("<rotate>2 3 6 {}</rotate>", 0.7 * 180 / half_turn);
  const std::string quarter = turn_z(90);
  const struct {
    const char* type;
    std::string transforms;
    std::vector<double> values;
  } cases[] = {
      {"revolute", quarter, {half_turn / 2}},
      {"prismatic", translate("0 0 3"), {3}},
      {"cylindrical", translate("0 0 3") + quarter, {3, half_turn / 2}},
      {"spherical", tilt, {0.2, 0.3, 0.6}},
      {"planar", translate("1 2 0") + quarter, {1, 2, half_turn / 2}},
      {"cartesian2", translate("1 2 0"), {1, 2}},
      {"cartesian3", slide, {1, 2, 3}},
      {"pin_slider", translate("1 0 0") + quarter, {1, half_turn / 2}},
      {"point_slider", translate("0 0 3") + tilt, {3, 0.2, 0.3, 0.6}},
      {"point_plane", translate("1 2 0") + tilt, {1, 2, 0.2, 0.3, 0.6}},
      {"general", slide + tilt, {1, 2, 3, 0.2, 0.3, 0.6}},
  };
  for (const auto& item : cases) {
    INFO(item.type);
    const Linkage linkage =
        load(scene(named("a", translate("5 0 0") + item.transforms + translate("0 7 0") +
                                  link_extra(joint(item.type, "", "5 0 0 0 0 0", "0 7 0 0 0 0")))));
    CHECK_THAT(daekit::all_values(linkage), Catch::Matchers::Approx(item.values));
  }
}

TEST_CASE("an angle is chosen by inversion, limits and dof_values") {
  const struct {
    std::string lists;
    std::string attributes;
    double turns;
    Codes warnings;
  } cases[] = {
      {"", "", -0.25, {}},
      {"", "mobility_inverted='true'", 0.25, {}},
      {"<dof_limits>0 20</dof_limits>", "", 0.75, {}},
      {"<dof_limits>0 NaN</dof_limits><dof_target/>", "", 0.75, {}},
      {"<dof_limits>-INF INF</dof_limits>", "", -0.25, {}},
      {"<dof_limits>0 1</dof_limits>", "", -0.25, {"msim-outside-limits"}},
      {fmt::format("<dof_values>{}</dof_values>", 5.5 * half_turn), "", 2.75, {}},
      {"<dof_values>17</dof_values>", "", -0.25, {"msim-stale-values"}},
  };
  for (const auto& item : cases) {
    INFO(item.lists << item.attributes);
    const std::string extra = link_extra(joint("revolute", item.lists, origin, origin, item.attributes));
    const Linkage linkage = load_strictly(scene(named("a", turn_z(270) + extra)), item.warnings);
    CHECK(value_of(linkage, "a_joint") == Approx(item.turns * 2 * half_turn));
  }
}

TEST_CASE("a link that is off its joint is posed from q; rounding is no fault") {
  const auto off_by = [](Text x) {
    return scene(named("a", translate(x + " 0 0") + turn_z(90) + link_extra(joint("revolute"))));
  };
  CHECK(near(pose_of(load(off_by("0.5"), {}, {"msim-off-axis"}), "a"), pose(0, 0, 0, half_turn / 2)));
  CHECK(near(pose_of(load(off_by("0.000001")), "a"), pose(0, 0, 0, half_turn / 2)));
  CHECK(errors(try_load(off_by("0.5"), {}, {.strict = true}).diagnostics()) == Codes{"msim-off-axis"});
}

TEST_CASE("a joint takes its transforms from subframes, and remembers their names") {
  const Linkage linkage =
      load(scene(named("a", translate("3 0 0") + turn_z(90) + translate("-1 0 0") +
                                subframe("plug", translate("1 0 0")) +
                                link_extra(joint("revolute", "", "left socket", "plug"))) +
                 subframe("left socket", translate("3 0 0"))));
  const daekit::Joint& hinge = joint_of(linkage, "a_joint");
  CHECK(hinge.mobility[0].value == Approx(half_turn / 2));
  CHECK(near(hinge.child_to_mobility, pose(-1, 0, 0)));
  CHECK(Names{hinge.parent_subframe, hinge.child_subframe} == Names{"left_socket", "plug"});
}

TEST_CASE("a closure's values come from its links, and an open loop is only ever a warning") {
  std::string pin = closure("/b", "revolute", "1 0 0 0 0 0");
  pin.insert(pin.find("<extra>"), translate("9 9 9") + named("not loaded"));
  const auto with_b_at = [&](Text where) {
    return scene(named("a", pin) + named("b", translate(where) + turn_z(45)));
  };
  const Linkage shut = load(with_b_at("1 0 0"));
  CHECK(shut.links().size() == 3);
  CHECK(value_of(shut, "closure") == Approx(half_turn / 4));

  const Linkage open = load_strictly(with_b_at("1 0.25 0"), {"open-loop"});
  CHECK(daekit::joint_error(open, daekit::world_poses(open), open.closures()[0]).translation == Approx(0.25));
}

TEST_CASE("extras are read in any namespace, and the first counts") {
  const std::string foreign =
      "<extra><technique profile='other'><msim_link name='wrong'/></technique></extra>";
  for (const std::string xmlns : {"", "xmlns=''", "xmlns='urn:other'", "xmlns='urn:daekit:msim-extra:1'"}) {
    CHECK(load(scene(node("", foreign + link_extra(joint("planar"), fmt::format("{} name='a'", xmlns)))))
              .find_link("a"));
  }
  CHECK(load(scene(node("", link_extra("", "name='a'") + link_extra("", "name='b'"))), {}, {"msim-misplaced"})
            .find_link("a"));
}

TEST_CASE("baked geometry is where COLLADA puts it, and joints stay rigid") {
  const std::pair<std::string, Eigen::Matrix3d> cases[] = {
      {scale("2 3 4"), Eigen::Matrix3d{{2, 0, 0}, {0, 3, 0}, {0, 0, 4}}},
      {scale("-1 1 1"), Eigen::Matrix3d{{-1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
      {turn_z(90) + scale("1 1 0"), Eigen::Matrix3d{{0, -1, 0}, {1, 0, 0}, {0, 0, 0}}},
      {scale("0 0 0"), Eigen::Matrix3d::Zero()},
      {"<matrix>1 2 0 0 0 1 0 0 0 3 1 0 0 0 0 1</matrix>", Eigen::Matrix3d{{1, 2, 0}, {0, 1, 0}, {0, 3, 1}}},
      {"<skew>45 0 1 0 1 0 0</skew>", Eigen::Matrix3d{{1, 1, 0}, {0, 1, 0}, {0, 0, 1}}},
      {"<lookat>0 0 0 -2 0 0 0 0 1</lookat>", Eigen::Matrix3d{{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}},
  };
  for (const auto& [transforms, linear] : cases) {
    INFO(transforms);
    const Linkage linkage = load(
        scene(named("a", transforms + triangle + named("b", translate("1 2 3") + turn_z(30) + triangle))));
    const Eigen::Affine3d b = Eigen::Affine3d(linear) * pose(1, 2, 3, half_turn / 6);
    CHECK(near(corners_of(linkage, "a"), linear));
    CHECK(near(corners_of(linkage, "b"), Eigen::Matrix3d(b.linear().colwise() + b.translation())));
    const Eigen::Matrix3d rotation = pose_of(linkage, "b").linear();
    CHECK((rotation.isUnitary(1e-12) && rotation.determinant() > 0));
  }
  CHECK(
      near(pose_of(load(scene(named("a", turn_z(90) + scale("1 0 1")))), "a"), pose(0, 0, 0, half_turn / 2)));
  CHECK(near(pose_of(load(scene(named("a", scale("1 1 -2")))), "a"), pose(0, 0, 0, half_turn)));
}

TEST_CASE("a rotation of six digits leaves nothing over") {
  const std::string matrix = "<matrix>0.707107 -0.707107 0 0 0.707107 0.707107 0 0 0 0 1 0 0 0 0 1</matrix>";
  const Linkage linkage =
      load(scene(named("a", matrix + triangle)), {.non_rigid = daekit::NonRigid::identity});
  CHECK(linkage.widgets(linkage.find_link("a"))[0].link_from_mesh.matrix().isIdentity(0));
  CHECK(near(pose_of(linkage, "a"), pose(0, 0, 0, half_turn / 4)));
}

TEST_CASE("MSim's rule ignores each transform that is not rigid, but for a uniform scale") {
  const daekit::LoadOptions options{.non_rigid = daekit::NonRigid::identity};
  for (const std::string ignored :
       {"<scale>1 2 1</scale>", "<skew>45 0 1 0 1 0 0</skew>", "<lookat>1 1 1 0 0 0 0 0 1</lookat>",
        "<matrix>1 1 0 5 0 1 0 0 0 0 1 0 0 0 0 1</matrix>",
        "<matrix>-1 0 0 5 0 1 0 0 0 0 1 0 0 0 0 1</matrix>"}) {
    INFO(ignored);
    const std::string doubled = "<matrix>2 0 0 0 0 2 0 0 0 0 2 0 0 0 0 1</matrix>";
    const Linkage linkage =
        load(scene(named("a", fmt::format("{}{}{}{}", scale("3 3 3"), ignored, doubled, triangle))), options,
             {"non-rigid-transform"}, {.strict = true});
    CHECK(near(corners_of(linkage, "a"), 6 * Eigen::Matrix3d::Identity()));
  }
}

TEST_CASE("a uniform leftover multiplies the lengths in extras, a mirror's too") {
  const std::string lists = "<dof_limits>1 4</dof_limits><dof_target>3</dof_target>";
  const std::string mass =
      "<mass_props><link_com>1 0 0</link_com><inertia>1 0 0 1 0 1</inertia></mass_props>";
  const std::string rod =
      named("rod", translate("1 0 2") + scale("5 5 5") + subframe("end", translate("0 1 0")) +
                       closure("/post", "spherical", "1 0 0 0 0 0") +
                       link_extra(mass + joint("prismatic", lists, "1 0 0 0 0 0")));
  const std::string plus_one =
      "<term op='plus'><term op='dof' joint='/rod_joint'/><term op='constant' value='1'/></term>";
  const std::string follower = named("follower", link_extra(joint("prismatic", coupling(plus_one))));
  const std::string content = rod + named("post", translate("6 0 2")) + follower;
  for (const double s : {2.0, -2.0}) {
    INFO(s);
    const Linkage linkage =
        load(scene(named("big", fmt::format("<scale>{0} {0} {0}</scale>{1}", s, content))));
    const daekit::Dof& dof = joint_of(linkage, "rod_joint").mobility[0];
    const daekit::LinkId id = linkage.find_link("rod");
    CHECK_THAT((std::vector{dof.value, dof.lower, dof.upper, dof.target}),
               Catch::Matchers::Approx(std::vector{2 * s, std::min(s, 4 * s), std::max(s, 4 * s), 3 * s}));
    CHECK(linkage[id].mass_properties->com.x() == Approx(5 * s));
    CHECK(linkage[id].mass_properties->inertia->trace() == Approx(300));
    CHECK(near(linkage.subframes(id)[0].pose, pose(0, 5 * s, 0)));
    CHECK(value_of(linkage, "follower_joint") == Approx(3 * s));
  }
}

TEST_CASE("under any other leftover a joint keeps its values and its link stays put") {
  const std::string arm = named(
      "arm", translate("1 1 0") + turn_z(30) + triangle + link_extra(joint("revolute", "", "1 1 0 0 0 0")));
  const Linkage linkage = load(scene(named("a", scale("2 3 1") + arm)), {}, {"msim-distorted-joint"});
  const Eigen::Affine3d world = Eigen::Scaling(2.0, 3.0, 1.0) * pose(1, 1, 0, half_turn / 6);
  CHECK(value_of(linkage, "arm_joint") == Approx(half_turn / 6));
  CHECK(near(corners_of(linkage, "arm"), Eigen::Matrix3d(world.linear().colwise() + world.translation())));
}

TEST_CASE("each instance of a mechanism couples its own joints") {
  const std::string negated = "<term op='minus'><term op='dof' joint='/a_joint'/></term>";
  const std::string pair =
      node("id='pair'", named("a", link_extra(joint("revolute"))) +
                            named("b", link_extra(joint("revolute", coupling(negated)))));
  Linkage linkage = load(scene(node("", instance("pair") + instance("pair")), pair));
  const daekit::Setting setting{{linkage.find_joint("a_2_joint"), 0}, 0.5};
  daekit::set_values(linkage, {&setting, 1});
  CHECK(std::vector{value_of(linkage, "b_joint"), value_of(linkage, "b_2_joint")} == std::vector{0.0, -0.5});
}

}  // namespace
}  // namespace test
