#include <pthread.h>

#include <atomic>
#include <daekit/daekit.hpp>

#include "test/support/catch.hpp"

namespace {

std::atomic<int> started = 0;

template <class Call>
int threads_started_by(Call call) {
  const int before = started;
  REQUIRE(call());
  return started - before;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker chooses these names.
extern "C" int __real_pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*), void*);
extern "C" int __wrap_pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                                     void* argument) {
  ++started;
  return __real_pthread_create(thread, attributes, run, argument);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

TEST_CASE("a call with one thread starts no other, in any of its steps") {
  using namespace daekit;
  Linkage linkage;
  const LinkId link = linkage.add_link({.name = "balls"});
  for (const double radius : {1, 2}) linkage.add_widget(link, {.mesh = sphere_mesh(radius, 200)});
  const std::string text = *to_xml(export_linkage(linkage));
  const Input input = Input::memory(text);
  const unsigned threads = GENERATE(1, 2);
  const Document document = *read_document(input, {.threads = threads});
  for (const int count : {threads_started_by([&] { return load_file(input, {}, {.threads = threads}); }),
                          threads_started_by([&] { return load_file(input, {.threads = threads}); }),
                          threads_started_by([&] { return load_linkage(document); }),
                          threads_started_by([&] { return to_xml(document); }), threads_started_by([&] {
                            return fix_to_memory(input, "a.dae", {.read = {.threads = threads}});
                          }),
                          threads_started_by([&] {
                            return write_linkage_to_memory(linkage, "a.dae", {}, {.threads = threads});
                          })}) {
    CHECK((count > 0) == (threads > 1));
  }
}
