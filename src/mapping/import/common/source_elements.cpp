#include "mapping/import/common/source_elements.hpp"

#include <algorithm>

#include "mapping/common/foreign_extra.hpp"
#include "mapping/import/common/transforms.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

constexpr std::string_view foreign_extras = "foreign extras";

/// The loader takes a geometry's `<double_sided>` into its materials.
bool is_foreign(const xml::Element& technique, const xml::Element& owner) {
  const std::string_view profile = technique.attribute("profile");
  if (profile == "MSim" || profile == behaviour_profile) return false;
  if (profile == "daekit" && technique.parent()->attribute("type") == "set_aside") return false;
  const xml::Element* first = technique.first_child();
  if (first && first->full_name().uri == decoy_namespace) return false;
  return !(owner.is("geometry") && first && !first->next() && first->is("double_sided"));
}

void add_foreign_extras(const xml::Element& owner, SourceElement& source) {
  for (const xml::Element& extra : owner.children("extra")) {
    const auto* typed = Lookup::as<collada::extra_type>(&extra);
    std::shared_ptr<ForeignExtra> kept;
    for (const xml::Element& technique : extra.children("technique")) {
      if (!typed || !technique.bound || !is_foreign(technique, owner)) continue;
      if (!kept) {
        kept = std::make_shared<ForeignExtra>(ForeignExtra{*typed, owner.is("mesh")});
        kept->element.technique().clear();
      }
      kept->element.technique().push_back(*Lookup::as<Technique>(&technique));
      xml::walk(technique, [&](const xml::Element& inner) {
        if (declares_id(inner)) kept->ids.emplace_back(trim(inner.attribute("id")));
        return true;
      });
    }
    if (kept) source.extras.push_back(std::move(kept));
  }
}

/// Effects take `<double_sided>` and textures from extras, and count the textures that they do not take.
bool is_read_by_effect(const xml::Element& technique) {
  for (const xml::Element& child : technique.children()) {
    if (!child.is("double_sided") && !child.child("texture")) return false;
  }
  return true;
}

bool has_unread_technique(const xml::Element& extra, bool is_in_effects) {
  for (const xml::Element& technique : extra.children("technique")) {
    if (!technique.bound || !is_foreign(technique, *extra.parent())) continue;
    if (!is_in_effects || !is_read_by_effect(technique)) return true;
  }
  return false;
}

}  // namespace

SourceElementPtr read_source_element(const xml::Element& element) {
  SourceElement source{.id = std::string(trim(element.attribute("id"))),
                       .sid = std::string(trim(element.attribute("sid"))),
                       .name = std::string(element.attribute("name")),
                       .is_joint = trim(element.attribute("type")) == "JOINT",
                       .is_scene = element.is("visual_scene")};
  if (const xml::Element* mesh = element.is("geometry") ? element.child("mesh") : nullptr)
    add_foreign_extras(*mesh, source);
  add_foreign_extras(element, source);
  const bool is_bare = source.id.empty() && source.sid.empty() && source.name.empty() && !source.is_joint &&
                       !source.is_scene && source.extras.empty();
  return is_bare ? nullptr : std::make_shared<const SourceElement>(std::move(source));
}

SourceElementPtr read_source_node(const LoadContext& context, const xml::Element& element) {
  SourceElementPtr source = read_source_element(element);
  const auto* node = Lookup::as<collada::node_type>(&element);
  if (!source || !node || !context.places || !context.places->for_scene) return source;
  NodeSteps own;
  for (const Transform& transform : transforms_of(*node)) {
    if (!transform.matrix) continue;
    own.steps.push_back({transform.kind, numbers_of(transform)});
    own.sids.emplace_back(transform.sid);
  }
  if (own.steps.empty() || (own.steps.size() == 1 && own.steps.front().kind == TransformKind::matrix))
    return source;
  SourceElement whole = *source;
  whole.steps = std::make_shared<const NodeSteps>(std::move(own));
  return std::make_shared<const SourceElement>(std::move(whole));
}

SourceElementPtr joined(std::span<const SourceElementPtr> elements) {
  const auto first =
      std::find_if(elements.begin(), elements.end(), [](const auto& one) { return one != nullptr; });
  if (first == elements.end()) return nullptr;
  std::vector<SourceElementPtr> merged;
  std::copy_if(first, elements.end(), std::back_inserter(merged),
               [](const auto& one) { return one && !(one->extras.empty() && one->merged.empty()); });
  if (merged.empty() || merged == std::vector{*first}) return *first;
  const SourceElement& own = **first;
  return std::make_shared<const SourceElement>(SourceElement{.id = own.id,
                                                             .sid = own.sid,
                                                             .name = own.name,
                                                             .is_joint = own.is_joint,
                                                             .is_scene = own.is_scene,
                                                             .merged = std::move(merged)});
}

void leave_out_extras(LoadContext& context, const xml::Element& element) {
  if (const SourceElementPtr source = read_source_element(element))
    context.leave_out(foreign_extras, source->extras.size());
}

void leave_out_other_extras(LoadContext& context) {
  constexpr std::string_view keepers =
      "node geometry mesh material image camera light animation_clip visual_scene texture";
  for (const xml::Element& part : context.lookup.element_of(context.lookup.root()).children()) {
    xml::walk(part, [&](const xml::Element& element) {
      if (!element.is("extra")) return true;
      if (!is_one_of(element.parent()->name(), keepers) &&
          has_unread_technique(element, part.is("library_effects")))
        context.leave_out(foreign_extras);
      return false;
    });
  }
}

}  // namespace daekit
