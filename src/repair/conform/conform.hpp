// The repairs that follow from the COLLADA schemas.
#pragma once

#include "xml/parser/parse.hpp"

namespace daekit {

struct ConformOptions {
  /// For a 1.4 tree that is about to become 1.5: leaves the `name` attributes that only 1.4 forbids.
  bool keep_names = false;
  const Context* context = nullptr;  ///< Of a call that may be stopped.
};

/// Makes a tree whose root is `<COLLADA>` in the schema's namespace valid, with a warning for each change.
/// Data that had to be dropped or made up is also recorded in `Tree::damage`. An empty element that has a
/// default is valid, and is given that default without a warning.
void conform(xml::Tree& tree, Schema schema, Reporter& reporter, const ConformOptions& options = {});

/// As `conform`, but visits only the faulted elements, if each fault is an optional number in an attribute of
/// an array, on which nothing else depends. Else it changes nothing, and returns false.
[[nodiscard]] bool conform_array_hints(const Parsed& parsed, Reporter& reporter);

}  // namespace daekit
