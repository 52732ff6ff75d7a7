// Substitution groups and `xsi:type`. libxsd's own support forgets an element's name, and keeps its tables
// where a host's bindings would share them.
#include <fmt/core.h>

#include <xercesc/dom/DOM.hpp>
#include <xercesc/validators/schema/SchemaSymbols.hpp>

#include "bindings/profile_tables.hpp"
#include "bindings/provenance.hpp"
#include "support/text.hpp"
#include "xml/parser/xerces.hpp"
#include "xml/version.hpp"

namespace daekit {
namespace {

using xs::detail::ChildName, xs::detail::ClassHandle, xs::detail::ProfileClass, xs::detail::ProfileElement;

bool is_in_group(const Bindings& bindings, const ProfileElement* element, const ChildName& head) {
  for (; element; element = bindings.element(element->head_uri, element->head_name)) {
    if (std::string_view(element->name) == head.name && std::string_view(element->uri) == head.uri)
      return true;
  }
  return false;
}

/// Empty if the element lacks it.
std::string xsi_value(const xercesc::DOMElement& element, const XMLCh* name) {
  const xercesc::DOMNamedNodeMap& attributes = *element.getAttributes();
  for (XMLSize_t at = 0; at < attributes.getLength(); ++at) {
    const xercesc::DOMNode& attribute = *attributes.item(at);
    if (is_ascii_equal(attribute.getNamespaceURI(), xsi_namespace) &&
        WideView(attribute.getLocalName()) == name)
      return std::string(trim(to_utf8(attribute.getNodeValue())));
  }
  return {};
}

const ProfileClass* named_by_xsi_type(const Bindings& bindings, const xercesc::DOMElement& element) {
  const std::string name = xsi_value(element, xercesc::SchemaSymbols::fgXSI_TYPE);
  if (name.empty()) return nullptr;
  const std::size_t colon = name.find(':');
  if (colon == std::string::npos)
    return bindings.complex_type(to_utf8(element.lookupNamespaceURI(nullptr)), name);
  return bindings.complex_type(to_utf8(element.lookupNamespaceURI(widen(name.substr(0, colon)).c_str())),
                               std::string_view(name).substr(colon + 1));
}

/// The member of the group that the object is to be written as: that of its name, or else the first that has
/// its class, or else the first that has a base of it.
const ProfileElement* substitute_for(const Bindings& bindings, const ChildName& head,
                                     const xs::type& object) {
  const std::string name = element_name(object);
  const ProfileElement* best = nullptr;
  const auto fit = [&](const ProfileElement& element) {
    if (*element.handle->id == typeid(object)) return std::string_view(element.name) == head.name ? 2 : 1;
    return 0;
  };
  // A simple value keeps the head's class if its own is not derived from that, as an xs:int for an
  // xs:decimal.
  const bool is_simple = !find_profile_class(typeid(object)).entry;
  for (const ProfileElement& element : bindings.tables.elements) {
    if (element.is_abstract || !is_in_group(bindings, &element, head)) continue;
    const bool holds_it = element.handle->is_class_of(object);
    if (element.name == name && (holds_it || is_simple)) return &element;
    if (holds_it && (!best || fit(element) > fit(*best))) best = &element;
  }
  if (const detail::Provenance* known = detail::Hidden::provenance(object); known && !known->name.empty()) {
    throw std::invalid_argument(fmt::format(
        "daekit: no element {} of this class is in the substitution group of <{}>", quote(name), head.name));
  }
  return best;
}

}  // namespace

bool xs::detail::stands_for(const ProfileBindings& bindings, const NodeName& element, const ChildName& head) {
  return is_in_group(bindings.state(), bindings.state().element(element.namespace_(), element.name()), head);
}

void xs::detail::fill_if_nil(const xercesc::DOMElement& element, const char* nil_text) {
  if (is_one_of(xsi_value(element, xercesc::SchemaSymbols::fgATT_NILL), {"true", "1"}))
    const_cast<xercesc::DOMElement&>(element).setTextContent(widen(nil_text).c_str());
}

xs::type* xs::detail::read_derived(const ProfileBindings& bindings, const xercesc::DOMElement& element,
                                   const ClassHandle& declared, bool is_head, flags f, container* c) {
  const ClassHandle* actual = &declared;
  if (is_head) {
    const NodeName name(element);
    const ProfileElement& substitute = *bindings.state().element(name.namespace_(), name.name());
    fill_if_nil(element, substitute.nil_text);
    actual = substitute.handle;
  }
  const ProfileClass* named = named_by_xsi_type(bindings.state(), element);
  if (named && is_same_or_base(*actual->id, *named->handle->id)) actual = named->handle;
  if (*actual->id == *declared.id) return nullptr;
  std::unique_ptr<type> object(actual->read(element, f, c));
  return declared.is_class_of(*object) ? object.release() : nullptr;
}

void write_xsi_type(xercesc::DOMElement& element, const std::type_info& actual,
                    const std::type_info& declared) {
  const ProfileClass* entry = actual == declared ? nullptr : find_profile_class(actual).entry;
  if (!entry || *entry->name == '\0') return;
  element.setAttributeNS(xercesc::SchemaSymbols::fgURI_XSI, u"xsi:type",
                         widen(unprefixed_qname(entry->uri, entry->name)).c_str());
}

const ClassHandle* xs::detail::derived_class_of(const type& object, const std::type_info& declared) {
  if (typeid(object) == declared || !is_same_or_base(declared, typeid(object))) return nullptr;
  return find_profile_class(typeid(object)).entry->handle;
}

void xs::detail::write_object(const ProfileBindings& bindings, xercesc::DOMElement& parent,
                              const ChildName& name, const ClassHandle& declared, const type& object) {
  const ProfileElement* substitute = name.is_head ? substitute_for(bindings.state(), name, object) : nullptr;
  xercesc::DOMElement& element = substitute ? create_element(substitute->name, substitute->uri, parent)
                                            : create_element(name.name, name.uri, parent);
  note_written(element, object);
  const ClassHandle& expected =
      substitute && substitute->handle->is_class_of(object) ? *substitute->handle : declared;
  const ClassHandle* derived = derived_class_of(object, *expected.id);
  if (!derived) return expected.write(element, object);
  derived->write(element, object);
  write_xsi_type(element, typeid(object), *expected.id);
}

}  // namespace daekit
