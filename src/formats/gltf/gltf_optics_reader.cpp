#include "formats/gltf/gltf_optics_reader.hpp"

#include "formats/gltf/gltf_conventions.hpp"
#include "scene/rigid_split.hpp"

namespace daekit::gltf {
namespace {

Camera to_camera(Source& source, const tinygltf::Camera& given) {
  Camera camera{.name = given.name.empty() ? "camera" : given.name,
                .orthographic = given.type == "orthographic"};
  if (camera.orthographic) {
    camera.horizontal = given.orthographic.xmag;
    camera.vertical = given.orthographic.ymag;
    camera.znear = given.orthographic.znear;
    camera.zfar = given.orthographic.zfar;
    return camera;
  }
  const tinygltf::PerspectiveCamera& cone = given.perspective;
  camera.vertical = cone.yfov;
  if (cone.aspectRatio > 0) camera.aspect_ratio = cone.aspectRatio;
  camera.znear = cone.znear;
  camera.zfar = cone.zfar > 0 ? cone.zfar : 1e6 * cone.znear;
  source.left_out.add("far planes at infinity", cone.zfar > 0 ? 0 : 1);
  return camera;
}

/// Programs may hold a colour to 1, so the attenuation takes the intensity where there is one.
Light to_light(Source& source, const tinygltf::Light& given) {
  Light light{.name = given.name.empty() ? "light" : given.name};
  light.type = given.type == "directional" ? LightType::directional
               : given.type == "spot"      ? LightType::spot
                                           : LightType::point;
  if (!given.color.empty()) light.colour = Eigen::Vector3d(given.color.data());
  const double brightness = std::max(given.intensity, 0.0) / lux_of_white;
  if (light.type == LightType::directional || !std::isnormal(brightness)) {
    light.colour *= brightness;
  } else {
    light.attenuation = {0, 0, 1 / brightness};
  }
  if (light.type == LightType::spot) {
    light.cone = 2 * given.spot.outerConeAngle;
    light.falloff_exponent = falloff_exponent_for(given.spot.innerConeAngle, given.spot.outerConeAngle);
  }
  source.left_out.add("ranges of lights", given.range > 0 ? 1 : 0);
  return light;
}

}  // namespace

void read_optics(Source& source, const tinygltf::Node& node, LinkId link, Scene& scene) {
  const auto pose = [&] { return aim_of(Eigen::Affine3d(scene.nodes[link.index].link_from_node)); };
  if (node.camera >= 0) {
    Camera& camera = scene.cameras.emplace_back(to_camera(source, source.model.cameras[node.camera]));
    camera.link = link;
    camera.link_from_camera = pose();
  }
  if (const auto lit = node.extensions.find("KHR_lights_punctual"); lit != node.extensions.end()) {
    Light& light = scene.lights.emplace_back(
        to_light(source, source.model.lights[lit->second.Get("light").GetNumberAsInt()]));
    light.link = link;
    light.link_from_light = pose();
  }
}

}  // namespace daekit::gltf
