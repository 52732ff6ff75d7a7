#pragma once

#include "mapping/import/rig/channels.hpp"

namespace daekit::rig {

/// The document's `<animation_clip>`s, and then as few clips from time 0 as play the other animations without
/// two setting one number. A clip in which nothing plays is left out.
[[nodiscard]] std::vector<Clip> read_clips(LoadContext& context, ChannelReader& channels);

}  // namespace daekit::rig
