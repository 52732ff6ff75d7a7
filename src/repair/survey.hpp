// The one walk over a tree that finds the work for the steps of repair.
#pragma once

#include "repair/editing.hpp"
#include "semantics/references.hpp"

namespace daekit::repair {

/// What lies outside open content, in document order. It holds until elements are added, moved or renamed.
struct Survey {
  /// Only a tree that `is_broken` gets the lists after `open`.
  Survey(Element& root, bool is_broken);

  std::vector<Reference> references;
  std::vector<Element*> counted;  ///< Those that should have a `count`.
  std::vector<Element*> open;     ///< Those whose content is open.
  std::vector<Element*> with_id;
  std::vector<Element*> with_sid;
  std::vector<Element*> strays;  ///< Those that are not in the root's namespace.
};

/// As `Survey::counted`.
[[nodiscard]] std::vector<Element*> find_counted(Element& root);

}  // namespace daekit::repair
