#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>
#include <unordered_map>

#include "mapping/import/nodes/expand.hpp"
#include "mapping/import/nodes/joints.hpp"
#include "support/text.hpp"

namespace daekit::nodes {
namespace {

const JointSpec* joint_spec_of(const Placed& placed) {
  const LinkSpec* spec = placed.part->spec();
  return spec ? spec->joint.get() : nullptr;
}

class CouplingBuilder {
 public:
  CouplingBuilder(LoadContext& context, const Expanded& expanded, Linkage& linkage)
      : context_(context), expanded_(expanded), linkage_(linkage) {}

  void run() {
    std::vector<std::uint32_t> followers;
    for (std::uint32_t element = 0; element < expanded_.placed.size(); ++element) {
      const JointSpec* spec = joint_spec_of(expanded_.placed[element]);
      if (!spec || spec->couplings.empty()) continue;
      followers.push_back(element);
      for (const CouplingSpec& coupling : spec->couplings) ask(coupling);
    }
    if (followers.empty()) return;
    offer_joints();
    for (const std::uint32_t element : followers) {
      for (const CouplingSpec& coupling : joint_spec_of(expanded_.placed[element])->couplings) {
        std::string problem = couple(coupling, element);
        if (problem.empty()) continue;
        context_.missing(codes::msim_invalid_coupling, *coupling.place, std::move(problem),
                         "the coupling is left out");
      }
    }
    settle(linkage_);
  }

 private:
  void ask(const CouplingSpec& coupling) {
    for (const TermSpec& term : coupling.terms) {
      if (term.op == Operator::dof && !questions_.contains(&term)) questions_[&term] = index_.ask(term.joint);
    }
  }

  void offer_joints() {
    for (std::uint32_t element = 0; element < expanded_.placed.size(); ++element) {
      const Placed& placed = expanded_.placed[element];
      if (!placed.link || !linkage_.parent_joint(placed.link)) continue;
      const JointSpec* spec = joint_spec_of(placed);
      index_.offer(element, spec && !spec->name.empty() ? spec->name : placed.part->name + "_joint",
                   placed.parent_scope);
    }
  }

  /// The formula is written in the file's lengths, and the values are scaled ones.
  [[nodiscard]] double factor_of(const Placed& placed, DofId dof) const {
    return dof_factor(linkage_[dof.joint], dof.index, uniform_scale(*placed.parent_leftover).value_or(1));
  }

  /// Returns what is wrong, or nothing.
  std::string couple(const CouplingSpec& coupling, std::uint32_t element) {
    const auto too_large = [] {
      return fmt::format("the formula has more than {} levels or {} terms", Expression::max_depth,
                         Expression::max_size);
    };
    std::vector<Expression> stack;
    for (const TermSpec& term : coupling.terms) {
      if (term.op == Operator::constant) {
        stack.emplace_back(term.value);
      } else if (term.op == Operator::dof) {
        const auto found = index_.find(questions_[&term], element, expanded_.tree);
        if (!found) return fmt::format("{} names no tree joint", quote(term.joint));
        const Placed& input = expanded_.placed[*found];
        const DofId dof{linkage_.parent_joint(input.link), term.dof};
        if (term.dof >= linkage_[dof.joint].mobility.size()) {
          return fmt::format("{} has no DoF {}", quote(term.joint), term.dof);
        }
        const double factor = factor_of(input, dof);
        stack.push_back(factor == 1 ? Expression(dof) : Expression(dof) / factor);
      } else {
        const auto first = stack.end() - static_cast<std::ptrdiff_t>(term.operands);
        const std::optional<Expression> applied = Expression::apply(term.op, {first, stack.end()});
        if (!applied) return too_large();
        stack.erase(first, stack.end());
        stack.push_back(*applied);
      }
    }
    const Placed& placed = expanded_.placed[element];
    const DofId dof{linkage_.parent_joint(placed.link), coupling.dof};
    const double factor = factor_of(placed, dof);
    const auto formula =
        factor == 1 ? stack.back() : Expression::apply(Operator::times, {factor, stack.back()});
    if (!formula) return too_large();
    return linkage_.couple(dof, *formula) ? "" : "the coupling makes its joint follow itself";
  }

  LoadContext& context_;
  const Expanded& expanded_;
  Linkage& linkage_;
  PathIndex index_;
  std::unordered_map<const TermSpec*, PathIndex::Question> questions_;
};

}  // namespace

void add_couplings(LoadContext& context, const Expanded& expanded, Linkage& linkage) {
  CouplingBuilder(context, expanded, linkage).run();
}

}  // namespace daekit::nodes
