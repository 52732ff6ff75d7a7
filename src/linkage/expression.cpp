#include <algorithm>
#include <array>
#include <charconv>
#include <daekit/linkage/expression.hpp>
#include <stdexcept>

namespace daekit {

struct Expression::Node {
  Operator op = Operator::constant;
  double constant = 0;
  DofId dof;
  std::vector<Expression> operands;
  std::size_t depth = 1;
  std::size_t size = 1;
};

namespace {

constexpr std::array<std::string_view, 45> operator_names{
    "constant", "dof",      "plus", "times", "min",     "max",     "minus",   "divide",  "power",
    "rem",      "quotient", "root", "log",   "atan2",   "abs",     "floor",   "ceiling", "exp",
    "ln",       "sin",      "cos",  "tan",   "sec",     "csc",     "cot",     "arcsin",  "arccos",
    "arctan",   "sinh",     "cosh", "tanh",  "arcsinh", "arccosh", "arctanh", "eq",      "neq",
    "lt",       "leq",      "gt",   "geq",   "and",     "or",      "xor",     "not",     "piecewise"};
static_assert(operator_names.size() == static_cast<std::size_t>(Operator::piecewise) + 1);

Expression binary_expression(Operator op, const Expression& left, const Expression& right) {
  std::optional<Expression> result = Expression::apply(op, {left, right});
  if (!result) throw std::length_error("daekit: the expression is too deep or too large");
  return *std::move(result);
}

bool reads_dof(const Expression& expression) {
  return expression.op() == Operator::dof ||
         std::any_of(expression.operands().begin(), expression.operands().end(), reads_dof);
}

bool is_linear(const Expression& expression) {
  const std::span<const Expression> operands = expression.operands();
  switch (expression.op()) {
    case Operator::dof:
      return true;
    case Operator::times:
      return std::count_if(operands.begin(), operands.end(), reads_dof) <= 1 &&
             std::all_of(operands.begin(), operands.end(), is_linear);
    case Operator::divide:
      return !reads_dof(operands[1]) && is_linear(operands[0]);
    case Operator::plus:
    case Operator::minus:
      return std::all_of(operands.begin(), operands.end(), is_linear);
    default:
      return !reads_dof(expression);
  }
}

struct Infix {
  std::string_view symbol;  ///< Empty for a leaf or a call.
  int precedence = 5;
};

Infix infix_of(const Expression& expression) {
  using enum Operator;
  // clang-format off
  switch (expression.op()) {
    case eq: return {" == ", 1};
    case neq: return {" != ", 1};
    case lt: return {" < ", 1};
    case leq: return {" <= ", 1};
    case gt: return {" > ", 1};
    case geq: return {" >= ", 1};
    case plus: return {" + ", 2};
    case minus: return {" - ", expression.operands().size() == 1 ? 3 : 2};
    case times: return {" * ", 3};
    case divide: return {" / ", 3};
    case power: return {" ^ ", 4};
    case constant: return {"", expression.constant() < 0 ? 3 : 5};
    default: return {};
  }
  // clang-format on
}

/// Appends the expression, in brackets if it binds less tightly than `precedence`.
void append_expression(std::string& text, const Expression& expression, int precedence,
                       const std::function<std::string(DofId)>& name_of) {
  const Operator op = expression.op();
  const std::span<const Expression> operands = expression.operands();
  const Infix infix = infix_of(expression);
  if (infix.precedence < precedence) text += '(';
  if (op == Operator::constant) {
    std::array<char, 32> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), &digits.back(), expression.constant()).ptr);
  } else if (op == Operator::dof) {
    text += name_of(expression.dof());
  } else if (op == Operator::minus && operands.size() == 1) {
    append_expression(text += '-', operands[0], infix.precedence + 1, name_of);
  } else if (infix.symbol.empty()) {
    text += to_string(op);
    for (std::size_t k = 0; k < operands.size(); ++k) {
      append_expression(text += k == 0 ? "(" : ", ", operands[k], 0, name_of);
    }
    text += ')';
  } else {
    const bool groups_left = infix.precedence == 2 || infix.precedence == 3;
    append_expression(text, operands[0], infix.precedence + (groups_left ? 0 : 1), name_of);
    for (const Expression& operand : operands.subspan(1)) {
      append_expression(text += infix.symbol, operand, infix.precedence + 1, name_of);
    }
  }
  if (infix.precedence < precedence) text += ')';
}

}  // namespace

std::string_view to_string(Operator op) { return operator_names.at(static_cast<std::size_t>(op)); }

std::optional<Operator> parse_operator(std::string_view name) {
  for (auto k = static_cast<std::size_t>(Operator::plus); k < operator_names.size(); ++k) {
    if (operator_names[k] == name) return static_cast<Operator>(k);
  }
  return std::nullopt;
}

bool accepts_operands(Operator op, std::size_t count) {
  using enum Operator;
  // clang-format off
  switch (op) {
    case constant: case dof:
      return false;
    case plus: case times: case min: case max:
    case logical_and: case logical_or: case logical_xor: case piecewise:
      return count >= 1;
    case minus: case root: case log:
      return count == 1 || count == 2;
    case divide: case power: case rem: case quotient: case atan2: case neq:
      return count == 2;
    case eq: case lt: case leq: case gt: case geq:
      return count >= 2;
    default:
      return count == 1;
  }
  // clang-format on
}

Expression::Expression(double constant)
    : node_(std::make_shared<const Node>(Node{Operator::constant, constant, {}, {}})) {}

Expression::Expression(DofId dof) : node_(std::make_shared<const Node>(Node{Operator::dof, 0, dof, {}})) {}

std::optional<Expression> Expression::apply(Operator op, std::vector<Expression> operands) {
  if (!accepts_operands(op, operands.size())) return std::nullopt;
  Node node{op, 0, {}, std::move(operands)};
  for (const Expression& operand : node.operands) {
    node.depth = std::max(node.depth, operand.node_->depth + 1);
    node.size += operand.node_->size;
  }
  if (node.depth > max_depth || node.size > max_size) return std::nullopt;
  Expression result = node.operands.front();
  result.node_ = std::make_shared<const Node>(std::move(node));
  return result;
}

Operator Expression::op() const { return node_->op; }
double Expression::constant() const { return node_->constant; }
DofId Expression::dof() const { return node_->dof; }
std::span<const Expression> Expression::operands() const { return node_->operands; }
std::size_t Expression::size() const { return node_->size; }

std::vector<DofId> Expression::inputs() const {
  std::vector<DofId> found;
  std::vector<const Node*> pending{node_.get()};
  while (!pending.empty()) {
    const Node& node = *pending.back();
    pending.pop_back();
    if (node.op == Operator::dof) found.push_back(node.dof);
    for (const Expression& operand : node.operands) pending.push_back(operand.node_.get());
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

Expression operator+(const Expression& left, const Expression& right) {
  return binary_expression(Operator::plus, left, right);
}

Expression operator-(const Expression& left, const Expression& right) {
  return binary_expression(Operator::minus, left, right);
}

Expression operator*(const Expression& left, const Expression& right) {
  return binary_expression(Operator::times, left, right);
}

Expression operator/(const Expression& left, const Expression& right) {
  return binary_expression(Operator::divide, left, right);
}

std::optional<LinearForm> linear_form(const Expression& expression) {
  const std::vector<DofId> inputs = expression.inputs();
  if (inputs.size() != 1 || !is_linear(expression)) return std::nullopt;
  const Expression::Values zero = [](DofId) { return 0.0; };
  const LinearForm form{inputs[0], expression.derivative(zero, inputs[0]), expression.evaluate(zero)};
  if (!std::isfinite(form.multiplier) || !std::isfinite(form.offset)) return std::nullopt;
  return form;
}

std::string to_string(const Expression& expression, const std::function<std::string(DofId)>& name_of) {
  std::string text;
  append_expression(text, expression, 0, name_of);
  return text;
}

}  // namespace daekit
