// From UTF-8 text to the light tree. The tokenizer vouches for the XML that people write, and leaves all that
// is rare or wrong to Xerces, so it never words a fault.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "support/text_cursor.hpp"
#include "xml/numbers.hpp"

namespace daekit {

/// The content of a bulk list that has no markup in it.
struct BulkList {
  std::string_view text;
  std::size_t tag;  ///< Its element's place in `Tokenized::tags`.
  xml::Element* element;
  xml::ListKind kind;
  std::optional<std::uint64_t> count;  ///< As its attribute claims.
  bool parsed = false;                 ///< If so, `values` is set.
  xml::Numbers values;
};

/// Xerces keeps names in tables of a fixed size, so its time grows with the square of their number. This
/// counts the different names of elements and attributes, and the namespaces.
inline constexpr std::size_t most_names = 10'000;

struct Tokenized {
  enum class Refusal : std::uint8_t { none, too_deep, entities, too_many_names };

  /// With positions, and with values as they are before validation. The lists that were taken are empty.
  std::unique_ptr<xml::Tree> tree;
  /// If not, the tree is of no use. All below is still exact for a text that is well formed.
  bool is_well_formed = true;

  std::vector<TextPlace> tags;                 ///< Each start tag.
  std::unordered_set<std::string_view> names;  ///< The local names of all elements.
  bool has_type_attribute = false;             ///< Whether an attribute may be `xsi:type`.
  bool has_other_lists = false;                ///< Whether some bulk lists were not taken.
  std::string_view doctype;
  Refusal refusal = Refusal::none;
  std::size_t refused_at = 0;
};

struct TokenizeOptions {
  std::size_t max_depth;
  std::function<void(BulkList)> take_list = {};  ///< If set, it gets the lists that have no markup in them.
  std::function<void(std::size_t bytes)> progress = {};  ///< Told now and then how far the text is read.
};

/// What it gives points into the text, but for the tree.
[[nodiscard]] Tokenized tokenize(std::string_view text, const TokenizeOptions& options);

}  // namespace daekit
