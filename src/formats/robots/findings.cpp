#include "formats/robots/findings.hpp"

#include <fmt/format.h>

#include "contact/colliders.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr Names textual_attributes =
    "name model class childclass file filename link parent child joint joint1 joint2 body1 body2 tendon1 "
    "tendon2 site "
    "mesh material texture";

bool overflows(const xml::Attribute& attribute) {
  const auto holds = [&](std::string_view word) {
    return attribute.value.find(word) != std::string_view::npos;
  };
  return (holds("inf") || holds("nan")) && !is_one_of(attribute.name->local, textual_attributes);
}

}  // namespace

bool note_meshes_as_shapes(const Linkage& linkage, Output& output) {
  const bool by_meshes = collides_by_meshes(linkage);
  if (by_meshes)
    output.report(codes::meshes_as_shapes, "no link has a collision shape, so each collides by its meshes");
  return by_meshes;
}

std::string describe_empty_shape(const Linkage& linkage, LinkId link) {
  return fmt::format("a collision mesh of link {} has no surface, and is left out",
                     quote(linkage.name(link)));
}

void refuse_overflow(const xml::Element& root, Output& output) {
  xml::for_each_element(root, [&](const xml::Element& element) {
    const auto found = std::find_if(element.attributes().begin(), element.attributes().end(), overflows);
    if (found == element.attributes().end() || output.failed()) return;
    const xml::Element* owner = &element;
    while (owner->parent() && !owner->find_attribute("name")) owner = owner->parent();
    output.report(codes::output_too_large,
                  fmt::format("the '{}' of <{}> overflows in {}", found->name->local, element.name(),
                              owner->parent() ? quote(owner->attribute("name")) : "the model"),
                  "Look for a mass, a length or a limit that is far too large.");
  });
}

}  // namespace daekit
