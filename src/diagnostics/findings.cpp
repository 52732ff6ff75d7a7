#include "diagnostics/findings.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace daekit {

const Diagnostic& first_error(const Diagnostics& diagnostics) {
  return *std::find_if(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& one) { return one.severity == Severity::error; });
}

Diagnostics as_warnings(Diagnostics diagnostics) {
  for (Diagnostic& diagnostic : diagnostics)
    diagnostic.severity = std::min(diagnostic.severity, Severity::warning);
  return diagnostics;
}

void merge(Diagnostics& earlier, Diagnostics later) {
  if (later.empty()) return;
  const auto key_of = [](const Diagnostic& found) {
    return std::tuple(found.location.line, found.location.column, found.code, found.location.file);
  };
  std::map<decltype(key_of(Diagnostic())), std::size_t> known;
  for (std::size_t at = 0; at < earlier.size(); ++at) {
    if (earlier[at].location.line > 0) known.emplace(key_of(earlier[at]), at);
  }
  for (Diagnostic& found : later) {
    const auto same = known.find(key_of(found));
    if (same == known.end()) {
      earlier.push_back(std::move(found));
    } else if (found.severity > earlier[same->second].severity) {
      earlier[same->second] = std::move(found);
    }
  }
}

void sort_by_place(Diagnostics& diagnostics, std::string_view file) {
  const auto key_of = [&](const Diagnostic& found) {
    const Location& place = found.location;
    return std::tuple(place.line == 0, place.file != file, std::string_view(place.file), place.line,
                      place.column);
  };
  std::stable_sort(diagnostics.begin(), diagnostics.end(),
                   [&](const Diagnostic& a, const Diagnostic& b) { return key_of(a) < key_of(b); });
}

}  // namespace daekit
