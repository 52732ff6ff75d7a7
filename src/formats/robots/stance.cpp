#include "formats/robots/stance.hpp"

#include <Eigen/Cholesky>
#include <daekit/linkage/statics.hpp>

#include "contact/hull.hpp"
#include "contact/interior.hpp"
#include "contact/overlap.hpp"
#include "linkage/internal/inertia.hpp"
#include "linkage/internal/mesh_bounds.hpp"

namespace daekit {
namespace {

/// The vertices of some links' shapes, about their centre of mass, with z up.
struct Cloud {
  Pose world_from_cloud;
  double kilograms = 0;
  Mesh vertices;
  std::vector<LinkId> owners;  ///< By vertex.

  Cloud(const Linkage& linkage, const Poses& poses, const Colliders& colliders, std::span<const LinkId> links,
        Solids& solids) {
    MassProperties whole;
    for (const LinkId link : links) {
      if (const auto& own = linkage[link].mass_properties) add_body(whole, transformed(*own, poses[link]));
    }
    kilograms = whole.mass.value_or(0);
    world_from_cloud = Eigen::Translation3d(whole.com) * z_along(up_of(linkage));
    for (const LinkId link : links) {
      for (const CollisionShape& shape : colliders[link.index]) {
        const Pose pose = world_from_cloud.inverse() * poses[link] * shape.link_from_shape;
        const std::shared_ptr<const Mesh> mesh = solids.mesh_of(shape);
        for (const Eigen::Vector3f& position : mesh->positions)
          vertices.positions.emplace_back((pose * position.cast<double>()).cast<float>());
      }
      owners.resize(vertices.positions.size(), link);
    }
  }
};

/// The outward normal of the face that lies under the origin once the hull is turned.
Eigen::Vector3d face_below(const Mesh& hull, const Eigen::Quaterniond& turn) {
  Eigen::Vector3d normal = -Eigen::Vector3d::UnitZ();
  for_each_triangle(hull, [&](const Eigen::Matrix3d& given) {
    const Eigen::Matrix3d corners = turn.matrix() * given;
    if (normal_of(corners).z() < 0 && height_on(corners, Eigen::Vector2d::Zero()))
      normal = normal_of(corners).normalized();
  });
  return normal;
}

/// It rolls from face to face, until its centre of mass is over the one that it lies on.
Eigen::Quaterniond tilt_to_rest(const Mesh& hull) {
  constexpr double most_tilt = 0.2;
  constexpr double rounding = 1e-5;
  constexpr int most_faces = 20;
  Eigen::Quaterniond tilt = Eigen::Quaterniond::Identity();
  for (int faces = 0; faces < most_faces; ++faces) {
    const Eigen::Vector3d normal = face_below(hull, tilt);
    const Eigen::Vector3d axis = normal.cross(-Eigen::Vector3d::UnitZ());
    if (axis.norm() < rounding) return tilt;
    tilt = Eigen::AngleAxisd(std::atan2(axis.norm(), -normal.z()), axis.normalized()) * tilt;
    if (tilt.angularDistance(Eigen::Quaterniond::Identity()) > most_tilt) break;
  }
  return Eigen::Quaterniond::Identity();
}

}  // namespace

double lowest_height(const Poses& poses, const Colliders& colliders, std::span<const LinkId> links,
                     const Eigen::Vector3d& up) {
  double lowest = std::numeric_limits<double>::infinity();
  for (const LinkId link : links) {
    for (const CollisionShape& shape : colliders[link.index]) {
      if (shape.kind != ShapeKind::plane)
        lowest = std::min(lowest, up.dot(furthest_point(shape, poses[link] * shape.link_from_shape, -up)));
    }
  }
  return lowest;
}

Pose move_to_rest(const Linkage& linkage, const Poses& poses, const Colliders& colliders,
                  std::span<const LinkId> links, Solids& solids) {
  const Cloud cloud(linkage, poses, colliders, links, solids);
  if (cloud.owners.empty()) return Pose::Identity();
  const Pose tilt =
      cloud.world_from_cloud * tilt_to_rest(convex_hull(cloud.vertices)) * cloud.world_from_cloud.inverse();
  const Eigen::Vector3d up = up_of(linkage);
  const double lowest =
      lowest_height(poses, colliders, links, tilt.linear().transpose() * up) + up.dot(tilt.translation());
  return Eigen::Translation3d(-lowest * up) * tilt;
}

std::vector<Support> supports_of(const Linkage& linkage, const Poses& poses, const Colliders& colliders,
                                 std::span<const LinkId> links, Solids& solids) {
  const Cloud cloud(linkage, poses, colliders, links, solids);
  if (cloud.owners.empty()) return {};
  const Eigen::AlignedBox3d box = bounds_of(cloud.vertices);
  const double size = box.diagonal().norm();
  // For each vertex on the ground, the force and the two moments of a unit push.
  std::map<std::size_t, Eigen::Vector3d> effects;
  Eigen::Matrix3d squares = 1e-6 * Eigen::Matrix3d::Identity();
  for (std::size_t k = 0; k < cloud.owners.size(); ++k) {
    const Eigen::Vector3d point = cloud.vertices.positions[k].cast<double>();
    if (!(point.z() < box.min().z() + 2e-3 * size)) continue;
    const Eigen::Vector3d& effect = effects[k] = {point.x() / size, point.y() / size, 1};
    squares += effect * effect.transpose();
  }
  const Eigen::Vector3d weights = squares.ldlt().solve(Eigen::Vector3d::UnitZ());
  std::map<LinkId, MassProperties> pushes;
  double total = 0;
  for (const auto& [k, effect] : effects) {
    const double share = std::max(0.0, effect.dot(weights));
    add_body(pushes[cloud.owners[k]], {share, cloud.vertices.positions[k].cast<double>()});
    total += share;
  }
  std::vector<Support> supports;
  for (const auto& [link, push] : pushes) {
    if (push.mass > 0)
      supports.push_back({link, cloud.world_from_cloud * push.com, cloud.kilograms * *push.mass / total});
  }
  return supports;
}

std::optional<std::vector<double>> find_stance_efforts(Linkage linkage, std::span<const Support> supports,
                                                       std::span<const DofId> held) {
  const Poses poses = world_poses(linkage);
  for (const Support& support : supports) {
    // A push against gravity is the weight of a negative mass.
    const LinkId lift = linkage.add_link({.parent = support.link, .joint = Joint()});
    linkage[lift].mass_properties = {-support.kilograms, poses[support.link].inverse() * support.point};
  }
  return find_efforts(linkage, held);
}

}  // namespace daekit
