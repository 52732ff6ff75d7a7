// The generated classes write DOM. Building Xerces's own costs more than all else in writing, so they get
// nodes that pass everything straight on to a light tree.
#pragma once

#include "bindings/partial_dom.hpp"
#include "xml/parser/xerces.hpp"
#include "xml/tree.hpp"
#include "xml/version.hpp"

namespace daekit {

class AttributeSink final : public bindings::PartialAttribute {
 public:
  AttributeSink(xercesc::DOMElement& owner, xml::Element& element, const xml::Name* name)
      : owner_(owner), element_(element), name_(name) {
    set("");
  }

  void set(std::string_view value) { element_.set_attribute(name_, value); }
  void setValue(const XMLCh* value) override { set(to_utf8(value)); }
  xercesc::DOMElement* getOwnerElement() const override { return &owner_; }

 private:
  xercesc::DOMElement& owner_;
  xml::Element& element_;
  const xml::Name* name_;
};

class ElementSink final : public bindings::PartialElement {
 public:
  /// The sinks below this one live in `store`, and are never destroyed.
  ElementSink(xml::Element& target, std::pmr::memory_resource& store) : element(target), store_(&store) {}

  ElementSink& add_child(std::string_view name, std::string_view uri) {
    xml::Element& child = element.tree().create(element.tree().intern(name, uri));
    element.insert(child);
    return *store_.new_object<ElementSink>(child, *store_.resource());
  }

  AttributeSink& add_attribute(std::string_view name, std::string_view uri) {
    const bool needs_prefix = uri.empty() ? name.starts_with("xmlns") : uri != xml_namespace_uri;
    if (needs_prefix) bindings::unsupported();
    return *store_.new_object<AttributeSink>(*this, element,
                                             element.tree().intern(name, uri, uri.empty() ? "" : "xml"));
  }

  /// As `operator<<`, which first clears the element.
  void set(std::string_view text) {
    require_empty();
    element.set_text(text);
  }
  void setTextContent(const XMLCh* text) override { set(to_utf8(text)); }

  DOMNode* getFirstChild() const override {
    require_empty();
    return nullptr;
  }
  xercesc::DOMNamedNodeMap* getAttributes() const override {
    require_empty();
    return &no_attributes_;
  }

  xml::Element& element;

 private:
  struct NoAttributes final : bindings::PartialAttributeMap {
    xercesc::DOMNode* item(XMLSize_t) const override { return nullptr; }
    XMLSize_t getLength() const override { return 0; }
  };

  void require_empty() const {
    if (element.first_child() || !element.text().empty() || !element.attributes().empty())
      bindings::unsupported();
  }

  const XMLCh* getNodeName() const override { bindings::unsupported(); }
  const XMLCh* getLocalName() const override { bindings::unsupported(); }
  const XMLCh* getNamespaceURI() const override { bindings::unsupported(); }
  const XMLCh* getAttribute(const XMLCh*) const override { bindings::unsupported(); }
  const XMLCh* lookupNamespaceURI(const XMLCh*) const override { bindings::unsupported(); }

  std::pmr::polymorphic_allocator<> store_;
  mutable NoAttributes no_attributes_;
};

}  // namespace daekit
