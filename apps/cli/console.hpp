// The program's own diagnostics, its exit status, and its terminal.
#pragma once

#include <daekit/diagnostics/catalogue.hpp>
#include <span>
#include <string>

namespace daekit::cli {

enum class Exit {
  fine = 0,
  bad_file = 1,  ///< A file is invalid, or cannot be loaded or solved.
  trouble = 2,   ///< Wrong usage, or a path cannot be read or written.
};

[[nodiscard]] Exit exit_for(std::span<const Diagnostic> diagnostics);

/// `code` is one of the catalogue. An empty `hint` means the catalogue's.
[[nodiscard]] Diagnostic error_about(std::string_view code, std::string file, std::string message,
                                     std::string hint = {});

/// The exception that is being handled, as an error about `file`.
[[nodiscard]] Diagnostic current_failure(const std::string& file);

/// "1 file", "2 files".
[[nodiscard]] std::string tally(std::size_t count, const std::string& noun);

enum class Stream { output = 1, error = 2 };

[[nodiscard]] bool is_terminal(Stream stream);
/// A terminal, unless `NO_COLOR` is set.
[[nodiscard]] bool wants_colour(Stream stream);

}  // namespace daekit::cli
