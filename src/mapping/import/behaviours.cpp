#include "mapping/import/behaviours.hpp"

#include "mapping/import/context.hpp"
#include "mapping/import/rig/places.hpp"
#include "semantics/behaviours.hpp"
#include "xml/namespaces.hpp"
#include "xml/serialise.hpp"

namespace daekit {

bool has_behaviours(const Extras& extras) {
  return std::any_of(extras.begin(), extras.end(), [](const collada::extra_type& extra) {
    return std::any_of(extra.technique().begin(), extra.technique().end(),
                       [](const Technique& technique) { return technique.profile() == behaviour_profile; });
  });
}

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

void write_behaviours(const Behaviours* behaviours, Extras& extras) {
  if (behaviours == nullptr) return;
  for (const auto& technique : behaviours->techniques) {
    extras.push_back(collada::extra_type());
    extras.back().technique().push_back(Technique(
        std::string(behaviour_profile), xml::serialise_content(*technique->root, collada_1_5_namespace)));
  }
}

}  // namespace daekit
