#include "test/linkage/mechanisms.hpp"
#include "test/support/catch.hpp"

namespace daekit::test {
namespace {

/// Solves, requires success, and stores the values.
void drive(Linkage& linkage, const SolveRequest& request) {
  const Solution solution = solve(linkage, request);
  REQUIRE(solution.converged);
  set_all_values(linkage, solution.values);
}

double widest_gap(const Linkage& linkage) {
  const Poses poses = world_poses(linkage);
  double widest = 0;
  for (const JointId closure : linkage.closures()) {
    const PoseError error = joint_error(linkage, poses, closure);
    widest = std::max({widest, error.translation, error.rotation});
  }
  return widest;
}

Sweep sweep_crank(const Linkage& linkage, double from, double to, std::size_t steps) {
  return sweep(linkage, {DofRange{dof(linkage, "crank"), from, to, steps}});
}

/// A crank of 1 and a rod of 3, at the outer dead centre.
Linkage make_slider_crank() {
  Linkage linkage;
  const LinkId rod = add(linkage, "rod", add(linkage, "crank", {}, hinge(0)), hinge(1));
  Joint slide = axis_joint(JointType::prismatic, Pose::Identity(), Vector3d::UnitX());
  slide.mobility[0].value = 4;
  linkage.add_closure("pin", rod, add(linkage, "piston", {}, slide), hinge(3));
  return linkage;
}

double piston_at(double angle) { return std::cos(angle) + std::sqrt(9 - std::sin(angle) * std::sin(angle)); }

}  // namespace

TEST_CASE("A four-bar stays on its branch, at any scale") {
  const double scale = GENERATE(1e-4, 1.0, 1e3);
  const FourBar bars{4 * scale, scale, 3.5 * scale, 3 * scale};
  for (const double angle : {1.001, 2.5, -3.0, 20.0}) {
    CAPTURE(scale, angle);
    Linkage linkage = bars.shut_at(1);
    drive(linkage, holding({{dof(linkage, "crank"), angle}}));
    CHECK(linkage[dof(linkage, "crank")].value == angle);
    CHECK(linkage[dof(linkage, "rocker")].value == Approx(bars.rocker_angle(angle)).epsilon(1e-10));
    CHECK(widest_gap(linkage) < 1e-10 * std::max(scale, 1.0));
  }
}

TEST_CASE("Random crank-rockers keep their branch through a full turn, also where two nearly touch") {
  Dice dice(4);
  for (int k = 0; k < 60; ++k) {
    // Ground and crank together are shorter than the other two by `margin`.
    const double margin = std::pow(10, dice.between(-4, -0.5));
    FourBar bars{dice.between(3, 4), 1, dice.between(2, 2.4), 0};
    bars.rocker = bars.ground + 1 + margin - bars.coupler;
    const double start = dice.between(-3, 3);
    const Linkage linkage = bars.shut_at(start);
    CAPTURE(k, margin, start);
    double worst = 0;
    for (const SweepSample& sample : sweep_crank(linkage, start, start + 2 * pi, 1 + k).samples) {
      worst = std::max(worst,
                       std::abs(std::remainder(sample.values[2] - bars.rocker_angle(sample.value), 2 * pi)));
    }
    CHECK(worst < 1e-8);

    Linkage aimed = linkage;
    const double target = start + (k == 0 ? 100 : 2 * pi);
    aimed[dof(aimed, "crank")].target = target;
    CHECK(solve(aimed).values[2] == Approx(bars.rocker_angle(target)).margin(1e-7));
  }
}

TEST_CASE("A parallelogram stays one through its flat poses") {
  Linkage linkage;
  FourBar{3, 1, 3, 1}.add_to(linkage, {}, pi / 2, -pi / 2, pi / 2);
  const std::size_t steps = GENERATE(1, 4, 37, 720);
  double worst = 0;
  for (const SweepSample& sample : sweep_crank(linkage, pi / 2, pi / 2 + 2 * pi, steps).samples) {
    worst = std::max(worst, sample.assembled ? std::abs(sample.values[2] - sample.value) : 1);
  }
  CHECK(worst < 1e-5);
}

TEST_CASE("A slider-crank follows its closed form, and can be driven off dead centre by its piston") {
  Linkage linkage = make_slider_crank();
  linkage.add_subframe(linkage.find_link("rod"), {"end", at({3, 0, 0}), {}, {}, {}});
  const Sweep result = sweep(
      linkage, {DofRange{dof(linkage, "crank"), 0, 2 * pi, 12}, {{linkage.find_link("rod"), "end"}}, {}});
  REQUIRE(result.samples.size() == 13);
  for (const SweepSample& sample : result.samples) {
    CHECK((sample.tracks[0].translation() - Vector3d(piston_at(sample.value), 0, 0)).norm() < 1e-10);
  }
  drive(linkage, holding({{dof(linkage, "piston"), piston_at(1.2)}}));
  CHECK(std::abs(linkage[dof(linkage, "crank")].value) == Approx(1.2).epsilon(1e-10));
}

TEST_CASE("A sweep marks the samples that do not assemble, and goes on after them") {
  // The coupler and the rocker span 4, and the elbow is sqrt(13 - 12 cos(angle)) from the rocker's pivot.
  const Linkage linkage = FourBar{3, 2, 2.2, 1.8}.shut_at(0.5);
  for (const SweepSample& sample : sweep_crank(linkage, 0, 2 * pi, 40).samples) {
    const double shortfall = std::max(0.0, std::sqrt(13 - 12 * std::cos(sample.value)) - 4);
    CAPTURE(sample.value);
    CHECK(sample.assembled == (shortfall == 0));
    CHECK(sample.closures[0].translation == Approx(shortfall).margin(1e-4));
  }
  CHECK_THROWS_AS(sweep_crank(linkage, 0, 1, 0), std::invalid_argument);
  CHECK_THROWS_AS(sweep_crank(linkage, 0, unset, 1), std::invalid_argument);
}

TEST_CASE("A loop assembles from flat, and one that cannot is named without harm to the others") {
  Linkage linkage;
  FourBar().add_to(linkage, {}, 0, 0, 0);
  drive(linkage, {});
  CHECK(widest_gap(linkage) < 1e-10);

  FourBar{10, 1, 2, 3}.add_to(linkage, {}, 1, 1, 1);
  const Solution solution = solve(linkage);
  CHECK(!solution.converged);
  CHECK(solution.unmet == std::vector{linkage.find_joint("pin_2")});
  CHECK(solution.closures[0].met);
  CHECK(solution.closures[1].error.translation == Approx(4).epsilon(1e-4));
}

TEST_CASE("A closure's own DoF can be set, locked and limited") {
  const FourBar bars;
  Linkage linkage = bars.shut_at(1);
  const DofId pin = dof(linkage, "pin");
  const double at_two = bars.shut_at(2)[pin].value;
  SolveRequest request;
  SECTION("set") { request.set = {{pin, at_two}}; }
  SECTION("locked") { linkage[pin].lock = at_two; }
  SECTION("limited") { linkage[pin].lower = at_two; }
  drive(linkage, request);
  CHECK(linkage[dof(linkage, "crank")].value == Approx(2).epsilon(1e-6));
}

TEST_CASE("A limit inside a loop stops it") {
  const FourBar bars;
  Linkage linkage = bars.shut_at(1);
  linkage[dof(linkage, "rocker")].upper = bars.rocker_angle(2);
  CHECK(solve(linkage, holding({{dof(linkage, "crank"), 1.9}})).converged);
  CHECK(solve(linkage, holding({{dof(linkage, "crank"), 2.1}})).unmet ==
        std::vector{linkage.find_joint("pin")});
  linkage[dof(linkage, "crank")].target = 3;
  drive(linkage, {});
  CHECK(linkage[dof(linkage, "crank")].value == Approx(2).epsilon(1e-4));
}

TEST_CASE("Axes that rounding has tilted neither stop a planar loop nor move it") {
  Dice dice(5);
  const FourBar bars;
  Linkage linkage = bars.shut_at(1);
  for (const JointId id : linkage.joints())
    linkage[id].mobility_to_parent = linkage[id].mobility_to_parent * dice.pose(1e-6);
  CHECK(count_freedoms(linkage) == 1);
  drive(linkage, {});
  CHECK(linkage[dof(linkage, "crank")].value == Approx(1).margin(1e-4));
  linkage[dof(linkage, "crank")].target = 4;
  drive(linkage, {});
  CHECK(linkage[dof(linkage, "crank")].value == Approx(4).margin(1e-6));
  CHECK(linkage[dof(linkage, "rocker")].value == Approx(bars.rocker_angle(4)).margin(1e-4));
}

TEST_CASE("A universal joint, whose axes all meet, has Cardan's ratio") {
  const double bend = 0.6;
  const Pose bent(Eigen::AngleAxisd(bend, Vector3d::UnitY()));
  Linkage linkage;
  const LinkId input = add(linkage, "crank", {}, hinge(0));
  const LinkId cross =
      add(linkage, "cross", input, axis_joint(JointType::revolute, Pose::Identity(), {0, 1, 0}));
  const LinkId output = add(linkage, "output", {}, axis_joint(JointType::revolute, bent, {0, 0, 1}));
  linkage.add_closure("", cross, output, axis_joint(JointType::revolute, Pose::Identity(), {1, 0, 0}));
  drive(linkage, holding({{dof(linkage, "crank"), 1}}));
  CHECK(linkage[dof(linkage, "output")].value ==
        Approx(std::atan(std::tan(1) * std::cos(bend))).epsilon(1e-10));
  CHECK(count_freedoms(linkage) == 1);
}

TEST_CASE("A ball joint turns on through whole turns") {
  Linkage linkage;
  const LinkId crank =
      add(linkage, "crank", {}, axis_joint(JointType::revolute, Pose::Identity(), {1, 2, 3}));
  const LinkId ball = add(linkage, "ball", {}, joint_at(JointType::spherical, Vector3d::Zero()));
  linkage.add_closure("weld", crank, ball, {});
  drive(linkage, holding({{dof(linkage, "crank"), 4 * pi}}));
  CHECK(distance(world_poses(linkage)[ball], Pose::Identity()) < 1e-10);
  CHECK(count_freedoms(linkage) == 1);
}

TEST_CASE("A Stewart platform goes from struts to pose, and from pose to struts") {
  const Stewart stewart;
  Dice dice(6);
  Solver solver(stewart.linkage);
  ForwardKinematics kinematics(stewart.linkage);
  for (int k = 0; k < 10; ++k) {
    const Pose pose = stewart.home * dice.pose(0.2);
    const std::vector<Setting> struts = stewart.struts_for(pose);
    CHECK(distance(kinematics.update(solver.solve(holding(struts)).values)[stewart.platform], pose) < 1e-9);

    Linkage reached = stewart.linkage;
    drive(reached, reaching(stewart.platform, pose));
    for (const Setting& strut : struts) CHECK(reached[strut.dof].value == Approx(strut.value).epsilon(1e-9));
  }
}

TEST_CASE("A Stewart platform that is twisted stops at a quarter turn, where it is singular") {
  Stewart stewart;
  Linkage& linkage = stewart.linkage;
  const DofId twist{
      linkage.add_closure("pose", {}, stewart.platform, Joint{JointType::general, stewart.home}), 5};
  SolveRequest level;
  for (std::uint32_t k = 0; k < 5; ++k) level.set.push_back({{twist.joint, k}, 0});
  const std::size_t steps = GENERATE(1, 7, 100);
  for (const SweepSample& sample : sweep(linkage, {DofRange{twist, 0, pi, steps}, {}, level}).samples) {
    CAPTURE(steps, sample.value);
    CHECK(sample.assembled == (sample.value < pi / 2 - 1e-9));
    CHECK(sample.singular == !sample.assembled);
    CHECK(sample.values.back() == Approx(std::min(sample.value, pi / 2)).margin(1e-3));
  }
  level.set.push_back({twist, 2});
  level.pass_singular_poses = true;
  CHECK(solve(linkage, level).converged);
}

TEST_CASE("A pin on two rams that swing freely stops where they lie in line") {
  Linkage linkage;
  const auto add_ram = [&](const std::string& name, double x, double angle) {
    Joint stroke{JointType::prismatic, Pose(Eigen::AngleAxisd(pi / 2, Vector3d::UnitY()))};
    stroke.child_to_mobility = stroke.mobility_to_parent.inverse();
    stroke.mobility[0].value = std::numbers::sqrt2;
    return add(linkage, name + " rod", add(linkage, name, {}, hinge(x, angle)), stroke);
  };
  const LinkId left = add_ram("left", -1, pi / 4);
  linkage.add_closure("pin", left, add_ram("right", 1, 3 * pi / 4), hinge(0));
  const JointId place = linkage.add_closure("place", {}, left, Joint{JointType::general});
  settle(linkage);
  const Solution solution = solve(linkage, holding({{{place, 0}, 0}, {{place, 1}, -1}}));
  CHECK(solution.singular);
  set_all_values(linkage, solution.values);
  CHECK(world_poses(linkage)[left].translation().norm() < 1e-2);
}

TEST_CASE("Limited joints let a parallelogram pass its flat poses, and a crank its dead centres") {
  Linkage linkage;
  FourBar{3, 1, 3, 1}.add_to(linkage, {}, pi / 2, -pi / 2, pi / 2);
  const auto limit = [](Dof& limited) { std::tie(limited.lower, limited.upper) = std::pair(-20, 20); };
  for (const char* joint : {"crank", "rocker"}) limit(linkage[dof(linkage, joint)]);
  const SweepSample last = sweep_crank(linkage, pi / 2, 8, 9).samples.back();
  CHECK((last.assembled && std::abs(last.values[2] - 8) < 1e-5));
  Linkage engine = make_slider_crank();
  if (GENERATE(false, true)) limit(engine[dof(engine, "crank")]);
  CHECK(sweep_crank(engine, 0, 8, 9).samples.back().assembled);
}

TEST_CASE("A truss of 1,000 joints follows its rams, whichever way its tree runs") {
  Truss truss(300, GENERATE(Truss::Tree::diagonals, Truss::Tree::chords));
  REQUIRE(truss.linkage.joints().size() == 1000);
  CHECK(count_freedoms(truss.linkage) == 100);
  drive(truss.linkage, truss.extending(0.05));
  CHECK((world_poses(truss.linkage)[truss.last] * Vector3d::UnitX() - truss.tip(0.05)).norm() < 1e-6);
}

TEST_CASE("Freedoms come from the rank of the constraints") {
  Linkage linkage = FourBar().shut_at(1);
  CHECK(count_freedoms(linkage) == 1);
  CHECK(count_freedoms(Stewart().linkage) == 12);  // Each strut can also spin.
  CHECK(count_freedoms(make_slider_crank()) == 1);
  CHECK(count_freedoms(Linkage()) == 0);

  Linkage flat;
  FourBar{3, 1, 3, 1}.add_to(flat, {}, 0, 0, 0);
  CHECK(count_freedoms(flat) == 2);

  SECTION("a locked closure") { linkage[dof(linkage, "pin")].lock = linkage[dof(linkage, "pin")].value; }
  SECTION("equal limits") { linkage[dof(linkage, "crank")].lower = linkage[dof(linkage, "crank")].upper = 1; }
  SECTION("a coupling") {
    REQUIRE(linkage.couple(dof(linkage, "rocker"), 2 * Expression(dof(linkage, "crank"))));
  }
  CHECK(count_freedoms(linkage) == 0);
}

TEST_CASE("One coupler on 2,000 redundant cranks has one freedom, and moves") {
  Linkage linkage;
  const LinkId coupler = add(linkage, "coupler", add(linkage, "crank", {}, hinge(0, 1)), hinge(1, -1));
  for (int k = 1; k <= 2000; ++k) {
    const LinkId rocker = add(linkage, "rocker", {}, hinge(k * 0.01, 1));
    linkage.add_closure("", coupler, rocker, joint_at(JointType::revolute, {k * 0.01, 0, 0}, {1, 0, 0}));
  }
  CHECK(count_freedoms(linkage) == 1);
  drive(linkage, holding({{dof(linkage, "crank"), 1.2}}));
  CHECK(linkage[dof(linkage, "rocker_2000")].value == Approx(1.2).epsilon(1e-9));
}

}  // namespace daekit::test
