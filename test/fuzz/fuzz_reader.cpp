// The libFuzzer target for all that reads a file: decoding, archives, the tokenizer, number lists, mending,
// repair, the rules, the mapping, playing and `fix`. It stops on a crash, and on any of the broken promises
// below.
#include <cstdlib>
#include <daekit/document/validate.hpp>
#include <daekit/pipeline/convert.hpp>
#include <daekit/pipeline/load.hpp>
#include <iostream>

#include "test/support/fix_promises.hpp"
#include "test/support/parse_outcome.hpp"

namespace {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::cerr << "broken promise: " << promise << '\n';
  std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  require(test::difference_of_paths(bytes).empty(), "the fast path is invisible");

  const daekit::ReadOptions read{.max_bytes = 1 << 20, .threads = 1};
  const daekit::Verdict verdict = daekit::validate(daekit::Input::memory(bytes), {.read = read});
  require(verdict.schema_valid || !verdict.valid(), "a file that breaks the schema has an error");

  const auto scene = daekit::load_scene_file(daekit::Input::memory(bytes),
                                             {.keep_going = size % 2 == 0, .max_links = 10'000}, read);
  require(static_cast<bool>(scene) != daekit::has_errors(scene.diagnostics()),
          "a load fails if and only if it has an error");
  for (const daekit::Diagnostic& found : scene.diagnostics()) {
    require(found.code != "cannot-bind", "the bindings take whatever was repaired");
  }
  if (scene && !scene->clips.empty()) {
    const daekit::Scene moved = daekit::scene_at(*scene, scene->clips.front(), 0.5);
    static_cast<void>(daekit::write_linkage_to_memory(moved, size % 3 == 0 ? "out.dae" : "out.glb"));
  }

  if (scene && scene->linkage.links().size() < 50 && size % 4 == 1) {
    static_cast<void>(
        daekit::write_linkage_to_memory(*scene, size % 8 == 1 ? "out.xml" : "out.dae", {.kinematics = true}));
  }

  const std::string broken = test::broken_fix_promise(bytes);
  require(broken.empty(), broken.c_str());
  return 0;
}
