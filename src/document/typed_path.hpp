#pragma once

#include <string>

#include "bindings/members.hpp"
#include "xml/tree.hpp"

namespace daekit {

/// The element path that `xml::locate` would give, from the steps below a document's root.
[[nodiscard]] inline std::string typed_path(std::span<const PathStep> steps) {
  std::string path = "/COLLADA";
  for (const PathStep& step : steps) {
    const auto* id = dynamic_cast<const std::string*>(attribute_of(*step.object, "id"));
    path +=
        xml::path_step(step.name, id ? std::string_view(*id) : "", step.siblings > 1 ? step.index + 1 : 0);
  }
  return path;
}

}  // namespace daekit
