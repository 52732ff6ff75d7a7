#include "versions/downgrade.hpp"

#include "repair/steps.hpp"
#include "schema/traversal.hpp"
#include "versions/originals.hpp"
#include "versions/rules.hpp"

namespace daekit::versions {
namespace {

void downgrade_content(Downgrade& downgrade) {
  std::vector<Element*> effects;
  std::vector<Element*> instances;
  std::vector<Element*> renders;
  xml::for_each_element(downgrade.root(), [&](Element& element) {
    if (element.is("image")) {
      downgrade_image(element, downgrade);
    } else if (element.is("effect")) {
      effects.push_back(&element);
    } else if (element.is("instance_effect")) {
      instances.push_back(&element);
    } else if (element.is("instance_material") && has_parent(element, "render")) {
      renders.push_back(&element);
    } else if (element.is("capsule")) {
      downgrade_capsule(element);
    } else if (element.is("sampler")) {
      for (const std::string_view name : {"pre_behavior", "post_behavior"})
        drop_default(element, name, "UNDEFINED");
    } else if (element.is("evaluate_scene")) {
      drop_default(element, "enable", "true");
    }
  });
  downgrade_surfaces(effects, instances, downgrade);
  for (Element* effect : effects) {
    downgrade_passes(*effect);
    downgrade_values(*effect);
  }
  downgrade_render_materials(renders, downgrade);
}

void drop_spent(Downgrade& downgrade) {
  for (Element* element : downgrade.spent) element->detach();
  for (Element& library : downgrade.root().children()) {
    if (is_one_of(library.name(), {"library_images", "library_materials"}) && !library.first_child())
      library.detach();
  }
}

/// The schema of 1.4 also judges a child of a `<technique>` that has the name of one of its own elements,
/// such as
/// `<box>` or `<light>`. One that would fail, or would take an id of `ids`, stays in the namespace of 1.5.
void shield_open_content(Element& technique, std::unordered_set<std::string_view>& ids) {
  constexpr Schema old = Schema::collada_1_4;
  for (Element& top : technique.children()) {
    bool fits = true;
    schema::traverse(top, schema::rule_in_open_content(top, old), old,
                     [&](const Element& element, const schema::ElementRule* rule, bool) {
                       if (!rule || !fits)
                         return false;  // Xerces does not look below an element that it does not know.
                       const std::string_view id = schema::id_of(element, rule->type());
                       return fits = schema::inspect(element, *rule, old).empty() &&
                                     (id.empty() || ids.insert(id).second);
                     });
    if (!fits) repair::move_namespace(top, collada_1_4_namespace, collada_1_5_namespace);
  }
}

}  // namespace

void downgrade(xml::Tree& tree, std::string_view version, const Originals* originals, Reporter& reporter) {
  Element& root = *tree.root;
  Downgrade state(tree);
  if (originals) state.spent = originals->restore(root);
  downgrade_content(state);
  drop_spent(state);

  repair::move_namespace(root, collada_1_5_namespace, collada_1_4_namespace);
  root.set_attribute("version", version);
  std::unordered_set<std::string_view> ids;
  const std::vector<Element*> techniques = collect(root, [&](const Element& element) {
    if (const auto id = element.find_attribute("id")) ids.insert(*id);
    return xml::has_open_content(element);
  });
  for (Element* technique : techniques) shield_open_content(*technique, ids);
  downgrade_names(tree, reporter);
}

}  // namespace daekit::versions
