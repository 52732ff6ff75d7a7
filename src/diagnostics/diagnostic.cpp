#include <algorithm>
#include <daekit/diagnostics/diagnostic.hpp>
#include <ostream>

#include "support/text.hpp"

namespace daekit {

std::string_view to_string(Severity severity) {
  if (severity == Severity::note) return "note";
  return severity == Severity::warning ? "warning" : "error";
}

bool has_errors(std::span<const Diagnostic> diagnostics) {
  return std::any_of(diagnostics.begin(), diagnostics.end(),
                     [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

void append_about(const std::string& file, Diagnostics& all, Diagnostics more) {
  for (Diagnostic& diagnostic : more) {
    if (diagnostic.location.file.empty()) diagnostic.location.file = file;
    all.push_back(std::move(diagnostic));
  }
}

std::ostream& operator<<(std::ostream& out, const Diagnostic& diagnostic) {
  const Location& at = diagnostic.location;
  std::string place = printable(at.file);
  if (at.line != 0) place += ':' + std::to_string(at.line);
  if (at.line != 0 && at.column != 0) place += ':' + std::to_string(at.column);
  if (!place.empty()) out << place << ": ";
  return out << to_string(diagnostic.severity) << ": " << printable(diagnostic.message) << " ["
             << diagnostic.code << ']';
}

}  // namespace daekit
