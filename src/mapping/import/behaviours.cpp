#include "mapping/import/behaviours.hpp"

#include "semantics/behaviours.hpp"

namespace daekit {

void keep_behaviours(LoadContext& context, Linkage& linkage) {
  std::map<const xml::Element*, std::shared_ptr<xml::Tree>> copies;  // Instances share theirs.
  const auto keep = [&](const xml::Element& owner, LinkId link) {
    for (const xml::Element& extra : owner.children("extra")) {
      for (const xml::Element& technique : extra.children()) {
        if (!is_behaviour_technique(technique)) continue;
        std::shared_ptr<xml::Tree>& copy = copies[&technique];
        if (!copy) {
          copy = std::make_shared<xml::Tree>();
          copy->file = technique.tree().file;
          copy->root = &copy->copy(technique);
        }
        add_technique(link ? linkage[link].behaviours : linkage.behaviours, copy);
      }
    }
  };
  if (const auto& scene = context.lookup.root().scene();
      scene && scene->instance_visual_scene() && context.options.root.empty()) {
    const auto& instance = *scene->instance_visual_scene();
    if (const auto* visual =
            context.lookup.follow<collada::visual_scene_type>(instance.url(), instance).target)
      keep(context.lookup.element_of(*visual), context.places->world);
  }
  for (const NodePlace& place : context.places->nodes) {
    if (place.element->is("node")) keep(*place.element, place.link);
  }
}

}  // namespace daekit
