#include "io/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <list>
#include <optional>
#include <random>
#include <string>
#include <vector>
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/repair.hpp"
#include "io/extended_attributes.hpp"
#include "io/replacing.hpp"

namespace daekit {
namespace {
namespace fs = std::filesystem;

std::error_code put_bytes(const fs::path& path, std::string_view bytes, int flags, mode_t mode = 0) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC | flags, mode);
  if (file < 0) return {errno, std::generic_category()};
  int error = 0;
  while (!bytes.empty() && error == 0) {
    const ssize_t count = ::write(file, bytes.data(), bytes.size());
    if (count < 0) error = errno;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  if (::close(file) != 0 && error == 0) error = errno;
  return {error, std::generic_category()};
}

fs::path temporary_beside(const fs::path& file) {
  return file.parent_path() / (".daekit-" + std::to_string(std::random_device{}()) + ".tmp");
}

/// A complete file that waits for its final name. Unless `keep` is called, all that it did is undone.
class StagedFile {
 public:
  StagedFile(fs::path where, OnClash clash) : path(std::move(where)), on_clash(clash) {}
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  ~StagedFile() {
    // This runs when memory has run out too, so it must not allocate.
    if (!temporary_.empty()) std::remove(temporary_.c_str());
    if (replaced_) std::rename(former_.c_str(), target_.c_str());
    if (!former_.empty()) std::remove(former_.c_str());
    for (const fs::path& made : made_) std::remove(made.c_str());
  }

  std::error_code make_folders() {
    std::error_code error;
    std::list<fs::path> missing;
    for (fs::path at = path.parent_path(); at.has_relative_path() && !fs::exists(at, error);
         at = at.parent_path())
      missing.push_front(at);
    for (const fs::path& folder : missing) {
      if (fs::create_directory(folder, error)) made_.push_front(folder);
      if (error) break;
    }
    return error;
  }

  std::error_code stage(std::string_view bytes) {
    std::error_code error;
    if (on_clash != OnClash::replace && fs::exists(fs::symlink_status(path, error))) return clash();
    const fs::file_status old = fs::status(path, error);
    if (error == std::errc::filename_too_long) return error;
    existed_ = fs::exists(old);
    if (existed_ && !fs::is_regular_file(old)) return put_bytes(path, bytes, 0);
    target_ = existed_ ? fs::canonical(path, error) : path;
    if (target_.empty()) return error;
    temporary_ = temporary_beside(target_);
    // No one else may open it before it has the old file's permissions.
    error = put_bytes(temporary_, bytes, O_CREAT | O_EXCL, existed_ ? 0600 : 0666);
    if (!error && existed_) lost_metadata = copy_metadata(target_, temporary_);
    return error;
  }

  std::error_code publish() {
    if (temporary_.empty()) return {};
    std::error_code error;
    // A link cannot replace what another thread or program wrote meanwhile. Some file systems have no links.
    if (on_clash != OnClash::replace) fs::create_hard_link(temporary_, target_, error);
    if (error == std::errc::file_exists) return clash();
    if (existed_) {
      fs::path spare = temporary_beside(target_);
      fs::create_hard_link(target_, spare, error);
      if (!error) former_ = std::move(spare);
    }
    if (on_clash == OnClash::replace || error) fs::rename(temporary_, target_, error);
    replaced_ = !error && !former_.empty();
    is_new = !error && !existed_;
    if (is_new) made_.push_front(target_);
    return error;
  }

  /// As `publish`, but the old file gets the bytes, and so keeps the attributes that cannot be read.
  std::error_code write_through(std::string_view bytes) {
    if (temporary_.empty() || !existed_) return publish();
    std::error_code error;
    former_ = temporary_beside(target_);
    replaced_ = fs::copy_file(target_, former_, error);
    return replaced_ ? put_bytes(target_, bytes, O_TRUNC) : error;
  }

  void mark(std::string_view bytes) const {
    if (!temporary_.empty()) mark_by_attribute(temporary_, bytes);
  }

  void keep() {
    made_.clear();
    replaced_ = false;
  }

  const fs::path path;
  const OnClash on_clash;
  bool is_new = false;
  std::string lost_metadata;  ///< As from `copy_metadata`.

 private:
  [[nodiscard]] std::error_code clash() const {
    return on_clash == OnClash::fail ? std::make_error_code(std::errc::file_exists) : std::error_code();
  }

  fs::path target_;
  fs::path temporary_;
  fs::path former_;  ///< Another name for the file that is replaced, or a copy of it.
  bool replaced_ = false;
  bool existed_ = false;
  std::list<fs::path> made_;  ///< The last first.
};

/// Undoes the later files first, as they may lie in the folders of earlier ones.
struct Staging : std::list<StagedFile> {
  Staging() = default;
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    while (!empty()) pop_back();
  }
};

bool may_write(const fs::path& path, const FileSet& files, const Context& context, Reporter& reporter) {
  const auto allows = [&](const fs::path& file, std::string_view bytes, Replacement role) {
    std::error_code error;
    return !fs::is_regular_file(file, error) || may_replace(file, bytes, role, context, reporter);
  };
  if (!files.is_unchanged &&
      !allows(path, files.bytes, files.is_in_place ? Replacement::input : Replacement::output))
    return false;
  return std::all_of(files.beside.begin(), files.beside.end(), [&](const auto& named) {
    const auto& [name, side] = named;
    return side.on_clash != OnClash::replace ||
           allows(path.parent_path() / name, side.bytes, Replacement::side_file);
  });
}

void save(const fs::path& path, const FileSet& files, const Context& context, Reporter& reporter) {
  if (!may_write(path, files, context, reporter)) return;
  const auto failed = [&](const fs::path& file, std::error_code error) {
    if (error)
      reporter.add(codes::cannot_write, Location{file.string()}, "cannot write the file: " + error.message());
    return static_cast<bool>(error);
  };
  std::error_code error;
  if (!fs::exists(folder_of(path), error) &&
      failed(path, error ? error : std::make_error_code(std::errc::no_such_file_or_directory)))
    return;
  Staging staged;
  for (const auto& [name, side] : files.beside) {
    StagedFile& file = staged.emplace_back(path.parent_path() / name, side.on_clash);
    if (failed(file.path, file.make_folders()) || failed(file.path, file.stage(side.bytes))) return;
  }
  if (!files.is_unchanged) {
    StagedFile& file = staged.emplace_back(path, OnClash::replace);
    if (failed(path, file.stage(files.bytes))) return;
    if (files.is_in_place && !file.lost_metadata.empty())
      return reporter.add(codes::would_overwrite, Location{path.string()},
                          "the file is left as it is, as " + file.lost_metadata,
                          "Fix it as its owner, or write a copy with --out-dir.");
    if (files.is_marked_by_attribute) file.mark(files.bytes);
  }
  for (StagedFile& file : staged) {
    const bool stays = !can_read_attributes() && files.is_in_place && file.path == path;
    if (failed(file.path, stays ? file.write_through(files.bytes) : file.publish())) return;
  }
  for (StagedFile& file : staged) file.keep();
  for (const StagedFile& file : staged) {
    if (file.on_clash == OnClash::keep && file.is_new)
      reporter.add(codes::file_copied, Location{file.path.lexically_normal().string()},
                   "the file is copied here, as the output refers to it");
  }
}

/// Calls `take` with the files, unless making them fails.
Diagnostics deliver(const fs::path& path, const Context& context, const MakeFiles& make,
                    const std::function<void(FileSet&, Reporter&)>& take) {
  Reporter reporter;
  try {
    FileSet files = make(reporter);
    if (!reporter.has_errors()) {
      context.reach(Stage::writing, 1, 1);
      take(files, reporter);
    }
  } catch (const Cancelled&) {
    return {cancellation(path.string())};
  }
  Diagnostics found = reporter.take();
  for (Diagnostic& diagnostic : found) {
    if (diagnostic.location.file.empty()) diagnostic.location.file = path.string();
  }
  return found;
}

}  // namespace

fs::path real_path(const fs::path& file) {
  std::error_code absent;
  return fs::canonical(file, absent);
}

fs::path folder_of(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

Result<void> write_to_disk(const fs::path& path, const Context& context, const MakeFiles& make) {
  return Result<void>(deliver(path, context, make, [&](FileSet& files, Reporter& reporter) {
    save(path, files, context, reporter);
  }));
}

Result<OutputFiles> write_to_memory(const fs::path& path, const Context& context, const MakeFiles& make) {
  std::optional<OutputFiles> kept;
  Diagnostics found = deliver(path, context, make, [&](FileSet& files, Reporter&) {
    kept.emplace().push_back({path.filename().string(), std::move(files.bytes)});
    for (auto& [name, side] : files.beside) kept->push_back({name, std::move(side.bytes)});
  });
  return {std::move(kept), std::move(found)};
}

}  // namespace daekit
