// What `fix` promises for any input at all.
#pragma once

#include <algorithm>
#include <daekit/document/fix.hpp>
#include <daekit/document/validate.hpp>
#include <set>

#include "support/numbers.hpp"
#include "support/text.hpp"
#include "test/support/diagnostics.hpp"
#include "xml/numbers.hpp"
#include "xml/parser/parse.hpp"

namespace test {

/// One spelling for each number. In a list of integers, one that a double would round keeps its digits.
inline std::string value_of_word(std::string_view word, std::string_view element) {
  const std::optional<std::int64_t> integer = daekit::parse_number<std::int64_t>(word);
  if (integer && (element.starts_with("int") || daekit::is_one_of(element, "p h v vcount")))
    return std::to_string(*integer);
  const std::optional<double> number = daekit::parse_number<double>(word);
  return number ? daekit::format_number(*number) : std::string(word);
}

/// All that a document says but its white space, how it spells numbers, and its `name`s, which only rewriting
/// adds.
inline std::string meaning_of(std::string_view text) {
  daekit::Reporter unheard;
  const daekit::Parsed parsed = daekit::parse_collada(text, {}, unheard, daekit::Context({.threads = 1}));
  if (!parsed.tree) return "not well formed";
  std::string meaning;
  daekit::xml::walk(*parsed.tree->root, [&](const daekit::xml::Element& element) {
    meaning.append("\n").append(element.full_name().uri).append(" ").append(element.name());
    meaning.append(element.first_child() ? "(" : "").append(element.next() ? "," : "");
    std::set<std::pair<std::string_view, std::string_view>> attributes;
    for (const auto& [name, value] : element.attributes()) attributes.emplace(name->local, value);
    for (const auto& [name, value] : attributes) {
      if (name == "name") continue;
      meaning.append(" ").append(name).append("=");
      for (const std::string_view word : daekit::split_words(value)) meaning.append(" ").append(word);
    }
    const std::string content = daekit::xml::content_of(element) + ' ' + std::string(element.tail());
    for (const std::string_view word : daekit::split_words(content)) {
      meaning.append(" ").append(value_of_word(word, element.name()));
    }
    return true;
  });
  return meaning;
}

inline daekit::Result<daekit::OutputFiles> fixed_in_memory(std::string_view text,
                                                           daekit::FixOptions options = {}) {
  options.read = {.max_bytes = 1 << 22, .threads = 1};
  return daekit::fix_to_memory(daekit::Input::memory(text), "fixed.dae", options);
}

/// The promise that fixing with these options breaks; empty if all are kept.
inline std::string broken_fix_promise(std::string_view bytes, const daekit::FixOptions& options = {}) {
  const auto fixed = fixed_in_memory(bytes, options);
  if (!fixed) return {};
  const std::string& result = fixed->front().bytes;
  const bool rewrites = options.upgrade || options.reformat || bytes.starts_with("PK");
  if (fixed.diagnostics().empty() && !rewrites && result != bytes) return "a sound file stays the same";
  const daekit::Verdict verdict = daekit::validate(daekit::Input::memory(result), {.read = {.threads = 1}});
  if (!verdict.schema_valid) return "the result fits its schema\n" + listing(verdict.diagnostics);
  for (const std::string& code : errors(verdict.diagnostics)) {
    if (std::ranges::count(fixed.diagnostics(), code, &daekit::Diagnostic::code) == 0)
      return "an error that stays is named\n" + listing(verdict.diagnostics);
  }
  const auto again = fixed_in_memory(result);
  return again && again->front().bytes == result ? "" : "fix is idempotent\n" + listing(again.diagnostics());
}

/// Likewise, for the promise that changing only the text of faults has the effect of rewriting.
inline std::string broken_edit_promise(std::string_view bytes) {
  const auto whole = fixed_in_memory(bytes, {.reformat = true});
  if (!whole) return {};
  const auto small = fixed_in_memory(bytes);
  for (const daekit::Diagnostic& found : small.diagnostics()) {
    if (found.message.ends_with("would break the schema")) return "small edits keep to the schema";
  }
  if (!small) return {};
  const auto again = fixed_in_memory(small->front().bytes, {.reformat = true});
  const bool comparable = again && again.diagnostics().empty();
  return comparable && meaning_of(whole->front().bytes) != meaning_of(again->front().bytes)
             ? "small edits mean what rewriting does"
             : "";
}

}  // namespace test
