// The kinds of file that turn up beside COLLADA, by their content and by their names.
#pragma once

#include <filesystem>
#include <string_view>

#include "support/text.hpp"

namespace daekit {

struct FileKind {
  std::string_view description;  ///< "a PNG image"
  Names extensions;              ///< The usual one first.
  bool (*matches)(std::string_view bytes) = nullptr;
  std::string_view root_element = {};  ///< Of a kind of XML.

  [[nodiscard]] bool is_image() const { return description.ends_with(" image"); }
  /// Whether it is OBJ, STL or glTF, which daekit loads.
  [[nodiscard]] bool is_mesh() const { return extension() == ".obj" || extension() == ".stl" || is_gltf(); }
  [[nodiscard]] bool is_gltf() const { return extension() == ".glb"; }
  [[nodiscard]] std::string_view extension() const { return extensions.substr(0, extensions.find(' ')); }
};

// Each gives null for COLLADA, and for what it does not know.
[[nodiscard]] const FileKind* kind_of_content(std::string_view bytes);
[[nodiscard]] const FileKind* kind_of_name(const std::filesystem::path& file);
/// By the content; where that does not tell, by the name of an OBJ, STL or glTF file.
[[nodiscard]] const FileKind* kind_of_file(const std::filesystem::path& file, std::string_view bytes);
[[nodiscard]] const FileKind* kind_of_root_element(std::string_view name);

[[nodiscard]] bool is_image(std::string_view bytes);

[[nodiscard]] bool has_shader_name(const std::filesystem::path& file);

/// Whether the name alone shows a file to be one that a model may use: a model, a mesh, a material library, a
/// glTF buffer, an image or a shader.
[[nodiscard]] bool has_asset_name(const std::filesystem::path& file);
/// Likewise, by the content.
[[nodiscard]] bool is_asset(std::string_view bytes);

/// The name for one of several files that want the same: `wood.png` for 1, `wood_2.png` for 2, and so on.
[[nodiscard]] std::filesystem::path numbered_path(const std::filesystem::path& file, int number);

/// Whether the name is that of a zip archive that holds COLLADA: `.zae` or `.kmz`.
[[nodiscard]] bool has_archive_name(const std::filesystem::path& file);

}  // namespace daekit
