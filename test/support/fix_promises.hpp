// What `fix` promises for any input at all.
#pragma once

#include <daekit/document/fix.hpp>
#include <daekit/document/validate.hpp>
#include <set>

#include "support/text.hpp"
#include "xml/numbers.hpp"
#include "xml/parser/parse.hpp"

namespace test {

/// All that a document says but its white space and its `name`s, which only rewriting adds.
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
    for (const std::string_view word : daekit::split_words(content)) meaning.append(" ").append(word);
    return true;
  });
  return meaning;
}

/// Empty if all are kept.
inline std::string broken_fix_promise(std::string_view bytes) {
  const auto fixed = [](std::string_view text, bool reformat) {
    return daekit::fix_to_memory(daekit::Input::memory(text), "fixed.dae",
                                 {.read = {.max_bytes = 1 << 20, .threads = 1}, .reformat = reformat});
  };
  const auto small = fixed(bytes, false);
  for (const daekit::Diagnostic& found : small.diagnostics()) {
    if (found.message.ends_with("would break the schema") && fixed(bytes, true))
      return "small edits keep to the schema";
  }
  if (!small) return {};
  const std::string& result = small->front().bytes;
  if (small.diagnostics().empty() && !bytes.starts_with("PK") && result != bytes)
    return "a sound file stays the same";
  if (!daekit::validate(daekit::Input::memory(result), {.read = {.threads = 1}}).schema_valid)
    return "the result fits its schema";
  const auto whole = fixed(bytes, true);
  const auto again = fixed(result, true);
  const bool comparable = whole && again && again.diagnostics().empty();
  return comparable && meaning_of(whole->front().bytes) != meaning_of(again->front().bytes)
             ? "small edits mean what rewriting does"
             : "";
}

}  // namespace test
