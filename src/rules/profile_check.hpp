#pragma once

#include <daekit/rules/profiles.hpp>

#include "diagnostics/reporter.hpp"
#include "xml/parser/parse.hpp"

namespace daekit {

/// The messages of `invalid-extra` and `unknown-extra`.
[[nodiscard]] std::string describe_extra_fault(const SchemaFault& fault);
[[nodiscard]] std::string describe_undeclared_extra(std::string_view profile, const xml::Element& extra);

/// Checks the content of each technique that has a schema in `profiles`.
void check_profiles(const xml::Tree& tree, const Profiles& profiles, Reporter& reporter);

}  // namespace daekit
