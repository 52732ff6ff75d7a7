#include "formats/obj/mtl_reader.hpp"

#include <fmt/format.h>

#include "diagnostics/codes/geometry.hpp"
#include "diagnostics/codes/meshes.hpp"
#include "diagnostics/codes/rules.hpp"
#include "formats/common/pixels.hpp"
#include "formats/common/statements.hpp"
#include "linkage/internal/materials.hpp"
#include "support/loose_numbers.hpp"
#include "support/text.hpp"

namespace daekit {
namespace {

using MtlWords = std::span<const std::string_view>;

constexpr std::string_view keeps_default = "the default is used";

/// Of the specification, of its extension for physically based rendering, and of common exporters.
constexpr Names unheld_mtl_statements =
    "ni tf kt km sharpness disp decal refl pr pm ps pc pcr aniso anisor map_aat map_ns map_pr map_pm map_ps "
    "map_refl map_disp map_tr map_ao map_rma map_orm";

/// The `TextureRole` of a keyword in lower case; empty if it has none.
std::string_view role_of_map(std::string_view keyword) {
  constexpr auto roles =
      std::to_array<std::pair<Names, std::string_view>>({{"map_kd", "diffuse"},
                                                         {"map_ka", "ambient"},
                                                         {"map_ks", "specular"},
                                                         {"map_ke map_emissive", "emission"},
                                                         {"map_d map_opacity", "opacity"},
                                                         {"norm map_norm map_normal map_kn", "normal"},
                                                         {"bump map_bump", "bump"}});
  for (const auto& [keywords, role] : roles) {
    if (is_one_of(keyword, keywords)) return role;
  }
  return {};
}

/// Nothing, with a finding, unless there are one or `expected` finite numbers.
std::optional<StatementNumbers> mtl_numbers(MeshText& text, std::string_view keyword, MtlWords words,
                                            std::size_t expected) {
  const StatementNumbers list = text.numbers(words, expected, text.policy.of_clear_intent, keeps_default);
  if (!list.is_finite()) return std::nullopt;
  if (list.count == 1 || list.count == expected) return list;
  const bool has_surplus = list.count > expected;
  text.add({text.policy.of_clear_intent, codes::invalid_mesh,
            has_surplus ? "the rest are passed over" : keeps_default},
           keyword, [&] {
             return fmt::format("{} has {}, and needs {}", quote(keyword), counted(list.count, "number"),
                                expected);
           });
  return has_surplus ? std::optional(list) : std::nullopt;
}

void read_mtl_colour(MeshText& text, std::string_view keyword, MtlWords words, Eigen::Vector4d& colour) {
  if (!words.empty() && is_one_of(ascii_lower(words[0]), "spectral xyz")) {
    text.pass_over("colours that are not RGB", keyword);
  } else if (const std::optional<StatementNumbers> list = mtl_numbers(text, keyword, words, 3)) {
    colour.head<3>() = list->count == 1 ? Eigen::Vector3d::Constant(list->values[0]).eval()
                                        : Eigen::Vector3d(list->values.data());
  }
}

std::optional<double> read_mtl_scalar(MeshText& text, std::string_view keyword, MtlWords words) {
  const std::optional<StatementNumbers> list = mtl_numbers(text, keyword, words, 1);
  return list ? std::optional(list->values[0]) : std::nullopt;
}

std::optional<double> read_mtl_fraction(MeshText& text, std::string_view keyword, MtlWords words) {
  if (!words.empty() && is_keyword(words[0], "-halo")) {
    text.pass_over("'-halo'", words[0]);
    words = words.subspan(1);
  }
  const std::optional<double> value = read_mtl_scalar(text, keyword, words);
  if (!value || (*value >= 0 && *value <= 1)) return value;
  text.add({text.policy.of_clear_intent, codes::invalid_mesh, "the nearer of the two is used"}, words[0],
           [&] { return fmt::format("{} is {}, and must lie between 0 and 1", quote(keyword), *value); });
  return std::clamp(*value, 0.0, 1.0);
}

/// Applies the option that `words` start with, and returns how many words it has; 0 if they start with none.
std::size_t read_map_option(MeshText& text, MtlWords words, MtlLibraries::Map& map) {
  const std::string option = ascii_lower(words[0]);
  const bool takes_a_word = is_one_of(option, "-clamp -imfchan -blendu -blendv -cc -type -colorspace");
  if (words.size() < 2 || (!takes_a_word && !is_one_of(option, "-s -o -t -mm -bm -boost -texres"))) return 0;
  std::size_t length = takes_a_word ? 2 : 1;
  while (!takes_a_word && length < std::min<std::size_t>(words.size(), 4) && read_loose_number(words[length]))
    ++length;
  const std::string value = ascii_lower(words[1]);
  if (length == 1 || (option == "-clamp" && !is_one_of(value, "on off"))) {
    text.add({text.policy.of_clear_intent, codes::invalid_mesh, "the option is passed over"}, words[1],
             [&] { return fmt::format("{} is no value for {}", quote(words[1]), quote(words[0])); });
  } else if (option == "-clamp") {
    map.texture.wrap_s = map.texture.wrap_t = value == "on" ? Wrap::clamp : Wrap::repeat;
  } else if (option == "-s" || option == "-o") {
    const StatementNumbers list =
        text.numbers(words.subspan(1, length - 1), length - 1, text.policy.of_clear_intent, keeps_default);
    Eigen::Vector2d& pair = option == "-s" ? map.texture.repeat : map.texture.offset;
    if (list.is_finite()) pair = {list.values[0], list.count > 1 ? list.values[1] : pair.y()};
  } else if (option == "-imfchan" && is_one_of(value, "m l")) {
    map.channel = value == "m" ? OpacityMode::alpha_one : OpacityMode::rgb_one;
  } else if (option != "-bm" || read_loose_number(value) != 1) {
    text.pass_over(quote(option), words[0]);
  }
  return length;
}

/// Options stand before the path, or after it.
std::optional<MtlLibraries::Map> read_mtl_map(MeshText& text, std::string_view keyword,
                                              std::string_view rest) {
  std::vector<std::string_view> words = split_words(without_comment(rest));
  std::erase(words, "\\");
  MtlLibraries::Map map;
  for (std::size_t at = 0; at < words.size();) {
    const std::size_t length = read_map_option(text, MtlWords(words).subspan(at), map);
    if (length == 0) map.place = {map.place.empty() ? words[at].begin() : map.place.begin(), words[at].end()};
    at += std::max<std::size_t>(length, 1);
  }
  map.path = plain_name(map.place);
  if (!map.path.empty()) return map;
  text.add({text.policy.of_clear_intent, codes::invalid_mesh, "it is passed over"}, keyword,
           [&] { return quote(keyword) + " names no image"; });
  return std::nullopt;
}

void read_mtl_statement(MeshText& text, std::string_view keyword, Statements& statements,
                        MtlLibraries::Entry& entry) {
  const std::string key = ascii_lower(keyword);
  if (const std::string_view role = role_of_map(key); !role.empty()) {
    if (auto map = read_mtl_map(text, keyword, statements.rest()))
      entry.maps.insert_or_assign(role, std::move(*map));
    return;
  }
  Material& material = entry.material;
  const MtlWords words = statements.words();
  if (is_one_of(key, "ka kd ks ke")) {
    read_mtl_colour(text, keyword, words,
                    key == "ka"   ? material.ambient
                    : key == "kd" ? material.diffuse
                    : key == "ks" ? material.specular
                                  : material.emission);
  } else if (key == "ns") {
    material.shininess = read_mtl_scalar(text, keyword, words).value_or(material.shininess);
  } else if (key == "illum") {
    entry.illumination = read_mtl_scalar(text, keyword, words);
  } else if (key == "d" || key == "tr") {
    (key == "d" ? entry.dissolve : entry.transparency) = read_mtl_fraction(text, keyword, words);
    if (key == "d" || !entry.dissolve) entry.opacity_place = keyword;
  } else if (is_one_of(key, unheld_mtl_statements)) {
    text.pass_over(quote(keyword), keyword);
  } else {
    text.add_unknown(keyword, "MTL");
  }
}

bool has_transparent_texel(const Image& image) {
  constexpr std::int64_t most_texels = std::int64_t{1} << 26;
  const std::optional<PixelSize> size = measure_image(bytes_of(image));
  const std::optional<Pixels> pixels =
      size && size->count() <= most_texels ? decode_image(bytes_of(image)) : std::nullopt;
  return pixels && std::any_of(pixels->texels.begin(), pixels->texels.end(),
                               [](const Pixels::Texel& texel) { return texel[3] < 255; });
}

bool share_an_image(const std::optional<Texture>& a, const std::optional<Texture>& b) {
  return a && b && a->image == b->image;
}

/// Undoes what `MtlWriter` does for unlit materials and for a plain emission.
void settle_lighting(Material& material, std::optional<double> illumination) {
  const bool glows_as_painted = share_an_image(material.emission_texture, material.diffuse_texture);
  if (illumination >= 2) material.shading = Shading::blinn;
  if (illumination == 0 && material.emission == material.diffuse &&
      (glows_as_painted || !material.diffuse_texture)) {
    material.shading = Shading::constant;
    material.diffuse_texture.reset();
  } else if (glows_as_painted && !material.emission.head<3>().isOnes(0) &&
             !material.emission.head<3>().isZero(0)) {
    material.emission_texture.reset();
  }
}

}  // namespace

MtlLibraries::Entry& MtlLibraries::add_entry(std::string_view keyword, std::string_view written) {
  const std::string name = material_name(without_comment(written));
  Entry& entry =
      entries_.emplace_back(Entry{{.name = printable(name), .shininess = 1}, libraries_.size() - 1});
  const auto [same, is_new] = by_line_.try_emplace(material_name(written), &entry);
  if (is_new) {
    by_name_.try_emplace(name, &entry);
    if (const auto [like, is_only] = by_lower_name_.try_emplace(ascii_lower(name), &entry); !is_only)
      like->second = nullptr;
  } else if (same->second->library == entry.library) {
    libraries_.back().text.add({Severity::warning, codes::invalid_mesh, "the first is used"}, keyword,
                               [&] { return "the material " + quote(name) + " is defined twice"; });
  }
  return entry;
}

void MtlLibraries::read(MtlFile file) {
  MeshText& text = libraries_.emplace_back(std::move(file), policy_).text;
  Statements statements(text.text());
  Entry* entry = nullptr;
  for (std::string_view keyword = statements.next(); !keyword.empty(); keyword = statements.next()) {
    if (is_keyword(keyword, "newmtl")) {
      entry = &add_entry(keyword, statements.rest());
    } else if (entry) {
      read_mtl_statement(text, keyword, statements, *entry);
    } else {
      statements.words();
      text.add({policy_.of_clear_intent, codes::invalid_mesh, "it belongs to no material"}, keyword,
               [&] { return quote(keyword) + " comes before the first 'newmtl'"; });
    }
  }
}

const MtlLibraries::Entry* MtlLibraries::find(std::string_view written) const {
  if (const auto found = by_line_.find(material_name(written)); found != by_line_.end()) return found->second;
  const auto found = by_name_.find(material_name(without_comment(written)));
  return found == by_name_.end() ? nullptr : found->second;
}

const MtlLibraries::Entry* MtlLibraries::find_in_any_case(std::string_view written) const {
  const auto found = by_lower_name_.find(ascii_lower(material_name(without_comment(written))));
  return found == by_lower_name_.end() ? nullptr : found->second;
}

Material MtlLibraries::finish(const Entry& entry, bool has_texcoords) {
  Library& library = libraries_[entry.library];
  Material material = entry.material;
  for (const TextureRole& role : texture_roles) {
    const auto found = entry.maps.find(role.name);
    if (found == entry.maps.end()) continue;
    const Map& map = found->second;
    if (!has_texcoords) {
      library.text.add({Severity::warning, codes::unbound_texcoord, "the texture is left out",
                        "Export the mesh with texture coordinates."},
                       map.place, [&] {
                         return "the material " + quote(material.name) +
                                " has a texture, but the mesh has no 'vt' coordinates";
                       });
      break;
    }
    Reporter reporter;
    Texture texture = map.texture;
    texture.image = library.file.image(map.path, reporter);
    library.text.add(reporter.take(), map.place);
    if (texture.image) material.*role.texture = std::move(texture);
  }
  if (material.opacity_texture) {
    const bool by_alpha = share_an_image(material.opacity_texture, material.diffuse_texture) ||
                          has_transparent_texel(*material.opacity_texture->image);
    material.opacity_mode =
        entry.maps.at("opacity").channel.value_or(by_alpha ? OpacityMode::alpha_one : OpacityMode::rgb_one);
  }
  material.opacity = entry.dissolve.value_or(1 - entry.transparency.value_or(0));
  if (material.opacity == 0) {
    library.text.add({Severity::note, codes::invisible_material, "",
                      "'d 1' and 'Tr 0' are opaque; some exporters write them the wrong way round."},
                     entry.opacity_place,
                     [&] { return "the material " + quote(material.name) + " is invisible"; });
  }
  settle_lighting(material, entry.illumination);
  return material;
}

bool MtlLibraries::has_errors() const {
  return std::any_of(libraries_.begin(), libraries_.end(),
                     [](const Library& one) { return one.text.has_errors(); });
}

void MtlLibraries::report(Reporter& reporter) {
  for (Library& library : libraries_) library.text.report(reporter);
}

}  // namespace daekit
