// Ids and enumerations whose exceptions say what is wrong. Include a generated header rather than this one.
#pragma once

#include <daekit/bindings/xml_schema.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace daekit::xs {

/// An id, which its tree knows. Whatever would give a tree the same id twice, such as adding a plain copy of
/// an element, throws a `duplicate_id` whose `what()` has the id and a hint. An element that is moved in by a
/// `std::unique_ptr` is not checked until the document is validated or written.
class DAEKIT_API id : public id_base {
 public:
  using id_base::id_base;
  id(const id& other, flags f = 0, container* c = nullptr);
  id(const xercesc::DOMElement& element, flags f = 0, container* c = nullptr);
  id(const xercesc::DOMAttr& attribute, flags f = 0, container* c = nullptr);
  ~id() override;

  /// The id stays as it was if they throw.
  id& operator=(const std::string& text);
  id& operator=(const char* text) { return *this = std::string(text); }
  id& operator=(const id& other) { return *this = std::string(other); }

  id* _clone(flags f = 0, container* c = nullptr) const override;
  void _container(container* c) override;
  using id_base::_container;

 protected:
  id() = default;

 private:
  void clear_if_unregistered();
};

namespace detail {

/// Throws an `unexpected_enumerator` whose `what()` has the value and the `choices`.
[[noreturn]] DAEKIT_API void refuse_enumerator(const std::string& value, std::string_view type_name,
                                               const std::vector<std::string_view>& choices);

/// For the tables of a generated enumeration.
template <class Indexes>
[[noreturn]] void refuse_enumerator(const std::string& value, std::string_view type_name,
                                    const char* const* literals, const Indexes& indexes) {
  std::vector<std::string_view> choices;
  for (const auto index : indexes) choices.emplace_back(literals[index]);
  refuse_enumerator(value, type_name, choices);
}

}  // namespace detail
}  // namespace daekit::xs
