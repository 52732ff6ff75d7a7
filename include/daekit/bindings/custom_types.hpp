// The hand-written types that the generated bindings are built on. Include a generated header, such as
// <daekit/bindings/collada.hpp>, rather than this one.
#pragma once

#include <cstdint>
#include <daekit/bindings/xml_schema.hpp>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace daekit {

/// Where an element's start tag is: both from 1, or both 0 for an element that was made in code.
struct SourcePosition {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

namespace detail {
struct Hidden;
struct OrderMarks;
struct Provenance;
struct TechniqueNotes;
}  // namespace detail

namespace xs {

/// The base of every generated class.
class DAEKIT_API type : public type_base {
 public:
  type() = default;
  type(const type& other, flags f = 0, container* c = nullptr);
  type(const xercesc::DOMElement& element, flags f = 0, container* c = nullptr);
  type(const xercesc::DOMAttr& attribute, flags f = 0, container* c = nullptr) : type_base(attribute, f, c) {}
  type(const std::string& text, const xercesc::DOMElement* element, flags f = 0, container* c = nullptr)
      : type_base(text, element, f, c) {}
  type& operator=(const type& other);

  type* _clone(flags f = 0, container* c = nullptr) const override;

  [[nodiscard]] SourcePosition source_position() const { return source_position_; }

 private:
  friend struct daekit::detail::Hidden;
  friend struct daekit::detail::OrderMarks;

  /// By which index a parent's `content_order` knows this child, and how many of its name that lists.
  struct Mark {
    std::uint32_t record = 0;
    std::uint32_t index = 0;
    std::uint32_t count = 0;
  };

  SourcePosition source_position_;
  std::uint32_t record_ = 0;  ///< Tells the marks of its own children from those of others.
  Mark mark_;
  std::shared_ptr<const daekit::detail::Provenance> provenance_;  ///< Null outside typed extras.
};

DAEKIT_API void operator<<(xercesc::DOMElement& element, const type& value);

DAEKIT_API void operator<<(xercesc::DOMElement& element, const date_time& value);
DAEKIT_API void operator<<(xercesc::DOMAttr& attribute, const date_time& value);

}  // namespace xs

/// A list of `double`, `std::int64_t` or `std::uint64_t` in contiguous storage.
template <class T>
class DAEKIT_API NumberList : public xs::simple_type, public std::vector<T> {
 public:
  NumberList() = default;
  NumberList(std::vector<T> values) : std::vector<T>(std::move(values)) {}
  NumberList(std::initializer_list<T> values) : std::vector<T>(values) {}
  NumberList(std::size_t count, const T& value) : std::vector<T>(count, value) {}
  template <std::input_iterator Iterator>
  NumberList(const Iterator& begin, const Iterator& end) : std::vector<T>(begin, end) {}

  NumberList(const NumberList& other, xs::flags f = 0, xs::container* c = nullptr)
      : xs::simple_type(other, f, c), std::vector<T>(other) {}
  NumberList(const xercesc::DOMElement& element, xs::flags f = 0, xs::container* c = nullptr);
  NumberList(const xercesc::DOMAttr& attribute, xs::flags f = 0, xs::container* c = nullptr);
  NumberList(const std::string& text, const xercesc::DOMElement* element, xs::flags f = 0,
             xs::container* c = nullptr);
  NumberList& operator=(const NumberList&) = default;

  NumberList* _clone(xs::flags f = 0, xs::container* c = nullptr) const override;

  friend bool operator==(const NumberList& a, const NumberList& b) {
    return static_cast<const std::vector<T>&>(a) == static_cast<const std::vector<T>&>(b);
  }
};

template <class T>
DAEKIT_API void operator<<(xercesc::DOMElement& element, const NumberList<T>& list);
template <class T>
DAEKIT_API void operator<<(xercesc::DOMAttr& attribute, const NumberList<T>& list);
template <class T>
DAEKIT_API void operator<<(xs::list_stream& stream, const NumberList<T>& list);

extern template class NumberList<double>;
extern template class NumberList<std::int64_t>;
extern template class NumberList<std::uint64_t>;

/// An element whose content the COLLADA schema leaves open, held as UTF-8 XML text.
class DAEKIT_API OpenContent : public xs::type {
 public:
  /// The text between the element's tags. It declares every prefix that it uses; its default namespace
  /// is COLLADA 1.5's in a technique, and MathML's in a formula.
  [[nodiscard]] const std::string& content() const { return content_text_; }
  void content(std::string xml) { content_text_ = std::move(xml); }

 protected:
  explicit OpenContent(std::string xml) : content_text_(std::move(xml)) {}
  OpenContent(const OpenContent& other, xs::flags f, xs::container* c)
      : xs::type(other, f, c), content_text_(other.content_text_) {}
  OpenContent(const xercesc::DOMElement& element, xs::flags f, xs::container* c);
  OpenContent& operator=(const OpenContent&) = default;

 private:
  std::string content_text_;
};

/// A `<technique profile="…">`. <daekit/document/extras.hpp> reads and writes typed elements in it.
class DAEKIT_API Technique : public OpenContent {
 public:
  explicit Technique(std::string profile, std::string content = {})
      : OpenContent(std::move(content)), profile_(std::move(profile)) {}
  Technique(const Technique& other, xs::flags f = 0, xs::container* c = nullptr)
      : OpenContent(other, f, c), profile_(other.profile_), notes_(other.notes_) {}
  Technique(const xercesc::DOMElement& element, xs::flags f = 0, xs::container* c = nullptr);
  Technique& operator=(const Technique&) = default;

  Technique* _clone(xs::flags f = 0, xs::container* c = nullptr) const override;

  [[nodiscard]] const std::string& profile() const { return profile_; }
  void profile(std::string name) { profile_ = std::move(name); }

 private:
  friend struct detail::Hidden;

  std::string profile_;
  std::shared_ptr<const detail::TechniqueNotes> notes_;
};

/// The MathML `<math>` of a formula.
class DAEKIT_API Math : public OpenContent {
 public:
  /// Names and values of the attributes that are in no namespace.
  using Attributes = std::vector<std::pair<std::string, std::string>>;

  explicit Math(std::string content = {}) : OpenContent(std::move(content)) {}
  Math(const Math& other, xs::flags f = 0, xs::container* c = nullptr)
      : OpenContent(other, f, c), attributes_(other.attributes_) {}
  Math(const xercesc::DOMElement& element, xs::flags f = 0, xs::container* c = nullptr);
  Math& operator=(const Math&) = default;

  Math* _clone(xs::flags f = 0, xs::container* c = nullptr) const override;

  [[nodiscard]] const Attributes& attributes() const { return attributes_; }
  Attributes& attributes() { return attributes_; }

 private:
  Attributes attributes_;
};

DAEKIT_API void operator<<(xercesc::DOMElement& element, const Technique& technique);
DAEKIT_API void operator<<(xercesc::DOMElement& element, const Math& math);

}  // namespace daekit

/// \cond
/// libxsd reads the seconds in the process's locale. Only daekit's own `date_time` is specialised.
template <>
DAEKIT_API void xsd::cxx::tree::date_time<char, daekit::xs::simple_type>::parse(const std::string& text);
/// \endcond
