#pragma once

#include <daekit/bindings/collada.hpp>

#include "linkage/internal/source_element.hpp"
#include "xml/tree.hpp"

namespace daekit {

/// Of the element that daekit writes into a controller to hide its morph from assimp.
constexpr std::string_view decoy_namespace = "urn:daekit:decoy:1";

struct ForeignExtra {
  collada::extra_type element;     ///< Without the techniques that daekit writes afresh.
  bool is_in_mesh = false;         ///< It was in the `<mesh>` of its geometry.
  std::vector<std::string> ids{};  ///< Those of the elements in its techniques for which `declares_id` holds.
};

/// Whether an element in a technique has an id that must be unique in a document. The schema of 1.4.1 judges
/// COLLADA's own elements even there.
[[nodiscard]] bool declares_id(const xml::Element& element);

}  // namespace daekit
