#include "document/editing/imported_files.hpp"

#include <fmt/core.h>

#include "diagnostics/codes/repair.hpp"
#include "io/archive.hpp"
#include "io/file_kinds.hpp"

namespace daekit::editing {
namespace {

namespace fs = std::filesystem;

/// A path below the document's folder, without hidden names, which could be settings such as `.profile`.
fs::path tame_path(const fs::path& path) {
  fs::path tame;
  for (const fs::path& step : path.relative_path()) {
    const std::string name = step.string();
    if (const std::size_t start = name.find_first_not_of('.'); start != std::string::npos)
      tame /= name.substr(start);
  }
  return tame.empty() ? "file" : tame;
}

/// The paths that a document has, or names, with those that an import adds.
class Paths {
 public:
  Paths(xml::Tree& tree, const Origin& origin) : origin_(origin) {
    for (const FileReference& link : find_file_references(*tree.root)) {
      std::string path = percent_decode(link.file());
      std::replace(path.begin(), path.end(), '\\', '/');
      taken_.insert(ascii_lower(member_at(path)));
    }
    for (const auto& [member, bytes] : origin.attachments->files) taken_.insert(ascii_lower(member));
    taken_.insert(ascii_lower(origin.member));
    taken_.insert("manifest.xml");
  }

  std::string add(const fs::path& wanted, std::string bytes) {
    for (int copy = 1;; ++copy) {
      const fs::path path = numbered_path(wanted, copy);
      const std::string member = member_at(path);
      if (has_same(member, bytes)) return path.generic_string();
      if (exists(member) || !taken_.insert(ascii_lower(member)).second) continue;
      added.emplace(member, std::make_shared<const std::string>(std::move(bytes)));
      return path.generic_string();
    }
  }

  std::map<std::string, SharedBytes> added;

 private:
  [[nodiscard]] std::string member_at(const fs::path& path) const {
    return (fs::path(origin_.member).parent_path() / path).lexically_normal().generic_string();
  }

  [[nodiscard]] bool has_same(const std::string& member, const std::string& bytes) const {
    if (const auto found = added.find(member); found != added.end()) return *found->second == bytes;
    return !origin_.attachments->renamed.contains(member) &&
           origin_.read(origin_.find_member(member)).bytes == bytes;
  }

  /// Also a file in the document's folder that it may not read, which writing there would replace.
  [[nodiscard]] bool exists(const std::string& member) const {
    std::error_code error;
    return origin_.find_member(member).access == Access::found ||
           origin_.attachments->renamed.contains(member) ||
           (!origin_.folder.empty() && fs::exists(fs::symlink_status(origin_.folder / member, error)));
  }

  const Origin& origin_;
  std::unordered_set<std::string> taken_;  ///< Members, in lower case, as some file systems ignore case.
};

}  // namespace

std::map<std::string, SharedBytes> import_files(std::span<const Staging::File> files, const Index& index,
                                                xml::Tree& destination, const Origin& origin,
                                                Reporter& reporter) {
  Paths paths(destination, origin);
  std::map<std::string, std::string> new_paths;  // By the member in the source; empty if it cannot go.
  for (const auto& [copy, original] : files) {
    const xml::Element& holder = *original.reference.holder;
    const Origin& source = index.origin_of(holder);
    const Origin::Place place = original.locate(source).taken();
    const auto [path, is_new] = new_paths.try_emplace(place.member);
    std::optional<std::string> bytes = is_new ? source.read(place).bytes : std::nullopt;
    if (bytes && may_be_copied(source, place, original.kind, *bytes))
      path->second = paths.add(tame_path(source.path_to(place.member)), *std::move(bytes));
    if (!path->second.empty()) {
      copy.reference.set(percent_encode(path->second));
    } else {
      reporter.add(codes::file_left_behind, holder,
                   fmt::format("the file {} {}, so the copy has only its URL", quote(original.file()),
                               place.access == Access::missing ? "does not exist" : "may not be read"));
    }
  }
  return std::move(paths.added);
}

}  // namespace daekit::editing
