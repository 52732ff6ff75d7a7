#pragma once

#include <sstream>

#include "test/support/diagnostics.hpp"
#include "xml/parser/parse.hpp"
#include "xml/serialise.hpp"

namespace test {

/// All that can be seen of a parse: the verdict, diagnostics, faults, positions, and the tree with its
/// values.
inline std::string parse_outcome(std::string_view text, const daekit::ParseOptions& options,
                                 unsigned threads = 0) {
  daekit::Reporter reporter;
  const daekit::Parsed parsed =
      daekit::parse_collada(text, options, reporter, daekit::Context({.threads = threads}));
  std::ostringstream out;
  out << "valid " << parsed.schema_valid() << ", refused " << parsed.refused << '\n'
      << listing(reporter.take());
  if (!parsed.tree) return out.str();
  for (const auto& [element, message, missing_id] : parsed.faults)
    out << element->line << ':' << element->column << message << '\n';
  daekit::xml::walk(*parsed.tree->root, [&](const daekit::xml::Element& element) {
    out << element.line << ':' << element.column << (element.numbers() ? "# " : " ");
    return true;
  });
  out << daekit::xml::serialise(*parsed.tree);
  return out.str();
}

}  // namespace test
