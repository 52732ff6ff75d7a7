// The one way of writing files: a main file with those that belong to it, to disk or to memory.
#pragma once

#include <daekit/io/output.hpp>
#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "io/context.hpp"

namespace daekit {

/// "." for a bare name.
[[nodiscard]] std::filesystem::path folder_of(const std::filesystem::path& file);

/// The same for every spelling of a file's name, and for a symbolic link to it. Empty if there is no such
/// file.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& file);

/// Whether both lead to one existing name. Another hard link to a file is another name.
[[nodiscard]] inline bool is_same_name(const std::filesystem::path& a, const std::filesystem::path& b) {
  const std::filesystem::path real = real_path(a);
  return !real.empty() && real == real_path(b);
}

/// What becomes of a file that has the name already.
enum class OnClash : std::uint8_t {
  replace,
  fail,
  keep,  ///< For a copy of an input, which is reported if it is made.
};

struct SideFile {
  std::string bytes;
  OnClash on_clash = OnClash::replace;
};

struct FileSet {
  std::string bytes;                       ///< Of the main file.
  std::map<std::string, SideFile> beside;  ///< By their paths from the main file's folder.
  bool is_in_place = false;             ///< The main file is the call's input, which it was asked to replace.
  bool is_unchanged = false;            ///< That has these bytes already, and is not touched.
  bool is_marked_by_attribute = false;  ///< For a main file that has no room for `maker_mark`.
};

/// Makes the files. They are dropped if it reports an error.
using MakeFiles = std::function<FileSet(Reporter&)>;

/// Writes every file under a temporary name, and renames them only when all are complete, the main one last.
/// If one cannot be renamed, the old files are put back. Its folder must exist. A device or pipe is written
/// directly, and a symbolic link is written through. A file is replaced only if `may_replace` agrees, and
/// hands on its metadata. A finding without a file gets `path`.
Result<void> write_to_disk(const std::filesystem::path& path, const Context& context, const MakeFiles& make);

/// As `write_to_disk`, but touches no file.
Result<OutputFiles> write_to_memory(const std::filesystem::path& path, const Context& context,
                                    const MakeFiles& make);

}  // namespace daekit
