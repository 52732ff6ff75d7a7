// Driving one joint through a range, or a frame along a path.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/solve.hpp>
#include <variant>

namespace daekit {

/// A link, or a subframe of it, whose pose a sweep records.
struct Track {
  LinkId link;
  std::string subframe;  ///< Empty: the link's own frame.
};

/// Equal intervals, so a sweep has `steps + 1` samples.
struct DofRange {
  DofId dof;
  double from = 0;
  double to = 0;
  std::size_t steps = 1;
};

/// One sample for each point. All must be for the same frame, which moves straight from each to the next, as
/// far as it can without a leap.
using ReachPath = std::vector<Reach>;

struct SweepRequest {
  std::variant<DofRange, ReachPath> along;
  std::vector<Track> tracks{};
  SolveRequest solve{};  ///< What else to hold and to reach at each sample.
  /// Let the DoF that are not held come to rest at each sample. Not with a path or a reach.
  bool settle = false;
  /// Find the efforts that hold each sample, with the driven and the set DoF bearing the load.
  bool efforts = false;

  /// Null on a path.
  [[nodiscard]] const DofRange* range() const { return std::get_if<DofRange>(&along); }
  [[nodiscard]] std::size_t samples() const {
    return range() != nullptr ? range()->steps + 1 : std::get<ReachPath>(along).size();
  }
};

struct SweepSample {
  double value = 0;                        ///< Of the driven DoF, or the place in the path.
  bool assembled = false;                  ///< If not, the rest describes the nearest miss.
  std::vector<double> values;              ///< As from `all_values`.
  std::vector<Pose> tracks;                ///< In the world, in the order of the request.
  std::vector<PoseError> closures;         ///< In the order of `Linkage::closures()`.
  std::optional<ReachResidual> reached{};  ///< On a path.
  std::vector<double> efforts{};           ///< As from `find_efforts`, if asked for and within its limit.
  std::optional<std::vector<Contact>> contacts{};  ///< Only `sweep_linkage` looks for them.
  bool singular = false;  ///< It is not assembled, as a singular pose is in the way: see `Solution`.
};

struct Sweep {
  SweepRequest request;
  std::vector<SweepSample> samples;
};

/// Solves at each sample, continuing from the last one that assembled. A sample that does not assemble is
/// marked, and the sweep goes on. Throws std::invalid_argument as `solve` does, and for no steps or points, a
/// range that is not finite, a coupled DoF, an unknown subframe, a path for several links, or `settle` with a
/// path or a reach.
///
///     const DofRange range{{linkage.find_joint("crank")}, 0, 6.28, 360};
///     const Sweep turn = sweep(linkage, {range, {{linkage.find_link("foot")}}});
///     std::cout << turn.samples.back().tracks[0].translation() << '\n';
[[nodiscard]] DAEKIT_API Sweep sweep(const Linkage& linkage, const SweepRequest& request);

/// As `sweep`, but it hands over each sample as soon as it is solved, and keeps none.
///
///     const DofRange range{{linkage.find_joint("crank")}, 0, 6.28, 100'000};
///     sweep_each(linkage, {range}, [](const SweepSample& sample) { std::cout << sample.assembled; });
DAEKIT_API void sweep_each(const Linkage& linkage, const SweepRequest& request,
                           const std::function<void(const SweepSample&)>& visit);

}  // namespace daekit
