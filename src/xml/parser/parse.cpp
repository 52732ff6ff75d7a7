#include "xml/parser/parse.hpp"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <atomic>

#include "diagnostics/codes/reading.hpp"
#include "support/memory.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"
#include "xml/parser/bulk_lists.hpp"
#include "xml/parser/digest.hpp"
#include "xml/parser/grammar.hpp"
#include "xml/parser/tree_builder.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {
namespace {

std::size_t offset_in(std::string_view text, std::string_view part) {
  return static_cast<std::size_t>(part.data() - text.data());
}

Location location_at(std::string_view text, std::size_t offset, const std::string& file) {
  TextCursor cursor(text);
  cursor.move_to(offset);
  return {file, cursor.line(), cursor.column()};
}

/// The text for Xerces's parser: with blanks for the DOCTYPE, and without the lists that are parsed. With
/// `keeps_places` those become blanks too, so that all lines and columns stay.
std::string skeleton_of(std::string_view text, std::string_view doctype, const std::deque<BulkList>& lists,
                        bool keeps_places) {
  std::size_t markup = text.size();
  for (const BulkList& list : lists) markup -= list.text.size();
  std::string skeleton;
  reserve_about(skeleton, markup);
  std::size_t copied = 0;
  const auto replace = [&](std::string_view part, const Extent& blanks) {
    skeleton.append(text.substr(copied, offset_in(text, part) - copied));
    skeleton.append(blanks.line_ends, '\n').append(blanks.columns, ' ');
    copied = offset_in(text, part) + part.size();
  };
  if (!doctype.empty()) {
    // The space keeps a CR before the DOCTYPE apart from a line end that stands for one in it.
    replace(doctype.substr(0, 1), {0, 1});
    replace(doctype.substr(1), measure(doctype.substr(1), ' '));
  }
  for (const BulkList& list : lists) {
    if (list.parsed) replace(list.text, keeps_places ? measure(list.text, '<') : Extent{});
  }
  return skeleton.append(text.substr(copied));
}

std::optional<Schema> schema_of(const xml::Element* root, bool pedantic) {
  if (!root || !root->is("COLLADA")) return std::nullopt;
  if (root->full_name().uri == collada_1_4_namespace) return Schema::collada_1_4;
  if (root->full_name().uri != collada_1_5_namespace) return std::nullopt;
  return pedantic ? Schema::collada_1_5_pedantic : Schema::collada_1_5;
}

std::size_t depth_limit(const Context& context) { return std::min(context.max_depth, deepest_nesting); }

/// Tokenizes a text, and has its digest judged while other threads parse the lists. The calling thread joins
/// them when it is done.
class SharedParse {
 public:
  SharedParse(std::string_view text, const ParseOptions& options, const Context& context)
      : text_(text),
        options_(options),
        context_(context),
        threads_(useful_threads(text.size(), context.threads)) {}

  /// No tree if the tokenizer refuses the text.
  BuiltTree run() {
    std::optional<std::vector<SchemaFault>> faults;
    parallel_for(threads_, threads_, [&](std::size_t worker) {
      if (worker == 0) read_grammar_early();
      if (!is_tokenizing_.test_and_set()) tokenize_text();
      lists_.work(BulkListParser::Until::closed, context_);
      if (!scan.tree || scan.refusal != Tokenized::Refusal::none) return;
      if (worker == 0) faults = judge();
      lists_.work(BulkListParser::Until::done, context_);
    });
    if (scan.refusal != Tokenized::Refusal::none) return {};
    if (!faults || !std::ranges::all_of(lists_.lists(), &BulkList::parsed)) return parse_by_xerces();
    for (BulkList& list : lists_.lists()) list.element->set_numbers(std::move(list.values));
    return {.tree = std::move(scan.tree), .faults = std::move(*faults)};
  }

  Tokenized scan;
  std::optional<Schema> schema;

 private:
  static unsigned useful_threads(std::size_t bytes, unsigned allowed) {
    constexpr std::size_t bytes_worth_a_thread = 100'000;
    const std::size_t useful =
        bytes < bytes_worth_a_thread ? 1 : 2 + bytes / (4 * BulkListParser::task_bytes);
    return static_cast<unsigned>(std::min<std::size_t>(useful, thread_count(allowed)));
  }

  /// Xerces starts while the text is tokenized. For a long one that takes about as long as reading the lean
  /// grammar, which judges nearly all texts.
  void read_grammar_early() {
    constexpr std::size_t long_text = 2'000'000;
    constexpr std::size_t past_the_root_tag = 1024;
    if (threads_ == 1 || !start_xerces() || text_.size() < long_text || !options_.fast_path) return;
    const Tokenized start = tokenize(text_.substr(0, past_the_root_tag), {.max_depth = 1});
    const std::optional<Schema> likely = schema_of(start.tree->root, options_.pedantic);
    if (!likely) return;
    smallest_ = Pruning::lean;
    const Grammar::Loan read_now(collada_grammar_for(
        *likely, [](std::string_view) { return false; }, smallest_));
  }

  void tokenize_text() try {
    TokenizeOptions options{depth_limit(context_)};
    if (options_.fast_path) options.take_list = [&](BulkList list) { lists_.add(std::move(list)); };
    // The tokens are the first quarter of the stage, and the verdict the second.
    options.progress = [&](std::size_t bytes) { context_.reach(Stage::parsing, bytes, 4 * text_.size()); };
    scan = tokenize(text_, options);
    schema = schema_of(scan.tree->root, options_.pedantic);
    lists_.close();
  } catch (...) {
    lists_.close();
    throw;
  }

  [[nodiscard]] BuildProgress progress() const {
    return [this](std::size_t elements) {
      context_.reach(Stage::parsing, scan.tags.size() + elements, 4 * scan.tags.size());
    };
  }

  [[nodiscard]] const Grammar& grammar() const {
    const bool may_be_pruned = options_.fast_path && !scan.has_type_attribute;
    const auto uses = [&](std::string_view name) { return scan.names.contains(name); };
    return may_be_pruned ? collada_grammar_for(*schema, uses, smallest_) : collada_grammar(*schema);
  }

  /// Nothing if it takes Xerces's parser.
  std::optional<std::vector<SchemaFault>> judge() {
    if (!options_.fast_path || !scan.is_well_formed) return std::nullopt;
    if (!schema) return std::vector<SchemaFault>();
    const Grammar::Loan loan(grammar());
    return judge_digest(*scan.tree, loan.pool(), progress());
  }

  [[nodiscard]] BuiltTree build(bool keeps_places) {
    const bool is_cut = !lists_.lists().empty() || !scan.doctype.empty();
    const std::string skeleton = is_cut ? skeleton_of(text_, scan.doctype, lists_.lists(), keeps_places) : "";
    std::optional<Grammar::Loan> loan;
    if (schema) loan.emplace(grammar());
    return build_tree(is_cut ? skeleton : text_, loan ? &loan->pool() : nullptr, progress());
  }

  /// Xerces reads the real thing. Its elements get their positions and their lists from the tokenizer.
  BuiltTree parse_by_xerces() {
    scan.tree.reset();
    BuiltTree built = build(false);
    if (built.syntax_error && !lists_.lists().empty()) built = build(true);
    for (std::size_t tag = 0; tag < std::min(scan.tags.size(), built.elements.size()); ++tag) {
      built.elements[tag]->line = scan.tags[tag].line;
      built.elements[tag]->column = scan.tags[tag].column;
    }
    for (BulkList& list : lists_.lists()) {
      if (list.parsed && list.tag < built.elements.size())
        built.elements[list.tag]->set_numbers(std::move(list.values));
    }
    scan.has_other_lists = true;
    return built;
  }

  std::string_view text_;
  const ParseOptions& options_;
  const Context& context_;
  unsigned threads_;
  Pruning smallest_ = Pruning::mesh;
  std::atomic_flag is_tokenizing_;
  BulkListParser lists_{text_.size(), threads_};
};

void report_syntax_error(std::string_view text, const BuiltTree& built, const std::string& file,
                         Reporter& reporter) {
  // Xerces decodes ahead of where it parses, so its position for a bad byte is too early.
  if (const auto bad = utf8::find_invalid(text.begin(), text.end()); bad != text.end()) {
    reporter.add(codes::wrong_encoding, location_at(text, static_cast<std::size_t>(bad - text.begin()), file),
                 fmt::format("the byte 0x{:02X} is not UTF-8", static_cast<unsigned char>(*bad)));
    return;
  }
  const SyntaxError& error = *built.syntax_error;
  Location place{file, std::max<std::size_t>(error.line, 1), std::max<std::size_t>(error.column, 1)};
  if (built.open_element) place.element = locate(*built.open_element).element;
  if (trim(text).empty()) return reporter.add(codes::not_well_formed, place, "the file is empty");
  if (!trim(text).starts_with('<')) {
    return reporter.add(codes::not_well_formed, place, "the file does not start like XML or a zip archive");
  }

  TextCursor cursor(text);
  cursor.move_to(place.line, place.column);
  const std::string_view root = built.tree->root ? built.tree->root->name() : "";
  const std::string_view ending = trim(text).substr(std::min(trim(text).rfind('<'), trim(text).size()));
  const bool closed = ending.starts_with("</") && ending.ends_with(std::string(root) + '>');
  if (built.open_element && !closed && text.find('>', cursor.offset()) == std::string_view::npos) {
    reporter.add(codes::truncated, place,
                 fmt::format("the file ends inside <{}>, which starts on line {}", built.open_element->name(),
                             built.open_element->line));
  } else {
    reporter.add(codes::not_well_formed, place, error.message);
  }
}

}  // namespace

bool is_plainly_valid(const xml::Tree& tree, Schema schema) {
  const std::string_view uri = tree.root->full_name().uri;
  if (schema_of(tree.root, false) != schema || tree.name_count() > most_names / 2) return false;
  const Grammar::Loan loan(
      collada_grammar_for(schema, [&](std::string_view name) { return tree.has_name(name, uri); }));
  const xml::Element* root = tree.root;
  return digest_is_valid({&root, 1}, std::nullopt, loan.pool());
}

Parsed parse_collada(std::string_view text, const ParseOptions& options, Reporter& reporter,
                     const Context& context) {
  context.reach(Stage::parsing);
  if (text.starts_with(std::string_view("<\0", 2)) || text.starts_with(std::string_view("\0<", 2))) {
    reporter.add(codes::wrong_encoding, Location{options.file, 1, 1},
                 "the file looks like UTF-16, but has neither a byte order mark nor a declaration",
                 "Save the file as UTF-8.");
    return {.refused = true};
  }
  SharedParse parse(text, options, context);
  BuiltTree built = parse.run();
  Tokenized& scan = parse.scan;
  if (scan.refusal != Tokenized::Refusal::none) {
    const Location place = location_at(text, scan.refused_at, options.file);
    if (scan.refusal == Tokenized::Refusal::entities) {
      reporter.add(codes::entity_declaration, place, "the DOCTYPE declares an entity");
    } else if (scan.refusal == Tokenized::Refusal::too_many_names) {
      reporter.add(
          codes::too_many_names, place,
          fmt::format("elements, attributes and namespaces have more than {} different names", most_names));
    } else {
      reporter.add(codes::too_deep, place,
                   fmt::format("elements are nested more than {} levels deep", depth_limit(context)));
    }
    return {.refused = true};
  }

  built.tree->file = options.file;
  if (built.syntax_error) {
    report_syntax_error(text, built, options.file, reporter);
    return {};
  }
  if (scan.has_other_lists)
    xml::for_each_element(*built.tree->root, [](xml::Element& element) { xml::lift_numbers(element); });
  std::stable_sort(built.faults.begin(), built.faults.end(), [](const SchemaFault& a, const SchemaFault& b) {
    return std::pair(a.element->line, a.element->column) < std::pair(b.element->line, b.element->column);
  });
  return {std::move(built.tree), parse.schema, std::move(built.faults), std::move(scan.tags)};
}

}  // namespace daekit
