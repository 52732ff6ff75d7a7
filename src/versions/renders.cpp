#include "semantics/references.hpp"
#include "versions/rules.hpp"

namespace daekit::versions {

void upgrade_render_effect(Element& instance, Upgrade& upgrade) {
  Element& material = upgrade.add_to_library("material", "render-material", instance);
  instance.parent()
      ->add_child("instance_material", &instance)
      .set_attribute("url", "#" + std::string(material.attribute("id")));
  material.insert(instance);
}

void downgrade_render_materials(const std::vector<Element*>& instances, Downgrade& downgrade) {
  std::unordered_set<Element*> made;  // By the upgrade, which gave them the position of their content.
  for (Element* instance : instances) {
    Element* material = downgrade.ids().follow(instance->attribute("url"));
    const Element* effect =
        material && material->is("material") ? material->child("instance_effect") : nullptr;
    if (!effect || instance->first_child() || !downgrade.has_room_for(*effect)) continue;
    instance->parent()->insert(instance->tree().copy(*effect), instance);
    instance->detach();
    if (effect->line != 0 && effect->line == material->line && effect->column == material->column)
      made.insert(material);
  }
  if (made.empty()) return;
  for (const Reference& reference : find_references(downgrade.root())) {
    if (reference.form == Form::url) made.erase(downgrade.ids().follow(reference.value()));
  }
  downgrade.spent.insert(downgrade.spent.end(), made.begin(), made.end());
}

}  // namespace daekit::versions
