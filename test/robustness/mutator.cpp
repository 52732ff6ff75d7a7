#include "test/robustness/mutator.hpp"

#include <algorithm>
#include <array>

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

std::string_view name_at(std::string_view text, std::size_t tag) {
  return text.substr(tag + 1, text.find_first_of(" \t\r\n/>", tag) - tag - 1);
}

}  // namespace

std::vector<Mutator::Element> Mutator::elements_in(std::string_view text) {
  std::vector<Element> elements;
  std::vector<std::size_t> open;
  for (const std::size_t name : places_after(text, "<")) {
    const auto close = text.find('>', name);
    if (close == npos || text[name] == '?' || text[name] == '!') continue;
    if (text[name] != '/') open.push_back(name - 1);
    if (open.empty() || (text[name] != '/' && text[close - 1] != '/')) continue;
    const std::size_t start = open.back();
    open.pop_back();
    elements.push_back(
        {{start, close + 1 - start}, name_at(text, start), open.empty() ? "" : name_at(text, open.back())});
  }
  return elements;
}

Mutator::Span Mutator::any_element(std::string_view text) {
  std::vector<Element> elements = elements_in(text);
  std::erase_if(elements, [](const Element& element) { return element.parent.empty(); });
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
    if (std::string_view(" >\"\t,;/(={").find(text[at - 1]) == npos) continue;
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

std::string Mutator::graft(std::string text, std::string_view donor) {
  const std::vector<Element> offered = elements_in(donor);
  if (offered.empty()) return text;
  const Element& scion = offered[below(offered.size())];
  std::vector<Element> hosts = elements_in(text);
  const auto is_alike = [&](const Element& host) {
    return host.name == scion.name && host.parent == scion.parent;
  };
  const bool has_alike = std::ranges::any_of(hosts, is_alike);
  std::erase_if(hosts,
                [&](const Element& host) { return has_alike ? !is_alike(host) : host.name != scion.parent; });
  if (hosts.empty() || scion.parent.empty()) return text;
  const Span host = hosts[below(hosts.size())];
  const std::string_view markup = donor.substr(scion.start, scion.size);
  if (has_alike) return text.replace(host.start, below(2) * host.size, markup);
  return text.insert(text.rfind('<', host.start + host.size - 1), markup);
}

std::string Mutator::change_value(std::string text, const std::function<void(std::string&)>& change) {
  Span place = any_attribute_value(text);
  std::string_view markup = "<&\"";
  std::vector<Span> texts;
  for (const std::size_t start : places_after(text, ">")) {
    const auto end = text.find('<', start);
    if (end != npos && text.find_first_not_of(" \t\r\n", start) < end) texts.push_back({start, end - start});
  }
  if (const auto sections = places_after(text, "<![CDATA["); !sections.empty() && below(2) == 0) {
    const std::size_t start = sections[below(sections.size())];
    place = {start, std::min(text.find("]]>", start), text.size()) - start};
    markup = "";
  } else if (!texts.empty() && below(3) != 0) {
    place = texts[below(texts.size())];
    markup = "<&";
  }
  std::string value = text.substr(place.start, place.size);
  change(value);
  std::erase_if(value, [&](char c) { return markup.find(c) != npos || (c != '\n' && (c < ' ' || c > '~')); });
  return text.replace(place.start, place.size, value);
}

std::string Mutator::change_number(std::string text) {
  constexpr auto extremes = std::to_array<std::string_view>(
      {"0", "-1", "3", "90", "180", "1e-9", "1e9", "1e-30", "1e30", "3e38", "1e-160", "1e160", "-1e300"});
  const Span number = any_number(text);
  const Span other = any_number(text);
  const std::size_t kind = below(3);
  return text.replace(number.start, number.size,
                      kind == 0 ? text.substr(other.start, other.size)
                                : std::string(kind == 1 ? any_of(odd_numbers) : any_of(extremes)));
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
