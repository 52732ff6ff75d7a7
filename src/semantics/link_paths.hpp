// The parts of MSim extras that name links, joints and subframes, and not elements.
#pragma once

#include <string>
#include <unordered_set>
#include <vector>

#include "xml/tree.hpp"

namespace daekit {

/// Whether the element is inside a `<technique profile="MSim">`.
[[nodiscard]] bool is_in_msim_extra(const xml::Element& element);

/// Each name in the paths of closures and couplings, spelt as an id. For a joint that is named after its
/// link, the link's is there too.
[[nodiscard]] std::unordered_set<std::string> names_in_link_paths(xml::Element& root);

struct LinkPath {
  xml::Element* holder;  ///< A `<child_link>`, a `<term>`, or a joint's placement.
  std::string_view path;
};

/// The paths that fit no link or joint at or below `root`, wherever its nodes are instanced.
[[nodiscard]] std::vector<LinkPath> dead_link_paths(xml::Element& root);

/// The placements of joints that name a subframe which their link is sure to lack.
[[nodiscard]] std::vector<LinkPath> dead_subframe_names(xml::Element& root);

}  // namespace daekit
