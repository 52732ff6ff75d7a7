// Bounds on what a DoF has to move and to hold, at any pose. All are in SI units.
#pragma once

#include <daekit/linkage/statics.hpp>

namespace daekit {

struct JointLoad {
  /// Against springs, friction, and gravity of no less than the Earth's in any direction.
  double effort = 0;
  double inertia = 0;  ///< A mass, or a moment of inertia.
  /// To carry the weight of the whole model where its own links have theirs, as a leg or a finger must.
  double payload = 0;

  /// For a DoF whose file gives none.
  [[nodiscard]] double effort_limit() const { return 2 * std::max(effort, payload); }
};

class JointLoads {
 public:
  /// The linkage must outlive it. It takes linear time.
  explicit JointLoads(const Linkage& linkage);

  /// From the links that hang on the joint. A closure has none.
  [[nodiscard]] JointLoad of(DofId dof) const;
  /// From all that the drive moves, at its present rates.
  [[nodiscard]] JointLoad of(const Drive& drive) const;
  /// The kilograms that hang on the joint.
  [[nodiscard]] double mass_on(JointId joint) const;

 private:
  /// A link and all that it carries, stretched out as far as its joints allow, about its joint.
  struct Subtree {
    double mass = 0;
    double inertia = 0;
  };

  const Linkage& linkage_;
  std::vector<Subtree> subtrees_;
  double payload_mass_ = 0;
};

}  // namespace daekit
