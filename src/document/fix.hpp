#pragma once

#include <daekit/document/fix.hpp>

#include "io/context.hpp"
#include "xml/tree.hpp"

namespace daekit {

using TreeEdit = std::function<void(xml::Tree&, const Context&, Reporter&)>;

/// As `fix_file`, with a further change to the fixed tree.
Result<void> fix_and_edit(const Input& input, const std::filesystem::path& output, const FixOptions& options,
                          const TreeEdit& edit);

}  // namespace daekit
