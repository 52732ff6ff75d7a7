#include "pipeline/file_locator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "semantics/files.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

/// Whether a URL is a relative path that stays below its folder, however it is encoded.
bool stays_below(const std::string& url) {
  std::string path = percent_decode(trim(url));
  std::replace(path.begin(), path.end(), '\\', '/');
  return !path.starts_with('/') && !ascii_lower(path).starts_with("file:") &&
         !leads_up(fs::path(path).lexically_normal());
}

}  // namespace

std::optional<Origin> origin_at(const Origin& origin, const Origin::Place& place) {
  return place.access == Access::found ? std::optional(origin.at(place)) : std::nullopt;
}

FileLocator::FileLocator(const Origin& origin, const Context& context)
    : origin_(origin), context_(context), packages_(origin, context) {
  if (!context.nearby_folders || origin.folder.empty()) return;
  std::error_code error;
  const fs::path meshes = fs::canonical(origin.folder, error).parent_path() / "meshes";
  if (!fs::is_symlink(meshes, error)) origin_.surroundings = origin_in(origin.folder, meshes).surroundings;
}

Origin FileLocator::origin_in(const fs::path& folder, const fs::path& also_allowed) const {
  ReadOptions options = context_;
  options.search_paths.push_back(also_allowed);
  return {.folder = folder,
          .external_files = true,
          .max_bytes = origin_.max_bytes,
          .attachments = std::make_shared<Attachments>(),
          .surroundings = std::make_shared<Surroundings>(folder, options),
          .files_read = origin_.files_read};
}

Located FileLocator::locate_in_package(std::string_view path) {
  path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
  const std::string name(path.substr(0, path.find('/')));
  std::string rest(path.substr(name.size()));
  rest.erase(0, rest.find_first_not_of('/'));
  if (!stays_below(rest)) return {{}, "leads out of its package"};
  const std::vector<Packages::Found>& packages = packages_.find(name);
  for (const auto& [folder, is_trusted] : packages) {
    const Origin package = origin_in(folder, folder);
    const Origin::Place place = package.find(rest);
    // An install space may hold only links into the sources.
    const fs::path file = place.access == Access::found ? folder / place.member
                          : is_trusted                  ? place.refused
                                                        : fs::path();
    const Origin beside = origin_in(file.parent_path(), folder);
    if (const auto found =
            file.empty() ? std::nullopt : origin_at(beside, beside.find_path(file.filename().string())))
      return {found};
  }
  // The package may have been copied beside the file, or into a search path, with or without its own folder.
  for (const std::string& relative : {fmt::format("{}/{}", name, rest), rest, "../" + rest}) {
    if (auto found = origin_at(origin_, origin_.find(relative))) return {found};
  }
  for (const fs::path& folder : context_.external_files ? context_.search_paths : std::vector<fs::path>()) {
    const Origin searched = origin_in(folder, folder);
    if (auto found = origin_at(searched, searched.find(rest))) return {found};
  }
  if (!packages.empty())
    return {{},
            fmt::format("is not in the package at '{}'", printable(packages.front().folder.string())),
            "Put it there, or correct its name. Letter case matters.",
            true};
  return {{}, fmt::format("is in the package {}, which is not found", quote(name))};
}

Located FileLocator::locate(const std::string& url) {
  if (!context_.external_files && !origin_.supplied && !origin_.archive)
    return {{},
            "is not read, as other files are not",
            "Set ReadOptions::external_files, or leave out the geometry."};
  for (const std::string_view scheme : {"package://", "model://"}) {
    if (url.starts_with(scheme)) return locate_in_package(std::string_view(url).substr(scheme.size()));
  }
  const Origin::Place place = origin_.find(url);
  constexpr std::string_view file_scheme = "file://";
  if (const std::string path = url.substr(url.starts_with(file_scheme) ? file_scheme.size() : 0);
      place.access != Access::found && path.starts_with('/')) {
    if (const auto in_package = packages_.path_in_package(percent_decode(path)))
      return locate_in_package(*in_package);
  }
  if (place.access == Access::disabled) return {{}, "cannot be found from a file that lies in no folder"};
  if (place.access == Access::outside) {
    std::error_code error;
    return {.problem = "is outside the allowed folders",
            .hint = how_to_allow(origin_, place),
            .is_stale = context_.nearby_folders && !fs::exists(place.refused, error)};
  }
  return {origin_at(origin_, place), "does not exist",
          "Put it where the path says, or correct the path. Letter case matters.",
          place.access == Access::missing};
}

std::optional<Origin> FileLocator::search(const Located& failed, const std::string& url,
                                          Sought sought) const {
  if (!failed.is_absent && !failed.is_stale) return std::nullopt;
  const std::vector<std::string> found = search_file(origin_, url, sought);
  return found.size() == 1 ? origin_at(origin_, {Access::found, found.front()}) : std::nullopt;
}

}  // namespace daekit
