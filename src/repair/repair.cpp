#include "repair/repair.hpp"

#include "repair/conform/conform.hpp"
#include "repair/steps.hpp"
#include "schema/spelling.hpp"
#include "versions/upgrade.hpp"

namespace daekit {

namespace {

void check_stop(const RepairRequest& request) {
  if (request.context) request.context->check_stop();
}

/// Makes the tree valid in its own version, and sets `parsed.schema` to that.
repair::FormerIds mend_tree(Parsed& parsed, const RepairRequest& request, Reporter& reporter) {
  xml::Tree& tree = *parsed.tree;
  const bool invalid = !parsed.schema_valid();
  const bool broken = invalid && !conform_array_hints(parsed, reporter);
  repair::Survey survey(*tree.root, broken);
  repair::FormerIds former_ids;
  if (broken) {
    parsed.schema = repair::settle_version(tree, survey, reporter);
    former_ids = repair::repair_names(tree, survey, reporter);
  }
  check_stop(request);
  repair::repair_urls(tree, survey, reporter);
  if (invalid) repair::repair_msim_numbers(survey, reporter);
  repair::Uncounted uncounted;
  if (broken) {
    const bool is_old = parsed.schema == Schema::collada_1_4;
    if (!is_old) versions::upgrade_leftovers(tree, reporter);
    uncounted = repair::reserve_counts(survey.counted);
    conform(tree, *parsed.schema, reporter, {request.upgrade && is_old, request.context});
    survey.counted = repair::find_counted(*tree.root);
  }
  check_stop(request);
  repair::repair_counts(tree, survey.counted, uncounted, reporter);
  return former_ids;
}

}  // namespace

Schema repair_tree(Parsed& parsed, const RepairRequest& request, Reporter& reporter) {
  const repair::FormerIds former_ids =
      request.mend || !parsed.schema ? mend_tree(parsed, request, reporter) : repair::FormerIds{};
  Schema schema = *parsed.schema;
  if (request.upgrade && schema == Schema::collada_1_4) {
    versions::upgrade(*parsed.tree, reporter, request.originals, request.context);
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
