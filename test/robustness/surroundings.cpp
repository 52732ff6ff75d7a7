// Neither other threads nor the locale change what daekit reads and writes.
#include <clocale>
#include <daekit/document/fix.hpp>
#include <daekit/pipeline/convert.hpp>
#include <daekit/pipeline/load.hpp>
#include <future>
#include <locale>
#include <map>

#include <daekit/daekit.hpp>
#include "test/robustness/samples.hpp"
#include "test/support/catch.hpp"
#include "test/support/diagnostics.hpp"
#include "test/support/files.hpp"

namespace {

/// The outcome of every `step`th sample.
std::map<std::string, std::string> outcomes(std::size_t step, bool backwards = false) {
  const auto& samples = test::samples();
  std::map<std::string, std::string> found;
  const std::size_t count = samples.size() / step;
  for (std::size_t i = 0; i < count; ++i) {
    const test::Sample& sample = samples[(backwards ? count - 1 - i : i) * step];
    found[sample.name] = test::outcome_of(sample.bytes);
  }
  return found;
}

/// Every file that fixing and converting the examples writes.
std::map<std::string, std::string> converted_examples() {
  const test::ScratchFolder folder;
  for (const auto& [name, bytes] : test::samples()) {
    if (!name.starts_with("examples/")) continue;
    const auto stem = std::filesystem::path(name).stem().string();
    const auto linkage = daekit::load_file(daekit::Input::memory(bytes));
    if (!linkage) continue;
    CHECK(daekit::fix_file(daekit::Input::memory(bytes), folder / (stem + "-fixed.dae")));
    for (const auto* extension : {".dae", ".glb", ".obj", ".stl", ".urdf"}) {
      CHECK(daekit::write_linkage(*linkage, folder / (stem + extension)));
    }
  }
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder.path())] = test::read_bytes(entry);
  }
  return files;
}

void check_same(const std::map<std::string, std::string>& found,
                const std::map<std::string, std::string>& expected) {
  REQUIRE_FALSE(expected.empty());
  REQUIRE(found.size() == expected.size());
  for (const auto& [name, text] : expected) {
    INFO(name);
    CHECK(found.at(name) == text);
  }
}

/// Makes German the C and the C++ locale while it lives. The build compiles it, and LOCPATH names its folder.
class GermanLocale {
 public:
  GermanLocale() : before_(std::locale::global(std::locale("de_DE.ISO-8859-1"))) {}
  GermanLocale(const GermanLocale&) = delete;
  GermanLocale& operator=(const GermanLocale&) = delete;
  ~GermanLocale() { std::locale::global(before_); }

 private:
  std::locale before_;
};

}  // namespace

TEST_CASE("threads that validate, load and write at once agree with one thread", "[threads]") {
  // The threads come first, so that in a process of its own this also races the library's start-up.
  std::vector<std::future<std::map<std::string, std::string>>> threads;
  threads.reserve(4);
  for (const bool backwards : {false, false, true, true}) {
    threads.push_back(std::async(std::launch::async, outcomes, 3, backwards));
  }
  const auto first = threads.front().get();
  for (std::size_t i = 1; i < threads.size(); ++i) check_same(threads[i].get(), first);
  check_same(outcomes(3), first);
}

TEST_CASE("a locale with a decimal comma changes nothing", "[.locale]") {
  const auto read = outcomes(1);
  const auto written = converted_examples();
  const GermanLocale german;
  REQUIRE(std::to_string(0.5) == "0,500000");
  check_same(outcomes(1), read);
  check_same(converted_examples(), written);
}

TEST_CASE("threads share a const document, whose index is made on first use", "[threads]") {
  const daekit::Document original = *daekit::read_document(test::project_path("examples/arm.dae"));
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it has no index yet.
  const daekit::Document copy = original;
  const auto use = [&] {
    return *daekit::to_xml(copy) + std::to_string(daekit::load_linkage(copy)->links().size()) +
           copy.locate(*copy.find("arm")).element + test::listing(daekit::validate(copy).diagnostics);
  };
  std::future<std::string> other = std::async(std::launch::async, use);
  const std::string own = use();
  CHECK(other.get() == own);
}
