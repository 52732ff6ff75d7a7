#pragma once

#include <daekit/schema/description.hpp>
#include <memory>
#include <xercesc/framework/psvi/XSSimpleTypeDefinition.hpp>

#include "xml/parser/grammar.hpp"

namespace daekit::schema {

/// `type` is of a pool of `grammar`, and need not outlive the description.
[[nodiscard]] ValueDescription describe_value(xercesc::XSSimpleTypeDefinition& type,
                                              const std::shared_ptr<const Grammar>& grammar);

}  // namespace daekit::schema
