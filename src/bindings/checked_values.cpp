#include <fmt/format.h>
#include <fmt/ranges.h>

#include <daekit/bindings/xml_schema.hpp>
#include <stdexcept>

#include "bindings/members.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

/// One of libxsd's exceptions, whose own `what()` is the same for every value.
template <class Exception>
class Explained : public Exception {
 public:
  Explained(const std::string& value, const std::string& message) : Exception(value), message_(message) {}
  [[nodiscard]] const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;  ///< Unlike a string, it is copied without throwing.
};

[[noreturn]] void refuse_taken_id(const std::string& id) {
  throw Explained<xs::duplicate_id>(
      id, fmt::format("daekit: the id {} is taken. clone_element and import_element copy an element under "
                      "fresh ids, and rename_id changes an id with its references",
                      quote(id)));
}

}  // namespace

xs::id::id(const id& other, flags f, container* c) try : id_base(other, f, c) {
} catch (const duplicate_id& taken) {
  refuse_taken_id(taken.id());
}

xs::id::id(const xercesc::DOMElement& element, flags f, container* c) try : id_base(element, f, c) {
} catch (const duplicate_id& taken) {
  refuse_taken_id(taken.id());
}

xs::id::id(const xercesc::DOMAttr& attribute, flags f, container* c) try : id_base(attribute, f, c) {
} catch (const duplicate_id& taken) {
  refuse_taken_id(taken.id());
}

xs::id::~id() { clear_if_unregistered(); }

xs::id& xs::id::operator=(const std::string& text) {
  if (text == *this) return *this;
  if (_root() && element_with_id(*_root(), text)) refuse_taken_id(text);
  clear_if_unregistered();
  id_base::operator=(text);
  return *this;
}

xs::id* xs::id::_clone(flags f, container* c) const { return new id(*this, f, c); }

void xs::id::_container(container* c) {
  const container* root = c && c->_root() ? c->_root() : c;
  if (root && element_with_id(*root, *this)) refuse_taken_id(*this);
  id_base::_container(c);
}

// When libxsd joins two trees, it drops an id that both have from its table. To unregister that id later
// would take the other element's entry, and end the program when that element goes.
void xs::id::clear_if_unregistered() {
  const container* root = _root();
  if (root && root->_lookup_id(xsd::cxx::tree::identity_impl<char, ncname>(*this)) != _container()) clear();
}

void xs::detail::refuse_enumerator(const std::string& value, std::string_view type_name,
                                   const std::vector<std::string_view>& choices) {
  throw Explained<unexpected_enumerator>(
      value, fmt::format("daekit: {} is no value of {}. Choose from {}", quote(value), type_name,
                         fmt::join(choices, ", ")));
}

}  // namespace daekit
