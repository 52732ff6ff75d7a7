// How `write_linkage` writes a format.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/diagnostic.hpp>
#include <daekit/io/collada_version.hpp>
#include <string>

namespace daekit {

/// Which way is up in the output. The model is turned so that its own up axis points that way.
enum class OutputUp {
  usual,  ///< The format's habit: `y` for glTF, `z` for URDF and MJCF, `keep` for OBJ and STL.
  keep,   ///< No turn.
  x,
  y,
  z,
};

/// `up`, `flatten`, `kinematics` and `collada` give a warning where they mean nothing to the format.
struct ConvertOptions {
  OutputUp up = OutputUp::usual;
  /// For `.glb`: one mesh in world space, and no links. `.obj` and `.stl` are always flat.
  bool flatten = false;
  std::string title{};        ///< For `.html`. Empty means the stem of the path.
  Diagnostics diagnostics{};  ///< For an `.html` page to list.
  bool kinematics = false;    ///< For `.dae` and `.zae`: add COLLADA's own kinematics and physics.
  /// For `.dae` and `.zae`. `automatic` is 1.5 with `kinematics` and for a model that was loaded from COLLADA
  /// 1.5, and else 1.4.1.
  ColladaVersion collada = ColladaVersion::automatic;
};

/// Whether this build of daekit holds the viewer. Without it, writing `.html` fails with `viewer-not-built`.
///
///     const auto written = write_linkage(linkage, has_viewer() ? "arm.html" : "arm.glb");
[[nodiscard]] DAEKIT_API bool has_viewer();

}  // namespace daekit
