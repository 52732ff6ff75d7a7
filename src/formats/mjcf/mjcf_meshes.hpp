#pragma once

#include "formats/common/baking.hpp"
#include "formats/mjcf/mjcf_model.hpp"

namespace daekit {

/// The mesh assets of one model, and their files.
class MjcfMeshes {
 public:
  explicit MjcfMeshes(MjcfModel& model) : model_(model), baker_(model.output) {}

  /// For a mesh of one part, under a linear map. Returns the asset's name, which is empty if there is nothing
  /// to draw.
  [[nodiscard]] std::string add(const Mesh& mesh, const Eigen::Matrix3d& linear);

 private:
  MjcfModel& model_;
  MeshBaker baker_;
  UniqueNames names_;
};

}  // namespace daekit
