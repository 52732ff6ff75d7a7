// Loading a scene with its closures and its pose.
#include <fmt/format.h>

#include <daekit/pipeline/load.hpp>

#include "diagnostics/codes/mapping.hpp"
#include "scene/nodes.hpp"
#include "scene/provenance.hpp"
#include "support/numbers.hpp"

namespace daekit {
namespace {

std::string closure_argument(const NamedClosure& closure) {
  const Mobility& mobility = closure.mobility;
  const bool is_fixed =
      std::all_of(mobility.begin(), mobility.end(), [](const Dof& dof) { return is_set(dof.lock); });
  return fmt::format("--close={}={}:{}", closure.parent, closure.child,
                     is_fixed ? "fixed" : to_string(mobility.type()));
}

/// The words after `daekit tree` that load the scene, up to the posing of its joints.
std::vector<std::string> arguments_to_load(const Input& input, const SceneSetup& setup,
                                           const LoadOptions& load) {
  const auto* path = std::get_if<std::filesystem::path>(&input.source);
  const std::string name = path ? path->filename().string() : "-";
  std::vector<std::string> words{path && name.starts_with('-') ? "./" + name : name};
  if (!load.recipe.name.empty()) words.push_back("--recipe=" + load.recipe.name);
  for (const auto& [adapter, value] : load.recipe.with)
    words.push_back(fmt::format("--with={}={}", adapter, value));
  if (load.recipe.seed != 0) words.push_back("--seed=" + std::to_string(load.recipe.seed));
  for (const std::filesystem::path& file : setup.animations)
    words.push_back("--animations=" + file.filename().string());
  if (!load.root.empty()) words.push_back("--root=" + load.root);
  if (load.from != LoadFrom::automatic)
    words.emplace_back(load.from == LoadFrom::scene     ? "--from=scene"
                       : load.from == LoadFrom::physics ? "--from=physics"
                                                        : "--from=kinematics");
  for (const NamedClosure& closure : setup.closures) words.push_back(closure_argument(closure));
  if (const auto& gravity = setup.gravity)
    words.push_back(fmt::format("--gravity={},{},{}", gravity->x(), gravity->y(), gravity->z()));
  if (!load.geometry) words.emplace_back("--no-geometry");
  if (load.keep_going) words.emplace_back("--keep-going");
  if (load.non_rigid == NonRigid::identity) words.emplace_back("--non-rigid=identity");
  if (load.colours != ColourSpace::unspecified)
    words.emplace_back(load.colours == ColourSpace::srgb ? "--colours=srgb" : "--colours=linear");
  if (setup.moment && !setup.moment->clip.empty()) words.push_back("--clip=" + setup.moment->clip);
  if (setup.moment) words.push_back("--time=" + format_number(setup.moment->time));
  return words;
}

/// A pattern such as `*.dae` matches the character too.
std::vector<Input> others_than(const Input& input, const std::vector<std::filesystem::path>& files) {
  const auto* own = std::get_if<std::filesystem::path>(&input.source);
  std::vector<Input> others;
  std::error_code error;
  for (const std::filesystem::path& file : files) {
    if (!own || !std::filesystem::equivalent(*own, file, error)) others.emplace_back(file);
  }
  return others;
}

bool names_a_subframe(const NamedClosure& closure) { return closure.child.find(':') != std::string::npos; }

}  // namespace

Posed<Scene> load_posed(const Input& input, const SceneSetup& setup, const LoadOptions& options,
                        const ReadOptions& read) {
  Result<Scene> loaded = load_scene_file(input, options, read);
  Diagnostics found;
  const auto passes = [&](const auto& step) {
    append_about(input.name, found, step.diagnostics());
    return static_cast<bool>(step);
  };
  if (!passes(loaded)) return {{std::nullopt, std::move(found)}};
  Scene& scene = *loaded;
  if (!passes(add_animations(scene, others_than(input, setup.animations), read)))
    return {{std::nullopt, std::move(found)}};
  if (!passes(close_loops(scene.linkage, setup.closures))) {
    // A misspelt type is taken for a subframe.
    if (std::any_of(setup.closures.begin(), setup.closures.end(), names_a_subframe))
      found.back().hint += " A TYPE of --close is one such as revolute, spherical or fixed.";
    return {{std::nullopt, std::move(found)}};
  }
  if (setup.gravity) scene.linkage.gravity = setup.gravity;
  // The solver's own findings say whether the loops are shut.
  if (setup.posing.solves())
    std::erase_if(found, [](const Diagnostic& finding) { return finding.code == codes::open_loop.name; });
  std::vector<double> values = all_values(scene.linkage);
  if (setup.moment && !passes(pose_linkage(scene, {}, setup.moment)))
    return {{std::nullopt, std::move(found)}};
  // The joints that a clip has set stay so while a page plays another, so its command has to name them.
  const auto moves_joints = [](const Clip& clip) { return !channels_by_link(clip, Animated::joint).empty(); };
  if (std::none_of(scene.clips.begin(), scene.clips.end(), moves_joints)) values = all_values(scene.linkage);
  scene.provenance = std::make_shared<const Provenance>(
      Provenance{arguments_to_load(input, setup, options), std::move(values)});
  Posed<void> posed = pose_linkage(scene, setup.posing);
  std::optional<Scene> result = passes(posed) ? std::optional(std::move(scene)) : std::nullopt;
  return {{std::move(result), std::move(found)}, std::move(posed.measured)};
}

}  // namespace daekit
