// Runs each fuzz target, in all its variants, on the files in `inputs`: seeds, and what fuzzing has found.
#include "test/fuzz/targets.hpp"
#include "test/support/catch.hpp"
#include "test/support/files.hpp"

TEST_CASE("the stored inputs break no promise") {
  for (const fuzz::Target& target : fuzz::targets()) {
    const std::string name(target.name);
    std::size_t accepted = 0;
    for (const auto& entry :
         std::filesystem::directory_iterator(test::project_path("test/fuzz/inputs") / target.format)) {
      const std::string bytes = test::read_bytes(entry.path());
      for (std::size_t variant = 0; variant < target.variants; ++variant) {
        INFO(name << '/' << entry.path().filename().string() << ", variant " << variant);
        CHECK_NOTHROW(accepted += target.run(bytes, variant) ? 1 : 0);
      }
    }
    INFO(name << " would prove little if it refused all");
    CHECK(accepted > 0);
  }
}
