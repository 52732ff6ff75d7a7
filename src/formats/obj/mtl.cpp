#include "formats/obj/mtl.hpp"

#include <fmt/format.h>

#include "support/text.hpp"

namespace daekit {
namespace {

/// OBJ has one set of texture coordinates.
bool is_on_first_set(const std::optional<Texture>& texture) {
  return texture && !texture->uses_second_texcoords;
}

std::string colour_line(std::string_view key, const Eigen::Vector3d& colour) {
  return fmt::format("{} {:.6g}\n", key, fmt::join(colour, " "));
}

}  // namespace

std::string obj_name(std::string_view name) {
  return name.empty() ? "unnamed" : sanitise_name(printable(name));
}

std::string MtlWriter::map_line(std::string_view key, const PortableImage* image, const Texture& texture) {
  if (!image) return {};
  std::string& file = files_[image];
  if (file.empty())
    file = output_.add_file(obj_name(image->name), image->is_jpeg ? ".jpg" : ".png", image->bytes);
  std::string line(key);
  if (texture.wrap_s == Wrap::clamp && texture.wrap_t == Wrap::clamp) line += " -clamp on";
  if (!texture.repeat.isOnes(0)) line += fmt::format(" -s {:.6g} 1", fmt::join(texture.repeat, " "));
  if (!texture.offset.isZero(0)) line += fmt::format(" -o {:.6g} 0", fmt::join(texture.offset, " "));
  return fmt::format("{} {}\n", line, file);
}

std::string MtlWriter::map_line(std::string_view key, const std::optional<Texture>& texture) {
  return is_on_first_set(texture) ? map_line(key, images_.plain(*texture->image), *texture) : "";
}

std::string MtlWriter::entry(const Material& material, const std::string& name) {
  const std::string diffuse = map_line("map_Kd", colour_texture(material));
  const std::string ambient = map_line("map_Ka", material.ambient_texture);
  const std::string specular = map_line("map_Ks", material.specular_texture);
  const auto [glow, emission] = glow_of(material);
  const std::string emitted = map_line("map_Ke", glow);
  const int model = material.shading == Shading::constant ? 0 : material.shading == Shading::lambert ? 1 : 2;

  std::string entry = fmt::format("newmtl {}\n", name);
  entry +=
      colour_line("Ka", ambient.empty() ? unit_rgb(material.ambient) : tint_of(material.ambient_texture));
  entry += colour_line("Kd", diffuse.empty() ? plain_colour(material) : tint_of(colour_texture(material)));
  entry +=
      colour_line("Ks", specular.empty() ? unit_rgb(material.specular) : tint_of(material.specular_texture));
  entry += colour_line("Ke", emitted.empty() ? unit_rgb(material.emission) : emission);
  entry += fmt::format("Ns {:.6g}\nd {:.6g}\nillum {}\n", 1000 * unit_interval(material.shininess / 1000),
                       unit_interval(material.opacity), model);
  entry += diffuse + ambient + specular + emitted;
  if (is_on_first_set(material.opacity_texture))
    entry += map_line("map_d", images_.opacity(material), *material.opacity_texture);
  if (material.normal_texture) {
    entry += map_line("norm", material.normal_texture) + map_line("bump", material.bump_texture);
  } else if (is_on_first_set(material.bump_texture)) {
    entry += map_line("norm", images_.normals(*material.bump_texture->image), *material.bump_texture);
  }
  return entry + '\n';
}

}  // namespace daekit
