#include "io/file_kinds.hpp"

#include <array>
#include <cstdint>

#include "io/encoding.hpp"

namespace daekit {
namespace {
using namespace std::string_view_literals;
using Bytes = std::string_view;

bool has_at(Bytes bytes, std::size_t at, Bytes wanted) {
  return bytes.size() >= at && bytes.substr(at).starts_with(wanted);
}

bool is_among(Bytes bytes, std::size_t at, Bytes choices) {
  return at < bytes.size() && choices.find(bytes[at]) != Bytes::npos;
}

/// TGA has no signature, so its header's map type, image type and depth must all be legal.
bool is_tga(Bytes bytes) {
  return is_among(bytes, 1, "\0\1"sv) && is_among(bytes, 2, "\1\2\3\x09\x0A\x0B") &&
         is_among(bytes, 16, "\x08\x0F\x10\x18\x20");
}

bool is_pnm(Bytes bytes) {
  return bytes.starts_with('P') && is_among(bytes, 1, "123456") && is_among(bytes, 2, " \r\n") &&
         is_among(bytes, 3, "#\n123456789");
}

/// A binary one is as long as the count of triangles in its header says.
bool is_stl(Bytes bytes) {
  const std::string start = ascii_lower(decode_text(bytes.substr(0, 1024)).text());
  if (trim(start).starts_with("solid") && start.find("facet") != Bytes::npos) return true;
  if (bytes.size() < 84) return false;
  std::uint64_t triangles = 0;
  for (std::size_t at = 83; at >= 80; --at)
    triangles = triangles << 8U | static_cast<unsigned char>(bytes[at]);
  return bytes.size() == 84 + 50 * triangles;
}

/// A vertex or a material library comes before any markup.
bool is_obj(Bytes bytes) {
  const Decoded start = decode_text(bytes.substr(0, 65536));
  for (Bytes rest = trim(start.text()); !rest.empty();) {
    const Bytes line = rest.substr(0, rest.find_first_of("\r\n"));
    if (!line.starts_with('#') && line.substr(0, line.find('#')).find_first_of("<{\0"sv) != Bytes::npos)
      break;
    const std::string keyword = ascii_lower(line.substr(0, line.find_first_of(" \t")));
    if (keyword == "mtllib" || (keyword == "v" && is_among(trim(line.substr(1)), 0, "+-.0123456789")))
      return true;
    rest = trim(rest.substr(line.size()));
  }
  return false;
}

bool is_gltf(Bytes bytes) {
  return bytes.starts_with("glTF") || (trim(decode_text(bytes.substr(0, 1024)).text()).starts_with('{') &&
                                       decode_text(bytes).text().find("\"asset\"") != Bytes::npos);
}

bool is_html(Bytes bytes) { return ascii_lower(trim(bytes).substr(0, 14)) == "<!doctype html"; }

constexpr auto file_kinds = std::to_array<FileKind>({
    {"a PNG image", ".png", [](Bytes b) { return b.starts_with("\x89PNG"); }},
    {"a JPEG image", ".jpg .jpeg", [](Bytes b) { return b.starts_with("\xFF\xD8"); }},
    {"a GIF image", ".gif", [](Bytes b) { return b.starts_with("GIF87a") || b.starts_with("GIF89a"); }},
    {"a BMP image", ".bmp", [](Bytes b) { return b.starts_with("BM") && has_at(b, 15, "\0\0\0"sv); }},
    {"a DDS image", ".dds", [](Bytes b) { return b.starts_with("DDS |\0"sv); }},
    {"a WebP image", ".webp", [](Bytes b) { return b.starts_with("RIFF") && has_at(b, 8, "WEBP"); }},
    {"a TIFF image", ".tif .tiff",
     [](Bytes b) { return b.starts_with("II*\0"sv) || b.starts_with("MM\0*"sv); }},
    {"a Photoshop image", ".psd", [](Bytes b) { return b.starts_with("8BPS\0"sv); }},
    {"a Radiance image", ".hdr",
     [](Bytes b) { return b.starts_with("#?RADIANCE") || b.starts_with("#?RGBE"); }},
    {"an OpenEXR image", ".exr", [](Bytes b) { return b.starts_with("v/1\1"); }},
    {"a KTX image", ".ktx .ktx2", [](Bytes b) { return b.starts_with("\xABKTX"); }},
    {"an SGI image", ".rgb .sgi", [](Bytes b) { return b.starts_with("\1\xDA"); }},
    {"a PNM image", ".pnm .ppm .pgm", is_pnm},
    {"a glTF file", ".glb .gltf", is_gltf},
    {"an FBX file", ".fbx", [](Bytes b) { return b.starts_with("Kaydara FBX") || b.starts_with("; FBX"); }},
    {"a PLY file", ".ply", [](Bytes b) { return b.starts_with("ply\n") || b.starts_with("ply\r"); }},
    {"a Blender file", ".blend", [](Bytes b) { return b.starts_with("BLENDER"); }},
    {"a STEP file", ".step .stp", [](Bytes b) { return b.starts_with("ISO-10303-21"); }},
    {"a USD file", ".usd .usda .usdc .usdz",
     [](Bytes b) { return b.starts_with("#usda") || b.starts_with("PXR-USDC"); }},
    {"a PDF file", ".pdf", [](Bytes b) { return b.starts_with("%PDF-"); }},
    {"a gzip file", ".gz", [](Bytes b) { return b.starts_with("\x1F\x8B"); }},
    {"a Git LFS pointer", "", [](Bytes b) { return b.starts_with("version https://git-lfs"); }},
    {"an STL file", ".stl", is_stl},
    {"an OBJ file", ".obj .mtl", is_obj},
    {"a TGA image", ".tga", is_tga},
    {"an HTML page", ".html .htm", is_html, "html"},
    {"an SVG drawing", ".svg", nullptr, "svg"},
    {"a URDF file", ".urdf .xacro", nullptr, "robot"},
    {"a recipe file", ".entityrecipe", nullptr, "entityrecipes"},
    {"a LODS vocabulary", "", nullptr, "vocabulary"},
    {"an SDF file", ".sdf", nullptr, "sdf"},
    {"an MJCF file", ".mjcf", nullptr, "mujoco"},
    {"an X3D file", ".x3d", nullptr, "X3D"},
    {"a KML file", ".kml .kmz", nullptr, "kml"},
    {"a CSV file", ".csv"},
    {"a JSON file", ".json"},
});

template <class Predicate>
const FileKind* first_kind(Predicate fits) {
  const auto found = std::find_if(file_kinds.begin(), file_kinds.end(), fits);
  return found == file_kinds.end() ? nullptr : &*found;
}

}  // namespace

const FileKind* kind_of_content(std::string_view bytes) {
  return first_kind([&](const FileKind& kind) { return kind.matches && kind.matches(bytes); });
}

const FileKind* kind_of_name(const std::filesystem::path& file) {
  const std::string extension = ascii_lower(file.extension().string());
  return first_kind(
      [&](const FileKind& kind) { return !extension.empty() && is_one_of(extension, kind.extensions); });
}

const FileKind* kind_of_file(const std::filesystem::path& file, std::string_view bytes) {
  const FileKind* named = kind_of_name(file);
  const FileKind* kind = kind_of_content(bytes);
  // The header of a binary STL file may start with anything, and so look like an image's.
  if (named && named->is_mesh() && (!kind || (kind->is_image() && (is_tga(bytes) || is_stl(bytes)))))
    kind = named;
  // Text before the root is a fault that can be repaired, whatever it looks like.
  return kind && ((kind->is_gltf() && is_gltf(bytes)) || bytes.find("<COLLADA") == Bytes::npos) ? kind
                                                                                                : nullptr;
}

const FileKind* kind_of_root_element(std::string_view name) {
  return first_kind([&](const FileKind& kind) { return !name.empty() && kind.root_element == name; });
}

bool is_image(std::string_view bytes) {
  const FileKind* kind = kind_of_content(bytes);
  return kind && kind->is_image();
}

bool has_shader_name(const std::filesystem::path& file) {
  return is_one_of(
      ascii_lower(file.extension().string()),
      ".glsl .glslv .glslf .vert .frag .geom .vs .fs .gs .vsh .fsh .vp .fp .essl .cg .cgfx .cgh .fx "
      ".hlsl .h .inc .shader");
}

bool has_asset_name(const std::filesystem::path& file) {
  const FileKind* kind = kind_of_name(file);
  return (kind && (kind->is_image() || kind->is_mesh())) || has_archive_name(file) || has_shader_name(file) ||
         is_one_of(ascii_lower(file.extension().string()), ".dae .urdf .entityrecipe .bin .glbin .glbuf");
}

bool is_asset(std::string_view bytes) {
  if (const FileKind* kind = kind_of_content(bytes)) return kind->is_image() || kind->is_mesh();
  const Decoded start = decode_text(bytes.substr(0, 4096));
  const Bytes text = trim(start.text());
  if (!text.starts_with('<')) return text.starts_with("newmtl") || text.find("\nnewmtl") != Bytes::npos;
  return std::ranges::any_of(std::array{"<COLLADA", "<robot", "<entityrecipes"},
                             [&](Bytes root) { return text.find(root) != Bytes::npos; });
}

std::filesystem::path numbered_path(const std::filesystem::path& file, int number) {
  if (number == 1) return file;
  return file.parent_path() /
         (file.stem().string() + '_' + std::to_string(number) + file.extension().string());
}

bool has_archive_name(const std::filesystem::path& file) {
  return is_one_of(ascii_lower(file.extension().string()), ".zae .kmz");
}

}  // namespace daekit
