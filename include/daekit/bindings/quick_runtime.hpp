// libxsd converts text a character at a time, reads numbers through streams, and searches all ancestors for
// each new element's prefix. These do the same sooner, and in any locale. They must precede all uses, so the
// generated xml_schema.hpp includes this first.
#pragma once

#include <string>
// Each of these needs the one before it.
// clang-format off
#include <xsd/cxx/xml/char-utf8.hxx>

template <>
std::string xsd::cxx::xml::char_utf8_transcoder<char>::to(const XMLCh* text, std::size_t length);

#include <xsd/cxx/xml/dom/elements.hxx>
#include <xsd/cxx/tree/types.hxx>
#include <xsd/cxx/tree/parsing.hxx>
#include <xsd/cxx/tree/parsing/double.hxx>
#include <xsd/cxx/tree/parsing/long.hxx>
#include <xsd/cxx/tree/parsing/unsigned-long.hxx>
// clang-format on

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
namespace xsd::cxx::xml::dom {

template <>
qualified_name<char> name<char>(const xercesc::DOMAttr& attribute);
template <>
qualified_name<char> name<char>(const xercesc::DOMElement& element);

template <typename C>
xercesc::DOMElement& create_element(const C* name, const C* uri, xercesc::DOMElement& parent);
template <>
xercesc::DOMElement& create_element<char>(const char* name, const char* uri, xercesc::DOMElement& parent);

}  // namespace xsd::cxx::xml::dom

namespace xsd::cxx::tree {

template <>
double traits<double, char, schema_type::double_>::create(const std::string& text, const xercesc::DOMElement*,
                                                          flags, container*);
/// An `xs:integer` past the range of these two becomes the nearest value.
template <>
long long traits<long long, char>::create(const std::string& text, const xercesc::DOMElement*, flags,
                                          container*);
template <>
unsigned long long traits<unsigned long long, char>::create(const std::string& text,
                                                            const xercesc::DOMElement*, flags, container*);

}  // namespace xsd::cxx::tree
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
