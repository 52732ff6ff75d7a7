#pragma once

#include <cstddef>

namespace daekit::test {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocations();
/// How much it has asked for in all.
[[nodiscard]] std::size_t allocated_bytes();

}  // namespace daekit::test
