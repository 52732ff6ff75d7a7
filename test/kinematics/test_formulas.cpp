#include <cmath>
#include <numbers>

#include "test/kinematics/robots.hpp"

using test::RobotFile;

namespace {

std::string symbol(const std::string& name) {
  return R"(<csymbol encoding="COLLADA">)" + name + "</csymbol>";
}
std::string number(const std::string& text) { return "<cn>" + text + "</cn>"; }
std::string applied(const std::string& op, const std::string& operands) {
  return "<apply><" + op + "/>" + operands + "</apply>";
}
std::string call(const std::string& id, const std::string& arguments) {
  return R"(<apply><csymbol encoding="text/xml">)" + id + "</csymbol>" + arguments + "</apply>";
}

std::string formula(const std::string& id, const std::string& target, const std::string& math,
                    const std::string& parameters = "") {
  return fmt::format(R"(<formula id="{}">{}<target>{}</target><technique_common>
      <math xmlns="http://www.w3.org/1998/Math/MathML">{}</math></technique_common></formula>)",
                     id, parameters, target.empty() ? "<float>0</float>" : "<param>" + target + "</param>",
                     math);
}

std::string function(const std::string& id, const std::string& math) {
  return formula(
      id, "", math,
      R"(<newparam sid="x"><float>0</float></newparam><newparam sid="y"><float>3</float></newparam>)");
}

/// A robot whose joint b follows `math`.
RobotFile following(const std::string& math, const std::string& functions = "") {
  return {.formulas = formula("follow", "m/b", math, R"(<newparam sid="gain"><float>4</float></newparam>)"),
          .libraries = "<library_formulas>" + function("less", applied("minus", symbol("x") + symbol("y"))) +
                       functions + "</library_formulas>"};
}

double b_when_a_is_half(const RobotFile& file) {
  daekit::Linkage robot = file.load();
  test::set(robot, "a", 0.5);
  return test::dof(robot, "b").value;
}

}  // namespace

TEST_CASE("formulas are evaluated as MathML says") {
  const std::string a = symbol("m/a");
  const std::vector<std::pair<std::string, double>> cases{
      {symbol("m/a/axis"), 0.5},
      {applied("plus", a + a + "<pi/>"), 1 + std::numbers::pi},
      {applied("minus", a), -0.5},
      {applied("times", "<ci> gain </ci>" + a), 2},
      {applied("root", a), std::sqrt(0.5)},
      {applied("root", "<degree>" + number("3") + "</degree>" + a), std::cbrt(0.5)},
      {applied("root", number("3") + a), std::cbrt(0.5)},
      {applied("log", "<logbase>" + number("2") + "</logbase>" + number("8")), 3},
      {applied("arccot", applied("plus", a + number("1"))), std::atan(1 / 1.5)},
      {applied("sech", a), 1 / std::cosh(0.5)},
      {applied("times", applied("and", applied("lt", a + number("1")) + "<true/>") + number("7")), 7},
      {R"(<cn type="e-notation">1.5<sep/>2</cn>)", 150},
      {R"(<cn type="rational">1<sep/>8</cn>)", 0.125},
      {"<piecewise><otherwise>" + number("9") + "</otherwise><piece>" + number("2") +
           applied("gt", a + number("0")) + "</piece></piecewise>",
       2},
      {R"(<q:apply xmlns:q="http://www.w3.org/1998/Math/MathML"><q:abs/><q:cn>-6</q:cn></q:apply>)", 6},
      {call("less", number("2") + call("less", a + number("1"))), 2.5},
      {call("less", a), -2.5},
      {call("atan2", a + number("-1")), std::atan2(0.5, -1)},
  };
  for (const auto& [math, value] : cases) {
    INFO(math);
    CHECK(b_when_a_is_half(following(math)) == Approx(value));
  }
}

TEST_CASE("instance_formula sets the target and the inputs of a library formula") {
  const std::string parameters =
      R"(<newparam sid="in"><float>0</float></newparam><newparam sid="out"><float>0</float></newparam>)";
  CHECK(b_when_a_is_half(
            {.formulas = R"(<instance_formula url="#twice"><setparam ref="in"><SIDREF>m/a</SIDREF></setparam>
                                         <setparam ref="out"><SIDREF>m/b</SIDREF></setparam></instance_formula>)",
             .libraries = "<library_formulas>" +
                          formula("twice", "out", applied("plus", symbol("in") + symbol("in")), parameters) +
                          "</library_formulas>"}) == 1);
}

TEST_CASE("a joint without an attachment can drive a formula") {
  RobotFile file = following(symbol("m/lever"));
  file.joints += test::joint("lever");
  daekit::Linkage robot = file.load();
  test::set(robot, "lever", 2);
  CHECK(test::dof(robot, "b").value == 2);
}

TEST_CASE("a faulty formula is an error that names it, or leaves its joint free") {
  std::string doubling = function("f0", symbol("x"));
  for (int k = 1; k <= 40; ++k) {
    const std::string inner = call("f" + std::to_string(k - 1), symbol("x"));
    doubling += function("f" + std::to_string(k), call("f0", inner + inner));
  }
  const std::vector<std::pair<RobotFile, std::string>> cases{
      {following(applied("curl", number("1"))), "unknown-operator"},
      {following(call("absent", number("1"))), "unknown-operator"},
      {following(applied("divide", number("1"))), "invalid-formula"},
      {following(number("one")), "invalid-formula"},
      {following(""), "invalid-formula"},
      {following(call("less", number("1") + number("2") + number("3"))), "invalid-formula"},
      {following(symbol("m/absent")), "unresolved-parameter"},
      {following(symbol("m/b")), "formula-cycle"},
      {following(call("f", ""), function("f", call("f", ""))), "formula-cycle"},
      {following(call("f40", number("1")), doubling), "formula-too-large"},
  };
  for (const auto& [file, code] : cases) {
    const daekit::Diagnostics found = file.try_load().diagnostics();
    INFO(file.formulas << test::listing(found));
    CHECK(test::errors(found) == test::Codes{code});
    CHECK_THAT(test::listing(found), Catch::Contains("the formula 'follow'"));
    CHECK(file.load({.keep_going = true}).coupled_dofs().empty());
  }
}
