#include "test/robustness/mutator.hpp"

#include <array>
#include <vector>

namespace test {
namespace {

constexpr auto npos = std::string_view::npos;

constexpr auto odd_numbers = std::to_array<std::string_view>({"",
                                                              "0",
                                                              "1",
                                                              "2",
                                                              "-1",
                                                              "7 7",
                                                              "NaN",
                                                              "INF",
                                                              "-INF",
                                                              "1e308",
                                                              "1e999",
                                                              "1e-320",
                                                              "1,5",
                                                              "-1.#IND",
                                                              "x",
                                                              "4294967296",
                                                              "4000000000000",
                                                              "9223372036854775807",
                                                              "18446744073709551615",
                                                              "99999999999999999999"});

constexpr auto odd_values =
    std::to_array<std::string_view>({"", " ", "#", ".", "./", "/", "a b", "%", "%00", "../x.dae#x",
                                     "x/y(9)(9)", "&lt;&amp;", "\xC3\xA9", "\xE9", "<"});

/// Where each match of `marker` ends.
std::vector<std::size_t> places_after(std::string_view text, std::string_view marker) {
  std::vector<std::size_t> places;
  for (auto at = text.find(marker); at != npos; at = text.find(marker, at + 1))
    places.push_back(at + marker.size());
  return places;
}

}  // namespace

Mutator::Span Mutator::any_element(std::string_view text) {
  std::vector<Span> elements;
  std::vector<std::size_t> open;
  for (const std::size_t name : places_after(text, "<")) {
    const auto close = text.find('>', name);
    if (close == npos || text[name] == '?' || text[name] == '!') continue;
    if (text[name] != '/') open.push_back(name - 1);
    if (open.empty() || (text[name] != '/' && text[close - 1] != '/')) continue;
    if (open.size() > 1) elements.push_back({open.back(), close + 1 - open.back()});
    open.pop_back();
  }
  return elements.empty() ? Span{} : elements[below(elements.size())];
}

Mutator::Span Mutator::any_attribute_value(std::string_view text) {
  const auto places = places_after(text, "=\"");
  if (places.empty()) return {};
  const std::size_t start = places[below(places.size())];
  return {start, std::min(text.find('"', start), text.size()) - start};
}

Mutator::Span Mutator::any_number(std::string_view text) {
  std::vector<Span> numbers;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (std::string_view(" >\"").find(text[at - 1]) == npos) continue;
    const auto end = std::min(text.find_first_not_of("0123456789.-", at), text.size());
    if (end > at) numbers.push_back({at, end - at});
  }
  return numbers.empty() ? Span{} : numbers[below(numbers.size())];
}

void Mutator::change_element(std::string& text, std::string_view donor) {
  const Span element = any_element(text);
  const auto copy_of = [&](std::string_view from) {
    const Span other = any_element(from);
    return std::string(from.substr(other.start, other.size));
  };
  switch (below(5)) {
    case 0:
      text.insert(element.start, text.substr(element.start, element.size));
      break;
    case 1:
      text.insert(element.start, copy_of(text));
      break;
    case 2:
      text.insert(element.start, copy_of(donor));
      break;
    default:
      text.erase(element.start, element.size);
  }
}

void Mutator::change_attribute(std::string& text) {
  const Span value = any_attribute_value(text);
  const Span other = any_attribute_value(text);
  const auto name = text.rfind(' ', value.start - 1);
  switch (below(4)) {
    case 0:
      if (value.start != 0 && name != npos) text.erase(name, value.start + value.size + 1 - name);
      break;
    case 1:
      text.replace(value.start, value.size, any_of(odd_values));
      break;
    default: {
      // A reference stays one, and leads elsewhere.
      auto replacement = text.substr(other.start, other.size);
      if (text[value.start] == '#' && !replacement.starts_with('#')) replacement.insert(0, 1, '#');
      text.replace(value.start, value.size, replacement);
    }
  }
}

std::string Mutator::mutate(std::string text, std::string_view donor) {
  for (std::size_t changes = 1 + below(3); changes > 0 && !text.empty(); --changes) {
    const std::size_t kind = below(10);
    if (kind < 3) {
      change_element(text, donor);
    } else if (kind < 6) {
      change_attribute(text);
    } else if (kind < 9) {
      const Span number = any_number(text);
      text.replace(number.start, number.size, any_of(odd_numbers));
    } else {
      const std::size_t at = below(text.size());
      text[at] = static_cast<char>(below(256));
    }
  }
  return text;
}

}  // namespace test
