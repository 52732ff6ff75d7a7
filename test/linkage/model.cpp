#include "test/linkage/mechanisms.hpp"
#include "test/support/catch.hpp"

namespace daekit::test {
namespace {

LinkId add_loose(Linkage& linkage, const std::string& name, LinkId parent = {}, bool is_ground = false) {
  NewLink link;
  link.name = name;
  link.parent = parent;
  link.ground_from_link = at({0, 0, 1});
  if (is_ground) link.sublinkage.emplace();
  return linkage.add_link(link);
}

std::string link_paths(const Linkage& linkage) {
  std::string text;
  for (const LinkId link : linkage.depth_first()) text += linkage.path(link) + ' ';
  return text;
}

/// The volume that the triangles enclose, which is positive if they face outward.
double volume_of(const Mesh& mesh) {
  double sum = 0;
  const std::vector<std::uint32_t>& corners = mesh.parts[0].triangles;
  for (std::size_t k = 0; k < corners.size(); k += 3) {
    sum +=
        mesh.positions[corners[k]].dot(mesh.positions[corners[k + 1]].cross(mesh.positions[corners[k + 2]]));
  }
  return sum / 6;
}

Widget widget_of(std::shared_ptr<const Mesh> mesh,
                 const Eigen::Affine3d& transform = Eigen::Affine3d::Identity()) {
  return {"", std::move(mesh), {}, transform, {}};
}

}  // namespace

TEST_CASE("A name is sanitised, and takes the first free suffix") {
  Linkage linkage;
  for (const char* name : {"a b", "a_b_3", "a/b", "a_b", "", "é.1-x"}) add_loose(linkage, name);
  CHECK(link_paths(linkage) == "/a_b /a_b_3 /a_b_2 /a_b_4 /link /é.1-x ");

  linkage.rename(linkage.find_link("a_b_2"), "c");
  CHECK(linkage.name(add_loose(linkage, "a_b")) == "a_b_2");
  CHECK(linkage.name(add_loose(linkage, "a_b")) == "a_b_5");
}

TEST_CASE("Sublinkages scope names, and a joint belongs to its parent's") {
  Linkage linkage;
  NewLink hip;
  hip.name = "hip";
  hip.joint = hinge(0);
  hip.sublinkage.emplace();
  hip.sublinkage_name = "leg";
  const LinkId left = linkage.add_link(hip);
  const LinkId right = linkage.add_link(hip);
  const LinkId left_foot = add(linkage, "foot", left, hinge(1));
  const LinkId right_foot = add(linkage, "foot", right, hinge(1));
  const LinkId marker = add_loose(linkage, "marker", right_foot);

  CHECK(link_paths(linkage) == "/leg/hip /leg/foot /leg_2/hip /leg_2/foot /leg_2/marker ");
  CHECK(linkage.path(linkage.parent_joint(right)) == "/hip_joint_2");
  CHECK(linkage.carrier(marker) == right);
  CHECK(linkage.find_links("foot") == std::vector{left_foot, right_foot});
  CHECK(!linkage.find_link("foot"));
  CHECK(!linkage.find_link("/foot"));
  CHECK(!linkage.find_link("/arm/foot"));
  CHECK(linkage.find_link("/leg_2/foot") == right_foot);
  CHECK(linkage.ground(linkage.find_sublinkage("/leg_2")) == right);
  CHECK_THROWS_AS(linkage.attach(left_foot, right, hinge(0)), std::invalid_argument);
}

TEST_CASE("Removing a link takes all that involves it, and keeps the rest intact") {
  Linkage linkage;
  const LinkId doomed = add_loose(linkage, "doomed", {}, true);
  FourBar().add_to(linkage, doomed, 1);
  FourBar().add_to(linkage, add_loose(linkage, "kept", {}, true), 2);
  linkage.add_closure("tie", linkage.find_link("/doomed/crank"), linkage.find_link("/kept/crank"), hinge(0));
  const LinkId gear = add(linkage, "gear", {}, hinge(0));
  linkage.add_subframe(gear, {"tooth", at({1, 0, 0}), {}, {}, {}});
  add(linkage, "idler", {}, hinge(0));
  REQUIRE(linkage.couple(dof(linkage, "gear"), 2 * Expression(dof(linkage, "/kept/crank"))));
  REQUIRE(linkage.couple(dof(linkage, "idler"), Expression(dof(linkage, "/doomed/crank"))));
  const Linkage before = linkage;

  linkage.remove(doomed);
  settle(linkage);
  CHECK(link_paths(linkage) == "/kept/kept /kept/crank /kept/coupler /kept/rocker /gear /idler ");
  REQUIRE(linkage.closures().size() == 1);
  CHECK(linkage.path(linkage.closures(linkage.find_link("coupler"))[0]) == "/kept/pin");
  CHECK(linkage[dof(linkage, "gear")].value == 4);
  CHECK(linkage.coupled_dofs().size() == 1);
  CHECK(linkage.find_subframe(linkage.find_link("gear"), "tooth") != nullptr);
  CHECK(distance(world_poses(linkage)[linkage.find_link("coupler")],
                 world_poses(before)[before.find_link("/kept/coupler")]) == 0);
}

TEST_CASE("A link stays put when its joint is removed, and can be attached elsewhere") {
  Linkage linkage = FourBar().shut_at(1);
  const LinkId crank = linkage.find_link("crank");
  const LinkId coupler = linkage.find_link("coupler");
  const Pose pose = world_poses(linkage)[coupler];
  CHECK_THROWS_AS(linkage.attach(crank, coupler, hinge(0)), std::invalid_argument);
  CHECK_THROWS_AS(linkage.attach(coupler, coupler, hinge(0)), std::invalid_argument);
  CHECK_THROWS_AS(linkage.place(coupler, pose), std::invalid_argument);

  linkage.remove(linkage.parent_joint(coupler));
  CHECK(distance(world_poses(linkage)[coupler], pose) < 1e-14);
  CHECK(linkage.children(crank).empty());

  CHECK(linkage.attach(crank, coupler, hinge(2)) == linkage.find_joint("crank"));
  CHECK(distance(world_poses(linkage)[crank], pose * at({2, 0, 0})) < 1e-14);
  CHECK(link_paths(linkage) == "/rocker /coupler /crank ");
  CHECK_THROWS_AS(linkage[LinkId{3}], std::out_of_range);
  CHECK_THROWS_AS(linkage.add_closure("", crank, crank, {}), std::invalid_argument);
}

TEST_CASE("Joints follow the subframes that they name") {
  Linkage linkage;
  const LinkId base = add_loose(linkage, "base");
  Joint joint = hinge(0);
  joint.parent_subframe = "socket";
  const JointId id = linkage.parent_joint(add(linkage, "arm", base, joint));
  linkage.add_subframe(base, {"socket", Pose::Identity(), {}, {}, {}});
  CHECK(linkage.add_subframe(base, {"socket", at({5, 0, 0}), {}, {}, {}}).name == "socket_2");

  linkage.replace_subframe(base, 0, {"pivot", at({1, 2, 3}), {}, {}, {}});
  CHECK(linkage[id].parent_subframe == "pivot");
  linkage.remove_subframe(base, 0);
  CHECK(linkage[id].parent_subframe.empty());
  CHECK(distance(linkage[id].mobility_to_parent, at({1, 2, 3})) == 0);
  CHECK(linkage.find_subframe(base, "socket_2") == linkage.subframes(base).data());
}

TEST_CASE("A chain of 50,000 links with one name poses, copies and shrinks") {
  Linkage linkage;
  const Joint joint = hinge(1);
  LinkId tip;
  for (int k = 0; k < 50'000; ++k) tip = add(linkage, "part", tip, joint);
  CHECK(linkage.name(tip) == "part_50000");
  CHECK(world_poses(Linkage(linkage))[tip].translation().x() == 50'000);
  CHECK(count_freedoms(linkage) == 50'000);
  linkage.remove(LinkId{1});
  CHECK(linkage.links().size() == 1);
}

TEST_CASE("Primitives are closed, face outward, and still do under a mirror") {
  const std::vector<std::pair<std::shared_ptr<const Mesh>, double>> shapes{
      {box_mesh({1, 2, 3}), 6}, {cylinder_mesh(2, 3, 64), 12 * pi}, {sphere_mesh(2, 64), 32 * pi / 3}};
  const Eigen::Affine3d mirror(Eigen::Scaling(-2.0, 1.0, 3.0));
  for (const auto& shape : shapes) {
    CAPTURE(shape.first->name);
    CHECK(volume_of(*shape.first) == Approx(shape.second).epsilon(0.01));
    const Mesh mirrored = transformed(*shape.first, Eigen::Translation3d(1, 1, 1) * mirror);
    CHECK(volume_of(mirrored) == Approx(6 * shape.second).epsilon(0.01));
    bool outward = true;
    for (std::size_t k = 0; k < mirrored.positions.size(); ++k) {
      const Eigen::Vector3f& normal = mirrored.normals[k];
      outward &= normal.dot(mirrored.positions[k] - Eigen::Vector3f::Ones()) > 0 && normal.isUnitary(1e-5F);
    }
    CHECK(outward);
  }
  CHECK_THROWS_AS(box_mesh({1, 0, 1}), std::invalid_argument);
  CHECK_THROWS_AS(sphere_mesh(1, 2), std::invalid_argument);
}

TEST_CASE("The summary measures each instance as posed, over the vertices in use") {
  auto cube = std::make_shared<Mesh>(*box_mesh({1, 1, 1}));
  cube->positions.emplace_back(100, 100, 100);
  cube->normals.emplace_back(0, 0, 1);
  Linkage linkage;
  const LinkId base = add(linkage, "base", {}, hinge(0));
  const LinkId arm = add(linkage, "arm", base, hinge(10, pi / 4));
  CHECK(summarise(linkage, world_poses(linkage)).bounds.isEmpty());
  CHECK(
      linkage.add_widget(base, widget_of(cube, Eigen::Affine3d(Eigen::Scaling(1.0, 1.0, -3.0)))).materials ==
      std::vector{default_material()});
  linkage.add_widget(arm, widget_of(cube));
  CHECK(linkage.add_widget(arm, widget_of(cube, Eigen::Affine3d(Eigen::Scaling(2.0)))).name == "widget_2");
  linkage[base].mass_properties.emplace().mass = 1;
  linkage[arm].mass_properties.emplace().mass = 3;

  const Poses poses = world_poses(linkage);
  const Summary summary = summarise(linkage, poses);
  CHECK(summary.triangles == 36);
  CHECK(summary.mass == 4);
  CHECK(summary.area == Approx(14 + 6 + 24));
  CHECK(summary.bounds.min().isApprox(Vector3d(-0.5, -std::sqrt(2), -1.5)));
  CHECK(summary.bounds.max().isApprox(Vector3d(10 + std::sqrt(2), std::sqrt(2), 1.5)));
  CHECK(centre_of_mass(linkage, poses).position.isApprox(Vector3d(7.5, 0, 0)));
  CHECK(centre_of_mass(linkage, poses, arm).mass == 3);
}

}  // namespace daekit::test
