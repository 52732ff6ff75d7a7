// libFuzzer's entry points. The environment variable DAEKIT_FUZZ names the target; without it, the program
// lists the targets for test/fuzz/run.
#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <iostream>

#include "test/fuzz/mutators.hpp"
#include "test/fuzz/targets.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer gives the names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

const fuzz::Target* target = nullptr;

std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

std::size_t mutate_into(std::uint8_t* out, std::size_t most, std::string_view bytes, std::string_view donor,
                        unsigned seed) {
  const std::string mutated =
      fuzz::mutate(target->syntax, std::string(bytes), donor, seed, [&](std::string& part) {
        const std::size_t size = std::min(part.size(), most);
        part.resize(std::min(size + 64, most));
        part.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(part.data()), size, part.size()));
      });
  if (mutated.size() > most) return 0;
  std::ranges::copy(mutated, out);
  return mutated.size();
}

}  // namespace

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread runs.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* name = std::getenv("DAEKIT_FUZZ");
  target = fuzz::find_target(name ? name : "");
  if (target) return 0;
  for (const fuzz::Target& known : fuzz::targets())
    std::cout << known.name << ' ' << known.format << ' ' << known.seed_extension << ' ' << known.seed_text
              << '\n';
  std::exit(name ? 2 : 0);
}
// NOLINTEND(concurrency-mt-unsafe)

/// An input that is slow, as a script's endless loop is, stays out of the corpus.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::clock_t start = std::clock();
  const std::string_view bytes = as_text(data, size);
  target->run(bytes, std::hash<std::string_view>()(bytes) % target->variants);
  return std::clock() - start > CLOCKS_PER_SEC / 10 ? -1 : 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  const std::string bytes(as_text(data, size));
  return mutate_into(data, most, bytes, bytes, seed);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* donor, std::size_t donor_size,
                                                 std::uint8_t* out, std::size_t most, unsigned seed) {
  return mutate_into(out, most, as_text(data, size), as_text(donor, donor_size), seed);
}
// NOLINTEND(readability-identifier-naming)
