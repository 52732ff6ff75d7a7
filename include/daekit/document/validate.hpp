#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/io/input.hpp>
#include <daekit/rules/profiles.hpp>
#include <string>
#include <vector>

namespace daekit {

class Document;

struct ValidateOptions {
  ReadOptions read;          ///< `strict` has no bearing here.
  bool schema_only = false;  ///< Leave out the rules that a schema cannot express, and the MSim extras.
  bool pedantic = false;     ///< Use the 1.5 schema by the letter, without its errata.
  bool loadable = false;     ///< Report what loading reports, so that only what it cannot repair is an error.
  bool werror = false;       ///< Make warnings errors.
  std::vector<std::string> ignore;  ///< Codes to leave out. A file that cannot be parsed fails all the same.
  Profiles profiles;
};

struct Verdict {
  std::string collada_version;  ///< As declared; empty if unknown.
  bool well_formed = false;
  bool schema_valid = false;  ///< Against the COLLADA schema, whatever is ignored.
  Diagnostics diagnostics;    ///< In the order of their places.
  bool in_archive = false;  ///< The lines of the findings are those of a member, and not of the file itself.

  /// No error of any kind.
  [[nodiscard]] bool valid() const { return !has_errors(diagnostics); }
};

/// Judges a file in its own version, and repairs nothing. There is always a verdict: a file that cannot be
/// read is not `valid()`, and an error says why.
///
///     const Verdict verdict = validate("arm.dae", {.werror = true});
///     if (!verdict.valid()) std::cerr << render_text(verdict.diagnostics);
[[nodiscard]] DAEKIT_API Verdict validate(const Input& input, const ValidateOptions& options = {});

/// Judges a document as it is now, in the same way. A finding has the path of its element, and the line that
/// the element was read from, if any. The files that it refers to are found as when it was read.
///
///     for (const Diagnostic& finding : validate(document).diagnostics) std::cerr << finding << '\n';
[[nodiscard]] DAEKIT_API Verdict validate(const Document& document, const ValidateOptions& options = {});

}  // namespace daekit
