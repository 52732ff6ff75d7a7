#include "versions/conversion.hpp"

#include <fmt/core.h>

#include <utility>

#include "diagnostics/codes/repair.hpp"
#include "repair/aside.hpp"
#include "support/text.hpp"
#include "versions/originals.hpp"

namespace daekit::versions {

const IdTable<Element>& Conversion::ids() { return ids_ ? *ids_ : ids_.emplace(root_); }

Element* Conversion::find(std::string_view id, std::string_view name) {
  Element* found = ids().find(id);
  return found && found->is(name) ? found : nullptr;
}

void Conversion::shelve(Element& element) {
  auto& [library, extra] = libraries_[element.name()];
  if (!library) {
    const std::string name = fmt::format("library_{}s", element.name());
    Element* asset = root_.child("asset");
    library = root_.child(name);
    if (!library) library = &root_.add_child(name, asset ? asset->next() : root_.first_child());
    extra = library->child("extra");
  }
  library->insert(element, extra);
}

Element& Conversion::add_to_library(std::string_view name, std::string_view wanted_id, const Element& cause) {
  if (!id_pool_) id_pool_.emplace(root_, "id");
  Element& element = root_.add_child(name);
  element.line = cause.line;
  element.column = cause.column;
  shelve(element);
  element.set_attribute("id", id_pool_->fresh(wanted_id));
  return element;
}

bool Conversion::has_room_for(const Element& original) {
  if (room_for_copies_ < 0) return false;
  xml::walk(original, [&](const Element& part) {
    std::size_t size = sizeof(Element) + part.text().size();
    for (const xml::Attribute& attribute : part.attributes())
      size += sizeof(attribute) + attribute.value.size();
    room_for_copies_ -= static_cast<std::int64_t>(size);
    return true;
  });
  return room_for_copies_ >= 0;
}

bool Upgrade::may_repeat(const Element& original) {
  if (has_room_for(original)) return true;
  if (!std::exchange(is_out_of_room_, true))
    report(original, "what is shared here without repeating it too often; later uses go without");
  return false;
}

void Upgrade::keep_original(const Element& element) const {
  if (originals) originals->keep(element);
}

void Upgrade::report(const Element& place, const std::string& what, Severity severity) {
  reporter_.add(severity, severity == Severity::note ? codes::hint_not_upgraded : codes::not_upgraded, place,
                "COLLADA 1.5 cannot hold " + what);
}

void Upgrade::retire(Element& element, const std::string& what, Severity severity) {
  report(element, what + "; the original is kept in an <extra>", severity);
  Element* keeper = element.parent();
  while (keeper->parent() && !is_one_of(keeper->name(), {"effect", "instance_effect", "shape", "pass"}))
    keeper = keeper->parent();
  set_aside(element, *keeper);
}

}  // namespace daekit::versions
