#include "linkage/rotation.hpp"
#include "linkage/solver/mechanism.hpp"
#include "test/linkage/allocations.hpp"
#include "test/linkage/mechanisms.hpp"
#include "test/support/catch.hpp"

namespace daekit::test {
namespace {

Expression call(std::string_view name, std::vector<Expression> operands) {
  return Expression::apply(parse_operator(name).value(), std::move(operands)).value();
}

/// Every type of joint, plain and inverted, with a chain of two couplings.
Linkage chain_of_all_joints(Dice& dice) {
  Linkage linkage;
  LinkId link;
  for (int kind = 0; kind < 22; ++kind) link = add(linkage, "link", link, random_joint(dice, kind));
  const DofId follower{JointId{13}, 1};
  REQUIRE(linkage.couple({JointId{1}, 0}, call("sin", {Expression(follower)})));
  REQUIRE(linkage.couple(follower, Expression(DofId{JointId{0}, 0}) * Expression(DofId{JointId{3}, 2})));
  settle(linkage);
  return linkage;
}

}  // namespace

TEST_CASE("Each joint type obeys the joint equation, and fit_mobility solves it") {
  Dice dice(1);
  for (int kind = 0; kind < 22; ++kind) {
    CAPTURE(kind);
    const Joint joint = random_joint(dice, kind);
    const Vector6d q = joint.mobility.six_values();
    const Pose middle = at(q.head<3>()) * Eigen::AngleAxisd(q.tail<3>().norm(), q.tail<3>().normalized());
    const Pose expected =
        joint.mobility_to_parent * (joint.inverted ? middle.inverse() : middle) * joint.child_to_mobility;
    CHECK(distance(child_to_parent(joint), expected) < 1e-13);
    const MobilityFit fit = fit_mobility(joint, expected);
    CHECK((fit.values - q).norm() + fit.error.translation + fit.error.rotation < 1e-13);
    CHECK(parse_joint_type(to_string(joint.mobility.type())) == joint.mobility.type());
  }
}

TEST_CASE("The Jacobian of a rotation vector matches finite differences, however small the angle") {
  const Vector3d e = GENERATE(0.0, 9e-5, 2e-4, 2.0) * Vector3d(2, -3, 6) / 7;
  for (int k = 0; k < 3; ++k) {
    const Vector3d step = 1e-6 * Vector3d::Unit(k);
    const Eigen::AngleAxisd turn(linkage::exp_rotation(e + step) *
                                 linkage::exp_rotation(e - step).transpose());
    CHECK((linkage::exp_jacobian(e).col(k) - turn.angle() * turn.axis() / 2e-6).norm() < 1e-8);
  }
}

TEST_CASE("A fitted angle is the equivalent within the limits that is nearest zero") {
  const std::vector<std::array<double, 4>> cases{{4, unset, unset, 4 - 2 * pi},
                                                 {-pi, unset, unset, pi},
                                                 {4, 0, 5, 4},
                                                 {1, 2, 20, 1 + 2 * pi},
                                                 {1, -20, -6, 1 - 4 * pi},
                                                 {1, 2, 3, 1},
                                                 {pi, -pi, 0, -pi},
                                                 {4 + 1e-6, 0, 4, 4 + 1e-6}};
  for (const std::array<double, 4>& row : cases) {
    Joint joint = hinge(0, row[0]);
    joint.mobility[0].lower = row[1];
    joint.mobility[0].upper = row[2];
    CAPTURE(row);
    CHECK(fit_mobility(joint, child_to_parent(joint)).values[5] == Approx(row[3]).margin(1e-12));
  }
}

TEST_CASE("Settling refits closures, keeps their whole turns, and reports undefined formulas") {
  Linkage linkage;
  const LinkId wheel = add(linkage, "wheel", {}, hinge(0, 1));
  const JointId gauge = linkage.add_closure("gauge", {}, wheel, hinge(0.25, 1 + 4 * pi));
  add(linkage, "needle", {}, hinge(0));
  REQUIRE(linkage.couple(dof(linkage, "needle"), call("arccos", {Expression(dof(linkage, "wheel"))})));
  CHECK(settle(linkage).empty());
  CHECK(linkage[gauge].mobility[0].value == Approx(1 + 4 * pi));
  CHECK(joint_error(linkage, world_poses(linkage), gauge).translation == Approx(0.25));

  CHECK(set_values(linkage, std::vector<Setting>{{dof(linkage, "wheel"), 2}}) ==
        std::vector{dof(linkage, "needle")});
  CHECK(linkage[gauge].mobility[0].value == Approx(2));
}

TEST_CASE("Operators have the right values, and derivatives that match finite differences") {
  const DofId first{JointId{0}, 0};
  const DofId second = GENERATE(DofId{JointId{1}, 0}, DofId{JointId{0}, 1});
  const Expression x(first);
  const Expression y(second);
  const double a = 0.3;
  const double b = 1.7;
  // clang-format off
  const std::vector<std::pair<Expression, double>> cases{
      {call("plus", {x, y, 1}), 3}, {call("times", {x, y, 2}), 1.02}, {call("minus", {x}), -a}, {x - y, a - b},
      {x / y, a / b}, {call("min", {y, x, 1}), a}, {call("max", {x, y}), b}, {call("power", {x, y}), std::pow(a, b)},
      {call("power", {x - 1, 2}), 0.49}, {call("rem", {y, x}), 0.2}, {call("quotient", {y, x}), 5},
      {call("root", {y}), std::sqrt(b)}, {call("root", {x - y, 3}), std::cbrt(a - b)},
      {call("root", {x, y}), std::pow(a, 1 / b)}, {call("log", {y}), std::log10(b)},
      {call("log", {x, y}), std::log(a) / std::log(b)}, {call("atan2", {x, y}), std::atan2(a, b)},
      {call("abs", {x - y}), 1.4}, {call("floor", {y}), 1}, {call("ceiling", {y}), 2}, {call("exp", {x}), std::exp(a)},
      {call("ln", {x}), std::log(a)}, {call("sin", {x}), std::sin(a)}, {call("cos", {x}), std::cos(a)},
      {call("tan", {x}), std::tan(a)}, {call("sec", {x}), 1 / std::cos(a)}, {call("csc", {x}), 1 / std::sin(a)},
      {call("cot", {x}), 1 / std::tan(a)}, {call("arcsin", {x}), std::asin(a)}, {call("arccos", {x}), std::acos(a)},
      {call("arctan", {x}), std::atan(a)}, {call("sinh", {x}), std::sinh(a)}, {call("cosh", {x}), std::cosh(a)},
      {call("tanh", {x}), std::tanh(a)}, {call("arcsinh", {x}), std::asinh(a)}, {call("arccosh", {y}), std::acosh(b)},
      {call("arctanh", {x}), std::atanh(a)}, {call("lt", {x, 1, y}) * y, b}, {call("leq", {x, y, 1}), 0},
      {call("gt", {y, x}), 1}, {call("geq", {x, y}), 0}, {call("eq", {x, x, x}), 1}, {call("neq", {x, x}), 0},
      {call("and", {x, y, 0}), 0}, {call("or", {0, x}), 1}, {call("xor", {x, y, 1}), 1}, {call("not", {x}), 0},
      {call("piecewise", {call("ln", {x - y}), 0, x * x, 1, y}), 0.09}, {call("piecewise", {x, 0, y}), b}};
  // clang-format on
  const auto values = [&](double da, double db) {
    return [=](DofId id) { return id == first ? a + da : b + db; };
  };
  for (const auto& row : cases) {
    const Expression& f = row.first;
    INFO(to_string(f, [&](DofId id) { return id == first ? "x" : "y"; }));
    CHECK(f.evaluate(values(0, 0)) == Approx(row.second).margin(1e-14));
    CHECK(f.derivative(values(0, 0), first) ==
          Approx((f.evaluate(values(1e-6, 0)) - f.evaluate(values(-1e-6, 0))) / 2e-6).margin(1e-7));
    CHECK(f.derivative(values(0, 0), second) ==
          Approx((f.evaluate(values(0, 1e-6)) - f.evaluate(values(0, -1e-6))) / 2e-6).margin(1e-7));
  }
}

TEST_CASE("Expressions print with the brackets that they need, and are bounded") {
  const Expression x(DofId{JointId{0}, 0});
  const auto text = [](const Expression& f) { return to_string(f, [](DofId) { return "x"; }); };
  CHECK(text(0.5 * (x + 1) - (x - call("atan2", {x, 2}))) == "0.5 * (x + 1) - (x - atan2(x, 2))");
  CHECK(text(call("power", {-2, x / (x * x)})) == "(-2) ^ (x / (x * x))");

  const LinearForm form = linear_form((x * 3 + 1) / 2 - x).value();
  CHECK(std::pair(form.multiplier, form.offset) == std::pair(0.5, 0.5));
  CHECK(!linear_form(x * x));
  CHECK(!linear_form(call("sin", {x})));
  CHECK(!Expression::apply(Operator::divide, {x}));

  Expression deep = x;
  for (std::size_t k = 1; k < Expression::max_depth; ++k) deep = deep + 1;
  CHECK_THROWS_AS(deep + 1, std::length_error);
  Expression wide = x;
  while (2 * wide.size() < Expression::max_size) wide = wide + wide;
  CHECK(!Expression::apply(Operator::plus, {wide, wide}));
}

TEST_CASE("Couplings are ordered, and refuse a cycle") {
  Linkage linkage;
  for (const char* name : {"a", "b", "c"}) add(linkage, name, {}, hinge(0));
  const DofId a = dof(linkage, "a");
  const DofId b = dof(linkage, "b");
  const DofId c = dof(linkage, "c");
  CHECK(!linkage.couple(a, Expression(a)));
  CHECK(linkage.couple(a, Expression(b)));
  CHECK(linkage.couple(b, Expression(c)));
  CHECK(!linkage.couple(c, Expression(a) + 1));
  CHECK(linkage.coupled_dofs() == std::vector{b, a});
  linkage.uncouple(b);
  CHECK(linkage.couple(c, Expression(a) + 1));
}

TEST_CASE("The Jacobian of every joint type, inverted and coupled too, matches finite differences") {
  Dice dice(2);
  const Linkage linkage = chain_of_all_joints(dice);
  const LinkId tip{21};
  const std::vector<double> values = all_values(linkage);
  ForwardKinematics kinematics(linkage);
  CHECK(distance(kinematics.update(values)[tip], world_poses(linkage)[tip]) < 1e-12);
  const Eigen::Matrix<double, 6, Eigen::Dynamic> jacobian = kinematics.jacobian(tip);
  for (int k = 0; k < jacobian.cols(); ++k) {
    const auto moved = [&](double change) {
      std::vector<double> changed = values;
      changed[k] += change;
      return kinematics.update(changed)[tip];
    };
    Vector6d difference = to_components(moved(1e-6) * moved(-1e-6).inverse());
    difference.head<3>() = moved(1e-6).translation() - moved(-1e-6).translation();
    CAPTURE(k);
    CHECK((difference / 2e-6 - jacobian.col(k)).norm() < 1e-7);
  }
  CHECK_THROWS_AS(kinematics.update({}), std::invalid_argument);
}

TEST_CASE("Forward kinematics allocates nothing") {
  Dice dice(2);
  const Linkage linkage = chain_of_all_joints(dice);
  const std::vector<double> values = all_values(linkage);
  const std::size_t at_first = allocations();
  ForwardKinematics kinematics(linkage);
  const std::size_t when_built = allocations();
  kinematics.update(values);
  const std::size_t when_updated = allocations();
  CHECK(when_built > at_first);
  CHECK(when_updated == when_built);
}

TEST_CASE("The solver's linear model of every closure type predicts the gaps to second order") {
  Dice dice(3);
  for (int kind = 0; kind < 22; ++kind) {
    CAPTURE(kind);
    Linkage linkage = chain_of_all_joints(dice);
    add_shut_closure(linkage, {}, LinkId{15}, random_joint(dice, kind));
    add_shut_closure(linkage, LinkId{21}, LinkId{7}, random_joint(dice, kind));
    const linkage::Partition parts = linkage::partition(linkage, {}, linkage::Staging::all_at_once);
    REQUIRE(parts.pieces.size() == 1);
    linkage::Mechanism mechanism(linkage, parts.pieces[0], parts.stages);
    const std::vector<linkage::Variable>& variables = mechanism.variables();
    linkage::Configuration pose{{}, std::vector<linkage::Bounds>(variables.size()), {}};
    for (const linkage::Variable& variable : variables) pose.values.push_back(linkage[variable.dof].value);
    // Holding every variable stops the evaluation from fitting any.
    const auto misfit = [&] {
      pose.held.assign(variables.size(), 1);
      return mechanism.evaluate(pose).norm;
    };
    REQUIRE(misfit() < 1e-12);

    for (double& value : pose.values) value += dice.between(-1e-6, 1e-6);
    CHECK(misfit() > 1e-6);
    pose.held.assign(variables.size(), 0);
    mechanism.linearise(pose, true);
    std::vector<linkage::SparseSystem::Pull> pulls(mechanism.unknowns());
    for (const linkage::Variable& variable : variables)
      pulls[variable.unknown] = {1e-12, dice.between(-1e-6, 1e-6)};
    std::vector<double> step(pulls.size());
    mechanism.system().solve(pulls, step);
    for (std::size_t k = 0; k < variables.size(); ++k)
      pose.values[k] += step[variables[k].unknown] * variables[k].unit;
    CHECK(misfit() < 1e-9);
  }
}

}  // namespace daekit::test
