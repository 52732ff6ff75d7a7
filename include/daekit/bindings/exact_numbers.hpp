// libxsd writes 15 digits of a double, and integers in the process's locale. These write the shortest text
// that reads back exactly. They must precede libxsd's own, so the generated xml_schema.hpp includes this
// early.
#pragma once

#include <concepts>
#include <string>
// Each of these needs the one before it.
// clang-format off
#include <xsd/cxx/xml/char-utf8.hxx>
#include <xsd/cxx/tree/types.hxx>
#include <xsd/cxx/tree/serialization.hxx>
// clang-format on

namespace xsd::cxx::tree::bits {

template <typename C>
std::basic_string<C> insert(const as_double<double>& d);
template <typename C>
std::basic_string<C> insert(float f);

template <>
std::string insert<char>(const as_double<double>& d);
template <>
std::string insert<char>(float f);

}  // namespace xsd::cxx::tree::bits

// libxsd's writers for integers are no templates, so the only way to replace them is to keep them out.
#define XSD_CXX_TREE_SERIALIZATION_SHORT_HXX
#define XSD_CXX_TREE_SERIALIZATION_UNSIGNED_SHORT_HXX
#define XSD_CXX_TREE_SERIALIZATION_INT_HXX
#define XSD_CXX_TREE_SERIALIZATION_UNSIGNED_INT_HXX
#define XSD_CXX_TREE_SERIALIZATION_LONG_HXX
#define XSD_CXX_TREE_SERIALIZATION_UNSIGNED_LONG_HXX

namespace daekit::detail {
template <class T>
concept WiderThanByte = std::integral<T> && sizeof(T) > 1;
}

namespace XERCES_CPP_NAMESPACE {

template <daekit::detail::WiderThanByte Integer>
void operator<<(DOMElement& element, Integer value) {
  element << std::to_string(value);
}

template <daekit::detail::WiderThanByte Integer>
void operator<<(DOMAttr& attribute, Integer value) {
  attribute << std::to_string(value);
}

}  // namespace XERCES_CPP_NAMESPACE

namespace xsd::cxx::tree {

template <daekit::detail::WiderThanByte Integer>
void operator<<(list_stream<char>& stream, Integer value) {
  stream.os_ << std::to_string(value);
}

}  // namespace xsd::cxx::tree
