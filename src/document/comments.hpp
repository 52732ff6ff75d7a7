// The comments and processing instructions of a file, which the typed tree has no place for.
#pragma once

#include <map>

#include "document/document_state.hpp"

namespace daekit {

class Comments {
 public:
  /// Those of a bound tree that lie outside open content, but for daekit's mark on its own outputs.
  explicit Comments(const xml::Tree& tree);

  /// Gives each to the element of a mirror that was read from its place, if that is still there.
  void restore(xml::Tree& mirror) const;

 private:
  std::multimap<SourcePlace, xml::Annotations> by_place_;
  std::string after_root_;
};

/// What an output of `convert` starts with.
[[nodiscard]] std::string maker_comment();

}  // namespace daekit
