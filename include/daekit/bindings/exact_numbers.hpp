// libxsd writes 15 digits. These write the shortest text that reads back exactly. They must be declared
// before libxsd's serialisation headers, so the generated xml_schema.hpp includes this first.
#pragma once

#include <string>

namespace xsd::cxx::tree {
template <typename T>
class as_double;
}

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
