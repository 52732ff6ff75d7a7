#include <cstdlib>
#include <daekit/daekit.hpp>

#include "test/support/catch.hpp"
#include "test/support/files.hpp"

namespace {

/// How many large blocks may be taken before one is refused; none is refused while this is negative.
long blocks_left = -1;

}  // namespace

void* operator new(std::size_t size) {
  const bool refused = size >= 8192 && blocks_left >= 0 && blocks_left-- == 0;
  if (void* block = refused ? nullptr : std::malloc(std::max<std::size_t>(size, 1))) return block;
  throw std::bad_alloc();
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }

TEST_CASE("a writer that runs out of memory throws, and the old file stays") {
  using namespace daekit;
  const test::ScratchFolder folder;
  const Linkage linkage = *load_file(test::project_path("examples/four-bar.dae"), {.threads = 1});
  const Sweep swept = *sweep_linkage(linkage, {NamedRange{"drive", 0, 6, 2000}, {"coupler:tracer"}});
  const std::string name = GENERATE("a.glb", "a.html", "a.svg", "a.obj", "a.stl", "a.urdf", "a.zae");
  if (name == "a.html" && !has_viewer()) return;
  const auto write = [&] {
    return name == "a.svg" ? write_svg_file({{linkage, swept}}, folder / name)
                           : write_linkage(linkage, folder / name, {}, {.threads = 1});
  };
  REQUIRE(write());
  const std::string whole = test::read_bytes(folder / name);
  int refusals = 0;
  for (long allowed = 0, left = -1; left < 0; ++allowed) {
    blocks_left = allowed;
    try {
      const Result<void> written = write();
      left = std::exchange(blocks_left, -1);
      REQUIRE(written);
    } catch (const std::bad_alloc&) {
      ++refusals;
    }
    INFO(name << " with " << allowed << " blocks");
    REQUIRE((test::read_bytes(folder / name) == whole));
  }
  CHECK(refusals > 0);
}
