#include <algorithm>
#include <array>
#include <daekit/diagnostics/repairs.hpp>

#include "diagnostics/codes/repair.hpp"
#include "diagnostics/tally.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr Names harmless_codes =
    "element-order empty-library hint-not-upgraded illegal-name invalid-date name-respelt "
    "texture-without-sampler "
    "url-without-hash wrong-encoding wrong-namespace";

/// Codes that are harmless on these elements, where they can be only about what loading does not use.
constexpr auto harmless_places = std::to_array<std::pair<Names, Names>>({
    {"missing-element invalid-url invalid-value stray-text surplus-element",
     "contributor created modified author author_email author_website source_data"},
    {"missing-element", "asset"},
    {"facet-range", "float_array"},
    {"missing-attribute", "technique"},
});

bool is_harmless(const Diagnostic& finding) {
  if (finding.severity == Severity::error) return false;
  std::string_view element = finding.location.element;
  if (element.ends_with(']')) element = element.substr(0, element.rfind('['));
  element.remove_prefix(element.rfind('/') + 1);
  return is_one_of(finding.code, harmless_codes) ||
         std::any_of(harmless_places.begin(), harmless_places.end(), [&](const auto& place) {
           return is_one_of(finding.code, place.first) && is_one_of(element, place.second);
         });
}

}  // namespace

Diagnostics HarmlessRepairs::take_from(std::span<const Diagnostic> diagnostics) {
  Diagnostics rest;
  for (const Diagnostic& finding : diagnostics) {
    if (is_harmless(finding)) {
      if (by_code_.empty()) first_file_ = finding.location.file;
      ++by_code_[finding.code];
    } else {
      rest.push_back(finding);
    }
  }
  files_ += rest.size() < diagnostics.size() ? 1 : 0;
  std::ranges::stable_sort(rest, {}, &Diagnostic::severity);
  return rest;
}

std::optional<Diagnostic> HarmlessRepairs::note() const {
  if (files_ == 0) return std::nullopt;
  Tally tally;
  for (const auto& [code, count] : by_code_) tally.add(code, count);
  const bool is_of_one = files_ == 1;
  return make_diagnostic(
      Severity::note, codes::harmless_repairs, {is_of_one ? first_file_ : ""},
      fmt::format("harmless repairs{}: {}", is_of_one ? "" : " in " + counted(files_, "file"), tally.list()));
}

}  // namespace daekit
