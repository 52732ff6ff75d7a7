#pragma once

#include <daekit/linkage/expression.hpp>
#include <functional>

#include "mapping/import/kinematics/scene.hpp"

namespace daekit {

/// Translates the content MathML of formulas into expressions, with calls to other formulas inlined.
class FormulaReader {
 public:
  /// Gives the DoF that an axis stands for; empty if a formula cannot read it.
  using AxisDof = std::function<std::optional<DofId>(std::size_t axis)>;

  FormulaReader(LoadContext& context, const KinematicsScene& scene, AxisDof dof_of)
      : context_(context), scene_(scene), dof_of_(std::move(dof_of)) {}

  /// What the formula's `<target>` means.
  [[nodiscard]] Meaning target_of(const KinematicsFormula& formula) const;
  /// Empty, and reported as missing with the formula's name, if it cannot be translated. Its value is
  /// multiplied by `factor`.
  [[nodiscard]] std::optional<Expression> read(const KinematicsFormula& formula, double factor);

 private:
  using Term = std::optional<Expression>;

  /// One formula that is being translated.
  struct Call {
    const collada::formula_type* formula;
    std::vector<Expression> arguments;  ///< For its first parameters.
    const Call* caller;
  };

  Term read_body(const Call& call);
  Term read_term(const xml::Element& element, const Call& call);
  Term read_leaf(const xml::Element& element, const Call& call);
  Term read_symbol(const xml::Element& element, const Call& call);
  Term read_piecewise(const xml::Element& element, const Call& call);
  Term read_apply(const xml::Element& element, const Call& call);
  Term call_formula(const xml::Element& head, const collada::formula_type& callee,
                    std::vector<Expression> arguments, const Call& call);
  Term combine_operands(const xml::Element& place, Operator op, std::vector<Expression> operands);
  [[nodiscard]] const collada::formula_type* find_callee(const xml::Element& head) const;
  [[nodiscard]] Meaning meaning_in(const KinematicsFormula& formula, std::string_view name) const;
  Term refuse(const Code& code, const xml::Element& place, const std::string& problem);

  LoadContext& context_;
  const KinematicsScene& scene_;
  AxisDof dof_of_;
  const KinematicsFormula* current_ = nullptr;
  std::size_t depth_ = 0;
  std::size_t steps_left_ = 10 * Expression::max_size;  ///< Shared by all formulas; each brings a few more.
};

/// "the formula 'knee'", by its name, id or sid.
[[nodiscard]] std::string describe(const KinematicsFormula& formula);

}  // namespace daekit
