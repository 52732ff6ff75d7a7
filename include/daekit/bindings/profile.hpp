// What the classes of a profile have beside their members. Each header from daekit-bindgen includes this one.
#pragma once

#include <concepts>
#include <daekit/bindings/order.hpp>
#include <daekit/bindings/xml_schema.hpp>
#include <ostream>
#include <string>
#include <utility>

namespace daekit {

/// Whether an element of a typed extra was read with `xsi:nil="true"`, or was made nil. Its value is then a
/// stand-in, and the accessor of a required child that it lacks throws std::logic_error. One that was read
/// as nil is written with its content once that has changed.
///
///     auto finish = get_extra<acme::finish>(node, acme::extra_name("finish"))->value();
///     if (!is_nil(finish)) set_nil(finish, true);
[[nodiscard]] DAEKIT_API bool is_nil(const xs::type& element);
DAEKIT_API void set_nil(xs::type& element, bool nil = true);

/// The local name with which an element of a typed extra was read, or that it was given; else empty. It tells
/// apart the members of a substitution group that have one class. `set_extra` throws std::invalid_argument
/// for a given name that is not in the group, or whose class is another.
///
///     auto finish = get_extra<acme::finish>(node, acme::extra_name("finish"))->value();
///     if (element_name(finish) == "finish") set_element_name(finish, "varnish");
[[nodiscard]] DAEKIT_API std::string element_name(const xs::type& element);
DAEKIT_API void set_element_name(xs::type& element, std::string name);

/// A number or a boolean that is an element in its own right, as it may be nil, has a name in a substitution
/// group, or has a place among children of other names. It converts to and from `T`.
///
///     Boxed<double> wait = 1.5;
///     wait = wait * 2;
template <class T, xsd::cxx::tree::schema_type::value kind = xsd::cxx::tree::schema_type::other>
class Boxed : public xs::simple_type {
 public:
  Boxed(T value = {}) : value_(value) {}
  Boxed(const Boxed& other, xs::flags f = 0, xs::container* c = nullptr)
      : xs::simple_type(other, f, c), value_(other.value_) {}
  Boxed(const xercesc::DOMElement& element, xs::flags f = 0, xs::container* c = nullptr)
      : xs::simple_type(element, f, c),
        value_(xs::detail::create<xsd::cxx::tree::traits<T, char, kind>>(element, f, c)) {}
  Boxed& operator=(const Boxed&) = default;
  Boxed& operator=(T value) {
    value_ = value;
    if (is_nil(*this)) set_nil(*this, false);
    return *this;
  }

  Boxed* _clone(xs::flags f = 0, xs::container* c = nullptr) const override { return new Boxed(*this, f, c); }

  operator const T&() const { return value_; }
  operator T&() { return value_; }

  /// A template, so that a comparison with a plain number has only one meaning.
  template <std::same_as<Boxed> Same>
  friend bool operator==(const Same& a, const Same& b) {
    return a.value_ == b.value_;
  }
  friend std::ostream& operator<<(std::ostream& out, const Boxed& boxed) { return out << boxed.value_; }

 private:
  T value_;
};

/// An element of the type `xs:anyType`, whose content is XML text. Attributes that it was read with are kept.
///
///     AnyContent remark("<em>wet</em> paint");
///     remark.content(remark.content() + '!');
class DAEKIT_API AnyContent : public OpenContent {
 public:
  explicit AnyContent(std::string content = {}) : OpenContent(std::move(content)) {}
  AnyContent(const AnyContent& other, xs::flags f = 0, xs::container* c = nullptr)
      : OpenContent(other, f, c) {}
  AnyContent(const xercesc::DOMElement& element, xs::flags f = 0, xs::container* c = nullptr)
      : OpenContent(element, f, c) {}
  AnyContent& operator=(const AnyContent&) = default;

  AnyContent* _clone(xs::flags f = 0, xs::container* c = nullptr) const override;

  friend bool operator==(const AnyContent& a, const AnyContent& b) { return a.content() == b.content(); }
  friend DAEKIT_API void operator<<(xercesc::DOMElement& element, const AnyContent& value);
};

}  // namespace daekit
