#pragma once

#include <daekit/mapping/load.hpp>

namespace daekit {

/// As `load_scene`, for the sake of clips that `borrow_clips` is to give to a character. The document needs
/// no visual scene, as links stand in for the character's nodes that its channels name. Other channels that
/// find no node in the character are reported.
[[nodiscard]] Result<Scene> load_motion(const Document& document, const Scene& character,
                                        const LoadOptions& options, const ReadOptions& read);

}  // namespace daekit
