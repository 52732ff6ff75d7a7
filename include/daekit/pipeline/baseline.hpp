#pragma once

#include <daekit/api.hpp>
#include <daekit/document/validate.hpp>
#include <daekit/io/overwriting.hpp>
#include <filesystem>
#include <map>

namespace daekit {

/// The findings that a project has accepted, so that only new ones fail. A finding is known by its file, its
/// code, the path of its element and the names that its message quotes, and not by its line.
class DAEKIT_API Baseline {
 public:
  /// An empty one. It holds the paths of documents relative to the folder of `file`.
  explicit Baseline(std::filesystem::path file);
  [[nodiscard]] static Result<Baseline> read(const std::filesystem::path& file);

  /// Accepts the errors and warnings of a verdict, but none about a path that cannot be read.
  void add(const Verdict& verdict);
  /// Removes from a verdict the findings that were accepted, each as often as it was. Returns how many.
  std::size_t excuse(Verdict& verdict) const;
  Result<void> write(const Protection& protect = {}) const;

 private:
  using Key = std::vector<std::string>;
  [[nodiscard]] Key key_of(const Diagnostic& finding) const;

  std::filesystem::path file_;
  std::map<Key, std::size_t> counts_;
};

}  // namespace daekit
