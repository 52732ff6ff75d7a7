#include "support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <system_error>
#include <thread>

#include "support/helper_thread.hpp"

namespace daekit {

unsigned thread_count([[maybe_unused]] unsigned requested) {
#if defined(__wasm__) && !defined(__wasm_atomics__)
  return 1;
#else
  static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  return requested == 0 ? cores : requested;
#endif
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

void append_in_parallel(std::string& out, std::size_t count, unsigned threads,
                        const std::function<void(std::size_t, std::string&)>& write,
                        const std::function<void()>& first) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::condition_variable turn;
  std::size_t appended = 0;
  bool failed = false;
  const auto take_pieces = [&] {
    std::string text;
    for (std::size_t piece = next++; piece < count; piece = next++) {
      text.clear();
      write(piece, text);
      std::unique_lock lock(mutex);
      turn.wait(lock, [&] { return appended == piece || failed; });
      if (failed) return;
      out += text;
      ++appended;
      turn.notify_all();
    }
  };
  const std::size_t workers = std::clamp<std::size_t>(count, 1, thread_count(threads));
  parallel_for(workers, threads, [&](std::size_t worker) {
    try {
      if (worker == 0 && first) first();
      take_pieces();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      failed = true;
      turn.notify_all();
      throw;
    }
  });
}

}  // namespace daekit
