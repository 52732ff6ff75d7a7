#pragma once

#include <xercesc/framework/XMLGrammarPool.hpp>

#include "xml/parser/parse.hpp"
#include "xml/serialise.hpp"

namespace daekit {

/// Is given an element, and its twin with the values as the schema reads them: with their white space
/// normalised, and with the default in an empty element. The twin does not outlive the call.
using SeeNormalised = std::function<void(const xml::Element& original, const xml::Element& normalised)>;

/// Validates elements of a tree against a pool that is on loan, in one batch: Xerces validates only while it
/// parses. Each element is taken to be in the namespace that `namespace_of` gives, and bulk lists to be
/// empty. One that the pool does not declare passes.
[[nodiscard]] std::vector<SchemaFault> revalidate(std::span<const xml::Element* const> roots,
                                                  const xml::NamespaceOf& namespace_of,
                                                  xercesc::XMLGrammarPool& pool,
                                                  const SeeNormalised& see = {});

/// Whether the pool has a global element of this name.
[[nodiscard]] bool declares(xercesc::XMLGrammarPool& pool, std::string_view uri, std::string_view name);

}  // namespace daekit
