#pragma once

#include <daekit/scene/scene.hpp>

#include "mapping/import/geometry/controllers.hpp"
#include "mapping/import/rig/tables.hpp"

namespace daekit::rig {

/// One morph of a chain, among the targets of all.
struct MorphLayer {
  std::size_t first = 0;
  std::size_t count = 0;
  bool is_normalised = true;
  const xml::Element* weights_array = nullptr;  ///< What channels set.
};

struct MorphData {
  std::shared_ptr<const std::vector<MorphTarget>> targets;  ///< Each from the geometry.
  std::vector<double> weights;                              ///< As the file gives them.
  std::vector<MorphLayer> layers;                           ///< The innermost first.
};

[[nodiscard]] Words read_target_ids(LoadContext& context, const collada::morph_type& morph);

/// For a mesh that was loaded from the chain's geometry. A target that cannot be used is reported and moves
/// nothing; so is a whole morph, which then has no targets.
[[nodiscard]] MorphData read_morphs(LoadContext& context, const ControllerChain& chain, const Mesh& mesh);

}  // namespace daekit::rig
