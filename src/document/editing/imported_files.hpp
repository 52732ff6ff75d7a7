#pragma once

#include "document/editing/staging.hpp"

namespace daekit::editing {

/// Reads the files that the copies name, through `index`, and gives each a path that is free in the document
/// whose mirror is `destination`, or that has the same bytes there. Changes the copies' URLs to match.
/// Returns the new attachments by their members.
[[nodiscard]] std::map<std::string, SharedBytes> import_files(std::span<const Staging::File> files,
                                                              const Index& index, xml::Tree& destination,
                                                              const Origin& origin, Reporter& reporter);

}  // namespace daekit::editing
