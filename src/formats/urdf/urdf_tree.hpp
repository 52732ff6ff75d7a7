// How the joints of a URDF file join its links.
#pragma once

#include "formats/urdf/urdf_source.hpp"

namespace daekit {

struct UrdfBranch {
  const xml::Element* link;
  const xml::Element* joint = nullptr;  ///< Null for a root.
  std::size_t parent = 0;               ///< The index of the branch that the joint hangs from.
};

/// Every `<link>` once, depth first and in the order of the joints. Each way in which they fail to form one
/// tree is an error; the joints at fault are then left out, which leaves several roots.
[[nodiscard]] std::vector<UrdfBranch> urdf_tree(const xml::Element& robot, Reporter& reporter);

}  // namespace daekit
