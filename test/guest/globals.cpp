// Calls from the constructor and the destructor of a global give what a call from `main` does.
#include <cstdlib>
#include <daekit/daekit.hpp>
#include <iostream>

#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

namespace {

std::string outcome() {
  std::string all;
  for (const std::string name : {"four-bar", "arm"}) {
    const auto path = test::project_path("examples/" + name + ".dae");
    const auto linkage = daekit::load_file(path);
    all += test::listing(daekit::validate(path).diagnostics) + test::listing(linkage.diagnostics());
    for (const char* output : {"a.dae", "a.glb", "a.urdf"})
      all += daekit::write_linkage_to_memory(*linkage, output)->at(0).bytes;
  }
  return all + test::listing(
                   daekit::fix_to_memory(daekit::Input::memory("<COLLADA>&copy;<nodes/></COLLADA>"), "a.dae")
                       .diagnostics());
}

/// Made before daekit is first used, so it is destroyed after all that daekit makes on first use.
struct Late {
  std::string expected;
  Late() = default;
  Late(const Late&) = delete;
  Late& operator=(const Late&) = delete;
  ~Late() {  // NOLINT(bugprone-exception-escape): an exception fails the test, as it should.
    if (expected.empty() || outcome() == expected) return;
    std::cerr << "A call from a global's destructor has another outcome.\n";
    std::_Exit(1);
  }
} late;

const std::string early = outcome();

}  // namespace

TEST_CASE("a call before or after main has the same outcome") {
  late.expected = outcome();
  CHECK(early == late.expected);
}
