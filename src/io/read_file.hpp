#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <system_error>

namespace daekit {

class FilesRead;

struct FileBytes {
  std::string bytes;
  std::error_code error;  ///< `file_too_large` for more than the limit.
};

/// Told how many bytes have been read, and how many the file had when it was opened.
using ReadProgress = std::function<void(std::size_t done, std::size_t total)>;

/// Copies a file, pipe or device into memory. Nothing is mapped, as a mapped file that shrinks kills the
/// process. `record` is null only for a file that is no input, such as an output that is compared.
[[nodiscard]] FileBytes read_file(const std::filesystem::path& path, std::uint64_t max_bytes,
                                  FilesRead* record, const ReadProgress& progress = {});

}  // namespace daekit
