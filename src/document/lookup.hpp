// What the mapping layer needs of a Document besides its typed tree.
#pragma once

#include <daekit/document/document.hpp>

#include "rules/msim_extras.hpp"
#include "semantics/index.hpp"

namespace daekit {

template <class T>
struct Followed {
  const T* target = nullptr;
  std::string problem;  ///< Without a target: "'#arm' names no element", "'#arm' is a <camera>", ...
};

/// A view of a document that must not be edited while the view lives. It takes any object of the typed tree,
/// an attribute too, or of a tree that `follow` led to. Any number of threads may use it.
class Lookup {
 public:
  /// Cheap, unless the document is being edited: then it is indexed afresh.
  explicit Lookup(const Document& document);
  Lookup(const Lookup&) = delete;
  Lookup& operator=(const Lookup&) = delete;
  ~Lookup();

  [[nodiscard]] const collada::COLLADA& root() const;
  [[nodiscard]] const Index& index() const;

  /// The element that a typed object, or the owner of an attribute, stands for. It serves as the place of a
  /// diagnostic, and holds open content, such as MathML, as a tree. Its bulk lists are empty.
  [[nodiscard]] const xml::Element& element_of(const xs::type& object) const;
  /// Null if the element is null or no `T`.
  template <class T>
  [[nodiscard]] static const T* as(const xml::Element* element) {
    return element ? dynamic_cast<const T*>(element->bound) : nullptr;
  }

  /// Follows a URL that is written in `from`.
  template <class T>
  [[nodiscard]] Followed<T> follow(std::string_view url, const xs::type& from) const {
    const UrlTarget found = index().follow(url, sheet_root_of(from));
    if (const T* target = as<T>(found.element)) return {target, {}};
    return {nullptr, explain(url, found)};
  }
  /// Why a URL does not lead to what is wanted, as in `Followed::problem`.
  [[nodiscard]] static std::string explain(std::string_view url, const UrlTarget& found);
  /// As in Index. Null if there is no such element, or it is no `T`.
  template <class T = xs::type>
  [[nodiscard]] const T* find_sid(const xs::type& scope, std::string_view sid) const {
    return as<T>(index().find_sid(element_of(scope), sid));
  }
  template <class T = xs::type>
  [[nodiscard]] const T* find_sidref(std::string_view sidref, const xs::type& from) const {
    const SidTarget found = index().find_sidref(sidref, element_of(from));
    return found.selector.empty() ? as<T>(found.element) : nullptr;
  }

  /// The errors of repairs that dropped or made up data in this element or below it; for a `node` or a
  /// `visual_scene`, not counting the nodes and the instances of geometry inside it. Ask before using a node,
  /// geometry, joint and so on.
  [[nodiscard]] std::span<const Diagnostic> damage(const xs::type& element) const;

  /// Those of the first document.
  [[nodiscard]] std::span<const MsimExtra> msim_extras() const;
  /// The declared ones of one element, in document order.
  [[nodiscard]] std::span<const MsimExtra* const> msim_extras(const xs::type& owner) const;

  struct State;

 private:
  [[nodiscard]] const xml::Element& sheet_root_of(const xs::type& object) const;
  const collada::COLLADA& root_;
  std::shared_ptr<const State> state_;
};

namespace detail {
/// Calls `construct` with a DOM copy of the element whose elements are all in `uri`. False if it throws.
bool with_dom(const xml::Element& element, std::string_view uri,
              const std::function<void(const xercesc::DOMElement&)>& construct);
}  // namespace detail

/// The generated object for an MSim extra, with source positions. Null if the extra has faults.
template <class T>
[[nodiscard]] std::unique_ptr<T> unmarshal(const MsimExtra& extra) {
  std::unique_ptr<T> value;
  if (has_errors(extra.faults)) return value;
  detail::with_dom(*extra.element, "urn:daekit:msim-extra:1",
                   [&](const xercesc::DOMElement& element) { value = std::make_unique<T>(element); });
  return value;
}

}  // namespace daekit
