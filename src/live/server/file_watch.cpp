#include "live/server/file_watch.hpp"

#include <utility>

namespace daekit::live {

bool FileWatch::has_changed(std::span<const std::filesystem::path> files) {
  const std::map<std::filesystem::path, Stamp> before = std::exchange(stamps_, {});
  bool differs = false;
  for (const std::filesystem::path& file : files) {
    std::error_code missing;
    const Stamp& now = stamps_[file] = {std::filesystem::last_write_time(file, missing),
                                        std::filesystem::file_size(file, missing)};
    const auto known = before.find(file);
    differs = differs || (known != before.end() && known->second != now);
  }
  return std::exchange(is_changing_, differs) && !differs;
}

}  // namespace daekit::live
