#pragma once

#include <cstddef>

namespace daekit::test {

/// How often this thread has called `operator new`.
[[nodiscard]] std::size_t allocations();

}  // namespace daekit::test
