#include "posing/open_loops.hpp"

#include <fmt/format.h>

#include <daekit/linkage/poses.hpp>

#include "posing/rounding.hpp"
#include "support/text.hpp"

namespace daekit {

std::string describe_error(const PoseError& error) {
  const auto shown = [](double value) { return value < 1e-12 ? 0 : value; };
  return fmt::format("{:.3g} in length and {:.3g} rad in angle", shown(error.translation),
                     shown(error.rotation));
}

std::string describe_open_loops(const Linkage& linkage, std::size_t first) {
  if (linkage.closures().size() == first) return {};
  const Poses poses = world_poses(linkage);
  std::vector<std::string> open;
  for (const JointId closure : linkage.closures().subspan(first)) {
    const PoseError error = joint_error(linkage, poses, closure);
    if (exceeds_rounding(error, linkage[closure], poses[linkage.child(closure)].translation().norm()))
      open.push_back(fmt::format("{} is open by {}", quote(linkage.name(closure)), describe_error(error)));
  }
  if (open.empty()) return {};
  return fmt::format("the closure {}{}", open.front(),
                     open.size() > 1 ? fmt::format(", and {} more are open", open.size() - 1) : "");
}

}  // namespace daekit
