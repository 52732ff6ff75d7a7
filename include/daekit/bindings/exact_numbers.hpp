// What the generated code calls to read and write values. Numbers are read strictly, and written as the
// shortest text that reads back exactly, in any locale. Include a generated header rather than this one.
#pragma once

#include <concepts>
#include <daekit/bindings/xml_schema.hpp>
#include <sstream>
#include <string>
#include <vector>
#include <xsd/cxx/tree/list.hxx>

namespace daekit::xs::detail {

namespace tree = xsd::cxx::tree;

template <class T>
concept Number = std::is_arithmetic_v<T> && !std::same_as<T, bool>;

DAEKIT_API std::string text_in(const xercesc::DOMElement& element);
DAEKIT_API std::string text_in(const xercesc::DOMAttr& attribute);
inline const std::string& text_in(const std::string& text) { return text; }
DAEKIT_API std::vector<std::string> words_in(const std::string& text);

/// Throws `unexpected_enumerator` for what is no number. An integer past the range becomes the nearest value.
template <Number T>
DAEKIT_API T read_number(const std::string& text);

template <class Traits, class Node>
auto create(const Node& node, flags f, container* c) {
  if constexpr (Number<typename Traits::type>) {
    return read_number<typename Traits::type>(text_in(node));
  } else {
    return Traits::create(node, f, c);
  }
}

template <class List, class Node>
List read_list(const Node& node) {
  List list;
  for (const std::string& word : words_in(text_in(node)))
    list.push_back(read_number<typename List::value_type>(word));
  return list;
}

DAEKIT_API std::string spelling_of(double value);
DAEKIT_API std::string spelling_of(float value);
inline std::string spelling_of(bool value) { return value ? "true" : "false"; }
std::string spelling_of(std::integral auto value) { return std::to_string(value); }

/// Tells the writer which object an element stands for.
DAEKIT_API void note_written(const xercesc::DOMElement& element, const type& object);

/// `node << text`, without transcoding where the node is daekit's own.
DAEKIT_API void write_text(xercesc::DOMElement& element, const std::string& text);
DAEKIT_API void write_text(xercesc::DOMAttr& attribute, const std::string& text);
inline void write_text(list_stream& stream, const std::string& text) { stream.os_ << text; }

template <class T, class... Types>
concept OneOf = (std::same_as<T, Types> || ...);

/// `node << value`, where `node` is an element, an attribute or a `list_stream`.
template <class Node, class T>
void write(Node& node, const T& value) {
  if constexpr (std::is_arithmetic_v<T>) {
    write_text(node, spelling_of(value));
  } else {
    if constexpr (std::same_as<Node, xercesc::DOMElement> && std::derived_from<T, simple_type>)
      note_written(node, value);
    if constexpr (OneOf<T, string, normalized_string, token, name, nmtoken, ncname, id, idref, uri>) {
      write_text(node, value);
    } else {
      node << value;
    }
  }
}

template <class Node, class T>
void write(Node& node, const tree::as_double<T>& value) {
  write(node, static_cast<double>(value.x));
}

template <class Node, class T, tree::schema_type::value kind>
requires(kind != tree::schema_type::decimal) void write(
    Node& node, const tree::fundamental_base<T, char, simple_type, kind>& value) {
  write(node, static_cast<const T&>(value));
}

inline xercesc::DOMElement& element_at(xercesc::DOMElement& element) { return element; }
inline xercesc::DOMElement& element_at(xercesc::DOMAttr& attribute) { return *attribute.getOwnerElement(); }
inline xercesc::DOMElement& element_at(list_stream& stream) { return stream.parent_; }

template <class Node, class T, tree::schema_type::value kind, bool is_fundamental>
requires(kind !=
         tree::schema_type::decimal) void write(Node& node,
                                                const tree::list<T, char, kind, is_fundamental>& items) {
  std::ostringstream text;
  text.exceptions(std::ios::badbit);  // Or a lack of memory would cut the list short in silence.
  list_stream stream(text, element_at(node));
  for (const char* gap = ""; const auto& item : items) {
    text << std::exchange(gap, " ");
    write(stream, item);
  }
  write_text(node, std::move(text).str());
}

template <class Node>
void write(Node& node, const idrefs& items) {
  write(node, static_cast<const tree::list<idref, char>&>(items));
}

}  // namespace daekit::xs::detail

// Specialisations for daekit's own base class, which no other user of libxsd can meet.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define DAEKIT_READ_EXACTLY(T, kind, Node)                                                                   \
  template <>                                                                                                \
  inline xsd::cxx::tree::fundamental_base<                                                                   \
      T, char, daekit::xs::simple_type,                                                                      \
      xsd::cxx::tree::schema_type::kind>::fundamental_base(const xercesc::Node& node, flags f, container* c) \
      : daekit::xs::simple_type(node, f, c),                                                                 \
        facet_table_(nullptr),                                                                               \
        x_(daekit::xs::detail::read_number<T>(daekit::xs::detail::text_in(node))) {}
#define DAEKIT_READ_TEXT(Class, Node, trim)                                                              \
  template <>                                                                                            \
  inline xsd::cxx::tree::Class<char, daekit::xs::simple_type>::Class(const xercesc::Node& node, flags f, \
                                                                     container* c)                       \
      : daekit::xs::simple_type(node, f, c), base_type(trim(daekit::xs::detail::text_in(node))) {}
// NOLINTEND(bugprone-macro-parentheses)
DAEKIT_READ_TEXT(string, DOMElement, )
DAEKIT_READ_TEXT(string, DOMAttr, )
DAEKIT_READ_TEXT(uri, DOMElement, trim)
DAEKIT_READ_TEXT(uri, DOMAttr, trim)
#undef DAEKIT_READ_TEXT
DAEKIT_READ_EXACTLY(double, double_, DOMElement)
DAEKIT_READ_EXACTLY(double, double_, DOMAttr)
DAEKIT_READ_EXACTLY(long long, other, DOMElement)
DAEKIT_READ_EXACTLY(long long, other, DOMAttr)
DAEKIT_READ_EXACTLY(unsigned long long, other, DOMElement)
DAEKIT_READ_EXACTLY(unsigned long long, other, DOMAttr)
#undef DAEKIT_READ_EXACTLY
