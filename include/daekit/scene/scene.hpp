// The Scene: a linkage with its skins, morphs, clips, cameras and lights.
#pragma once

#include <daekit/api.hpp>
#include <daekit/linkage/model.hpp>
#include <daekit/scene/animation.hpp>
#include <daekit/scene/optics.hpp>
#include <daekit/transforms/transform.hpp>

namespace daekit {

struct Provenance;
struct Sweep;

/// What a weight of 1 adds to each vertex of a mesh.
struct MorphTarget {
  std::string name;
  std::vector<Eigen::Vector3f> positions;
  std::vector<Eigen::Vector3f> normals;  ///< May be empty.
};

struct Influence {
  std::uint32_t bone = 0;  ///< A place in `Shape::bones`.
  float weight = 1;
  bool operator==(const Influence&) const = default;
};

/// The vertex `v` has the influences from `starts[v]` up to `starts[v + 1]`. It has at least one, each of
/// another bone. The heaviest comes first, and the weights add up to 1.
struct Skin {
  std::vector<std::uint32_t> starts;
  std::vector<Influence> influences;
};

struct Bone {
  LinkId link;  ///< Null: the world, for the vertices that stay in the bind shape.
  Eigen::Affine3d inverse_bind = Eigen::Affine3d::Identity();  ///< From the bind shape to the link's node.
  /// Where one skin deforms what another has: the bone that moves the vertex first, into this one's bind
  /// shape.
  std::shared_ptr<const Bone> inner{};
};

/// What a widget is made from: a mesh is morphed, then placed, then skinned.
struct Shape {
  std::shared_ptr<const Mesh> mesh;
  /// With a skin, it leads to the bind shape, and the shape's own node has no bearing.
  Eigen::Affine3d node_from_mesh = Eigen::Affine3d::Identity();
  std::shared_ptr<const std::vector<MorphTarget>> targets{};
  std::vector<double> weights{};  ///< One for each target.
  std::shared_ptr<const Skin> skin{};
  std::vector<Bone> bones{};
};

/// The frame in which the file describes a link. Unlike the link's own, it may scale, shear and mirror.
struct SceneNode {
  Eigen::Matrix3d link_from_node = Eigen::Matrix3d::Identity();
  /// Their product leads from this node to that of the link's carrier. They are there if a channel sets them,
  /// or if the carrier's node is flat. Without them, the linkage places the node.
  std::vector<TransformStep> transforms;
  std::vector<Shape> shapes;  ///< One for each of the link's widgets.
};

/// A value, whose copies share their meshes, skins and curves. The functions that take one throw
/// std::invalid_argument if its lists do not fit each other.
struct Scene {
  Scene() = default;
  /// A linkage goes wherever a scene is taken. It is copied, unless it is moved.
  Scene(Linkage alone) : linkage(std::move(alone)) {}

  Linkage linkage;  ///< In the stored pose, with its skinned and morphed meshes as they are there.
  std::vector<SceneNode> nodes{};  ///< By `LinkId::index`. May be empty if only joints move.
  std::vector<Clip> clips{};
  std::vector<Camera> cameras{};
  std::vector<Light> lights{};
  bool from_kinematics = false;  ///< Its joints were loaded from a COLLADA kinematics scene.
  /// How `load_posed` made it, for a page's "Copy as command". It is private to the library.
  std::shared_ptr<const Provenance> provenance{};
};

/// The scene whose stored pose is that of the clip, `time` seconds after its start. After its end, the last
/// pose holds. Coupled joints follow those that the clip moves, and free joints keep loops shut if they can.
/// Throws std::invalid_argument if the time is not finite, or if the clip does not fit the scene.
///
///     const Scene still = scene_at(scene, scene.clips.at(0), 0.5);
[[nodiscard]] DAEKIT_API Scene scene_at(Scene scene, const Clip& clip, double time);

/// Makes the linkage's widgets afresh from the shapes. Call it after moving a joint or changing a weight.
/// Throws std::invalid_argument if the scene's lists do not fit each other.
///
///     scene.linkage[DofId{scene.linkage.find_joint("elbow")}].value = 0.5;
///     update_widgets(scene);
DAEKIT_API void update_widgets(Scene& scene);

/// The scene in the sweep's first pose, with one clip, `sweep`, which passes through the samples in
/// `seconds`. Where they did not assemble, it waits. Throws std::invalid_argument unless `seconds` is
/// positive and finite, and the samples have a value for each DoF of the scene's linkage.
///
///     const auto written = write_linkage(animate_sweep(linkage, samples, 2), "turn.glb");
[[nodiscard]] DAEKIT_API Scene animate_sweep(Scene scene, const Sweep& sweep, double seconds = 4);

}  // namespace daekit
