#pragma once

#include <pthread.h>

#include <functional>

namespace daekit {

/// A thread that starts on another core than its maker's, and is joined when it is destroyed. Linux often
/// starts a thread on its maker's core, which then waits for milliseconds while other cores idle.
class HelperThread {
 public:
  /// `work` must not throw. Throws std::system_error if the system has no more threads.
  explicit HelperThread(std::function<void()> work);
  HelperThread(const HelperThread&) = delete;
  HelperThread& operator=(const HelperThread&) = delete;
  ~HelperThread();

 private:
  std::function<void()> work_;
  pthread_t handle_{};
};

}  // namespace daekit
