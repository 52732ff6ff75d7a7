#pragma once

#include <sstream>

#include "test/support/diagnostics.hpp"
#include "xml/parser/digest.hpp"
#include "xml/parser/grammar.hpp"
#include "xml/parser/parse.hpp"
#include "xml/parser/tokenizer.hpp"
#include "xml/serialise.hpp"

namespace test {

/// All that can be seen of a parse: the verdict, diagnostics, faults, positions, and the tree with its
/// values.
inline std::string parse_outcome(std::string_view text, const daekit::ParseOptions& options,
                                 unsigned threads = 0) {
  daekit::Reporter reporter;
  const daekit::Parsed parsed =
      daekit::parse_collada(text, options, reporter, daekit::Context({.threads = threads}));
  std::ostringstream out;
  out << "valid " << parsed.schema_valid() << ", refused " << parsed.refused << '\n'
      << listing(reporter.take());
  if (!parsed.tree) return out.str();
  for (const auto& [element, message, missing_id] : parsed.faults)
    out << element->line << ':' << element->column << message << '\n';
  // Both paths have their positions from the tokenizer, so the plain one counts them afresh.
  daekit::TextCursor cursor(text);
  for (const daekit::TextPlace& tag : parsed.tags) {
    cursor.move_to(tag.offset);
    out << text[tag.offset] << (options.fast_path ? tag.line : cursor.line()) << ':'
        << (options.fast_path ? tag.column : cursor.column());
  }
  daekit::xml::walk(*parsed.tree->root, [&](const daekit::xml::Element& element) {
    out << element.line << ':' << element.column << (element.numbers() ? "# " : " ");
    return true;
  });
  out << daekit::xml::serialise(*parsed.tree);
  return out.str();
}

/// Empty if a text is parsed alike by the fast path and by Xerces's parser; else the first difference.
inline std::string difference_of_paths(std::string_view text, unsigned threads = 1) {
  const std::string plain = parse_outcome(text, {.fast_path = false});
  const std::string fast = parse_outcome(text, {}, threads);
  if (plain == fast) return {};
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(plain, fast).in1 - plain.begin());
  const std::size_t from = at - std::min<std::size_t>(at, 100);
  return "plain: " + plain.substr(from, 300) + "\nfast: " + fast.substr(from, 300);
}

/// The number of faults in a COLLADA text, or nothing if it takes Xerces's parser to tell.
inline std::optional<std::size_t> faults_by_digest(std::string_view text) {
  const daekit::Tokenized tokens =
      daekit::tokenize(text, {daekit::deepest_nesting, [](const daekit::BulkList&) {}});
  if (!tokens.is_well_formed || tokens.refusal != daekit::Tokenized::Refusal::none) return std::nullopt;
  const bool is_old = tokens.tree->root->full_name().uri == daekit::collada_1_4_namespace;
  const daekit::Grammar::Loan loan(
      daekit::collada_grammar(is_old ? daekit::Schema::collada_1_4 : daekit::Schema::collada_1_5));
  const auto faults = daekit::judge_digest(*tokens.tree, loan.pool());
  return faults ? std::optional(faults->size()) : std::nullopt;
}

}  // namespace test
