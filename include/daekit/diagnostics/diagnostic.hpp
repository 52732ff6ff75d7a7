#pragma once

#include <cstddef>
#include <daekit/api.hpp>
#include <iosfwd>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace daekit {

enum class Severity { note, warning, error };

/// "note", "warning" or "error".
[[nodiscard]] DAEKIT_API std::string_view to_string(Severity severity);

/// A place in a document. What is unknown is empty or 0.
struct Location {
  std::string file;
  std::size_t line = 0;    ///< From 1.
  std::size_t column = 0;  ///< From 1, in Unicode code points.
  std::string element;     ///< An XPath such as ``/COLLADA/library_nodes/node[@id='arm']``.

  friend bool operator==(const Location&, const Location&) = default;
};

/// One finding. Match on `code`, which is stable; the wording of `message` and `hint` is not.
struct Diagnostic {
  std::string code;
  Severity severity = Severity::error;
  std::string message;
  Location location;
  std::string hint;
  std::string excerpt;             ///< The source line, shortened; empty when the text is not at hand.
  std::size_t excerpt_column = 0;  ///< Where `location` is in `excerpt`: from 1, in code points.

  friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

using Diagnostics = std::vector<Diagnostic>;

/// Whether any of them has the severity `error`.
///
///     if (has_errors(diagnostics)) std::cerr << render_text(diagnostics, {.errors_only = true});
[[nodiscard]] DAEKIT_API bool has_errors(std::span<const Diagnostic> diagnostics);

/// Adds `more` to `all`. Those of them that name no file, as when a linkage is posed, are about `file`.
///
///     append_about("arm.dae", diagnostics, pose_linkage(linkage, {}).diagnostics());
DAEKIT_API void append_about(const std::string& file, Diagnostics& all, Diagnostics more);

/// One line that is safe for a terminal: `arm.dae:41:7: error: message [code]`.
///
///     for (const Diagnostic& diagnostic : diagnostics) std::cerr << diagnostic << '\n';
DAEKIT_API std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic);

}  // namespace daekit
