#include "mapping/export/effects.hpp"

#include <fmt/format.h>

#include <numbers>

#include "linkage/internal/materials.hpp"
#include "mapping/common/texture_turns.hpp"
#include "mapping/export/libraries.hpp"
#include "xml/build.hpp"
#include "xml/serialise.hpp"

namespace daekit::exporting {
namespace {

const char* wrap_name(Wrap wrap) {
  if (wrap == Wrap::repeat) return "WRAP";
  return wrap == Wrap::mirror ? "MIRROR" : "CLAMP";
}

collada::fx_sampler2D_type sampler_of(const Texture& texture, const std::string& image_url) {
  const auto name = [](Filter filter) { return filter == Filter::linear ? "LINEAR" : "NEAREST"; };
  collada::fx_sampler2D_type sampler;
  sampler.instance_image(collada::instance_image_type(image_url));
  sampler.wrap_s(wrap_name(texture.wrap_s));
  sampler.wrap_t(wrap_name(texture.wrap_t));
  if (texture.min_filter != Filter::unspecified) sampler.minfilter(name(texture.min_filter));
  if (texture.mag_filter != Filter::unspecified) sampler.magfilter(name(texture.mag_filter));
  if (texture.mip_filter != Filter::unspecified)
    sampler.mipfilter(texture.mip_filter == Filter::none ? "NONE" : name(texture.mip_filter));
  return sampler;
}

/// The samplers of one material. In 1.5, the first for an image has the image's id as its sid, because a
/// program that knows only the samplers of 1.4 looks a texture's name up among the images. In 1.4.1 none has,
/// as assimp would follow that name for ever.
class Samplers {
 public:
  Samplers(ExportContext& context, const Material& material, const ImageUrls& url_of) {
    for (const TextureRole& role : texture_roles) {
      const std::optional<Texture>& texture = material.*role.texture;
      if (!texture || role.texture == &Material::metallic_roughness_texture ||
          find(*texture) != entries_.end())
        continue;
      const std::string url = url_of(*texture->image);
      const bool is_first = std::none_of(entries_.begin(), entries_.end(),
                                         [&](const Entry& other) { return other.url == url; });
      const std::string id = url.substr(1);
      entries_.push_back(
          {&*texture, url,
           is_first && !context.is_1_4 ? id : context.ids.claim_for_paths({}, id + "-sampler")});
    }
  }

  [[nodiscard]] const std::string& sid_of(const Texture& texture) const { return find(texture)->sid; }

  template <class Parameters>
  void declare_in(Parameters& parameters) const {
    for (const Entry& entry : entries_) {
      typename Parameters::value_type parameter(entry.sid);
      parameter.sampler2D(sampler_of(*entry.texture, entry.url));
      parameters.push_back(parameter);
    }
  }

 private:
  struct Entry {
    const Texture* texture;
    std::string url;
    std::string sid;
  };

  [[nodiscard]] std::vector<Entry>::const_iterator find(const Texture& texture) const {
    const auto state = [](const Texture& of) {
      return std::tie(of.image, of.wrap_s, of.wrap_t, of.min_filter, of.mag_filter, of.mip_filter);
    };
    return std::find_if(entries_.begin(), entries_.end(),
                        [&](const Entry& entry) { return state(*entry.texture) == state(texture); });
  }

  std::vector<Entry> entries_;
};

const char* texcoord_name(const Texture& texture) {
  return texcoord_names[texture.uses_second_texcoords ? 1 : 0];
}

/// `fill` adds the content to a `<technique>`.
template <class Fill>
collada::extra_type extra_of(const char* profile, Fill fill) {
  xml::Tree tree;
  xml::Element& technique = xml::add_root(tree, "technique");
  fill(technique);
  collada::extra_type extra;
  extra.technique().push_back(Technique(profile, xml::serialise_content(technique, {})));
  return extra;
}

/// assimp and three.js read no wrap mode from a sampler.
bool needs_placement(const Texture& texture) {
  return is_placed(texture) || texture.wrap_s != Wrap::repeat || texture.wrap_t != Wrap::repeat;
}

/// In the names of Maya's profile.
void add_placement(xml::Element& technique, const Texture& texture) {
  for (const auto& [axis, wrap] : {std::pair('U', texture.wrap_s), std::pair('V', texture.wrap_t)}) {
    xml::add(technique, fmt::format("wrap{}", axis), {}, wrap == Wrap::clamp ? "0" : "1");
    if (wrap == Wrap::mirror) xml::add(technique, fmt::format("mirror{}", axis), {}, "1");
  }
  xml::add(technique, "repeatU", {}, fmt::format("{}", texture.repeat.x()));
  xml::add(technique, "repeatV", {}, fmt::format("{}", texture.repeat.y()));
  const Eigen::Vector2d offset = turned_about_middle(texture.offset, -texture.rotation);
  xml::add(technique, "offsetU", {}, fmt::format("{}", offset.x()));
  xml::add(technique, "offsetV", {}, fmt::format("{}", offset.y()));
  if (texture.rotation != 0)
    xml::add(technique, "rotateUV", {}, fmt::format("{}", texture.rotation / std::numbers::pi * 180));
}

collada::fx_common_color_or_texture_texture reference_to(const Texture& texture, const Samplers& samplers) {
  collada::fx_common_color_or_texture_texture reference(samplers.sid_of(texture), texcoord_name(texture));
  if (needs_placement(texture))
    reference.extra().push_back(extra_of("MAYA", [&](xml::Element& maya) { add_placement(maya, texture); }));
  return reference;
}

collada::fx_common_color_or_texture_type slot_of(const Eigen::Vector4d& rgba,
                                                 const std::optional<Texture>& texture,
                                                 const Samplers& samplers) {
  collada::fx_common_color_or_texture_type slot;
  if (texture) {
    slot.texture(reference_to(*texture, samplers));
  } else {
    slot.color(collada::fx_common_color_or_texture_color(NumberList<double>(rgba.data(), rgba.data() + 4)));
  }
  return slot;
}

collada::fx_common_float_or_param_type number_of(double value) {
  collada::fx_common_float_or_param_type slot;
  slot.float_(collada::fx_common_float_or_param_float(value));
  return slot;
}

template <class Shader>
Shader shader_of(const Material& material, const Samplers& samplers) {
  Shader shader;
  shader.emission(slot_of(material.emission, material.emission_texture, samplers));
  if constexpr (requires { shader.diffuse(); }) {
    shader.ambient(slot_of(material.ambient, material.ambient_texture, samplers));
    shader.diffuse(slot_of(material.diffuse, material.diffuse_texture, samplers));
  }
  if constexpr (requires { shader.specular(); }) {
    shader.specular(slot_of(material.specular, material.specular_texture, samplers));
    shader.shininess(number_of(material.shininess));
  }
  double factor = material.opacity;
  if (material.opacity_texture) {
    collada::fx_common_transparent_type transparent;
    transparent.texture(reference_to(*material.opacity_texture, samplers));
    transparent.opaque(std::string(opacity_mode_names.at(static_cast<std::size_t>(material.opacity_mode))));
    shader.transparent(transparent);
    factor =
        material.opacity_texture_factor * (is_opaque_at_zero(material.opacity_mode) ? 1 : material.opacity);
  }
  if (factor != 1) shader.transparency(number_of(factor));
  return shader;
}

/// As FCollada writes it.
void add_bump(xml::Element& technique, const Texture& texture, const Samplers& samplers,
              xml::Attributes type) {
  xml::Element& reference =
      xml::add(xml::add(technique, "bump", type), "texture",
               {{"texture", samplers.sid_of(texture)}, {"texcoord", texcoord_name(texture)}});
  if (needs_placement(texture))
    add_placement(xml::add(xml::add(reference, "extra"), "technique", {{"profile", "MAYA"}}), texture);
}

collada::profile_common_technique technique_of(const Material& material, const Samplers& samplers) {
  collada::profile_common_technique technique("COMMON");
  // <constant> has no place for a diffuse texture.
  const bool needs_diffuse = material.shading == Shading::constant && material.diffuse_texture;
  switch (needs_diffuse ? Shading::lambert : material.shading) {
    case Shading::constant:
      technique.constant(shader_of<collada::profile_common_technique_constant>(material, samplers));
      break;
    case Shading::lambert:
      technique.lambert(shader_of<collada::profile_common_technique_lambert>(material, samplers));
      break;
    case Shading::phong:
      technique.phong(shader_of<collada::profile_common_technique_phong>(material, samplers));
      break;
    case Shading::blinn:
      technique.blinn(shader_of<collada::profile_common_technique_blinn>(material, samplers));
      break;
  }
  if (!material.normal_texture && !material.bump_texture && !material.double_sided) return technique;
  // three.js reads only the last technique here, and none in the profile.
  technique.extra().push_back(extra_of("FCOLLADA", [&](xml::Element& bumps) {
    if (material.double_sided) xml::add(bumps, "double_sided", {}, "1");
    if (material.normal_texture)
      add_bump(bumps, *material.normal_texture, samplers, {{"bumptype", "NORMALMAP"}});
    if (material.bump_texture) add_bump(bumps, *material.bump_texture, samplers, {});
  }));
  return technique;
}

}  // namespace

void add_common_profile(ExportContext& context, collada::effect_type& effect, const Material& material,
                        const ImageUrls& url_of) {
  const Samplers samplers(context, material, url_of);
  collada::profile_common_type profile(technique_of(material, samplers));
  // three.js throws on a sampler of COLLADA 1.5 in the profile, and overlooks one in the effect. Beside
  // shaders, though, that would be read back as one of their parameters.
  if (material.shaders || context.is_1_4) {
    samplers.declare_in(profile.newparam());
  } else {
    samplers.declare_in(effect.newparam());
  }
  if (material.double_sided)
    profile.extra().push_back(
        extra_of("GOOGLEEARTH", [](xml::Element& earth) { xml::add(earth, "double_sided", {}, "1"); }));
  effect.profile_COMMON().push_back(profile);
}

}  // namespace daekit::exporting
