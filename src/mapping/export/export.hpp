#pragma once

#include <daekit/document/document.hpp>
#include <daekit/scene/scene.hpp>

#include "diagnostics/reporter.hpp"

namespace daekit::exporting {

enum class Dialect : std::uint8_t {
  v1_4,        ///< 1.4.1, in the forms that other programs read.
  v1_5,        ///< As from `export_linkage`.
  kinematics,  ///< 1.5 with kinematics and physics. No clip may move a joint, or the node of one.
};

/// A document whose source version is the dialect's. Nothing, with an error, if the scene cannot be held.
[[nodiscard]] std::optional<Document> export_scene(const Scene& scene, Dialect dialect, Reporter& reporter);

/// `export_linkage`, once the arguments are checked and the materials baked.
[[nodiscard]] Document export_plainly(const Scene& scene, LinkId root);

}  // namespace daekit::exporting
