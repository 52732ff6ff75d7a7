// Reading and loading in one call, from COLLADA, glTF, URDF, OBJ, STL or a recipe. The content tells which it
// is.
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

/// Adds the clips of other COLLADA or glTF files to a character. Nodes are matched by id, sid or name, and
/// the warning `unmatched-channel` names each channel that finds none. A file's only clip takes the file's
/// name if another clip has its own. All motion becomes linear keys of matrices, within 0.1% of the scene's
/// size. If a file cannot be loaded, the result is false and the scene is as it was. Throws
/// std::invalid_argument if the scene's lists do not fit.
///
///     const auto added = add_animations(scene, {"walk.dae", "run.dae"});
DAEKIT_API Result<void> add_animations(Scene& scene, const std::vector<Input>& files,
                                       const ReadOptions& read = {});

/// What is done to a scene once it is loaded, in this order, after its animations are added.
struct SceneSetup {
  std::vector<NamedClosure> closures{};
  std::optional<Eigen::Vector3d> gravity{};  ///< In place of the file's.
  std::optional<Moment> moment{};
  Posing posing{};
  std::vector<std::filesystem::path>
      animations{};  ///< For `add_animations`, which passes over the input itself.
};

/// What `daekit tree` and `daekit convert` work on: `load_scene_file`, `add_animations`, `close_loops` and
/// `pose_linkage`, with one list of diagnostics. There is no value if one of them fails.
///
///     const auto posed = load_posed("four-bar.dae", {.posing = {.set = {{"drive", {0.5}}}, .solve = true}});
///     if (posed) std::cout << render_json(*posed, posed.diagnostics(), posed.measured);
DAEKIT_API Posed<Scene> load_posed(const Input& input, const SceneSetup& setup,
                                   const LoadOptions& options = {}, const ReadOptions& read = {});

}  // namespace daekit
