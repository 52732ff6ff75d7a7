// The names of the files that a writer puts beside its main one.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "io/replacing.hpp"
#include "support/unique_names.hpp"

namespace daekit {

/// What the names of each output's side files start with. The last character is a separator, and no two
/// outputs in one folder can come to the same name.
[[nodiscard]] std::vector<std::string> plan_side_prefixes(std::span<const std::filesystem::path> outputs);

/// Hands out names that have no spaces and differ on any file system.
class SideNames {
 public:
  /// An empty `prefix` is made from the main file's name. If `on_disk`, a name that is in use there is handed
  /// out only if its file belongs to the output that is being replaced.
  SideNames(std::filesystem::path main, std::string prefix, bool on_disk);

  /// The file with this name is an input, whoever wrote it.
  void spare(std::string name) { spared_.insert(std::move(name)); }

  struct Claim {
    std::string name;
    bool replaces;
  };
  /// An empty `label` asks for the prefix alone. No file that the call has read is replaced.
  [[nodiscard]] Claim claim(std::string_view label, std::string_view extension, const Context& context);

 private:
  std::filesystem::path main_;
  std::string prefix_;
  bool on_disk_;
  std::unordered_map<std::string, UniqueNames> names_by_extension_;
  std::optional<std::set<std::string>> former_;
  std::set<std::string> spared_;
  std::set<std::string> folded_;  ///< Of the names that were handed out.
};

}  // namespace daekit
