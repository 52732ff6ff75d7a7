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
  if (!identity) return;
  std::error_code ignored;
  std::filesystem::path whole = std::filesystem::absolute(file, ignored);
  const std::scoped_lock lock(mutex_);
  files_.insert_or_assign(*identity, std::move(whole));
}

bool FilesRead::contains(const std::filesystem::path& file) const {
  const auto identity = identity_of(file);
  const std::scoped_lock lock(mutex_);
  const auto found = identity ? files_.find(*identity) : files_.end();
  // Once a file is gone, a new one may get its inode.
  return found != files_.end() && identity_of(found->second) == identity;
}

std::vector<std::filesystem::path> FilesRead::paths() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::filesystem::path> all;
  all.reserve(files_.size());
  for (const auto& entry : files_) all.push_back(entry.second);
  return all;
}

}  // namespace daekit
