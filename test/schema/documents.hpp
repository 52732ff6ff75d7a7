#pragma once

#include "repair/conform/conform.hpp"
#include "schema/faults.hpp"
#include "schema/model.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "xml/serialise.hpp"

namespace test {

inline daekit::Parsed parse(const std::string& text, bool pedantic = false) {
  daekit::Reporter reporter;
  daekit::Parsed parsed = daekit::parse_collada(text, {.pedantic = pedantic}, reporter);
  if (!parsed.tree || !parsed.schema) FAIL(listing(reporter.take()) << text);
  return parsed;
}

inline daekit::Diagnostics explain(const daekit::Parsed& parsed) {
  daekit::Reporter reporter;
  daekit::report_schema_faults(*parsed.tree, *parsed.schema, parsed.faults, reporter);
  return reporter.take();
}

inline daekit::Diagnostics mend(daekit::Parsed& parsed, const daekit::ConformOptions& options = {}) {
  daekit::Reporter reporter;
  daekit::conform(*parsed.tree, *parsed.schema, reporter, options);
  return reporter.take();
}

/// What Xerces says of the tree once it is written; empty if it is valid.
inline std::string complaints(const daekit::xml::Tree& tree, bool pedantic = false) {
  const daekit::Parsed parsed = parse(daekit::xml::serialise(tree), pedantic);
  std::string all;
  for (const daekit::SchemaFault& fault : parsed.faults) {
    all += daekit::xml::locate(*fault.element).element + ": " + fault.message + '\n';
  }
  return all;
}

}  // namespace test
