// What loading keeps of a COLLADA element, so that exporting can write it back.
#pragma once

#include <daekit/linkage/basics.hpp>
#include <vector>

namespace daekit {

/// An `<extra>` of another program. Only the mapping knows its content.
struct ForeignExtra;

/// A node's transforms with their sids. Only the mapping knows its content.
struct NodeSteps;

struct SourceElement {
  std::string id;
  std::string sid;
  std::string name;
  bool is_joint = false;  ///< It is a node of the type `JOINT`.
  bool is_scene = false;  ///< It is a `<visual_scene>`.
  bool is_1_5 = false;    ///< Only for a whole linkage: its document was COLLADA 1.5.
  std::vector<std::shared_ptr<const ForeignExtra>> extras{};
  std::vector<SourceElementPtr>
      merged{};  ///< Nodes that became one link with it, and whose extras it has too.
  std::shared_ptr<const NodeSteps>
      steps{};  ///< For the channels of other files; null for one matrix or none.
};

}  // namespace daekit
