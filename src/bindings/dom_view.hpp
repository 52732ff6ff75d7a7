// The generated classes read DOM. Building Xerces's own costs more than parsing did, so they get a view of
// the light tree, whose nodes are made as they are reached. An element's view is used again for its second
// next sibling, and an attribute's for the next one, so nothing may keep a node.
#pragma once

#include <deque>
#include <memory>
#include <string>

#include "bindings/partial_dom.hpp"
#include "xml/parser/xerces.hpp"
#include "xml/serialise.hpp"

namespace daekit::bindings {

/// What all nodes of a view share.
struct ViewSource {
  const xml::NamespaceOf& namespace_of;  ///< Empty for each element's own.
  bool hides_open_content = false;

  /// For the few names and values that are not read in UTF-8. It lives as long as the view.
  Text wide(std::string_view text) { return widened.emplace_back(widen(text)).c_str(); }
  Text wide_or_null(std::string_view text) { return text.empty() ? nullptr : wide(text); }

  std::deque<WideString> widened{};
};

class TextView final : public PartialCharacters {
 public:
  explicit TextView(ViewSource& source) : source_(source) {}

  /// `next` is null at the end of the content.
  DOMNode* show(std::string_view text, DOMNode* next) {
    text_ = text;
    next_ = next;
    return text.empty() ? next : this;
  }

  Text getNodeValue() const override { return source_.wide(text_); }
  DOMNode* getNextSibling() const override { return next_; }

 private:
  ViewSource& source_;
  std::string_view text_;
  DOMNode* next_ = nullptr;
};

class AttributeView final : public PartialAttribute {
 public:
  AttributeView(ViewSource& source, DOMElement& owner) : source_(source), owner_(owner), text_(source) {}

  Text getNodeName() const override;
  Text getLocalName() const override { return source_.wide(shown->name->local); }
  Text getNamespaceURI() const override { return source_.wide_or_null(shown->name->uri); }
  Text getNodeValue() const override { return source_.wide(shown->value); }
  DOMElement* getOwnerElement() const override { return &owner_; }
  DOMNode* getFirstChild() const override { return text_.show(shown->value, nullptr); }

  const xml::Attribute* shown = nullptr;

 private:
  ViewSource& source_;
  DOMElement& owner_;
  mutable TextView text_;
};

/// The attributes of an element, but for those of `xsi`.
class AttributeList final : public PartialAttributeMap {
 public:
  AttributeList(ViewSource& source, DOMElement& owner) : item_(source, owner) {}

  void show(std::span<const xml::Attribute> attributes);
  DOMNode* item(XMLSize_t index) const override;
  XMLSize_t getLength() const override { return shown_.size(); }

 private:
  std::span<const xml::Attribute> shown_;
  std::vector<xml::Attribute> without_xsi_;
  mutable AttributeView item_;
};

class ElementView final : public PartialElement {
 public:
  /// `twin` shows the next sibling, and is null for a root.
  ElementView(ViewSource& source, ElementView* twin) : source_(source), twin_(twin) {}

  /// Null for null.
  ElementView* show(const xml::Element* element) {
    element_ = element;
    return element ? this : nullptr;
  }

  [[nodiscard]] const xml::Element& element() const { return *element_; }
  [[nodiscard]] std::string_view uri() const {
    return source_.namespace_of ? source_.namespace_of(*element_) : element_->full_name().uri;
  }
  [[nodiscard]] bool shows_content() const {
    return !source_.hides_open_content || !xml::has_open_content(*element_);
  }

  Text getNodeName() const override { return getLocalName(); }
  Text getLocalName() const override { return source_.wide(element_->name()); }
  Text getNamespaceURI() const override { return source_.wide_or_null(uri()); }
  Text getAttribute(Text name) const override { return source_.wide(element_->attribute(to_utf8(name))); }
  Text lookupNamespaceURI(Text prefix) const override;
  DOMNode* getFirstChild() const override;
  DOMNode* getNextSibling() const override;
  xercesc::DOMNamedNodeMap* getAttributes() const override;

 private:
  struct Children;

  ViewSource& source_;
  ElementView* twin_;
  const xml::Element* element_ = nullptr;
  mutable AttributeList attributes_{source_, *this};
  mutable TextView text_{source_};
  mutable TextView tail_{source_};
  mutable std::shared_ptr<Children> children_;  ///< Shared with the twin.
};

}  // namespace daekit::bindings
