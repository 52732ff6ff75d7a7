#pragma once

#include <daekit/scene/scene.hpp>

#include "mapping/import/geometry/controllers.hpp"
#include "mapping/import/rig/tables.hpp"

namespace daekit::rig {

struct MorphData {
  std::shared_ptr<const std::vector<MorphTarget>> targets;
  std::vector<double> weights;
  const xml::Element* weights_array = nullptr;  ///< What channels set.
};

[[nodiscard]] Words read_target_ids(LoadContext& context, const collada::morph_type& morph);

/// For a mesh that was loaded from the chain's geometry. A target that cannot be used is reported and moves
/// nothing; so is a whole morph, which then has no targets.
[[nodiscard]] MorphData read_morph(LoadContext& context, const ControllerChain& chain, const Mesh& mesh);

}  // namespace daekit::rig
