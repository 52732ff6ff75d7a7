#include <fmt/format.h>

#include "contact/search.hpp"
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/solving.hpp"
#include "io/read_file.hpp"
#include "posing/names.hpp"
#include "posing/points.hpp"
#include "posing/request.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr std::size_t max_sweep_steps = 1'000'000;

DofId resolve_driven(const Linkage& linkage, const NamedSweep& named, Reporter& reporter) {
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
  return dofs.front();
}

std::vector<Reach> resolve_path(const Linkage& linkage, const NamedSweep& named, Reporter& reporter) {
  constexpr std::uint64_t most_bytes = std::uint64_t{512} << 20;
  if (named.posing.settle)
    reporter.add(codes::invalid_request, Location{}, "a linkage cannot both settle and follow a path",
                 "Leave out one of the two.");
  const std::optional<Track> frame = resolve_frame(linkage, named.follow, reporter);
  const FileBytes file = read_file(named.points, most_bytes, named.files_read.get());
  if (file.error)
    reporter.add(codes::cannot_read, Location{named.points.string()},
                 "cannot read the file: " + file.error.message());
  if (!frame || file.error) return {};
  std::vector<Reach> path = parse_points(file.bytes, named.points.string(), max_sweep_steps, reporter);
  for (Reach& point : path) {
    point.link = frame->link;
    point.link_from_frame = pose_in_link(linkage, *frame);
  }
  return path;
}

SweepRequest resolve_sweep(const Linkage& linkage, const NamedSweep& named, Reporter& reporter) {
  const bool drives = named.follow.empty();
  SweepRequest request{drives ? resolve_driven(linkage, named, reporter) : DofId(), named.from, named.to,
                       named.steps};
  request.solve = resolve_posing(linkage, named.posing, true, reporter);
  std::erase_if(request.solve.set, [&](const Setting& setting) { return setting.dof == request.dof; });
  if (!drives) request.path = resolve_path(linkage, named, reporter);
  request.settle = named.posing.settle;
  request.efforts = named.posing.efforts;
  for (const std::string& name : named.tracks) {
    if (std::optional<Track> track = resolve_frame(linkage, name, reporter))
      request.tracks.push_back(std::move(*track));
  }
  if (reporter.has_errors()) return request;

  SolveRequest first = request.solve;
  if (drives) {
    first.set.push_back({request.dof, request.from});
    check_setting(linkage, first.set.back(), true, reporter);
    if (request.to != request.from) check_setting(linkage, {request.dof, request.to}, true, reporter);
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

}  // namespace

Result<Sweep> sweep_linkage(const Linkage& linkage, const NamedSweep& request) {
  Reporter reporter;
  const SweepRequest resolved = resolve_sweep(linkage, request, reporter);
  if (reporter.has_errors()) return reporter.failure<Sweep>();

  Solids solids;
  std::optional<ContactSearch> search;
  if (request.posing.contacts) search.emplace(linkage, solids);
  ForwardKinematics kinematics(linkage);
  Sweep result{resolved};
  std::size_t samples = 0;
  Tally apart;
  Tally missed;
  const auto hand_over = [&](const SweepSample& sample) {
    request.on_sample ? request.on_sample(resolved, sample) : result.samples.push_back(sample);
  };
  sweep_each(linkage, resolved, [&](const SweepSample& sample) {
    ++samples;
    apart.add(!sample.assembled, sample);
    missed.add(sample.reached && !sample.reached->met, sample);
    if (!search) return hand_over(sample);
    SweepSample searched = sample;
    searched.contacts = search->find(kinematics.update(sample.values));
    hand_over(searched);
  });
  if (apart.count > 0) {
    reporter.add(apart.count == samples ? Severity::error : Severity::warning, codes::cannot_assemble,
                 Location{}, "the linkage does not assemble " + apart.among(samples));
  }
  if (missed.count > 0)
    reporter.add(codes::target_missed, Location{},
                 quote(request.follow) + " misses its point " + missed.among(samples));
  return {std::move(result), reporter.take()};
}

}  // namespace daekit
