// Validating a tree without parsing it again. Xerces's grammar judges a digest of it: each shape of element
// once, each value that is not plainly valid once, and every id and reference to one.
#pragma once

#include <xercesc/framework/XMLGrammarPool.hpp>

#include "xml/parser/tree_builder.hpp"

namespace daekit {

/// The faults that Xerces's parser would find in the text of a tree, and in the same words. The tree gets
/// the values that the parser would give, with their white space normalised and with defaults.
///
/// Nothing, and the tree is of no further use, if only the parser can tell: as for an element in a wrong
/// namespace, text among elements, a reference to a missing id, or an `xsi:type`. The pool must be on loan.
[[nodiscard]] std::optional<std::vector<SchemaFault>> judge_digest(xml::Tree& tree,
                                                                   xercesc::XMLGrammarPool& pool,
                                                                   const BuildProgress& progress = {});

/// True only if these elements are valid, and no deeper than any text may be. With `uri`, all in them is
/// taken to be in that namespace.
[[nodiscard]] bool digest_is_valid(std::span<const xml::Element* const> roots,
                                   std::optional<std::string_view> uri, xercesc::XMLGrammarPool& pool);

}  // namespace daekit
