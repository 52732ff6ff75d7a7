// From URDF to a linkage.
#pragma once

#include <daekit/linkage/model.hpp>

#include "diagnostics/reporter.hpp"
#include "support/text.hpp"

namespace daekit {

/// What urdfdom does not keep of an element: its place, its order, and what it does not know.
struct UrdfElement {
  std::string name;
  Properties attributes;
  std::vector<UrdfElement> children;
  std::function<Location()> location;

  /// Empty if it is absent.
  [[nodiscard]] std::string attribute(std::string_view key) const {
    const auto found = attributes.find(key);
    return found == attributes.end() ? "" : found->second;
  }
  /// The first with this name, or null.
  [[nodiscard]] const UrdfElement* child(std::string_view wanted) const {
    const auto found = std::find_if(children.begin(), children.end(),
                                    [&](const UrdfElement& other) { return other.name == wanted; });
    return found == children.end() ? nullptr : &*found;
  }
};

[[nodiscard]] inline Location locate(const UrdfElement& element) { return element.location(); }

/// Whether the value of a limit says that there is none, as `inf` does.
[[nodiscard]] inline bool is_endless_limit(std::string_view value) {
  return is_one_of(ascii_lower(trim(value)), "inf +inf -inf infinity +infinity -infinity");
}

struct UrdfSource {
  UrdfElement robot;
  std::string text;  ///< For urdfdom: well formed, in UTF-8, and with stand-ins for what it would refuse.
  bool geometry = true;
  Severity of_missing = Severity::error;      ///< Of a fault that loses data.
  Severity of_tolerated = Severity::warning;  ///< Of one whose intent is clear.
  /// The content of the file that a `<mesh>` names, in metres, or null. It stays while the source does.
  std::function<const std::vector<Widget>*(const UrdfElement& mesh)> meshes{};
  std::function<std::shared_ptr<const Image>(const UrdfElement& texture)> images{};
};

/// After an error, the linkage is fit only to be discarded.
[[nodiscard]] Linkage read_urdf(const UrdfSource& source, Reporter& reporter);

}  // namespace daekit
