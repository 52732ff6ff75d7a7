// Which element an id, or a URL's fragment, names in one document.
#pragma once

#include <string>
#include <unordered_map>

#include "support/text.hpp"
#include "xml/tree.hpp"

namespace daekit {

/// The id that a URL's fragment stands for. It is the fragment as written if `exists` says that an element
/// has that id, since exporters write ids such as `50%25` unescaped; otherwise it is percent-decoded.
template <class Exists>
[[nodiscard]] std::string id_in_fragment(std::string_view fragment, const Exists& exists) {
  return exists(fragment) ? std::string(fragment) : percent_decode(fragment);
}

/// The elements at or below a root that have ids, outside open content. White space around an id does not
/// count, an empty id names nothing, and a repeated id names its first element. The table does not follow
/// later changes of the tree. `Element` is `xml::Element`, const or not.
template <class Element>
class IdTable {
 public:
  explicit IdTable(Element& root) {
    xml::for_each_element(root, [&](Element& element) {
      if (const std::string_view id = trim(element.attribute("id")); !id.empty())
        elements_.try_emplace(id, &element);
    });
  }

  /// Null if no element has the id.
  [[nodiscard]] Element* find(std::string_view id) const {
    const auto found = elements_.find(id);
    return found == elements_.end() ? nullptr : found->second;
  }

  /// As `find`, for what follows the `#` of a URL.
  [[nodiscard]] Element* find_fragment(std::string_view fragment) const {
    if (fragment.find('%') == std::string_view::npos) return find(fragment);
    return find(id_in_fragment(fragment, [&](std::string_view id) { return elements_.contains(id); }));
  }

  /// The element that `#id` names; null for any other URL.
  [[nodiscard]] Element* follow(std::string_view url) const {
    url = trim(url);
    return url.starts_with('#') ? find_fragment(url.substr(1)) : nullptr;
  }

 private:
  std::unordered_map<std::string_view, Element*> elements_;
};

}  // namespace daekit
