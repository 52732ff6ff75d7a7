// Diagnostics as text, and what they mean for the exit status.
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

/// An empty `hint` means the catalogue's.
[[nodiscard]] Diagnostic make_diagnostic(const Code& code, std::string file, std::string message,
                                         std::string hint = {});

/// The exception that is being handled, as an error about `file`.
[[nodiscard]] Diagnostic current_failure(const std::string& file);

enum class Stream { output = 1, error = 2 };

[[nodiscard]] bool is_terminal(Stream stream);
/// A terminal, unless `NO_COLOR` is set.
[[nodiscard]] bool wants_colour(Stream stream);

struct TextStyle {
  bool colour = false;
  bool fold = true;  ///< List the first few of each code, and count the rest.
  bool errors_only = false;
};

/// As a compiler prints them: each with its source line and a caret, and the first of a kind with its hint.
[[nodiscard]] std::string render_text(std::span<const Diagnostic> diagnostics, const TextStyle& style);

}  // namespace daekit::cli
