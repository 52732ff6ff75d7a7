#pragma once

#include <daekit/linkage/model.hpp>

#include "arguments.hpp"

namespace daekit::cli {

/// The words after `daekit tree` that load a file as these arguments did, and pose it exactly as the linkage
/// is. They name no folder. `stored_values` are those before posing, or empty if no joint was posed.
[[nodiscard]] std::vector<std::string> words_to_load(const Arguments& arguments, const std::string& path,
                                                     const Linkage& linkage,
                                                     std::span<const double> stored_values);

}  // namespace daekit::cli
