#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <daekit/posing/posing.hpp>
#include <set>

#include <daekit/contact/contacts.hpp>
#include <daekit/linkage/statics.hpp>
#include "diagnostics/codes/formats.hpp"
#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/solving.hpp"
#include "posing/names.hpp"
#include "posing/open_loops.hpp"
#include "posing/request.hpp"
#include "scene/deform.hpp"
#include "scene/nodes.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

void set_without_solving(Linkage& linkage, std::span<const Setting> settings, Reporter& reporter) {
  const Poses before = linkage.closures().empty() ? Poses() : world_poses(linkage);
  for (const DofId dof : set_values(linkage, settings)) {
    reporter.add(
        codes::setting_without_value, Location{},
        "the formula of joint " + quote(dof_label(linkage, dof)) + " has no finite value at this pose");
  }
  if (linkage.closures().empty()) return;
  const Poses after = world_poses(linkage);
  double size = 0;
  for (const LinkId link : linkage.links()) size = std::max(size, after[link].translation().norm());
  for (const JointId closure : linkage.closures()) {
    const PoseError was = joint_error(linkage, before, closure);
    const PoseError is = joint_error(linkage, after, closure);
    if (is.translation > was.translation + posing_tolerance * size ||
        is.rotation > was.rotation + posing_tolerance) {
      reporter.add(codes::setting_opens_loop, Location{},
                   "closure " + quote(linkage.path(closure)) + " is now open by " + describe_miss(is));
    }
  }
}

void report_singular(const Linkage& linkage, const SolveRequest& request, const Solution& solution,
                     Reporter& reporter) {
  const std::vector<std::size_t> offsets = value_offsets(linkage);
  std::string place;
  for (const auto& [dof, wanted] : request.set) {
    const double reached = solution.values[offsets[dof.joint.index] + dof.index];
    if (place.empty() && reached != wanted)
      place = fmt::format(", where {} is {:.4g}", quote(dof_label(linkage, dof)), reached);
  }
  reporter.add(codes::singular_pose, Location{}, "the linkage stops at a singular pose" + place);
}

void report_unmet(const Linkage& linkage, const Solution& solution, Reporter& reporter) {
  for (const JointResidual& closure : solution.closures) {
    if (closure.met) continue;
    reporter.add(codes::cannot_assemble, Location{},
                 "closure " + quote(linkage.path(closure.joint)) +
                     " cannot be shut within the limits and locks; it stays open by " +
                     describe_miss(closure.error));
  }
  const bool closures_named = reporter.has_errors();
  for (const JointId joint : solution.unmet) {
    if (closures_named && linkage.is_closure(joint)) continue;
    reporter.add(
        codes::cannot_assemble, Location{},
        "joint " + quote(linkage.path(joint)) + " cannot be kept at a value within its limits and locks");
  }
  if (!reporter.has_errors())
    reporter.add(codes::cannot_assemble, Location{}, "the linkage does not assemble");
}

void report_missed(const Linkage& linkage, const Posing& posing, const Solution& solution,
                   Reporter& reporter) {
  for (const JointResidual& target : solution.targets) {
    if (target.met) continue;
    reporter.add(codes::target_missed, Location{},
                 "joint " + quote(linkage.path(target.joint)) + " misses its target by " +
                     describe_miss(target.error));
  }
  for (std::size_t i = 0; i < solution.reach.size(); ++i) {
    if (solution.reach[i].met) continue;
    reporter.add(
        codes::target_missed, Location{},
        quote(posing.reach[i].frame) + " misses its target by " + describe_miss(solution.reach[i].error));
  }
}

Residuals residuals_of(const Linkage& linkage, const SolveRequest& request, const Posing& posing,
                       const Solution& solution) {
  Residuals residuals{solution.converged, solution.iterations};
  for (const JointResidual& closure : solution.closures)
    residuals.closures.push_back({linkage.path(closure.joint), closure.error, closure.met});
  for (const JointResidual& target : solution.targets)
    residuals.targets.push_back({linkage.path(target.joint), target.error, target.met});
  Reporter unheard;
  for (std::size_t k = 0; k < solution.reach.size(); ++k) {
    const Track frame =
        resolve_frame(linkage, posing.reach[k].frame, unheard).value_or(Track{request.reach[k].link});
    residuals.reach.push_back({track_name(linkage, frame), solution.reach[k].error, solution.reach[k].met});
  }
  return residuals;
}

Residuals solve_request(Linkage& linkage, const SolveRequest& request, const Posing& posing,
                        Reporter& reporter) {
  const Rest rest =
      posing.settle ? find_rest(linkage, request.set) : Rest{.solution = solve(linkage, request)};
  if (rest.solution.converged) {
    set_all_values(linkage, rest.solution.values);
    report_missed(linkage, posing, rest.solution, reporter);
  } else if (rest.solution.singular) {
    report_singular(linkage, request, rest.solution, reporter);
  } else if (!report_restless(linkage, rest, reporter)) {
    report_unmet(linkage, rest.solution, reporter);
  }
  return residuals_of(linkage, request, posing, rest.solution);
}

void measure_pose(const Linkage& linkage, const SolveRequest& request, const Posing& posing,
                  Measurements& measured, Reporter& reporter) {
  const std::vector<DofId> held = dofs_set_by(request);
  if (posing.efforts && check_load_bearers(linkage, held, posing, reporter))
    measured.efforts = find_efforts(linkage, held);
  if (posing.contacts) measured.contacts = find_contacts(linkage);
}

/// Has the other clips set the numbers that only `played` moves to what they are now. Each then looks the
/// same after the scene has taken a pose of `played`.
void shield_other_clips(Scene& scene, const Clip& played) {
  for (Clip& clip : scene.clips) {
    std::set<std::tuple<LinkId, Animated, std::size_t, std::optional<std::size_t>>> set;
    for (const Channel& channel : clip.channels)
      set.emplace(channel.link, channel.what, channel.item, channel.member);
    std::vector<Channel> steady;
    for (const auto& [link, what, item, member, curve] : played.channels) {
      if (what == Animated::joint || set.contains({link, what, item, std::nullopt}) ||
          !set.emplace(link, what, item, member).second)
        continue;
      const SceneNode& node = scene.nodes[link.index];
      std::vector<double> now =
          what == Animated::weights ? node.shapes[item].weights : node.transforms[item].numbers;
      if (member) now = {now[*member]};
      steady.push_back(
          {link, what, item, member, std::make_shared<const Curve>(Curve{now.size(), {clip.start}, now})});
    }
    clip.channels.insert(clip.channels.begin(), steady.begin(), steady.end());
  }
}

}  // namespace

Posed<void> pose_linkage(Linkage& linkage, const Posing& posing) {
  Reporter reporter;
  const SolveRequest request = resolve_posing(linkage, posing, posing.solves(), reporter);
  if (reporter.has_errors()) return {Result<void>(reporter.take())};
  Measurements measured;
  if (posing.solves()) {
    measured.solve = solve_request(linkage, request, posing, reporter);
  } else if (!request.set.empty()) {
    set_without_solving(linkage, request.set, reporter);
  }
  if (!reporter.has_errors()) measure_pose(linkage, request, posing, measured, reporter);
  return {Result<void>(reporter.take()), std::move(measured)};
}

Result<void> close_loops(Linkage& linkage, std::span<const NamedClosure> closures) {
  Reporter reporter;
  std::vector<std::array<Track, 2>> ends;
  for (const NamedClosure& named : closures) {
    const std::optional<Track> parent = resolve_frame(linkage, named.parent, reporter);
    const std::optional<Track> child = resolve_frame(linkage, named.child, reporter);
    if (!parent || !child) continue;
    if (parent->link == child->link)
      reporter.add(codes::invalid_request, Location{},
                   "a closure cannot join " + quote(named.parent) + " to itself", "Name two links.");
    ends.push_back({*parent, *child});
  }
  if (reporter.has_errors() || ends.empty()) return Result<void>(reporter.take());
  const std::size_t first = linkage.closures().size();
  for (std::size_t k = 0; k < ends.size(); ++k) {
    const auto& [parent, child] = ends[k];
    linkage.add_closure(linkage.name(parent.link) + '_' + linkage.name(child.link), parent.link, child.link,
                        {closures[k].mobility, pose_in_link(linkage, parent),
                         pose_in_link(linkage, child).inverse(), parent.subframe, child.subframe});
  }
  settle(linkage);
  if (const std::string open = describe_open_loops(linkage, first); !open.empty())
    reporter.add(codes::open_loop, Location{}, open);
  return Result<void>(reporter.take());
}

Posed<void> pose_linkage(Scene& scene, const Posing& posing, const std::optional<Moment>& moment) {
  Reporter reporter;
  if (moment && !std::isfinite(moment->time))
    reporter.add(codes::invalid_request, Location{}, "the time is not finite");
  if (const Clip* found =
          moment && !reporter.has_errors() ? resolve_clip(scene, moment->clip, reporter) : nullptr) {
    const Clip clip = *found;
    const double seconds = clip.end - clip.start;
    if (moment->time < 0 || moment->time > seconds * (1 + posing_tolerance)) {
      reporter.add(codes::setting_outside_limits, Location{},
                   fmt::format("the time {:.6g} s is outside the clip {}, which takes {:.6g} s", moment->time,
                               quote(clip.name), seconds),
                   "A time counts from the start of its clip.");
    }
    check_scene(scene);
    shield_other_clips(scene, clip);
    scene = scene_at(std::move(scene), clip, moment->time);
  }
  if (reporter.has_errors()) return {Result<void>(reporter.take())};
  Posed<void> posed = pose_linkage(scene.linkage, posing);
  reporter.append(posed.diagnostics());
  if ((posing.solves() || !posing.set.empty()) && has_deformed_shapes(scene)) update_widgets(scene);
  return {Result<void>(reporter.take()), std::move(posed.measured)};
}

}  // namespace daekit
