#include <sstream>
#include <unordered_map>
#include <xercesc/util/OutOfMemoryException.hpp>
#include <xsd/cxx/tree/exceptions.hxx>

#include "bindings/hooks.hpp"
#include "document/bind.hpp"
#include "document/dom.hpp"
#include "document/version.hpp"

namespace daekit {
namespace {

/// A DOM copy of an element, which tells the typed objects what it left out.
class DomCopy : public ReadHooks {
 public:
  DomCopy(const xml::Element& root, const xml::NamespaceOf& namespace_of, Binding binding)
      : binding_(binding) {
    std::vector<Pair> open;
    xml::walk(root, [&](const xml::Element& element) {
      while (!open.empty() && open.back().element != element.parent()) open.pop_back();
      xercesc::DOMElement* copy = copy_of(element, namespace_of(element));
      if (!open.empty()) {
        open.back().dom->appendChild(copy);
        append_text(*open.back().dom, element.tail());
      }
      open.push_back(pairs_.emplace_back(Pair{copy, &element}));
      if (binding != Binding::read_only && xml::has_open_content(element)) return false;
      append_text(*copy, element.text());
      return true;
    });
  }

  [[nodiscard]] const xercesc::DOMElement& root() const { return *pairs_.front().dom; }
  [[nodiscard]] const xml::Element* last_reached() const { return pairs_[cursor_].element; }

  SourcePosition begin(const xercesc::DOMElement& dom, const xs::type& object) override {
    const xml::Element* element = original_of(dom);
    if (!element) return {};
    if (binding_ != Binding::read_only) const_cast<xml::Element*>(element)->bound = &object;
    return {element->line, element->column};
  }

  std::optional<NumberVector> take_numbers(const xercesc::DOMElement& dom) override {
    const xml::Element* element = original_of(dom);
    if (!element || !element->numbers()) return std::nullopt;
    if (binding_ != Binding::link_and_take) return *element->numbers();
    return std::move(*const_cast<xml::Element*>(element)->numbers());
  }

  std::string open_content(const xercesc::DOMElement& dom) override {
    const xml::Element* element = original_of(dom);
    return element ? xml::serialise_content(*element,
                                            element->is("math") ? mathml_namespace : collada_1_5_namespace)
                   : "";
  }

 private:
  struct Pair {
    xercesc::DOMElement* dom;
    const xml::Element* element;
  };

  /// The generated code goes in document order, so the search nearly always ends at once.
  const xml::Element* original_of(const xercesc::DOMElement& dom) {
    for (std::size_t step = 0, at = cursor_; step < pairs_.size();
         ++step, at = at + 1 == pairs_.size() ? 0 : at + 1) {
      if (pairs_[at].dom != &dom) continue;
      cursor_ = at;
      return pairs_[at].element;
    }
    return nullptr;
  }

  /// For text that the tree has interned.
  const XMLCh* wide_name(std::string_view name) {
    if (name.empty()) return nullptr;
    WideString& wide = wide_names_[name.data()];
    if (wide.empty()) widen(name, wide);
    return wide.c_str();
  }

  xercesc::DOMElement* copy_of(const xml::Element& element, std::string_view uri) {
    xercesc::DOMElement* copy = document_->createElementNS(wide_name(uri), wide_name(element.name()));
    for (const auto& [name, value] : element.attributes()) {
      if (name->uri.empty()) {
        copy->setAttribute(wide_name(name->local), widen(value, buffer_));
      } else if (name->uri != xsi_namespace && !name->prefix.empty()) {
        const WideString qualified = widen(std::string(name->prefix).append(":").append(name->local));
        copy->setAttributeNS(wide_name(name->uri), qualified.c_str(), widen(value, buffer_));
      }
    }
    return copy;
  }

  void append_text(xercesc::DOMElement& parent, std::string_view text) {
    if (!text.empty()) parent.appendChild(document_->createTextNode(widen(text, buffer_)));
  }

  Binding binding_;
  DomDocument document_ = make_dom();
  std::vector<Pair> pairs_;
  std::size_t cursor_ = 0;
  std::unordered_map<const char*, WideString> wide_names_;
  WideString buffer_;
};

}  // namespace

std::optional<BindFailure> from_tree(const xml::Element& root, const xml::NamespaceOf& namespace_of,
                                     Binding binding,
                                     const std::function<void(const xercesc::DOMElement&)>& construct) {
  std::optional<DomCopy> copy;
  try {
    construct(copy.emplace(root, namespace_of, binding).root());
    return std::nullopt;
  } catch (const xs::unexpected_enumerator& problem) {
    return BindFailure{copy->last_reached(), "the value " + problem.enumerator() + " does not fit its type"};
  } catch (const xs::exception& problem) {
    std::ostringstream words;
    words << problem;
    return BindFailure{copy->last_reached(), words.str()};
  } catch (const xercesc::DOMException& problem) {
    return BindFailure{&root, to_utf8(problem.getMessage())};
  } catch (const xercesc::OutOfMemoryException&) {
    throw std::bad_alloc();
  }
}

}  // namespace daekit
