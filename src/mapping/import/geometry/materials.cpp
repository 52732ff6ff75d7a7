#include "mapping/import/geometry/materials.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "diagnostics/codes/geometry.hpp"
#include "mapping/import/common/source_elements.hpp"
#include "mapping/import/geometry/sources.hpp"
#include "mapping/import/geometry/textures.hpp"

namespace daekit {
namespace {

std::optional<Eigen::Vector4d> to_rgba(const std::vector<double>& numbers) {
  if (numbers.size() < 3) return std::nullopt;
  const Eigen::Vector4d colour(numbers[0], numbers[1], numbers[2], numbers.size() > 3 ? numbers[3] : 1);
  return colour.allFinite() ? std::optional(colour) : std::nullopt;
}

using TextureMember = std::optional<Texture> Material::*;

/// The texture that an element of an exporter's extra holds; null if a Material has no such thing.
TextureMember texture_in_extra(const xml::Element& holder, Shading shading) {
  const std::string name = ascii_lower(holder.name());
  if (name == "bump" && ascii_lower(holder.attribute("bumptype")) != "normalmap")
    return &Material::bump_texture;
  if (is_one_of(name, "bump normal normalmap normal_map")) return &Material::normal_texture;
  const bool shines = shading == Shading::phong || shading == Shading::blinn;
  return shines && is_one_of(name, "specularlevel spec_level") ? &Material::specular_texture : nullptr;
}

}  // namespace

/// Reads the common profile of one material's effect.
class MaterialLoader::EffectReader {
 public:
  EffectReader(MaterialLoader& loader, const CommonEffect& effect, Material& material, LoadedMaterial& loaded)
      : loader_(loader), context_(loader.context_), effect_(effect), material_(material), loaded_(loaded) {}

  void read() {
    const collada::profile_common_technique& technique = effect_.profile.technique();
    if (technique.constant()) read_shader(*technique.constant(), Shading::constant);
    if (technique.lambert()) read_shader(*technique.lambert(), Shading::lambert);
    if (technique.phong()) read_shader(*technique.phong(), Shading::phong);
    if (technique.blinn()) read_shader(*technique.blinn(), Shading::blinn);
    read_other_textures(context_.lookup.element_of(effect_.profile));
    for (const xml::Element& extra : context_.lookup.element_of(effect_.effect).children("extra"))
      read_other_textures(extra);
    for (const xs::type* owner :
         std::array<const xs::type*, 3>{&effect_.effect, &effect_.profile, &technique})
      material_.double_sided = material_.double_sided || marked_double_sided(context_.lookup, *owner);
    if (material_.diffuse_texture) material_.diffuse = Eigen::Vector4d::Ones();
  }

 private:
  using ColourSlot = collada::fx_common_color_or_texture_type;

  template <class Shader>
  void read_shader(const Shader& shader, Shading shading) {
    const auto take = [&](const auto& slot, Eigen::Vector4d& value, TextureMember texture) {
      if (!slot) return;
      value = colour(*slot).value_or(value);
      take_texture(*slot, texture);
    };
    material_.shading = shading;
    take(shader.emission(), material_.emission, &Material::emission_texture);
    if constexpr (requires { shader.diffuse(); }) {
      take(shader.ambient(), material_.ambient, &Material::ambient_texture);
      take(shader.diffuse(), material_.diffuse, &Material::diffuse_texture);
      loaded_.has_default_grey = !shader.diffuse();
    } else {
      loaded_.has_default_grey = false;
      material_.diffuse = {0, 0, 0, 1};
    }
    if constexpr (requires { shader.specular(); }) {
      take(shader.specular(), material_.specular, &Material::specular_texture);
      if (shader.shininess()) material_.shininess = number(*shader.shininess()).value_or(0);
    }
    read_opacity(shader.transparent() ? &*shader.transparent() : nullptr,
                 shader.transparency() ? transparency(*shader.transparency()) : 1);
    if (material_.opacity == 0) {
      context_.report(Severity::note, codes::invisible_material, shader,
                      "the material " + quote(material_.name) + " is fully transparent");
    }
    const bool mirrors = shader.reflective() && shader.reflective()->color() &&
                         !to_rgba(*shader.reflective()->color())
                              .value_or(Eigen::Vector4d::Zero())
                              .template head<3>()
                              .isZero(0);
    if (mirrors && (!shader.reflectivity() || stated(*shader.reflectivity()) != 0.0))
      context_.leave_out("reflections");
    const bool bends = shader.index_of_refraction() && stated(*shader.index_of_refraction()).value_or(1) > 1;
    if (bends && material_.opacity < 1) context_.leave_out("refractions");
  }

  double transparency(const collada::fx_common_float_or_param_type& slot) {
    const std::optional<double> factor = number(slot);
    if (!factor) return 1;
    bool backwards = context_.options.transparency == Transparency::inverted;
    if (context_.options.transparency == Transparency::automatic) {
      const xml::Element& element = context_.lookup.element_of(slot);
      backwards = loader_.habits_.try_emplace(&element.tree(), element.tree())
                      .first->second.counts_backwards(element);
    }
    return backwards ? 1 - *factor : *factor;
  }

  void read_opacity(const collada::fx_common_transparent_type* transparent, double factor) {
    OpacityMode mode = OpacityMode::alpha_one;
    std::optional<Eigen::Vector4d> rgba;
    if (transparent) {
      const std::string& name = transparent->opaque();
      mode =
          static_cast<OpacityMode>(std::find(opacity_mode_names.begin(), opacity_mode_names.end() - 1, name) -
                                   opacity_mode_names.begin());
      rgba = colour(*transparent);
      take_texture(*transparent, &Material::opacity_texture);
    }
    const bool zero_is_opaque = is_opaque_at_zero(mode);
    material_.opacity = rgba             ? opacity_of(*rgba, mode, factor)
                        : zero_is_opaque ? 1
                                         : std::clamp(factor, 0.0, 1.0);
    if (!material_.opacity_texture) return;
    material_.opacity_mode = mode;
    if (zero_is_opaque) material_.opacity_texture_factor = factor;
  }

  void take_texture(const ColourSlot& slot, TextureMember member) {
    if (slot.texture()) take_texture(context_.lookup.element_of(*slot.texture()), member);
  }

  void take_texture(const xml::Element& reference, TextureMember member) {
    taken_.insert(&reference);
    material_.*member = read_texture(context_, loader_.images_, effect_, reference);
    for (std::size_t role = 0; role < texture_roles.size(); ++role) {
      if (texture_roles[role].texture == member)
        loaded_.texcoords[role] = trim(reference.attribute("texcoord"));
    }
  }

  /// Takes the textures of the common extras, and counts all others.
  void read_other_textures(const xml::Element& owner) {
    xml::walk(owner, [&](const xml::Element& element) {
      if (!element.is("texture") || taken_.contains(&element)) return true;
      const TextureMember member = texture_in_extra(*element.parent(), material_.shading);
      if (member && !(material_.*member)) {
        take_texture(element, member);
      } else {
        context_.leave_out("textures for reflection, gloss, further layers and the like");
      }
      return true;
    });
  }

  std::optional<Eigen::Vector4d> colour(const ColourSlot& slot) {
    if (slot.color()) return to_rgba(*slot.color());
    if (!slot.param()) return std::nullopt;
    std::optional<Eigen::Vector4d> value;
    effect_.visit_parameter(slot.param()->ref(), [&](const auto& parameter) {
      if (parameter.float4()) value = to_rgba(*parameter.float4());
      if (parameter.float3()) value = to_rgba(*parameter.float3());
    });
    if (!value) report_parameter(context_, *slot.param(), slot.param()->ref(), "colour");
    return value;
  }

  /// The slot's number, or that of its parameter.
  [[nodiscard]] std::optional<double> stated(const collada::fx_common_float_or_param_type& slot) const {
    std::optional<double> value;
    if (slot.float_()) value = +*slot.float_();
    if (!slot.param()) return value;
    effect_.visit_parameter(slot.param()->ref(), [&](const auto& parameter) {
      if (parameter.float_()) value = +*parameter.float_();
    });
    return value;
  }

  /// As `stated`, for a number that is needed.
  std::optional<double> number(const collada::fx_common_float_or_param_type& slot) {
    const std::optional<double> value = stated(slot);
    if (!value && slot.param()) report_parameter(context_, *slot.param(), slot.param()->ref(), "number");
    return value && std::isfinite(*value) ? value : std::nullopt;
  }

  MaterialLoader& loader_;
  LoadContext& context_;
  const CommonEffect& effect_;
  Material& material_;
  LoadedMaterial& loaded_;
  std::unordered_set<const xml::Element*> taken_;
};

bool marked_double_sided(const Lookup& lookup, const xs::type& element) {
  bool marked = false;
  for (const xml::Element& extra : lookup.element_of(element).children("extra")) {
    xml::walk(extra, [&](const xml::Element& inner) {
      marked = marked || (inner.is("double_sided") && is_switched_on(inner));
      return true;
    });
  }
  return marked;
}

const LoadedMaterial& MaterialLoader::load(const collada::material_type& material) {
  const auto [entry, is_new] = materials_.try_emplace(&material);
  LoadedMaterial& loaded = entry->second;
  if (!is_new) return loaded;

  Material result;
  result.source_element = read_source_element(context_.lookup.element_of(material));
  if (material.id()) result.name = *material.id();
  if (material.name() && !material.name()->empty()) result.name = *material.name();
  const collada::instance_effect_type& instance = material.instance_effect();
  const auto* effect =
      follow_optional<collada::effect_type>(context_, instance.url(), instance, "default colours are used");
  if (effect)
    result.shaders = shaders_.load(context_.lookup.element_of(*effect), context_.lookup.element_of(instance));
  if (effect && !effect->profile_COMMON().empty()) {
    EffectReader(*this, {instance, *effect, effect->profile_COMMON().front()}, result, loaded).read();
  }
  loaded.material = std::make_shared<const Material>(std::move(result));
  return loaded;
}

std::shared_ptr<const Material> MaterialLoader::adapt(const LoadedMaterial& loaded, MaterialUse use) {
  use.double_sided = use.double_sided && !loaded.material->double_sided;
  use.has_vertex_colours = use.has_vertex_colours && loaded.has_default_grey;
  if (use == MaterialUse()) return loaded.material;
  std::shared_ptr<const Material>& adapted = adapted_[{&loaded, use}];
  if (adapted) return adapted;
  Material copy = *loaded.material;
  if (use.has_vertex_colours) copy.diffuse.setOnes();
  copy.double_sided = copy.double_sided || use.double_sided;
  for (std::size_t role = 0; role < texture_roles.size(); ++role) {
    std::optional<Texture>& texture = copy.*texture_roles[role].texture;
    if (texture) texture->uses_second_texcoords = use.sets[role] == 1;
    if (use.sets[role] <= 1) continue;
    texture.reset();
    context_.leave_out("textures on a third set of coordinates");
  }
  return adapted = std::make_shared<const Material>(std::move(copy));
}

}  // namespace daekit
