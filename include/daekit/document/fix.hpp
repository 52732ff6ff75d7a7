#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/io/input.hpp>
#include <daekit/io/output.hpp>
#include <filesystem>

namespace daekit {

struct FixOptions {
  ReadOptions read;      ///< `strict` has no bearing here.
  bool upgrade = false;  ///< Write COLLADA 1.5, where the default is the file's own version.
  /// Write UTF-8 that is indented afresh, as `upgrade` does too. The default changes only the text of the
  /// faults.
  bool reformat = false;
  /// A folder above the output, into which a whole tree of folders is being fixed. The files that the
  /// document refers to above its own folder are then copied to the same relative paths, if those lie in
  /// here.
  std::filesystem::path output_root{};
};

/// Writes the whole document, made valid, to `output`: an archive if its extension is `.zae` or `.kmz`, and
/// else XML. A warning names each change. `output` may be the input's own path: the file then keeps its
/// owner, permissions and extended attributes, or else is left as it is, as one with several hard links is.
/// The folder must exist.
///
/// If a fault has no clear repair, or a file cannot be read or written, the result is false, an error names
/// the cause, and no file has changed.
///
///     const auto fixed = fix_file("broken.dae", "fixed.dae", {.upgrade = true});
///     std::cerr << render_text(fixed.diagnostics());
DAEKIT_API Result<void> fix_file(const Input& input, const std::filesystem::path& output,
                                 const FixOptions& options = {});

/// The files that `fix_file` would put in an empty folder for this name. There is no value where that would
/// fail.
///
///     if (const auto files = fix_to_memory("broken.dae", "fixed.dae")) std::cout << files->front().bytes;
DAEKIT_API Result<OutputFiles> fix_to_memory(const Input& input, const std::filesystem::path& name,
                                             const FixOptions& options = {});

/// What `fix_file` would change in the input itself, as a unified diff; empty for a sound file. Nothing is
/// written. For an archive it is the diff of the root document. There is no value if the input cannot be
/// read, or if a fault has no clear repair.
///
///     if (const auto diff = fix_to_diff("broken.dae")) std::cout << *diff;
DAEKIT_API Result<std::string> fix_to_diff(const Input& input, const FixOptions& options = {});

}  // namespace daekit
