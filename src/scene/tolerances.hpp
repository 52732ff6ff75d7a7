// How far a sampled motion may stray.
#pragma once

#include <daekit/linkage/poses.hpp>
#include <daekit/scene/scene.hpp>

namespace daekit {

/// Within these, no vertex is further off than `share` of the scene's size, unless more than `longest_chain`
/// moving nodes carry it.
class NodeTolerances {
 public:
  static constexpr double share = 1e-3;
  static constexpr std::size_t longest_chain = 64;

  /// The scene must move no joints, and outlive the tolerances.
  explicit NodeTolerances(const Scene& scene);

  struct Bounds {
    double translation;
    double angle;
    double scale;
  };
  /// For a link that a clip moves, whose node has this scale in the stored pose.
  [[nodiscard]] Bounds of(LinkId link, const Eigen::Vector3d& scale) const;

 private:
  const Scene& scene_;
  Poses poses_;
  Eigen::AlignedBox3d bounds_;
  /// By link: the most moving nodes on a way from a root to a leaf through it.
  std::vector<std::size_t> chains_;
};

}  // namespace daekit
