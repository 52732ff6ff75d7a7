#include <fmt/format.h>

#include <numbers>

#include "mapping/export/extras.hpp"
#include "mapping/export/rig.hpp"
#include "support/text.hpp"

namespace daekit::exporting {
namespace {

using Number = collada::targetable_float_type;

Number in_degrees(double radians) { return Number(radians / std::numbers::pi * 180); }

template <class Sequence, class Optic>
std::string add_named(ExportContext& context, Sequence& library, typename Sequence::value_type element,
                      const char* kind, const Optic& optic) {
  element.id(context.ids.claim(optic.source_element, fmt::format("{}-{}", optic.name, kind)));
  element.name(xml_safe(optic.name));
  context.add_foreign_extras(optic.source_element, element.extra());
  library.push_back(element);
  return "#" + *element.id();
}

}  // namespace

std::string add_camera(ExportContext& context, const Camera& camera) {
  // The schema asks for one size or two, and allows no more.
  const bool has_vertical = is_set(camera.vertical) || !is_set(camera.horizontal);
  const bool has_ratio = is_set(camera.aspect_ratio) && !(has_vertical && is_set(camera.horizontal));
  collada::camera_optics_technique_common common;
  if (camera.orthographic) {
    collada::camera_optics_technique_common_orthographic box{Number(camera.znear), Number(camera.zfar)};
    if (is_set(camera.horizontal)) box.xmag(Number(camera.horizontal));
    if (has_vertical) box.ymag(Number(is_set(camera.vertical) ? camera.vertical : 1));
    if (has_ratio) box.aspect_ratio(Number(camera.aspect_ratio));
    common.orthographic(box);
  } else {
    collada::camera_optics_technique_common_perspective cone{Number(camera.znear), Number(camera.zfar)};
    if (is_set(camera.horizontal)) cone.xfov(in_degrees(camera.horizontal));
    if (has_vertical) cone.yfov(is_set(camera.vertical) ? in_degrees(camera.vertical) : Number(45));
    if (has_ratio) cone.aspect_ratio(Number(camera.aspect_ratio));
    common.perspective(cone);
  }
  return add_named(context, only_library(context.root.library_cameras()).camera(),
                   collada::camera_type(collada::camera_optics(common)), "camera", camera);
}

std::string add_light(ExportContext& context, const Light& light) {
  collada::targetable_float3_type colour;
  colour.assign(light.colour.begin(), light.colour.end());
  const auto fading = [&](auto kind) {
    kind.constant_attenuation(Number(light.attenuation[0]));
    kind.linear_attenuation(Number(light.attenuation[1]));
    kind.quadratic_attenuation(Number(light.attenuation[2]));
    return kind;
  };
  collada::light_technique_common common;
  switch (light.type) {
    case LightType::ambient:
      common.ambient(collada::light_technique_common_ambient(colour));
      break;
    case LightType::directional:
      common.directional(collada::light_technique_common_directional(colour));
      break;
    case LightType::point:
      common.point(fading(collada::light_technique_common_point(colour)));
      break;
    case LightType::spot:
      common.spot(fading(collada::light_technique_common_spot(colour)));
      common.spot()->falloff_angle(in_degrees(light.cone));
      common.spot()->falloff_exponent(Number(light.falloff_exponent));
      break;
  }
  return add_named(context, only_library(context.root.library_lights()).light(), collada::light_type(common),
                   "light", light);
}

}  // namespace daekit::exporting
