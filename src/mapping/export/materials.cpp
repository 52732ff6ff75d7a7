#include <fmt/format.h>

#include <daekit/document/write.hpp>

#include "mapping/export/extras.hpp"
#include "mapping/export/libraries.hpp"
#include "support/text.hpp"

namespace daekit::exporting {
namespace {

constexpr const char* sampler_sid = "diffuse-sampler";

collada::fx_common_color_or_texture_type colour_of(const Eigen::Vector4d& rgba) {
  collada::fx_common_color_or_texture_type slot;
  slot.color(collada::fx_common_color_or_texture_color(NumberList<double>(rgba.data(), rgba.data() + 4)));
  return slot;
}

collada::fx_common_float_or_param_type number_of(double value) {
  collada::fx_common_float_or_param_type slot;
  slot.float_(collada::fx_common_float_or_param_float(value));
  return slot;
}

template <class Shader>
Shader shader_of(const Material& material) {
  Shader shader;
  shader.emission(colour_of(material.emission));
  if constexpr (!std::is_same_v<Shader, collada::profile_common_technique_constant>) {
    collada::fx_common_color_or_texture_type textured;
    textured.texture(collada::fx_common_color_or_texture_texture(sampler_sid, texcoord_name));
    shader.ambient(colour_of(material.ambient));
    shader.diffuse(material.diffuse_texture ? textured : colour_of(material.diffuse));
    if constexpr (!std::is_same_v<Shader, collada::profile_common_technique_lambert>) {
      shader.specular(colour_of(material.specular));
      shader.shininess(number_of(material.shininess));
    }
  }
  if (material.opacity != 1) shader.transparency(number_of(material.opacity));
  return shader;
}

collada::profile_common_technique technique_of(const Material& material) {
  collada::profile_common_technique technique("COMMON");
  // <constant> has no place for a diffuse texture.
  const bool needs_diffuse = material.shading == Shading::constant && material.diffuse_texture;
  switch (needs_diffuse ? Shading::lambert : material.shading) {
    case Shading::constant:
      technique.constant(shader_of<collada::profile_common_technique_constant>(material));
      break;
    case Shading::lambert:
      technique.lambert(shader_of<collada::profile_common_technique_lambert>(material));
      break;
    case Shading::phong:
      technique.phong(shader_of<collada::profile_common_technique_phong>(material));
      break;
    case Shading::blinn:
      technique.blinn(shader_of<collada::profile_common_technique_blinn>(material));
      break;
  }
  return technique;
}

const char* wrap_name(Wrap wrap) {
  if (wrap == Wrap::repeat) return "WRAP";
  return wrap == Wrap::mirror ? "MIRROR" : "CLAMP";
}

std::string extension_by_content(std::string_view bytes) {
  constexpr std::pair<std::string_view, const char*> signatures[] = {
      {"\x89PNG", ".png"}, {"\xFF\xD8", ".jpg"}, {"GIF8", ".gif"}, {"BM", ".bmp"},
      {"DDS ", ".dds"},    {"RIFF", ".webp"},    {"II*", ".tif"},  {"MM", ".tif"}};
  for (const auto& [signature, extension] : signatures) {
    if (bytes.starts_with(signature)) return extension;
  }
  return {};
}

/// A plain name that ends in a digest of the content, so that documents can share a folder and no other file
/// is overwritten.
std::string file_name_for(const Image& image, std::string_view bytes) {
  std::uint32_t digest = 2166136261U;  // FNV-1a
  for (const char byte : bytes) digest = (digest ^ static_cast<unsigned char>(byte)) * 16777619U;
  const std::string mark = fmt::format("-{:08x}", digest);

  std::string name = percent_decode(image.url);
  name = name.substr(name.find_last_of("/\\") + 1);
  std::string stem = sanitise_name(name.empty() ? image.name : name);
  std::replace_if(
      stem.begin(), stem.end(), [](char c) { return static_cast<unsigned char>(c) > 127; }, '_');
  std::string extension = extension_by_content(bytes);
  if (const std::size_t dot = stem.rfind('.'); dot != std::string::npos) {
    if (extension.empty()) extension = stem.substr(dot, 8);
    stem.resize(dot);
  }
  std::replace(stem.begin(), stem.end(), '.', '_');
  if (stem.ends_with(mark)) stem.resize(stem.size() - mark.size());
  return (stem.empty() ? "texture" : stem.substr(0, 100)) + mark + extension;
}

}  // namespace

const std::string& MaterialLibrary::url_of(const Image& image) {
  const auto [entry, fresh] = images_.try_emplace(&image);
  if (!fresh) return entry->second;
  const std::string id = fmt::format("image-{}", images_.size());

  collada::image_init_from source;
  if (image.bytes.empty()) {
    source.ref(xml_safe(image.url));
  } else {
    std::string bytes(image.bytes.begin(), image.bytes.end());
    const std::string file = file_name_for(image, bytes);
    if (attached_.insert(file).second) attach_file(document_, file, std::move(bytes));
    source.ref(file);
  }
  collada::image_type element;
  element.id(id);
  if (!image.name.empty()) element.name(xml_safe(image.name));
  element.init_from(source);
  only_library(document_.edit().library_images()).image().push_back(element);
  return entry->second = "#" + id;
}

const std::string& MaterialLibrary::url_of(const Material& material) {
  const auto [entry, fresh] = materials_.try_emplace(&material);
  if (!fresh) return entry->second;
  const std::string id = fmt::format("material-{}", materials_.size());

  collada::profile_common_type profile(technique_of(material));
  if (const auto& texture = material.diffuse_texture) {
    collada::fx_sampler2D_type sampler;
    sampler.instance_image(collada::instance_image_type(url_of(*texture->image)));
    sampler.wrap_s(wrap_name(texture->wrap_s));
    sampler.wrap_t(wrap_name(texture->wrap_t));
    collada::fx_common_newparam_type parameter(sampler_sid);
    parameter.sampler2D(sampler);
    profile.newparam().push_back(parameter);
  }
  if (material.double_sided) {
    collada::extra_type extra;
    extra.technique().push_back(Technique("GOOGLEEARTH", "<double_sided>1</double_sided>"));
    profile.extra().push_back(extra);
  }
  collada::effect_type effect(id + "-effect");
  effect.profile_COMMON().push_back(profile);
  only_library(document_.edit().library_effects()).effect().push_back(effect);

  collada::material_type element(collada::instance_effect_type("#" + id + "-effect"));
  element.id(id);
  if (!material.name.empty()) element.name(xml_safe(material.name));
  only_library(document_.edit().library_materials()).material().push_back(element);
  return entry->second = "#" + id;
}

}  // namespace daekit::exporting
