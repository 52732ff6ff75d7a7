// Reading and loading in one call, from COLLADA, URDF, OBJ, STL or a recipe. The content tells which it is.
#pragma once

#include <daekit/api.hpp>
#include <daekit/diagnostics/result.hpp>
#include <daekit/io/input.hpp>
#include <daekit/linkage/model.hpp>
#include <daekit/mapping/options.hpp>
#include <daekit/posing/posing.hpp>
#include <daekit/scene/scene.hpp>
#include <optional>
#include <vector>

namespace daekit {

/// For COLLADA it is `read_document` and then `load_linkage`, with one list of diagnostics. The meshes of a
/// URDF file are read only with `external_files`, and a recipe needs `with_scripts`. There is no value if the
/// file cannot be read, or if data that the linkage needs is missing; an error says why.
///
///     const auto robot = load_file("arm.urdf", {.geometry = true}, {.external_files = true});
///     std::cerr << render_text(robot.diagnostics());
DAEKIT_API Result<Linkage> load_file(const Input& input, const LoadOptions& options = {},
                                     const ReadOptions& read = {});

/// As the other `load_file`, with the default `LoadOptions`, which load the whole model.
///
///     const auto robot = load_file("arm.dae", {.strict = true});
inline Result<Linkage> load_file(const Input& input, const ReadOptions& read) {
  return load_file(input, {}, read);
}

/// As `load_file`, with what `load_scene` adds. It fails in the same way.
///
///     if (const auto scene = load_scene_file("walk.dae")) std::cout << scene->clips.size() << " clips\n";
DAEKIT_API Result<Scene> load_scene_file(const Input& input, const LoadOptions& options = {},
                                         const ReadOptions& read = {});

/// What is done to a scene once it is loaded, in this order.
struct SceneSetup {
  std::vector<NamedClosure> closures{};
  std::optional<Eigen::Vector3d> gravity{};  ///< In place of the file's.
  std::optional<Moment> moment{};
  Posing posing{};
};

/// What `daekit tree` and `daekit convert` work on: `load_scene_file`, `close_loops` and `pose_linkage`, with
/// one list of diagnostics. There is no value if one of them fails.
///
///     const auto posed = load_posed("four-bar.dae", {.posing = {.set = {{"drive", {0.5}}}, .solve = true}});
///     if (posed) std::cout << render_json(*posed, posed.diagnostics(), posed.measured);
DAEKIT_API Posed<Scene> load_posed(const Input& input, const SceneSetup& setup,
                                   const LoadOptions& options = {}, const ReadOptions& read = {});

}  // namespace daekit
