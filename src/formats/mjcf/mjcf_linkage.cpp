#include "formats/mjcf/mjcf_linkage.hpp"

#include <fmt/format.h>

#include <Eigen/LU>
#include <numbers>

#include "formats/common/wording.hpp"
#include "linkage/internal/axis_chain.hpp"
#include "posing/mimics.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

std::string quoted_dof(const Linkage& linkage, DofId dof) {
  return quote(dof_name(linkage, dof, linkage.name(dof.joint)));
}

void drop_ignored_limits(Linkage& linkage, Output& output) {
  for (const DofId dof : linkage.coupled_dofs()) {
    if (std::optional<std::string> message = describe_overruled_limits(linkage, dof))
      output.report(codes::mimic_outside_limits, std::move(*message));
    if (ignores_limits(linkage, dof)) linkage[dof].lower = linkage[dof].upper = unset;
  }
}

/// Some exporters give every joint limits of 0 and 0, and mean none.
void settle_pins(Linkage& linkage, Output& output) {
  std::vector<DofId> pinned;
  std::size_t movable = 0;
  for_each_dof(linkage, [&](DofId id) {
    const Dof& dof = std::as_const(linkage)[id];
    if (is_set(dof.lock) && dof.lock != dof.value) pinned.push_back(id);
    if (is_set(dof.lock) || linkage.coupling(id) != nullptr) return;
    dof.lower == dof.upper ? pinned.push_back(id) : static_cast<void>(++movable);
  });
  std::size_t freed = 0;
  for (const DofId id : pinned) {
    Dof& dof = linkage[id];
    const bool is_meant_to_move = movable == 0 && !is_set(dof.lock) && dof.lower == 0;
    freed += is_meant_to_move ? 1 : 0;
    if (!is_meant_to_move) dof.lock = is_set(dof.lock) ? dof.value : dof.lower;
    dof.lower = dof.upper = unset;
  }
  if (freed > 0) {
    output.report(codes::mjcf_approximation,
                  fmt::format("no joint could move, so the limits of 0 and 0 of {} are left out",
                              grouped_count(freed, "joint")));
  }
}

/// The values of a DoF over which a formula is fitted, counted from its own.
std::pair<double, double> fitted_range(const Linkage& linkage, DofId id) {
  const Dof& dof = linkage[id];
  const double usual = is_angle(linkage, id) ? std::numbers::pi : 1 / linkage.meter;
  return {std::isfinite(dof.lower) ? dof.lower - dof.value : -usual,
          std::isfinite(dof.upper) ? dof.upper - dof.value : usual};
}

class CouplingFit {
 public:
  CouplingFit(const Linkage& linkage, DofId follower, std::vector<DofId> inputs)
      : fitted{follower, std::move(inputs), {}}, linkage_(linkage), formula_(*linkage.coupling(follower)) {
    fitted.inputs.size() == 1 ? fit_quartic() : fit_plane();
  }

  PolynomialCoupling fitted;
  double error = 0;  ///< The largest found. It is infinite if there is no fit.

 private:
  static constexpr int samples = 100;

  /// For shifts of the inputs from their values, in SI units.
  [[nodiscard]] double shift_for(std::span<const double> shifts) const {
    const double value = formula_.evaluate([&](DofId dof) {
      const auto input = std::find(fitted.inputs.begin(), fitted.inputs.end(), dof);
      const double shift =
          input == fitted.inputs.end() ? 0 : shifts[static_cast<std::size_t>(input - fitted.inputs.begin())];
      return linkage_[dof].value + shift / si_factor(linkage_, dof);
    });
    return (value - linkage_[fitted.follower].value) * si_factor(linkage_, fitted.follower);
  }

  [[nodiscard]] double sample_of(DofId input, double share) const {
    const auto [lower, upper] = fitted_range(linkage_, input);
    return std::lerp(lower, upper, share) * si_factor(linkage_, input);
  }

  void fit_quartic() {
    const DofId input = fitted.inputs.front();
    const double scale = std::max(std::abs(sample_of(input, 0)), std::abs(sample_of(input, 1)));
    std::vector<std::pair<Eigen::Vector4d, double>> points;
    Eigen::Matrix4d normal = Eigen::Matrix4d::Zero();
    Eigen::Vector4d right = Eigen::Vector4d::Zero();
    for (int k = 0; k <= samples; ++k) {
      const double x = sample_of(input, k / double{samples});
      const double y = shift_for({&x, 1});
      const double t = x / scale;
      if (!std::isfinite(y)) continue;
      const Eigen::Vector4d powers =
          points.emplace_back(Eigen::Vector4d(t, t * t, t * t * t, t * t * t * t), y).first;
      normal += powers * powers.transpose();
      right += y * powers;
    }
    const Eigen::Vector4d solved = normal.inverse() * right;
    for (int k = 0; k < 4; ++k)
      fitted.coefficients.push_back(
          std::abs(solved[k]) < 1e-8 * solved.norm() ? 0 : solved[k] / std::pow(scale, k + 1));
    for (const auto& [powers, y] : points) error = std::max(error, std::abs(powers.dot(solved) - y));
    if (!solved.allFinite()) error = std::numeric_limits<double>::infinity();
  }

  void fit_plane() {
    const Expression::Values now = [&](DofId dof) { return linkage_[dof].value; };
    for (const DofId input : fitted.inputs)
      fitted.coefficients.push_back(formula_.derivative(now, input) * si_factor(linkage_, fitted.follower) /
                                    si_factor(linkage_, input));
    double share = 0;
    for (int k = 0; k < samples; ++k) {
      std::vector<double> shifts;
      double expected = 0;
      for (const DofId input : fitted.inputs) {
        share = std::fmod(share + std::numbers::phi, 1.0);
        expected += fitted.coefficients[shifts.size()] * sample_of(input, share);
        shifts.push_back(sample_of(input, share));
      }
      if (!(std::abs(shift_for(shifts) - expected) < 1e-9)) error = std::numeric_limits<double>::infinity();
    }
  }

  const Linkage& linkage_;
  const Expression& formula_;
};

/// Of a coupling with one input. Unlike the formula that it stands for, it has a slope everywhere.
Expression formula_of(const Linkage& linkage, const PolynomialCoupling& coupling) {
  const DofId input = coupling.inputs.front();
  const Expression shift = (Expression(input) - linkage[input].value) * si_factor(linkage, input);
  Expression sum;
  for (std::size_t k = coupling.coefficients.size(); k-- > 0;) sum = (sum + coupling.coefficients[k]) * shift;
  return sum / si_factor(linkage, coupling.follower) + linkage[coupling.follower].value;
}

}  // namespace

void pose_for_mujoco(Linkage& linkage, Output& output) {
  drop_ignored_limits(linkage, output);
  settle_pins(linkage, output);
  const Solution solution = solve(without_goals(linkage));
  if (!solution.converged) {
    output.report(
        codes::mjcf_approximation,
        fmt::format("joint {} cannot be kept shut and within its limits, and is written as it stands",
                    quote(linkage.name(solution.unmet.front()))));
    return;
  }
  std::vector<DofId> moved;
  auto value = solution.values.begin();
  for_each_dof(linkage, [&](DofId dof) {
    if (std::abs(*value++ - std::as_const(linkage)[dof].value) * si_factor(linkage, dof) > 1e-4)
      moved.push_back(dof);
  });
  set_all_values(linkage, solution.values);
  if (moved.empty()) return;
  output.report(
      codes::mjcf_approximation,
      fmt::format("the pose breaks a limit or leaves a loop open, so the keyframe moves {}, {} first",
                  grouped_count(moved.size(), "joint"), quoted_dof(linkage, moved.front())),
      "Choose the pose with --set and --solve.");
}

std::vector<PolynomialCoupling> fit_couplings(Linkage& linkage, Output& output) {
  const LinearCouplings constants(linkage);
  std::vector<PolynomialCoupling> couplings;
  for (const DofId follower : linkage.coupled_dofs()) {
    if (constants.is_constant(follower)) continue;
    std::vector<DofId> inputs = linkage.coupling(follower)->inputs();
    std::erase_if(inputs, [&](DofId input) { return constants.is_constant(input); });
    CouplingFit fit(linkage, follower, std::move(inputs));
    if (fit.error > 1e-9) {
      const std::size_t freedoms = linkage.closures().empty() ? 0 : count_freedoms(linkage);
      linkage.uncouple(follower);
      if (!linkage.closures().empty() && count_freedoms(linkage) == freedoms) continue;
      const bool is_kept =
          std::isfinite(fit.error) && linkage.couple(follower, formula_of(linkage, fit.fitted));
      output.report(codes::mjcf_approximation,
                    fmt::format("joint {} follows a formula that is no polynomial, and {}",
                                quoted_dof(linkage, follower),
                                is_kept ? "gets one that is off by up to " + rounded(fit.error)
                                        : "gets an actuator of its own"));
      if (!is_kept) continue;
    }
    couplings.push_back(std::move(fit.fitted));
  }
  return couplings;
}

}  // namespace daekit
