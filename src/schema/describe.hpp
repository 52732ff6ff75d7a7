#pragma once

#include <daekit/schema/description.hpp>
#include <memory>

#include "xml/parser/grammar.hpp"

namespace daekit::schema {

/// The global elements and named types of these namespaces, and all types that they use. The description
/// shares the grammar.
[[nodiscard]] SchemaDescription describe(const std::shared_ptr<const Grammar>& grammar,
                                         std::vector<std::string> uris);

}  // namespace daekit::schema
