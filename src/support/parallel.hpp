#pragma once

#include <cstddef>
#include <functional>

namespace daekit {

/// `requested`, or the number of cores when that is 0.
[[nodiscard]] unsigned thread_count(unsigned requested);

/// Calls `task(0)` to `task(count - 1)`, started in that order, on at most `threads` threads (0: one for
/// each core). The caller's is among them, and takes `task(0)`. Rethrows the first exception once all threads
/// have stopped.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& task);

}  // namespace daekit
