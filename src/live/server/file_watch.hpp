#pragma once

#include <filesystem>
#include <map>
#include <span>

namespace daekit::live {

/// Notices that files have been saved.
class FileWatch {
 public:
  /// True once for each change, when the files have then been the same at two calls in a row. A file that the
  /// last call did not have counts from now.
  bool has_changed(std::span<const std::filesystem::path> files);

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  std::map<std::filesystem::path, Stamp> stamps_;
  bool is_changing_ = false;
};

}  // namespace daekit::live
