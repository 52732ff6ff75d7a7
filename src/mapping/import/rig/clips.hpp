#pragma once

#include "mapping/import/rig/channels.hpp"

namespace daekit::rig {

/// The document's `<animation_clip>`s. Without any, one clip from time 0 holds all channels. A clip in which
/// nothing plays is left out.
[[nodiscard]] std::vector<Clip> read_clips(LoadContext& context, ChannelReader& channels);

}  // namespace daekit::rig
