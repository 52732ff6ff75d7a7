// Diagnostics as the command line prints them. Text from a file stays text in each form.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/catalogue.hpp>
#include <span>
#include <string>

namespace daekit {

struct TextStyle {
  bool color = false;  ///< Use ANSI escapes.
  bool fold = false;   ///< List the first three of each code, and count the rest.
  bool errors_only = false;
  std::string fold_advice;  ///< Follows each count, to tell how the rest can be seen.
};

/// As a compiler prints them: each with its source line and a caret, and the first of a kind with its hint.
/// The layout is not stable.
///
///     std::cerr << render_text(diagnostics, {.color = true, .fold = true});
[[nodiscard]] DAEKIT_API std::string render_text(std::span<const Diagnostic> diagnostics,
                                                 const TextStyle& style = {});

/// A JSON array with an object for each.
///
///     std::cout << render_json(diagnostics);
[[nodiscard]] DAEKIT_API std::string render_json(std::span<const Diagnostic> diagnostics);

/// A SARIF 2.1.0 log with one run.
///
///     std::ofstream("findings.sarif") << render_sarif(diagnostics);
[[nodiscard]] DAEKIT_API std::string render_sarif(std::span<const Diagnostic> diagnostics);

/// The JSON document of `daekit explain`.
///
///     std::cout << render_codes_json(catalogue());
[[nodiscard]] DAEKIT_API std::string render_codes_json(std::span<const Code> codes);

}  // namespace daekit
