#include "formats/gltf/gltf_material_reader.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/geometry.hpp"
#include "formats/common/textures.hpp"
#include "formats/gltf/gltf_conventions.hpp"
#include "io/file_kinds.hpp"

namespace daekit::gltf {
namespace {

/// An empty object if the owner lacks it.
const Json& member_of(const Json& owner, const char* name) {
  static const Json none = Json::object();
  const auto found = owner.find(name);
  return found == owner.end() ? none : *found;
}

const Json& extension_of(const Json& owner, const char* name) {
  return member_of(member_of(owner, "extensions"), name);
}

bool has_extension(const Json& owner, const char* name) {
  return member_of(owner, "extensions").contains(name);
}

/// Three numbers leave the fourth as it is.
template <class Vector>
Vector numbers_in(const Json& owner, const char* name, Vector otherwise) {
  for (Eigen::Index k = 0; const Json& number : member_of(owner, name)) otherwise[k++] = number.get<double>();
  return otherwise;
}

Wrap to_wrap(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

/// Of OpenGL's numbers for filters, the odd ones are linear within an image.
void take_sampler(const tinygltf::Sampler& sampler, Texture& texture) {
  const auto within = [](int filter) {
    return filter <= 0 ? Filter::unspecified : filter % 2 == 1 ? Filter::linear : Filter::nearest;
  };
  texture.wrap_s = to_wrap(sampler.wrapS);
  texture.wrap_t = to_wrap(sampler.wrapT);
  texture.mag_filter = within(sampler.magFilter);
  texture.min_filter = within(sampler.minFilter);
  if (sampler.minFilter > 0) texture.mip_filter = Filter::none;
  if (sampler.minFilter >= TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST)
    texture.mip_filter = Filter::nearest;
  if (sampler.minFilter >= TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR) texture.mip_filter = Filter::linear;
}

/// A texture replaces its colour, and so takes that for its tint.
void paint(Eigen::Vector4d& colour, std::optional<Texture>& slot, const Eigen::Vector4d& factor,
           std::optional<Texture> texture) {
  if (texture) texture->tint = factor.head<3>();
  colour << (texture ? Eigen::Vector3d::Ones() : factor.head<3>().eval()), 1;
  slot = std::move(texture);
}

}  // namespace

std::shared_ptr<const Image> MaterialReader::read_image(int index) {
  const Json& given = source_.images[index];
  const std::string pointer = fmt::format("/images/{}", index);
  std::shared_ptr<const std::string> decoded;
  std::optional<std::string_view> bytes;
  if (given.contains("bufferView")) {
    bytes = source_.view(given["bufferView"].get<int>());
  } else if (!given.contains("uri")) {
    source_.fault(pointer, "has neither a uri nor a bufferView");
  } else if (const auto& uri = given["uri"].get_ref<const std::string&>(); uri.starts_with("data:")) {
    decoded = source_.decode_uri(uri, pointer + "/uri");
    if (decoded) bytes = *decoded;
  } else {
    return source_.files.image(uri);
  }
  if (!bytes || !source_.spend(static_cast<double>(bytes->size()), pointer)) return nullptr;
  if (!is_image(*bytes)) {
    source_.warn(codes::not_an_image, pointer, "is not an image");
    return nullptr;
  }
  std::string name = given.value("name", "");
  if (name.empty()) name = fmt::format("image_{}", index);
  return shared_images_.share(
      std::make_shared<const Image>(Image{std::move(name), {}, {bytes->begin(), bytes->end()}}));
}

std::optional<Texture> MaterialReader::texture(const Json& owner, const char* name) {
  if (!owner.contains(name)) return std::nullopt;
  const Json& use = owner[name];
  const Json& transform = extension_of(use, "KHR_texture_transform");
  const tinygltf::Texture& given = source_.model.textures[use["index"].get<std::size_t>()];
  const int set = transform.value("texCoord", use.value("texCoord", 0));
  if (given.source < 0 || set > 1) {
    source_.left_out.add(set > 1 ? "textures on a third set of coordinates" : "textures without an image");
    return std::nullopt;
  }
  const auto [image, is_new] = images_.try_emplace(given.source);
  if (is_new) image->second = read_image(given.source);
  if (!image->second) return std::nullopt;
  Texture texture{.image = image->second,
                  .repeat = numbers_in(transform, "scale", Eigen::Vector2d(1, 1)),
                  .offset = numbers_in(transform, "offset", Eigen::Vector2d(0, 0)),
                  .uses_second_texcoords = set == 1,
                  .rotation = transform.value("rotation", 0.0),
                  .strength = use.value("scale", use.value("strength", 1.0))};
  texture.offset = flipped_offset(texture, false);
  if (given.sampler >= 0) take_sampler(source_.model.samplers[given.sampler], texture);
  return texture;
}

void MaterialReader::read_surface(const Json& given, Material& material) {
  const bool is_glossy = has_extension(given, "KHR_materials_pbrSpecularGlossiness");
  const Json& surface = is_glossy ? extension_of(given, "KHR_materials_pbrSpecularGlossiness")
                                  : member_of(given, "pbrMetallicRoughness");
  const Eigen::Vector4d base =
      numbers_in(surface, is_glossy ? "diffuseFactor" : "baseColorFactor", Eigen::Vector4d(1, 1, 1, 1));
  const std::optional<Texture> colours = texture(surface, is_glossy ? "diffuseTexture" : "baseColorTexture");

  const std::string mode = given.value("alphaMode", "OPAQUE");
  material.alpha_mode = mode == "MASK"    ? AlphaMode::mask
                        : mode == "BLEND" ? AlphaMode::blend
                                          : AlphaMode::opaque;
  material.alpha_cutoff = given.value("alphaCutoff", 0.5);
  if (mode != "OPAQUE") {
    material.opacity = unit_interval(base.w());
    material.opacity_texture = colours;
    if (mode == "MASK" && !colours) material.opacity = base.w() < material.alpha_cutoff ? 0 : 1;
  }

  if (has_extension(given, "KHR_materials_unlit")) {
    material.shading = Shading::constant;
    material.diffuse = {0, 0, 0, 1};
    return paint(material.emission, material.emission_texture, base, colours);
  }
  paint(material.diffuse, material.diffuse_texture, base, colours);
  material.metallic = is_glossy ? 0 : unit_interval(surface.value("metallicFactor", 1.0));
  material.roughness = unit_interval(is_glossy ? 1 - surface.value("glossinessFactor", 1.0)
                                               : surface.value("roughnessFactor", 1.0));
  if (is_glossy && surface.contains("specularGlossinessTexture")) {
    source_.left_out.add("textures of specular and glossiness");
    material.roughness = 1;
  }
  if (!is_glossy) material.metallic_roughness_texture = texture(surface, "metallicRoughnessTexture");
  read_lighting(given, material);
}

void MaterialReader::read_lighting(const Json& given, Material& material) {
  const Eigen::Vector4d black(0, 0, 0, 1);
  if (const Eigen::Vector4d glow = numbers_in(given, "emissiveFactor", black); glow != black)
    paint(material.emission, material.emission_texture, glow, texture(given, "emissiveTexture"));
  // Without its image, it would glow all over.
  if (given.contains("emissiveTexture") && !material.emission_texture) material.emission = black;
  material.normal_texture = texture(given, "normalTexture");
  material.ambient_texture = texture(given, "occlusionTexture");

  const Json& specular = extension_of(given, "KHR_materials_specular");
  source_.left_out.add("textures of specular strength", specular.count("specularTexture"));
  if (material.roughness == 1) {
    source_.left_out.add("specular colours of wholly rough materials", specular.empty() ? 0 : 1);
    return;
  }
  material.shading = Shading::blinn;
  material.shininess = shininess_for(material.roughness);
  const double grey =
      specular.empty() ? usual_specular(material.shininess) : specular.value("specularFactor", 1.0);
  paint(material.specular, material.specular_texture,
        grey * numbers_in(specular, "specularColorFactor", Eigen::Vector4d(1, 1, 1, 1)),
        texture(specular, "specularColorTexture"));
}

std::shared_ptr<const Material> MaterialReader::material(int index) {
  if (index < 0) return default_material();
  std::shared_ptr<const Material>& known = materials_[index];
  if (known) return known;
  const Json& given = source_.materials[index];
  Material material{.name = given.value("name", ""), .double_sided = given.value("doubleSided", false)};
  if (material.name.empty()) material.name = fmt::format("material_{}", index);
  read_surface(given, material);
  return known = std::make_shared<const Material>(std::move(material));
}

}  // namespace daekit::gltf
