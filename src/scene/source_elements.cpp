#include "scene/source_elements.hpp"

#include <unordered_set>

#include "linkage/internal/materials.hpp"

namespace daekit {
namespace {

void visit_with_merged(const SourceElement& element, const std::function<void(const SourceElement&)>& visit) {
  visit(element);
  for (const SourceElementPtr& other : element.merged) visit_with_merged(*other, visit);
}

}  // namespace

void for_each_source_element(const Scene& scene, const std::function<void(const SourceElement&)>& visit) {
  const auto each = [&](const auto& part) {
    if (part.source_element) visit_with_merged(*part.source_element, visit);
  };
  std::unordered_set<const SourceElement*> seen;
  const auto once = [&](const auto& part) {
    if (seen.insert(part.source_element.get()).second) each(part);
  };
  const auto add_material = [&](const Material& material) {
    once(material);
    for (const TextureRole& role : texture_roles) {
      if (const std::optional<Texture>& texture = material.*role.texture) once(*texture->image);
    }
  };
  const Linkage& linkage = scene.linkage;
  each(linkage);
  for (const LinkId link : linkage.links()) {
    each(linkage[link]);
    for (const Subframe& subframe : linkage.subframes(link)) each(subframe);
    for (const CollisionShape& shape : linkage.shapes(link)) {
      if (shape.mesh) once(*shape.mesh);
    }
    for (const Widget& widget : linkage.widgets(link)) {
      once(*widget.mesh);
      for (const auto& material : widget.materials) add_material(*material);
    }
  }
  for (const JointId closure : linkage.closures()) each(linkage[closure]);
  for (const Clip& clip : scene.clips) each(clip);
  for (const Camera& camera : scene.cameras) each(camera);
  for (const Light& light : scene.lights) each(light);
}

}  // namespace daekit
