#include "document/parser/parse.hpp"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include "diagnostics/codes/reading.hpp"
#include "document/parser/bulk_lists.hpp"
#include "document/parser/grammar.hpp"
#include "document/parser/tree_builder.hpp"
#include "support/parallel.hpp"
#include "support/text.hpp"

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

enum class Cut : std::uint8_t {
  all_lists,
  parsed_lists,
  parsed_lists_for_blanks,  ///< Keeps all lines and columns.
};

/// The text that Xerces gets: with blanks for the DOCTYPE, and without lists.
std::string skeleton_of(std::string_view text, const Scan& scan, Cut cut) {
  std::string skeleton;
  std::size_t copied = 0;
  const auto replace = [&](std::string_view part, const Extent& blanks) {
    skeleton.append(text.substr(copied, offset_in(text, part) - copied));
    skeleton.append(blanks.line_ends, '\n').append(blanks.columns, ' ');
    copied = offset_in(text, part) + part.size();
  };
  if (!scan.doctype.empty()) {
    // The space keeps a CR before the DOCTYPE apart from a line end that stands for one in it.
    replace(scan.doctype.substr(0, 1), {0, 1});
    replace(scan.doctype.substr(1), measure(scan.doctype.substr(1), ' '));
  }
  for (const BulkList& list : scan.lists) {
    if (cut == Cut::all_lists) {
      replace(list.text, {});
    } else if (list.parsed) {
      replace(list.text, cut == Cut::parsed_lists ? Extent{} : list.extent);
    }
  }
  return skeleton.append(text.substr(copied));
}

/// Gives each tag its line and column. Lists that were parsed have been measured, and are not read again.
void place_tags(std::string_view text, Scan& scan) {
  TextCursor cursor(text);
  auto list = scan.lists.begin();
  for (std::size_t tag = 0; tag < scan.tags.size(); ++tag) {
    TextPlace& place = scan.tags[tag];
    cursor.move_to(place.offset);
    place.line = static_cast<std::uint32_t>(cursor.line());
    place.column = static_cast<std::uint32_t>(cursor.column());
    if (list == scan.lists.end() || list->tag != tag) continue;
    if (list->parsed) {
      cursor.move_to(offset_in(text, list->text));
      cursor.skip(list->text.size(), list->extent);
    }
    ++list;
  }
}

/// Runs Xerces over the skeleton while other threads parse the lists and place the tags. Runs it again if a
/// list is unusual.
BuiltTree build_beside_lists(std::string_view text, Scan& scan, std::optional<Schema> schema,
                             const ParseOptions& options) {
  const auto build = [&](std::string_view xml) {
    if (!schema) return build_tree(xml, nullptr);
    const bool may_be_lean = options.fast_path && !scan.has_type_attribute;
    return build_tree(xml,
                      may_be_lean ? &collada_grammar_for(*schema, scan.names) : &collada_grammar(*schema));
  };
  const bool is_cut = !scan.lists.empty() || !scan.doctype.empty();
  constexpr std::size_t bytes_worth_a_thread = 100'000;
  const unsigned threads = text.size() < bytes_worth_a_thread ? 1 : options.threads;
  const std::string skeleton = is_cut ? skeleton_of(text, scan, Cut::all_lists) : "";
  BuiltTree built;
  parallel_for(2, threads, [&](std::size_t task) {
    if (task == 0) {
      built = build(is_cut ? skeleton : text);
    } else {
      parse_bulk_lists(scan.lists, threads);
      place_tags(text, scan);
    }
  });
  if (!is_cut) return built;
  const auto is_parsed = [](const BulkList& list) { return list.parsed; };
  if (!built.syntax_error && !std::all_of(scan.lists.begin(), scan.lists.end(), is_parsed)) {
    built = build(skeleton_of(text, scan, Cut::parsed_lists));
  }
  if (built.syntax_error) built = build(skeleton_of(text, scan, Cut::parsed_lists_for_blanks));
  return built;
}

/// Gives each element its position, and each bulk list its numbers.
void complete_elements(Scan& scan, const BuiltTree& built) {
  auto list = scan.lists.begin();
  for (std::size_t tag = 0; tag < std::min(scan.tags.size(), built.elements.size()); ++tag) {
    xml::Element& element = *built.elements[tag];
    element.line = scan.tags[tag].line;
    element.column = scan.tags[tag].column;
    if (list == scan.lists.end() || list->tag != tag) continue;
    if (list->parsed) element.set_numbers(std::move(list->values));
    ++list;
  }
}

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

std::optional<Schema> schema_of(std::string_view root_namespace, bool pedantic) {
  if (root_namespace == collada_1_4_namespace) return Schema::collada_1_4;
  if (root_namespace != collada_1_5_namespace) return std::nullopt;
  return pedantic ? Schema::collada_1_5_pedantic : Schema::collada_1_5;
}

}  // namespace

Parsed parse_collada(std::string_view text, const ParseOptions& options, Reporter& reporter) {
  const std::size_t max_depth = std::min(options.max_depth, deepest_nesting);
  Scan scan = scan_markup(text, max_depth, options.fast_path);
  if (scan.refusal != Scan::Refusal::none) {
    const Location place = location_at(text, scan.refused_at, options.file);
    if (scan.refusal == Scan::Refusal::entities) {
      reporter.add(codes::entity_declaration, place, "the DOCTYPE declares an entity");
    } else {
      reporter.add(codes::too_deep, place,
                   fmt::format("elements are nested more than {} levels deep", max_depth));
    }
    return {.refused = true};
  }

  const std::optional<Schema> schema = schema_of(scan.root_namespace, options.pedantic);
  BuiltTree built = build_beside_lists(text, scan, schema, options);
  built.tree->file = options.file;
  complete_elements(scan, built);
  if (built.syntax_error) {
    report_syntax_error(text, built, options.file, reporter);
    return {};
  }
  xml::for_each_element(*built.tree->root, [](xml::Element& element) { xml::lift_numbers(element); });
  std::stable_sort(built.faults.begin(), built.faults.end(), [](const SchemaFault& a, const SchemaFault& b) {
    return std::pair(a.element->line, a.element->column) < std::pair(b.element->line, b.element->column);
  });
  return {std::move(built.tree), schema, std::move(built.faults), std::move(scan.tags)};
}

bool parse_content(std::string_view content, std::string_view default_uri, xml::Element& parent,
                   std::string& problem) {
  if (content.empty()) return true;
  std::string text = "<technique xmlns=\"";
  append_xml_attribute(text, default_uri);
  text.append("\">").append(content).append("</technique>");
  const BuiltTree built = build_tree(text, nullptr);
  if (built.syntax_error) {
    problem = built.syntax_error->message;
    return false;
  }
  const xml::Element& wrapper = *built.tree->root;
  if (xml::Element* last = parent.last_child()) {
    last->set_tail(std::string(last->tail()).append(wrapper.text()));
  } else {
    parent.set_text(std::string(parent.text()).append(wrapper.text()));
  }
  for (xml::Element* element : built.elements) {
    element->line = parent.line;
    element->column = parent.column;
  }
  for (const xml::Element& child : wrapper.children()) {
    parent.insert(parent.tree().copy(child));
    parent.last_child()->set_tail(child.tail());
  }
  const std::string& comments = wrapper.annotations()->comments_at_end;
  if (!comments.empty()) parent.annotate().comments_at_end += comments;
  return true;
}

}  // namespace daekit
