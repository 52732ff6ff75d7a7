#include <daekit/bindings/xml_schema.hpp>
#include <xsd/cxx/xml/dom/serialization-source.hxx>

#include "bindings/dom_sinks.hpp"
#include "bindings/dom_view.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit::xs::detail {

NodeName::NodeName(const xercesc::DOMElement& element) {
  const auto* view = bindings::as_own<const bindings::ElementView>(element);
  if (view) {
    local_ = view->element().name();
    uri_ = view->uri();
  } else {
    copy(element);
  }
}

NodeName::NodeName(const xercesc::DOMAttr& attribute) {
  const auto* view = bindings::as_own<const bindings::AttributeView>(attribute);
  if (view) {
    local_ = view->shown->name->local;
    uri_ = view->shown->name->uri;
  } else {
    copy(attribute);
  }
}

void NodeName::copy(const xercesc::DOMNode& node) {
  const std::string local = to_utf8(node.getLocalName() ? node.getLocalName() : node.getNodeName());
  copies_ = local + to_utf8(node.getNamespaceURI());
  local_ = std::string_view(copies_).substr(0, local.size());
  uri_ = std::string_view(copies_).substr(local.size());
}

xercesc::DOMElement& create_element(const char* name, xercesc::DOMElement& parent) {
  if (ElementSink* sink = bindings::as_own<ElementSink>(parent)) return sink->add_child(name, "");
  return xsd::cxx::xml::dom::create_element(name, parent);
}

xercesc::DOMElement& create_element(const char* name, const char* uri, xercesc::DOMElement& parent) {
  if (ElementSink* sink = bindings::as_own<ElementSink>(parent)) return sink->add_child(name, uri);
  if (*uri == '\0' || parent.getPrefix() || !is_ascii_equal(parent.getNamespaceURI(), uri))
    return xsd::cxx::xml::dom::create_element(name, uri, parent);
  xercesc::DOMElement* element =
      parent.getOwnerDocument()->createElementNS(parent.getNamespaceURI(), widen(name).c_str());
  parent.appendChild(element);
  return *element;
}

xercesc::DOMAttr& create_attribute(const char* name, xercesc::DOMElement& parent) {
  return create_attribute(name, "", parent);
}

xercesc::DOMAttr& create_attribute(const char* name, const char* uri, xercesc::DOMElement& parent) {
  if (ElementSink* sink = bindings::as_own<ElementSink>(parent)) return sink->add_attribute(name, uri);
  return xsd::cxx::xml::dom::create_attribute(name, uri, parent);
}

namespace {

/// libxsd deals with any text but plain ASCII, and refuses what is not UTF-8.
template <class Sink, class Node>
void write_to_node(Node& node, const std::string& text) {
  Sink* sink = bindings::as_own<Sink>(node);
  const auto is_plain = [](unsigned char c) { return c != 0 && c < 0x80; };
  if (sink && std::all_of(text.begin(), text.end(), is_plain)) return sink->set(text);
  node << text;
}

}  // namespace

void write_text(xercesc::DOMElement& element, const std::string& text) {
  write_to_node<ElementSink>(element, text);
}

void write_text(xercesc::DOMAttr& attribute, const std::string& text) {
  write_to_node<AttributeSink>(attribute, text);
}

}  // namespace daekit::xs::detail
