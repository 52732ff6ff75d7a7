#include "mapping/import/rig/optics.hpp"

#include <cmath>
#include <numbers>

#include "mapping/import/common/source_elements.hpp"
#include "mapping/import/rig/tables.hpp"
#include "scene/rigid_split.hpp"

namespace daekit::rig {
namespace {

constexpr double radians_in_degree = std::numbers::pi / 180;
constexpr double most_optics = 4e6;

template <class Optional>
double number_or(const Optional& element, double otherwise) {
  return element && std::isfinite(+*element) ? +*element : otherwise;
}

template <class Instance, class Element>
std::string name_of(const Instance& instance, const Element& element, const char* otherwise) {
  if (instance.name() && !instance.name()->empty()) return *instance.name();
  if (element.name() && !element.name()->empty()) return *element.name();
  if (element.id()) return *element.id();
  return otherwise;
}

/// `length` is the camera's unit in the linkage's.
Camera read_camera(const collada::camera_type& element, double length) {
  Camera camera;
  const auto take = [&](const auto& projection, const auto& horizontal, const auto& vertical, double factor) {
    camera.horizontal = factor * number_or(horizontal, unset);
    camera.vertical = factor * number_or(vertical, unset);
    camera.aspect_ratio = number_or(projection.aspect_ratio(), unset);
    camera.znear = length * number_or(&projection.znear(), camera.znear);
    camera.zfar = length * number_or(&projection.zfar(), camera.zfar);
  };
  const auto& common = element.optics().technique_common();
  camera.orthographic = common.orthographic().present();
  if (const auto& box = common.orthographic()) take(*box, box->xmag(), box->ymag(), length);
  if (const auto& cone = common.perspective()) take(*cone, cone->xfov(), cone->yfov(), radians_in_degree);
  return camera;
}

Light read_light(const collada::light_type& element, double length) {
  Light light;
  const auto take = [&](const auto& kind, LightType type) {
    if (!kind) return;
    light.type = type;
    if (kind->color().size() >= 3 && Eigen::Vector3d(kind->color().data()).allFinite())
      light.colour = Eigen::Vector3d(kind->color().data());
    if constexpr (requires { kind->linear_attenuation(); }) {
      light.attenuation = {number_or(kind->constant_attenuation(), 1),
                           number_or(kind->linear_attenuation(), 0) / length,
                           number_or(kind->quadratic_attenuation(), 0) / (length * length)};
    }
  };
  const collada::light_technique_common& common = element.technique_common();
  take(common.ambient(), LightType::ambient);
  take(common.directional(), LightType::directional);
  take(common.point(), LightType::point);
  take(common.spot(), LightType::spot);
  if (const auto& spot = common.spot()) {
    light.cone = radians_in_degree * number_or(spot->falloff_angle(), 180);
    light.falloff_exponent = number_or(spot->falloff_exponent(), 0);
  }
  return light;
}

}  // namespace

void add_optics(LoadContext& context, const Places& places, Scene& scene) {
  Allowance allowance(context, most_optics, "cameras and lights");
  std::map<const xs::type*, SourceElementPtr> sources;  // Instances share theirs.
  const auto source_of = [&](const xs::type& element) {
    const auto [entry, is_new] = sources.try_emplace(&element);
    if (is_new) entry->second = read_source_element(context.lookup.element_of(element));
    return entry->second;
  };
  for (const NodePlace& place : places.nodes) {
    const auto* node = Lookup::as<collada::node_type>(place.element);
    if (!node) continue;
    const std::size_t count = node->instance_camera().size() + node->instance_light().size();
    if (!place.link) context.leave_out("cameras and lights on the world", count);
    if (!place.link || !allowance.spend(static_cast<double>(count), *node)) continue;
    const auto length_of = [&](const xs::type& element) {
      return Conversion(context.whole, context.convention_in(element, place.convention)).scale;
    };
    for (const auto& instance : node->instance_camera()) {
      const auto* element = context.follow<collada::camera_type>(instance.url(), instance);
      if (!element || !context.intact(*element)) continue;
      Camera& camera = scene.cameras.emplace_back(read_camera(*element, length_of(*element)));
      camera.name = name_of(instance, *element, "camera");
      camera.source_element = source_of(*element);
      camera.link = place.link;
      camera.link_from_camera = aim_of(place.link_from_element);
    }
    for (const auto& instance : node->instance_light()) {
      const auto* element = context.follow<collada::light_type>(instance.url(), instance);
      if (!element || !context.intact(*element)) continue;
      Light& light = scene.lights.emplace_back(read_light(*element, length_of(*element)));
      light.name = name_of(instance, *element, "light");
      light.source_element = source_of(*element);
      light.link = place.link;
      light.link_from_light = aim_of(place.link_from_element);
    }
  }
}

}  // namespace daekit::rig
