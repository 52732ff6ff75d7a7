// The qualified names of a text that is being read, and the namespaces that are in scope.
#pragma once

#include <array>
#include <unordered_map>
#include <vector>

#include "support/text.hpp"
#include "xml/tree.hpp"

namespace daekit::parser {

/// A qualified name as it is written, with what is known of it.
struct Spelling {
  std::string_view text;
  std::string_view prefix;
  std::string_view local;
  bool is_plain = false;  ///< It is ASCII, and well formed.
  bool declares = false;  ///< It is `xmlns`, or has that prefix.
  bool names_element = false;
  std::size_t last_tag = 0;  ///< The last that had it as an attribute, from 1.

  const xml::Name* as_element = nullptr;
  const xml::Name* as_attribute = nullptr;
  std::size_t scope = 0;  ///< For which those two were resolved.
};

class Spellings {
 public:
  explicit Spellings(xml::Tree& tree);

  /// `text` must outlive this.
  Spelling& find(std::string_view text) {
    Spelling*& recent = recent_[quick_hash(text) % recent_.size()];
    if (!recent || recent->text != text) recent = &find_or_add(text);
    return *recent;
  }

  /// The name in the present scope. If the prefix is not declared, it has a prefix but no namespace.
  const xml::Name* element_name(Spelling& spelling) {
    return spelling.scope == scope_ && spelling.as_element ? spelling.as_element : resolve(spelling, true);
  }
  const xml::Name* attribute_name(Spelling& spelling) {
    return spelling.scope == scope_ && spelling.as_attribute ? spelling.as_attribute
                                                             : resolve(spelling, false);
  }

  /// False if XML does not allow it. It holds until it is withdrawn, and its texts must outlive this.
  bool declare(const xml::Declaration& declaration);
  void withdraw(const xml::Declaration& declaration);

  /// How many different names and namespaces there have been.
  [[nodiscard]] std::size_t count() const { return all_.size(); }

 private:
  Spelling& find_or_add(std::string_view text);
  const xml::Name* resolve(Spelling& spelling, bool is_element);

  xml::Tree& tree_;
  std::array<Spelling*, 1024> recent_{};  ///< A file has few names, so these spare nearly all hashing.
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::unordered_map<std::string_view, Spelling> all_{&arena_};
  std::unordered_map<std::string_view, std::vector<std::string_view>> namespaces_;  ///< By prefix.
  std::size_t scope_ = 1;
};

}  // namespace daekit::parser
