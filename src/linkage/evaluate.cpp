// The value and the derivative of an Expression, found together.
#include <cmath>
#include <daekit/linkage/expression.hpp>

namespace daekit {
namespace {

/// A value and its derivative.
struct Dual {
  double value = 0;
  double slope = 0;
};

/// The chain rule. An operand that stands still adds nothing, even where `partial` is not finite.
double chained(double partial, const Dual& operand) {
  return operand.slope == 0 ? 0 : partial * operand.slope;
}

Dual apply_unary(Operator op, const Dual& operand) {
  const double x = operand.value;
  const auto with = [&](double value, double partial) { return Dual{value, chained(partial, operand)}; };
  // clang-format off
  switch (op) {
    case Operator::minus: return with(-x, -1);
    case Operator::root: return with(std::sqrt(x), 0.5 / std::sqrt(x));
    case Operator::log: return with(std::log10(x), 1 / (x * std::log(10.0)));
    case Operator::abs: return with(std::abs(x), x < 0 ? -1 : 1);
    case Operator::floor: return {std::floor(x)};
    case Operator::ceiling: return {std::ceil(x)};
    case Operator::exp: return with(std::exp(x), std::exp(x));
    case Operator::ln: return with(std::log(x), 1 / x);
    case Operator::sin: return with(std::sin(x), std::cos(x));
    case Operator::cos: return with(std::cos(x), -std::sin(x));
    case Operator::tan: return with(std::tan(x), 1 + std::tan(x) * std::tan(x));
    case Operator::sec: return with(1 / std::cos(x), std::tan(x) / std::cos(x));
    case Operator::csc: return with(1 / std::sin(x), -1 / (std::tan(x) * std::sin(x)));
    case Operator::cot: return with(1 / std::tan(x), -1 / (std::sin(x) * std::sin(x)));
    case Operator::arcsin: return with(std::asin(x), 1 / std::sqrt(1 - x * x));
    case Operator::arccos: return with(std::acos(x), -1 / std::sqrt(1 - x * x));
    case Operator::arctan: return with(std::atan(x), 1 / (1 + x * x));
    case Operator::sinh: return with(std::sinh(x), std::cosh(x));
    case Operator::cosh: return with(std::cosh(x), std::sinh(x));
    case Operator::tanh: return with(std::tanh(x), 1 - std::tanh(x) * std::tanh(x));
    case Operator::arcsinh: return with(std::asinh(x), 1 / std::sqrt(x * x + 1));
    case Operator::arccosh: return with(std::acosh(x), 1 / std::sqrt(x * x - 1));
    case Operator::arctanh: return with(std::atanh(x), 1 / (1 - x * x));
    case Operator::logical_not: return {x == 0 ? 1.0 : 0.0};
    case Operator::logical_and: case Operator::logical_or: case Operator::logical_xor:
      return {x != 0 ? 1.0 : 0.0};
    default: return operand;
  }
  // clang-format on
}

Dual apply_binary(Operator op, const Dual& left, const Dual& right) {
  const double x = left.value;
  const double y = right.value;
  const auto with = [&](double value, double by_x, double by_y) {
    return Dual{value, chained(by_x, left) + chained(by_y, right)};
  };
  const auto truth = [](bool holds) { return Dual{holds ? 1.0 : 0.0}; };
  // clang-format off
  switch (op) {
    case Operator::plus: return with(x + y, 1, 1);
    case Operator::minus: return with(x - y, 1, -1);
    case Operator::times: return with(x * y, y, x);
    case Operator::divide: return with(x / y, 1 / y, -x / (y * y));
    case Operator::min: return x <= y || !is_set(x) ? left : right;
    case Operator::max: return x >= y || !is_set(x) ? left : right;
    case Operator::rem: return with(std::fmod(x, y), 1, -std::trunc(x / y));
    case Operator::quotient: return {std::trunc(x / y)};
    case Operator::atan2: return with(std::atan2(x, y), y / (x * x + y * y), -x / (x * x + y * y));
    case Operator::eq: return truth(x == y);
    case Operator::neq: return truth(x != y);
    case Operator::lt: return truth(x < y);
    case Operator::leq: return truth(x <= y);
    case Operator::gt: return truth(x > y);
    case Operator::geq: return truth(x >= y);
    case Operator::logical_and: return truth(x != 0 && y != 0);
    case Operator::logical_or: return truth(x != 0 || y != 0);
    case Operator::logical_xor: return truth((x != 0) != (y != 0));
    default: break;
  }
  // clang-format on
  if (op == Operator::log) {
    const double value = std::log(x) / std::log(y);
    return with(value, 1 / (x * std::log(y)), -value / (y * std::log(y)));
  }
  if (op == Operator::root) {
    const bool odd = std::abs(std::fmod(y, 2)) == 1;
    const double value = odd ? std::copysign(std::pow(std::abs(x), 1 / y), x) : std::pow(x, 1 / y);
    return with(value, value / (x * y), -value * std::log(std::abs(x)) / (y * y));
  }
  const double value = std::pow(x, y);
  if (left.slope == 0 && right.slope == 0) return {value};
  return with(value, y == 0 ? 0 : y * std::pow(x, y - 1), value * std::log(x));
}

Dual evaluate_dual(const Expression& expression, const Expression::Values& values, DofId varied) {
  const Operator op = expression.op();
  if (op == Operator::constant) return {expression.constant()};
  if (op == Operator::dof) return {values(expression.dof()), expression.dof() == varied ? 1.0 : 0.0};

  const std::span<const Expression> operands = expression.operands();
  const auto operand = [&](std::size_t k) { return evaluate_dual(operands[k], values, varied); };
  if (op == Operator::piecewise) {
    for (std::size_t k = 0; k < operands.size(); k += 2) {
      if (k + 1 == operands.size() || operand(k + 1).value != 0) return operand(k);
    }
    return {unset, unset};
  }

  Dual result = operand(0);
  if (operands.size() == 1) return apply_unary(op, result);
  const bool compares = op >= Operator::eq && op <= Operator::geq;
  for (std::size_t k = 1; k < operands.size(); ++k) {
    const Dual next = operand(k);
    const Dual combined = apply_binary(op, result, next);
    if (compares && combined.value == 0) return combined;
    result = compares ? next : combined;
  }
  return compares ? Dual{1} : result;
}

}  // namespace

double Expression::evaluate(const Values& values) const { return evaluate_dual(*this, values, {}).value; }

double Expression::derivative(const Values& values, DofId with_respect_to) const {
  return evaluate_dual(*this, values, with_respect_to).slope;
}

}  // namespace daekit
