#include "repair/repair.hpp"

#include "repair/conform/conform.hpp"
#include "repair/steps.hpp"
#include "schema/spelling.hpp"
#include "versions/upgrade.hpp"

namespace daekit {

Schema repair_tree(Parsed& parsed, const RepairRequest& request, Reporter& reporter) {
  xml::Tree& tree = *parsed.tree;
  const bool invalid = request.mend && !parsed.schema_valid();
  const bool broken = invalid && !conform_array_hints(parsed, reporter);
  Schema schema = broken || !parsed.schema ? repair::settle_version(tree, reporter) : *parsed.schema;
  parsed.schema = schema;
  const bool upgrading = request.upgrade && schema == Schema::collada_1_4;

  const repair::FormerIds former_ids = broken ? repair::repair_names(tree, reporter) : repair::FormerIds{};
  if (request.mend) repair::repair_urls(tree, reporter);
  repair::Uncounted uncounted;
  if (invalid) repair::repair_msim_numbers(tree, reporter);
  if (broken) {
    if (schema != Schema::collada_1_4) versions::upgrade_leftovers(tree, reporter);
    uncounted = repair::reserve_counts(tree);
    conform(tree, schema, reporter, {.keep_names = upgrading});
  }
  if (request.mend) repair::repair_counts(tree, uncounted, reporter);
  if (upgrading) {
    versions::upgrade(tree, reporter, request.originals);
    schema = Schema::collada_1_5;
  }
  // Links, widgets and materials keep the names that their author knows.
  for (const auto& [element, id] : former_ids) {
    if (request.names_from_ids && (schema != Schema::collada_1_4 || schema::is_name(id)))
      element->set_attribute("name", id);
  }
  return schema;
}

}  // namespace daekit
