// Whatever the input: no crash, no exception, no failure without an error, and no invalid output.
// DAEKIT_TEST_ROUNDS sets the number of mutated files, and DAEKIT_TEST_SEED the seed of the first.
#include <cstdlib>
#include <daekit/document/fix.hpp>
#include <daekit/document/validate.hpp>
#include <daekit/document/write.hpp>
#include <daekit/mapping/export.hpp>
#include <daekit/pipeline/load.hpp>

#include "test/robustness/mutator.hpp"
#include "test/robustness/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"
#include "test/support/fix_promises.hpp"

namespace {

std::uint32_t setting(const char* name, std::uint32_t otherwise) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no other thread runs.
  return value ? static_cast<std::uint32_t>(std::stoul(value)) : otherwise;
}

/// True if the input loads.
bool check_loading(const daekit::Input& input, const daekit::LoadOptions& options, bool is_valid,
                   const daekit::ReadOptions& read = {}) {
  const auto linkage = daekit::load_file(input, options, read);
  INFO("loading: " << test::listing(linkage.diagnostics()));
  CHECK(static_cast<bool>(linkage) != daekit::has_errors(linkage.diagnostics()));
  if (!linkage) return false;
  if (read.strict) CHECK(is_valid);
  const auto exported = daekit::to_xml(daekit::export_linkage(*linkage));
  INFO("exporting: " << test::listing(exported.diagnostics()));
  CHECK(static_cast<bool>(exported));
  return true;
}

/// True if the input can be fixed.
bool check_fixing(const daekit::Input& input, const std::filesystem::path& output, bool upgrade) {
  std::filesystem::remove(output);
  daekit::FixOptions options;
  options.upgrade = upgrade;
  const auto fixed = daekit::fix_file(input, output, options);
  INFO("fixing: " << test::listing(fixed.diagnostics()));
  CHECK(static_cast<bool>(fixed) == std::filesystem::exists(output));
  if (!fixed) return false;
  const auto verdict = daekit::validate(output);
  INFO("validating the result: " << test::listing(verdict.diagnostics));
  CHECK(verdict.schema_valid);
  return true;
}

}  // namespace

TEST_CASE("a file that is cut short is refused with an error") {
  const test::ScratchFolder folder;
  test::Mutator mutator(1);
  for (const auto& [name, bytes] : test::samples()) {
    const auto end_tag = bytes.rfind("</COLLADA>");
    if (end_tag == std::string::npos) continue;
    const std::string cut = bytes.substr(0, mutator.below(end_tag + 9));
    INFO(name << " cut to " << cut.size() << " bytes");
    const auto input = daekit::Input::memory(cut);
    const auto verdict = daekit::validate(input);
    CHECK((!verdict.well_formed && !verdict.valid()));
    daekit::LoadOptions options;
    options.keep_going = true;
    CHECK_FALSE(check_loading(input, options, false));
    CHECK_FALSE(check_fixing(input, folder / "fixed.dae", false));
  }
}

TEST_CASE("a file that ends in any piece of markup is refused, and no byte outside it is read") {
  for (const std::string_view text : {"<COLLADA a='b'><p>1</p><b/></COLLADA>",
                                      "<?xml version='1.0'?><!DOCTYPE a [<!--b-->]><a><![CDATA[b]]></a>"}) {
    for (std::size_t length = 1; length < text.size(); ++length) {
      const std::vector<char> cut(text.begin(), text.begin() + length);  // A sanitizer guards both its ends.
      INFO(text.substr(0, length));
      const auto input = daekit::Input::memory({cut.data(), cut.size()});
      CHECK_FALSE(daekit::validate(input).well_formed);
      CHECK_FALSE(check_loading(input, {}, false));
    }
  }
}

TEST_CASE("a mutated file is loaded or refused, and fixed or left alone") {
  const test::ScratchFolder folder;
  const auto& samples = test::samples();
  const std::uint32_t first = setting("DAEKIT_TEST_SEED", 0);
  const std::uint32_t rounds = setting("DAEKIT_TEST_ROUNDS", 600);
  std::uint32_t loaded = 0;
  std::uint32_t fixed = 0;
  for (std::uint32_t seed = first; seed < first + rounds; ++seed) {
    test::Mutator mutator(seed);
    const test::Sample& sample = samples[seed % samples.size()];
    const std::string text = mutator.mutate(sample.bytes, samples[mutator.below(samples.size())].bytes);
    // On disk first, so that the input of a crash is left behind.
    const daekit::Input input(folder.write("mutated.dae", text));
    INFO(sample.name << " with seed " << seed);
    const auto verdict = daekit::validate(input);
    INFO("validating: " << test::listing(verdict.diagnostics));
    CHECK((verdict.schema_valid || !verdict.valid()));
    daekit::LoadOptions options;
    const std::size_t policy = mutator.below(4);
    options.max_links = 2000;  // A mutation can bring a runaway fixture just below the usual limit.
    options.keep_going = policy == 1;
    loaded += check_loading(input, options, verdict.valid(), {.strict = policy == 0}) ? 1 : 0;
    fixed += check_fixing(input, folder / "fixed.dae", mutator.below(2) == 0) ? 1 : 0;
  }
  // The mutations would prove little if the parser stopped them all, or none did harm.
  if (rounds < 100) return;
  CHECK((loaded > rounds / 10 && loaded < rounds));
  CHECK((fixed > rounds / 10 && fixed < rounds));
}

TEST_CASE("fix changes the text of faults alone, to the effect that rewriting has") {
  const auto& samples = test::samples();
  const std::uint32_t first = setting("DAEKIT_TEST_SEED", 1);
  for (std::uint32_t seed = first; seed < first + setting("DAEKIT_TEST_ROUNDS", 60); ++seed) {
    test::Mutator mutator(seed);
    const std::string& original = samples[mutator.below(samples.size())].bytes;
    const std::string text = mutator.mutate(original, samples[mutator.below(samples.size())].bytes);
    INFO("seed " << seed << '\n' << text);
    CHECK(test::broken_fix_promise(text).empty());
    CHECK(test::broken_edit_promise(text).empty());
  }
}
