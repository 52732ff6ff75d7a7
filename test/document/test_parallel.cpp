#include <sched.h>

#include <latch>
#include <set>
#include <thread>

#include "support/parallel.hpp"
#include "test/support/catch.hpp"

TEST_CASE("tasks run at once, the first on the calling thread, and may use all of its cores") {
  constexpr unsigned count = 3;
  std::latch all_started(count);
  std::vector<std::thread::id> threads(count);
  std::vector<int> cores(count);
  daekit::parallel_for(count, count, [&](std::size_t task) {
    all_started.arrive_and_wait();
    threads[task] = std::this_thread::get_id();
#ifdef __GLIBC__
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores[task] = CPU_COUNT(&allowed);
#endif
  });
  CHECK(threads[0] == std::this_thread::get_id());
  CHECK(std::set(threads.begin(), threads.end()).size() == count);
  CHECK(cores == std::vector<int>(count, cores[0]));
}

TEST_CASE("an exception on any thread reaches the caller") {
  for (const std::size_t failing : {0, 1, 7}) {
    const auto task = [&](std::size_t at) {
      if (at == failing) throw std::length_error("task");
    };
    CHECK_THROWS_AS(daekit::parallel_for(8, 3, task), std::length_error);
  }
}
