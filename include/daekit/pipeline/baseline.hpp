#pragma once

#include <daekit/api.hpp>
#include <daekit/document/validate.hpp>
#include <filesystem>
#include <map>

namespace daekit {

/// The findings that a project has accepted, so that only new ones fail. A finding is known by its file, its
/// code, the path of its element and the names that its message quotes, and not by its line.
///
///     const auto baseline = Baseline::read("accepted.json");
///     Verdict verdict = validate("arm.dae");
///     if (baseline) std::cout << baseline->excuse(verdict) << " findings are known\n";
class DAEKIT_API Baseline {
 public:
  /// An empty one. It holds the paths of documents relative to the folder of `file`.
  explicit Baseline(std::filesystem::path file);
  /// There is no value, and the error is `cannot-read`, if the file cannot be read or holds no baseline.
  [[nodiscard]] static Result<Baseline> read(const std::filesystem::path& file);

  /// Accepts the errors and warnings of a verdict, but none about a path that cannot be read.
  void add(const Verdict& verdict);
  /// Removes from a verdict the findings that were accepted, each as often as it was. Returns how many.
  std::size_t excuse(Verdict& verdict) const;
  /// Writes it to its file. On failure the result is false, an error names the cause, and no file has
  /// changed.
  Result<void> write(const ReadOptions& options = {}) const;

 private:
  using Key = std::vector<std::string>;
  [[nodiscard]] Key key_of(const Diagnostic& finding) const;

  std::filesystem::path file_;
  std::map<Key, std::size_t> counts_;
};

}  // namespace daekit
