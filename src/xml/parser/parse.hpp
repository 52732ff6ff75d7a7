// From text to a tree that Xerces-C++ has judged.
#pragma once

#include <memory>

#include "io/context.hpp"
#include "support/text_cursor.hpp"
#include "xml/tree.hpp"
#include "xml/version.hpp"

namespace daekit {

/// One validity error, as Xerces words it.
struct SchemaFault {
  const xml::Element* element;  ///< Whose tags, attributes or content it is about.
  std::string message;
  std::string missing_id = {};  ///< If the fault is an IDREF that leads nowhere.
};

/// The generated classes recurse on nesting, so no option raises the limit past this.
inline constexpr std::size_t deepest_nesting = 4000;

struct ParseOptions {
  std::string file;  ///< For locations.
  bool pedantic = false;

  bool fast_path =
      true;  ///< False sends all text through Xerces's parser with the whole grammar, to the same end.
};

struct Parsed {
  std::unique_ptr<xml::Tree> tree;  ///< Null unless the text is well formed and within the limits.
  std::optional<Schema> schema;  ///< What the root's namespace selects. Without one, nothing was validated.
  std::vector<SchemaFault> faults;  ///< In document order.
  std::vector<TextPlace> tags;      ///< Where each start tag is in the text, in order.
  bool refused = false;             ///< No mending helps: it is past a limit, for example.
  bool mended = false;              ///< All the above is about a text whose markup had to be mended.

  [[nodiscard]] bool schema_valid() const { return tree && schema && faults.empty(); }
};

/// Parses and validates UTF-8 text, whatever encoding it declares. Reports only why there is no tree.
[[nodiscard]] Parsed parse_collada(std::string_view text, const ParseOptions& options, Reporter& reporter,
                                   const Context& context = Context());

/// True only if `parse_collada` would find no fault in the text of the tree, without its bulk lists.
[[nodiscard]] bool is_plainly_valid(const xml::Tree& tree, Schema schema);

/// Parses the content of an element, such as `Technique::content()`, and appends it to `parent`. False, with
/// the cause in `problem`, unless it is well formed.
[[nodiscard]] bool parse_content(std::string_view content, std::string_view default_uri, xml::Element& parent,
                                 std::string& problem);

/// The arguments of one call of `parse_content`.
struct ElementContent {
  std::string_view content;
  std::string_view default_uri;
  xml::Element* parent;
};

/// As `parse_content` for each, in one pass. False, and nothing is appended, if one is at fault.
[[nodiscard]] bool parse_contents(std::span<const ElementContent> contents);

}  // namespace daekit
