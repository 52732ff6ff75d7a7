#include "formats/tree/scene_json.hpp"

#include "formats/common/wording.hpp"

namespace daekit {

void write_scene_members(JsonWriter& json, const Scene& scene) {
  constexpr auto lines = JsonWriter::Layout::lines;
  json.key("clips").array(lines);
  for (const Clip& clip : scene.clips) {
    json.object().field("name", clip.name).field("start", clip.start).field("end", clip.end);
    json.field("channels", clip.channels.size()).end();
  }
  json.end().key("cameras").array(lines);
  for (const Camera& camera : scene.cameras) {
    json.object().field("name", camera.name).field("link", scene.linkage.path(camera.link));
    json.field("pose", pose_numbers(camera.link_from_camera))
        .field("type", camera.orthographic ? "orthographic" : "perspective");
    json.field("horizontal", camera.horizontal)
        .field("vertical", camera.vertical)
        .field("aspect_ratio", camera.aspect_ratio);
    json.field("znear", camera.znear).field("zfar", camera.zfar).end();
  }
  json.end().key("lights").array(lines);
  for (const Light& light : scene.lights) {
    constexpr std::array<std::string_view, 4> types{"ambient", "directional", "point", "spot"};
    json.object().field("name", light.name).field("link", scene.linkage.path(light.link));
    json.field("pose", pose_numbers(light.link_from_light))
        .field("type", types.at(static_cast<std::size_t>(light.type)));
    json.field("colour", std::span(light.colour.data(), 3))
        .field("attenuation", std::span(light.attenuation.data(), 3));
    json.field("cone", light.cone).field("falloff_exponent", light.falloff_exponent).end();
  }
  json.end();
}

void write_shape_members(JsonWriter& json, const Linkage& linkage, const Shape& shape) {
  if (shape.skin) {
    json.key("bones").array();
    for (const Bone& bone : shape.bones) {
      if (bone.link) json.value(linkage.path(bone.link));
    }
    json.end();
  }
  if (shape.weights.empty()) return;
  json.key("morph_targets").array();
  for (std::size_t k = 0; k < shape.weights.size(); ++k)
    json.object().field("name", (*shape.targets)[k].name).field("weight", shape.weights[k]).end();
  json.end();
}

}  // namespace daekit
