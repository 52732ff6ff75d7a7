// The instanced physics scenes, with every instance expanded.
#pragma once

#include <daekit/bindings/collada.hpp>

#include "mapping/import/common/context.hpp"

namespace daekit {

inline constexpr std::size_t no_place = std::numeric_limits<std::size_t>::max();

/// A rigid body on a node. Places are counted in the list that the scene was expanded with.
struct PhysicsBody {
  const collada::rigid_body_type* element;
  const collada::instance_rigid_body_type* instance;
  std::size_t place;
  std::size_t model;
};

/// One instance of a model.
struct PhysicsModel {
  const collada::physics_model_type* element;
  Convention convention;
  std::size_t parent = no_place;
};

struct PhysicsScene {
  std::optional<Eigen::Vector3d> gravity;  ///< As a Linkage has it.
  std::vector<PhysicsModel> models;
  std::vector<PhysicsBody> bodies;
};

[[nodiscard]] bool instances_physics_scene(const collada::COLLADA& root);

/// `nodes` has the element at each place of the visual scene. A body whose node is not among them is a fault,
/// or unless `is_whole_scene` it is counted as left out.
[[nodiscard]] PhysicsScene expand_physics(LoadContext& context, std::span<const xml::Element* const> nodes,
                                          double meter, bool is_whole_scene);

/// Nothing unless there are three numbers, all finite.
[[nodiscard]] std::optional<Eigen::Vector3d> finite_vector(const std::vector<double>& numbers);

}  // namespace daekit
