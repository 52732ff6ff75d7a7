#include <utf8cpp/utf8.h>

#include <daekit/bindings/xml_schema.hpp>
#include <iterator>
#include <limits>
#include <xsd/cxx/xml/dom/serialization-source.hxx>

#include "bindings/hooks.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// Copies `length` units. False unless all are ASCII.
bool narrow_ascii(const XMLCh* __restrict text, std::size_t length, char* __restrict out) {
  constexpr std::size_t block = 8;  // A loop of constant length is vectorised.
  XMLCh all_bits = 0;
  const auto copy = [&](std::size_t at) {
    all_bits |= text[at];
    out[at] = static_cast<char>(text[at]);
  };
  std::size_t at = 0;
  for (; at + block <= length; at += block) {
    for (std::size_t lane = 0; lane < block; ++lane) copy(at + lane);
  }
  for (; at < length; ++at) copy(at);
  return all_bits < 0x80;
}

xsd::cxx::xml::qualified_name<char> name_of(const xercesc::DOMNode& node) {
  ReadHooks* hooks = ReadHooks::current();
  if (const auto name = hooks ? hooks->name_of(node) : std::nullopt) return {name->local, name->uri};
  using xsd::cxx::xml::transcode;
  const XMLCh* local = node.getLocalName();
  return {transcode<char>(local ? local : node.getNodeName()), transcode<char>(node.getNamespaceURI())};
}

template <class T>
T nearest_integer(const std::string& text) {
  if (const auto value = parse_number<T>(text)) return *value;
  const std::string_view word = trim(text);
  if (!is_digits(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0)))
    throw xs::unexpected_enumerator(quote(text));
  return word.starts_with('-') ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
}

}  // namespace
}  // namespace daekit

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
namespace xsd::cxx::xml {

template <>
std::string char_utf8_transcoder<char>::to(const XMLCh* text, std::size_t length) {
  std::string narrow(length, '\0');
  if (daekit::narrow_ascii(text, length, narrow.data())) return narrow;
  narrow.clear();
  try {
    utf8::utf16to8(text, text + length, std::back_inserter(narrow));
  } catch (const utf8::exception&) {
    throw invalid_utf16_string();
  }
  return narrow;
}

template <>
qualified_name<char> dom::name<char>(const xercesc::DOMAttr& attribute) {
  return daekit::name_of(attribute);
}

template <>
qualified_name<char> dom::name<char>(const xercesc::DOMElement& element) {
  return daekit::name_of(element);
}

template <>
xercesc::DOMElement& dom::create_element<char>(const char* name, const char* uri,
                                               xercesc::DOMElement& parent) {
  if (*uri == '\0') return create_element(name, parent);
  const bool as_parent = transcode<char>(parent.getNamespaceURI()) == uri;
  const std::string own_prefix = as_parent ? transcode<char>(parent.getPrefix()) : prefix<char>(uri, parent);
  const string full_name(own_prefix.empty() ? name : own_prefix + ':' + name);
  xercesc::DOMDocument& document = *parent.getOwnerDocument();
  xercesc::DOMElement* element = as_parent
                                     ? document.createElementNS(parent.getNamespaceURI(), full_name.c_str())
                                     : document.createElementNS(string(uri).c_str(), full_name.c_str());
  parent.appendChild(element);
  return *element;
}

}  // namespace xsd::cxx::xml

namespace xsd::cxx::tree {

template <>
double traits<double, char, schema_type::double_>::create(const std::string& text, const xercesc::DOMElement*,
                                                          flags, container*) {
  if (const auto value = daekit::parse_number<double>(text)) return *value;
  throw unexpected_enumerator<char>(daekit::quote(text));
}

template <>
long long traits<long long, char>::create(const std::string& text, const xercesc::DOMElement*, flags,
                                          container*) {
  return daekit::nearest_integer<std::int64_t>(text);
}

template <>
unsigned long long traits<unsigned long long, char>::create(const std::string& text,
                                                            const xercesc::DOMElement*, flags, container*) {
  return daekit::nearest_integer<std::uint64_t>(text);
}

}  // namespace xsd::cxx::tree
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
