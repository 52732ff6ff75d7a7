#include "mapping/import/rig/rig.hpp"

#include "mapping/import/rig/clips.hpp"
#include "mapping/import/rig/optics.hpp"
#include "scene/deform.hpp"

namespace daekit::rig {

void complete_scene(LoadContext& context, const Places& places, Scene& scene) {
  context.forgives = true;
  NodeBuilder nodes(context, places, scene);
  const std::vector<MorphedShape> morphed = add_deformers(context, places, nodes);
  if (places.has_animations) {
    ChannelReader channels(context, places, nodes, morphed, scene.linkage);
    scene.clips = read_clips(context, channels);
    if (!convert_weight_channels(morphed, scene.clips)) {
      context.missing(codes::not_finite, context.lookup.root(),
                      "the weights of a chain of morphs change too wildly to be sampled",
                      "they are left out");
    }
  }
  if (places.for_scene) add_optics(context, places, scene);
  if (!context.failed() && has_deformed_shapes(scene)) update_widgets(scene);
  context.forgives = false;
}

}  // namespace daekit::rig
