#include "support/helper_thread.hpp"

#include <sched.h>

#include <system_error>

namespace daekit {
namespace {

void* call(void* work) {
  (*static_cast<std::function<void()>*>(work))();
  return nullptr;
}

/// False if there is no other core, or no way to ask for one. Once started, the thread may move to any core.
bool start_elsewhere([[maybe_unused]] pthread_t& handle, [[maybe_unused]] std::function<void()>& work) {
#ifdef __GLIBC__
  cpu_set_t allowed;
  const int own = ::sched_getcpu();
  if (own < 0 || ::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return false;
  cpu_set_t others = allowed;
  CPU_CLR(own, &others);
  pthread_attr_t attributes;
  if (CPU_COUNT(&others) == 0 || ::pthread_attr_init(&attributes) != 0) return false;
  work = [allowed, task = std::move(work)] {
    ::sched_setaffinity(0, sizeof allowed, &allowed);
    task();
  };
  const bool started = ::pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0 &&
                       ::pthread_create(&handle, &attributes, call, &work) == 0;
  ::pthread_attr_destroy(&attributes);
  return started;
#else
  return false;
#endif
}

}  // namespace

HelperThread::HelperThread(std::function<void()> work) : work_(std::move(work)) {
  if (start_elsewhere(handle_, work_)) return;
  if (const int error = ::pthread_create(&handle_, nullptr, call, &work_))
    throw std::system_error(error, std::generic_category());
}

HelperThread::~HelperThread() { ::pthread_join(handle_, nullptr); }

}  // namespace daekit
