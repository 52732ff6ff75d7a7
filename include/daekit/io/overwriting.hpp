// Which existing files a call may replace.
#pragma once

#include <cstdint>
#include <daekit/api.hpp>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace daekit {

struct BatchOutputs;

/// Files on disk that have been read. A file is known by what it is, so under every path and link that leads
/// to it, for as long as the path by which it was read does. Any number of threads may use the record.
///
///     const auto inputs = std::make_shared<FilesRead>();
///     inputs->add("original.dae");
///     const auto written = write_document(document, "copy.dae", {}, {.protect = {.inputs = inputs}});
class DAEKIT_API FilesRead {
 public:
  /// Does nothing unless the path leads to a regular file.
  void add(const std::filesystem::path& file);
  [[nodiscard]] bool contains(const std::filesystem::path& file) const;
  /// The absolute paths by which they were last read.
  [[nodiscard]] std::vector<std::filesystem::path> paths() const;

 private:
  mutable std::mutex mutex_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::filesystem::path> files_;  ///< By device and inode.
};

/// A call never replaces a read-only file, nor one that it has read, unless it works in place. This protects
/// more files. A call that would replace one fails with `would-overwrite` or `output-exists`, and writes
/// nothing.
///
///     const ReadOptions read{.external_files = true, .protect = {.inputs = std::make_shared<FilesRead>()}};
///     auto robot = load_file("arm.urdf", read);
///     auto written = write_linkage(*robot, "arm.stl", {}, read);  // Fails if that is one of its meshes.
struct Protection {
  /// If set, the call adds each file that it reads, and replaces none that is in there.
  std::shared_ptr<FilesRead> inputs{};
  /// Keep a file that has other bytes than the output, unless it is empty or is marked as written by daekit.
  bool foreign_files = false;
  /// If not empty, an output that is a symbolic link must lead to a file in this folder.
  std::filesystem::path links_within{};
  /// `run_batch` sets it, so that the outputs of its jobs never claim the same file beside them.
  std::shared_ptr<const BatchOutputs> batch{};
};

}  // namespace daekit
