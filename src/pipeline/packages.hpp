// Finding ROS packages by their names.
#pragma once

#include <map>

#include "io/context.hpp"
#include "io/origin.hpp"

namespace daekit {

/// A package is a folder with a `package.xml`, or one that the user named. A name alone makes none, as a file
/// could then open any folder above itself.
class Packages {
 public:
  struct Found {
    std::filesystem::path folder;
    bool is_trusted;  ///< The user named a folder above it, so its symbolic links may lead anywhere.
  };

  /// `origin` is of the file that names them. The working folder stands in if that lies in none.
  /// The context must outlive this.
  Packages(const Origin& origin, const Context& context);

  /// In order: the packages above the file, those directly inside a folder above it, those at or below the
  /// search paths and the package paths, and for a file in no folder, those below the working folder.
  [[nodiscard]] const std::vector<Found>& find(const std::string& name);

  /// What follows `package://` in the URL for an absolute path into a package below the search paths or the
  /// package paths, as xacro's `$(find)` gives. Nothing for any other path.
  [[nodiscard]] std::optional<std::string> path_in_package(const std::filesystem::path& file);

 private:
  using FoldersByName = std::multimap<std::string, std::filesystem::path>;

  /// What the folder's `package.xml` calls it, or else its own name; empty if it has no such file.
  const std::string& name_of(const std::filesystem::path& folder);
  [[nodiscard]] FoldersByName crawl(std::span<const std::filesystem::path> roots);
  void find_in_named_folders(const std::string& name, std::vector<Found>& found);

  const Context& context_;
  std::vector<std::filesystem::path> ancestors_;  ///< The nearest first.
  bool starts_at_working_folder_ = false;
  std::vector<std::filesystem::path> roots_;  ///< The search paths, and then the package paths.
  std::size_t search_path_count_ = 0;
  std::optional<FoldersByName> below_roots_;
  std::optional<FoldersByName> below_working_folder_;
  std::map<std::filesystem::path, std::string> names_;
  std::map<std::string, std::vector<Found>> known_;
};

}  // namespace daekit
