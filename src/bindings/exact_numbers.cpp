#include <array>
#include <charconv>
#include <cmath>
#include <daekit/bindings/profile_values.hpp>
#include <limits>
#include <utility>

#include "bindings/dom_view.hpp"
#include "bindings/hooks.hpp"
#include "support/numbers.hpp"
#include "support/text.hpp"
#include "xml/parser/xerces.hpp"

namespace daekit::xs::detail {

std::string text_in(const xercesc::DOMElement& element) {
  const auto* view = bindings::as_own<const bindings::ElementView>(element);
  return view && !view->element().first_child() ? std::string(view->element().text())
                                                : tree::text_content<char>(element);
}

std::string text_in(const xercesc::DOMAttr& attribute) {
  const auto* view = bindings::as_own<const bindings::AttributeView>(attribute);
  return view ? std::string(view->shown->value) : to_utf8(attribute.getValue());
}

std::vector<std::string> words_in(const std::string& text) {
  const std::vector<std::string_view> words = split_words(text);
  return {words.begin(), words.end()};
}

template <Number T>
T read_number(const std::string& text) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_floating_point_v<T>) {
    if (const auto value = parse_number<T>(text)) return *value;
  } else {
    using Widest = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    if (const auto value = parse_number<Widest>(text); value && std::in_range<T>(*value))
      return static_cast<T>(*value);
    const std::string_view word = trim(text);
    const ReadHooks* hooks = ReadHooks::current();
    if (is_digits(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0)) &&
        !(hooks && hooks->refuses_overflow()))
      return word.starts_with('-') ? Limits::min() : Limits::max();
  }
  throw unexpected_enumerator(quote(text));
}

template double read_number(const std::string&);
template float read_number(const std::string&);
template byte read_number(const std::string&);
template short_ read_number(const std::string&);
template int_ read_number(const std::string&);
template long_ read_number(const std::string&);
template unsigned_byte read_number(const std::string&);
template unsigned_short read_number(const std::string&);
template unsigned_int read_number(const std::string&);
template unsigned_long read_number(const std::string&);

std::string spelling_of(double value) { return format_number(value); }

std::string spelling_of(float value) { return format_number(value); }

std::string decimal_spelling_of(double value) {
  if (!std::isfinite(value)) return format_number(value);
  std::array<char, 400> digits;  // The smallest double has 324 after the point.
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value, std::chars_format::fixed).ptr};
}

void note_written(const xercesc::DOMElement& element, const type& object) {
  if (WriteHooks* hooks = WriteHooks::current()) hooks->note(element, object);
}

}  // namespace daekit::xs::detail
