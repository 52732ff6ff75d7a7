#include "mapping/import/kinematics/mathml.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "diagnostics/codes/kinematics.hpp"
#include "diagnostics/codes/rules.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr std::size_t steps_per_formula = 1000;

std::optional<double> mathml_constant(std::string_view name) {
  if (name == "pi" || name == "\u03c0") return std::numbers::pi;
  if (name == "exponentiale") return std::numbers::e;
  if (name == "eulergamma") return std::numbers::egamma;
  if (name == "true") return 1;
  if (name == "false") return 0;
  return std::nullopt;
}

/// The value of a `<cn>`, which a `<sep/>` may cut in two.
std::optional<double> mathml_number(const xml::Element& element) {
  const std::string_view type = element.attribute("type");
  const std::string_view base = element.attribute("base");
  if (!base.empty() && base != "10") return std::nullopt;
  if (type == "constant") return mathml_constant(trim(element.text()));
  std::optional<double> value = parse_number<double>(element.text());
  if (const xml::Element* separator = element.first_child()) {
    const auto second = parse_number<double>(separator->tail());
    if (!value || !second || (type != "rational" && type != "e-notation")) return std::nullopt;
    value = type == "rational" ? *value / *second : *value * std::pow(10.0, *second);
  }
  return value && std::isfinite(*value) ? value : std::nullopt;
}

/// MathML's functions that are another function with a reciprocal before or after it.
struct ReciprocalFunction {
  std::string_view name;
  Operator op;
  bool of_reciprocal;
};
constexpr std::array<ReciprocalFunction, 9> reciprocal_functions{{
    {"sech", Operator::cosh, false},
    {"csch", Operator::sinh, false},
    {"coth", Operator::tanh, false},
    {"arcsec", Operator::arccos, true},
    {"arccsc", Operator::arcsin, true},
    {"arccot", Operator::arctan, true},
    {"arcsech", Operator::arccosh, true},
    {"arccsch", Operator::arcsinh, true},
    {"arccoth", Operator::arctanh, true},
}};

bool is_symbol(const xml::Element& element) { return element.is("csymbol") || element.is("ci"); }

}  // namespace

std::string describe(const KinematicsFormula& formula) {
  const collada::formula_type& element = *formula.element;
  const std::string_view name = first_not_empty(
      {text_or_empty(element.name()), text_or_empty(element.id()), text_or_empty(element.sid())});
  if (!name.empty()) return "the formula " + quote(name);
  return "the formula for " + quote(first_not_empty({text_or_empty(element.target().param()), formula.axis}));
}

FormulaReader::Term FormulaReader::refuse(const Code& code, const xml::Element& place,
                                          const std::string& problem) {
  const bool goes_on = context_.keeps_going();
  context_.report(
      goes_on ? Severity::warning : Severity::error, code, place,
      fmt::format("{} {}{}", describe(*current_), problem, goes_on ? "; the joint is left free" : ""));
  return std::nullopt;
}

/// A name is a `<setparam>` of the instance, else a `<newparam>` of the formula, else one of its scope.
Meaning FormulaReader::meaning_in(const KinematicsFormula& formula, std::string_view name) const {
  if (formula.instance) {
    for (const auto& setting : formula.instance->setparam()) {
      const std::string_view ref = setting.ref();
      if (ref.substr(ref.rfind('/') + 1) == name)
        return scene_.scopes.resolve(meaning_of(setting, formula.scope));
    }
  }
  for (const auto& parameter : formula.element->newparam()) {
    if (text_or_empty(parameter.sid()) == name)
      return scene_.scopes.resolve(meaning_of(parameter, formula.scope));
  }
  return scene_.scopes.resolve(name, formula.scope);
}

Meaning FormulaReader::target_of(const KinematicsFormula& formula) const {
  const auto& target = formula.element->target();
  const Meaning meaning =
      target.param() ? meaning_in(formula, *target.param()) : meaning_of(target, formula.scope);
  if (formula.axis.empty() || scene_.axis_of(meaning)) return meaning;
  return scene_.scopes.resolve(formula.axis, formula.scope);
}

std::optional<Expression> FormulaReader::read(const KinematicsFormula& formula, double factor) {
  current_ = &formula;
  steps_left_ += steps_per_formula;
  Term term = read_body({formula.element, {}, nullptr});
  if (!term || factor == 1) return term;
  return combine_operands(context_.lookup.element_of(*formula.element), Operator::times,
                          {factor, std::move(*term)});
}

FormulaReader::Term FormulaReader::read_body(const Call& call) {
  const xml::Element& math = context_.lookup.element_of(call.formula->technique_common().math());
  if (!math.first_child() || math.first_child()->next()) {
    return refuse(codes::invalid_formula, math, "needs exactly one expression in <math>");
  }
  return read_term(*math.first_child(), call);
}

FormulaReader::Term FormulaReader::read_term(const xml::Element& element, const Call& call) {
  if (depth_ >= Expression::max_depth || steps_left_ == 0) {
    return refuse(codes::formula_too_large, element,
                  steps_left_ == 0 ? "is too large once its calls are expanded"
                                   : fmt::format("is nested more than {} deep", Expression::max_depth));
  }
  --steps_left_;
  ++depth_;
  Term term;
  if (element.is("apply")) {
    term = read_apply(element, call);
  } else if (element.is("piecewise")) {
    term = read_piecewise(element, call);
  } else if (element.is("semantics") && element.first_child()) {
    term = read_term(*element.first_child(), call);
  } else {
    term = read_leaf(element, call);
  }
  --depth_;
  return term;
}

FormulaReader::Term FormulaReader::read_leaf(const xml::Element& element, const Call& call) {
  if (is_symbol(element)) return read_symbol(element, call);
  const bool is_number = element.is("cn");
  if (const auto value = is_number ? mathml_number(element) : mathml_constant(element.name()))
    return Expression(*value);
  if (is_number)
    return refuse(codes::invalid_formula, element, "has " + quote(element.text()) + " for a number");
  return refuse(codes::unknown_operator, element,
                "uses the unknown element " + quote(element.name()) + " as a value");
}

FormulaReader::Term FormulaReader::read_symbol(const xml::Element& element, const Call& call) {
  const std::string_view name = trim(element.text());
  for (std::size_t k = 0; k < call.arguments.size(); ++k) {
    if (text_or_empty(call.formula->newparam()[k].sid()) == name) return call.arguments[k];
  }
  const Meaning meaning =
      meaning_in(call.caller ? KinematicsFormula{call.formula, nullptr, current_->scope} : *current_, name);
  if (meaning.kind == Meaning::Kind::number && std::isfinite(meaning.number))
    return Expression(meaning.number);
  const auto axis = scene_.axis_of(meaning);
  if (!axis) {
    return refuse(codes::unresolved_parameter, element,
                  "reads " + quote(name) + ", which is no joint or number");
  }
  if (const auto dof = dof_of_(*axis)) {
    const double factor = scene_.axes[*axis].formula_factor();
    return factor == 1 ? Expression(*dof) : Expression(*dof) / factor;
  }
  return refuse(codes::invalid_formula, element, "reads " + quote(name) + ", a joint that closes a loop");
}

FormulaReader::Term FormulaReader::read_piecewise(const xml::Element& element, const Call& call) {
  std::vector<Expression> operands;
  Term otherwise;
  for (const xml::Element& piece : element.children()) {
    const std::size_t before = operands.size();
    for (const xml::Element& part : piece.children()) {
      Term term = read_term(part, call);
      if (!term) return std::nullopt;
      operands.push_back(std::move(*term));
    }
    const std::size_t parts = operands.size() - before;
    if (piece.is("otherwise") && parts == 1 && !otherwise) {
      otherwise = std::move(operands.back());
      operands.pop_back();
    } else if (!piece.is("piece") || parts != 2) {
      return refuse(codes::invalid_formula, piece, "has a piece that is not a value and a condition");
    }
  }
  if (otherwise && operands.empty()) return otherwise;
  if (otherwise) operands.push_back(std::move(*otherwise));
  return combine_operands(element, Operator::piecewise, std::move(operands));
}

FormulaReader::Term FormulaReader::read_apply(const xml::Element& element, const Call& call) {
  const xml::Element* head = element.first_child();
  if (!head) return refuse(codes::invalid_formula, element, "has an empty <apply>");
  const std::string_view name = is_symbol(*head) ? trim(head->text()) : head->name();
  const collada::formula_type* callee = is_symbol(*head) ? find_callee(*head) : nullptr;
  const std::optional<Operator> op = parse_operator(name);
  const auto reciprocal =
      std::find_if(reciprocal_functions.begin(), reciprocal_functions.end(),
                   [&](const ReciprocalFunction& function) { return function.name == name; });
  if (!callee && !op && reciprocal == reciprocal_functions.end()) {
    if (!head->next() && (head->is("apply") || head->is("piecewise") || head->is("cn")))
      return read_term(*head, call);
    return refuse(
        codes::unknown_operator, *head,
        (is_symbol(*head) ? "calls the unknown formula " : "uses the unknown operator ") + quote(name));
  }

  std::vector<Expression> operands;
  Term qualifier;
  for (const xml::Element* operand = head->next(); operand; operand = operand->next()) {
    const bool qualifies = operand->first_child() && ((op == Operator::root && operand->is("degree")) ||
                                                      (op == Operator::log && operand->is("logbase")));
    Term term = read_term(qualifies ? *operand->first_child() : *operand, call);
    if (!term) return std::nullopt;
    if (qualifies) {
      qualifier = std::move(term);
    } else {
      operands.push_back(std::move(*term));
    }
  }
  if (callee) return call_formula(*head, *callee, std::move(operands), call);
  if (op) {
    // Some exporters write the degree or base first, without its element.
    if ((op == Operator::root || op == Operator::log) && operands.size() == 2)
      std::swap(operands[0], operands[1]);
    if (qualifier) operands.push_back(std::move(*qualifier));
    return combine_operands(*head, *op, std::move(operands));
  }
  if (operands.size() != 1)
    return refuse(codes::invalid_formula, *head, "needs one operand for " + quote(name));
  const auto invert = [&](const Term& term) {
    return term ? combine_operands(*head, Operator::divide, {1.0, *term}) : term;
  };
  const auto apply = [&](const Term& term) {
    return term ? combine_operands(*head, reciprocal->op, {*term}) : term;
  };
  return reciprocal->of_reciprocal ? apply(invert(operands[0])) : invert(apply(operands[0]));
}

const collada::formula_type* FormulaReader::find_callee(const xml::Element& head) const {
  const Index& index = context_.lookup.index();
  const std::string_view url = head.attribute("definitionURL");
  const auto* callee =
      url.empty() ? nullptr : Lookup::as<collada::formula_type>(index.follow(url, head).element);
  return callee ? callee
                : Lookup::as<collada::formula_type>(index.find_sidref(trim(head.text()), head).element);
}

FormulaReader::Term FormulaReader::call_formula(const xml::Element& head, const collada::formula_type& callee,
                                                std::vector<Expression> arguments, const Call& call) {
  const std::string name = quote(trim(head.text()));
  for (const Call* outer = &call; outer; outer = outer->caller) {
    if (outer->formula == &callee)
      return refuse(codes::formula_cycle, head, "calls " + name + ", which calls itself");
  }
  if (arguments.size() > callee.newparam().size()) {
    return refuse(codes::invalid_formula, head,
                  fmt::format("calls {} with {} arguments, but it takes {}", name, arguments.size(),
                              callee.newparam().size()));
  }
  return read_body({&callee, std::move(arguments), &call});
}

FormulaReader::Term FormulaReader::combine_operands(const xml::Element& place, Operator op,
                                                    std::vector<Expression> operands) {
  if (!accepts_operands(op, operands.size())) {
    return refuse(
        codes::invalid_formula, place,
        fmt::format("gives {} the wrong number of operands: {}", quote(to_string(op)), operands.size()));
  }
  if (Term term = Expression::apply(op, std::move(operands))) return term;
  return refuse(codes::formula_too_large, place, "is too large once its calls are expanded");
}

}  // namespace daekit
