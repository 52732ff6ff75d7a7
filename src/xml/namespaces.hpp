#pragma once

#include <algorithm>
#include <unordered_map>

#include "xml/tree.hpp"
#include "xml/version.hpp"

namespace daekit::xml {

/// Follows the prefixes that are in scope while elements are written, and declares each namespace that is not
/// where it is needed.
class NamespaceScope {
 public:
  explicit NamespaceScope(std::string_view default_uri) {
    defaults_.push_back(default_uri);
    bindings_["xml"].push_back(xml_namespace_uri);
  }
  NamespaceScope(const NamespaceScope&) = delete;
  NamespaceScope& operator=(const NamespaceScope&) = delete;

  [[nodiscard]] bool is_bound(std::string_view prefix, std::string_view uri) {
    const auto& uris = prefix.empty() ? defaults_ : bindings_[prefix];
    return !uris.empty() && uris.back() == uri;
  }

  /// Enters an element that is written with this prefix, in this namespace. Calls `emit(prefix, local,
  /// value)` for each declaration and attribute of its start tag.
  template <class Emit>
  void open(const Element& element, std::string_view prefix, std::string_view uri, Emit emit) {
    declared_before_.push_back(declared_.size());
    const auto declare = [&](std::string_view name, std::string_view meaning) {
      if (is_bound(name, meaning)) return;
      bindings_[name].push_back(meaning);
      declared_.push_back(name);
      emit(name.empty() ? "" : "xmlns", name.empty() ? "xmlns" : name, meaning);
    };
    declare(prefix, uri);
    if (element.annotations()) {
      for (const Declaration& written : element.annotations()->declarations) {
        const bool legal = written.prefix.empty() || !written.uri.empty();
        if (legal && written.prefix != prefix) declare(written.prefix, written.uri);
      }
    }
    for (const auto& [name, value] : element.attributes()) {
      const std::string_view own = name->uri.empty() ? "" : prefix_for(*name, prefix);
      if (!own.empty()) declare(own, name->uri);
      emit(own, name->local, value);
    }
  }

  void close() {
    for (; declared_.size() > declared_before_.back(); declared_.pop_back())
      bindings_[declared_.back()].pop_back();
    declared_before_.pop_back();
  }

 private:
  [[nodiscard]] bool is_declared_here(std::string_view prefix) const {
    const auto here = declared_.begin() + static_cast<std::ptrdiff_t>(declared_before_.back());
    return std::find(here, declared_.end(), prefix) != declared_.end();
  }

  /// The attribute's own prefix, or a new one if that is empty or has another meaning on this element.
  std::string_view prefix_for(const Name& attribute, std::string_view element_prefix) {
    std::string_view prefix = attribute.uri == xml_namespace_uri ? "xml" : attribute.prefix;
    while (prefix.empty() ||
           (!is_bound(prefix, attribute.uri) && (is_declared_here(prefix) || prefix == element_prefix)))
      prefix = invented_.emplace_back("ns" + std::to_string(invented_.size() + 1));
    return prefix;
  }

  std::unordered_map<std::string_view, std::vector<std::string_view>> bindings_;  ///< Innermost last.
  std::vector<std::string_view>& defaults_ = bindings_[""];
  std::vector<std::string_view> declared_;
  std::vector<std::size_t> declared_before_;  ///< For each open element.
  std::deque<std::string> invented_;
};

}  // namespace daekit::xml
