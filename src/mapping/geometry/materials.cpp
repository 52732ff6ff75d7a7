#include "mapping/geometry/materials.hpp"

#include <algorithm>
#include <cmath>

#include "diagnostics/codes/geometry.hpp"
#include "diagnostics/codes/rules.hpp"
#include "mapping/geometry/images.hpp"
#include "mapping/geometry/sources.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

std::optional<Eigen::Vector4d> to_rgba(const std::vector<double>& numbers) {
  if (numbers.size() < 3) return std::nullopt;
  const Eigen::Vector4d colour(numbers[0], numbers[1], numbers[2], numbers.size() > 3 ? numbers[3] : 1);
  return colour.allFinite() ? std::optional(colour) : std::nullopt;
}

template <class SamplerStates>
void take_wraps(const SamplerStates& states, Texture& texture) {
  const auto take = [](const auto& given, Wrap& wrap) {
    if (!given) return;
    const std::string& mode = *given;
    wrap = mode == "WRAP" ? Wrap::repeat : mode.starts_with("MIRROR") ? Wrap::mirror : Wrap::clamp;
  };
  take(states.wrap_s(), texture.wrap_s);
  take(states.wrap_t(), texture.wrap_t);
}

/// Reads the common profile of one material's effect.
class EffectReader {
 public:
  EffectReader(LoadContext& context, MaterialLoader::Images& images,
               const collada::instance_effect_type& instance, const collada::effect_type& effect)
      : context_(context),
        images_(images),
        instance_(instance),
        effect_(effect),
        profile_(effect.profile_COMMON().front()) {}

  /// Returns the name of the diffuse texture's coordinates.
  std::string_view read(Material& material) {
    const collada::profile_common_technique& technique = profile_.technique();
    if (technique.constant()) read_shader(*technique.constant(), Shading::constant, material);
    if (technique.lambert()) read_shader(*technique.lambert(), Shading::lambert, material);
    if (technique.phong()) read_shader(*technique.phong(), Shading::phong, material);
    if (technique.blinn()) read_shader(*technique.blinn(), Shading::blinn, material);
    for (const xs::type* owner : std::array<const xs::type*, 3>{&effect_, &profile_, &technique}) {
      material.double_sided = material.double_sided || marked_double_sided(context_.lookup, *owner);
    }
    return texcoord_;
  }

 private:
  using ColourSlot = collada::fx_common_color_or_texture_type;

  template <class Shader>
  void read_shader(const Shader& shader, Shading shading, Material& material) {
    const auto take = [&](const auto& slot, Eigen::Vector4d& value) {
      if (slot) value = colour(*slot).value_or(value);
    };
    material.shading = shading;
    take(shader.emission(), material.emission);
    if constexpr (requires { shader.diffuse(); }) {
      take(shader.ambient(), material.ambient);
      take(shader.diffuse(), material.diffuse);
      if (shader.diffuse() && shader.diffuse()->texture())
        read_texture(*shader.diffuse()->texture(), material);
    } else {
      material.diffuse = {0, 0, 0, 1};
    }
    if constexpr (requires { shader.specular(); }) {
      take(shader.specular(), material.specular);
      if (shader.shininess()) material.shininess = number(*shader.shininess()).value_or(0);
    }
    const double factor = shader.transparency() ? number(*shader.transparency()).value_or(1) : 1;
    material.opacity =
        std::clamp(shader.transparent() ? opacity(*shader.transparent(), factor) : factor, 0.0, 1.0);
    if (material.opacity == 0) {
      context_.report(Severity::note, codes::invisible_material, context_.lookup.element_of(shader),
                      "the material " + quote(material.name) + " is fully transparent");
    }
  }

  /// The blend equations of "Determining Transparency". A texture counts as opaque.
  double opacity(const collada::fx_common_transparent_type& transparent, double factor) {
    const std::string& mode = transparent.opaque();
    const bool zero_is_opaque = mode.ends_with("ZERO");
    double amount = zero_is_opaque ? 0 : 1;
    if (const auto rgba = colour(transparent)) {
      amount = mode.starts_with("A") ? rgba->w()
                                     : 0.212671 * rgba->x() + 0.715160 * rgba->y() + 0.072169 * rgba->z();
    }
    return zero_is_opaque ? 1 - amount * factor : amount * factor;
  }

  std::optional<Eigen::Vector4d> colour(const ColourSlot& slot) {
    if (slot.color()) return to_rgba(*slot.color());
    if (!slot.param()) return std::nullopt;
    std::optional<Eigen::Vector4d> value;
    visit_parameter(slot.param()->ref(), [&](const auto& parameter) {
      if (parameter.float4()) value = to_rgba(*parameter.float4());
      if (parameter.float3()) value = to_rgba(*parameter.float3());
    });
    if (!value) report_parameter(*slot.param(), slot.param()->ref(), "colour");
    return value;
  }

  std::optional<double> number(const collada::fx_common_float_or_param_type& slot) {
    std::optional<double> value;
    if (slot.float_()) value = +*slot.float_();
    if (slot.param()) {
      visit_parameter(slot.param()->ref(), [&](const auto& parameter) {
        if (parameter.float_()) value = +*parameter.float_();
      });
      if (!value) report_parameter(*slot.param(), slot.param()->ref(), "number");
    }
    return value && std::isfinite(*value) ? value : std::nullopt;
  }

  /// Visits the definitions of a parameter so that each overrides the one before: the effect's, the
  /// profile's, then the material's.
  template <class Visit>
  void visit_parameter(const std::string& sid, Visit visit) const {
    for (const auto& parameter : effect_.newparam()) {
      if (parameter.sid() == sid) visit(parameter);
    }
    for (const auto& parameter : profile_.newparam()) {
      if (parameter.sid() == sid) visit(parameter);
    }
    for (const auto& parameter : instance_.setparam()) {
      const std::string& ref = parameter.ref();
      if (std::string_view(ref).substr(ref.rfind('/') + 1) == sid) visit(parameter);
    }
  }

  void report_parameter(const xs::type& place, const std::string& sid, const std::string& kind) {
    context_.tolerate(codes::unresolved_parameter, place,
                      quote(sid) + " names no " + kind + " of the effect; the default is used");
  }

  void read_texture(const collada::fx_common_color_or_texture_texture& reference, Material& material) {
    Texture texture;
    bool declared = false;
    const collada::instance_image_type* instance = nullptr;
    visit_parameter(reference.texture(), [&](const auto& parameter) {
      declared = true;
      if constexpr (requires { parameter.sampler_image(); }) {
        if (parameter.sampler_image()) instance = &*parameter.sampler_image();
        if (parameter.sampler_states()) take_wraps(*parameter.sampler_states(), texture);
      } else if (parameter.sampler2D()) {
        if (parameter.sampler2D()->instance_image()) instance = &*parameter.sampler2D()->instance_image();
        take_wraps(*parameter.sampler2D(), texture);
      }
    });
    const collada::image_type* image = nullptr;
    if (instance) {
      image = follow_optional<collada::image_type>(context_, instance->url(), *instance,
                                                   "the texture is left out");
    } else if (!declared) {  // Many exporters name the image itself.
      image = context_.lookup.follow<collada::image_type>("#" + reference.texture(), reference).target;
      if (!image) report_parameter(reference, reference.texture(), "sampler");
    }
    if (!image) return;
    const auto [entry, is_new] = images_.try_emplace(image);
    if (is_new) entry->second = read_image(context_, *image);
    texture.image = entry->second;
    if (!texture.image) return;
    material.diffuse_texture = std::move(texture);
    material.diffuse = Eigen::Vector4d::Ones();
    texcoord_ = reference.texcoord();
  }

  LoadContext& context_;
  MaterialLoader::Images& images_;
  const collada::instance_effect_type& instance_;
  const collada::effect_type& effect_;
  const collada::profile_common_type& profile_;
  std::string_view texcoord_;
};

}  // namespace

bool marked_double_sided(const Lookup& lookup, const xs::type& element) {
  bool marked = false;
  for (const xml::Element& extra : lookup.element_of(element).children("extra")) {
    xml::walk(extra, [&](const xml::Element& inner) {
      if (inner.is("double_sided"))
        marked = marked || trim(inner.text()) == "1" || trim(inner.text()) == "true";
      return true;
    });
  }
  return marked;
}

const LoadedMaterial& MaterialLoader::load(const collada::material_type& material, bool double_sided) {
  const auto [entry, is_new] = materials_.try_emplace({&material, double_sided});
  LoadedMaterial& loaded = entry->second;
  if (!is_new) return loaded;
  if (double_sided) {
    loaded = load(material, false);
    if (loaded.material->double_sided) return loaded;
    auto copy = std::make_shared<Material>(*loaded.material);
    copy->double_sided = true;
    loaded.material = std::move(copy);
    return loaded;
  }

  Material result;
  if (material.id()) result.name = *material.id();
  if (material.name() && !material.name()->empty()) result.name = *material.name();
  const collada::instance_effect_type& instance = material.instance_effect();
  const auto* effect =
      follow_optional<collada::effect_type>(context_, instance.url(), instance, "default colours are used");
  if (effect && effect->profile_COMMON().empty()) {
    context_.leave_out("shader effects");
  } else if (effect) {
    loaded.texcoord = EffectReader(context_, images_, instance, *effect).read(result);
  }
  loaded.material = std::make_shared<const Material>(std::move(result));
  return loaded;
}

}  // namespace daekit
