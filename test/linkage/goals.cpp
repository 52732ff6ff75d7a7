#include "test/linkage/mechanisms.hpp"
#include "test/support/catch.hpp"

namespace daekit::test {
namespace {

Joint slide() { return joint_at(JointType::prismatic, Vector3d::Zero()); }

/// Two slides, `a` and `b`, welded together so that they have one value. `b` is in a sublinkage.
struct WeldedSlides {
  Linkage linkage;
  DofId a;
  DofId b;

  explicit WeldedSlides(Disposition disposition = Disposition::simultaneous) {
    NewLink ground;
    ground.sublinkage = Sublinkage{disposition, {}};
    const LinkId first = add(linkage, "a", {}, slide());
    linkage.add_closure("weld", first, add(linkage, "b", linkage.add_link(ground), slide()), {});
    a = dof(linkage, "a");
    b = dof(linkage, "b");
    linkage[a].target = 1;
    linkage[b].target = 4;
  }
};

bool within_limits(const Linkage& linkage, const std::vector<double>& values) {
  std::size_t k = 0;
  bool within = true;
  for (const JointId id : linkage.joints()) {
    for (const Dof& item : linkage[id].mobility) {
      within &= !(values[k] < item.lower) && !(values[k] > item.upper);
      ++k;
    }
  }
  return within;
}

/// Three unit links in the xy plane, and a frame at the tip of the last.
Linkage planar_arm(double bend) {
  Linkage arm;
  const LinkId elbow = add(arm, "elbow", add(arm, "shoulder", {}, hinge(0, bend)), hinge(1, bend));
  add(arm, "tip", add(arm, "wrist", elbow, hinge(1, bend)), {});
  arm[arm.find_joint("tip")].mobility_to_parent = at({1, 0, 0});
  return arm;
}

SolveRequest tip_at(const Linkage& arm, const Vector3d& position) {
  return {{}, {{arm.find_link("tip"), position, {}}}};
}

/// Six links on random joints, with one coupling and two random closures that are shut.
Linkage random_mechanism(Dice& dice) {
  const auto below = [&](std::uint32_t count) { return static_cast<std::uint32_t>(dice.between(0, count)); };
  Linkage linkage;
  for (std::uint32_t k = 0; k < 6; ++k) {
    add(linkage, "link", k == 0 ? LinkId{} : LinkId{below(k)},
        random_joint(dice, static_cast<int>(below(22))));
  }
  REQUIRE(linkage.couple({JointId{3}, 0}, 0.5 * Expression(DofId{JointId{below(3)}, 0}) + 0.1));
  settle(linkage);
  add_shut_closure(linkage, {}, LinkId{4}, random_joint(dice, static_cast<int>(below(22))));
  add_shut_closure(linkage, LinkId{5}, LinkId{below(5)}, random_joint(dice, static_cast<int>(below(22))));
  return linkage;
}

}  // namespace

TEST_CASE("Weights, priorities, limits, postures and springs rank as documented") {
  WeldedSlides slides;
  Dof& a = slides.linkage[slides.a];
  Dof& b = slides.linkage[slides.b];
  Joint& b_joint = slides.linkage[slides.b.joint];
  double expected = 2.5;
  SECTION("equal weights") { a.posture = 9; }
  SECTION("weights") {
    b_joint.soft_goal_weight = 2;
    expected = 3;
  }
  SECTION("priority beats weight") {
    b_joint.soft_goal_weight = 1e9;
    b_joint.soft_goal_priority = -1;
    expected = 1;
  }
  SECTION("a limit beats targets") { expected = a.upper = 0.5; }
  SECTION("a broken limit is restored") { expected = a.lower = 7; }
  SECTION("a lock beats targets") { expected = a.lock = -2; }
  SECTION("a spring against a posture") {
    a.target = b.target = unset;
    a.posture = 1;
    b.rest = 5;
    b.stiffness = 3;
    b_joint.springs = GENERATE(Springs::enabled, Springs::disabled);
    expected = b_joint.springs == Springs::enabled ? 4 : 1;
  }
  const Solution solution = solve(slides.linkage);
  CHECK(solution.converged);
  CHECK(solution.values[0] == Approx(expected).epsilon(1e-8));
  CHECK(solution.values[1] == Approx(expected).epsilon(1e-8));
  for (const JointResidual& residual : solution.targets) {
    const double miss = std::abs(slides.linkage[residual.joint].mobility[0].target - expected);
    CHECK(residual.error.translation == Approx(miss).margin(1e-7));
    CHECK(residual.met == (miss == 0));
  }
}

TEST_CASE("A joint on no loop obeys its own demands, unless it is set") {
  Linkage linkage;
  for (const char* name : {"aimed", "locked", "stray", "idle"}) add(linkage, name, {}, hinge(0, 3));
  linkage[dof(linkage, "aimed")] = {.upper = 1, .target = 2, .posture = 0};
  linkage[dof(linkage, "locked")].lock = 5;
  linkage[dof(linkage, "stray")].lower = 4;
  CHECK(solve(linkage).values == std::vector<double>{1, 5, 4, 3});

  linkage[dof(linkage, "locked")].upper = 2;
  CHECK(solve(linkage).unmet == std::vector{linkage.find_joint("locked")});
  const Solution solution = solve(linkage, holding({{dof(linkage, "locked"), 9}}));
  CHECK(solution.converged);
  CHECK(solution.values[1] == 9);
  CHECK_THROWS_AS(solve(linkage, holding({{dof(linkage, "idle"), unset}})), std::invalid_argument);
}

TEST_CASE("A driving sublinkage is solved first, and a driven one last") {
  for (const auto& row : {std::pair(Disposition::driving, 4.0), std::pair(Disposition::driven, 1.0)}) {
    const Solution solution = solve(WeldedSlides(row.first).linkage);
    CHECK(solution.converged);
    CHECK(solution.values[0] == Approx(row.second));
    CHECK(solution.values[1] == Approx(row.second));
  }
  // What is driven cannot move its surroundings.
  const WeldedSlides slides(Disposition::driven);
  CHECK(!solve(slides.linkage, holding({{slides.b, 2}})).converged);
}

TEST_CASE("A loop stays on its branch while a driving sublinkage turns it") {
  const FourBar bars;
  Linkage linkage;
  NewLink motor;
  motor.sublinkage = Sublinkage{Disposition::driving, {}};
  const LinkId shaft = add(linkage, "shaft", linkage.add_link(motor), hinge(0, 1));
  bars.add_to(linkage, {}, 1);
  linkage.add_closure("key", shaft, linkage.find_link("crank"), {});
  set_all_values(linkage, solve(linkage, holding({{dof(linkage, "shaft"), 9}})).values);
  CHECK(linkage[dof(linkage, "crank")].value == Approx(9));
  CHECK(linkage[dof(linkage, "rocker")].value == Approx(bars.rocker_angle(9)));
}

TEST_CASE("A crank follows a whole turn of the table that a driving sublinkage moves") {
  Linkage linkage;
  const auto add_base = [&](Disposition disposition) {
    NewLink base;
    base.sublinkage = Sublinkage{disposition, {}};
    return linkage.add_link(base);
  };
  const LinkId housing = add_base(Disposition::driving);
  Joint slides{JointType::cartesian2};
  slides.mobility[0].value = 1;
  const LinkId table = add(linkage, "table", housing, slides);
  linkage.add_closure("first", add(linkage, "motor", housing, hinge(0)), table, hinge(1));
  linkage.add_closure("second", add(linkage, "crank", {}, hinge(0)), table, hinge(1));
  // This loop is solved last, and depends on nothing.
  const LinkId bed = add_base(Disposition::driven);
  linkage.add_closure("weld", add(linkage, "a", bed, slide()), add(linkage, "b", bed, slide()), {});
  set_all_values(linkage, solve(linkage, holding({{dof(linkage, "motor"), 2 * pi}})).values);
  CHECK(linkage[dof(linkage, "crank")].value == Approx(2 * pi));
}

TEST_CASE("A coupled joint's limits and targets act on its inputs") {
  Linkage linkage;
  for (const char* name : {"motor", "gear"}) add(linkage, name, {}, hinge(0, 1));
  const DofId motor = dof(linkage, "motor");
  const DofId gear = dof(linkage, "gear");
  REQUIRE(linkage.couple(gear, Expression(motor) * Expression(motor)));
  linkage[gear].target = 9;
  CHECK(solve(linkage).values[0] == Approx(3).epsilon(1e-10));
  linkage[gear].upper = 4;
  CHECK(solve(linkage).values[0] == Approx(2).epsilon(1e-10));
  CHECK(solve(linkage, holding({{gear, 0}})).values[1] == Approx(4).epsilon(1e-10));

  const Solution beyond = solve(linkage, holding({{motor, 5}}));
  CHECK(beyond.values[1] == 25);
  CHECK(beyond.unmet == std::vector{gear.joint});
  linkage[gear].lower = 4;
  CHECK(solve(linkage, holding({{motor, 5}})).converged);
}

TEST_CASE("An arm reaches random poses within its limits, the same in metres and millimetres") {
  const Linkage arm = make_arm();
  const Linkage large = make_arm(1000);
  const LinkId hand = arm.find_link("hand");
  ForwardKinematics kinematics(arm);
  Dice dice(7);
  for (int k = 0; k < 40; ++k) {
    CAPTURE(k);
    std::vector<double> values;
    for (const JointId id : arm.joints())
      values.push_back(dice.between(arm[id].mobility[0].lower, arm[id].mobility[0].upper));
    const Pose pose = kinematics.update(values)[hand];
    const Solution solution = solve(arm, reaching(hand, pose));
    CHECK(solution.reach[0].met);
    CHECK(within_limits(arm, solution.values));
    CHECK(distance(kinematics.update(solution.values)[hand], pose) < 1e-8);

    SolveRequest scaled = reaching(hand, pose);
    scaled.reach[0].position *= 1000;
    CHECK_THAT(solve(large, scaled).values, Catch::Matchers::Approx(solution.values).margin(1e-6));
  }
}

TEST_CASE("A target on a general closure is an inverse-kinematics goal") {
  Linkage arm = make_arm();
  const LinkId hand = arm.find_link("hand");
  ForwardKinematics kinematics(arm);
  const Pose pose = kinematics.update(std::vector{0.3, 0.5, -0.2, 1.0, 0.4, 0.6, 0.1})[hand];
  const JointId goal = arm.add_closure("goal", {}, hand, joint_at(JointType::general, Vector3d::Zero()));
  for (int k = 0; k < 6; ++k) arm[goal].mobility[k].target = to_components(pose)[k];
  const Solution solution = solve(arm);
  set_all_values(arm, solution.values);
  CHECK(solution.targets.at(0).met);
  CHECK(distance(world_poses(arm)[hand], pose) < 1e-9);
}

TEST_CASE("A posture that a closure misses causes no restart") {
  Linkage arm = planar_arm(0.5);
  const JointId goal = arm.add_closure("goal", {}, arm.find_link("tip"), Joint{JointType::general});
  arm[goal].mobility[0].target = 2.5;
  arm[goal].mobility[1].target = 0;
  arm[goal].mobility[5].posture = 3;
  const Solution solution = solve(arm);
  CHECK(solution.targets.at(0).met);
  CHECK(solution.iterations == solve(arm, {.restarts = 0}).iterations);
}

TEST_CASE("Restarts try the whole travel of a slide") {
  Linkage cam;
  for (const char* name : {"run", "rise"}) add(cam, name, {}, slide());
  const DofId run = dof(cam, "run");
  std::tie(cam[run].lower, cam[run].upper) = std::pair(0, 40);
  // The cam is flat for its first 10 m, where nothing tells of the ramp that leads to the aim.
  const Expression ramp = Expression::apply(Operator::max, {Expression(run) - 10, Expression(0.0)}).value();
  REQUIRE(cam.couple(dof(cam, "rise"), ramp));
  SolveRequest request{{}, {{cam.find_link("rise"), {0, 0, 5}, {}}}};
  CHECK(solve(cam, request).values[0] == Approx(15));
  request.restarts = 0;
  CHECK(!solve(cam, request).reach[0].met);
}

TEST_CASE("A posture takes only the freedom that a reach leaves") {
  Linkage arm = planar_arm(0.5);
  arm[dof(arm, "shoulder")].posture = GENERATE(0.2, -2.0);
  const Solution solution = solve(arm, tip_at(arm, {2.5, 0, 0}));
  CHECK(solution.reach[0].error.translation < 1e-9);
  // At the most, the outer two links are straight, and the triangle has the sides 1, 2 and 2.5.
  const double widest = std::acos((1 + 2.5 * 2.5 - 4) / 5);
  CHECK(solution.values[0] == Approx(std::max(arm[dof(arm, "shoulder")].posture, -widest)).margin(1e-4));
}

TEST_CASE("Postures converge under a reach while a joint rests on its limit") {
  Dice dice(9);
  for (int trial = 0; trial < 20; ++trial) {
    CAPTURE(trial);
    Linkage arm = make_arm();
    for (const JointId id : arm.joints()) {
      arm[id].mobility[0].value = dice.between(0.3, 1);
      arm[id].mobility[0].posture = dice.between(-1, 1);
    }
    Dof& elbow = arm[JointId{3}].mobility[0];
    elbow.lower = elbow.value - 0.1;
    elbow.posture = -2;
    const LinkId hand = arm.find_link("hand");
    const SolveRequest request{{}, {{hand, world_poses(arm)[hand].translation(), {}}}};
    const std::vector<double> once = solve(arm, request).values;
    set_all_values(arm, once);
    CHECK_THAT(solve(arm, request).values, Catch::Matchers::Approx(once).margin(1e-5));
  }
}

TEST_CASE("An arm stretches towards what it cannot reach, and bends from straight") {
  Linkage arm = planar_arm(0.5);
  const Solution missed = solve(arm, tip_at(arm, {0, 5, 0}));
  CHECK(missed.converged);
  CHECK(!missed.reach[0].met);
  CHECK(missed.reach[0].error.translation == Approx(2).epsilon(1e-9));
  CHECK(missed.values[0] == Approx(pi / 2).epsilon(1e-5));

  // A lower goal must not pull it back, and still gets the freedom that is left.
  arm[dof(arm, "elbow")].posture = 1;
  Joint& tip = arm[arm.find_joint("tip")];
  tip.mobility = JointType::revolute;
  tip.mobility[0].posture = 0.7;
  const Solution pulled = solve(arm, tip_at(arm, {0, 5, 0}));
  CHECK(pulled.reach[0].error.translation == Approx(2).epsilon(1e-5));
  CHECK(pulled.values[3] == Approx(0.7).epsilon(1e-5));

  SolveRequest inward = tip_at(arm, {2, 0, 0});
  inward.restarts = 0;
  CHECK(solve(planar_arm(0), inward).reach[0].met);
}

TEST_CASE("Random mechanisms with every kind of demand are solved, and the result holds when checked apart") {
  Dice dice(8);
  for (int trial = 0; trial < 150; ++trial) {
    CAPTURE(trial);
    // The demands are made from a pose that meets them all; the solver starts beside it.
    Linkage linkage = random_mechanism(dice);
    for (const JointId id : linkage.joints()) {
      linkage[id].soft_goal_priority = static_cast<int>(dice.between(0, 3));
      for (DofId each{id, 0}; each.index < linkage[id].mobility.size(); ++each.index) {
        Dof& item = linkage[each];
        if (dice.between(0, 1) < 0.1) item.lock = item.value;
        if (dice.between(0, 1) < 0.2) item.lower = item.value - dice.between(0, 0.2);
        if (dice.between(0, 1) < 0.2) item.upper = item.value + dice.between(0, 0.2);
        if (dice.between(0, 1) < 0.1) item.target = item.value + dice.between(-0.5, 0.5);
        if (dice.between(0, 1) < 0.2) item.posture = 0;
        item.value += dice.between(-0.02, 0.02);
      }
    }
    const Solution solution = solve(linkage, {{}, {}, 2});
    CHECK(solution.converged);
    set_all_values(linkage, solution.values);
    const Poses poses = world_poses(linkage);
    double worst = 0;
    for (const JointId id : linkage.joints()) {
      worst = std::max(worst, distance(poses[linkage.parent(id)] * child_to_parent(linkage[id]),
                                       poses[linkage.child(id)]));
      for (const Dof& item : linkage[id].mobility) {
        worst = std::max(
            {worst, item.lower - item.value, item.value - item.upper, std::abs(item.value - item.lock)});
      }
    }
    CHECK(worst < 1e-4);
  }
}

}  // namespace daekit::test
