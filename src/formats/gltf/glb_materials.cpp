#include "formats/gltf/glb_materials.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "formats/common/shaders_json.hpp"
#include "formats/common/wording.hpp"
#include "formats/gltf/glb_buffer.hpp"
#include "formats/gltf/gltf_conventions.hpp"
#include "support/string_stream.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

using JsonObject = tinygltf::Value::Object;

template <class Vector>
tinygltf::Value json_numbers(const Vector& numbers) {
  return tinygltf::Value(tinygltf::Value::Array(numbers.begin(), numbers.end()));
}

/// tinygltf would write an empty list or object as null, so those are left out.
tinygltf::Value to_value(const nlohmann::json& json) {
  if (json.is_string()) return tinygltf::Value(json.get<std::string>());
  if (json.is_number()) return tinygltf::Value(json.get<double>());
  if (json.empty()) return {};
  if (json.is_array()) {
    tinygltf::Value::Array list;
    for (const nlohmann::json& item : json) list.push_back(to_value(item));
    return tinygltf::Value(std::move(list));
  }
  JsonObject object;
  for (const auto& item : json.items()) object[item.key()] = to_value(item.value());
  return tinygltf::Value(std::move(object));
}

tinygltf::Value extras_of(const Shaders& shaders) {
  StringStream text;
  JsonWriter json(text);
  write_shaders(json.object().key("shaders"), shaders);
  json.end();
  return to_value(nlohmann::json::parse(text.view()));
}

int gltf_wrap(Wrap wrap) {
  if (wrap == Wrap::clamp) return TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
  return wrap == Wrap::mirror ? TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT : TINYGLTF_TEXTURE_WRAP_REPEAT;
}

/// -1 leaves the choice to the reader.
int gltf_filter(Filter filter) {
  if (filter == Filter::unspecified) return -1;
  return filter == Filter::linear ? TINYGLTF_TEXTURE_FILTER_LINEAR : TINYGLTF_TEXTURE_FILTER_NEAREST;
}

/// COLLADA's default for both filters is LINEAR.
int gltf_min_filter(const Texture& texture) {
  if (texture.min_filter == Filter::unspecified && texture.mip_filter == Filter::unspecified) return -1;
  const bool linear = texture.min_filter == Filter::unspecified || texture.min_filter == Filter::linear;
  if (texture.mip_filter == Filter::none) return gltf_filter(linear ? Filter::linear : Filter::nearest);
  if (texture.mip_filter == Filter::nearest)
    return linear ? TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST
                  : TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST;
  return linear ? TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR
                : TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
}

bool has_highlight(const Material& material) {
  return (material.shading == Shading::phong || material.shading == Shading::blinn) &&
         (material.specular_texture || material.specular.head<3>().maxCoeff() > 0);
}

double roughness_of(const Material& material) {
  if (is_set(material.roughness)) return unit_interval(material.roughness);
  return has_highlight(material) && material.shininess > 0 ? gltf::roughness_for(material.shininess) : 1;
}

bool lie_alike(const Texture& a, const Texture& b) {
  return a.uses_second_texcoords == b.uses_second_texcoords &&
         placement_of(a).matrix() == placement_of(b).matrix();
}

}  // namespace

const std::string& GlbMaterials::use_extension(const std::string& name) {
  std::vector<std::string>& used = model_.extensionsUsed;
  const auto found = std::find(used.begin(), used.end(), name);
  return found == used.end() ? used.emplace_back(name) : *found;
}

int GlbMaterials::texture_index(const PortableImage& image, const Texture& texture) {
  const auto [source, fresh_image] = image_indices_.try_emplace(&image);
  if (fresh_image) {
    tinygltf::Image stored;
    stored.name = printable(image.name);
    stored.mimeType = image.is_jpeg ? "image/jpeg" : "image/png";
    stored.bufferView = add_view(model_, image.bytes.data(), image.bytes.size(), 0);
    source->second = append_item(model_.images, std::move(stored));
  }
  tinygltf::Sampler states;
  states.wrapS = gltf_wrap(texture.wrap_s);
  states.wrapT = gltf_wrap(texture.wrap_t);
  states.magFilter = gltf_filter(texture.mag_filter);
  states.minFilter = gltf_min_filter(texture);
  const auto [sampler, fresh_sampler] =
      samplers_.try_emplace({states.wrapS, states.wrapT, states.magFilter, states.minFilter});
  if (fresh_sampler) sampler->second = append_item(model_.samplers, std::move(states));

  const auto [entry, fresh] = textures_.try_emplace({source->second, sampler->second});
  if (!fresh) return entry->second;
  tinygltf::Texture stored;
  stored.source = source->second;
  stored.sampler = sampler->second;
  return entry->second = append_item(model_.textures, std::move(stored));
}

template <class Info>
bool GlbMaterials::set_texture(Info& info, const PortableImage* image, const Texture& texture) {
  if (!image) return false;
  info.index = texture_index(*image, texture);
  info.texCoord = texture.uses_second_texcoords ? 1 : 0;
  if (!is_placed(texture)) return true;
  JsonObject transform{{"scale", json_numbers(texture.repeat)},
                       {"offset", json_numbers(gltf::flipped_offset(texture, true))}};
  if (texture.rotation != 0) transform["rotation"] = tinygltf::Value(texture.rotation);
  info.extensions[use_extension("KHR_texture_transform")] = tinygltf::Value(std::move(transform));
  return true;
}

Material GlbMaterials::drawable(Material material, std::size_t texcoord_sets) {
  bool dropped = false;
  for (const TextureRole& role : texture_roles) {
    std::optional<Texture>& texture = material.*role.texture;
    if (!texture || texcoord_sets > (texture->uses_second_texcoords ? 1 : 0)) continue;
    if (role.texture == &Material::emission_texture && material.shading == Shading::constant)
      material.emission = texture->tint.homogeneous();
    texture.reset();
    dropped = true;
  }
  if (dropped) {
    output_.report(codes::texture_left_out,
                   fmt::format("left out the texture of material {} on a mesh without texture coordinates",
                               quote(material.name)),
                   "Give the mesh a TEXCOORD input.");
  }
  return material;
}

void GlbMaterials::set_base_colour(const Material& material, tinygltf::Material& stored) {
  const std::optional<Texture>& painted = colour_texture(material);
  const PortableImage* paint = painted ? images_.plain(*painted->image) : nullptr;
  PortableImages::Covered covered{paint};
  if (material.opacity_texture && paint && !lie_alike(*painted, *material.opacity_texture)) {
    output_.report(
        codes::texture_left_out,
        fmt::format("left out the opacity texture of material {}, as glTF needs it to lie as its colours do",
                    quote(material.name)),
        "Give both textures the same coordinates, repeat and offset.");
  } else if (material.opacity_texture) {
    covered = images_.with_opacity(paint ? painted->image.get() : nullptr, material);
  }
  tinygltf::PbrMetallicRoughness& surface = stored.pbrMetallicRoughness;
  if (covered.image)
    set_texture(surface.baseColorTexture, covered.image, paint ? *painted : *material.opacity_texture);
  const Eigen::Vector3d colour = paint ? tint_of(painted) : plain_colour(material);
  surface.baseColorFactor = {colour[0], colour[1], colour[2], unit_interval(material.opacity)};
  const AlphaMode mode =
      material.alpha_mode.value_or(material.opacity < 1 ? AlphaMode::blend : covered.alpha_mode);
  if (mode != AlphaMode::opaque) stored.alphaMode = mode == AlphaMode::mask ? "MASK" : "BLEND";
  if (mode == AlphaMode::mask) stored.alphaCutoff = std::max(0.0, material.alpha_cutoff);
}

void GlbMaterials::set_specular(const Material& material, tinygltf::Material& stored) {
  JsonObject specular;
  tinygltf::TextureInfo info;
  if (const auto& texture = material.specular_texture;
      texture && set_texture(info, images_.plain(*texture->image), *texture)) {
    JsonObject reference{{"index", tinygltf::Value(info.index)},
                         {"texCoord", tinygltf::Value(info.texCoord)}};
    if (!info.extensions.empty()) reference["extensions"] = tinygltf::Value(info.extensions);
    specular["specularColorTexture"] = tinygltf::Value(std::move(reference));
  }
  const Eigen::Vector3d colour =
      specular.empty() ? unit_rgb(material.specular) : tint_of(material.specular_texture);
  const bool is_usual = specular.empty() && colour.isConstant(gltf::usual_specular(material.shininess), 1e-9);
  if (!colour.isOnes(0) && !is_usual) specular["specularColorFactor"] = json_numbers(colour);
  if (!specular.empty())
    stored.extensions[use_extension("KHR_materials_specular")] = tinygltf::Value(std::move(specular));
}

void GlbMaterials::set_lighting(const Material& material, tinygltf::Material& stored) {
  auto [glow, emission] = glow_of(material);
  if (glow && !set_texture(stored.emissiveTexture, images_.plain(*glow->image), *glow))
    emission = unit_rgb(material.emission);
  stored.emissiveFactor.assign(emission.begin(), emission.end());

  if (const auto& texture = material.normal_texture) {
    set_texture(stored.normalTexture, images_.plain(*texture->image), *texture);
    stored.normalTexture.scale = texture->strength;
  } else if (material.bump_texture) {
    set_texture(stored.normalTexture, images_.normals(*material.bump_texture->image), *material.bump_texture);
  }
  if (material.normal_texture && material.bump_texture) {
    output_.report(codes::texture_left_out,
                   fmt::format("left out the bump texture of material {}, which has a normal map too",
                               quote(material.name)),
                   "glTF holds one of the two.");
  }
  // glTF's ambient light falls on the base colour, so an ambient texture that is no other says nothing more.
  if (const auto& texture = material.ambient_texture) {
    if (!material.diffuse_texture || material.diffuse_texture->image != texture->image)
      set_texture(stored.occlusionTexture, images_.plain(*texture->image), *texture);
    stored.occlusionTexture.strength = unit_interval(texture->strength);
  } else if (!unit_rgb(material.ambient).isZero(0) &&
             unit_rgb(material.ambient) != unit_rgb(material.diffuse)) {
    ++ambient_colours_;
  }
  if (const auto& texture = material.metallic_roughness_texture)
    set_texture(stored.pbrMetallicRoughness.metallicRoughnessTexture, images_.plain(*texture->image),
                *texture);
  if (has_highlight(material)) set_specular(material, stored);
}

int GlbMaterials::index_of(const Material& material, std::size_t texcoord_sets) {
  const auto [entry, fresh] = materials_.try_emplace({&material, has_texture(material) ? texcoord_sets : 0});
  if (!fresh) return entry->second;
  const Material shown = drawable(material, texcoord_sets);
  tinygltf::Material stored;
  stored.name = printable(shown.name);
  stored.doubleSided = shown.double_sided;
  if (shown.shaders) stored.extras = extras_of(*shown.shaders);
  stored.pbrMetallicRoughness.metallicFactor = unit_interval(shown.metallic);
  stored.pbrMetallicRoughness.roughnessFactor = roughness_of(shown);
  set_base_colour(shown, stored);
  if (shown.shading == Shading::constant) {
    stored.extensions[use_extension("KHR_materials_unlit")] = tinygltf::Value();
  } else {
    set_lighting(shown, stored);
  }
  return entry->second = append_item(model_.materials, std::move(stored));
}

void GlbMaterials::report_ambient_colours() {
  if (ambient_colours_ == 0) return;
  output_.note(codes::not_in_format,
               "glTF cannot hold the ambient colour of " + grouped_count(ambient_colours_, "material"),
               "Ambient light falls on the diffuse colour instead.");
}

}  // namespace daekit
