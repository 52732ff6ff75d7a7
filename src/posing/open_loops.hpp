#pragma once

#include <daekit/linkage/model.hpp>

namespace daekit {

/// The message of an `open-loop` warning for the closures from the `first` on; empty if they are shut.
[[nodiscard]] std::string describe_open_loops(const Linkage& linkage, std::size_t first = 0);

}  // namespace daekit
