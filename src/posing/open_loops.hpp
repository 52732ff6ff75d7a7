#pragma once

#include <daekit/linkage/model.hpp>

namespace daekit {

/// "0.05 in length and 0 rad in angle"
[[nodiscard]] std::string describe_error(const PoseError& error);

/// The message of an `open-loop` warning for the closures from the `first` on; empty if they are shut.
[[nodiscard]] std::string describe_open_loops(const Linkage& linkage, std::size_t first = 0);

}  // namespace daekit
