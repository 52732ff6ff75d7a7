#include "io/packages.hpp"

#include <deque>

#include "io/read_file.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

/// What the folder's `package.xml` calls it; empty if it has none.
std::string package_name(const fs::path& folder) {
  constexpr std::string_view tag = "<name>";
  std::error_code error;
  if (!fs::is_regular_file(folder / "package.xml", error)) return {};
  const std::string text = read_file(folder / "package.xml", std::uint64_t{1} << 20, nullptr).bytes;
  const std::size_t start = text.find(tag);
  if (start == std::string::npos) return folder.filename().string();
  return std::string(trim(
      std::string_view(text).substr(start + tag.size(), text.find('<', start + 1) - start - tag.size())));
}

}  // namespace

Packages::Packages(const fs::path& folder, const ReadOptions& options) {
  if (!options.external_files) return;
  std::error_code error;
  fs::path above = options.nearby_folders && !folder.empty() ? fs::canonical(folder, error) : fs::path();
  for (; above.has_relative_path(); above = above.parent_path()) ancestors_.push_back(above);
  for (const auto* paths : {&options.search_paths, &options.package_paths}) {
    for (const fs::path& path : *paths) {
      if (fs::path root = fs::canonical(path, error); !error) roots_.push_back(std::move(root));
    }
  }
}

/// As ROS does, it enters no package and no hidden folder.
void Packages::crawl() {
  constexpr std::size_t most_folders = 20'000;
  crawled_.emplace();
  std::deque<fs::path> waiting(roots_.begin(), roots_.end());
  for (std::size_t seen = waiting.size(); !waiting.empty(); waiting.pop_front()) {
    if (std::string name = package_name(waiting.front()); !name.empty()) {
      crawled_->emplace(std::move(name), waiting.front());
      continue;
    }
    std::error_code error;
    std::vector<fs::path> inner;
    for (fs::directory_iterator entry(waiting.front(), error), end;
         !error && entry != end && seen < most_folders; entry.increment(error)) {
      std::error_code unreadable;
      if (!entry->is_directory(unreadable) || entry->path().filename().string().starts_with('.')) continue;
      inner.push_back(entry->path());
      ++seen;
    }
    std::sort(inner.begin(), inner.end());
    waiting.insert(waiting.end(), inner.begin(), inner.end());
  }
}

const std::vector<Packages::Found>& Packages::find(const std::string& name) {
  const auto [entry, is_new] = known_.try_emplace(name);
  std::vector<Found>& found = entry->second;
  if (!is_new || name.empty() || name.starts_with('.')) return found;
  for (const fs::path& above : ancestors_) {
    if (above.filename() == name || package_name(above) == name) found.push_back({above, false});
  }
  for (const fs::path& above : ancestors_) {
    if (!package_name(above / name).empty()) found.push_back({above / name, false});
  }
  std::error_code error;
  const std::size_t nearby = found.size();
  for (const fs::path& root : roots_) {
    if (root.filename() == name) found.push_back({root, true});
    for (const fs::path& folder : {root / name, root / "share" / name}) {
      if (fs::is_directory(folder, error)) found.push_back({folder, true});
    }
  }
  if (found.size() > nearby) return found;
  if (!crawled_) crawl();
  for (auto [package, end] = crawled_->equal_range(name); package != end; ++package)
    found.push_back({package->second, true});
  return found;
}

}  // namespace daekit
