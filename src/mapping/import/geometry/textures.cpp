#include "mapping/import/geometry/textures.hpp"

#include <cmath>
#include <numbers>

#include "mapping/common/texture_turns.hpp"
#include "mapping/import/geometry/sources.hpp"
#include "support/numbers.hpp"

namespace daekit {
namespace {

/// What the definitions of a sampler say, each on top of the one before.
struct Sampler {
  template <class States>
  void take(const States& states) {
    const auto take_word = [](const auto& given, std::string_view& word) {
      if (given) word = static_cast<const std::string&>(*given);
    };
    take_word(states.wrap_s(), wrap_s);
    take_word(states.wrap_t(), wrap_t);
    take_word(states.magfilter(), mag_filter);
    take_word(states.minfilter(), min_filter);
    take_word(states.mipfilter(), mip_filter);
  }

  bool declared = false;
  const collada::instance_image_type* image = nullptr;
  std::string_view wrap_s = "WRAP";
  std::string_view wrap_t = "WRAP";
  std::string_view mag_filter;
  std::string_view min_filter;
  std::string_view mip_filter;
};

Sampler find_sampler(const CommonEffect& effect, std::string_view sid) {
  Sampler sampler;
  effect.visit_parameter(sid, [&](const auto& parameter) {
    sampler.declared = true;
    if constexpr (requires { parameter.sampler_image(); }) {
      if (parameter.sampler_image()) sampler.image = &*parameter.sampler_image();
      if (parameter.sampler_states()) sampler.take(*parameter.sampler_states());
    } else if (parameter.sampler2D()) {
      if (parameter.sampler2D()->instance_image()) sampler.image = &*parameter.sampler2D()->instance_image();
      sampler.take(*parameter.sampler2D());
    }
  });
  return sampler;
}

Wrap to_wrap(std::string_view mode) {
  if (mode == "WRAP") return Wrap::repeat;
  return mode.starts_with("MIRROR") ? Wrap::mirror : Wrap::clamp;
}

Filter to_filter(std::string_view mode) {
  if (mode.empty()) return Filter::unspecified;
  if (mode == "NONE") return Filter::none;
  return mode == "NEAREST" ? Filter::nearest : Filter::linear;
}

/// The names of Maya's place2dTexture, which the exporters of 3ds Max and others write too. False if a part
/// of the placement cannot be held.
bool take_placement(const xml::Element& setting, Texture& texture) {
  const std::string_view name = setting.name();
  const std::string_view stem = name.substr(0, name.size() - 1);
  const int axis = name.ends_with('U') ? 0 : 1;
  Wrap& wrap = axis == 0 ? texture.wrap_s : texture.wrap_t;
  if (is_one_of(name, "mirrorU mirrorV") && is_switched_on(setting)) wrap = Wrap::mirror;
  if (is_one_of(name, "wrapU wrapV") && !is_switched_on(setting) && wrap == Wrap::repeat) wrap = Wrap::clamp;

  const xml::Element* number = setting.child("float");
  const std::optional<double> value = parse_number<double>((number ? *number : setting).text());
  if (!value || !std::isfinite(static_cast<float>(*value)))
    return !is_one_of(stem, "repeat offset") && name != "rotateUV";
  if (stem == "repeat") texture.repeat[axis] = *value;
  if (stem == "offset") texture.offset[axis] = *value;
  if (name == "rotateUV") texture.rotation = *value / 180 * std::numbers::pi;
  if (stem == "coverage") return *value == 1;
  return *value == 0 || !is_one_of(name, "rotateFrame translateFrameU translateFrameV stagger");
}

}  // namespace

std::optional<Texture> read_texture(LoadContext& context, ImageLoader& images, const CommonEffect& effect,
                                    const xml::Element& reference) {
  const std::string_view sid = trim(reference.attribute("texture"));
  const Sampler sampler = find_sampler(effect, sid);
  const collada::image_type* image = nullptr;
  if (sampler.image) {
    image = follow_optional<collada::image_type>(context, sampler.image->url(), *sampler.image,
                                                 "the texture is left out");
    if (!image) return std::nullopt;
  } else if (!sampler.declared) {  // Many exporters name the image itself.
    image = Lookup::as<collada::image_type>(context.lookup.index().find_id(sid, reference));
    // An extra belongs to another program, so what it names is no fault of the file.
    if (!image && reference.bound) {
      report_parameter(context, reference, sid, "sampler");
      return std::nullopt;
    }
  }
  Texture texture{
      image ? images.load(*image) : nullptr, to_wrap(sampler.wrap_s),       to_wrap(sampler.wrap_t),
      to_filter(sampler.mag_filter),         to_filter(sampler.min_filter), to_filter(sampler.mip_filter)};
  if (!texture.image) {
    context.leave_out("textures without a two-dimensional image");
    return std::nullopt;
  }
  if (is_one_of(sampler.wrap_s, "BORDER MIRROR_ONCE") || is_one_of(sampler.wrap_t, "BORDER MIRROR_ONCE"))
    context.leave_out("border and mirror-once wrap modes");
  bool placed = true;
  xml::walk(reference, [&](const xml::Element& setting) {
    placed = take_placement(setting, texture) && placed;
    return true;
  });
  texture.offset = turned_about_middle(texture.offset, texture.rotation);
  if (!placed) context.leave_out("frames of textures");
  return texture;
}

}  // namespace daekit
