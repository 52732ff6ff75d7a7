#include "mapping/import/rig/rig.hpp"

#include "mapping/import/rig/clips.hpp"
#include "mapping/import/rig/optics.hpp"
#include "scene/deform.hpp"

namespace daekit::rig {

void complete_scene(LoadContext& context, const Places& places, Scene& scene) {
  context.forgives = true;
  NodeBuilder nodes(context, places, scene);
  const MorphedWidgets morphed = add_deformers(context, places, nodes);
  if (places.has_animations) {
    ChannelReader channels(context, places, nodes, morphed, scene.linkage);
    scene.clips = read_clips(context, channels);
  }
  if (places.for_scene) add_optics(context, places, scene);
  if (!context.failed() && has_deformed_shapes(scene)) update_widgets(scene);
  context.forgives = false;
}

}  // namespace daekit::rig
