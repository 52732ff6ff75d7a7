#include "document/repair/repair.hpp"

#include "document/repair/steps.hpp"
#include "document/schema/conform.hpp"

namespace daekit {

Schema repair(Parsed& parsed, const RepairRequest& request, Reporter& reporter) {
  xml::Tree& tree = *parsed.tree;
  const bool broken = request.mend && !parsed.schema_valid();
  const Schema schema = broken || !parsed.schema ? repairs::settle_version(tree, reporter) : *parsed.schema;
  const bool upgrading = request.upgrade && schema == Schema::collada_1_4;

  repairs::Uncounted uncounted;
  if (broken) repairs::repair_names(tree, reporter);
  if (request.mend) repairs::repair_hashes(tree, reporter);
  if (broken) {
    if (schema != Schema::collada_1_4) repairs::upgrade_leftovers(tree, reporter);
    uncounted = repairs::reserve_counts(tree);
    conform(tree, schema, reporter, {.keep_names = upgrading});
  }
  if (request.mend) repairs::repair_counts(tree, uncounted, reporter);
  if (!upgrading) return schema;

  repairs::upgrade(tree, reporter);
  conform(tree, Schema::collada_1_5, reporter);
  return Schema::collada_1_5;
}

}  // namespace daekit
