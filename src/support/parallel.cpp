#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <list>
#include <system_error>
#include <thread>

#include "support/helper_thread.hpp"

namespace daekit {

unsigned thread_count(unsigned requested) {
  static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  return requested == 0 ? cores : requested;
}

void parallel_for(std::size_t count, unsigned threads, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 1;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto work_from = [&](std::size_t first) {
    try {
      for (std::size_t i = first; i < count && !failed; i = next++) task(i);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  const std::size_t wanted = std::min<std::size_t>(count, thread_count(threads));
  std::list<HelperThread> others;
  try {
    while (others.size() + 1 < wanted) others.emplace_back([&] { work_from(next++); });
  } catch (const std::system_error&) {
    // The system has no more threads; those that started share the work.
  }
  work_from(0);
  others.clear();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace daekit
