// All that daekit asks of urdfdom and tinyobjloader. It passes plain data only, so that a program can load it
// on demand.
#pragma once

#include <daekit/linkage/mesh.hpp>

namespace urdf {
class ModelInterface;
}

namespace daekit {

struct ObjMaterial {
  Material material;
  std::string texture_file;  ///< Of the diffuse colour; may be empty.
};

struct ObjModel {
  Mesh mesh;
  std::vector<std::optional<ObjMaterial>> materials;  ///< One for each part.
  std::string problem;                                ///< If not empty, why there is no mesh.
};

/// The text of a material library by its name; nothing if there is none.
using MtlSupplier = std::function<std::optional<std::string>(const std::string&)>;

struct UrdfEngine {
  /// Null if urdfdom gives up. It may also complain of a link, and keep the part of it before the fault.
  std::shared_ptr<const urdf::ModelInterface> (*parse_robot)(const std::string& text,
                                                             std::vector<std::string>& complaints);
  ObjModel (*parse_obj)(std::string_view text, const MtlSupplier& libraries);
};

/// A UrdfEngine, or null if there is none.
extern "C" const void* daekit_urdf_engine();

[[nodiscard]] inline const UrdfEngine* urdf_engine() {
  return static_cast<const UrdfEngine*>(daekit_urdf_engine());
}

}  // namespace daekit
