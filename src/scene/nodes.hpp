// The nodes of a scene, as the linkage places them.
#pragma once

#include <daekit/scene/scene.hpp>

namespace daekit {

/// Throws std::invalid_argument if the scene's lists do not fit each other.
void check_scene(const Scene& scene);
void check_clip(const Scene& scene, const Clip& clip);

/// A joint that is free takes the values that come nearest. Its frame makes up for what they miss.
void move_link(Linkage& linkage, LinkId link, const Pose& carrier_from_link);

/// Gives a scene without nodes one for each link, in the link's own frame.
void complete_nodes(Scene& scene);

/// Adds a link that is welded to its carrier, and its node, to a scene that has a node for each link. The
/// steps lead to the carrier's node. `keeps_steps` is for a node that channels are to move.
LinkId add_node(Scene& scene, std::string name, LinkId carrier, std::vector<TransformStep> steps,
                bool keeps_steps);

/// Gives each node that is not flat the frame of its link. All stays where it is, at every time. No bone may
/// have an inner one.
void make_nodes_rigid(Scene& scene);

/// The identity for the world, and for a scene without nodes.
[[nodiscard]] Eigen::Matrix3d link_from_node(const Scene& scene, LinkId link);

/// A frame that is given in the link, in its node. Nothing can be placed in a flat node: it gets the origin.
[[nodiscard]] Eigen::Affine3d in_node(const Scene& scene, LinkId link, const Eigen::Affine3d& in_link);

/// From a link's node to its carrier's, in the stored pose.
[[nodiscard]] Eigen::Affine3d stored_transform(const Scene& scene, LinkId link);

/// A step that gives no matrix counts as the identity.
[[nodiscard]] Eigen::Affine3d product_of(std::span<const TransformStep> steps);

[[nodiscard]] TransformStep matrix_step(const Eigen::Affine3d& matrix);

/// The steps between two matrices. A matrix that is the identity but for rounding is left out.
[[nodiscard]] std::vector<TransformStep> framed(const Eigen::Affine3d& before,
                                                std::vector<TransformStep> steps,
                                                const Eigen::Affine3d& after);
/// Whether `framed` would leave the matrix out.
[[nodiscard]] bool is_needless(const Eigen::Affine3d& matrix);

/// A clip's channels of one kind, by link.
[[nodiscard]] std::map<LinkId, std::vector<const Channel*>> channels_by_link(const Clip& clip, Animated what);

/// Sets the numbers that the channel animates to their values at a time of the file.
void apply_channel(const Channel& channel, double time, std::vector<double>& numbers);

}  // namespace daekit
