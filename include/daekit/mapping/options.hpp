#pragma once

#include <cstddef>
#include <cstdint>
#include <daekit/linkage/colour_space.hpp>
#include <string>
#include <utility>
#include <vector>

namespace daekit {

/// What becomes of scale, shear and mirrors, which no joint can hold.
enum class NonRigid : std::uint8_t {
  bake,      ///< The widgets take them, so that the geometry is where COLLADA puts it.
  identity,  ///< MSim's rule: each such transform, but for a uniform scale, is ignored with a warning.
};

/// Which part of a document gives the links and joints.
enum class LoadFrom : std::uint8_t {
  automatic,  ///< Kinematics if the file instances a kinematics scene, has no MSim extras, and no root is
              ///< given.
  scene,
  kinematics,
  physics,  ///< Rigid bodies, and the constraints between them.
};

/// How `<transparency>` is read.
enum class Transparency : std::uint8_t {
  automatic,  ///< Backwards in the files that `inverted-transparency` warns of.
  spec,
  inverted,  ///< Each counts as 1 minus its value.
};

/// Which recipe of a file to run, and with what.
struct RecipeChoice {
  std::string name;  ///< Empty: the file's first recipe, or for loading its first linkage.
  /// Adapters and their values as a person types them, such as `{"hip", "0, 12"}`. Of two, the later holds.
  std::vector<std::pair<std::string, std::string>> with{};
  std::uint64_t seed = 0;
};

/// What to load. `ReadOptions` says how.
struct LoadOptions {
  /// The sidref of a `node`, `visual_scene` or instance of one. It is `id`, `id/sid/...`, or `./sid/...`
  /// inside `<scene>`. Empty: the instanced visual scene.
  std::string root;
  bool geometry = true;     ///< Whether links get widgets.
  bool keep_going = false;  ///< Leave out what is missing or ambiguous, with a warning, and load the rest.
  NonRigid non_rigid = NonRigid::bake;
  LoadFrom from = LoadFrom::automatic;
  std::size_t max_links = 1'000'000;  ///< After instancing; they are counted before any is built.
  Transparency transparency = Transparency::automatic;
  RecipeChoice recipe{};  ///< For a recipe file. With a name or inputs, `load_file` refuses any other file.
  /// What the colours of a COLLADA file are, a URDF robot's meshes too. It overrides what the file says.
  ColourSpace colours = ColourSpace::unspecified;
};

}  // namespace daekit
