// What all parts of one export share.
#pragma once

#include <daekit/bindings/collada.hpp>
#include <daekit/document/document.hpp>

#include "mapping/export/ids.hpp"

namespace daekit::exporting {

using Extras = xsd::cxx::tree::sequence<collada::extra_type>;

struct ExportContext {
  Document& document;
  collada::COLLADA& root;  ///< The document's.
  Ids ids;
  /// The document will be written as 1.4.1, so it takes the forms that other programs read.
  bool is_1_4;

  /// Adds the foreign extras of an element, or for a geometry with `of_mesh`, those of its `<mesh>`.
  void add_foreign_extras(const SourceElementPtr& source, Extras& extras, bool of_mesh = false);
};

/// The document's one library of a kind, which is added at the first call: none may be empty.
template <class Sequence>
typename Sequence::value_type& only_library(Sequence& libraries) {
  if (libraries.empty()) libraries.push_back(typename Sequence::value_type());
  return libraries.front();
}

}  // namespace daekit::exporting
