// Usage: daekit-differential MUTATIONS FOLDER...
// Parses each COLLADA file below the folders by the fast path and by Xerces's parser, and then so many seeded
// mutations of the small ones. Fails on any difference, or if the digest judged too few for that to mean
// much.
#include <atomic>
#include <iostream>
#include <mutex>

#include "support/parallel.hpp"
#include "support/text.hpp"
#include "test/document/mutations.hpp"
#include "test/support/parse_outcome.hpp"
#include "xml/source.hpp"

namespace {

std::vector<std::filesystem::path> files_below(std::span<char*> folders) {
  std::vector<std::filesystem::path> paths;
  for (const char* folder : folders) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (daekit::is_one_of(daekit::ascii_lower(entry.path().extension().string()), ".dae .zae .kmz .urdf"))
        paths.push_back(entry.path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

/// Writing trusts `is_plainly_valid`, in place of parsing what it has written.
std::string difference_in_writing(std::string_view text) {
  daekit::Reporter unheard;
  const daekit::Context context({.threads = 1});
  const daekit::Parsed read = daekit::parse_collada(text, {}, unheard, context);
  if (!read.tree || read.faults.empty() || !daekit::is_plainly_valid(*read.tree, *read.schema)) return {};
  const daekit::Parsed written =
      daekit::parse_collada(daekit::xml::serialise(*read.tree), {.fast_path = false}, unheard, context);
  return written.schema_valid() ? "" : "its tree passes for valid";
}

struct Tally {
  std::atomic<std::size_t> alike = 0;
  std::atomic<std::size_t> different = 0;
  std::atomic<std::size_t> by_digest = 0;
  std::atomic<std::size_t> faulted_by_digest = 0;
  std::mutex printing;

  void compare(std::string_view text, const std::string& name) {
    const std::string difference = test::difference_of_paths(text) + difference_in_writing(text);
    const std::optional<std::size_t> faults = test::faults_by_digest(text);
    ++(difference.empty() ? alike : different);
    by_digest += faults ? 1 : 0;
    faulted_by_digest += faults > 0U ? 1 : 0;
    const std::scoped_lock lock(printing);
    if (!difference.empty() && different <= 10) std::cout << name << ":\n" << difference << "\n\n";
  }

  void print(std::string_view what) const {
    std::cout << alike + different << ' ' << what << ": the digest judged " << by_digest << ", and faulted "
              << faulted_by_digest << '\n';
  }
};

}  // namespace

int main(int count, char** arguments) try {
  if (count < 3) return 2;
  Tally files;
  std::vector<std::pair<std::string, std::string>> seeds;
  for (const std::filesystem::path& path : files_below({arguments + 2, arguments + count})) {
    daekit::Reporter unheard;
    const auto source = daekit::open_source(path, daekit::Context(), unheard);
    if (!source) continue;
    files.compare(source->text(), path.string());
    if (source->text().size() < 20'000) seeds.emplace_back(path.string(), source->text());
  }
  Tally mutations;
  const std::size_t rounds = std::stoul(arguments[1]);
  daekit::parallel_for(rounds, 0, [&](std::size_t round) {
    const auto& [name, text] = seeds.at(round % std::max<std::size_t>(seeds.size(), 1));
    mutations.compare(test::Mutator(static_cast<unsigned>(round)).mutate(text),
                      name + ", seed " + std::to_string(round));
  });
  files.print("files");
  mutations.print("mutations");
  const bool files_pass = files.different == 0 && files.by_digest > files.alike / 2;
  const bool mutations_pass = mutations.different == 0 && mutations.faulted_by_digest >= rounds / 10;
  std::cout << "files " << files_pass << "/1, mutations " << mutations_pass << "/1\n";
  return files_pass && mutations_pass ? 0 : 1;
} catch (const std::exception& problem) {
  std::cerr << problem.what() << '\n';
  return 2;
}
