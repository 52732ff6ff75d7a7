#include "xml/prefixes.hpp"

#include "support/text.hpp"
#include "xml/serialise.hpp"
#include "xml/version.hpp"

namespace daekit::xml {
namespace {

/// The first of the prefixes that the element binds, outright or by using it, that is `wanted`.
template <class Wanted>
std::optional<Declaration> binding_on(const Element& element, Wanted wanted) {
  if (const Declaration own{element.full_name().prefix, element.full_name().uri}; wanted(own)) return own;
  if (element.annotations()) {
    for (const Declaration& written : element.annotations()->declarations) {
      if (wanted(written)) return written;
    }
  }
  for (const Attribute& attribute : element.attributes()) {
    const Declaration used{attribute.name->prefix, attribute.name->uri};
    if (!used.prefix.empty() && wanted(used)) return used;
  }
  return std::nullopt;
}

bool can_be_in_prefix(char c) {
  return static_cast<unsigned char>(c) >= 0x80 || is_digit(c) || (c >= 'a' && c <= 'z') ||
         (c >= 'A' && c <= 'Z') || c == '_' || c == '-' || c == '.';
}

}  // namespace

std::optional<std::string_view> namespace_of_prefix(const Element& element, std::string_view prefix) {
  for (const Element* at = &element; at; at = at->parent()) {
    if (const auto found = binding_on(*at, [&](const Declaration& bound) { return bound.prefix == prefix; }))
      return found->uri;
  }
  return std::nullopt;
}

std::vector<Declaration> declarations_in_values(const Element& element) {
  std::vector<Declaration> used;
  const auto use = [&](std::string_view prefix) {
    const auto is_same = [&](const Declaration& other) { return other.prefix == prefix; };
    if (prefix == "xml" || std::any_of(used.begin(), used.end(), is_same)) return;
    if (const auto uri = namespace_of_prefix(element, prefix)) used.push_back({prefix, *uri});
  };
  const auto scan = [&](std::string_view value) {
    for (std::size_t colon = value.find(':'); colon != std::string_view::npos;
         colon = value.find(':', colon + 1)) {
      std::size_t start = colon;
      while (start > 0 && can_be_in_prefix(value[start - 1])) --start;
      if (start < colon) use(value.substr(start, colon - start));
    }
  };
  scan(element.text());
  for (const auto& [name, value] : element.attributes()) {
    scan(value);
    if (name->is("type") && name->uri == xsi_namespace && value.find(':') == std::string_view::npos) use("");
  }
  return used;
}

void declare(Element& element, const Declaration& declaration) {
  const Declaration kept{element.tree().store(declaration.prefix), element.tree().store(declaration.uri)};
  std::vector<Declaration>& all = element.annotate().declarations;
  const auto same = std::find_if(all.begin(), all.end(),
                                 [&](const Declaration& other) { return other.prefix == kept.prefix; });
  (same == all.end() ? all.emplace_back() : *same) = kept;
}

std::string_view prefix_in_scope(Element& element, std::string_view uri) {
  if (uri == xml_namespace_uri) return "xml";
  const auto serves = [&](const Declaration& bound) {
    return bound.uri == uri && !bound.prefix.empty() && namespace_of_prefix(element, bound.prefix) == uri;
  };
  for (const Element* at = &element; at; at = at->parent()) {
    if (const auto found = binding_on(*at, serves)) return found->prefix;
  }
  std::string fresh = "ns1";
  for (int number = 2; namespace_of_prefix(element, fresh); ++number) fresh = "ns" + std::to_string(number);
  declare(element, {fresh, uri});
  return element.tree().store(fresh);
}

std::string self_contained_content(const Element& element, std::string_view default_uri) {
  std::vector<std::pair<std::size_t, Declaration>> needed;  // Each with its element's place in the walk.
  std::size_t place = 0;
  walk(element, [&](const Element& inner) {
    if (&inner != &element) {
      for (const Declaration& used : declarations_in_values(inner)) needed.emplace_back(place, used);
    }
    ++place;
    return true;
  });
  if (needed.empty()) return serialise_content(element, default_uri);

  Tree scratch;
  Element& copy = scratch.copy(element);
  auto next = needed.begin();
  place = 0;
  walk(copy, [&](Element& inner) {
    for (; next != needed.end() && next->first == place; ++next) declare(inner, next->second);
    ++place;
    return true;
  });
  return serialise_content(copy, default_uri);
}

const Attribute* find_attribute(const Element& element, std::string_view local, std::string_view uri) {
  for (const Attribute& attribute : element.attributes()) {
    if (attribute.name->is(local) && attribute.name->uri == uri) return &attribute;
  }
  return nullptr;
}

}  // namespace daekit::xml
