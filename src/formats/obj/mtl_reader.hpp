#pragma once

#include <daekit/linkage/mesh.hpp>
#include <deque>

#include "formats/common/mesh_text.hpp"

namespace daekit {

/// A material library as it was found.
struct MtlFile {
  std::string name;  ///< For locations.
  std::string bytes;
  /// Reads an image that it names. Null if there is none, which it reports without a place.
  std::function<std::shared_ptr<const Image>(const std::string& path, Reporter&)> image;
};

/// The materials of all the libraries of one OBJ file.
class MtlLibraries {
 public:
  explicit MtlLibraries(FaultPolicy policy) : policy_(policy) {}

  /// Of two materials with one name, the first stays.
  void read(MtlFile file);

  /// A `map_` statement whose image has not been read.
  struct Map {
    std::string path;
    std::string_view place;
    Texture texture{};
    std::optional<OpacityMode> channel{};
  };
  struct Entry {
    Material material;
    std::size_t library = 0;
    std::map<std::string_view, Map> maps{};  ///< By the name of their `TextureRole`.
    std::optional<double> illumination{};
    std::optional<double> dissolve{};
    std::optional<double> transparency{};
    std::string_view opacity_place{};
  };

  /// By the rest of a `usemtl` statement; null if there is none.
  [[nodiscard]] const Entry* find(std::string_view written) const;
  /// As `find`, for the only material whose name differs in letter case alone.
  [[nodiscard]] const Entry* find_in_any_case(std::string_view written) const;
  /// Reads the entry's images, if the mesh has coordinates for them.
  [[nodiscard]] Material finish(const Entry& entry, bool has_texcoords);

  [[nodiscard]] bool has_errors() const;
  void report(Reporter& reporter);

 private:
  struct Library {
    Library(MtlFile given, FaultPolicy policy)
        : file(std::move(given)), text(file.name, file.bytes, policy) {}

    MtlFile file;
    MeshText text;
  };
  Entry& add_entry(std::string_view keyword, std::string_view written);

  FaultPolicy policy_;
  std::deque<Library> libraries_;
  std::deque<Entry> entries_;
  std::map<std::string, const Entry*> by_line_;  ///< With what may be a comment.
  std::map<std::string, const Entry*> by_name_;
  std::map<std::string, const Entry*> by_lower_name_;  ///< Null where there are several.
};

}  // namespace daekit
