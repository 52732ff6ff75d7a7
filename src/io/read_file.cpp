#include "io/read_file.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <daekit/io/overwriting.hpp>
#include <memory>

#include "support/memory.hpp"

namespace daekit {
namespace {

FileBytes last_failure() {
  if (errno == ENOMEM) throw std::bad_alloc();
  return {.error = {errno, std::generic_category()}};
}

}  // namespace

FileBytes read_file(const std::filesystem::path& path, std::uint64_t max_bytes, FilesRead* record,
                    const ReadProgress& progress) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  struct stat status {};
  if (!file || ::fstat(::fileno(file.get()), &status) != 0) return last_failure();
  if (record) record->add(path);
  const std::uint64_t length = S_ISREG(status.st_mode) ? static_cast<std::uint64_t>(status.st_size) : 0;
  const std::error_code too_large = std::make_error_code(std::errc::file_too_large);
  if (length > max_bytes) return {.error = too_large};
  if (length >= std::string().max_size()) throw std::bad_alloc();
  const auto size = static_cast<std::size_t>(length);

  constexpr std::size_t block = std::size_t{256} << 10;  // It stays in the cache from clearing to filling.
  std::string bytes;
  bytes.reserve(size + 1);
  prepare_to_fill(bytes.data(), size);
  while (bytes.size() <= max_bytes) {
    const std::size_t before = bytes.size();
    const std::size_t room = before <= size ? std::min(block, size + 1 - before) : block;
    bytes.resize(before + room);
    bytes.resize(before + std::fread(bytes.data() + before, 1, room, file.get()));
    if (std::ferror(file.get()) && errno != EINTR) return last_failure();
    if (progress) progress(bytes.size(), size);
    if (std::feof(file.get()) && bytes.size() <= max_bytes) return {std::move(bytes)};
    std::clearerr(file.get());
  }
  return {.error = too_large};
}

}  // namespace daekit
