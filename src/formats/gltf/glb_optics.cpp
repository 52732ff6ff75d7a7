#include "formats/gltf/glb_optics.hpp"

#include <concepts>
#include <numbers>

#include "formats/common/wording.hpp"
#include "formats/gltf/glb_buffer.hpp"
#include "formats/gltf/gltf_conventions.hpp"
#include "scene/extent.hpp"
#include "scene/nodes.hpp"
#include "scene/rigid_split.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

bool is_positive(double number) { return std::isnormal(static_cast<float>(number)) && number > 0; }

/// The link's own node if it will do, and else a new one.
tinygltf::Node& holder_for(GlbFile& file, const Scene& scene, const LinkNodes& nodes, LinkId link,
                           const std::string& name, Pose pose) {
  if (nodes.are_scene_nodes) pose = aim_of(in_node(scene, link, pose));
  int node = nodes.by_link[link.index];
  const tinygltf::Node& own = file.model.nodes[node];
  if (own.camera >= 0 || !own.extensions.empty() || !pose.matrix().isIdentity(1e-9))
    node = file.add_node(node, name, pose);
  return file.model.nodes[node];
}

/// Counts in `guessed` a camera of which glTF needs more than it has.
tinygltf::Camera to_gltf(const Camera& camera, double meter, std::size_t& guessed) {
  // Half of the view's size: for a perspective, at a distance of 1.
  const auto half = [&](double size) {
    return camera.orthographic       ? std::abs(size) * meter
           : size < std::numbers::pi ? std::tan(size / 2)
                                     : unset;
  };
  double across = half(camera.horizontal);
  double upward = half(camera.vertical);
  if (!is_positive(upward)) upward = across / camera.aspect_ratio;
  if (!is_positive(across)) across = upward * camera.aspect_ratio;
  const bool has_both = is_positive(across) && is_positive(upward);
  bool is_whole = has_both || (is_positive(upward) && !camera.orthographic);
  if (!is_positive(upward)) upward = is_positive(across) ? across : 0.5;

  double znear = camera.znear * meter;
  double zfar = camera.zfar * meter;
  const bool has_near = is_positive(znear) || (camera.orthographic && znear == 0);
  if (!has_near) znear = is_positive(zfar / 1e4) ? zfar / 1e4 : 0.01;
  const bool has_far = is_positive(zfar) && static_cast<float>(zfar) > static_cast<float>(znear);
  if (!has_far) zfar = 1e4 * std::max(znear, 0.01);
  is_whole = is_whole && has_near && has_far;
  guessed += is_whole ? 0 : 1;

  tinygltf::Camera stored;
  stored.name = printable(camera.name);
  stored.type = camera.orthographic ? "orthographic" : "perspective";
  stored.orthographic.xmag = has_both ? across : upward;
  stored.orthographic.ymag = upward;
  stored.perspective.aspectRatio = has_both ? across / upward : 0;
  stored.perspective.yfov = 2 * std::atan(upward);
  stored.perspective.znear = stored.orthographic.znear = znear;
  stored.perspective.zfar = stored.orthographic.zfar = zfar;
  return stored;
}

/// glTF's lights fade with the square of the distance, so the two agree only at `distance`.
tinygltf::Light to_gltf(const Light& light, double distance, double meter) {
  tinygltf::Light stored;
  stored.name = printable(light.name);
  stored.type = light.type == LightType::directional ? "directional"
                : light.type == LightType::spot      ? "spot"
                                                     : "point";
  const double peak = std::max(light.colour.maxCoeff(), 0.0);
  for (const double part : light.colour)
    stored.color.push_back(part > 0 && is_positive(peak) ? part / peak : 0);
  const double gain = distance * meter * distance * meter /
                      light.attenuation.dot(Eigen::Vector3d(1, distance, distance * distance));
  stored.intensity =
      gltf::lux_of_white * peak * (light.type != LightType::directional && is_positive(gain) ? gain : 1);
  if (!is_positive(stored.intensity)) stored.intensity = 0;
  stored.spot.outerConeAngle = is_positive(light.cone) ? std::min(light.cone, std::numbers::pi) / 2 : 1e-6;
  stored.spot.innerConeAngle = gltf::inner_cone_for(light.falloff_exponent, stored.spot.outerConeAngle);
  return stored;
}

/// Where TinyGLTF has `Node::light`, it drops the extension of a node that leaves that member unset.
void set_light(std::same_as<tinygltf::Node> auto& node, int index) {
  node.extensions["KHR_lights_punctual"] =
      tinygltf::Value(tinygltf::Value::Object{{"light", tinygltf::Value(index)}});
  if constexpr (requires { node.light; }) node.light = index;
}

}  // namespace

void add_cameras(GlbFile& file, const Scene& scene, const LinkNodes& nodes) {
  std::size_t guessed = 0;
  for (const Camera& camera : scene.cameras) {
    holder_for(file, scene, nodes, camera.link, camera.name, camera.link_from_camera).camera =
        append_item(file.model.cameras, to_gltf(camera, file.meter, guessed));
  }
  if (guessed == 0) return;
  file.output.note(
      codes::not_in_format,
      "glTF needs a size of view or a depth range that is lacking in " + grouped_count(guessed, "camera"),
      "Such a view is taken to be square, and its far plane to be 10,000 times as far as its near one.");
}

void add_lights(GlbFile& file, const Scene& scene, const LinkNodes& nodes) {
  if (scene.lights.empty()) return;
  const Poses poses = world_poses(scene.linkage);
  const Eigen::AlignedBox3d bounds = rough_bounds(scene.linkage, poses);
  std::size_t ambient = 0;
  for (const Light& light : scene.lights) {
    if (light.type == LightType::ambient) {
      ++ambient;
      continue;
    }
    const double distance =
        std::max(((poses[light.link] * light.link_from_light).translation() - bounds.center()).norm(),
                 bounds.diagonal().norm() / 2);
    const int index = append_item(file.model.lights, to_gltf(light, distance, file.meter));
    set_light(holder_for(file, scene, nodes, light.link, light.name, light.link_from_light), index);
  }
  if (ambient > 0)
    file.output.note(codes::not_in_format, "glTF cannot hold " + grouped_count(ambient, "ambient light"),
                     "A glTF viewer brings its own.");
}

}  // namespace daekit
