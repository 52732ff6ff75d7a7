#include <fmt/format.h>

#include "contact/search.hpp"
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/solving.hpp"
#include "io/context.hpp"
#include "io/read_file.hpp"
#include "posing/names.hpp"
#include "posing/points.hpp"
#include "posing/request.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr std::size_t max_sweep_steps = 1'000'000;

DofRange resolve_range(const Linkage& linkage, const NamedRange& named, Reporter& reporter) {
  if (named.steps == 0 || named.steps > max_sweep_steps || !std::isfinite(named.to - named.from)) {
    reporter.add(codes::invalid_request, Location{}, "a sweep needs a finite range and 1 to 1,000,000 steps",
                 "A full turn in steps of one degree is 0:6.2832:360.");
  }
  const std::vector<DofId> dofs = resolve_dofs(linkage, named.joint, reporter);
  if (dofs.empty()) return {};
  if (dofs.size() > 1) {
    reporter.add(
        codes::invalid_request, Location{},
        fmt::format("{} has {} degrees of freedom, and a sweep drives one", quote(named.joint), dofs.size()),
        "Name one of " + component_list(linkage[dofs.back().joint]) + ", as in " +
            dof_label(linkage, dofs.back()) + ".");
  } else if (linkage.coupling(dofs.front()) != nullptr) {
    reporter.add(codes::invalid_request, Location{},
                 quote(named.joint) + " follows a formula and cannot be driven",
                 "Sweep a joint that drives it.");
  }
  return {dofs.front(), named.from, named.to, named.steps};
}

ReachPath read_points(const std::filesystem::path& table, const Context& context, Reporter& reporter) {
  constexpr std::uint64_t most_bytes = std::uint64_t{512} << 20;
  const FileBytes file = read_file(table, most_bytes, context.protect.inputs.get());
  if (!file.error) return parse_points(file.bytes, table.string(), max_sweep_steps, reporter);
  reporter.add(codes::cannot_read, Location{table.string()}, "cannot read the file: " + file.error.message());
  return {};
}

ReachPath resolve_path(const Linkage& linkage, const NamedPath& named, const Context& context,
                       Reporter& reporter) {
  const std::optional<Track> frame = resolve_frame(linkage, named.frame, reporter);
  ReachPath path = named.given.empty() ? read_points(named.points, context, reporter) : named.given;
  if (!frame) return {};
  for (Reach& point : path) {
    point.link = frame->link;
    point.link_from_frame = pose_in_link(linkage, *frame);
  }
  return path;
}

SweepRequest resolve_sweep(const Linkage& linkage, const NamedSweep& named, const Context& context,
                           Reporter& reporter) {
  SweepRequest request;
  const auto* path = std::get_if<NamedPath>(&named.along);
  if (!path) request.along = resolve_range(linkage, std::get<NamedRange>(named.along), reporter);
  request.solve = resolve_posing(linkage, named.posing, true, reporter);
  if (path) {
    if (named.posing.settle)
      reporter.add(codes::invalid_request, Location{}, "a linkage cannot both settle and follow a path",
                   "Leave out one of the two.");
    request.along = resolve_path(linkage, *path, context, reporter);
  }
  request.settle = named.posing.settle;
  request.efforts = named.posing.efforts;
  for (const std::string& name : named.tracks) {
    if (std::optional<Track> track = resolve_frame(linkage, name, reporter))
      request.tracks.push_back(std::move(*track));
  }
  if (reporter.has_errors()) return request;

  const DofRange* range = request.range();
  std::erase_if(request.solve.set,
                [&](const Setting& setting) { return range && setting.dof == range->dof; });
  SolveRequest first = request.solve;
  if (range) {
    first.set.push_back({range->dof, range->from});
    check_setting(linkage, first.set.back(), true, reporter);
    if (range->to != range->from) check_setting(linkage, {range->dof, range->to}, true, reporter);
  }
  if (request.efforts) check_load_bearers(linkage, dofs_set_by(first), named.posing, reporter);
  if (request.settle) report_restless(linkage, find_rest(linkage, first.set), reporter);
  return request;
}

/// Samples of one kind.
struct Tally {
  std::size_t count = 0;
  double first = 0;

  void add(bool counts, const SweepSample& sample) {
    if (counts && count++ == 0) first = sample.value;
  }
  [[nodiscard]] std::string among(std::size_t samples) const {
    return fmt::format("at {} of {} samples, first at {:.6g}", count, samples, first);
  }
};

Result<Sweep> sweep_by_name(const Linkage& linkage, const NamedSweep& request, const Context& context) {
  Reporter reporter;
  const SweepRequest resolved = resolve_sweep(linkage, request, context, reporter);
  if (reporter.has_errors()) return reporter.failure<Sweep>();

  Solids solids;
  std::optional<ContactSearch> search;
  if (request.posing.contacts) search.emplace(linkage, solids, collides_by_meshes(linkage));
  ForwardKinematics kinematics(linkage);
  Sweep result{resolved};
  std::size_t samples = 0;
  Tally apart;
  Tally singular;
  Tally missed;
  const auto hand_over = [&](const SweepSample& sample) {
    request.on_sample ? request.on_sample(resolved, sample) : result.samples.push_back(sample);
  };
  sweep_each(linkage, resolved, [&](const SweepSample& sample) {
    context.check_stop();
    ++samples;
    apart.add(!sample.assembled && !sample.singular, sample);
    singular.add(sample.singular, sample);
    missed.add(sample.reached && !sample.reached->met, sample);
    if (!search) return hand_over(sample);
    SweepSample searched = sample;
    searched.contacts = search->find(kinematics.update(sample.values));
    hand_over(searched);
  });
  const Severity severity = apart.count + singular.count == samples ? Severity::error : Severity::warning;
  if (apart.count > 0)
    reporter.add(severity, codes::cannot_assemble, Location{},
                 "the linkage does not assemble " + apart.among(samples));
  if (singular.count > 0)
    reporter.add(severity, codes::singular_pose, Location{},
                 "a singular pose stops the linkage " + singular.among(samples));
  if (missed.count > 0)
    reporter.add(
        codes::target_missed, Location{},
        quote(std::get<NamedPath>(request.along).frame) + " misses its point " + missed.among(samples));
  return {std::move(result), reporter.take()};
}

}  // namespace

Result<Sweep> sweep_linkage(const Linkage& linkage, const NamedSweep& request, const ReadOptions& read) {
  return unless_cancelled({}, [&] { return sweep_by_name(linkage, request, Context(read)); });
}

}  // namespace daekit
