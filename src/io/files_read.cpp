#include <sys/stat.h>

#include <daekit/io/overwriting.hpp>
#include <optional>

namespace daekit {
namespace {

std::optional<std::pair<std::uint64_t, std::uint64_t>> identity_of(const std::filesystem::path& file) {
  struct stat status {};
  if (::stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

}  // namespace

void FilesRead::add(const std::filesystem::path& file) {
  const auto identity = identity_of(file);
  const std::scoped_lock lock(mutex_);
  if (identity) files_.insert(*identity);
}

bool FilesRead::contains(const std::filesystem::path& file) const {
  const auto identity = identity_of(file);
  const std::scoped_lock lock(mutex_);
  return identity && files_.contains(*identity);
}

}  // namespace daekit
