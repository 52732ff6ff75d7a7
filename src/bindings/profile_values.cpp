#include <daekit/bindings/profile_runtime.hpp>
#include <xsd/cxx/xml/dom/wildcard-source.hxx>

#include "bindings/hooks.hpp"
#include "bindings/provenance.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit {
namespace {

/// A DOM that is not on its way to a light tree gets its prefix from libxsd.
template <class Node>
void write_qname(Node& node, const xs::qname& value) {
  if (!WriteHooks::current()) return xsd::cxx::tree::operator<<(node, value);
  xs::detail::write_text(
      node, unprefixed_qname(value.qualified() ? std::string(value.namespace_()) : "", value.name()));
}

}  // namespace

void xs::operator<<(xercesc::DOMElement& element, const qname& value) { write_qname(element, value); }
void xs::operator<<(xercesc::DOMAttr& attribute, const qname& value) { write_qname(attribute, value); }
void xs::operator<<(list_stream& stream, const qname& value) { write_qname(stream, value); }

AnyContent* AnyContent::_clone(xs::flags f, xs::container* c) const { return new AnyContent(*this, f, c); }

xs::dom::unique_ptr<xercesc::DOMDocument> xs::detail::create_document() {
  start_xerces();
  return xsd::cxx::xml::dom::create_document<char>();
}

}  // namespace daekit
