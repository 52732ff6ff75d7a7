#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace daekit {

/// `requested`, or the number of cores when that is 0. It is 1 in a build without threads.
[[nodiscard]] unsigned thread_count(unsigned requested);

/// Calls `task(0)` to `task(count - 1)`, started in that order, on at most `threads` threads (0: one for
/// each core). The caller's is among them, and takes `task(0)`. Rethrows the first exception once all threads
/// have stopped.
void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& task);

/// Appends the pieces 0 to `count - 1` of a text to `out`, in order. `write(piece, text)` appends one to
/// `text`, on any of at most `threads` threads. The caller's joins in after it has called `first`, if given.
void append_in_parallel(std::string& out, std::size_t count, unsigned threads,
                        const std::function<void(std::size_t, std::string&)>& write,
                        const std::function<void()>& first = {});

}  // namespace daekit
