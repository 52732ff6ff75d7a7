#include "pipeline/packages.hpp"

#include <deque>

#include "repair/lenient_parse.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

/// Empty if the manifest cannot be read, or gives none.
std::string name_in_manifest(const fs::path& manifest, const Context& outer) {
  ReadOptions options = outer.nested();
  options.max_bytes = std::uint64_t{1} << 20;
  const Context context(options);
  Reporter unheard;
  const auto source = open_source(Input(manifest), context, unheard);
  if (!source) return {};
  const Parsed parsed = parse_leniently(*source, context, unheard, {"package"});
  const xml::Element* name = parsed.tree ? parsed.tree->root->child("name") : nullptr;
  return name ? std::string(trim(name->text())) : "";
}

}  // namespace

Packages::Packages(const Origin& origin, const Context& context) : context_(context) {
  if (!context.external_files) return;
  std::error_code error;
  if (context.nearby_folders && !origin.supplied) {
    starts_at_working_folder_ = origin.folder.empty();
    fs::path above = fs::canonical(starts_at_working_folder_ ? "." : origin.folder, error);
    for (; above.has_relative_path(); above = above.parent_path()) ancestors_.push_back(above);
  }
  for (const auto* paths : {&context.search_paths, &context.package_paths}) {
    search_path_count_ = roots_.size();
    for (const fs::path& path : *paths) {
      if (fs::path root = fs::canonical(path, error); !error) roots_.push_back(std::move(root));
    }
  }
}

const std::string& Packages::name_of(const fs::path& folder) {
  const auto [entry, is_new] = names_.try_emplace(folder);
  std::error_code error;
  if (is_new && fs::is_regular_file(folder / "package.xml", error)) {
    entry->second = name_in_manifest(folder / "package.xml", context_);
    if (entry->second.empty()) entry->second = folder.filename().string();
  }
  return entry->second;
}

/// As ROS does, it enters no package and no hidden folder.
Packages::FoldersByName Packages::crawl(std::span<const fs::path> roots) {
  constexpr std::size_t most_folders = 20'000;
  FoldersByName packages;
  std::deque<fs::path> waiting(roots.begin(), roots.end());
  for (std::size_t seen = waiting.size(); !waiting.empty(); waiting.pop_front()) {
    context_.check_stop();
    if (const std::string& name = name_of(waiting.front()); !name.empty()) {
      packages.emplace(name, waiting.front());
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
  return packages;
}

/// All of a search path is allowed anyway. A package path allows only packages, and what an install shares.
void Packages::find_in_named_folders(const std::string& name, std::vector<Found>& found) {
  const std::size_t nearby = found.size();
  std::error_code error;
  for (std::size_t at = 0; at < roots_.size(); ++at) {
    const fs::path& root = roots_[at];
    if (root.filename() == name) found.push_back({root, true});
    if (at < search_path_count_ ? fs::is_directory(root / name, error) : !name_of(root / name).empty())
      found.push_back({root / name, true});
    if (fs::is_directory(root / "share" / name, error)) found.push_back({root / "share" / name, true});
  }
  if (found.size() > nearby) return;
  if (!below_roots_) below_roots_ = crawl(roots_);
  for (auto [package, end] = below_roots_->equal_range(name); package != end; ++package)
    found.push_back({package->second, true});
}

const std::vector<Packages::Found>& Packages::find(const std::string& name) {
  const auto [entry, is_new] = known_.try_emplace(name);
  std::vector<Found>& found = entry->second;
  if (!is_new || name.empty() || name.starts_with('.')) return found;
  for (const fs::path& above : ancestors_) {
    const std::string& own = name_of(above);
    if (own == name || (!own.empty() && above.filename() == name)) found.push_back({above, false});
  }
  for (const fs::path& above : ancestors_) {
    if (!name_of(above / name).empty()) found.push_back({above / name, false});
  }
  find_in_named_folders(name, found);
  if (!found.empty() || !starts_at_working_folder_ || ancestors_.empty()) return found;
  if (!below_working_folder_) below_working_folder_ = crawl({ancestors_.data(), 1});
  for (auto [package, end] = below_working_folder_->equal_range(name); package != end; ++package)
    found.push_back({package->second, false});
  return found;
}

std::optional<std::string> Packages::path_in_package(const fs::path& file) {
  const fs::path normal = file.lexically_normal();
  for (fs::path folder = normal.parent_path(); folder.is_absolute() && folder.has_relative_path();
       folder = folder.parent_path()) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    const bool is_named = !error && std::any_of(roots_.begin(), roots_.end(), [&](const fs::path& root) {
      return !leads_up(real.lexically_relative(root));
    });
    if (is_named && !name_of(real).empty())
      return name_of(real) + '/' + percent_encode(normal.lexically_relative(folder).string());
  }
  return std::nullopt;
}

}  // namespace daekit
