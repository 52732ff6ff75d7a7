// What a report can tell of a pose, beyond what the linkage holds.
#pragma once

#include <daekit/linkage/joint.hpp>
#include <daekit/linkage/shapes.hpp>

namespace daekit {

struct NamedResidual {
  std::string name;  ///< A joint's path, or a frame's.
  PoseError error;
  bool met = true;
};

struct Residuals {
  bool converged = false;
  int iterations = 0;
  std::vector<NamedResidual> closures{};
  std::vector<NamedResidual> targets{};
  std::vector<NamedResidual> reach{};
};

/// Each is there if it was asked for.
struct Measurements {
  std::optional<Residuals> solve{};
  std::optional<std::vector<double>> efforts{};  ///< As from `find_efforts`.
  std::optional<std::vector<Contact>> contacts{};
};

}  // namespace daekit
