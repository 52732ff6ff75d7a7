// Repairs of faults whose intent is clear. Each change is reported as a warning.
#pragma once

#include "versions/originals.hpp"
#include "xml/parser/parse.hpp"

namespace daekit {

/// Mends text that is not well formed: unescaped characters, repeated attributes, bytes that are not UTF-8
/// and the like. The result is UTF-8 and keeps its line numbers. Nothing, and no report, if there is nothing
/// to mend. Truncated XML is never completed.
[[nodiscard]] std::optional<std::string> mend_markup(std::string_view text, const std::string& file,
                                                     Reporter& reporter, std::string_view root = "COLLADA");

/// The text with spaces between the hyphens in its comments. Nothing if its tags have another fault, or none.
[[nodiscard]] std::optional<std::string> mend_comments(std::string_view text, std::string_view root);

struct RepairRequest {
  bool upgrade = true;  ///< Turn COLLADA 1.4 into 1.5.
  /// False leaves faults as they are. The tree must then be valid, and is only upgraded.
  bool mend = true;
  /// An element without a name gets its old id for one, if that id had to change.
  bool names_from_ids = true;
  versions::Originals* originals = nullptr;  ///< If set, gets what an upgrade changes.
  const Context* context = nullptr;          ///< Of a call that may be stopped.
};

/// Makes a tree whose root is named `COLLADA` valid, in its own version or as 1.5. Cheap for a sound file.
/// Returns the schema that it then conforms to, and sets `parsed.schema` to the one that it was meant for.
Schema repair_tree(Parsed& parsed, const RepairRequest& request, Reporter& reporter);

/// Renames the later of siblings that have one sid, which no reference can reach. False if there are none.
bool mend_sids(xml::Element& root, Reporter& reporter);

/// Mends, in a valid tree, faults that loading reads past: repeated sids, indices of normals and the like
/// that are out of range, and references that lead nowhere. `findings` are those of `check_rules` for the
/// tree as it is. False if nothing changed.
bool mend_findings(xml::Tree& tree, Schema schema, const Diagnostics& findings, Reporter& reporter);

}  // namespace daekit
