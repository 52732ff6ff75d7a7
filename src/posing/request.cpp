#include "posing/request.hpp"

#include <fmt/format.h>

#include <map>

#include "contact/search.hpp"
#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/solving.hpp"
#include "posing/mimics.hpp"
#include "posing/names.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

std::vector<Setting> resolve_settings(const Linkage& linkage, const Posing& posing, Reporter& reporter) {
  std::map<DofId, double> values;
  for (const NamedSetting& named : posing.set) {
    const std::vector<DofId> dofs = resolve_dofs(linkage, named.joint, reporter);
    if (dofs.empty()) continue;
    if (dofs.size() != named.values.size()) {
      reporter.add(codes::invalid_request, Location{},
                   fmt::format("{} takes {} value{}, not {}", quote(named.joint), dofs.size(),
                               dofs.size() == 1 ? "" : "s", named.values.size()),
                   dofs.size() == 1 ? ""
                                    : "Give " + component_list(linkage[dofs.front().joint]) +
                                          " in this order, or name one of them after a colon.");
    } else if (!std::all_of(named.values.begin(), named.values.end(),
                            [](double x) { return std::isfinite(x); })) {
      reporter.add(codes::invalid_request, Location{},
                   "a value for " + quote(named.joint) + " is not finite");
    } else {
      for (std::size_t i = 0; i < dofs.size(); ++i) values[dofs[i]] = named.values[i];
    }
  }
  std::vector<Setting> settings;
  settings.reserve(values.size());
  for (const auto& [dof, value] : values) settings.push_back({dof, value});
  return settings;
}

void check_wishes(const Posing& posing, Reporter& reporter) {
  if (posing.settle && !posing.reach.empty())
    reporter.add(codes::invalid_request, Location{}, "a linkage cannot both settle and reach",
                 "Reach first, and set the joints that are to stay.");
  if (posing.contacts && collision_engine() == nullptr)
    reporter.add(codes::feature_not_built, Location{}, "this build of daekit cannot find contacts");
}

}  // namespace

std::string describe_miss(const PoseError& error) {
  std::string distance = fmt::format("a distance of {:.6g}", error.translation);
  std::string angle = fmt::format("{:.6g} rad", error.rotation);
  if (error.rotation == 0) return distance;
  return error.translation == 0 ? angle : distance + " and " + angle;
}

void check_setting(const Linkage& linkage, const Setting& setting, bool solving, Reporter& reporter) {
  const Dof& dof = linkage[setting.dof];
  const std::string label = quote(dof_label(linkage, setting.dof));
  const double slack = posing_tolerance * std::max(1.0, std::abs(setting.value));
  if (linkage.coupling(setting.dof) != nullptr) {
    reporter.add(codes::setting_overridden, Location{},
                 "joint " + label + " follows a formula, whatever is set");
  } else if (!solving && linkage.is_closure(setting.dof.joint)) {
    reporter.add(codes::setting_overridden, Location{},
                 "closure " + label + " takes its values from the poses of its links, whatever is set");
  } else if (setting.value < dof.lower - slack || setting.value > dof.upper + slack) {
    const bool low = setting.value < dof.lower;
    reporter.add(codes::setting_outside_limits, Location{},
                 fmt::format("joint {} is set to {:.6g}, {} limit of {:.6g}", label, setting.value,
                             low ? "below its lower" : "above its upper", low ? dof.lower : dof.upper));
  }
}

SolveRequest resolve_posing(const Linkage& linkage, const Posing& posing, bool solving, Reporter& reporter) {
  SolveRequest request{.set = resolve_settings(linkage, posing, reporter), .restarts = posing.restarts};
  check_wishes(posing, reporter);
  if (posing.contacts && collides_by_meshes(linkage))
    reporter.add(codes::meshes_as_shapes, Location{},
                 "no link has a collision shape, so the meshes are searched for contacts");
  for (const Setting& setting : request.set) check_setting(linkage, setting, solving, reporter);
  for (const DofId dof : solving ? linkage.coupled_dofs() : std::vector<DofId>()) {
    if (const std::optional<std::string> message = describe_overruled_limits(linkage, dof))
      reporter.add(codes::mimic_outside_limits, Location{}, *message);
  }
  for (const NamedReach& named : posing.reach) {
    const std::optional<Track> frame = resolve_frame(linkage, named.frame, reporter);
    if (!frame) continue;
    if (!named.position.allFinite() ||
        (named.orientation && !std::isnormal(named.orientation->squaredNorm()))) {
      reporter.add(codes::invalid_request, Location{}, "the target for " + quote(named.frame) + " is no pose",
                   "A position must be finite, and a quaternion must be finite and not zero.");
      continue;
    }
    request.reach.push_back({frame->link, named.position, named.orientation, pose_in_link(linkage, *frame)});
  }
  return request;
}

Pose pose_in_link(const Linkage& linkage, const Track& frame) {
  return frame.subframe.empty() ? Pose::Identity() : linkage.find_subframe(frame.link, frame.subframe)->pose;
}

std::vector<DofId> dofs_set_by(const SolveRequest& request) {
  std::vector<DofId> dofs;
  dofs.reserve(request.set.size());
  for (const Setting& setting : request.set) dofs.push_back(setting.dof);
  return dofs;
}

bool check_load_bearers(const Linkage& linkage, std::span<const DofId> held, const Posing& posing,
                        Reporter& reporter) {
  const std::optional<std::vector<Drive>> drives = find_drives(linkage, held);
  if (!drives) {
    reporter.add(codes::too_many_dofs, Location{},
                 "the loops and couplings tie too many joints together to find their efforts");
    return false;
  }
  // At rest, the joints that are not set bear nothing.
  std::vector<std::string> chosen;
  const auto is_passive = [&](const Setting& rate) { return linkage.is_closure(rate.dof.joint); };
  for (const Drive& drive : *drives) {
    if (!posing.settle && std::find(held.begin(), held.end(), drive.dof) == held.end() &&
        std::any_of(drive.rates.begin(), drive.rates.end(), is_passive))
      chosen.push_back(dof_label(linkage, drive.dof));
  }
  if (!chosen.empty()) {
    reporter.add(codes::load_bearer_chosen, Location{},
                 fmt::format("the load of the loops is put on {}{}", quote(chosen.front()),
                             chosen.size() > 1 ? fmt::format(" and {} more", chosen.size() - 1) : ""));
  }
  return true;
}

bool report_restless(const Linkage& linkage, const Rest& rest, Reporter& reporter) {
  if (rest.outcome == RestOutcome::falls) {
    reporter.add(codes::cannot_settle, Location{},
                 "nothing stops joint " + quote(dof_label(linkage, rest.falling)) + " from falling");
  } else if (rest.outcome == RestOutcome::still_moving) {
    reporter.add(codes::cannot_settle, Location{},
                 fmt::format("the linkage is still moving after {} steps", rest.solution.iterations));
  } else if (rest.outcome == RestOutcome::too_many_dofs) {
    reporter.add(codes::too_many_dofs, Location{}, "too many joints move together to find their rest");
  } else {
    return false;
  }
  return true;
}

}  // namespace daekit
