#include "formats/common/mesh_text.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "diagnostics/codes/mapping.hpp"
#include "diagnostics/codes/meshes.hpp"
#include "diagnostics/codes/reading.hpp"
#include "diagnostics/codes/schema.hpp"
#include "io/source_text.hpp"
#include "support/loose_numbers.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

bool fits_a_float(double value) { return std::abs(value) < 0x1.ffffffp127; }

}  // namespace

bool StatementNumbers::is_finite() const { return std::all_of(values.begin(), values.end(), fits_a_float); }

MeshText::MeshText(std::string file, std::string_view bytes, FaultPolicy faults)
    : policy(faults), file_(std::move(file)), decoded_(decode_text(bytes)) {
  if (!decoded_.fault.empty())
    add({make_diagnostic(Severity::warning, codes::wrong_encoding, {}, decoded_.fault,
                         "Save the file as UTF-8.")},
        {});
}

void MeshText::add(const Fault& fault, std::string_view place, const std::function<std::string()>& message) {
  const auto [entry, is_new] =
      by_kind_.try_emplace({fault.code.name, fault.outcome, fault.severity}, findings_.size());
  if (!is_new) {
    ++findings_[entry->second].more;
    return;
  }
  std::string said = message();
  if (fault.severity != Severity::error && !fault.outcome.empty()) said += fmt::format("; {}", fault.outcome);
  add({make_diagnostic(fault.severity, fault.code, {}, std::move(said), std::string(fault.hint))}, place);
}

void MeshText::add(Diagnostics diagnostics, std::string_view place) {
  has_errors_ = has_errors_ || daekit::has_errors(diagnostics);
  for (Diagnostic& diagnostic : diagnostics) findings_.push_back({std::move(diagnostic), place});
}

void MeshText::pass_over(const std::string& what, std::string_view place) {
  if (passed_over_.empty()) first_passed_over_ = place;
  ++passed_over_[what];
}

void MeshText::add_unknown(std::string_view keyword, std::string_view format) {
  add({policy.of_clear_intent, codes::invalid_mesh, "the line is passed over"}, keyword,
      [&] { return fmt::format("{} is no {} statement", quote(keyword), format); });
}

StatementNumbers MeshText::numbers(std::span<const std::string_view> words, std::size_t expected,
                                   Severity unreadable, std::string_view outcome) {
  StatementNumbers list;
  for (const std::string_view word : words) {
    const std::optional<double> value = parse_number<double>(word);
    if (!value || !fits_a_float(*value))
      return mend(words, expected, {unreadable, codes::invalid_number, outcome});
    if (list.count < list.values.size()) list.values[list.count] = *value;
    ++list.count;
  }
  return list;
}

StatementNumbers MeshText::mend(std::span<const std::string_view> words, std::size_t expected,
                                const Fault& unreadable) {
  std::string plain = without_separators(fmt::format("{}", fmt::join(words, " ")));
  if (commas_separate(plain, expected, true)) std::replace(plain.begin(), plain.end(), ',', ' ');
  const std::vector<std::string_view> items = split_words(plain);
  const std::string_view first_misspelt =
      *std::find_if(words.begin(), words.end(), [](std::string_view word) {
        return !fits_a_float(parse_number<double>(word).value_or(std::numeric_limits<double>::infinity()));
      });
  const auto complain = [&](const Fault& fault, std::string_view word, std::string_view problem) {
    add(fault, word, [&] { return fmt::format("{} is {}", quote(word), problem); });
  };
  StatementNumbers list;
  bool is_reported = false;
  for (const std::string_view item : items) {
    const std::optional<double> value = read_loose_number(item);
    const std::string_view word = items.size() == words.size() ? words[list.count] : first_misspelt;
    if (!value) {
      complain(unreadable, word, "not a number");
    } else if (!fits_a_float(*value)) {
      complain({policy.of_clear_intent, codes::invalid_number, unreadable.outcome,
                "Export again after removing faces without area and scales of zero, the usual causes."},
               word, "not a finite number");
    }
    is_reported = is_reported || !value || !fits_a_float(*value);
    if (list.count < list.values.size())
      list.values[list.count] =
          value && fits_a_float(*value) ? *value : std::numeric_limits<double>::quiet_NaN();
    ++list.count;
  }
  if (!is_reported)
    complain({policy.of_clear_intent, codes::invalid_number, "corrected the spelling"}, first_misspelt,
             "not a number");
  return list;
}

void MeshText::report(Reporter& reporter) {
  std::vector<std::string> counts;
  for (const auto& [what, count] : std::exchange(passed_over_, {}))
    counts.push_back(fmt::format("{} ({})", what, count));
  if (!counts.empty())
    add({make_diagnostic(Severity::note, codes::left_out, {},
                         fmt::format("passed over: {}", fmt::join(counts, ", ")),
                         "A mesh and its materials have no room for these.")},
        first_passed_over_);

  std::stable_sort(findings_.begin(), findings_.end(), [](const Finding& a, const Finding& b) {
    return std::less()(a.place.data(), b.place.data());
  });
  TextCursor cursor(text());
  Reporter listed;
  for (auto& [found, place, more] : std::exchange(findings_, {})) {
    Location location{file_};
    if (place.data()) {
      cursor.move_to(static_cast<std::size_t>(place.data() - text().data()));
      location = {file_, cursor.line(), cursor.column()};
    }
    if (more > 0) found.message += fmt::format(" (and {} more like it)", more);
    listed.add(found.severity, *find_code(found.code), location, std::move(found.message),
               std::move(found.hint));
  }
  by_kind_.clear();
  Diagnostics found = listed.take();
  add_excerpts(found, file_, text());
  reporter.append(std::move(found));
}

}  // namespace daekit
