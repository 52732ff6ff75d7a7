// The formulas by which one joint follows others.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/basics.hpp>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace daekit {

/// Named as in MathML, apart from the logical ones. Truth values are 1 and 0; any other number counts as
/// true.
enum class Operator : std::uint8_t {
  // clang-format off
  constant, dof,                                  // leaves
  plus, times, min, max,                          // one operand or more
  minus,                                          // (x) or (x, y)
  divide, power, rem, quotient,                   // (x, y)
  root, log,                                      // (x) for degree 2 and base 10, or (x, degree or base)
  atan2,                                          // (y, x)
  abs, floor, ceiling, exp, ln,                   // (x), as are the next two lines
  sin, cos, tan, sec, csc, cot, arcsin, arccos, arctan,
  sinh, cosh, tanh, arcsinh, arccosh, arctanh,
  eq, neq, lt, leq, gt, geq,                      // two or more, chained; neq takes two
  logical_and, logical_or, logical_xor,           // one or more
  logical_not,                                    // (x)
  piecewise,                                      // (value, condition)... [otherwise]; NaN if nothing applies
  // clang-format on
};

/// The MathML name: "plus", "and", ...
[[nodiscard]] DAEKIT_API std::string_view to_string(Operator op);
/// The inverse of `to_string`. Returns `nullopt` for a leaf's name, and for one that no operator has.
///
///     const std::optional<Operator> op = parse_operator("and");  // Operator::logical_and
[[nodiscard]] DAEKIT_API std::optional<Operator> parse_operator(std::string_view name);
/// Whether the operator takes this many operands.
///
///     const bool can_negate = accepts_operands(Operator::minus, 1);
[[nodiscard]] DAEKIT_API bool accepts_operands(Operator op, std::size_t count);

/// An immutable tree over constants and joint values. Copies share their nodes.
///
///     const Expression hip(DofId{linkage.find_joint("hip")});
///     if (const auto sine = Expression::apply(Operator::sin, {hip}))
///       std::cout << sine->evaluate([&](DofId dof) { return linkage[dof].value; });
class DAEKIT_API Expression {
 public:
  static constexpr std::size_t max_depth = 128;
  static constexpr std::size_t max_size = 100'000;  ///< Nodes, counting a shared one each time it is used.

  Expression(double constant = 0);
  explicit Expression(DofId dof);
  /// Returns `nullopt` if `op` does not accept that many operands, or if the result would pass `max_depth` or
  /// `max_size`.
  [[nodiscard]] static std::optional<Expression> apply(Operator op, std::vector<Expression> operands);

  [[nodiscard]] Operator op() const;
  [[nodiscard]] double constant() const;  ///< Of a `constant` leaf.
  [[nodiscard]] DofId dof() const;        ///< Of a `dof` leaf.
  [[nodiscard]] std::span<const Expression> operands() const;
  [[nodiscard]] std::size_t size() const;
  /// The DoF that it reads, sorted, each once.
  [[nodiscard]] std::vector<DofId> inputs() const;

  using Values = std::function<double(DofId)>;
  /// Not finite outside an operator's domain.
  [[nodiscard]] double evaluate(const Values& values) const;
  [[nodiscard]] double derivative(const Values& values, DofId with_respect_to) const;

 private:
  struct Node;
  std::shared_ptr<const Node> node_;
};

/// The four operators throw std::length_error if the result would pass `Expression::max_depth` or
/// `Expression::max_size`.
///
///     const Expression hip(DofId{linkage.find_joint("hip")});
///     const bool is_coupled = linkage.couple({linkage.find_joint("knee")}, (0.5 * hip + 0.1) / 2 - hip);
[[nodiscard]] DAEKIT_API Expression operator+(const Expression& left, const Expression& right);
[[nodiscard]] DAEKIT_API Expression operator-(const Expression& left, const Expression& right);
[[nodiscard]] DAEKIT_API Expression operator*(const Expression& left, const Expression& right);
[[nodiscard]] DAEKIT_API Expression operator/(const Expression& left, const Expression& right);

/// `multiplier * input + offset`
struct LinearForm {
  DofId input;
  double multiplier = 1;
  double offset = 0;
};

/// The linear form of an expression that has one input and only adds it and scales it by constants. Returns
/// `nullopt` for any other expression, and if a coefficient is not finite.
///
///     if (const Expression* formula = linkage.coupling({linkage.find_joint("knee")}))
///       if (const auto form = linear_form(*formula)) std::cout << form->multiplier << '\n';
[[nodiscard]] DAEKIT_API std::optional<LinearForm> linear_form(const Expression& expression);

/// Infix text for people, such as `0.5 * knee + sin(hip)`.
///
///     if (const Expression* formula = linkage.coupling({linkage.find_joint("knee")}))
///       std::cout << to_string(*formula, [&](DofId dof) { return linkage.name(dof.joint); });
[[nodiscard]] DAEKIT_API std::string to_string(const Expression& expression,
                                               const std::function<std::string(DofId)>& name_of);

}  // namespace daekit
