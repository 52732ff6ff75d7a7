// The values that a profile may have and COLLADA has not, read and written exactly and in any locale. Include
// a generated header rather than this one.
#pragma once

#include <daekit/bindings/profile.hpp>
#include <string>

/// \cond
namespace daekit::xs {

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define DAEKIT_WRITE_EXACTLY(T)                                             \
  DAEKIT_API void operator<<(xercesc::DOMElement& element, const T& value); \
  DAEKIT_API void operator<<(xercesc::DOMAttr& attribute, const T& value);  \
  DAEKIT_API void operator<<(list_stream& stream, const T& value);
// NOLINTEND(bugprone-macro-parentheses)
DAEKIT_WRITE_EXACTLY(date)
DAEKIT_WRITE_EXACTLY(duration)
DAEKIT_WRITE_EXACTLY(gyear)
DAEKIT_WRITE_EXACTLY(gyear_month)
DAEKIT_WRITE_EXACTLY(qname)
DAEKIT_WRITE_EXACTLY(time)
#undef DAEKIT_WRITE_EXACTLY
DAEKIT_API void operator<<(list_stream& stream, const date_time& value);

namespace detail {

/// The shortest text without an exponent that reads back exactly.
DAEKIT_API std::string decimal_spelling_of(double value);

/// A type with `fractionDigits` or `totalDigits` is rounded to them.
template <class Node>
void write(Node& node, const tree::as_decimal<double>& value) {
  if (value.facets) {
    node << value;
  } else {
    write_text(node, decimal_spelling_of(value.x));
  }
}

template <class Node>
void write(Node& node,
           const tree::fundamental_base<double, char, simple_type, tree::schema_type::decimal>& value) {
  write(node, tree::as_decimal<double>(value, value._facet_table()));
}

template <class Node>
void write(Node& node, const tree::list<double, char, tree::schema_type::decimal>& items) {
  std::string text;
  for (const double item : items) text.append(text.empty() ? "" : " ").append(decimal_spelling_of(item));
  write_text(node, text);
}

template <class T, tree::schema_type::value kind>
void write(xercesc::DOMElement& element, const Boxed<T, kind>& boxed) {
  note_written(element, boxed);
  if constexpr (kind == tree::schema_type::decimal) {
    write_text(element, decimal_spelling_of(boxed));
  } else {
    write_text(element, spelling_of(static_cast<const T&>(boxed)));
  }
}

}  // namespace detail
}  // namespace daekit::xs

/// libxsd reads the seconds in the process's locale. Only daekit's own classes are specialised.
template <>
DAEKIT_API void xsd::cxx::tree::time<char, daekit::xs::simple_type>::parse(const std::string& text);
template <>
DAEKIT_API void xsd::cxx::tree::duration<char, daekit::xs::simple_type>::parse(const std::string& text);
/// \endcond
