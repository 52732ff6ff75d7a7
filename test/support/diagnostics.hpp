#pragma once

#include <daekit/diagnostics/diagnostic.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace test {

/// The codes of the findings with this severity, in order.
inline std::vector<std::string> codes_of(const daekit::Diagnostics& found, daekit::Severity severity) {
  std::vector<std::string> codes;
  for (const auto& diagnostic : found) {
    if (diagnostic.severity == severity) codes.push_back(diagnostic.code);
  }
  return codes;
}

inline std::vector<std::string> errors(const daekit::Diagnostics& found) {
  return codes_of(found, daekit::Severity::error);
}

inline std::vector<std::string> warnings(const daekit::Diagnostics& found) {
  return codes_of(found, daekit::Severity::warning);
}

/// One line for each finding, for INFO().
inline std::string listing(const daekit::Diagnostics& found) {
  std::ostringstream out;
  for (const auto& diagnostic : found) out << diagnostic << '\n';
  return out.str();
}

using Codes = std::vector<std::string>;

}  // namespace test
