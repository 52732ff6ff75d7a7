// From the separately numbered lists of an OBJ file to one vertex buffer.
#pragma once

#include <daekit/linkage/mesh.hpp>
#include <limits>

#include "formats/common/mesh_text.hpp"

namespace daekit {

struct ObjLists {
  /// The indices of a position, a texture coordinate and a normal, from 1; 0 where there is none.
  using Corner = std::array<std::uint32_t, 3>;
  static constexpr std::uint32_t out_of_range = std::numeric_limits<std::uint32_t>::max();

  struct Face {
    const char* statement;  ///< Where it starts in the text.
    std::size_t size;       ///< Its corners follow those of the face before it.
    std::uint32_t part;
    bool is_line;
  };

  /// In the order of a corner's indices.
  [[nodiscard]] std::array<std::size_t, 3> counts() const {
    return {positions.size(), texcoords.size(), normals.size()};
  }

  std::vector<Eigen::Vector3f> positions;  ///< Not finite where the file's is faulty.
  std::vector<Eigen::Vector4f> colours;    ///< Empty, or one for each position.
  std::vector<Eigen::Vector2f> texcoords;
  std::vector<Eigen::Vector3f> normals;
  std::vector<Corner> corners;
  std::vector<Face> faces;
};

/// A mesh of `parts` parts, of which some may be empty. Indices out of range are reported to `text`. A face
/// is left out unless all its positions are there and finite.
[[nodiscard]] Mesh mesh_of(const ObjLists& lists, std::size_t parts, MeshText& text);

}  // namespace daekit
