#pragma once

#include <daekit/linkage/solve.hpp>

#include "diagnostics/reporter.hpp"

namespace daekit {

/// The positions and orientations in a table, as a spreadsheet saves it, with at most `most` rows. Its cells
/// are parted by commas, semicolons, tabs or spaces, and unless by commas, numbers may have a decimal comma.
[[nodiscard]] std::vector<Reach> parse_points(std::string_view bytes, const std::string& file,
                                              std::size_t most, Reporter& reporter);

}  // namespace daekit
