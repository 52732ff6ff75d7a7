// What the parts of the URDF reader are given.
#pragma once

#include <daekit/linkage/model.hpp>
#include <functional>

#include "diagnostics/fault_policy.hpp"
#include "diagnostics/reporter.hpp"
#include "support/text.hpp"
#include "xml/tree.hpp"

namespace daekit {

struct UrdfSource {
  const xml::Element& robot;
  bool geometry = true;  ///< False passes over visuals, materials and meshes.
  bool lint = false;     ///< Also report what loading has no need to know.
  FaultPolicy policy{};
  /// The content of the file that a `<mesh>` names, in metres, or null. It stays while the source does.
  std::function<const std::vector<Widget>*(const xml::Element& mesh)> meshes{};
  std::function<std::shared_ptr<const Image>(const xml::Element& texture)> images{};
  /// The one of the known names that `written` is a slip for; empty if there is none.
  std::function<std::string_view(std::string_view written, Names known)> meant{};
};

/// An element with a prefix belongs to a simulator's extension, whatever its local name.
[[nodiscard]] inline bool is_urdf(const xml::Element& element) { return element.full_name().prefix.empty(); }

/// The children that are URDF's own, with this name if one is given.
[[nodiscard]] inline std::vector<const xml::Element*> urdf_children(const xml::Element& parent,
                                                                    std::string_view name = {}) {
  std::vector<const xml::Element*> found;
  for (const xml::Element& child : parent.children(name)) {
    if (is_urdf(child)) found.push_back(&child);
  }
  return found;
}

/// The first of `urdf_children`, or null.
[[nodiscard]] inline const xml::Element* urdf_child(const xml::Element& parent, std::string_view name = {}) {
  for (const xml::Element& child : parent.children(name)) {
    if (is_urdf(child)) return &child;
  }
  return nullptr;
}

}  // namespace daekit
