#include "mapping/export/overflow.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/formats.hpp"
#include "support/finite.hpp"
#include "support/text.hpp"

namespace daekit::exporting {
namespace {

/// Their text is a name or a path, which may be any word.
constexpr Names textual_elements =
    "Name_array IDREF_array SIDREF init_from ref source param skeleton csymbol ci";

bool is_exempt(const xml::Element& element) {
  const bool is_in_effect = element.parent() && element.parent()->is("effect");
  return (is_in_effect && !element.is("profile_COMMON")) || element.is("instance_effect") ||
         element.is("extra") || element.is("limits") || element.is("asset");
}

bool overflows(const xml::Element& element) {
  const auto& lists = element.tree().borrowed_lists;
  if (const auto list = lists.find(&element); list != lists.end()) {
    const auto* reals = std::get_if<std::span<const double>>(&list->second);
    return reals && !all_finite(*reals);
  }
  const auto holds = [&](std::string_view word) {
    return element.text().find(word) != std::string_view::npos;
  };
  return (holds("INF") || holds("NaN")) && !is_one_of(element.name(), textual_elements);
}

/// The nearest element around it that has a name, or else its entry in a library.
const xml::Element& owner_of(const xml::Element& element) {
  const xml::Element* owner = &element;
  while (!owner->find_attribute("name") && owner->parent() &&
         !owner->parent()->name().starts_with("library_"))
    owner = owner->parent();
  return *owner;
}

}  // namespace

void refuse_overflow(const xml::Tree& tree, Reporter& reporter) {
  const xml::Element* found = nullptr;
  xml::walk(*tree.root, [&](const xml::Element& element) {
    if (found || is_exempt(element)) return false;
    if (overflows(element)) found = &element;
    return true;
  });
  if (!found) return;
  const xml::Element& owner = owner_of(*found);
  reporter.add(
      codes::output_too_large, Location{},
      fmt::format("the {} {} has a number that is not finite, in <{}>", owner.name(),
                  quote(owner.find_attribute("name").value_or(owner.attribute("id"))), found->name()),
      "Look for a huge number in it, and in the file's units.");
}

}  // namespace daekit::exporting
