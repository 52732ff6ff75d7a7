#include <daekit/bindings/profile.hpp>
#include <stdexcept>
#include <xsd/cxx/xml/dom/serialization-source.hxx>

#include "bindings/hooks.hpp"
#include "bindings/provenance.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "xml/parser/xerces.hpp"
#include "xml/prefixes.hpp"
#include "xml/version.hpp"

namespace daekit {
namespace {

template <class Hooks>
Hooks& required_hooks() {
  if (Hooks* hooks = Hooks::current()) return *hooks;
  throw std::logic_error("open content can be read and written only through daekit's functions");
}

template <class T>
std::vector<T> list_from(const std::string& text) {
  std::vector<T> values;
  if (!parse_numbers(text, values)) throw xs::unexpected_enumerator(quote(text));
  return values;
}

template <class T>
void read_list(const xercesc::DOMElement& element, std::vector<T>& values) {
  ReadHooks* hooks = ReadHooks::current();
  const xml::Numbers* parsed = hooks ? hooks->numbers_of(element) : nullptr;
  if (!parsed) {
    values = list_from<T>(xs::detail::text_in(element));
  } else if (const auto* of_this_type = std::get_if<std::vector<T>>(parsed)) {
    if (!hooks->move_later(element, &values)) values = *of_this_type;
  } else {
    std::string text;
    std::visit([&](const auto& others) { append_numbers(text, std::span(others)); }, *parsed);
    values = list_from<T>(text);
  }
}

template <class T>
std::string text_of(const NumberList<T>& list) {
  std::string text;
  append_numbers(text, std::span<const T>(list.data(), list.size()));
  return text;
}

std::string read_open_content(const xercesc::DOMElement& dom) {
  const xml::Element& element = required_hooks<ReadHooks>().original_of(dom);
  return xml::self_contained_content(element, element.is("math") ? mathml_namespace : collada_1_5_namespace);
}

void write_open_content(xercesc::DOMElement& element, const OpenContent& value) {
  element << static_cast<const xs::type&>(value);
  if (!value.content().empty()) required_hooks<WriteHooks>().open_content(element, value.content());
}

}  // namespace

xs::type::type(const xercesc::DOMElement& element, flags f, container* c)
    : type_base(element, f & ~flags(flags::extract_content), c) {
  if (ReadHooks* hooks = ReadHooks::current()) source_position_ = hooks->begin(element, *this);
}

// The mark goes along only when the whole parent is copied, and stays when a value is assigned.
xs::type::type(const type& other, flags f, container* c)
    : type_base(other, f, c),
      source_position_(other.source_position_),
      record_(other.record_),
      mark_(c && c != other._container() ? other.mark_ : Mark{}),
      provenance_(other.provenance_) {}

xs::type& xs::type::operator=(const type& other) {
  if (this == &other) return *this;
  type_base::operator=(other);
  source_position_ = other.source_position_;
  record_ = other.record_;
  provenance_ = other.provenance_;
  return *this;
}

xs::type* xs::type::_clone(flags f, container* c) const { return new type(*this, f, c); }

void xs::operator<<(xercesc::DOMElement& element, const type& value) { detail::note_written(element, value); }

template <class T>
NumberList<T>::NumberList(const xercesc::DOMElement& element, xs::flags f, xs::container* c)
    : xs::simple_type(element, f, c) {
  read_list<T>(element, *this);
}

template <class T>
NumberList<T>::NumberList(const xercesc::DOMAttr& attribute, xs::flags f, xs::container* c)
    : xs::simple_type(attribute, f, c), std::vector<T>(list_from<T>(xs::detail::text_in(attribute))) {}

template <class T>
NumberList<T>::NumberList(const std::string& text, const xercesc::DOMElement* element, xs::flags f,
                          xs::container* c)
    : xs::simple_type(text, element, f, c), std::vector<T>(list_from<T>(text)) {}

template <class T>
NumberList<T>* NumberList<T>::_clone(xs::flags f, xs::container* c) const {
  return new NumberList(*this, f, c);
}

template <class T>
void operator<<(xercesc::DOMElement& element, const NumberList<T>& list) {
  WriteHooks* hooks = WriteHooks::current();
  if (!hooks) return element << text_of(list);

  hooks->numbers(element, std::span<const T>(list.data(), list.size()));
}

template <class T>
void operator<<(xercesc::DOMAttr& attribute, const NumberList<T>& list) {
  attribute << text_of(list);
}

template <class T>
void operator<<(xs::list_stream& stream, const NumberList<T>& list) {
  stream.os_ << text_of(list);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define DAEKIT_NUMBER_LIST(T)                                           \
  template class NumberList<T>;                                         \
  template void operator<<(xercesc::DOMElement&, const NumberList<T>&); \
  template void operator<<(xercesc::DOMAttr&, const NumberList<T>&);    \
  template void operator<<(xs::list_stream&, const NumberList<T>&);
// NOLINTEND(bugprone-macro-parentheses)
DAEKIT_NUMBER_LIST(double)
DAEKIT_NUMBER_LIST(std::int64_t)
DAEKIT_NUMBER_LIST(std::uint64_t)

OpenContent::OpenContent(const xercesc::DOMElement& element, xs::flags f, xs::container* c)
    : xs::type(element, f, c), content_text_(read_open_content(element)) {}

Technique::Technique(const xercesc::DOMElement& element, xs::flags f, xs::container* c)
    : OpenContent(element, f, c) {
  ReadHooks& hooks = required_hooks<ReadHooks>();
  const xml::Element& original = hooks.original_of(element);
  profile_ = original.attribute("profile");
  detail::Hidden::set_notes(*this, {hooks.file_of(original), positions_below(original)});
}

Technique* Technique::_clone(xs::flags f, xs::container* c) const { return new Technique(*this, f, c); }

Math::Math(const xercesc::DOMElement& element, xs::flags f, xs::container* c) : OpenContent(element, f, c) {
  const xercesc::DOMNamedNodeMap& given = *element.getAttributes();
  for (XMLSize_t at = 0; at < given.getLength(); ++at) {
    const xercesc::DOMNode& attribute = *given.item(at);
    if (attribute.getNamespaceURI()) continue;
    attributes_.emplace_back(to_utf8(attribute.getNodeName()), to_utf8(attribute.getNodeValue()));
  }
}

Math* Math::_clone(xs::flags f, xs::container* c) const { return new Math(*this, f, c); }

void operator<<(xercesc::DOMElement& element, const Technique& technique) {
  write_open_content(element, technique);
  xs::detail::write_text(xs::detail::create_attribute("profile", element), technique.profile());
}

void operator<<(xercesc::DOMElement& element, const AnyContent& value) { write_open_content(element, value); }

void operator<<(xercesc::DOMElement& element, const Math& math) {
  write_open_content(element, math);
  for (const auto& [name, value] : math.attributes())
    xs::detail::write_text(xs::detail::create_attribute(name.c_str(), element), value);
}

}  // namespace daekit
