#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/geometry/shape/box.h>
#include <fcl/geometry/shape/capsule.h>
#include <fcl/geometry/shape/convex.h>
#include <fcl/geometry/shape/cylinder.h>
#include <fcl/geometry/shape/sphere.h>
#include <fcl/math/bv/OBBRSS.h>
#include <fcl/narrowphase/collision.h>

#include "contact/engine.hpp"

namespace daekit {
namespace {

using Geometry = std::shared_ptr<fcl::CollisionGeometryd>;

std::vector<Eigen::Vector3d> fcl_vertices(const Mesh& mesh) {
  std::vector<Eigen::Vector3d> vertices;
  vertices.reserve(mesh.positions.size());
  for (const Eigen::Vector3f& position : mesh.positions) vertices.emplace_back(position.cast<double>());
  return vertices;
}

/// It gets no faces, so that FCL tries every vertex for the furthest. Its walk along edges can stall on a
/// flat side.
Geometry fcl_convex(const Mesh& mesh) {
  return std::make_shared<fcl::Convexd>(
      std::make_shared<const std::vector<Eigen::Vector3d>>(fcl_vertices(mesh)), 0,
      std::make_shared<const std::vector<int>>());
}

Geometry fcl_surface(const Mesh& mesh) {
  std::vector<fcl::Triangle> triangles;
  for (const MeshPart& part : mesh.parts) {
    for (std::size_t k = 0; k < part.triangles.size(); k += 3)
      triangles.emplace_back(part.triangles[k], part.triangles[k + 1], part.triangles[k + 2]);
  }
  auto model = std::make_shared<fcl::BVHModel<fcl::OBBRSSd>>();
  model->beginModel(static_cast<int>(triangles.size()), static_cast<int>(mesh.positions.size()));
  model->addSubModel(fcl_vertices(mesh), triangles);
  model->endModel();
  return model;
}

Geometry fcl_geometry(const CollisionShape& shape) {
  switch (shape.kind) {
    case ShapeKind::box:
      return std::make_shared<fcl::Boxd>(shape.size);
    case ShapeKind::sphere:
      return std::make_shared<fcl::Sphered>(shape.radius);
    case ShapeKind::cylinder:
      return std::make_shared<fcl::Cylinderd>(shape.radius, shape.length);
    case ShapeKind::capsule:
      return std::make_shared<fcl::Capsuled>(shape.radius, shape.length);
    case ShapeKind::hull:
      return fcl_convex(*shape.mesh);
    default:
      return fcl_surface(*shape.mesh);
  }
}

std::shared_ptr<const void> prepare_for_fcl(const CollisionShape& shape) {
  Geometry geometry = fcl_geometry(shape);
  geometry->computeLocalAABB();
  return geometry;
}

std::optional<Touch> collide_by_fcl(const void* first, const Pose& first_pose, const void* second,
                                    const Pose& second_pose) {
  constexpr std::size_t most_points = 1000;
  fcl::CollisionRequestd request(most_points, true);
  request.gjk_solver_type =
      fcl::GST_INDEP;  // libccd's depth is along the line of the centres, and not the least.
  fcl::CollisionResultd result;
  fcl::collide(static_cast<const fcl::CollisionGeometryd*>(first), first_pose,
               static_cast<const fcl::CollisionGeometryd*>(second), second_pose, request, result);
  std::optional<Touch> deepest;
  for (std::size_t k = 0; k < result.numContacts(); ++k) {
    const fcl::Contactd& contact = result.getContact(k);
    const double depth = std::abs(contact.penetration_depth);  // Its sign depends on the kinds.
    if (!deepest || depth > deepest->depth) deepest = Touch{depth, contact.pos};
  }
  return deepest;
}

constexpr CollisionEngine fcl_engine{prepare_for_fcl, collide_by_fcl};

}  // namespace

extern "C" const void* daekit_collision_engine() { return &fcl_engine; }

}  // namespace daekit
