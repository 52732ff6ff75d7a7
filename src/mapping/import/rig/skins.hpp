#pragma once

#include <daekit/scene/scene.hpp>

#include "mapping/import/rig/tables.hpp"

namespace daekit::rig {

/// A `<skin>`, apart from any instance of it.
struct SkinData {
  Words joints;
  std::vector<Eigen::Affine3d> inverse_binds;  ///< One for each joint.
  /// By the index of the position, with one more for any past the end. The bone after the last joint is the
  /// bind shape.
  Skin by_position;
};

/// Nothing, and reported, if it cannot be used.
[[nodiscard]] std::optional<SkinData> read_skin(LoadContext& context, const collada::skin_type& skin);

/// The influences on each vertex of a mesh that was loaded from the skin's geometry.
[[nodiscard]] Skin skin_for(LoadContext& context, const collada::skin_type& element, const SkinData& data,
                            const Mesh& mesh);

}  // namespace daekit::rig
