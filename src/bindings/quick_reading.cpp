#include <utf8cpp/utf8.h>

#include <array>
#include <daekit/bindings/xml_schema.hpp>
#include <iterator>
#include <limits>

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

using NameBuffer = std::array<char, 64>;

/// False unless the text, which may be null, is ASCII and fits with its zero.
bool narrow_name(const XMLCh* text, NameBuffer& out) {
  out[0] = '\0';
  if (!text) return true;
  for (char& c : out) {
    if (*text >= 0x80) return false;
    c = static_cast<char>(*text++);
    if (c == '\0') return true;
  }
  return false;
}

xsd::cxx::xml::qualified_name<char> name_of(const xercesc::DOMNode& node) {
  const XMLCh* local = node.getLocalName();
  const XMLCh* uri = node.getNamespaceURI();
  if (!local) local = node.getNodeName();
  NameBuffer narrow_local;
  NameBuffer narrow_uri;
  if (narrow_name(local, narrow_local) && narrow_name(uri, narrow_uri))
    return {narrow_local.data(), narrow_uri.data()};
  return {xsd::cxx::xml::transcode<char>(local), xsd::cxx::xml::transcode<char>(uri)};
}

template <class T>
T nearest_integer(const std::string& text) {
  if (const auto value = parse_number<T>(text)) return *value;
  const std::string_view word = trim(text);
  const std::string_view digits = word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos)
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
